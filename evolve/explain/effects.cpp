#include "evolve/explain/effects.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/results/assessment.hpp"
#include "hsm/build/terms.hpp"

namespace evochart::evolve {
namespace {

// Bounds the memory of a batch's scores.
constexpr std::size_t most_scores_a_batch = std::size_t{1} << 22;
constexpr std::size_t most_charts_a_batch = 64;

// Eigen would add the squares in an order that depends on the instruction set.
double standard_deviation(const Scores& scores, Eigen::Index row) {
  const auto own = scores.by_episode.row(row);
  const auto count = static_cast<double>(own.size());
  const double mean = static_cast<double>(own.cast<std::int64_t>().sum()) / count;
  double squares = 0;
  for (const std::int32_t score : own) squares += (score - mean) * (score - mean);
  return std::sqrt(squares / count);
}

}  // namespace

Trials::Trials(const hsm::Chart& chart, Scorer& scorer, std::vector<std::uint64_t> episodes,
               bool by_level)
    : chart_(chart), scorer_(scorer), episodes_(std::move(episodes)), levels_(episodes_.size()) {
  const sim::World& world = scorer.world();
  for (std::size_t at = 0; by_level && at < episodes_.size(); ++at) {
    levels_[at] = world.sampled_level(sim::Split::test, episodes_[at]);
  }
  const std::vector<hsm::Chart> both = {
      chart, sim::adopt(world.palette(), hsm::Chart({.states = {{.name = "Idle"}}}))};
  const Scores scores = scorer.play(both, sim::Split::test, episodes_);
  if (const auto& loop = scores.loops.front()) throw LoopError(*loop);
  own_ = played_in(scores, 0, scorer);
  // Where the gain is slight beside the luck of an episode, every small loss would seem grave.
  const double luck = standard_deviation(scores, 0) / world.palette().score_scale;
  const double gain = own_.mean - played_in(scores, 1, scorer).mean;
  stake_ = gain > 0 ? std::max(gain, luck / 2) : HUGE_VAL;
}

Played Trials::played_in(const Scores& scores, std::size_t row, const Scorer& scorer) const {
  const sim::Palette& palette = scorer.world().palette();
  const auto own = scores.by_episode.row(static_cast<Eigen::Index>(row));
  const Tally tally = scores.tally(row);
  return {{own.begin(), own.end()},
          tally.mean(0, palette),
          scorer.objective().check_limits(tally, palette)};
}

Effect Trials::effect_of(const Played& changed) const {
  const sim::World& world = scorer_.world();
  RunningMean loss;
  for (std::size_t at = 0; at < episodes_.size(); ++at) {
    loss.add(static_cast<double>(own_.scores[at]) - changed.scores[at], levels_[at]);
  }
  const double scale = world.palette().score_scale;
  Effect effect{changed.mean, loss.value() / scale};
  if (const std::optional<double> margin = margin_in(world, loss)) {
    effect.ci95 = {effect.loss - *margin / scale, effect.loss + *margin / scale};
  }
  for (std::size_t at = 0; at < changed.limits.size(); ++at) {
    const LimitCheck& limit = changed.limits[at];
    if (limit.miss > 0 && own_.limits[at].miss == 0) effect.breaks.push_back(limit.metric);
  }
  return effect;
}

std::vector<std::optional<Effect>> Trials::effects_of(std::span<const hsm::Chart> charts) const {
  const std::size_t batch =
      std::clamp<std::size_t>(most_scores_a_batch / episodes_.size(), 1, most_charts_a_batch);
  std::vector<std::optional<Effect>> effects(charts.size());
  for (std::size_t first = 0; first < charts.size(); first += batch) {
    const auto some = charts.subspan(first, std::min(batch, charts.size() - first));
    const Scores scores = scorer_.play(some, sim::Split::test, episodes_);
    for (std::size_t row = 0; row < some.size(); ++row) {
      if (!scores.loops[row]) effects[first + row] = effect_of(played_in(scores, row, scorer_));
    }
  }
  return effects;
}

Effect Trials::effect_in(Scorer& other) const {
  const sim::Palette& palette = other.world().palette();
  if (palette.score_scale != scorer_.world().palette().score_scale) {
    throw InputError("its scores have another scale");
  }
  const hsm::Chart chart = sim::adopt(palette, chart_);
  const Scores scores = other.play({&chart, 1}, sim::Split::test, episodes_);
  if (const auto& loop = scores.loops.front()) throw LoopError(*loop);
  return effect_of(played_in(scores, 0, other));
}

std::optional<Sweep> Trials::sweep_of(double value, std::vector<Trial> trials,
                                      double edge_share) const {
  if (trials.empty()) return std::nullopt;
  std::ranges::stable_sort(trials, {}, &Trial::value);
  const auto above = std::ranges::upper_bound(trials, value, {}, &Trial::value);
  const Trial worst = *std::ranges::max_element(
      above == trials.begin() ? above : above - 1, above == trials.end() ? above : above + 1, {},
      [](const Trial& trial) { return trial.effect.loss; });
  return Sweep{value, std::move(trials), worst,
               worst.effect.is_clear() && worst.effect.loss > edge_share * stake_};
}

double step_for(double value, bool whole, double scale) {
  const double step = rounded((value != 0 ? std::abs(value) : scale) / 10, 1);
  return whole ? std::max(std::round(step), 1.0) : step;
}

double stepped(double value, double step, int count) {
  const double sum = value + count * step;
  return hsm::is_whole(sum) ? sum : rounded(sum, 12);
}

}  // namespace evochart::evolve
