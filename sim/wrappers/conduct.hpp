// An agent's *conduct* is what he is seen to do, whatever it scores: how long each activity runs,
// and how often he changes it. These metrics are added to every world that has activities.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/world.hpp"

namespace evochart::sim {

/// Shares of an episode's ticks are reported out of this.
inline constexpr std::int32_t share_scale = 10'000;

constexpr std::int32_t share_of(std::int64_t part, std::int64_t whole) {
  return static_cast<std::int32_t>((part * share_scale + whole / 2) / whole);
}

/// An episode's row of Results::conduct has these counts, then one of ticks for each activity of
/// each channel, and then the metrics of a ShowsConduct. It is all 0 until the world fills it.
enum ConductColumn : std::uint8_t { ticks_column, switches_column, first_activity_column };

inline std::span<std::int32_t> conduct_at(const Results& results, std::size_t at) {
  const std::size_t width = results.conduct.size() / results.scores.size();
  return results.conduct.subspan(at * width, width);
}

/// A world that fills Results::conduct when there is room for it, and may have more to tell there.
class ShowsConduct {
 public:
  virtual ~ShowsConduct() = default;
  virtual std::vector<Metric> conduct_metrics() const = 0;
};

/// Counts the ticks of each activity, and the ticks on which any channel had a new one.
class ActivityClock {
 public:
  explicit ActivityClock(const Palette& palette);

  void reset();
  /// `running` has a position for each channel. Those ran on every tick since the last call, up to
  /// and including the tick `last`.
  void run_until(std::uint32_t last, std::span<const std::uint32_t> running) {
    if (last <= counted_) return;
    bool changed = false;
    for (std::size_t at = 0; at < channels_.size(); ++at) {
      changed = changed || channels_[at].running != running[at];
      channels_[at].running = running[at];
      ticks_[channels_[at].first + running[at]] += last - counted_;
    }
    if (changed && counted_ > 0) ++switches_;
    counted_ = last;
  }
  /// Adds another agent's counts, after which this is only for writing.
  ActivityClock& operator+=(const ActivityClock& other);
  void write(std::span<std::int32_t> row) const;

 private:
  struct Counted {
    std::size_t first = 0;  // in `ticks_`
    std::uint32_t running = 0;
  };

  std::vector<Counted> channels_;
  std::vector<std::uint32_t> ticks_;
  std::uint32_t counted_ = 0;
  std::uint32_t switches_ = 0;
};

/// The same world with the metrics of conduct after its own, unless it has no activities. They take
/// time, so its play() measures them only if Results::metrics has room for more than its own.
std::unique_ptr<World> with_conduct(std::unique_ptr<World> world);

/// The world that with_conduct() was given, or any other world itself.
const World& without_conduct(const World& world);

}  // namespace evochart::sim
