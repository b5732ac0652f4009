#include "hsm/formats/chart_path.hpp"

#include <filesystem>
#include <system_error>

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

ChartPath split_chart_path(const std::string& path) {
  constexpr const char* separators =
      std::filesystem::path::preferred_separator == '/' ? "/" : "/\\";
  std::error_code ignored;
  std::size_t mark = path.find('#', path.find_last_of(separators) + 1);
  if (mark == std::string::npos || std::filesystem::exists(path, ignored)) return {path};
  for (; mark < path.size() - 1; mark = path.find('#', mark + 1)) {
    const std::string file = path.substr(0, mark);
    const auto status = std::filesystem::status(file, ignored);
    const bool is_other_file =
        format_of_file(path) == nullptr && exists(status) && !is_directory(status);
    if (format_of_file(file) != nullptr || is_other_file) return {file, path.substr(mark + 1)};
  }
  return {path};
}

}  // namespace evochart::hsm
