// A generation's best chart made readable: simplified, named, and set beside one of its ancestors.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "evolve/results/presentation.hpp"

namespace evochart::evolve {

/// A chart, and the ancestor that it is compared with, unless it has none.
struct Descent {
  Ancestor descendant;
  std::optional<Ancestor> ancestor;
};

/// Each generation's best chart, with its parent.
std::vector<Descent> bests_with_parents(const RunFile& run,
                                        std::span<const Generation> generations);

/// Each generation's best chart, with the last ancestor that it shares with the one before it in
/// the list. That may be the one before it itself.
std::vector<Descent> bests_with_common_ancestors(const RunFile& run,
                                                 std::span<const Generation> generations);

/// Simplifies exactly, and names the states. A run has thousands of best charts, so this gives up
/// on a very large one sooner than `evochart simplify` does.
hsm::Chart simplified_best(const hsm::Chart& chart, const Presentation& presentation);

/// The same for each descendant and its ancestor. A state that both have gets one name.
std::vector<Descent> simplified_descents(std::vector<Descent> descents,
                                         const Presentation& presentation);

/// The generations of at most a dozen successive champions: the first, the last, and those between
/// them that gained most on validation.
std::vector<std::uint32_t> story_of(std::span<const Generation> history);

}  // namespace evochart::evolve
