#include "evolve/results/baselines.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/scoring/scorer.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

// With more one-state charts than this, the best is sought one channel at a time.
constexpr std::size_t most_one_state_charts = 512;
// With more than this, only the best of them tries other arguments than the defaults.
constexpr std::size_t most_charts_given_arguments = 16;

hsm::Chart best_on_validation(const std::vector<hsm::Chart>& charts, Scorer& scorer,
                              const Options& options) {
  if (charts.size() == 1) return charts.front();
  const auto episodes =
      episode_seeds(options.seed, sim::Split::validation, options.validation_episodes);
  const std::vector<double> values = scorer.validate(charts, episodes, options.objective);
  return charts[static_cast<std::size_t>(std::ranges::max_element(values) - values.begin())];
}

// Where charts act by actions alone, one state can only answer each event with a fixed one.
hsm::Chart best_reflexes(const sim::Palette& palette, Scorer& scorer, const Options& options) {
  std::vector<hsm::Chart> charts = {hsm::Chart({.states = {{.name = "Fixed"}}})};
  for (const sim::Word& event : palette.events) {
    if (charts.size() * (palette.actions.size() + 1) > most_one_state_charts) {
      charts = {best_on_validation(charts, scorer, options)};
    }
    for (std::size_t i = 0, silent = charts.size(); i < silent; ++i) {
      for (const sim::Word& action : palette.actions) {
        hsm::Draft draft = charts[i].draft();
        draft.transitions.push_back({.events = {event.name}, .actions = {{.name = action.name}}});
        charts.emplace_back(std::move(draft));
      }
    }
  }
  return best_on_validation(charts, scorer, options);
}

// One argument at a time, each of which tries its default and values across its range.
hsm::Chart with_best_arguments(hsm::Chart chart, const sim::Palette& palette, Scorer& scorer,
                               const Options& options) {
  constexpr int steps = 4;
  for (std::size_t at = 0; at < chart.state(hsm::root).activities.size(); ++at) {
    const auto place = sim::find_activity(palette, chart.state(hsm::root).activities[at].name);
    if (!place) continue;
    const sim::Activity& offered = palette.channels[place->channel].activities[place->activity];
    for (const sim::Argument& argument : offered.arguments) {
      std::vector<hsm::Chart> charts = {chart};
      for (int step = 0; step <= steps; ++step) {
        double value = rounded(argument.low + (argument.high - argument.low) * step / steps, 3);
        value = std::clamp(argument.whole ? std::round(value) : value, argument.low, argument.high);
        hsm::Draft draft = chart.draft();
        draft.states[hsm::root].activities[at].arguments.push_back(
            {argument.name, hsm::Constant{value}});
        charts.emplace_back(std::move(draft));
      }
      chart = best_on_validation(charts, scorer, options);
    }
  }
  return chart;
}

hsm::Chart best_one_state(const sim::Palette& palette, Scorer& scorer, const Options& options) {
  if (palette.channels.empty()) {
    return best_reflexes(without(palette, options.withheld), scorer, options);
  }
  std::vector<hsm::Chart> charts = {hsm::Chart({.states = {{.name = "Fixed"}}})};
  for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
    const std::vector<sim::Activity>& activities = palette.channels[channel].activities;
    const auto is_withheld = [&](std::size_t activity) {
      return std::ranges::count(options.withheld.activities, activities[activity].name) > 0;
    };
    if (charts.size() * activities.size() > most_one_state_charts) {
      charts = {best_on_validation(charts, scorer, options)};
    }
    std::vector<hsm::Chart> extended;
    for (const hsm::Chart& chart : charts) {
      for (std::size_t activity = 0; activity < activities.size(); ++activity) {
        if (is_withheld(activity)) continue;
        hsm::Draft draft = chart.draft();
        draft.states[hsm::root].activities.push_back(sim::activity_of(palette, channel, activity));
        extended.emplace_back(std::move(draft));
      }
      // A chart that names no activity runs the channel's first, which no palette can forbid.
      if (activities.empty() || is_withheld(0)) extended.push_back(chart);
    }
    charts = std::move(extended);
  }
  if (charts.size() > most_charts_given_arguments) {
    charts = {best_on_validation(charts, scorer, options)};
  }
  for (hsm::Chart& chart : charts) chart = with_best_arguments(chart, palette, scorer, options);
  return best_on_validation(charts, scorer, options);
}

}  // namespace

std::vector<Baseline> baselines(const sim::World& world, const Options& options,
                                const Resources& resources) {
  Scorer scorer(world, options.engine, resources);
  std::vector<Baseline> found = {{"one_state", best_one_state(world.palette(), scorer, options)}};
  if (!options.start.empty()) {
    found.push_back({"start", best_on_validation(options.start, scorer, options)});
  } else if (const std::optional<hsm::Chart> chart = world.hand_designed()) {
    found.push_back({"hand_designed", sim::adopt(world.palette(), *chart)});
  }
  return found;
}

}  // namespace evochart::evolve
