#include "evolve/run/overrun.hpp"

#include <algorithm>

#include "evolve/scoring/allowance.hpp"
#include "evolve/search/pace.hpp"

namespace evochart::evolve {
namespace {

// A generation that is under way at a limit may pass it by a quarter, or by a second.
constexpr std::uint64_t grace_divisor = 4;
constexpr double least_grace_seconds = 1;
// A first generation this small is always finished, so that the run has a champion.
constexpr std::uint64_t episodes_always_played = 1024;
constexpr double longest_wait_seconds = 1e9;

}  // namespace

std::uint64_t most_ticks_after(std::uint32_t generation, const Options& options) {
  const std::uint64_t episodes =
      std::uint64_t{options.population} * options.rounds * episodes_at({}, options);
  const std::uint64_t steps = options.stop.steps;
  if (steps == 0 || (generation == 0 && episodes <= episodes_always_played)) return unlimited_ticks;
  return steps + steps / grace_divisor;
}

OverrunWatch::OverrunWatch(const StoppingRules& rules, Resources resources)
    : seconds_(rules.seconds),
      interrupt_(resources.interrupt),
      resources_(std::move(resources)),
      most_ticks_(unlimited_ticks) {
  if (rules.seconds == 0 && rules.steps == 0) return;
  resources_ = counting_ticks(std::move(resources_), ticks_);
  resources_.interrupt = &giving_up_;
  ticker_.emplace(std::chrono::milliseconds(20), [this] { look(); });
}

void OverrunWatch::begin_generation(std::uint64_t ticks_left) {
  heed_interrupt(interrupt_);
  ticks_ = 0;
  most_ticks_ = ticks_left;
  if (seconds_ == 0 || deadline_.load() != Clock::time_point::max()) return;
  const double allowed = seconds_ + std::max(least_grace_seconds, seconds_ / grace_divisor);
  deadline_ =
      Clock::now() + std::chrono::duration_cast<Clock::duration>(
                         std::chrono::duration<double>(std::min(allowed, longest_wait_seconds)));
}

std::optional<Stop> OverrunWatch::cause() const {
  return cause_ != Stop::interrupt ? std::optional(cause_.load()) : std::nullopt;
}

// A signal handler can only set a flag, so this has to look at it now and then.
void OverrunWatch::look() {
  if (giving_up_) return;
  // The limit first: begin_generation() lowers it only once the count is back at 0.
  if (const std::uint64_t most = most_ticks_; ticks_ > most) cause_ = Stop::steps;
  if (Clock::now() > deadline_.load()) cause_ = Stop::time;
  giving_up_ = cause() || (interrupt_ != nullptr && *interrupt_);
}

}  // namespace evochart::evolve
