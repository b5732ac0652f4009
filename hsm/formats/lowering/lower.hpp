// Lowering: rewrites `when` rules, sequences and local transitions, which other formats lack, in
// terms of features that they have. Their writers do this first, in that order.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

/// The event that stands for a tick's offer to the `when` rules. The chart has no such name.
std::string when_event(const Chart& chart);

/// A chart with the same states and no `when` rule. It has the same traces if its host sends
/// when_event(chart) at the end of each tick, after the timers and delayed sends.
///
/// "when C >> T" becomes "EVENT [In(T) && C]", which does nothing, and then "EVENT [C] >> T", or
/// something shorter where that is the same. If a transition hears "*", a new last variable keeps
/// it from hearing the offer. A host's guard or sense may be asked more often.
Chart lower_when_rules(const Chart& chart);

/// Another form of lower_when_rules(), for an engine that offers an event above a parallel state
/// only if no region took it. On when_event(chart) the rules only note the winners in new last
/// variables, and those then move on move_event(chart), where no two conflict.
///
/// Nothing if no rule reaches across a parallel state, or if this form would not be exact.
std::optional<Chart> lower_when_rules_in_two_steps(const Chart& chart);
std::string move_event(const Chart& chart);

/// The first of wanted, wanted_2, ... that is neither an event of the chart nor a prefix of one.
std::string unused_event(const Chart& chart, const std::string& wanted);

/// Adds a variable that starts at 0 to a draft of `chart`. Returns its name, which is the first of
/// wanted, wanted_2, ... that is free.
std::string add_variable(const Chart& chart, Draft& draft, const std::string& wanted);

/// The condition that a rule's targets are all active. Nothing if that cannot be.
std::optional<Expression> arrival(const Chart& chart, const Transition& rule);

/// A chart with the same states and traces, and no local transition.
///
/// Most just become internal or external. That is not enough for one that leads deep into its own
/// source, since what it exits depends on which states are active. In Outer > Inner > {A, B}, a
/// local transition from Outer to B keeps Inner if that is active, so Inner gets an internal copy
/// of it. Where copies would behave differently, deferred_transitions.hpp adds a last variable
/// instead. A host's guard may be asked more often, and must give one answer throughout a step.
///
/// Adds a sentence to `notes` for each transition that could not be lowered exactly.
Chart lower_local_transitions(const Chart& chart, std::vector<std::string>& notes);

/// A chart with the same states and traces, and no sequence. New last variables track each one's
/// progress, and eventless transitions of the root raise their events. Lower local transitions
/// after this.
Chart lower_sequences(const Chart& chart);

}  // namespace evochart::hsm
