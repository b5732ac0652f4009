// The values that a run and its caller exchange: progress, results and operators.
#pragma once

#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::evolve {

/// A mutation operator of your own. It returns a changed chart, or nothing to decline, and takes
/// all its luck from `seed`. Many threads call it at once.
using OwnOperator =
    std::function<std::optional<hsm::Chart>(const hsm::Chart& parent, std::uint64_t seed)>;

/// One row of a run's history. Scores are in the units that people see.
struct Generation {
  std::uint32_t number = 0;
  /// The highest and the mean training score, after the size penalty.
  double best = 0;
  double mean = 0;
  /// The best chart's scores without the penalty, and its size.
  double training = 0;
  double validation = 0;
  std::uint32_t states = 0;
  std::uint32_t transitions = 0;
  /// The best chart, by its id in the run file.
  std::int64_t best_id = 0;
  /// The generation, this one or an earlier, whose best chart is the champion so far.
  std::uint32_t champion = 0;
  /// Charts submitted for scoring so far, cache hits included.
  std::uint64_t evaluations = 0;
  /// Hashes the population and its scores.
  std::uint64_t fingerprint = 0;
  /// The world's ticks so far, and those of them that went on validation. Neither counts the
  /// generations that were made in run format 1, where the two counts of episodes are 0 too.
  std::uint64_t ticks = 0;
  std::uint64_t validation_ticks = 0;
  /// The training episodes that a chart played, unless it fell behind.
  std::uint32_t episodes = 0;
  /// The champion's validation score as it stands, and how many episodes are behind it.
  double champion_validation = 0;
  std::uint32_t validation_episodes = 0;

  friend bool operator==(const Generation&, const Generation&) = default;
};

/// Why a search stopped: one of the config's stopping rules, or a request.
enum class Stop : std::uint8_t { generations, time, target, interrupt, steps };

/// Work that has no partial result was asked to stop.
struct Interrupted : std::exception {
  const char* what() const noexcept override { return "interrupted"; }
};

struct Progress {
  Generation latest;
  /// Since the search began, or last stopped.
  std::uint32_t generations_made = 0;
  std::uint64_t episodes_played = 0;
  double seconds = 0;
};

enum class Severity : std::uint8_t { note, warning };

struct Interval {
  double low = 0;
  double high = 0;
};

/// A limit of the config's objective, and how a chart does against it.
struct LimitCheck {
  std::string metric;
  /// Whether it is from `at_most`, and not `at_least`.
  bool is_upper = true;
  double bound = 0;
  /// The metric's mean, in the worst scenario if charts are judged by that.
  double mean = 0;
  /// How far that lies past the bound, or 0.
  double miss = 0;
};

/// How a chart does on test episodes, which nothing was chosen on.
struct Assessment {
  double score = 0;
  /// The 95% interval of the score: a point in a deterministic world, and otherwise nothing after
  /// only one episode.
  std::optional<Interval> ci95;
  std::uint32_t episodes = 0;
  /// Means, in the palette's order.
  std::vector<std::pair<std::string, double>> metrics;
  /// The value of the config's objective, unless that is just the score. It is under
  /// `missed_limit` if a limit is missed, and the lower the further.
  std::optional<double> objective;
  std::vector<LimitCheck> limits = {};
  /// One for each combination of the config's [vary]. Each plays all of `episodes`, and the score
  /// and the metrics above are their means.
  std::vector<Assessment> scenarios = {};
  /// In one of those, each varied key with its value as TOML spells it.
  std::vector<std::pair<std::string, std::string>> values = {};

  static constexpr double missed_limit = -1e9;
};

/// The champion, or a chart to judge it by.
struct Contender {
  /// "champion", or for a baseline "one_state", "start" or "hand_designed".
  std::string role;
  hsm::Chart chart;
  Assessment test;
};

struct Results {
  /// Pruned, simplified and named.
  Contender champion;
  std::vector<Contender> baselines;
};

}  // namespace evochart::evolve
