#include "evolve/options/options.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/options/plain_options.hpp"
#include "evolve/options/sequences.hpp"
#include "evolve/results/assessment.hpp"
#include "evolve/search/records.hpp"
#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/formats.hpp"
#include "sim/palette/role_choice.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// Guards alone make far fewer conditions than senses do.
constexpr double share_without_senses = 0.2;
// The score matrix takes four bytes for each.
constexpr std::uint64_t most_scores_a_generation = 50'000'000;

// Of two keys that clash, an error points at one that the user set.
const Location& either_place(const sim::Settings& settings, std::string_view first,
                             std::string_view second) {
  return settings.where(settings.where(first).file.empty() ? second : first);
}

hsm::Chart read_start(const std::string& path, const Location& where, Options& options,
                      const sim::World& world, sim::Inputs& inputs) {
  const SizeLimits& limits = options.limits;
  const auto [file, diagram] =
      inputs.files.contains(path) ? hsm::ChartPath{path} : hsm::split_chart_path(path);
  hsm::Reading reading{.diagram = diagram};
  const hsm::Chart read = hsm::read_chart(inputs.read(file, where), file, reading);
  options.start_notes.insert(options.start_notes.end(), reading.notes.begin(), reading.notes.end());
  if (const sim::Roles* roles = world.roles()) sim::refuse_other_roles(*roles, read);
  hsm::Chart chart = sim::adopt(sim::with_sequences(world.palette(), options.sequences), read);
  if (!options.only_numbers && limits.flat && !is_flat(chart)) {
    throw InputError(where,
                     fmt::format("{} nests its states, or has transitions or activities on its "
                                 "root, which evolution.flat rules out",
                                 path));
  }
  if (!options.only_numbers && !fits(chart, limits)) {
    throw InputError(
        where, fmt::format("{} has {} states, {} transitions and depth {}; raise "
                           "evolution.max_states ({}), max_transitions ({}) or max_depth ({})",
                           path, chart.states().size(), chart.transitions().size(), depth_of(chart),
                           limits.states, limits.transitions, limits.depth));
  }
  // A chart that loops in ordinary play is refused now, while there is no run folder yet.
  constexpr std::uint32_t trial_episodes = 16;
  assess(chart, world, trial_episodes, 0, hsm::Engine::table, {.threads = 1});
  return chart;
}

void check_fit(const Options& options, const sim::Settings& settings) {
  const std::uint32_t smallest_island = options.population / options.islands;
  const std::string room =
      options.islands == 1
          ? fmt::format("an evolution.population of {}", options.population)
          : fmt::format("an island of {} (evolution.population over evolution.islands)",
                        smallest_island);
  if (options.elites >= smallest_island) {
    throw InputError(
        either_place(settings, "evolution.elites",
                     options.islands == 1 ? "evolution.population" : "evolution.islands"),
        fmt::format("evolution.elites ({}) leaves no room for children in {}", options.elites,
                    room));
  }
  if (options.start.size() > smallest_island) {
    throw InputError(
        settings.where("evolution.start"),
        fmt::format("{} starting charts do not fit in {}", options.start.size(), room));
  }
  if (options.selection == Selection::lexicase &&
      (options.map_elites || !options.objective.is_plain_score())) {
    throw InputError(
        settings.where("evolution.selection"),
        "lexicase selects on each episode's score, so it takes no objective, limits, roster or "
        "scoring.judge = \"worst\"");
  }
  if (options.map_elites && options.islands > 1) {
    throw InputError(settings.where("evolution.islands"),
                     "a roster's cells take the place of islands; remove evolution.islands");
  }
  if (std::uint64_t{options.population} * options.episodes > most_scores_a_generation) {
    throw InputError(either_place(settings, "evolution.population", "scoring.episodes"),
                     fmt::format("evolution.population times scoring.episodes may be at most {}",
                                 most_scores_a_generation));
  }
  if (options.map_elites && options.rounds > 1) {
    throw InputError(settings.where("evolution.rounds"),
                     "a roster has one round in a generation; remove evolution.rounds");
  }
  if (std::int64_t{options.population} * options.rounds > ids_a_generation) {
    throw InputError(settings.where("evolution.rounds"),
                     fmt::format("evolution.population times evolution.rounds may be at most {}",
                                 ids_a_generation));
  }
  if (std::ranges::count(options.weights, 0.0) == std::ssize(options.weights) &&
      options.own_weights.empty()) {
    throw InputError(settings.where(weight_key(operators().front())),
                     "every operator's weight is 0, of those that suit this world; give at least "
                     "one a weight above it");
  }
}

void check_founders(const Options& options, const sim::Settings& settings,
                    const sim::Palette& palette) {
  const std::size_t leaves = options.founder_states;
  const std::size_t transitions = leaves * (palette.events.size() + options.sequences.size());
  if (leaves < options.limits.states && transitions <= options.limits.transitions) return;
  throw InputError(
      settings.where("evolution.founder_states"),
      fmt::format("such founders have {} states with the root, and {} transitions; "
                  "raise evolution.max_states ({}) or max_transitions ({})",
                  leaves + 1, transitions, options.limits.states, options.limits.transitions));
}

bool is_ruled_out(const Options& options, std::size_t at) {
  const hsm::Chart& chart = options.start.front();
  const Dial& dial = options.tuned[at];
  if (dial.kind == Dial::Kind::ticks || dial.kind == Dial::Kind::seconds) {
    if (options.withheld.timers) return true;
  }
  if (options.locked.empty() || dial.span == 0) return false;
  const double far_end =
      dial.value - dial.range.low > dial.span / 2 ? dial.range.low : dial.range.high;
  return !keeps_locked(options, with_dial(chart, at, far_end));
}

