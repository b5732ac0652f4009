// Why a chart works, and what would break it. All is measured on test episodes, and every changed
// chart or world plays the same ones as the original, so that their luck cancels.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/scoring/resources.hpp"

namespace evochart::evolve {

/// What one change of the chart or of the world does.
struct Effect {
  double score = 0;
  /// The score that the change loses, and the 95% interval of that, as in Assessment.
  double loss = 0;
  std::optional<Interval> ci95;
  /// The metrics whose limits only the changed chart breaks.
  std::vector<std::string> breaks;

  /// Whether the whole interval is on one side of 0.
  bool is_clear() const { return ci95 && (ci95->low > 0 || ci95->high < 0); }
};

/// Another value for a number.
struct Trial {
  double value = 0;
  Effect effect;
};

/// A number of the chart or of the world, and how the score follows it.
struct Sweep {
  double value = 0;
  /// From low to high, without `value`.
  std::vector<Trial> trials;
  /// Of the trials next to `value`, the one that loses more.
  Trial worst_step;
  /// Whether that loses so much that the chart depends on the exact value.
  bool is_knife_edge = false;
};

struct Part {
  enum class Kind : std::uint8_t { state, transition, number };

  Kind kind = Kind::state;
  std::string name;
  /// Where it is in the chart. A named number may stand in several places.
  std::vector<hsm::StateId> states;
  std::vector<hsm::TransitionId> transitions;
  /// Of doing without it, or for a number of its worst step.
  Effect effect = {};
  std::optional<Sweep> sweep = {};
};

struct RuleSweep {
  std::string key;
  std::string help;
  Sweep sweep;
};

struct StateAccount {
  hsm::StateId state = hsm::root;
  std::string name;
  /// Of an episode's ticks, on average.
  double share = 0;
  /// Pieces of the notation are in backquotes.
  std::string sentence;
};

struct Explanation {
  /// Those that each part and each rule was tried on. 0 if there were no ticks for that.
  std::uint32_t episodes = 0;
  std::uint32_t rule_episodes = 0;
  std::uint32_t recorded_episodes = 0;
  /// The chart's own on those two sets.
  double score = 0;
  double rule_score = 0;
  /// The combination that rules are nudged from, if any vary.
  std::string rule_scenario;
  /// Those that it starts in, and then the rest in the chart's order. The root has one only if it
  /// is the only state.
  std::vector<StateAccount> states;
  /// States, transitions and then numbers, each in the chart's order.
  std::vector<Part> parts;
  /// Those that the chart leans on most come first.
  std::vector<RuleSweep> rules;
  /// What is fragile, and what could not be tried.
  std::vector<std::string> warnings;
  std::vector<std::string> notes;
  /// What to do about the gravest warning, if anything helps.
  std::string advice;
  std::uint64_t ticks = 0;
};

/// Where a chart is explained.
struct Stage {
  const sim::World& world;
  /// For their objective, engine and test seed.
  const Options& options;
  /// The config's. `make` builds a world of others, in which nothing varies.
  sim::Settings settings;
  std::function<std::unique_ptr<sim::World>(const sim::Settings&)> make;
};

/// In states and transitions.
inline constexpr std::size_t max_explained_size = 2000;
inline constexpr std::uint32_t max_explaining_episodes = 1'000'000;

/// The chart has been through sim::adopt(). Throws InputError if it is too large, or loops.
Explanation explain(const hsm::Chart& chart, const Stage& stage, std::uint32_t episodes,
                    const Resources& resources);

/// As much as about so many ticks pay for: always the sentences, then the rules, then the parts.
Explanation explain_within(std::uint64_t ticks, const hsm::Chart& chart, const Stage& stage,
                           const Resources& resources);

/// As `explain --json` prints it, and as the viewer reads it.
std::string explanation_json(const Explanation& explanation);

}  // namespace evochart::evolve
