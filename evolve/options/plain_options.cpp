#include "evolve/options/plain_options.hpp"

#include <algorithm>
#include <cmath>

#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

constexpr double usual_tolerance = 0.005;
// Where scores are exact, one chart and a few children climb faster than a population does.
constexpr std::uint32_t climbers = 5;
constexpr std::uint32_t charts_an_island = 32;
constexpr std::uint32_t automatic_islands = 5;
constexpr std::uint32_t usual_tournament = 8;
// Rule lists improve by many small steps, which a small population takes sooner.
constexpr std::uint32_t steered_population = 48;
constexpr std::uint32_t steered_tournament = 5;
// Or two for each sense.
constexpr std::size_t steered_comparisons = 12;
constexpr std::uint32_t evaluations_a_generation = 128;
// About a million evaluations.
constexpr std::uint32_t generations_to_reach_a_target = 8000;
constexpr std::size_t transitions_an_event = 6;
// With fewer, a chart's worst scenario is only its unluckiest.
constexpr std::uint32_t episodes_to_judge_a_scenario = 32;

// For "auto", these give the number that the key is declared with.
const sim::Value& number_value(const sim::Settings& settings, std::string_view key) {
  return settings.is_automatic(key) ? settings.key(key).fallback : settings.value(key);
}
std::uint32_t count_in(const sim::Settings& settings, std::string_view key) {
  return static_cast<std::uint32_t>(std::get<std::int64_t>(number_value(settings, key)));
}

hsm::Engine engine_named(const std::string& name) {
  if (name == "auto") return hsm::Engine::automatic;
  return name == "table" ? hsm::Engine::table : hsm::Engine::reference;
}

StoppingRules read_stopping_rules(const sim::Settings& settings, bool exact) {
  StoppingRules rules{.generations = count_in(settings, "evolution.generations"),
                      .seconds = settings.number("evolution.seconds"),
                      .target_score = settings.number("evolution.target_score"),
                      .steps = static_cast<std::uint64_t>(settings.integer("evolution.steps"))};
  if (!settings.is_automatic("evolution.generations")) return rules;
  if (exact && std::isfinite(rules.target_score)) rules.generations = generations_to_reach_a_target;
  if (rules.steps > 0 || rules.seconds > 0) rules.generations = StoppingRules::endless;
  return rules;
}

void read_population(Options& options, const sim::Settings& settings, bool exact) {
  const auto is_set = [&](std::string_view key) {
    return settings.value(key) != settings.key(key).default_value();
  };
  // Whoever arranges a population is given a whole one to arrange.
  const bool is_free = settings.is_automatic("evolution.population") && !options.map_elites &&
                       !is_set("evolution.islands") && !is_set("evolution.elites") &&
                       settings.texts("evolution.start").size() < climbers;
  const bool climbs = is_free && exact;
  options.adapting.population = is_free && !exact && !options.steered;
  options.population = is_free ? (climbs ? climbers : steered_population)
                               : count_in(settings, "evolution.population");
  options.islands = count_in(settings, "evolution.islands");
  if (options.adapting.population) {
    options.islands = automatic_islands;
    options.population = automatic_islands * charts_an_island;
  }
  if (options.islands == 0) {
    options.islands =
        options.map_elites ? 1 : std::clamp(options.population / charts_an_island, 1U, 4U);
  }
  options.elites = settings.integer("evolution.elites") < 0
                       ? std::max(1U, options.population / options.islands / 16)
                       : count_in(settings, "evolution.elites");
  options.rounds = count_in(settings, "evolution.rounds");
  options.tournament = count_in(settings, "evolution.tournament");
  if (climbs && settings.is_automatic("evolution.rounds")) {
    options.rounds = evaluations_a_generation / (climbers - options.elites);
  }
  if (settings.is_automatic("evolution.tournament")) {
    options.tournament = climbs            ? 8 * climbers
                         : options.steered ? steered_tournament
                                           : usual_tournament;
  }
  options.restart_after = count_in(settings, "evolution.restart_after");
  options.adapting.restart_after =
      !options.map_elites && settings.is_automatic("evolution.restart_after");
}

