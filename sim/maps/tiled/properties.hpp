// Custom properties, and what they say when one is asked for by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace evochart::sim::tiled {

/// A class's member is named "property.member", and a list gives one Property for each item. The
/// value is in lower case, and every spelling of truth is "true" or "false".
struct Property {
  std::string name;
  std::string value;
};

using PropertyList = std::vector<Property>;

/// A thing's own list, then those that it inherits, nearest first.
using Properties = std::vector<std::shared_ptr<const PropertyList>>;

/// A value as a Property holds it.
std::string normal_value(std::string_view text);

/// The values of `name`, in any case, in the nearest list that has it. If that list has no such
/// property, a member of that name in any class serves.
std::vector<std::string_view> values_of(const Properties& properties, std::string_view name);

/// Words in lower case: "PlayerStart_2" gives "player" and "start".
std::vector<std::string> words_in(std::string_view text);

}  // namespace evochart::sim::tiled
