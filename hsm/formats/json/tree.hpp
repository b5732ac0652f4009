// A parsed JSON document that knows where each value was written, for readers' messages.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

struct JsonNode {
  enum class Kind : std::uint8_t { null, boolean, number, string, array, object };

  Kind kind = Kind::null;
  /// Set on the members of an object.
  std::string key;
  /// A string's value, or a number or boolean as it was written.
  std::string text;
  /// An array's values or an object's members, in order.
  std::vector<JsonNode> items;
  Origin origin;
};

/// Throws a located InputError for malformed JSON, and for nesting past `max_nesting`.
JsonNode parse_json_tree(std::string_view text, const std::string& file, std::size_t max_nesting);

}  // namespace evochart::hsm
