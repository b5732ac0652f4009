#include "evolve/scoring/episode_log.hpp"

#include <algorithm>
#include <cmath>

namespace evochart::evolve {
namespace {

// A handful of episodes may all differ alike by chance, and so show no spread at all.
constexpr std::uint32_t fewest_for_a_verdict = 16;
// Of a limit. On a few episodes, a whole interval would rule out all but the dullest charts.
constexpr double widest_limit_margin = 0.1;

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
       episode_seeds(world_, options_.seed, sim::Split::validation, count, 0, played())) {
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
  if (samples() == 1) return found;
  found.scenarios.assign(samples(), {.totals = std::vector<std::int64_t>(found.totals.size())});
  for (std::uint32_t episode = 0; episode < episodes; ++episode) {
    Tally& own = found.scenarios[episode % samples()];
    ++own.episodes;
    for (auto total = own.totals.begin(); const std::int32_t result : results_.row(episode)) {
      *total++ += result;
    }
  }
  return found;
}

std::vector<Mean> EpisodeLog::excesses(const Objective::Limit& limit,
                                       std::uint32_t episodes) const {
  std::vector<RunningMean> means(std::min(samples(), episodes));
  for (std::uint32_t episode = 0; episode < episodes; ++episode) {
    means[episode % samples()].add(results_(episode, static_cast<Eigen::Index>(limit.measure)),
                                   levels_[episode]);
  }
  const double scale = measure_scale(limit.measure, world_.palette());
  std::vector<Mean> found;
  found.reserve(means.size());
  for (const RunningMean& mean : means) {
    found.push_back(
        {limit.excess(mean.value() / scale), margin_in(world_, mean).value_or(0) / scale});
  }
  return found;
}

bool EpisodeLog::breaks_a_limit(std::uint32_t episodes, double margins) const {
  return std::ranges::any_of(options_.objective.limits, [&](const Objective::Limit& limit) {
    return std::ranges::any_of(excesses(limit, episodes), [&](const Mean& excess) {
      return excess.value > margins * *excess.margin;
    });
  });
}

Standing EpisodeLog::standing(std::uint32_t episodes) const {
  Standing found{options_.objective.value(tally(episodes), world_.palette())};
  for (const Objective::Limit& limit : options_.objective.limits) {
    const double widest = widest_limit_margin * std::abs(limit.bound);
    double worst = 0;
    for (const Mean& excess : excesses(limit, episodes)) {
      worst = std::max(worst, excess.value + std::min(*excess.margin, widest));
    }
    found.shortfall += limit.shortfall(worst);
  }
  return found;
}

// What each episode adds to the objective. A target is for a mean, so an episode counts as helping
// if it lies beyond the target from that mean; the worths then average to the objective's value.
std::vector<double> EpisodeLog::worths(std::uint32_t episodes) const {
  const sim::Palette& palette = world_.palette();
  const Tally whole = tally(episodes);
  const std::size_t worst = options_.objective.worst_sample(whole, palette);
  const Tally& all = options_.objective.samples(whole)[worst];
  std::vector<double> found(episodes);
  for (const auto& [measure, weight, target] : options_.objective.terms) {
    const double scale = measure_scale(measure, palette);
    const double slope = target && all.mean(measure, palette) > *target ? -weight : weight;
    const auto results = results_.col(static_cast<Eigen::Index>(measure));
    for (std::uint32_t episode = 0; episode < episodes; ++episode) {
      found[episode] += slope * (results(episode) / scale - target.value_or(0));
    }
  }
  if (samples() == 1) return found;
  // Only the worst scenario's episodes bear on the value, so each of those counts for several.
  const double value = options_.objective.value(whole, palette);
  const double weight = static_cast<double>(episodes) / static_cast<double>(all.episodes);
  for (std::uint32_t episode = 0; episode < episodes; ++episode) {
    found[episode] = value + (episode % samples() == worst ? weight * (found[episode] - value) : 0);
  }
  return found;
}

Assessment EpisodeLog::assessment(std::uint32_t episodes) const {
  const RunningMean worth = mean_of(worths(episodes));
  const Tally all = tally(episodes);
  Assessment found = assessment_of(all, worth.value(), worth, 1, world_);
  found.limits = options_.objective.check_limits(all, world_.palette());
  return found;
}

Mean EpisodeLog::gain_over(const EpisodeLog& other, std::uint32_t episodes) const {
  std::vector<double> gains = worths(episodes);
  std::ranges::transform(gains, other.worths(episodes), gains.begin(), std::minus());
  const RunningMean mean = mean_of(gains);
  return {mean.value(), margin_in(world_, mean)};
}

Comparison EpisodeLog::against(const EpisodeLog& other, std::uint32_t episodes) const {
  const Mean gain = gain_over(other, episodes);
  const bool too_few = episodes < fewest_for_a_verdict && !world_.deterministic();
  if (const bool breaks = breaks_a_limit(episodes, 0);
      breaks != other.breaks_a_limit(episodes, 0)) {
    const bool is_clear = !too_few && (breaks ? *this : other).breaks_a_limit(episodes, 1);
    if (!is_clear) return {gain, Verdict::unclear, true};
    return {gain, breaks ? Verdict::worse : Verdict::better, true};
  }
  if (gain.value == 0 && worths(episodes) == other.worths(episodes)) return {gain, Verdict::same};
  if (too_few || std::abs(gain.value) <= *gain.margin) return {gain, Verdict::unclear};
  return {gain, gain.value > 0 ? Verdict::better : Verdict::worse};
}

}  // namespace evochart::evolve
