#include "platform/signals.hpp"

#include <cerrno>
#include <csignal>
#include <cstdint>
#include <cstdlib>
#include <ctime>

namespace evochart::platform {
namespace {

// `timeout` and job runners signal a process and then its group. That is one request, not two.
// A terminal that closes sends SIGHUP several times, over however long.
constexpr std::int64_t echo_milliseconds = 200;

std::atomic<bool> stop_requested = false;
std::atomic<std::int64_t> first_signal_at = 0;
std::atomic<int> exits_wanted = 0;

void on_stop_signal(int number) {
  if (exits_wanted > 0) std::_Exit(interrupted_status);
  timespec clock{};
  clock_gettime(CLOCK_MONOTONIC, &clock);
  const std::int64_t now = clock.tv_sec * 1000 + clock.tv_nsec / 1'000'000;
  std::int64_t first = 0;
  if (first_signal_at.compare_exchange_strong(first, now)) {
    stop_requested = true;
  } else if (number != SIGHUP && now - first > echo_milliseconds) {
    std::signal(number, SIG_DFL);
    std::raise(number);
  }
}

}  // namespace

void survive_failed_writes() {
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
}

bool tells_of_closed_pipe(int error) { return error == EPIPE; }

const std::atomic<bool>& watch_for_interrupt() {
  stop_requested = false;
  first_signal_at = 0;
  struct sigaction action {};
  action.sa_handler = on_stop_signal;
  action.sa_flags = SA_RESTART;
  sigaction(SIGINT, &action, nullptr);
  sigaction(SIGTERM, &action, nullptr);
  struct sigaction inherited {};
  sigaction(SIGHUP, nullptr, &inherited);
  if (inherited.sa_handler != SIG_IGN) sigaction(SIGHUP, &action, nullptr);
  return stop_requested;
}

ExitOnInterrupt::ExitOnInterrupt() {
  ++exits_wanted;
  if (stop_requested) std::_Exit(interrupted_status);
}

ExitOnInterrupt::~ExitOnInterrupt() { --exits_wanted; }

}  // namespace evochart::platform
