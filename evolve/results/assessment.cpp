#include "evolve/results/assessment.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/scoring/allowance.hpp"
#include "evolve/scoring/scorer.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

// Keeps the memory of an assessment flat in its episodes.
constexpr std::uint32_t episodes_a_round = 1U << 16;

Tally one_episode(const Scores& scores, std::uint32_t at) {
  Tally results{1, {scores.by_episode(0, at)}};
  for (const std::int32_t metric : scores.episode_metrics.row(at)) results.totals.push_back(metric);
  return results;
}

Assessment scores_of(const Tally& tally, const RunningMean& spread, const sim::World& world) {
  return assessment_of(tally,
                       static_cast<double>(tally.totals[0]) / static_cast<double>(tally.episodes),
                       spread, world.palette().score_scale, world);
}

void add_verdict(Assessment& found, const Tally& tally, const Objective& objective,
                 const sim::Palette& palette) {
  if (objective.is_plain_score()) return;
  const auto [value, shortfall] = objective.standing(tally, palette);
  found.objective = shortfall > 0 ? Assessment::missed_limit * (1 + shortfall) : value;
  found.limits = objective.check_limits(tally, palette);
}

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
  for (const sim::Metric& metric : std::span(palette.metrics).first(tally.totals.size() - 1)) {
    const auto total = static_cast<double>(tally.totals[found.metrics.size() + 1]);
    found.metrics.emplace_back(metric.name, total / episodes / metric.scale);
  }
  return found;
}

std::string miss_in_words(const LimitCheck& limit) {
  return fmt::format("{} is {:.4g}, which is {:.3g} {} its limit of {}", limit.metric, limit.mean,
                     limit.miss, limit.is_upper ? "over" : "under", limit.bound);
}

Assessment assess(const hsm::Chart& chart, const sim::World& world, std::uint32_t episodes,
                  std::uint64_t seed, hsm::Engine engine, const Resources& resources,
                  const Objective& objective, const OnEpisode& on_episode) {
  if (world.deterministic()) episodes = 1;
  const hsm::Program program(chart, engine);
  const std::uint32_t scenarios = sim::scenario_count(world);
  std::vector<Tally> tallies(scenarios);
  // Each is fed in the order of the episodes, whoever played them. Scenarios share an episode's
  // luck, so `spread` takes each episode's mean over them.
  std::vector<RunningMean> spreads(scenarios);
  RunningMean spread;
  for (std::uint32_t first = 0; first < episodes; first += episodes_a_round) {
    const std::uint32_t count = std::min(episodes_a_round, episodes - first);
    const std::vector<std::uint64_t> seeds = episode_seeds(seed, sim::Split::test, count, 0, first);
    std::vector<double> sums(count);
    for (std::uint32_t number = 0; number < scenarios; ++number) {
      const sim::World& one = sim::scenario_at(world, number);
      const Scores scores =
          Scorer(one, engine, resources).play_alone(program, seed, sim::Split::test, first, count);
      tallies[number] += scores.tally(0);
      for (std::uint32_t at = 0; at < count; ++at) {
        const std::int32_t score = scores.by_episode(0, at);
        const std::optional<std::uint32_t> level = one.sampled_level(sim::Split::test, seeds[at]);
        spreads[number].add(score, level);
        sums[at] += score;
        if (number + 1 == scenarios) spread.add(sums[at] / scenarios, level);
        if (on_episode) on_episode(first + at, number, one_episode(scores, at));
      }
    }
  }
  Tally all;
  for (const Tally& tally : tallies) all += tally;
  all.scenarios = tallies;
  Assessment found = scores_of(all, spread, world);
  found.episodes = episodes;
  add_verdict(found, all, objective, world.palette());
  for (std::size_t at = 0; const auto& [values, one] : sim::scenarios_of(world)) {
    Assessment& own = found.scenarios.emplace_back(scores_of(tallies[at], spreads[at], *one));
    add_verdict(own, tallies[at++], objective, world.palette());
    own.values = values;
  }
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
  const Scores trial =
      scorer.play(charts, sim::Split::test,
                  episode_seeds(world, options.test_seed, sim::Split::test, trial_episodes));
  std::uint64_t cost = 1;
  for (const Traces& traces : trial.traces) cost += traces.ticks / trial_episodes;
  const std::uint64_t count = std::clamp<std::uint64_t>(ticks / cost / options.objective.scenarios,
                                                        fewest_tests, options.test_episodes);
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
