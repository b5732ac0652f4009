// Ways to pick a parent from individuals that stand best first. Each returns a position.
#pragma once

#include <span>
#include <vector>

#include "evolve/search/state.hpp"
#include "sim/random.hpp"

namespace evochart::evolve {

/// The best of `size` entrants.
std::size_t tournament(std::size_t ranked, std::uint32_t size, sim::Random& random);

/// Takes the episodes in a random order, and each time keeps only those that did best on it, within
/// the median absolute deviation of those still in (epsilon-lexicase). Individuals that lack the
/// first one's episodes take no part. Of those left at the end, the best ranked wins.
class Lexicase {
 public:
  /// Does once what all picks share, so that none of them goes through the whole population.
  explicit Lexicase(std::span<const Individual> ranked);

  std::size_t pick(sim::Random& random) const;

 private:
  // Individuals with the same score in every episode stay or go together, as one group.
  struct Group {
    std::uint32_t best_ranked = 0;
    std::uint32_t size = 0;
  };
  using Pool = std::vector<std::uint32_t>;  // of positions in groups_, rising

  void keep_best(Pool& pool, std::size_t episode) const;

  std::vector<Group> groups_;
  std::vector<std::vector<std::int32_t>> scores_;  // by episode and group
  /// By episode, the groups that stay if it is the first to count. Empty if all do.
  std::vector<Pool> first_pools_;
};

}  // namespace evochart::evolve
