// Makes a generation's charts from the one before. The best few, the elites, are carried over
// unchanged, and the rest are bred from selected parents by crossover and mutation.
#pragma once

#include <span>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/scoring/workers.hpp"
#include "evolve/search/selection.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// A chart that is about to be scored.
struct Candidate {
  hsm::Chart chart;
  /// The chart's behaviour hash, taken while breeding is spread over the threads.
  std::uint64_t behaviour = 0;
  /// The individual that it comes from, if any.
  const Individual* parent = nullptr;
  /// Whether it is that individual itself, carried over.
  bool elite = false;
  std::uint32_t island = 0;
  std::vector<Change> changes;
  /// The operators that were tried on it, as positions in SearchState::operator_counts: those that
  /// made no usable change, and those that made `changes`.
  std::vector<std::size_t> declined;
  std::vector<std::size_t> applied;
};

/// The parents of one island, and how many candidates (`size`) to make from them. The first
/// `elites` parents are carried over. With no parents, candidates come from the starting charts, or
/// are random.
struct BreedingPool {
  std::span<const Individual> parents;
  std::uint32_t elites = 0;
  std::uint32_t size = 0;
  /// Made from `parents` by the breeder, if the search selects that way.
  std::optional<Lexicase> lexicase;
};

class Breeder {
 public:
  Breeder(const sim::Palette& palette, const Options& options);

  /// The broods' candidates, one brood after another. They point into its parents.
  std::vector<Candidate> breed(std::vector<BreedingPool> broods, std::uint32_t generation,
                               Workers& workers) const;

 private:
  Space space() const { return {offered_, options_.limits, &palette_}; }
  Candidate found(std::size_t place, sim::Random& random) const;
  Candidate descend(const BreedingPool& brood, std::size_t place, sim::Random& random) const;
  const Individual& select(const BreedingPool& brood, sim::Random& random) const;
  /// Crosses the child with `donor`, if there is one, and mutates it.
  void vary(Candidate& child, const hsm::Chart* donor, sim::Random& random) const;

  sim::Palette palette_;
  sim::Palette offered_;
  const Options& options_;
  std::vector<double> thresholds_;
};

}  // namespace evochart::evolve
