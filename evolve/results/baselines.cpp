#include "evolve/results/baselines.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <functional>

#include "evolve/scoring/allowance.hpp"
#include "evolve/scoring/scorer.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

// With more one-state charts than this, the best is sought one channel at a time.
constexpr std::size_t most_one_state_charts = 512;
// With more than this, only the best of them tries other arguments than the defaults.
constexpr std::size_t most_charts_given_arguments = 16;
// However short a run, so few are all tried.
constexpr std::size_t charts_always_tried = 64;

hsm::Chart best_on_validation(const std::vector<hsm::Chart>& charts, Scorer& scorer,
                              const Options& options) {
  if (charts.size() == 1) return charts.front();
  const auto episodes = episode_seeds(scorer.world(), options.seed, sim::Split::validation,
                                      options.validation_episodes);
  const std::vector<Standing> values = scorer.validate(charts, episodes);
  return charts[static_cast<std::size_t>(std::ranges::max_element(values) - values.begin())];
}

// Successive halving: each stage gets an equal part of the ticks, and the better half goes on.
hsm::Chart race_on_validation(std::vector<hsm::Chart> charts, std::uint64_t ticks,
                              const sim::Palette& palette, Scorer& scorer, const Options& options) {
  struct Runner {
    hsm::Chart chart;
    Tally tally;
    Standing value = {};
  };
  std::vector<Runner> runners;
  runners.reserve(charts.size());
  for (const hsm::Chart& chart : charts) runners.push_back({chart});
  const std::uint64_t end = scorer.ticks_played() + ticks;
  std::uint32_t played = 0;
  const auto play = [&](std::uint64_t wanted) {
    const auto count = static_cast<std::uint32_t>(std::min<std::uint64_t>(
        wanted - wanted % options.objective.scenarios, options.validation_episodes - played));
    if (count == 0) return;
    charts.clear();
    for (const Runner& runner : runners) charts.push_back(runner.chart);
    const Scores scores = scorer.play(
        charts, sim::Split::validation,
        episode_seeds(scorer.world(), options.seed, sim::Split::validation, count, 0, played));
    played += count;
    for (std::size_t at = 0; at < runners.size(); ++at) {
      scores.add_to(runners[at].tally, at);
      runners[at].value = scores.loops[at] ? lowest_standing
                                           : options.objective.standing(runners[at].tally, palette);
    }
  };
  if (runners.size() > 1) play(options.objective.scenarios);
  while (runners.size() > 1) {
    std::uint64_t so_far = 1;
    for (const Runner& runner : runners) so_far += runner.tally.traces.ticks;
    const std::uint64_t left = end - std::min(end, scorer.ticks_played());
    play(left / std::bit_width(runners.size() - 1) / std::max<std::uint64_t>(so_far / played, 1));
    std::ranges::stable_sort(runners, std::greater{}, &Runner::value);
    runners.erase(runners.begin() + (std::ssize(runners) + 1) / 2, runners.end());
  }
  return runners.front().chart;
}

struct Judge {
  std::function<hsm::Chart(const std::vector<hsm::Chart>&)> best_of;
  std::size_t most_charts = most_one_state_charts;
};

// Where charts act by actions alone, one state can only answer each event with a fixed one.
hsm::Chart best_reflexes(const sim::Palette& palette, const Judge& judge) {
  std::vector<hsm::Chart> charts = {hsm::Chart({.states = {{.name = "Fixed"}}})};
  for (const sim::Word& event : palette.events) {
    if (charts.size() * (palette.actions.size() + 1) > judge.most_charts) {
      charts = {judge.best_of(charts)};
    }
    for (std::size_t i = 0, silent = charts.size(); i < silent; ++i) {
      for (const sim::Word& action : palette.actions) {
        hsm::Draft draft = charts[i].draft();
        draft.transitions.push_back({.events = {event.name}, .actions = {{.name = action.name}}});
        charts.emplace_back(std::move(draft));
      }
    }
  }
  return judge.best_of(charts);
}

