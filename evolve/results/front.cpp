#include "evolve/results/front.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/results/champion.hpp"
#include "evolve/results/finishing.hpp"
#include "evolve/results/presentation.hpp"
#include "evolve/results/prune.hpp"
#include "evolve/scoring/scorer.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// With fewer, pruning would cut nothing.
constexpr std::uint32_t fewest_front_episodes = 32;
// Each pruning may lose twice as much as the last, and the last half of the champion's lead.
constexpr int prunings = 5;

}  // namespace

std::vector<FrontChart> size_front(const RunFile& run, const sim::World& world, Options options,
                                   std::uint32_t episodes, const Resources& resources) {
  options = options_to_finish(run, options);
  if (!world.deterministic()) {
    options.validation_episodes =
        options.objective.evenly(std::max(options.validation_episodes, fewest_front_episodes));
  }
  const sim::Palette palette = sim::with_sequences(world.palette(), options.sequences);
  const hsm::Chart evolved = presentation_of(run).readable(run.best_chart(run.champion().number));
  std::vector<hsm::Chart> charts = {baselines(world, options, resources).front().chart,
                                    sim::adopt(palette, evolved),
                                    sim::adopt(palette, champion_chart(run))};
  Scorer scorer(world, options, resources);
  const auto seeds =
      episode_seeds(world, options.seed, sim::Split::validation, options.validation_episodes);
  const std::vector<Standing> ends = scorer.validate({{charts.front(), charts.back()}}, seeds);
  options.stop.target_score = HUGE_VAL;
  options.validation_share = 0;
  for (int left = prunings; left > 0; --left) {
    options.tolerance = std::ldexp(std::max(0.0, ends[1].value - ends[0].value), -left);
    charts.push_back(prune(charts.back(), world, options, resources).chart);
  }

  std::ranges::stable_sort(charts, {}, size_of);
  const std::vector<Standing> standings = scorer.validate(charts, seeds);
  std::vector<FrontChart> front;
  Standing best = lowest_standing;
  for (std::size_t at = 0; at < charts.size(); ++at) {
    if (!(best < standings[at])) continue;
    best = standings[at];
    if (!front.empty() && size_of(front.back().chart) == size_of(charts[at])) front.pop_back();
    front.push_back({charts[at]});
  }
  options.test_episodes = episodes;
  for (FrontChart& one : front) one.test = test_chart(one.chart, world, options, resources);
  return front;
}

}  // namespace evochart::evolve
