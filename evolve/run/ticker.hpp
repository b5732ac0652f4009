// Does something at intervals, on a thread of its own.
#pragma once

#include <chrono>
#include <functional>
#include <future>
#include <thread>

namespace evochart::evolve {

/// Calls `tick` after each period, until it is destroyed.
class Ticker {
 public:
  Ticker(std::chrono::milliseconds period, std::function<void()> tick)
      : thread_([period, tick = std::move(tick), stopped = stop_.get_future()] {
          while (stopped.wait_for(period) == std::future_status::timeout) tick();
        }) {}
  Ticker(const Ticker&) = delete;
  Ticker& operator=(const Ticker&) = delete;
  ~Ticker() {
    stop_.set_value();
    thread_.join();
  }

 private:
  std::promise<void> stop_;
  // Apple's library has no std::jthread.
  std::thread thread_;
};

}  // namespace evochart::evolve