void read_size_options(Options& options, const sim::Settings& settings, const sim::World& world) {
  const bool exact = world.deterministic();
  options.limits = {.states = count_in(settings, "evolution.max_states"),
                    .transitions = count_in(settings, "evolution.max_transitions"),
                    .depth = count_in(settings, "evolution.max_depth"),
                    .flat = settings.flag("evolution.flat")};
  if (settings.is_automatic("evolution.max_transitions")) {
    options.limits.transitions = std::clamp<std::size_t>(
        transitions_an_event * world.palette().events.size(), options.limits.transitions, 10'000);
  }
  options.max_comparisons = count_in(settings, "evolution.max_comparisons");
  if (options.steered && settings.is_automatic("evolution.max_comparisons")) {
    options.max_comparisons = static_cast<std::uint32_t>(
        std::max(steered_comparisons, 2 * world.palette().senses.size()));
  }
  // Among exact scores any penalty would forbid spare states, which a climber needs.
  if (settings.is_automatic("evolution.size_penalty")) {
    options.adapting.size_penalty = !exact;
  } else {
    options.size_penalty = settings.number("evolution.size_penalty");
  }
  options.adapting.tolerance = !exact && settings.is_automatic("evolution.tolerance");
  options.tolerance = std::get<double>(number_value(settings, "evolution.tolerance"));
  if (options.tolerance < 0) options.tolerance = exact ? 0 : usual_tolerance;
}

void read_scoring_options(Options& options, const sim::Settings& settings,
                          const sim::World& world) {
  const bool exact = world.deterministic();
  const std::uint32_t scenarios = sim::scenario_count(world);
  const auto episodes = [&](std::string_view key) {
    return options.objective.evenly(exact ? scenarios : count_in(settings, key));
  };
  options.episodes = episodes("scoring.episodes");
  options.validation_episodes = episodes("scoring.validation_episodes");
  options.test_episodes = exact ? 1 : count_in(settings, "scoring.test_episodes");
  if (!exact && options.objective.judges_worst && settings.is_automatic("scoring.episodes")) {
    options.episodes = std::max(options.episodes, scenarios * episodes_to_judge_a_scenario);
  }
  // MAP-Elites places charts by their means, which must be sound from the start.
  options.adapting.episodes =
      !exact && !options.map_elites && settings.is_automatic("scoring.episodes");
  options.adapting.test_episodes = !exact && settings.is_automatic("scoring.test_episodes");
  options.validation_share = settings.number("scoring.validation_share");
  options.test_seed = static_cast<std::uint64_t>(settings.integer("scoring.test_seed"));
  options.racing = settings.flag("scoring.racing") && options.objective.weighs_only_score() &&
                   options.selection == Selection::tournament && !options.map_elites &&
                   (!exact || scenarios == 1);
  options.race_margin = settings.number("scoring.race_margin");
  options.engine = engine_named(settings.text("scoring.engine"));
}

}  // namespace

Options read_plain_options(const sim::Settings& settings, const sim::World& world, bool steered) {
  const bool exact = world.deterministic();
  Options options{.seed = static_cast<std::uint64_t>(settings.integer("seed")),
                  .stop = read_stopping_rules(settings, exact),
                  .migrate_every = count_in(settings, "evolution.migrate_every"),
                  .selection = settings.text("evolution.selection") == "lexicase"
                                   ? Selection::lexicase
                                   : Selection::tournament,
                  .accept_equal = settings.flag("evolution.accept_equal"),
                  .only_numbers = settings.flag("evolution.only_numbers"),
                  .curiosity = settings.flag("evolution.curiosity"),
                  .aim = settings.flag("evolution.aim"),
                  .wired_founders = settings.number("evolution.wired_founders"),
                  .newcomers = settings.number("evolution.newcomers"),
                  .objective = read_objective(settings, world),
                  .map_elites = read_map_elites(settings, world.palette()),
                  .crossover = settings.number("evolution.crossover"),
                  .further_mutation = settings.number("evolution.further_mutation"),
                  .founder_states = count_in(settings, "evolution.founder_states"),
                  .checkpoint_every = count_in(settings, "evolution.checkpoint_every")};
  for (std::size_t at = 0; options.map_elites && at < options.map_elites->size(); ++at) {
    options.objective.needs_conduct |= is_of_conduct((*options.map_elites)[at].metric, world);
  }
  options.steered = steered && !options.only_numbers;
  options.round_numbers = options.only_numbers || settings.flag("evolution.round_numbers");
  for (const Operator& mutation : operators()) {
    options.weights.push_back(settings.number(weight_key(mutation)));
  }
  for (const std::string& key : settings.members(own_operators_key)) {
    if (const double weight = settings.number(key); weight > 0 && !options.only_numbers)
      options.own_weights[key.substr(key.rfind('.') + 1)] = weight;
  }
  read_population(options, settings, exact);
  read_size_options(options, settings, world);
  read_scoring_options(options, settings, world);
  return options;
}

}  // namespace evochart::evolve
