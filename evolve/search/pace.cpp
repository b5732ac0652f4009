// The numbers here were chosen by experiment on the worlds of bench/suite/.
#include "evolve/search/pace.hpp"

#include <algorithm>
#include <numeric>

#include "evolve/search/islands.hpp"

namespace evochart::evolve {
namespace {

constexpr std::uint64_t first_population = 128;

// Each evaluation in a noisy round adds this many ticks' worth of episodes, and a little besides.
constexpr double first_episodes = 4;
constexpr double ticks_an_evaluation = 1.2;
constexpr double steered_ticks_an_evaluation = 0.35;
constexpr double episodes_an_evaluation = 0.001;

// For each state and transition, as a share of the spread.
constexpr double penalty_share = 0.02;
// Most changes to a controller are ruinous, so the spread is far wider than any gain.
constexpr double steered_penalty_share = 0.001;
constexpr double weight_of_a_round = 0.25;

// A climber's patience, in evaluations: a start, and a share of those made so far.
constexpr double first_patience = 160;
constexpr double patience_share = 0.03;
constexpr double least_patience_in_rounds = 10;

// A population's, also in evaluations. A gain is this share of the spread.
constexpr std::uint64_t evaluations_an_island = 2000;
constexpr std::uint64_t shortest_stall = 6000;
constexpr std::uint64_t shortest_steered_stall = 24'000;
constexpr double gain_share = 0.06;

double growth_of_episodes(double evaluations, double ticks_an_episode, const Options& options) {
  const double ticks = options.steered ? steered_ticks_an_evaluation : ticks_an_evaluation;
  return evaluations * (episodes_an_evaluation + ticks / ticks_an_episode);
}

// Whether the first and the second half of the episodes have different winners.
bool is_noisy(std::span<const Individual* const> scored) {
  using Halves = std::pair<std::int64_t, std::int64_t>;
  std::vector<Halves> totals;
  for (const Individual* one : scored) {
    const std::vector<std::int32_t>& scores = one->episode_scores;
    if (scores.empty()) continue;
    const std::int64_t first =
        std::accumulate(scores.begin(), scores.begin() + std::ssize(scores) / 2, std::int64_t{0});
    totals.emplace_back(first, one->tally.totals[0] - first);
  }
  return !totals.empty() &&
         std::ranges::max(totals).second < std::ranges::max(totals, {}, &Halves::second).second;
}

double interquartile_range(std::vector<double> values) {
  std::ranges::sort(values);
  const std::size_t last = values.size() - 1;
  return values[last * 3 / 4] - values[last / 4];
}

}  // namespace

std::vector<Plot> plots_at(const Pace& pace, std::uint64_t evaluations, const Options& options) {
  if (options.adapting.population && pace.founded == 0) {
    const std::uint64_t size = std::min(first_population, (first_population + evaluations) / 2);
    return {Plot{static_cast<std::uint32_t>(size), 2 * options.elites}};
  }
  std::vector<Plot> plots;
  plots.reserve(options.islands);
  for (std::uint32_t i = 0; i < options.islands; ++i)
    plots.push_back({island_size(i, options), options.elites});
  return plots;
}

std::uint32_t episodes_at(const Pace& pace, const Options& options) {
  if (!options.adapting.episodes) return options.episodes;
  return options.objective.evenly(static_cast<std::uint32_t>(
      std::clamp<double>(pace.episodes, first_episodes, options.episodes)));
}

double expected_episodes(double evaluations, double ticks_an_episode, const Options& options) {
  return episodes_at({first_episodes + growth_of_episodes(evaluations, ticks_an_episode, options)},
                     options);
}

double size_penalty_at(const Pace& pace, const Options& options) {
  if (!options.adapting.size_penalty) return options.size_penalty;
  return (options.steered ? steered_penalty_share : penalty_share) * pace.spread;
}

std::uint32_t patience_at(std::uint64_t evaluations, const Options& options) {
  const double children = options.population - options.islands * options.elites;
  const double patience = first_patience + patience_share * static_cast<double>(evaluations);
  return static_cast<std::uint32_t>(std::clamp(patience / children, least_patience_in_rounds, 1e9));
}

bool has_stalled(const Pace& pace, std::uint64_t evaluations, const Options& options) {
  const std::uint64_t evaluations_to_settle =
      evaluations_an_island * plots_at(pace, evaluations, options).size();
  return evaluations >=
         std::max(pace.founded + evaluations_to_settle, pace.gained) +
             std::max(options.steered ? shortest_steered_stall : shortest_stall, evaluations / 4);
}

void learn_from_round(std::span<const Individual* const> scored, const Options& options,
                      const sim::Palette& palette, Pace& pace) {
  std::vector<double> values;
  values.reserve(scored.size());
  double ticks = 0;
  double episodes = 0;
  for (const Individual* one : scored) {
    values.push_back(options.objective.value(one->tally, palette));
    ticks += static_cast<double>(one->tally.traces.ticks);
    episodes += static_cast<double>(one->tally.episodes);
  }
  pace.all_tied = pace.all_tied &&
                  std::ranges::count(values, values.front()) == std::ssize(values) &&
                  scored.front()->shortfall == scored.back()->shortfall;
  // While most scores tie, size does not count at all.
  const double spread = interquartile_range(std::move(values));
  pace.spread = spread == 0 ? 0 : pace.spread + weight_of_a_round * (spread - pace.spread);

  if (options.adapting.episodes && (!options.objective.is_plain_score() || is_noisy(scored))) {
    const double growth = growth_of_episodes(static_cast<double>(scored.size()),
                                             std::max(ticks / episodes, 1.0), options);
    pace.episodes =
        std::min<double>(std::max(pace.episodes, first_episodes) + growth, options.episodes);
  }
}

// A champion's score may fall, as it plays more episodes.
void learn_from_champion(double score, std::uint64_t evaluations, Pace& pace) {
  const double next = score + gain_share * pace.spread;
  if (!pace.score_to_pass || score > *pace.score_to_pass) {
    pace.gained = evaluations;
    pace.score_to_pass = next;
  } else if (pace.spread > 0) {
    pace.score_to_pass = std::min(*pace.score_to_pass, next);
  }
}

}  // namespace evochart::evolve
