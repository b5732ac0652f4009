#include "evolve/variation/offspring.hpp"

#include <algorithm>
#include <utility>

#include "evolve/variation/flow.hpp"
#include "hsm/edit/edit.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// The only names that an edit can strand are events that the chart raised for itself.
bool offers_all_events(const sim::Palette& palette, const hsm::Chart& chart) {
  return std::ranges::all_of(chart.index().events.all().subspan(1), [&](const std::string& event) {
    return std::ranges::find(palette.events, event, &sim::Word::name) != palette.events.end();
  });
}

}  // namespace

Offspring::Offspring(hsm::Chart parent, const Space& space) : space_(space) {
  reset(std::move(parent));
}

Offspring::Offspring(const Genome& parent, const Space& space) : space_(space) {
  checks_edits_ = !parent.summary().plain || !space.whole_palette().sequences.empty() ||
                  !fits(parent, space.limits);
  if (checks_edits_) {
    reset(parent.chart());
  } else {
    draft_ = parent.draft();
  }
}

void Offspring::reset(hsm::Chart chart) {
  const bool reacts = variation::only_reacts(chart);
  spontaneous_ = reacts ? hsm::Flags() : variation::spontaneous_transitions(chart);
  // An edit may start or stop the hearing of a sequence, and a variable may hide a palette's guard.
  const sim::Palette& whole = space_.whole_palette();
  checks_edits_ = !reacts || !whole.sequences.empty() || !chart.sequences().empty() ||
                  !chart.variables().empty() || !offers_all_events(whole, chart) ||
                  !fits(chart, space_.limits);
  chart_ = std::move(chart);
  draft_.reset();
}

const hsm::Chart& Offspring::chart() {
  if (draft_) {
    redeclare_senses(*draft_);
    chart_ = hsm::Chart(*std::exchange(draft_, std::nullopt));
  }
  return *chart_;
}

// A tuning leaves even the declarations that its chart has no use for.
void Offspring::redeclare_senses(hsm::Draft& draft) const {
  if (space_.palette.senses.empty() || !space_.tuned.empty()) return;
  hsm::drop_unused_senses(draft);
  sim::declare_senses(space_.whole_palette(), draft);
}

std::span<const hsm::Transition> Offspring::transitions_of(hsm::StateId id) const {
  return std::ranges::equal_range(transitions(), id, {}, &hsm::Transition::source);
}

Outcome Offspring::replace(hsm::Draft draft, Description description) {
  const sim::Palette& whole = space_.whole_palette();
  try {
    sim::declare_sequences(whole, draft);
    redeclare_senses(draft);
    hsm::Chart child(std::move(draft));
    if (!fits(child, space_.limits) || child == *chart_ ||
        !(offers_all_events(whole, child) || sim::missing_names(whole, child).empty()) ||
        variation::may_add_loop(*chart_, child)) {
      return std::nullopt;
    }
    reset(std::move(child));
    return description;
  } catch (const InputError&) {
    // Limits may be wider than the model's own, and a chart's channels not the palette's.
    return std::nullopt;
  }
}

hsm::Draft& Offspring::begin_edit() { return draft_ ? *draft_ : draft_.emplace(chart_->draft()); }

Outcome Offspring::end_edit(Description description) {
  if (checks_edits_) return replace(*std::exchange(draft_, std::nullopt), std::move(description));
  // A new sense is declared after the others, so their order would depend on when this is done.
  redeclare_senses(*draft_);
  return description;
}

}  // namespace evochart::evolve
