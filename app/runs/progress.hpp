// Shows a search's progress: a bar on a terminal, a plain line now and then elsewhere.
#pragma once

#include <cstddef>
#include <optional>
#include <string>

#include "app/long_step.hpp"
#include "evolve/options/options.hpp"
#include "evolve/records.hpp"

namespace evochart::app {

/// At most `width` columns. Where room is short the bar goes first, then the last figures.
std::string progress_bar(const evolve::Progress& progress, const evolve::StoppingRules& stop,
                         std::size_t width, double ticks_a_second = 0);

class ProgressDisplay {
 public:
  explicit ProgressDisplay(const evolve::StoppingRules& stop) : stop_(stop) {}
  ProgressDisplay(const ProgressDisplay&) = delete;
  ProgressDisplay& operator=(const ProgressDisplay&) = delete;
  /// Clears the bar.
  ~ProgressDisplay();

  /// The same resources, but that a slow generation shows what it has played with them so far.
  evolve::Resources counting(evolve::Resources resources) {
    return waiting_.counting(std::move(resources));
  }
  void update(const evolve::Progress& progress);

 private:
  evolve::StoppingRules stop_;
  LongStep waiting_{"scoring a generation"};
  /// The run's ticks after the first generation that this saw, and the seconds by then.
  std::optional<std::pair<std::uint64_t, double>> first_;
  /// In the progress's seconds.
  std::optional<double> shown_at_;
};

}  // namespace evochart::app
