#include "app/editor/chart_changes.hpp"

#include <optional>

#include "hsm/analysis/difference.hpp"
#include "hsm/edit/revision.hpp"

namespace evochart::app {
namespace {

// Each renaming that is tried costs a comparison of the charts, and this runs on each keystroke.
constexpr std::size_t most_states_compared = 2000;

std::vector<std::string> names_only_in(const hsm::Chart& chart, const hsm::Chart& other) {
  std::vector<std::string> names;
  for (const hsm::State& state : chart.states()) {
    if (other.find_state(state.name) == hsm::none) names.push_back(state.name);
  }
  return names;
}

}  // namespace

std::vector<std::string> changes_between(hsm::Chart before, const hsm::Chart& after) {
  std::vector<std::string> changes;
  std::vector<std::string> rest = hsm::difference(before, after).summary;
  const std::vector<std::string> gone = names_only_in(before, after);
  const std::size_t pairs = gone.size() * names_only_in(after, before).size();
  if (pairs * after.states().size() > most_states_compared) return rest;
  for (const std::string& old_name : gone) {
    std::optional<hsm::Revision> best;
    for (const std::string& name : names_only_in(after, before)) {
      hsm::Revision renamed = hsm::revise::rename(before, before.find_state(old_name), name);
      std::vector<std::string> left = hsm::difference(renamed.chart, after).summary;
      if (left.size() + (best ? 0 : 1) >= rest.size()) continue;
      best = std::move(renamed);
      rest = std::move(left);
    }
    if (!best) continue;
    changes.push_back(best->summary);
    before = std::move(best->chart);
  }
  changes.insert(changes.end(), rest.begin(), rest.end());
  return changes;
}

}  // namespace evochart::app
