// The one place where work is spread over threads.
#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>

namespace evochart::evolve {

class Workers {
 public:
  /// 0 threads means one a core. More threads than cores are honoured. Once `interrupt` is set, no
  /// task begins, and for_each() throws Interrupted.
  explicit Workers(std::uint32_t threads, const std::atomic<bool>* interrupt = nullptr);
  Workers(const Workers&) = delete;
  Workers& operator=(const Workers&) = delete;
  ~Workers();

  std::size_t threads() const { return threads_; }

  /// Calls `task` once for each index below `count`, taking them roughly in order. If one throws,
  /// so does this.
  void for_each(std::size_t count, const std::function<void(std::size_t)>& task);
  /// The same, for work that must be done even after an interrupt, such as saving.
  void for_all(std::size_t count, const std::function<void(std::size_t)>& task);

 private:
  struct Pool;

  std::size_t threads_;
  const std::atomic<bool>* interrupt_;
  std::unique_ptr<Pool> pool_;
};

}  // namespace evochart::evolve
