// What the search maximises: the world's score, or weights and targets over its metrics.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/palette.hpp"
#include "sim/settings.hpp"
#include "sim/trace.hpp"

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

/// A chart's totals over some episodes, by measure.
struct Tally {
  std::int64_t episodes = 0;
  std::vector<std::int64_t> totals;
  Traces traces;

  Tally& operator+=(const Tally& more);
  /// As people see it.
  double mean(std::size_t measure, const sim::Palette& palette) const;
};

/// "score", then the palette's metrics.
sim::Texts measure_names(const sim::Palette& palette);

struct Objective {
  /// Adds weight times mean; with a target, takes away weight times the mean's distance from it.
  struct Term {
    std::size_t measure = 0;
    double weight = 1;
    std::optional<double> target;
  };

  std::vector<Term> terms = {{}};

  bool is_plain_score() const {
    return terms.size() == 1 && terms[0].measure == 0 && terms[0].weight == 1 && !terms[0].target;
  }
  double value(const Tally& tally, const sim::Palette& palette) const;
};

std::vector<sim::Key> objective_keys();

/// Throws InputError for a metric that the world lacks.
Objective read_objective(const sim::Settings& settings, const sim::Palette& palette);

}  // namespace evochart::evolve
