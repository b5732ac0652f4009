#include "app/long_step.hpp"

#include <chrono>
#include <cmath>
#include <condition_variable>
#include <mutex>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/text.hpp"

namespace evochart::app {

LongStep::LongStep(std::string doing)
    : doing_(std::move(doing)),
      thread_([this](const std::stop_token& stop) { show_until(stop); }) {}

void LongStep::show_until(const std::stop_token& stop) const {
  using namespace std::chrono_literals;
  const auto began = std::chrono::steady_clock::now();
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any wake;
  const auto ends_within = [&](std::chrono::milliseconds time) {
    return wake.wait_for(lock, stop, time, [&] { return stop.stop_requested(); });
  };
  if (ends_within(status_width() ? 1s : 2s)) return;
  do {
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;
    std::string line = fmt::format("{}: {}", doing_, clock_text(std::floor(taken.count())));
    if (episodes_ > 0) line += fmt::format(", {} played", counted(episodes_, "episode"));
    const std::optional<std::size_t> width = status_width();
    width ? show_status(line.substr(0, *width - 1)) : log_info(line);
  } while (!ends_within(status_width() ? 250ms : 5s));
  show_status({});
}

}  // namespace evochart::app
