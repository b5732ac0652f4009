#include "evolve/scoring/episode_log.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/scoring/scorer.hpp"
#include "hsm/analysis/signature.hpp"

namespace evochart::evolve {
namespace {

// A handful of episodes may all differ alike by chance, and so show no spread at all.
constexpr std::uint32_t fewest_for_a_verdict = 16;

Mean mean_with_margin(const std::vector<double>& sample, const sim::World& world) {
  RunningMean mean;
  for (const double value : sample) mean.add(value);
  return {mean.value(), margin_in(world, mean)};
}

}  // namespace

EpisodeLog::EpisodeLog(const hsm::Chart& chart, const sim::World& world, const Options& options)
    : world_(world),
      options_(options),
      program_(chart, options.engine),
      signature_(hsm::signature(program_)) {}

void EpisodeLog::play_up_to(std::uint32_t episodes, Workers& workers,
                            const std::atomic<bool>* interrupt) {
  if (episodes <= played_) return;
  const std::vector<std::uint64_t> seeds =
      episode_seeds(options_.seed, sim::Split::validation, episodes - played_, 0, played_);
  const std::size_t width = world_.palette().metrics.size();
  scores_.resize(episodes);
  metrics_.resize(episodes * width);
  const std::size_t parts = std::min(workers.threads(), seeds.size());
  workers.for_each(parts, [&](std::size_t part) {
    const std::size_t first = part * seeds.size() / parts;
    const std::size_t count = (part + 1) * seeds.size() / parts - first;
    world_.play({.programs = {&program_, 1},
                 .episodes = std::span(seeds).subspan(first, count),
                 .split = sim::Split::validation,
                 .side_by_side = options_.engine == hsm::Engine::automatic,
                 .abandoned = interrupt},
                {std::span(scores_).subspan(played_ + first, count),
                 std::span(metrics_).subspan((played_ + first) * width, count * width)});
  });
  heed_interrupt(interrupt);
  played_ = episodes;
}

std::int32_t EpisodeLog::result(std::size_t episode, std::size_t measure) const {
  if (measure == 0) return scores_[episode];
  return metrics_[episode * world_.palette().metrics.size() + measure - 1];
}

Tally EpisodeLog::tally(std::uint32_t episodes) const {
  Tally found{episodes, std::vector<std::int64_t>(world_.palette().metrics.size() + 1)};
  for (std::size_t episode = 0; episode < episodes; ++episode) {
    for (std::size_t measure = 0; measure < found.totals.size(); ++measure) {
      found.totals[measure] += result(episode, measure);
    }
  }
  return found;
}

// What each episode adds to the objective. A target is for a mean, so an episode counts as helping
// if it lies beyond the target from that mean; the worths then average to the objective's value.
std::vector<double> EpisodeLog::worths(std::uint32_t episodes) const {
  const sim::Palette& palette = world_.palette();
  const Tally all = tally(episodes);
  std::vector<double> found(episodes);
  for (const auto& [measure, weight, target] : options_.objective.terms) {
    const double scale = measure_scale(measure, palette);
    const double slope = target && all.mean(measure, palette) > *target ? -weight : weight;
    for (std::size_t episode = 0; episode < episodes; ++episode) {
      found[episode] += slope * (result(episode, measure) / scale - target.value_or(0));
    }
  }
  return found;
}

Assessment EpisodeLog::assessment(std::uint32_t episodes) const {
  const sim::Palette& palette = world_.palette();
  const auto [score, margin] = mean_with_margin(worths(episodes), world_);
  Assessment found{.score = score, .episodes = episodes};
  if (margin) found.ci95 = {score - *margin, score + *margin};
  const Tally all = tally(episodes);
  for (std::size_t i = 0; i < palette.metrics.size(); ++i) {
    found.metrics.emplace_back(palette.metrics[i].name, all.mean(i + 1, palette));
  }
  return found;
}

Comparison EpisodeLog::against(const EpisodeLog& other, std::uint32_t episodes) const {
  std::vector<double> gains = worths(episodes);
  std::ranges::transform(gains, other.worths(episodes), gains.begin(), std::minus());
  const Mean gain = mean_with_margin(gains, world_);
  if (std::ranges::count(gains, 0.0) == std::ssize(gains)) return {gain, Verdict::same};
  const bool too_few = episodes < fewest_for_a_verdict && !world_.deterministic();
  if (too_few || std::abs(gain.value) <= *gain.margin) return {gain, Verdict::unclear};
  return {gain, gain.value > 0 ? Verdict::better : Verdict::worse};
}

}  // namespace evochart::evolve
