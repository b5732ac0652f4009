#include "evolve/results/assessment.hpp"

#include <algorithm>

#include "evolve/results/baselines.hpp"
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
                  const Objective& objective) {
  if (world.deterministic()) episodes = 1;
  Scorer scorer(world, engine, resources);
  const hsm::Program program(chart, engine);
  Tally tally;
  RunningMean spread;  // fed in the order of the episodes, whoever played them
  for (std::uint32_t first = 0; first < episodes; first += episodes_a_round) {
    const Scores scores = scorer.play_alone(program, seed, sim::Split::test, first,
                                            std::min(episodes_a_round, episodes - first));
    tally += scores.tally(0);
    for (const double score : scores.by_episode.row(0)) spread.add(score);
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

std::vector<Contender> compare(const hsm::Chart& champion, const sim::World& world,
                               const Options& options, const Resources& resources) {
  std::vector<Contender> contenders;
  const auto enter = [&](std::string role, const hsm::Chart& chart) {
    contenders.push_back({std::move(role), chart, test_chart(chart, world, options, resources)});
  };
  enter("champion", champion);
  for (const Baseline& baseline : baselines(world, options, resources)) {
    enter(baseline.role, baseline.chart);
  }
  return contenders;
}

}  // namespace evochart::evolve
