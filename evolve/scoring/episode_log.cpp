#include "evolve/scoring/episode_log.hpp"

#include <algorithm>
#include <cmath>

namespace evochart::evolve {
namespace {

// A handful of episodes may all differ alike by chance, and so show no spread at all.
constexpr std::uint32_t fewest_for_a_verdict = 16;

}  // namespace

EpisodeLog::EpisodeLog(const hsm::Chart& chart, const sim::World& world, const Options& options)
    : world_(world), options_(options), compiled_(chart, options.engine) {}

RunningMean EpisodeLog::mean_of(const std::vector<double>& sample) const {
  RunningMean mean;
  for (std::size_t at = 0; at < sample.size(); ++at) mean.add(sample[at], levels_[at]);
  return mean;
}

void EpisodeLog::play_up_to(std::uint32_t episodes, Scorer& scorer) {
  if (episodes <= played()) return;
  const std::uint32_t count = episodes - played();
  const Scores more =
      scorer.play_alone(compiled_.program, options_.seed, sim::Split::validation, played(), count);
  ticks_ += more.traces.front().ticks;
  for (const std::uint64_t seed :
       episode_seeds(options_.seed, sim::Split::validation, count, 0, played())) {
    levels_.push_back(world_.sampled_level(sim::Split::validation, seed));
  }
  results_.conservativeResize(episodes, more.episode_metrics.cols() + 1);
  results_.bottomLeftCorner(count, 1) = more.by_episode.transpose();
  results_.bottomRightCorner(count, more.episode_metrics.cols()) = more.episode_metrics;
}

Tally EpisodeLog::tally(std::uint32_t episodes) const {
  Tally found{.episodes = episodes};
  for (Eigen::Index measure = 0; measure < results_.cols(); ++measure) {
    found.totals.push_back(results_.col(measure).head(episodes).cast<std::int64_t>().sum());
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
    const auto results = results_.col(static_cast<Eigen::Index>(measure));
    for (std::uint32_t episode = 0; episode < episodes; ++episode) {
      found[episode] += slope * (results(episode) / scale - target.value_or(0));
    }
  }
  return found;
}

Assessment EpisodeLog::assessment(std::uint32_t episodes) const {
  const RunningMean worth = mean_of(worths(episodes));
  return assessment_of(tally(episodes), worth.value(), worth, 1, world_);
}

Comparison EpisodeLog::against(const EpisodeLog& other, std::uint32_t episodes) const {
  std::vector<double> gains = worths(episodes);
  std::ranges::transform(gains, other.worths(episodes), gains.begin(), std::minus());
  const RunningMean mean = mean_of(gains);
  const Mean gain{mean.value(), margin_in(world_, mean)};
  if (std::ranges::count(gains, 0.0) == std::ssize(gains)) return {gain, Verdict::same};
  const bool too_few = episodes < fewest_for_a_verdict && !world_.deterministic();
  if (too_few || std::abs(gain.value) <= *gain.margin) return {gain, Verdict::unclear};
  return {gain, gain.value > 0 ? Verdict::better : Verdict::worse};
}

}  // namespace evochart::evolve
