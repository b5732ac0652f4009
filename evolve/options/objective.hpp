// What the search maximises: the world's score, or weights and targets over its metrics, within
// any limits on those.
#pragma once

#include <compare>
#include <cstdint>
#include <limits>
#include <optional>
#include <span>
#include <vector>

#include "evolve/records.hpp"
#include "sim/world.hpp"

namespace evochart::evolve {

/// Measure 0 is the score, and the palette's metrics follow. People see one divided by its scale.
std::int32_t measure_scale(std::size_t measure, const sim::Palette& palette);

/// The sim::Trace of some episodes together.
struct Traces {
  std::uint64_t ticks = 0;
  std::uint64_t variety = 0;
  std::uint64_t events = 0;

  Traces& operator+=(const auto& more) {
    ticks += more.ticks;
    variety += more.variety;
    events |= more.events;
    return *this;
  }
};

/// A chart's totals over some episodes, by measure. They may stop short of the metrics of conduct.
struct Tally {
  std::int64_t episodes = 0;
  std::vector<std::int64_t> totals;
  Traces traces;
  /// The same for each scenario, without traces, if the objective judges by the worst.
  std::vector<Tally> scenarios = {};

  Tally& operator+=(const Tally& more);
  /// As people see it.
  double mean(std::size_t measure, const sim::Palette& palette) const;
};

/// "score", then the palette's metrics.
sim::Texts measure_names(const sim::Palette& palette);

/// How many of the world's first metrics are its own, and not those of conduct.
std::size_t own_metric_count(const sim::World& world);
bool is_of_conduct(std::string_view metric, const sim::World& world);

/// Where a chart stands. A smaller shortfall outranks any value.
struct Standing {
  double value = 0;
  /// 0 if it keeps to every limit. Each miss adds its share of its limit.
  double shortfall = 0;

  friend bool operator==(Standing, Standing) = default;
  friend std::partial_ordering operator<=>(Standing left, Standing right) {
    return left.shortfall != right.shortfall ? right.shortfall <=> left.shortfall
                                             : left.value <=> right.value;
  }
};

/// That of a chart that loops.
inline constexpr Standing lowest_standing{-std::numeric_limits<double>::infinity(),
                                          std::numeric_limits<double>::infinity()};

struct Objective {
  /// Adds weight times mean; with a target, takes away weight times the mean's distance from it.
  struct Term {
    std::size_t measure = 0;
    double weight = 1;
    std::optional<double> target;
  };
  struct Limit {
    std::size_t measure = 0;
    bool is_upper = true;
    double bound = 0;

    /// How far a mean lies beyond the bound. It is negative within.
    double excess(double mean) const { return is_upper ? mean - bound : bound - mean; }
    double shortfall(double excess) const;
  };

  std::vector<Term> terms = {{}};
  std::vector<Limit> limits = {};
  /// The world's. If it `judges_worst`, a chart has the value of its worst scenario, and must keep
  /// to the limits in each. Otherwise all episodes count as one sample.
  std::uint32_t scenarios = 1;
  bool judges_worst = false;
  /// Whether charts must be measured for the metrics of conduct, which takes a little longer.
  bool needs_conduct = true;

  bool weighs_only_score() const {
    return terms.size() == 1 && terms[0].measure == 0 && terms[0].weight == 1 && !terms[0].target;
  }
  /// Whether a chart's value is its mean score, and whether that is all that counts.
  bool values_mean_score() const { return weighs_only_score() && !judges_worst; }
  bool is_plain_score() const { return values_mean_score() && limits.empty(); }
  /// The least count from `episodes` up that gives every scenario as many.
  std::uint32_t evenly(std::uint32_t episodes) const {
    return (episodes + scenarios - 1) / scenarios * scenarios;
  }

  /// What it is judged on: the tally itself, or its scenarios. Some may have no episodes.
  std::span<const Tally> samples(const Tally& tally) const;
  /// The place among those of the one with the lowest value.
  std::size_t worst_sample(const Tally& tally, const sim::Palette& palette) const;
  double value(const Tally& tally, const sim::Palette& palette) const;
  /// The mean that comes nearest to breaking the limit, or goes furthest past it.
  double worst_mean(const Limit& limit, const Tally& tally, const sim::Palette& palette) const;
  Standing standing(const Tally& tally, const sim::Palette& palette) const;
  std::vector<LimitCheck> check_limits(const Tally& tally, const sim::Palette& palette) const;
};

inline constexpr std::string_view judge_key = "scoring.judge";

std::vector<sim::Key> objective_keys();

/// Throws InputError for a metric that the world lacks, and for limits that no mean can meet.
Objective read_objective(const sim::Settings& settings, const sim::World& world);

}  // namespace evochart::evolve
