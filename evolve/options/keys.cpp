// The search's config keys, in the order in which a config is written out.
#include <limits>

#include <fmt/format.h>

#include "evolve/options/editions.hpp"
#include "evolve/options/options.hpp"
#include "evolve/options/sequences.hpp"
#include "evolve/options/vary.hpp"
#include "evolve/results/assessment.hpp"

namespace evochart::evolve {
namespace {

constexpr double unbounded = std::numeric_limits<double>::infinity();
constexpr double most_charts = 100'000;
constexpr double most_episodes = 1'000'000;

sim::Key whole_key(std::string name, std::int64_t fallback, double lowest, double highest,
                   std::string help) {
  return {std::move(name), fallback, std::move(help), lowest, highest};
}

// docs/reference/search/algorithm.md says what "auto" comes to for each such key.
sim::Key or_auto(sim::Key key) {
  key.automatic = sim::Automatic::allowed;
  return key;
}

std::vector<sim::Key> run_keys() {
  return {
      whole_key(std::string(edition_key), 1, 1, static_cast<double>(editions().size()),
                "picks the defaults of all other keys; those of edition 1 never change"),
      whole_key("seed", 1, 0, unbounded, "decides every random choice of the search"),
      or_auto(whole_key("evolution.population", 128, 2, most_charts,
                        "charts that are scored together")),
      or_auto(whole_key("evolution.rounds", 1, 1, 1000,
                        "how often in a generation the population is bred and scored")),
      or_auto(whole_key("evolution.generations", 300, 1, 1e9,
                        "stop after this many generations in all")),
      whole_key(
          "evolution.steps", 0, 0, 1e18,
          "stop after this many of the world's ticks in all, validation included; 0 for no limit"),
      {"evolution.seconds", 0.0, "stop after this long in one run or resume; 0 for no limit", 0},
      {"evolution.target_score", unbounded,
       "stop once the champion's validation score reaches this"},
      {.name = "evolution.start",
       .fallback = sim::Texts{},
       .help = "charts to start from; with none, random ones",
       .names_files = true},
      lock_key(),
      {"evolution.only_numbers", false,
       "change only the numbers of the one starting chart, as `evochart tune` does"},
      whole_key("evolution.founder_states", 0, 0, 999,
                "random charts get this many leaves, each with a transition on every event; 0 for "
                "other ones"),
      {"evolution.wired_founders", 0.0,
       "the share of random charts that answer every event and guard; the rest are small", 0, 1}};
}

std::vector<sim::Key> breeding_keys() {
  return {
      whole_key(
          "evolution.islands", 0, 0, most_charts,
          "equal parts of the population that breed apart; 0 for one for every 32 charts, up to 4"),
      whole_key("evolution.migrate_every", 25, 0, 1e9,
                "generations between each island's sending its best to the next; 0 for never"),
      or_auto(whole_key(
          "evolution.restart_after", 0, 0, 1e9,
          "an island starts afresh after this many rounds without a new best; 0 for never")),
      whole_key(
          "evolution.elites", -1, -1, most_charts,
          "each island's best charts, carried over unchanged; -1 for one in 16, and at least one"),
      {.name = "evolution.selection",
       .fallback = std::string("tournament"),
       .help = "how parents are picked",
       .choices = {"tournament", "lexicase"}},
      or_auto(whole_key("evolution.tournament", 4, 1, 1000, "a parent is the best of this many")),
      {"evolution.curiosity", false,
       "of charts with equal scores, prefer the one that met more events, guards and values of "
       "senses"},
      {"evolution.accept_equal", true,
       "a child outranks an elite of equal score, so the search drifts over plateaus"},
      {"evolution.newcomers", 0.0, "the share of children that are new charts; 1 is random search",
       0, 1},
      {"evolution.crossover", 0.1, "the chance that a child takes a subtree from a second parent",
       0, 1},
      {"evolution.further_mutation", 0.4, "after each mutation of a child, the chance of one more",
       0, 0.95},
      {"evolution.aim", false, "go on mutating a child until a part that can run has changed"}};
}

std::vector<sim::Key> size_keys() {
  const SizeLimits limits;
  const auto limit = [](std::size_t size) { return static_cast<std::int64_t>(size); };
  return {
      or_auto({"evolution.size_penalty", 0.003,
               "taken from the score for each state and transition", 0, 1e9}),
      or_auto({"evolution.tolerance", -1.0,
               "the validation score that the champion may lose to be smaller; -1 for 0.005, or "
               "for 0 in a "
               "deterministic world",
               -1, max_tolerance}),
      {"evolution.round_numbers", false,
       "round the champion's numbers and drop its idle actions, within that tolerance"},
      whole_key("evolution.max_states", limit(limits.states), 1, 1000, "the root included"),
      or_auto(whole_key("evolution.max_transitions", limit(limits.transitions), 0, 10'000,
                        "in the whole chart")),
      or_auto(whole_key("evolution.max_comparisons", 0, 0, 10'000,
                        "in all its conditions; 0 for no limit")),
      whole_key("evolution.max_depth", limit(limits.depth), 1, hsm::max_depth,
                "how deep states may nest; 1 allows a root and its children"),
      {"evolution.flat", false, "allow only flat machines, in which no state inherits anything"}};
}

sim::Key checkpoint_key() {
  sim::Key key = whole_key("evolution.checkpoint_every", 100, 1, 1e9,
                           "generations between the checkpoints that are kept for forks");
  key.changes_no_result = true;
  return key;
}

std::vector<sim::Key> weight_keys() {
  std::vector<sim::Key> keys;
  for (const Operator& mutation : operators()) {
    keys.push_back(
        {weight_key(mutation), mutation.default_weight, std::string(mutation.help), 0, 1e6});
  }
  keys.push_back({std::string(own_operators_key), 0.0,
                  "the weight of an operator that the calling program brings", 0, 1e6});
  return keys;
}

std::vector<sim::Key> scoring_keys() {
  return {
      or_auto(whole_key("scoring.episodes", 256, 1, most_episodes,
                        "fresh training episodes that all charts of a round play")),
      {.name = std::string(judge_key),
       .fallback = std::string("mean"),
       .help = "whether a chart counts for its mean over the combinations of [vary], or its worst",
       .choices = {"mean", "worst"}},
      {"scoring.racing", true, "stop playing children that are clearly behind"},
      {"scoring.race_margin", 0.5, "how many standard errors behind the elites is clearly", 0, 100},
      whole_key("scoring.validation_episodes", 4096, 1, most_episodes,
                "episodes on which the champion is chosen among the generations' best"),
      {"scoring.validation_share", 0.0,
       "the most of a run's ticks for validation, pruning, baselines and tests, which then race or "
       "play fewer episodes; 0 for no limit",
       0, 0.9},
      or_auto(whole_key("scoring.test_episodes", 10'000, 1, max_test_episodes,
                        "episodes on which the champion and the baselines are reported")),
      whole_key("scoring.test_seed", 1, 0, unbounded,
                "picks the test episodes, so that runs of any seed share them"),
      {.name = "scoring.engine",
       .fallback = std::string("auto"),
       .help = "how charts are run; the results are the same",
       .choices = {"auto", "table", "reference"},
       .changes_no_result = true}};
}

}  // namespace

std::string weight_key(const Operator& mutation) {
  return fmt::format("evolution.weights.{}", mutation.name);
}

std::vector<sim::Key> option_keys() {
  std::vector<sim::Key> keys;
  for (const std::vector<sim::Key>& group : {run_keys(),
                                             breeding_keys(),
                                             size_keys(),
                                             {checkpoint_key()},
                                             weight_keys(),
                                             scoring_keys(),
                                             objective_keys(),
                                             map_elites_keys(),
                                             palette_keys(),
                                             {sequences_key(), vary_key()}}) {
    keys.insert(keys.end(), group.begin(), group.end());
  }
  return keys;
}

bool changes_scores(std::string_view key) {
  return key.starts_with("world.") || key.starts_with("objective.") ||
         key.starts_with(vary_prefix) || key == judge_key || key == "evolution.size_penalty";
}

bool acts_after_generations(std::string_view key) {
  return is_stopping_rule(key) || key == "evolution.tolerance" ||
         key == "evolution.round_numbers" || key.starts_with("scoring.test_");
}

bool is_stopping_rule(std::string_view key) {
  return key == "evolution.generations" || key == "evolution.steps" || key == "evolution.seconds" ||
         key == "evolution.target_score";
}

}  // namespace evochart::evolve
