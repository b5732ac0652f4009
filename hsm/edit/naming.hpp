// Names states after what they do.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <utility>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// Whether the name is "S" and a number, as fresh_name() makes them.
bool is_generated_name(std::string_view name);

/// "TurnLeft" for the activity "turn_left".
std::string name_after(std::string_view activity);

/// The first of `stem`, "stem2", "stem3" and so on that no state has.
std::string numbered_name(const Draft& draft, const std::string& stem);

/// Also updates each In() that names it, and the transitions on its done.state event. The name must
/// be free.
void rename_state(Draft& draft, StateId id, const std::string& name);

/// Replaces generated names with ones made from activities, such as Hide, Hunt2 and
/// CrouchAndSearch. States that are `locked` or inside a locked one keep theirs, as does one whose
/// done.state event is listened for.
Chart name_states(const Chart& chart, std::span<const std::string> locked = {});

/// Names `chart` in the same way, and then `relative` so that the two can be compared: a state that
/// both have gets one name, unless that is taken.
std::pair<Chart, Chart> name_states_alike(const Chart& chart, const Chart& relative,
                                          std::span<const std::string> locked = {});

}  // namespace evochart::hsm
