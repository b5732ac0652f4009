// Editions let the defaults improve while every config keeps its results. A config names its
// edition, or else has edition 1. There is one search: an edition only sets the defaults of its
// keys, so a new mechanism is a key that edition 1 leaves off.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "sim/settings.hpp"

namespace evochart::evolve {

inline constexpr std::string_view edition_key = "edition";

/// The defaults that an edition changes from the one before it.
using Edition = std::vector<std::pair<std::string_view, sim::Value>>;

/// Edition N is at N - 1. One that has been released never changes.
std::span<const Edition> editions();

/// The keys, with the defaults that they have after each of these editions in turn. A default for a
/// key that is not among them, such as another world's, is passed over.
std::vector<sim::Key> with_defaults_of(std::span<const Edition> in_turn,
                                       std::vector<sim::Key> keys);

}  // namespace evochart::evolve
