// Plays each generation's best chart on the validation episodes, and chooses the champion.
#pragma once

#include <map>
#include <memory>

#include "evolve/scoring/episode_log.hpp"
#include "evolve/search/state.hpp"

namespace evochart::evolve {

/// A generation's best chart, and the training ticks of that generation and of the whole run.
struct Challenge {
  const Individual& best;
  std::uint64_t recent_ticks = 0;
  std::uint64_t training_ticks = 0;
};

struct Validated {
  /// The challenger's, on as many episodes as it played.
  double value = 0;
  Champion champion;
  std::uint64_t ticks = 0;
};

/// With no `scoring.validation_share`, each challenger plays every validation episode. With one, it
/// races the champion, on a number of episodes that grows with the run.
class Validator {
 public:
  Validator(const sim::World& world, const Options& options, Scorer& scorer)
      : world_(world), options_(options), scorer_(scorer) {}

  /// Scores a stored champion under the present settings, unless the run only goes on.
  void restore(SearchState& state, bool goes_on);
  /// Changes nothing that the next call depends on, until accept().
  Validated validate(const Challenge& challenge, const SearchState& state);
  void accept(const Challenge& challenge, Validated validated, SearchState& state) const;

 private:
  struct FullScore {
    Standing standing;
    std::vector<std::int64_t> totals;
    std::uint64_t ticks = 0;
  };

  bool races() const { return options_.validation_share > 0 && !world_.deterministic(); }
  const FullScore& play_all(const Genome& genome, std::uint64_t signature);
  Validated race_champion(const Challenge& challenge, const SearchState& state);
  bool trails(const EpisodeLog& own, const EpisodeLog& rival, const Champion& holder) const;
  std::uint32_t episodes_due(const Challenge& challenge, std::uint32_t before) const;
  EpisodeLog& log_of(const Champion& champion);
  static Champion as_champion(std::uint32_t generation, const hsm::Chart& chart,
                              const EpisodeLog& log, std::uint32_t episodes);
  bool dethrones(const Champion& challenger, const std::optional<Champion>& holder) const;

  const sim::World& world_;
  const Options& options_;
  Scorer& scorer_;
  std::vector<std::uint64_t> episodes_;
  std::map<std::uint64_t, FullScore> full_scores_;  // by hsm::signature()
  /// That of the best chart of one generation, which is or was the champion.
  std::unique_ptr<EpisodeLog> log_;
  std::uint32_t logged_generation_ = 0;
};

}  // namespace evochart::evolve
