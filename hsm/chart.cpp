#include "hsm/chart.hpp"

#include "hsm/build/link.hpp"
#include "hsm/build/structure.hpp"

namespace evochart::hsm {

Chart::Chart(Draft draft) {
  auto data = std::make_shared<Data>(Data{.parts = std::move(draft)});
  arrange(data->parts);
  data->index = link(data->parts);
  data_ = std::move(data);
}

void Chart::require_tick_length() const {
  if (!index().first_seconds || tick().seconds > 0) return;
  throw InputError(locate(*index().first_seconds),
                   "a delay in seconds needs a tick length; add a line such as '- tick 0.1s' under "
                   "the root");
}

std::vector<StateId> Chart::children(StateId id) const {
  std::vector<StateId> found;
  for (StateId child = id + 1; child < state(id).end; child = state(child).end) {
    found.push_back(child);
  }
  return found;
}

StateId Chart::common_ancestor(StateId a, StateId b) const {
  return lowest_common_ancestor(states(), a, b);
}

EventId Chart::find_event(std::string_view name) const {
  return longest_prefix(index().events, name);
}

bool Chart::matches(EventId descriptor, EventId event) const {
  while (event != descriptor && event != any_event) event = index().broader_event[event];
  return event == descriptor;
}

bool operator==(const Chart& a, const Chart& b) {
  if (a.data_ == b.data_) return true;
  const Draft& left = a.data_->parts;
  const Draft& right = b.data_->parts;
  return left.states == right.states && left.transitions == right.transitions &&
         left.variables == right.variables && left.sequences == right.sequences &&
         left.senses == right.senses && left.numbers == right.numbers && left.tick == right.tick;
}

}  // namespace evochart::hsm
