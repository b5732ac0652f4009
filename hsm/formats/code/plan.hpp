// The first stage of exporting a chart as source code. A plan holds the functions of a state
// machine in no particular language (tree.hpp). A Printer (printer.hpp) then writes them in one,
// such as C++, and Source (source.hpp) puts them into that language's fixed text (skeletons.hpp).
//
// The generated machine keeps, for each region, its deepest active state. The fixed text supplies
// the queues, the clock, and these functions, which a plan calls but does not define:
//
//   is_active(state)                 mark_entered(host, state), mark_exited(host, state)
//   move(host, from, to)             marks one state exited and another entered, and gives true
//   get_activity(channel)            in_ticks(count), in_seconds(seconds), which give delays
//   leave_below(host, state)         exits a state's active descendants
//   raise_event(event), post(event)  schedule(event, delay, label), cancel(label)
//   start_timer(timer, delay)        stop_timer(timer)
//   remember(history)                was_active(history, state), resume(host, history, state)
//   follow(sequence, next, event)    moves a sequence on by the list `next`
//   choose(transition, source[, domain]), first_offer(state)      only where there are regions
#pragma once

#include <set>
#include <string>
#include <vector>

#include "hsm/formats/code/tree.hpp"

namespace evochart::hsm::code {

struct Section {
  std::string title;
  std::vector<Function> functions;
};

struct Plan {
  /// By state. Region 0 holds the root, and each child of a parallel state opens another.
  std::vector<std::uint32_t> region_of;
  std::uint32_t regions = 1;
  /// The states that have history children.
  std::vector<StateId> histories;
  /// The bodies of the public functions that depend on the chart.
  Block start;
  Block act;
  Block activity;
  Term finished;
  std::vector<Section> sections;
  /// The name of every function that the plan calls.
  std::set<std::string> calls;
};

struct PlanOptions {
  /// Each transition calls mark_fired(source, text), where the text is it in the notation.
  bool tells_fired = false;
  /// Whether the host has a method for each activity. If not, `act` is left empty.
  bool calls_activities = true;
};

/// The plan points into the chart.
Plan make_plan(const Chart& chart, const Identifiers& names, PlanOptions options);

}  // namespace evochart::hsm::code
