// Plays a chart and changed forms of it on the same episodes, and tells what each change does.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "evolve/explain/explanation.hpp"
#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {

/// One chart's results on a set of episodes.
struct Played {
  std::vector<std::int32_t> scores;
  double mean = 0;
  std::vector<LimitCheck> limits;
};

class Trials {
 public:
  /// Plays the chart, and one that does nothing. Throws LoopError. With `by_level`, intervals count
  /// the luck of drawn levels. `scorer` must outlive it.
  Trials(const hsm::Chart& chart, Scorer& scorer, std::vector<std::uint64_t> episodes,
         bool by_level);

  double score() const { return own_.mean; }
  /// Nothing for a chart that loops.
  std::vector<std::optional<Effect>> effects_of(std::span<const hsm::Chart> charts) const;
  /// Of playing the chart in another world. Throws whatever that does.
  Effect effect_in(Scorer& other) const;

  /// Nothing without trials. A step is a knife edge if it clearly loses `edge_share` of all that
  /// the chart gains over one that does nothing. A chart that gains nothing has none.
  std::optional<Sweep> sweep_of(double value, std::vector<Trial> trials, double edge_share) const;

 private:
  Played played_in(const Scores& scores, std::size_t row, const Scorer& scorer) const;
  Effect effect_of(const Played& changed) const;

  hsm::Chart chart_;
  Scorer& scorer_;
  std::vector<std::uint64_t> episodes_;
  std::vector<std::optional<std::uint32_t>> levels_;
  Played own_;
  double stake_ = 0;
};

/// What a number is nudged by: a tenth of it, or of `scale` if it is 0. At least 1 if it is whole.
double step_for(double value, bool whole, double scale);

/// `value` plus so many steps, without the dust that adding leaves.
double stepped(double value, double step, int count);

}  // namespace evochart::evolve
