// The search's config keys, and their values in the form that the search uses.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/options/constraints.hpp"
#include "evolve/options/objective.hpp"
#include "evolve/search/map_elites.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/program.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

/// These only pick a run's last generation, and change none before it.
struct StoppingRules {
  std::uint32_t generations = 0;
  double seconds = 0;       // of one `run` or `resume`; 0 for no limit
  double target_score = 0;  // of the champion, on validation episodes
  std::uint64_t steps = 0;  // in the world's ticks; 0 for no limit

  /// What `generations` is when only a budget limits a run.
  static constexpr std::uint32_t endless = 1'000'000'000;
};

/// The options whose values are worked out as a run goes. Each one's own member is then its most,
/// or what holds outside a run.
struct Adapting {
  bool population = false;
  bool episodes = false;
  bool restart_after = false;
  bool size_penalty = false;
  bool tolerance = false;
  bool test_episodes = false;
};

inline constexpr double max_tolerance = 1e9;

enum class Selection : std::uint8_t { tournament, lexicase };

struct Options {
  std::uint64_t seed = 0;
  StoppingRules stop;

  std::uint32_t population = 0;
  std::uint32_t rounds = 1;
  std::uint32_t islands = 1;
  /// In generations, and in rounds; 0 for never.
  std::uint32_t migrate_every = 0;
  std::uint32_t restart_after = 0;
  /// On each island.
  std::uint32_t elites = 0;
  Selection selection = Selection::tournament;
  std::uint32_t tournament = 0;
  /// Whether a child outranks an elite of equal fitness.
  bool accept_equal = false;
  /// Whether the run is a tuning, in which only `tuned` change.
  bool only_numbers = false;
  /// Whether the champion's numbers are rounded, within `tolerance`.
  bool round_numbers = false;
  bool curiosity = false;
  bool aim = false;
  /// Whether the palette that evolution may use is_steered(). Automatic values then suit rule
  /// lists.
  bool steered = false;
  Adapting adapting;
  double wired_founders = 0;
  /// The chance that a slot is founded afresh.
  double newcomers = 0;
  Objective objective;
  std::optional<Axes> map_elites;
  /// The chance that a child has a second parent.
  double crossover = 0;
  /// After each mutation of a child, the chance of one more.
  double further_mutation = 0;
  /// Taken from the score for each state and each transition.
  double size_penalty = 0;
  /// The validation score that pruning may give up.
  double tolerance = 0;
  SizeLimits limits;
  /// No change takes a chart past this many, or further past; 0 for no limit.
  std::uint32_t max_comparisons = 0;
  /// One for each of operators(). It is 0 for one whose needs the search does not meet.
  std::vector<double> weights;
  /// Those of the caller's own operators, by name. None is 0.
  std::map<std::string, double> own_weights;
  /// In order of name. The search draws on the world's palette with these added.
  std::vector<hsm::Sequence> sequences;
  /// Adopted to that palette. With none, the search starts from random charts.
  std::vector<hsm::Chart> start;
  /// What their readers dropped or doubt, for the user to see.
  std::vector<std::string> start_notes;
  /// States that are alike in all of `start`, and stay so.
  std::vector<std::string> locked;
  Withheld withheld;
  /// In a tuning, the dials of its one starting chart.
  std::vector<Dial> tuned;
  /// The leaves of a complete random founder, within the limits; 0 for small random founders.
  std::uint32_t founder_states = 0;
  std::uint32_t checkpoint_every = 0;

  /// In a deterministic world, the first two are the number of its scenarios, and the last is 1.
  std::uint32_t episodes = 0;
  std::uint32_t validation_episodes = 0;
  std::uint32_t test_episodes = 0;
  std::uint64_t test_seed = 0;
  /// 0 for no limit. evolve/scoring/allowance.hpp divides it.
  double validation_share = 0;
  /// What that share is reckoned from. Only options_to_finish() sets it.
  std::uint64_t training_ticks = 0;
  /// Off wherever selection needs more than mean scores.
  bool racing = false;
  double race_margin = 0;
  hsm::Engine engine = hsm::Engine::automatic;
};

/// "edition", "seed", and every key under "evolution.", "scoring.", "objective.", "roster.",
/// "palette.", "sequences." and "vary.".
std::vector<sim::Key> option_keys();

inline constexpr std::string_view own_operators_key = "evolution.own_operators.*";

/// The key that holds an operator's weight.
std::string weight_key(const Operator& mutation);

bool is_stopping_rule(std::string_view key);

/// Whether the key only picks the last generation, or says how its champion is pruned and tested.
bool acts_after_generations(std::string_view key);

/// Whether a change of this key, which may be a world's, makes a chart's stored fitness wrong.
bool changes_scores(std::string_view key);

/// What the keys that are worked out from others, such as evolution.elites = -1, came to.
std::map<std::string, sim::Value> resolved_values(const Options& options);

/// Throws InputError for values that do not go together, and for a starting chart that cannot be
/// read, does not suit the world or is past the size limits.
Options read_options(const sim::Settings& settings, const sim::World& world, sim::Inputs& inputs);

}  // namespace evochart::evolve