// One argument at a time, each of which tries its default and values across its range.
hsm::Chart with_best_arguments(hsm::Chart chart, const sim::Palette& palette, const Judge& judge) {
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
      chart = judge.best_of(charts);
    }
  }
  return chart;
}

hsm::Chart best_one_state(const sim::Palette& palette, const Judge& judge, const Options& options) {
  if (palette.channels.empty()) {
    return best_reflexes(without(palette, options.withheld), judge);
  }
  std::vector<hsm::Chart> charts = {hsm::Chart({.states = {{.name = "Fixed"}}})};
  for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
    const std::vector<sim::Activity>& activities = palette.channels[channel].activities;
    const auto is_withheld = [&](std::size_t activity) {
      return std::ranges::count(options.withheld.activities, activities[activity].name) > 0;
    };
    if (charts.size() * activities.size() > judge.most_charts) {
      charts = {judge.best_of(charts)};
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
  if (charts.size() > std::min(most_charts_given_arguments, judge.most_charts)) {
    charts = {judge.best_of(charts)};
  }
  for (hsm::Chart& chart : charts) chart = with_best_arguments(chart, palette, judge);
  return judge.best_of(charts);
}

bool is_one_state(const hsm::Chart& chart) {
  return chart.is_leaf(hsm::root) &&
         std::ranges::all_of(chart.transitions(), [](const hsm::Transition& one) {
           return !one.guard && !one.events.empty();
         });
}

// Shares the ticks evenly among all the charts to be tried, and tries fewer at a time if that would
// leave each only a few episodes.
hsm::Chart raced_one_state(const sim::World& world, std::uint64_t ticks, Scorer& scorer,
                           const Options& options) {
  const std::uint64_t fewest_episodes = options.objective.evenly(world.deterministic() ? 1 : 8);
  const sim::Palette& palette = world.palette();
  const hsm::Chart idle({.states = {{.name = "Fixed"}}});
  const std::uint64_t length = scorer
                                   .play({&idle, 1}, sim::Split::validation,
                                         episode_seeds(options.seed, sim::Split::validation, 1))
                                   .traces.front()
                                   .ticks;
  std::uint64_t planned = 0;
  Judge judge{[&](const std::vector<hsm::Chart>& charts) {
    planned += charts.size() > 1 ? charts.size() : 0;
    return charts.back();
  }};
  for (;; judge.most_charts /= 8) {
    planned = 1;
    best_one_state(palette, judge, options);
    if (judge.most_charts == 1 || planned <= charts_always_tried ||
        planned * fewest_episodes * length <= ticks)
      break;
  }
  judge.best_of = [&](const std::vector<hsm::Chart>& charts) {
    return race_on_validation(charts, ticks / planned * charts.size(), palette, scorer, options);
  };
  return best_one_state(palette, judge, options);
}

}  // namespace

std::vector<Baseline> baselines(const sim::World& world, const Options& options,
                                const Resources& resources,
                                const std::optional<hsm::Chart>& champion) {
  Scorer scorer(world, options, resources);
  const std::uint64_t ticks = allowance(Use::baselines, options);
  const Judge in_full{[&](const std::vector<hsm::Chart>& charts) {
    return best_on_validation(charts, scorer, options);
  }};
  hsm::Chart one_state = ticks == unlimited_ticks
                             ? best_one_state(world.palette(), in_full, options)
                             : raced_one_state(world, ticks, scorer, options);
  if (ticks != unlimited_ticks && champion && is_one_state(*champion))
    one_state = in_full.best_of({one_state, *champion});
  std::vector<Baseline> found = {{"one_state", one_state}};
  if (!options.start.empty()) {
    found.push_back({"start", best_on_validation(options.start, scorer, options)});
  } else if (const std::optional<hsm::Chart> chart = world.hand_designed()) {
    found.push_back({"hand_designed", sim::adopt(world.palette(), *chart)});
  }
  return found;
}

}  // namespace evochart::evolve
