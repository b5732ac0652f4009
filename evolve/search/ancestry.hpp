// Keeps the lines of descent of the living charts, until a generation's best needs its own stored.
#pragma once

#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// For a generation of several rounds. Of a line that ran through them, only the end is kept, with
/// all the changes on its way. The state already has the generation's last population.
void keep_ends_of_lines(const std::map<std::int64_t, Birth>& births, const Individual& best,
                        SearchState& state);

/// Hands over the best's line, and forgets the lines that have died out.
std::vector<Ancestor> report_ancestors(std::int64_t best, std::uint32_t population,
                                       SearchState& state);

}  // namespace evochart::evolve
