#include "hsm/choice.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace evochart::hsm {

Choices::Choices(const Chart& chart, std::string_view handler) : handler_(handler) {
  const std::string prefix = fmt::format("chose.{}.", handler);
  for (const Transition& transition : chart.transitions()) {
    for (const EventId event : transition.event_ids) {
      const std::string& name = chart.index().events[event];
      if (!name.starts_with(prefix)) continue;
      declared_.push_back({name.substr(prefix.size()), event, transition.source});
    }
  }
}

std::optional<InputError> Choices::choose(Machine& machine, std::string_view target) const {
  for (const Declared& declared : declared_) {
    if (declared.target != target || !machine.is_active(declared.source)) continue;
    machine.raise(declared.event);
    return std::nullopt;
  }
  std::vector<std::string> allowed;
  for (const Declared& declared : declared_) {
    if (machine.is_active(declared.source)) allowed.push_back(declared.target);
  }
  return InputError(
      machine.chart().locate({}),
      fmt::format("the handler '{0}' chose '{1}', which is not among its targets here ({2}); to "
                  "allow it, add '- chose.{0}.{1} >> {1}'",
                  handler_, target, fmt::join(allowed, ", ")));
}

}  // namespace evochart::hsm
