// Compiles each chart once, though it turns up several times in a generation and again in the next.
#pragma once

#include <cstdint>
#include <functional>
#include <mutex>
#include <optional>
#include <unordered_map>

#include "hsm/program.hpp"

namespace evochart::evolve {

struct Compiled {
  Compiled(const hsm::Chart& chart, hsm::Engine engine);

  /// Signatures come from this one, so that every engine plays the same ticks.
  hsm::Program tabled;
  hsm::Program program;
  /// Its hsm::signature(). Programs that share one behave alike, so only one need be played.
  std::uint64_t signature = 0;
};

class ProgramCache {
 public:
  explicit ProgramCache(hsm::Engine engine) : engine_(engine) {}

  /// The program for a chart with this hsm::behaviour_hash(). `chart` is called only if there is
  /// none. Threads may call this at once, and the result lasts until the next round.
  const Compiled& get(std::uint64_t behaviour, const std::function<hsm::Chart()>& chart);
  /// Null unless get() has returned it in this round. No other call may be under way.
  const Compiled* find(std::uint64_t behaviour) const;

  /// The programs of the round that ends serve in the next, until new ones have taken their room.
  void begin_round();

 private:
  struct Entry {
    std::mutex compiling;
    std::optional<Compiled> compiled;
  };
  using Entries = std::unordered_map<std::uint64_t, Entry>;

  Entry& entry_for(std::uint64_t behaviour);

  hsm::Engine engine_;
  std::mutex mutex_;
  Entries current_;
  Entries previous_;
};

}  // namespace evochart::evolve
