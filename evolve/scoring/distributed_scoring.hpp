// Divides scoring among several processes, such as the ranks of an MPI job. Each runs the same
// search and so has the same charts, which leaves only scores to be sent.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "sim/world.hpp"

namespace evochart::evolve {

struct Scores;

/// The processes that share the scoring, as one of them sees them. Each is a member.
class ScoringGroup {
 public:
  virtual ~ScoringGroup() = default;

  /// This process's place, from 0.
  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// Every member calls this, and gets the messages of all by rank. Throws once one has left.
  virtual std::vector<std::string> exchange(const std::string& message) = 0;
};

/// Every member calls this with the same batch. Each runs `play` on its own share of the charts or
/// episodes, and gets back the scores of the whole batch.
Scores play_in_group(ScoringGroup& group, const sim::Batch& batch,
                     const std::function<Scores(const sim::Batch&)>& play);

}  // namespace evochart::evolve
