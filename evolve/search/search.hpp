// The genetic algorithm, one generation at a time. It uses no file and no clock.
#pragma once

#include <vector>

#include "evolve/scoring/allowance.hpp"
#include "evolve/scoring/race.hpp"
#include "evolve/search/breeding.hpp"
#include "evolve/search/pace.hpp"
#include "evolve/search/validation.hpp"

namespace evochart::evolve {

/// Sets the individual's shortfall, and its fitness: the objective on its tally, less the penalty
/// for its size.
void judge(Individual& individual, const Pace& pace, const Options& options,
           const sim::Palette& palette);

/// A generation took the run past the most ticks that it may have.
struct OutOfTicks : Interrupted {};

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
  Step step(std::uint64_t most_ticks = unlimited_ticks);

  /// Makes it as if no tick had been counted so far.
  void forget_ticks();

  const SearchState& state() const { return state_; }
  /// The state as write_state() gives it.
  std::string checkpoint() { return write_state(state_, &scorer_.workers()); }
  /// The same if `wanted`, with the help of the group if there is one. Every member calls this
  /// after each step(), and rank 0's wish counts. Throws once a member has left.
  std::optional<std::string> checkpoint_if(bool wanted);
  std::uint64_t episodes_played() const { return scorer_.episodes_played(); }

 private:
  // One round's candidates and their results. Both lists are indexed by slot.
  struct ScoredRound {
    std::vector<Candidate> candidates;
    std::vector<Individual> individuals;
    /// The slots of those that did not loop, best first.
    std::vector<std::size_t> ranking;
    std::uint64_t submitted = 0;
    std::uint32_t episodes = 0;
  };

  // What a generation's rounds make of the state, which takes it over once nothing can fail.
  struct Brood {
    std::vector<Island> islands;
    Pace pace;
    std::vector<OperatorCount> operator_counts;
    std::uint64_t evaluations = 0;
    std::map<std::int64_t, Birth> births;
    std::optional<Individual> best;
    /// The last round's, which only an archive needs.
    std::vector<Individual> scored;
    Generation summary;
  };

  void rescore_restored();
  void restart_if_stuck(Brood& brood) const;
  void play_round(std::uint32_t round, Brood& brood);
  std::vector<Candidate> breed(std::uint32_t round, const Brood& brood,
                               std::vector<Individual>& archive);
  ScoredRound score(std::vector<Candidate> candidates, std::uint32_t round, const Pace& pace);
  void rank(ScoredRound& scored) const;
  double value(const Tally& tally) const {
    return options_.objective.value(tally, world_.palette());
  }
  Generation summarise(const ScoredRound& scored, const Individual& best) const;
  static void count_operators(const ScoredRound& scored, std::span<OperatorCount> counts);
  void update_archive(std::span<const Individual> scored);

  const sim::World& world_;
  const Options& options_;
  Breeder breeder_;
  Scorer scorer_;
  Validator validator_;
  SearchState state_;
};

}  // namespace evochart::evolve
