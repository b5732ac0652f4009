// All that the search carries from one generation to the next, and its form in a checkpoint.
#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "evolve/options/objective.hpp"
#include "evolve/search/records.hpp"
#include "evolve/variation/genome.hpp"

namespace evochart::evolve {

class ProcessGroup;
class Workers;

/// A chart that has been scored.
struct Individual {
  std::int64_t id = 0;
  Genome genome;
  /// The objective on `tally`, after the size penalty.
  double fitness = 0;
  Tally tally;
  /// Kept only for lexicase selection.
  std::vector<std::int32_t> episode_scores;
  /// Its hsm::signature(). It only saves playing equal charts again, so no checkpoint holds it.
  std::uint64_t signature = 0;
  /// As in Standing, on `tally`.
  double shortfall = 0;

  Standing standing() const { return {fitness, shortfall}; }
};

struct Island {
  /// Its last generation, best first.
  std::vector<Individual> members;
  /// The highest standing since it was founded, and the rounds since that was reached.
  std::optional<Standing> record;
  std::uint32_t stale_generations = 0;
};

/// A chart that MAP-Elites keeps. map_elites.hpp explains the archive and its rounds.
struct ArchiveMember {
  /// After its first round, its tally sums all the later ones.
  Individual individual;
  /// The generations that it was scored in.
  std::uint32_t rounds = 1;
  /// Whether its one score is certain, as in a deterministic world.
  bool exact = false;
  /// Its values on the two axes, and the cell that they fall in.
  std::array<double, 2> place{};
  std::array<std::uint32_t, 2> cell{};
};

/// Of each generation's best chart, the one that has stood highest on validation so far.
struct Champion {
  std::uint32_t generation = 0;
  hsm::Chart chart;
  /// Under the present settings. NaN if it comes from a checkpoint that does not hold it.
  double validation = 0;
  /// The totals behind that score, by measure, if known. They show a change in the world's metrics.
  std::vector<std::int64_t> totals;
  /// The validation episodes behind both, or 0 if that is not known.
  std::uint32_t episodes = 0;
  /// As EpisodeLog::standing() gives it.
  double shortfall = 0;

  Standing standing() const { return {validation, shortfall}; }
};

/// What the search has made of its adapting options so far. evolve/search/pace.hpp sets it.
struct Pace {
  /// 0 before the first round.
  double episodes = 0;
  /// Of the charts' scores in recent rounds.
  double spread = 0;
  /// Both in evaluations: when the population was last founded, and when the champion last gained.
  std::uint64_t founded = 0;
  std::uint64_t gained = 0;
  /// What the champion's score must pass for the next gain.
  std::optional<double> score_to_pass;
  /// Whether all the charts of every round so far have had one score.
  bool all_tied = true;
};

/// An Ancestor whose chart is still packed, since most never come to be stored.
struct Birth {
  std::int64_t parent = no_parent;
  std::uint32_t generation = 0;
  double score = 0;
  std::vector<Change> changes;
  Genome genome;
};

struct SearchState {
  /// How many have been scored.
  std::uint32_t generations = 0;
  std::uint64_t evaluations = 0;
  std::uint64_t ticks = 0;
  std::uint64_t validation_ticks = 0;
  Pace pace;
  /// The hsm::signature() of charts whose full validation those ticks include. A resumed search
  /// may play one again, but does not count it again.
  std::set<std::uint64_t> validated;
  std::vector<Island> islands;
  std::vector<ArchiveMember> archive;
  /// By id: the population and its ancestors, except those that Search::step() has returned.
  std::map<std::int64_t, Birth> unreported;
  std::optional<Champion> champion;
  /// One for each of operators(), one for crossover, and then one for each of the caller's own that
  /// the run has ever had, whose names start with `own_prefix`.
  std::vector<OperatorCount> operator_counts;
};

inline constexpr std::string_view own_prefix = "own.";

/// Visits each Individual of the islands and the archive.
template <typename State, typename Visit>
void for_each_individual(State& state, const Visit& visit) {
  for (auto& island : state.islands) std::ranges::for_each(island.members, visit);
  for (auto& member : state.archive) visit(member.individual);
}

SearchState fresh_state();

/// Most of the work is in writing charts, which `workers` share if they are given. So do the
/// members of `group`, who must then all make this call.
std::string write_state(const SearchState& state, Workers* workers = nullptr,
                        ProcessGroup* group = nullptr);

/// Throws InputError, naming `file`, if the text is not a checkpoint.
SearchState read_state(std::string_view text, const std::string& file);

/// A child's changes as one text for storing, and back.
std::string write_changes(const std::vector<Change>& changes);
std::vector<Change> read_changes(std::string_view text, const std::string& file);

}  // namespace evochart::evolve
