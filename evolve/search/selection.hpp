// Ways to pick a parent from individuals that are sorted best first. Each returns an index.
#pragma once

#include <span>
#include <vector>

#include "evolve/search/state.hpp"
#include "sim/random.hpp"

namespace evochart::evolve {

/// The best of `size` individuals drawn at random from `ranked` of them.
std::size_t tournament(std::size_t ranked, std::uint32_t size, sim::Random& random);

/// Epsilon-lexicase selection, which rewards doing very well on some episodes. A pick takes the
/// episodes in a random order. On each it keeps only the individuals whose score is near the best:
/// within the median absolute deviation of those still in. Of those left at the end, the best
/// ranked wins. Individuals that played fewer episodes than the first take no part.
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
