// Shares scoring among processes that all make the same search, so that only scores travel.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/world.hpp"

namespace evochart::evolve {

struct Scores;

class ScoringGroup {
 public:
  virtual ~ScoringGroup() = default;

  /// This process's place, from 0.
  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// Every member calls this, and gets the messages of all by rank. Throws once one has left.
  virtual std::vector<std::string> exchange(const std::string& message) = 0;
};

/// Every member calls this with the same batch, `play`s a part of it, and gets the whole's scores.
Scores play_in_group(ScoringGroup& group, const sim::Batch& batch,
                     const std::function<Scores(const sim::Batch&)>& play);

}  // namespace evochart::evolve
