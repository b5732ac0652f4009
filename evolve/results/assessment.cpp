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

Assessment assess(const hsm::Chart& chart, const sim::World& world, std::uint32_t episodes,
                  std::uint64_t seed, hsm::Engine engine, const Resources& resources,
                  const Objective& objective) {
  const sim::Palette& palette = world.palette();
  if (world.deterministic()) episodes = 1;
  Scorer scorer(world, engine, resources);
  Tally tally;
  RunningMean spread;  // fed in the order of the episodes, whoever played them
  for (std::uint32_t first = 0; first < episodes; first += episodes_a_round) {
    const std::uint32_t count = std::min(episodes_a_round, episodes - first);
    const Scores scores = scorer.play({&chart, 1}, sim::Split::test,
                                      episode_seeds(seed, sim::Split::test, count, 0, first));
    if (scores.loops.front()) throw LoopError(*scores.loops.front());
    tally += scores.tally(0);
    for (const double score : scores.by_episode.row(0)) spread.add(score);
  }

  const auto mean = [&](std::size_t measure, double offset = 0) {
    return (static_cast<double>(tally.totals[measure]) / episodes + offset) /
           measure_scale(measure, palette);
  };
  Assessment assessment{.score = mean(0), .episodes = episodes};
  if (const auto margin = margin_in(world, spread)) {
    assessment.ci95 = {mean(0, -*margin), mean(0, *margin)};
  }
  for (std::size_t i = 0; i < palette.metrics.size(); ++i) {
    assessment.metrics.emplace_back(palette.metrics[i].name, mean(i + 1));
  }
  if (!objective.is_plain_score()) assessment.objective = objective.value(tally, palette);
  return assessment;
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
