#include "evolve/search/cost.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

#include "evolve/search/breeding.hpp"
#include "evolve/search/pace.hpp"

namespace evochart::evolve {
namespace {

constexpr std::uint32_t sampled_founders = 8;
constexpr std::uint32_t sampled_episodes = 4;
constexpr double seconds_to_time = 0.05;
// What racing leaves of a generation's episodes, and what a child costs beside a founder.
constexpr double raced_share = 0.4;
constexpr double breeding_factor = 2;
// Validation, pruning, baselines and tests under no allowance, in passes over their episodes.
constexpr double unlimited_passes = 100;
constexpr double tested_charts = 4;

double seconds_for(const auto& work) {
  const auto began = std::chrono::steady_clock::now();
  work();
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
}

struct Work {
  double generations = 0;
  double evaluations = 0;
  double episodes = 0;
};

// Until the generations or the ticks run out. Later generations are taken to be like the 1,000th.
Work training_work(const Options& options, double ticks_an_episode) {
  const double most_episodes = options.stop.steps > 0
                                   ? static_cast<double>(options.stop.steps) / ticks_an_episode
                                   : HUGE_VAL;
  constexpr std::uint32_t told_apart = 1000;
  Work work;
  for (std::uint32_t number = 0;
       work.generations < options.stop.generations && work.episodes < most_episodes; ++number) {
    const double charts = static_cast<double>(options.population) * options.rounds;
    const double each = expected_episodes(work.evaluations, ticks_an_episode, options);
    const double episodes =
        charts * (options.racing ? std::max(raced_share * each, std::min(each, 8.0)) : each);
    const double times = number < told_apart
                             ? 1
                             : std::min(options.stop.generations - work.generations,
                                        (most_episodes - work.episodes) / episodes + 1);
    work = {work.generations + times, work.evaluations + times * charts,
            work.episodes + times * episodes};
  }
  work.episodes = std::min(work.episodes, most_episodes);
  return work;
}

}  // namespace

Cost estimate_cost(const sim::World& world, const Options& options, const Resources& resources) {
  Scorer scorer(world, options, resources);
  Options founding = options;
  founding.own_weights.clear();
  std::vector<OperatorCount> counts = fresh_state().operator_counts;
  const Breeder breeder(world.palette(), founding, resources, counts);
  std::vector<Genome> founders;
  const double breeding = seconds_for([&] {
    for (const Candidate& one :
         breeder.breed({BreedingPool{.size = sampled_founders}}, 0, 0, scorer))
      founders.push_back(one.genome);
  });

  Cost cost;
  const std::uint32_t first = world.deterministic() ? 1 : sampled_episodes;
  // The first batch also warms the world up, so unless it is slow a later one is timed.
  for (std::uint32_t count = first; count <= 1U << 12; count *= 2) {
    const std::uint64_t before = scorer.ticks_played();
    const double seconds = seconds_for([&] {
      scorer.play_shared(founders, sim::Split::training,
                         episode_seeds(world, options.seed, sim::Split::training, count));
    });
    const auto ticks =
        static_cast<double>(std::max<std::uint64_t>(scorer.ticks_played() - before, 1));
    if (count == first) cost.ticks_an_episode = ticks / sampled_founders / count;
    cost.ticks_a_second = ticks / seconds;
    if (seconds > (count == first ? 20 : 1) * seconds_to_time) break;
  }

  const StoppingRules& stop = options.stop;
  const Work work = training_work(options, cost.ticks_an_episode);
  double others = (work.generations + unlimited_passes) * options.validation_episodes;
  double tests = tested_charts * options.test_episodes * options.objective.scenarios;
  if (const double share = options.validation_share; share > 0) {
    const double allowed = work.episodes * share / (1 - share) / 2;
    others = std::min(others, allowed);
    if (options.adapting.test_episodes) tests = std::min(tests, allowed / 3);
  }
  const double ticks = (work.episodes + others + tests) * cost.ticks_an_episode;
  cost.seconds = ticks / cost.ticks_a_second +
                 work.evaluations * breeding_factor * breeding / sampled_founders;
  if (stop.seconds > 0)
    cost.seconds = std::min(cost.seconds, stop.seconds / (1 - options.validation_share));
  if (stop.steps > 0 || stop.generations < StoppingRules::endless) cost.ticks = ticks;
  return cost;
}

}  // namespace evochart::evolve
