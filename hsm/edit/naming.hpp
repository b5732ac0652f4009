// Names states after what they do.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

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

/// What is known of a chart besides itself.
struct Naming {
  /// States that stay as they are, with all inside them.
  std::vector<std::string> locked;
  /// What each channel runs while no state names an activity on it.
  std::vector<Activity> defaults = {};
  /// The designer's charts that it was bred from, with their activities on the same channels.
  std::vector<Chart> originals = {};
};

/// Writes out the default activities that states run, and then names states after their activities,
/// as in Hide, Hunt2 and CrouchAndSearch. It replaces generated names, and a designer's name for a
/// state that runs something which it did not in the originals, or has lost what its name spells. A
/// state whose done.state event is listened for keeps its name.
Chart name_states(const Chart& chart, const Naming& naming = {});

/// Names `chart` in the same way, and then `relative` so that the two can be compared: a state that
/// both have gets one name, unless that is taken.
std::pair<Chart, Chart> name_states_alike(const Chart& chart, const Chart& relative,
                                          const Naming& naming = {});

}  // namespace evochart::hsm
