#include "evolve/scoring/race.hpp"

#include <algorithm>
#include <cmath>

#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

// On fewer episodes than this, a standard error says little.
constexpr std::size_t shortest_stage = 16;

std::vector<std::size_t> stage_ends(std::size_t episodes, const RaceRules& rules) {
  std::vector<std::size_t> ends;
  for (std::size_t share = 8; share > 1 && rules.place > 0; share /= 2) {
    if (episodes / share >= shortest_stage) ends.push_back(episodes / share);
  }
  ends.push_back(episodes);
  return ends;
}

// Who drops out depends on scores alone, never on which runners happen to share a program.
class Race {
 public:
  Race(std::span<const RaceEntry> runners, std::size_t episodes, const RaceRules& rules,
       Scorer& scorer)
      : runners_(runners), rules_(rules), scorer_(scorer), standings_(runners.size()) {
    std::vector<hsm::Chart> charts;
    charts.reserve(runners.size());
    std::vector<std::uint64_t> behaviours;
    for (const RaceEntry& runner : runners) {
      charts.push_back(runner.chart);
      behaviours.push_back(runner.behaviour ? *runner.behaviour
                                            : hsm::behaviour_hash(runner.chart));
    }
    entrants_ = scorer.prepare(charts, std::move(behaviours));
    scores_.setZero(std::ssize(entrants_.programs), static_cast<Eigen::Index>(episodes));
  }

  std::vector<RaceResult> run(std::span<const std::uint64_t> episodes,
                              const std::map<std::uint64_t, Tally>& known) && {
    for (std::size_t slot = 0; slot < runners_.size(); ++slot) {
      standings_[slot].signature = entrants_.signatures[entrants_.program_of[slot]];
      if (const auto found = known.find(standings_[slot].signature); found != known.end()) {
        standings_[slot].tally = found->second;
      } else {
        running_.push_back(slot);
      }
    }
    for (const std::size_t end : stage_ends(episodes.size(), rules_)) {
      const auto first = static_cast<std::size_t>(played_);
      play(episodes.subspan(first, end - first));
      if (end < episodes.size()) drop_trailing();
    }
    for (const std::size_t slot : running_) {
      if (rules_.keep_episode_scores) {
        standings_[slot].episode_scores.assign(scores_.row(row(slot)).begin(),
                                               scores_.row(row(slot)).end());
      }
    }
    return std::move(standings_);
  }

 private:
  Eigen::Index row(std::size_t slot) const {
    return static_cast<Eigen::Index>(entrants_.program_of[slot]);
  }

  void play(std::span<const std::uint64_t> episodes) {
    std::vector<hsm::Program> programs;
    std::vector<std::size_t> place(entrants_.programs.size(), hsm::none);
    for (const std::size_t slot : running_) {
      const std::size_t program = entrants_.program_of[slot];
      if (place[program] != hsm::none) continue;
      place[program] = programs.size();
      programs.push_back(entrants_.programs[program]);
    }
    const Scores stage = scorer_.play_programs(programs, sim::Split::training, episodes);
    for (const std::size_t slot : running_) {
      const std::size_t at = place[entrants_.program_of[slot]];
      scores_.row(row(slot)).segment(played_, stage.by_episode.cols()) =
          stage.by_episode.row(static_cast<Eigen::Index>(at));
      standings_[slot].tally += stage.tally(at);
      standings_[slot].loop = stage.loops[at];
    }
    played_ += std::ssize(episodes);
    std::erase_if(running_, [&](std::size_t slot) { return standings_[slot].loop.has_value(); });
  }

  double pace(std::size_t slot) const {
    return static_cast<double>(standings_[slot].tally.totals[0]) / static_cast<double>(played_) -
           runners_[slot].handicap;
  }

  // Differences are taken episode by episode, which cancels the luck that both shared.
  bool trails(std::size_t slot, std::size_t pacer) const {
    const auto count = static_cast<double>(played_);
    double sum = 0;
    double squares = 0;
    for (Eigen::Index episode = 0; episode < played_; ++episode) {
      const double gap =
          static_cast<double>(scores_(row(slot), episode)) - scores_(row(pacer), episode);
      sum += gap;
      squares += gap * gap;
    }
    const double variance = std::max(0.0, squares - sum * sum / count) / (count - 1);
    // One that has matched the pacer in every episode so far may yet differ where it counts.
    return squares > 0 && pace(slot) + rules_.margin * std::sqrt(variance / count) < pace(pacer);
  }

  void drop_trailing() {
    std::map<std::uint32_t, std::vector<std::size_t>> heats;
    for (const std::size_t slot : running_) heats[runners_[slot].heat].push_back(slot);
    for (auto& heat : heats) {
      std::ranges::stable_sort(heat.second, std::greater{},
                               [&](std::size_t slot) { return pace(slot); });
    }
    std::erase_if(running_, [&](std::size_t slot) {
      const std::vector<std::size_t>& heat = heats[runners_[slot].heat];
      return !runners_[slot].must_finish &&
             trails(slot, heat[std::min(rules_.place, heat.size()) - 1]);
    });
  }

  std::span<const RaceEntry> runners_;
  const RaceRules& rules_;
  Scorer& scorer_;
  CompiledCharts entrants_;
  Scores::Matrix<std::int32_t> scores_;  // by program and episode
  Eigen::Index played_ = 0;
  std::vector<std::size_t> running_;
  std::vector<RaceResult> standings_;
};

}  // namespace

std::vector<RaceResult> race(std::span<const RaceEntry> runners,
                             std::span<const std::uint64_t> episodes, const RaceRules& rules,
                             const std::map<std::uint64_t, Tally>& known, Scorer& scorer) {
  return Race(runners, episodes.size(), rules, scorer).run(episodes, known);
}

}  // namespace evochart::evolve
