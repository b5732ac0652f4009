// The second half of making a Chart: turning every name in an arranged draft into an id.
#pragma once

#include <string_view>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Sets the ids in the draft's parts. Throws InputError for a name that is missing or repeated,
/// and for a malformed action or expression.
Index link(Draft& draft);

/// As in SCXML, "door", "door." and "door.*" are one descriptor, which this gives as "door".
std::string_view without_wildcard(std::string_view descriptor);

/// The id of the longest dotted prefix of `name`, itself included, else `any_event`.
EventId longest_prefix(const Names& events, std::string_view name);

}  // namespace evochart::hsm
