// Turns Ctrl-C, SIGTERM and the loss of the terminal into a request to stop.
#pragma once

#include <atomic>

namespace evochart::app {

/// From now on the first SIGINT, SIGTERM or SIGHUP sets the flag, and a later one of the first two
/// kills the process. SIGHUP stays ignored if it is, as under nohup.
const std::atomic<bool>& watch_for_interrupt();

/// While one exists, such a request ends the process at once, with the same exit status. It is for
/// work that does not look at the flag, at a time when nothing is waiting to be saved.
class ExitOnInterrupt {
 public:
  ExitOnInterrupt();
  ExitOnInterrupt(const ExitOnInterrupt&) = delete;
  ExitOnInterrupt& operator=(const ExitOnInterrupt&) = delete;
  ~ExitOnInterrupt();
};

inline constexpr int interrupted_status = 130;

}  // namespace evochart::app
