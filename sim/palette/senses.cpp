#include "sim/palette/senses.hpp"

#include <algorithm>
#include <utility>

#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::sim {

void declare_senses(const Palette& palette, hsm::Draft& draft) {
  if (palette.tick_seconds > 0) draft.tick.seconds = palette.tick_seconds;
  if (palette.senses.empty()) return;
  hsm::Names declared;
  for (const hsm::Sense& sense : draft.senses) declared.add(sense.name);
  for (const hsm::Variable& variable : draft.variables) declared.add(variable.name);
  for (const hsm::NamedNumber& number : draft.numbers) declared.add(number.name);
  const auto declare = [&](const hsm::Expression& term, hsm::Origin origin) {
    const auto is_named = [&](const auto& sense) { return sense.name == term.name; };
    if (hsm::is_bare_name(term.kind) && declared.find(term.name) == hsm::none &&
        std::ranges::any_of(palette.senses, is_named)) {
      declared.add(term.name);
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
