#include "sim/maps/tiled/properties.hpp"

#include <algorithm>
#include <optional>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {

std::string normal_value(std::string_view text) {
  // Longer values are prose, such as a sign's, which no selector names.
  constexpr std::size_t most_bytes = 100;
  text = hsm::trimmed(text);
  if (text.size() > most_bytes) return "a long text";
  std::string value = hsm::lower_case(text);
  const std::optional<double> number = hsm::parse_number<double>(value);
  if (value == "yes" || number == 1) return "true";
  if (value == "no" || number == 0) return "false";
  return value;
}

std::vector<std::string_view> values_of(const Properties& properties, std::string_view name) {
  for (const auto& list : properties) {
    std::vector<std::string_view> whole;
    std::vector<std::string_view> members;
    for (const Property& property : *list) {
      if (property.name.size() < name.size()) continue;
      const std::size_t start = property.name.size() - name.size();
      const std::string_view end = std::string_view(property.name).substr(start);
      if (!std::ranges::equal(end, name, {}, hsm::to_small, hsm::to_small)) continue;
      if (start == 0) whole.emplace_back(property.value);
      if (start > 0 && property.name[start - 1] == '.') members.emplace_back(property.value);
    }
    if (!whole.empty()) return whole;
    if (!members.empty()) return members;
  }
  return {};
}

std::vector<std::string> words_in(std::string_view text) {
  std::vector<std::string> words;
  char before = ' ';
  const auto is_lower = [](char c) { return hsm::is_small(c) || (c & 0x80) != 0; };
  for (const char c : text) {
    if (is_lower(c) || hsm::is_capital(c)) {
      if (is_lower(before) ? hsm::is_capital(c) : !hsm::is_capital(before)) words.emplace_back();
      words.back() += hsm::to_small(c);
    }
    before = c;
  }
  return words;
}

}  // namespace evochart::sim::tiled
