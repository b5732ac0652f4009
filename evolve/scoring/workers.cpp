#include "evolve/scoring/workers.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <optional>
#include <vector>

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/info.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include "evolve/scoring/resources.hpp"
#include "platform/host.hpp"

namespace evochart::evolve {
namespace {

// Each thread reserves address space for its stack and its allocator's arena, and TBB ends the
// process if one cannot start. Some clusters cap that space.
std::size_t threads_that_fit(std::size_t wanted) {
  constexpr std::uint64_t bytes_a_thread = std::uint64_t{128} << 20;
  const std::optional<std::uint64_t> limit = platform::address_space_limit();
  return limit ? std::clamp<std::size_t>(*limit / bytes_a_thread, 1, wanted) : wanted;
}

}  // namespace

#ifdef EVOCHART_PLAIN_THREADS

// ThreadSanitizer cannot see into the TBB library, and silencing it there hides real races too.
struct Workers::Pool {
  explicit Pool(int /*threads*/) {}

  static void share_out(std::size_t shares, const std::function<void(std::size_t)>& work) {
    std::vector<std::future<void>> running(shares);
    for (std::size_t i = 0; i < shares; ++i) running[i] = std::async(std::launch::async, work, i);
    for (std::future<void>& share : running) share.wait();
    for (std::future<void>& share : running) share.get();
  }
};

#else

struct Workers::Pool {
  explicit Pool(int threads) : arena(threads) {
    if (threads > tbb::info::default_concurrency()) {
      allowance.emplace(tbb::global_control::max_allowed_parallelism,
                        static_cast<std::size_t>(threads));
    }
    // An arena that never ends keeps TBB alive. Else the last thread to have used TBB shuts it down
    // as it exits, which on Windows can deadlock with the workers' own exits.
    static auto* const lasting = new tbb::task_arena(1);
    lasting->initialize();
  }

  void share_out(std::size_t shares, const std::function<void(std::size_t)>& work) {
    arena.execute([&] { tbb::parallel_for(std::size_t{0}, shares, work); });
  }

  // Without this, TBB gives an arena no more threads than there are cores. It holds for the whole
  // process, so it is set only where needed.
  std::optional<tbb::global_control> allowance;
  tbb::task_arena arena;
};

#endif

Workers::Workers(std::uint32_t threads, const std::atomic<bool>* interrupt)
    : threads_(threads_that_fit(
          threads > 0 ? threads : static_cast<std::size_t>(tbb::info::default_concurrency()))),
      interrupt_(interrupt) {
  if (threads_ > 1) pool_ = std::make_unique<Pool>(static_cast<int>(threads_));
}

Workers::~Workers() = default;

void Workers::for_each(std::size_t count, const std::function<void(std::size_t)>& task) {
  for_all(count, [&](std::size_t i) {
    heed_interrupt(interrupt_);
    task(i);
  });
}

void Workers::for_all(std::size_t count, const std::function<void(std::size_t)>& task) {
  const std::size_t shares = std::min(threads_, count);
  std::atomic<std::size_t> next = shares;
  // Each share has a first task of its own, and then takes whichever is next.
  const auto work = [&](std::size_t first) {
    try {
      for (std::size_t i = first; i < count; i = next.fetch_add(1, std::memory_order_relaxed))
        task(i);
    } catch (...) {
      next.store(count, std::memory_order_relaxed);
      throw;
    }
  };
  shares > 1 ? pool_->share_out(shares, work) : work(0);
}

}  // namespace evochart::evolve
