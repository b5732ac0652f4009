// A chart while it is being bred. Building an hsm::Chart checks every part and links it by name,
// which costs far more than a mutation. So an offspring unpacks its parent's genome, takes a series
// of small edits in place, and is built only when its chart is asked for.
#pragma once

#include <optional>
#include <span>

#include "evolve/variation/genome.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/analysis/reach.hpp"

namespace evochart::evolve {

class Offspring {
 public:
  Offspring(hsm::Chart parent, const Space& space);
  Offspring(const Genome& parent, const Space& space);

  const Space& space() const { return space_; }
  const sim::Palette& palette() const { return space_.palette; }

  /// Builds the chart, if it has been edited. That ends all references to the offspring's parts.
  const hsm::Chart& chart();

  // These build nothing. Of the members that hsm::Chart sets, only `depth` and `end` are current.
  std::span<const hsm::State> states() const { return draft_ ? draft_->states : chart_->states(); }
  std::span<const hsm::Transition> transitions() const {
    return draft_ ? draft_->transitions : chart_->transitions();
  }
  const hsm::State& state(hsm::StateId id) const { return states()[id]; }
  const hsm::Transition& transition(hsm::TransitionId id) const { return transitions()[id]; }
  std::span<const hsm::Transition> transitions_of(hsm::StateId id) const;

  /// Whether only the world or a timer sets it off: it is not spontaneous (see flow.hpp).
  bool is_prompted(hsm::TransitionId id) const {
    return spontaneous_.empty() || spontaneous_[id] == 0;
  }

  /// Ends a change of any kind to a draft of chart(). Declines if the result is invalid, unchanged
  /// or too large, has an event that the palette lacks, or may have gained a loop.
  Outcome replace(hsm::Draft draft, Description description);

  /// Begins a small edit, which end_edit() must end. It may change transitions, calls, activities
  /// and defaults, drawing on the palette, but not the tree of states. It must change something,
  /// and leave a valid chart within the limits, with its transitions in order of source.
  hsm::Draft& begin_edit();
  /// Declines as replace() does.
  Outcome end_edit(Description description);

  /// Drops all changes, and holds this chart.
  void reset(hsm::Chart chart);

 private:
  void redeclare_senses(hsm::Draft& draft) const;

  Space space_;
  std::optional<hsm::Chart> chart_;
  /// Set if `chart_` is not built yet, or lacks some edits.
  std::optional<hsm::Draft> draft_;
  /// Empty if the chart only reacts.
  hsm::Flags spontaneous_;
  /// Whether small edits must be checked. In most charts none can fail the checks.
  bool checks_edits_ = true;
};

}  // namespace evochart::evolve
