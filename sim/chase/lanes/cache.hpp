// Keeps what the lanes work out for one batch, for the batches that follow.
#pragma once

#include <cstddef>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

namespace evochart::sim::chase {

/// Forgets its oldest values once they take more than a given size. Threads share it. A value has a
/// member function `bytes()`.
template <typename Key, typename Value>
class BoundedCache {
 public:
  using Pointer = std::shared_ptr<const Value>;

  explicit BoundedCache(std::size_t most_bytes) : most_bytes_(most_bytes) {}

  /// Null if the key has no value.
  Pointer find(const Key& key) const {
    const std::lock_guard lock(mutex_);
    const auto found = values_.find(key);
    return found != values_.end() ? found->second : nullptr;
  }

  /// Does nothing if the key has a value.
  void add(Key key, const Pointer& value) {
    std::vector<Pointer> forgotten;  // freed after the lock is released
    const std::lock_guard lock(mutex_);
    const auto [place, is_new] = values_.try_emplace(std::move(key), value);
    if (!is_new) return;
    oldest_first_.push_back(place);
    for (bytes_ += value->bytes(); bytes_ > most_bytes_; oldest_first_.pop_front()) {
      forgotten.push_back(std::move(values_.extract(oldest_first_.front()).mapped()));
      bytes_ -= forgotten.back()->bytes();
    }
  }

 private:
  using Values = std::map<Key, Pointer>;

  std::size_t most_bytes_;
  mutable std::mutex mutex_;
  Values values_;
  std::deque<typename Values::iterator> oldest_first_;
  std::size_t bytes_ = 0;
};

}  // namespace evochart::sim::chase
