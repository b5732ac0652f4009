#include "sim/palette/senses.hpp"

#include <algorithm>
#include <utility>

#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::sim {

void declare_senses(const Palette& palette, hsm::Draft& draft) {
  if (palette.tick_seconds > 0) draft.tick.seconds = palette.tick_seconds;
  if (palette.senses.empty()) return;
  const auto declare = [&](const hsm::Expression& term, hsm::Origin origin) {
    const auto is_named = [&](const auto& part) { return part.name == term.name; };
    if (hsm::is_bare_name(term.kind) && std::ranges::none_of(draft.senses, is_named) &&
        std::ranges::any_of(palette.senses, is_named) &&
        std::ranges::none_of(draft.variables, is_named) &&
        std::ranges::none_of(draft.numbers, is_named)) {
      draft.senses.push_back({term.name, origin});
    }
  };
  hsm::for_each_expression(draft.states, draft.transitions, draft.variables,
                           [&](const hsm::Expression& whole, hsm::Origin origin) {
                             hsm::for_each_term(whole, [&](auto& term) { declare(term, origin); });
                           });
}

hsm::Chart with_senses(const Palette& palette, const hsm::Chart& chart) {
  hsm::Draft draft = chart.draft();
  declare_senses(palette, draft);
  return hsm::Chart(std::move(draft));
}

}  // namespace evochart::sim
