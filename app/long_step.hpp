// Tells the user of work that turns out to take a while.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>

#include "evolve/run/host.hpp"
#include "evolve/run/ticker.hpp"
#include "platform/signals.hpp"

namespace evochart::app {

/// Says nothing for a second or two. From then until it is destroyed, it shows what is being done
/// and for how long: as a status on a terminal, and as a line now and then elsewhere.
class LongStep {
 public:
  /// `doing` is a phrase such as "pruning the champion".
  explicit LongStep(std::string doing);
  ~LongStep();

  /// The same resources, but what is played with them is shown too. For use while this lives.
  evolve::Resources counting(evolve::Resources resources) {
    resources.episodes_played = &episodes_;
    return evolve::counting_ticks(std::move(resources), ticks_);
  }

  /// Falls silent, as if it had just been made for this.
  void start_over(std::string doing);

 private:
  void show();

  std::mutex mutex_;  // for the next two
  std::string doing_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  std::atomic<std::uint64_t> ticks_ = 0;
  std::atomic<std::uint64_t> episodes_ = 0;
  std::optional<std::chrono::steady_clock::time_point> shown_;
  std::optional<evolve::Ticker> ticker_;
};

using evolve::setting_up;

/// Does a long step that cannot be asked to stop, and that a signal may simply cut off.
template <typename Work>
auto abandonable(std::string doing, const Work& work) {
  const platform::ExitOnInterrupt exit;
  const LongStep step(std::move(doing));
  return work();
}

}  // namespace evochart::app
