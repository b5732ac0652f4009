// Keeps the system from ending the process unannounced. These calls change the whole process, so
// they are for the command, and not for the libraries.
#pragma once

#include <atomic>

namespace evochart::platform {

/// From now on a closed pipe or a limit on file size is an ordinary failed write.
void survive_failed_writes();
/// Whether this errno of a failed write means that the reader has gone.
bool tells_of_closed_pipe(int error);

/// From now on the first request to stop sets the flag: Ctrl-C, SIGTERM or Ctrl-Break, or the loss
/// of the terminal unless that is ignored, as under nohup. A later one, but for that loss, kills
/// the process.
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

}  // namespace evochart::platform
