// A chart while it is being bred. Building an hsm::Chart copies every part and links it by name,
// which costs far more than a mutation. So a genome takes a series of small edits in place, and is
// built once, when its chart is asked for.
#pragma once

#include <optional>
#include <span>

#include "evolve/variation/variation.hpp"
#include "hsm/analysis/reach.hpp"

namespace evochart::evolve {

class Genome {
 public:
  Genome(hsm::Chart chart, const Space& space);

  const Space& space() const { return space_; }
  const sim::Palette& palette() const { return space_.palette; }

  /// Builds the chart, if it has been edited. That ends all references to the genome's parts.
  const hsm::Chart& chart();

  // These build nothing. Of the members that hsm::Chart sets, only `depth` and `end` are current.
  std::span<const hsm::State> states() const { return draft_ ? draft_->states : chart_.states(); }
  std::span<const hsm::Transition> transitions() const {
    return draft_ ? draft_->transitions : chart_.transitions();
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

  /// Begins a small edit, which end_edit() must end. It may change transitions, calls and defaults,
  /// drawing on the palette, but not the tree of states. It must change something, and leave a
  /// valid chart within the limits, with its transitions in order of source.
  hsm::Draft& begin_edit();
  /// Declines as replace() does.
  Outcome end_edit(Description description);

  /// Drops all changes, and holds this chart.
  void reset(hsm::Chart chart);

 private:
  Space space_;
  hsm::Chart chart_;
  /// Set if there are edits that `chart_` lacks.
  std::optional<hsm::Draft> draft_;
  /// Empty if the chart only reacts.
  hsm::Flags spontaneous_;
  /// Whether small edits must be checked. In most charts none can fail the checks.
  bool checks_edits_ = true;
};

}  // namespace evochart::evolve
