#include "evolve/results/assessment.hpp"

#include <algorithm>

#include "evolve/scoring/allowance.hpp"
#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {
namespace {

// Keeps the memory of an assessment flat in its episodes.
constexpr std::uint32_t episodes_a_round = 1U << 16;

}  // namespace

std::optional<double> margin_in(const sim::World& world, const RunningMean& mean) {
  return world.deterministic() ? 0 : mean.margin();
}

Assessment assessment_of(const Tally& tally, double mean, const RunningMean& spread, double scale,
                         const sim::World& world) {
  const sim::Palette& palette = world.palette();
  const auto episodes = static_cast<std::uint32_t>(tally.episodes);
  Assessment found{.score = mean / scale, .episodes = episodes};
  if (const auto margin = margin_in(world, spread)) {
    found.ci95 = {(mean - *margin) / scale, (mean + *margin) / scale};
  }
  for (const sim::Metric& metric : palette.metrics) {
    const auto total = static_cast<double>(tally.totals[found.metrics.size() + 1]);
    found.metrics.emplace_back(metric.name, total / episodes / metric.scale);
  }
  return found;
}

Assessment assess(const hsm::Chart& chart, const sim::World& world, std::uint32_t episodes,
                  std::uint64_t seed, hsm::Engine engine, const Resources& resources,
                  const Objective& objective, const OnEpisode& on_episode) {
  if (world.deterministic()) episodes = 1;
  Scorer scorer(world, engine, resources);
  const hsm::Program program(chart, engine);
  Tally tally;
  RunningMean spread;  // fed in the order of the episodes, whoever played them
  for (std::uint32_t first = 0; first < episodes; first += episodes_a_round) {
    const Scores scores = scorer.play_alone(program, seed, sim::Split::test, first,
                                            std::min(episodes_a_round, episodes - first));
    tally += scores.tally(0);
    const auto count = static_cast<std::uint32_t>(scores.by_episode.cols());
    const std::vector<std::uint64_t> seeds = episode_seeds(seed, sim::Split::test, count, 0, first);
    for (std::uint32_t at = 0; at < count; ++at) {
      spread.add(scores.by_episode(0, at), world.sampled_level(sim::Split::test, seeds[at]));
      if (!on_episode) continue;
      Tally results{1, {scores.by_episode(0, at)}};
      for (const std::int32_t metric : scores.episode_metrics.row(at))
        results.totals.push_back(metric);
      on_episode(first + at, results);
    }
  }
  Assessment found = assessment_of(tally, static_cast<double>(tally.totals[0]) / episodes, spread,
                                   world.palette().score_scale, world);
  if (!objective.is_plain_score()) found.objective = objective.value(tally, world.palette());
  return found;
}

Assessment test_chart(const hsm::Chart& chart, const sim::World& world, const Options& options,
                      const Resources& resources) {
  return assess(chart, world, options.test_episodes, options.test_seed, options.engine, resources,
                options.objective);
}

std::uint32_t affordable_tests(std::span<const hsm::Chart> charts, const sim::World& world,
                               const Options& options, const Resources& resources) {
  constexpr std::uint32_t trial_episodes = 2;
  constexpr std::uint32_t fewest_tests = 20;
  const std::uint64_t ticks = allowance(Use::tests, options);
  if (!options.adapting.test_episodes || ticks == unlimited_ticks) return options.test_episodes;
  Scorer scorer(world, options.engine, resources);
  const Scores trial = scorer.play(
      charts, sim::Split::test, episode_seeds(options.test_seed, sim::Split::test, trial_episodes));
  std::uint64_t cost = 1;
  for (const Traces& traces : trial.traces) cost += traces.ticks / trial_episodes;
  const std::uint64_t count =
      std::clamp<std::uint64_t>(ticks / cost, fewest_tests, options.test_episodes);
  std::uint64_t unit = 1;
  while (unit * 10 <= count) unit *= 10;
  return static_cast<std::uint32_t>(count / unit * unit);
}

std::vector<Contender> compare(const hsm::Chart& champion, std::span<const Baseline> baselines,
                               const sim::World& world, const Options& options,
                               const Resources& resources) {
  std::vector<Contender> contenders;
  const auto enter = [&](std::string role, const hsm::Chart& chart) {
    contenders.push_back({std::move(role), chart, test_chart(chart, world, options, resources)});
  };
  enter("champion", champion);
  for (const Baseline& baseline : baselines) {
    enter(baseline.role, baseline.chart);
  }
  return contenders;
}

}  // namespace evochart::evolve
