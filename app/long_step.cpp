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

void LongStep::start_over(std::string doing) {
  const std::scoped_lock lock(mutex_);
  doing_ = std::move(doing);
  began_ = std::chrono::steady_clock::now();
  episodes_ = ticks_ = 0;
}

void LongStep::show_until(const std::stop_token& stop) {
  using namespace std::chrono_literals;
  using Clock = std::chrono::steady_clock;
  std::unique_lock lock(mutex_);
  std::condition_variable_any wake;
  std::optional<Clock::time_point> shown;
  while (!wake.wait_for(lock, stop, 250ms, [&] { return stop.stop_requested(); })) {
    const std::optional<std::size_t> width = status_width();
    const Clock::time_point now = Clock::now();
    if (now - began_ < (width ? 1s : 2s) || (!width && shown && now - *shown < 5s)) continue;
    shown = now;
    const std::chrono::duration<double> taken = now - began_;
    std::string line = fmt::format("{}: {}", doing_, clock_text(std::floor(taken.count())));
    if (episodes_ > 0) line += fmt::format(", {} played", counted(episodes_, "episode"));
    if (ticks_ > 0) line += fmt::format(", {} ticks", rough_count(static_cast<double>(ticks_)));
    width ? show_status(line.substr(0, *width - 1)) : log_info(line);
  }
  if (shown) show_status({});
}

}  // namespace evochart::app
