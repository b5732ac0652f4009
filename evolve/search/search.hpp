// The genetic algorithm, one generation at a time. It uses no file and no clock.
#pragma once

#include <vector>

#include "evolve/scoring/race.hpp"
#include "evolve/search/breeding.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// The objective on the individual's tally, less the penalty for its size.
double fitness_of(const Individual& individual, const Options& options,
                  const sim::Palette& palette);

class Search {
 public:
  struct Step {
    Generation generation;
    /// The generation's best chart and those of its ancestors that no earlier step returned.
    std::vector<Ancestor> ancestors;
  };

  /// `state` may come from a search with other options or another world's settings, as in a fork.
  /// So its champion is validated again, unless the caller knows that the run only goes on.
  Search(const sim::World& world, const Options& options, const Resources& resources,
         SearchState state = fresh_state(), bool goes_on = false);

  /// Breeds and scores one generation, validates its best chart and updates the champion. If this
  /// throws, Interrupted included, the state is as it was.
  Step step();

  const SearchState& state() const { return state_; }
  /// The state as write_state() gives it.
  std::string checkpoint() { return write_state(state_, &scorer_.workers()); }
  /// The same if `wanted`, with the help of the group if there is one. Every member calls this
  /// after each step(), and rank 0's wish counts. Throws once a member has left.
  std::optional<std::string> checkpoint_if(bool wanted);
  std::uint64_t episodes_played() const { return scorer_.episodes_played(); }

 private:
  // A generation's candidates and their results. Both lists are indexed by slot.
  struct ScoredGeneration {
    std::vector<Candidate> candidates;
    std::vector<Individual> individuals;
    /// The slots of those that did not loop, best first.
    std::vector<std::size_t> ranking;
    std::uint64_t submitted = 0;
  };

  struct Validation {
    double value = 0;
    std::vector<std::int64_t> totals;
  };

  void rescore_restored();
  std::vector<Candidate> breed(const std::vector<Island>& islands, std::vector<Individual>& roster);
  ScoredGeneration score(std::vector<Candidate> candidates);
  void rank(ScoredGeneration& scored) const;
  double value(const Tally& tally) const {
    return options_.objective.value(tally, world_.palette());
  }
  double fitness(const Individual& individual) const {
    return fitness_of(individual, options_, world_.palette());
  }
  Validation validate(const Genome& genome, std::uint64_t signature);
  Generation summarise(const ScoredGeneration& scored, double validation) const;
  void count_operators(const ScoredGeneration& scored);
  void update_champion(const Genome& best, const Validation& validation);
  void record_ancestry(ScoredGeneration& scored);
  void update_roster(const ScoredGeneration& scored);
  std::vector<Ancestor> report_ancestors(std::int64_t best);

  const sim::World& world_;
  const Options& options_;
  Breeder breeder_;
  Scorer scorer_;
  SearchState state_;
  std::vector<std::uint64_t> validation_episodes_;
  std::map<std::uint64_t, Validation> validated_;  // by hsm::signature()
};

}  // namespace evochart::evolve
