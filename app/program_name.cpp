#include "app/program_name.hpp"

#include <filesystem>

#include "app/text.hpp"
#include "platform/system.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view usual_program_name = "evochart";

std::string& called_as() {
  static std::string path(usual_program_name);
  return path;
}

}  // namespace

void set_program_path(std::string_view path) { called_as() = path; }

std::string program_path() {
  std::string quoted = shell_quoted(called_as());
  if (!platform::is_windows || quoted == called_as()) return quoted;
  // PowerShell takes what starts with a quote for a text to print, and not for a command.
  const std::size_t plain = std::min(called_as().find_first_of("\\/"), called_as().size());
  if (plain > 2) return quoted;
  return called_as().substr(0, plain) + shell_quoted(called_as().substr(plain));
}

std::string program_name() {
  const std::filesystem::path path = called_as();
  const std::string name = (platform::is_windows ? path.stem() : path.filename()).string();
  return is_plain_word(name) ? name : std::string(usual_program_name);
}

}  // namespace evochart::app
