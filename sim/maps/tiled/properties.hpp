// The custom properties that Tiled lets users put on things, and how to look one up by name.
#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace evochart::sim::tiled {

/// A class's member is named "property.member", and a list gives one Property for each item. The
/// value is in lower case, and every spelling of truth is "true" or "false". An enum's value is its
/// name, or the names of its flags with commas between.
struct Property {
  std::string name;
  std::string value;
};

using PropertyList = std::vector<Property>;

/// A thing's own list, then those that it inherits, nearest first.
using Properties = std::vector<std::shared_ptr<const PropertyList>>;

/// A value as a Property holds it.
std::string normal_value(std::string_view text);

/// The parts of a value between its commas, trimmed.
std::vector<std::string_view> items_in(std::string_view value);

/// Those called `name`, in any case, in the nearest list that has any. With `as_member`, those
/// whose name ends in "." and `name` instead.
std::vector<const Property*> find_named(const Properties& properties, std::string_view name,
                                        bool as_member);

/// Words in lower case: "PlayerStart_2" gives "player" and "start".
std::vector<std::string> words_in(std::string_view text);

}  // namespace evochart::sim::tiled
