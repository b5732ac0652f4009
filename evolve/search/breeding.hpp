// Makes a generation's charts from the one before. The best few, the elites, are carried over
// unchanged, and the rest are bred from selected parents by crossover and mutation.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/scoring/scorer.hpp"
#include "evolve/search/selection.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// A chart that is about to be scored.
struct Candidate {
  Genome genome;
  /// Its hsm::signature().
  std::uint64_t signature = 0;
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
  /// Adds the caller's own operators to `counts`, if they are new there. Throws InputError if
  /// `resources` lacks one.
  Breeder(const sim::Palette& palette, const Options& options, const Resources& resources,
          std::vector<OperatorCount>& counts);

  /// The pools' candidates, one pool after another. They point into its parents. Each is compiled
  /// as it is made, in a new round of the scorer's programs. The members of the scorer's group, if
  /// it has one, make the candidates in turn and send them to each other. Each slot of a generation
  /// has a random stream of its own, and this round's begin at `first_slot`.
  std::vector<Candidate> breed(std::vector<BreedingPool> pools, std::uint32_t generation,
                               std::uint32_t first_slot, Scorer& scorer) const;

 private:
  /// A candidate, and its chart if that had to be built.
  struct Newborn {
    Candidate candidate;
    std::optional<hsm::Chart> chart;
  };

  /// A child is mutated until it may behave otherwise than `parent` did.
  struct Aim {
    const Individual& parent;
    ProgramCache& programs;
  };

  Space space() const { return {offered_, options_.limits, &palette_, options_.tuned}; }
  Newborn newborn(const hsm::Chart& chart) const { return {Candidate{Genome(chart, ids_)}, chart}; }
  Newborn found(std::size_t place, sim::Random& random) const;
  Newborn descend(const BreedingPool& pool, std::size_t place, ProgramCache& programs,
                  sim::Random& random) const;
  const Individual& select(const BreedingPool& pool, sim::Random& random) const;
  /// Crosses the offspring with `donor`, if there is one, and mutates it.
  Newborn vary(Offspring offspring, const Genome* donor, const Aim* aim, sim::Random& random) const;
  Outcome mutate(std::size_t position, Offspring& offspring, sim::Random& random) const;
  bool compares_too_much(const hsm::Chart& child, const hsm::Chart& parent) const;
  bool is_idle_change(const Newborn& child, const Aim& aim) const;

  sim::Palette palette_;
  sim::Palette offered_;
  std::shared_ptr<const PaletteIds> ids_;
  const Options& options_;
  // These three are by position in SearchState::operator_counts.
  std::vector<std::string> names_;
  std::vector<OwnOperator> own_;
  std::vector<double> thresholds_;
};

}  // namespace evochart::evolve
