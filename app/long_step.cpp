#include "app/long_step.hpp"

#include <chrono>
#include <cmath>
#include <mutex>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/text.hpp"

namespace evochart::app {

LongStep::LongStep(std::string doing) : doing_(std::move(doing)) {
  ticker_.emplace(std::chrono::milliseconds(250), [this] { show(); });
}

LongStep::~LongStep() {
  ticker_.reset();
  if (shown_) show_status({});
}

void LongStep::start_over(std::string doing) {
  const std::scoped_lock lock(mutex_);
  doing_ = std::move(doing);
  began_ = std::chrono::steady_clock::now();
  episodes_ = ticks_ = 0;
}

void LongStep::show() {
  using namespace std::chrono_literals;
  const std::scoped_lock lock(mutex_);
  const std::optional<std::size_t> width = status_width();
  const auto now = std::chrono::steady_clock::now();
  if (now - began_ < (width ? 1s : 2s) || (!width && shown_ && now - *shown_ < 5s)) return;
  shown_ = now;
  const std::chrono::duration<double> taken = now - began_;
  std::string line = fmt::format("{}: {}", doing_, clock_text(std::floor(taken.count())));
  if (episodes_ > 0) line += fmt::format(", {} played", counted(episodes_, "episode"));
  if (ticks_ > 0) line += fmt::format(", {} ticks", rough_count(static_cast<double>(ticks_)));
  width ? show_status(line.substr(0, *width - 1)) : log_info(line);
}

}  // namespace evochart::app