// A tuning is the same search with one operator.
void restrict_to_numbers(Options& options, const sim::Settings& settings,
                         const sim::Palette& palette) {
  if (options.start.size() != 1) {
    throw InputError(settings.where("evolution.only_numbers"),
                     "evolution.only_numbers tunes one chart; name just that in evolution.start");
  }
  const hsm::Chart& chart = options.start.front();
  options.tuned = dials_to_tune(chart, palette);
  for (std::size_t at = 0; at < options.tuned.size(); ++at) {
    if (is_ruled_out(options, at)) options.tuned[at].pin();
  }
  if (std::ranges::none_of(options.tuned, [](const Dial& dial) { return dial.span > 0; })) {
    throw InputError(chart.locate({}),
                     "this chart has no number that can be tuned; outside any locked state, give "
                     "it a threshold, a delay or "
                     "an argument, or a line such as '- number reach = 4 in 1..12'");
  }
  options.limits = {chart.states().size(), chart.transitions().size(), depth_of(chart)};
  options.crossover = options.size_penalty = 0;
  options.adapting.size_penalty = options.adapting.restart_after = options.aim = false;
  options.founder_states = options.max_comparisons = 0;
  for (std::size_t at = 0; at < options.weights.size(); ++at) {
    options.weights[at] = operators()[at].needs == Needs::numbers ? 1 : 0;
  }
}

// An operator that could only decline would still use up random numbers.
void drop_idle_operators(Options& options, const sim::Palette& offered) {
  const auto takes_arguments = [](const sim::Channel& channel) {
    return std::ranges::any_of(channel.activities,
                               [](const sim::Activity& one) { return !one.arguments.empty(); });
  };
  const auto has_dials = [](const hsm::Chart& chart) {
    return std::ranges::any_of(dials_of(chart, {}),
                               [](const Dial& dial) { return dial.kind != Dial::Kind::ticks; });
  };
  const bool has_conditions = !offered.senses.empty() || !offered.guards.empty();
  const bool has_numbers = !offered.senses.empty() ||
                           std::ranges::any_of(offered.channels, takes_arguments) ||
                           std::ranges::any_of(options.start, has_dials);
  for (std::size_t at = 0; at < options.weights.size(); ++at) {
    const Needs needs = operators()[at].needs;
    if ((needs == Needs::conditions && !has_conditions) ||
        (needs == Needs::numbers && !has_numbers) ||
        (needs == Needs::steering && !is_steered(offered))) {
      options.weights[at] = 0;
    }
    if (is_steered(offered)) options.weights[at] *= operators()[at].steering_share;
    if (needs == Needs::conditions && offered.senses.empty())
      options.weights[at] *= share_without_senses;
  }
}

}  // namespace

std::map<std::string, sim::Value> resolved_values(const Options& options) {
  std::map<std::string, sim::Value> values = {
      {"evolution.population", std::int64_t{options.population}},
      {"evolution.rounds", std::int64_t{options.rounds}},
      {"evolution.tournament", std::int64_t{options.tournament}},
      {"evolution.max_transitions", static_cast<std::int64_t>(options.limits.transitions)},
      {"evolution.max_comparisons", std::int64_t{options.max_comparisons}},
      {"evolution.islands", std::int64_t{options.islands}},
      {"evolution.elites", std::int64_t{options.elites}},
      {"scoring.validation_episodes", std::int64_t{options.validation_episodes}},
      {"scoring.racing", options.racing}};
  const auto unless = [&](bool varies, const char* key, sim::Value value) {
    if (!varies) values.emplace(key, std::move(value));
  };
  const Adapting& adapting = options.adapting;
  unless(options.stop.generations == StoppingRules::endless, "evolution.generations",
         std::int64_t{options.stop.generations});
  unless(adapting.restart_after, "evolution.restart_after", std::int64_t{options.restart_after});
  unless(adapting.size_penalty, "evolution.size_penalty", options.size_penalty);
  unless(adapting.tolerance, "evolution.tolerance", options.tolerance);
  unless(adapting.episodes, "scoring.episodes", std::int64_t{options.episodes});
  unless(adapting.test_episodes, "scoring.test_episodes", std::int64_t{options.test_episodes});
  return values;
}

Options read_options(const sim::Settings& settings, const sim::World& world, sim::Inputs& inputs) {
  std::vector<hsm::Sequence> sequences = read_sequences(settings, world.palette());
  const sim::Palette palette = sim::with_sequences(world.palette(), sequences);
  const Withheld withheld = read_withheld(settings, palette);
  Options options = read_plain_options(settings, world, is_steered(without(palette, withheld)));
  options.sequences = std::move(sequences);
  const sim::Texts& starts = settings.texts("evolution.start");
  for (std::size_t i = 0; i < starts.size(); ++i) {
    options.start.push_back(
        read_start(starts[i], settings.where("evolution.start", i), options, world, inputs));
  }
  options.locked = read_locked(settings, options.start);
  options.withheld = hiding_senses(withheld, options.start);
  if (options.only_numbers) {
    restrict_to_numbers(options, settings, world.palette());
  } else {
    drop_idle_operators(options, without(world.palette(), options.withheld));
  }
  check_fit(options, settings);
  check_founders(options, settings, world.palette());
  return options;
}

}  // namespace evochart::evolve
