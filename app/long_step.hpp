// Tells the user of work that turns out to take a while.
#pragma once

#include <atomic>
#include <cstdint>
#include <string>
#include <thread>

#include "evolve/run/host.hpp"
#include "platform/signals.hpp"

namespace evochart::app {

/// Says nothing for a second or two. From then until it is destroyed, it shows what is being done
/// and for how long: as a status on a terminal, and as a line now and then elsewhere.
class LongStep {
 public:
  /// `doing` is a phrase such as "pruning the champion".
  explicit LongStep(std::string doing);

  /// The same resources, but the episodes played with them are shown too. For use while this lives.
  evolve::Resources counting(evolve::Resources resources) {
    resources.episodes_played = &episodes_;
    return resources;
  }

 private:
  void show_until(const std::stop_token& stop) const;

  std::string doing_;
  std::atomic<std::uint64_t> episodes_ = 0;
  std::jthread thread_;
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
