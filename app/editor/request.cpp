#include "app/editor/request.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "hsm/formats/losses.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::app {

std::uint64_t whole_number_in(const Json& object, const char* key, std::uint64_t most) {
  const Json& number = object.at(key);
  if (number.is_number_unsigned() && number.get<std::uint64_t>() <= most) return number;
  throw InputError(fmt::format("'{}' must be a whole number from 0 to {}", key, most));
}

hsm::Chart chart_of_text(const std::string& text) {
  return hsm::read_notation(hsm::decode_text(text, {}));
}

hsm::Chart chart_to_play(const std::string& text, const Setup& setup) {
  return sim::adopt(setup.palette(), chart_of_text(text));
}

std::string comments_gone(const std::string& before, const std::string& after) {
  const std::vector<std::string> gone = hsm::dropped_comments(before, after);
  if (gone.empty()) return "";
  const std::string first = hsm::excerpt(gone.front());
  if (gone.size() == 1) return fmt::format("; the comment “{}” went too", first);
  return fmt::format("; {} comments went too, from “{}” on", gone.size(), first);
}

}  // namespace evochart::app
