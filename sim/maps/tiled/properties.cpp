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

std::vector<std::string_view> items_in(std::string_view value) {
  std::vector<std::string_view> items;
  for (std::size_t start = 0; start <= value.size();) {
    const std::string_view item = value.substr(start, value.find(',', start) - start);
    items.push_back(hsm::trimmed(item));
    start += item.size() + 1;
  }
  return items;
}

std::vector<const Property*> find_named(const Properties& properties, std::string_view name,
                                        bool as_member) {
  std::vector<const Property*> found;
  for (const auto& list : properties) {
    for (const Property& property : *list) {
      if (property.name.size() < name.size()) continue;
      const std::size_t start = property.name.size() - name.size();
      if (as_member ? start == 0 || property.name[start - 1] != '.' : start > 0) continue;
      const std::string_view end = std::string_view(property.name).substr(start);
      if (std::ranges::equal(end, name, {}, hsm::to_small, hsm::to_small)) {
        found.push_back(&property);
      }
    }
    if (!found.empty()) break;
  }
  return found;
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
