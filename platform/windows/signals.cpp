#include "platform/signals.hpp"

#include <cerrno>

#include "platform/windows/win32.hpp"

namespace evochart::platform {
namespace {

std::atomic<bool> stop_requested = false;
std::atomic<int> exits_wanted = 0;

// ExitProcess() would run the clean-up of libraries that other threads are still in.
void exit_as_interrupted() { TerminateProcess(GetCurrentProcess(), interrupted_status); }

// Windows calls this on a thread of its own, and ends the process if it gives FALSE.
BOOL WINAPI on_console_event(DWORD event) {
  if (exits_wanted > 0) exit_as_interrupted();
  const bool is_first = !stop_requested.exchange(true);
  // When the window closes, the process lives until this returns, or for five seconds.
  if (event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT) Sleep(INFINITE);
  return is_first ? TRUE : FALSE;
}

}  // namespace

// They are ordinary failed writes already.
void survive_failed_writes() {}

// The C library turns "the pipe is being closed" into EINVAL.
bool tells_of_closed_pipe(int error) { return error == EPIPE || error == EINVAL; }

const std::atomic<bool>& watch_for_interrupt() {
  stop_requested = false;
  [[maybe_unused]] static const BOOL is_watching = SetConsoleCtrlHandler(on_console_event, TRUE);
  return stop_requested;
}

ExitOnInterrupt::ExitOnInterrupt() {
  ++exits_wanted;
  if (stop_requested) exit_as_interrupted();
}

ExitOnInterrupt::~ExitOnInterrupt() { --exits_wanted; }

}  // namespace evochart::platform
