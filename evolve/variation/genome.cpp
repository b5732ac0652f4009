#include "evolve/variation/genome.hpp"

#include <algorithm>
#include <utility>

#include "evolve/variation/flow.hpp"
#include "sim/palette/missing_names.hpp"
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

Genome::Genome(hsm::Chart chart, const Space& space) : space_(space), chart_(chart) {
  reset(std::move(chart));
}

void Genome::reset(hsm::Chart chart) {
  chart_ = std::move(chart);
  draft_.reset();
  const bool reacts = variation::only_reacts(chart_);
  spontaneous_ = reacts ? hsm::Flags() : variation::spontaneous_transitions(chart_);
  // An edit may start or stop the hearing of a sequence, and a variable may hide a palette's guard.
  const sim::Palette& whole = space_.whole_palette();
  checks_edits_ = !reacts || !whole.sequences.empty() || !chart_.sequences().empty() ||
                  !chart_.variables().empty() || !offers_all_events(whole, chart_) ||
                  !fits(chart_, space_.limits);
}

const hsm::Chart& Genome::chart() {
  if (draft_) chart_ = hsm::Chart(*std::exchange(draft_, std::nullopt));
  return chart_;
}

std::span<const hsm::Transition> Genome::transitions_of(hsm::StateId id) const {
  return std::ranges::equal_range(transitions(), id, {}, &hsm::Transition::source);
}

Outcome Genome::replace(hsm::Draft draft, Description description) {
  const sim::Palette& whole = space_.whole_palette();
  try {
    sim::declare_sequences(whole, draft);
    hsm::Chart child(std::move(draft));
    if (!fits(child, space_.limits) || child == chart_ ||
        !(offers_all_events(whole, child) || sim::missing_names(whole, child).empty()) ||
        variation::may_add_loop(chart_, child)) {
      return std::nullopt;
    }
    reset(std::move(child));
    return description;
  } catch (const InputError&) {
    // Limits may be wider than the model's own, and a chart's channels not the palette's.
    return std::nullopt;
  }
}

hsm::Draft& Genome::begin_edit() { return draft_ ? *draft_ : draft_.emplace(chart_.draft()); }

Outcome Genome::end_edit(Description description) {
  if (!checks_edits_) return description;
  return replace(*std::exchange(draft_, std::nullopt), std::move(description));
}

}  // namespace evochart::evolve
