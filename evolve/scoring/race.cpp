#include "evolve/scoring/race.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>
#include <unordered_map>
#include <utility>

#include "evolve/scoring/process_group.hpp"

namespace evochart::evolve {
namespace {

// Each stage gives every scenario as many episodes.
std::vector<std::size_t> stage_ends(std::size_t episodes, std::size_t scenarios,
                                    const RaceRules& rules) {
  std::vector<std::size_t> ends;
  for (std::size_t share = 8; share > 1 && rules.place > 0; share /= 2) {
    const std::size_t end = episodes / share / scenarios * scenarios;
    if (end >= rules.shortest_stage) ends.push_back(end);
  }
  ends.push_back(episodes);
  return ends;
}

// Who drops out depends on scores alone, never on which entries happen to share a program.
class Race {
 public:
  Race(std::span<const RaceEntry> entries, std::size_t episodes, const RaceRules& rules,
       Scorer& scorer)
      : entries_(entries),
        rules_(rules),
        scorer_(scorer),
        objective_(scorer.objective()),
        results_(entries.size()),
        worths_(entries.size()) {
    std::vector<Genome> uncompiled;
    for (const RaceEntry& entry : entries) {
      if (!entry.signature) uncompiled.push_back(entry.genome);
    }
    const std::vector<const Compiled*> compiled = scorer.compile(uncompiled);
    auto next = compiled.begin();
    std::unordered_map<std::uint64_t, Eigen::Index> by_signature(entries.size());
    for (std::size_t slot = 0; slot < entries.size(); ++slot) {
      const std::optional<std::uint64_t>& given = entries[slot].signature;
      results_[slot].signature = given ? *given : (*next++)->signature;
      rows_.push_back(
          by_signature.try_emplace(results_[slot].signature, by_signature.size()).first->second);
    }
    scores_.resize(std::ssize(by_signature), static_cast<Eigen::Index>(episodes));
  }

  std::vector<RaceResult> run(std::span<const std::uint64_t> episodes,
                              const std::map<std::uint64_t, Tally>& known) && {
    for (std::size_t slot = 0; slot < entries_.size(); ++slot) {
      if (const auto found = known.find(results_[slot].signature); found != known.end()) {
        results_[slot].tally = found->second;
      } else {
        running_.push_back(slot);
      }
    }
    for (const std::size_t end : stage_ends(episodes.size(), objective_.scenarios, rules_)) {
      const auto first = static_cast<std::size_t>(played_);
      play(episodes.subspan(first, end - first));
      if (end < episodes.size()) drop_trailing();
    }
    for (const std::size_t slot : running_) {
      if (rules_.keep_episode_scores) {
        results_[slot].episode_scores.assign(scores_.row(rows_[slot]).begin(),
                                             scores_.row(rows_[slot]).end());
      }
    }
    return std::move(results_);
  }

 private:
  // The members of a group breed a generation's slots in turn, and each has the programs of its
  // own.
  std::vector<std::size_t> running_by_breeder() const {
    std::vector<std::size_t> slots = running_;
    if (const ProcessGroup* group = scorer_.resources().group) {
      std::ranges::stable_sort(slots, {},
                               [size = group->size()](std::size_t slot) { return slot % size; });
    }
    return slots;
  }

  void play(std::span<const std::uint64_t> episodes) {
    std::vector<Genome> genomes;
    std::vector<std::size_t> place_of_row(static_cast<std::size_t>(scores_.rows()), hsm::none);
    const auto place = [&](std::size_t slot) -> std::size_t& {
      return place_of_row[static_cast<std::size_t>(rows_[slot])];
    };
    for (const std::size_t slot : running_by_breeder()) {
      if (place(slot) != hsm::none) continue;
      place(slot) = genomes.size();
      genomes.push_back(entries_[slot].genome);
    }
    const Scores stage = scorer_.play_shared(genomes, sim::Split::training, episodes);
    for (const std::size_t slot : running_) {
      scores_.row(rows_[slot]).segment(played_, stage.by_episode.cols()) =
          stage.by_episode.row(static_cast<Eigen::Index>(place(slot)));
      stage.add_to(results_[slot].tally, place(slot));
      results_[slot].loop = stage.loops[place(slot)];
    }
    played_ += std::ssize(episodes);
    std::erase_if(running_, [&](std::size_t slot) { return results_[slot].loop.has_value(); });
  }

  // The mean score so far in the world's own units, less the penalty.
  Standing worth(std::size_t slot) const {
    const Tally& tally = results_[slot].tally;
    const sim::Palette& palette = scorer_.world().palette();
    const Tally& judged = objective_.samples(tally)[objective_.worst_sample(tally, palette)];
    return {static_cast<double>(judged.totals[0]) / static_cast<double>(judged.episodes) -
                entries_[slot].penalty,
            objective_.limits.empty() ? 0 : objective_.standing(tally, palette).shortfall};
  }

  // Differences are taken episode by episode, which cancels the luck that both shared.
  bool trails(std::size_t slot, std::size_t rival) const {
    const auto count = static_cast<double>(played_);
    const double judged = objective_.judges_worst ? count / objective_.scenarios : count;
    // An episode's metric is taken to stray from its mean by about as much as its limit.
    const double further = worths_[slot].shortfall - worths_[rival].shortfall;
    if (further > rules_.margin / std::sqrt(judged)) return true;
    if (further < 0 || (further > 0 && worths_[rival].shortfall > 0)) return false;
    double sum = 0;
    double squares = 0;
    for (Eigen::Index episode = 0; episode < played_; ++episode) {
      const double gap =
          static_cast<double>(scores_(rows_[slot], episode)) - scores_(rows_[rival], episode);
      sum += gap;
      squares += gap * gap;
    }
    const double variance = std::max(0.0, squares - sum * sum / count) / std::max(count - 1, 1.0);
    // One that has matched its rival in every episode so far may yet differ where it counts.
    const bool can_tell = squares > 0 || std::cmp_greater_equal(played_, rules_.matches_to_lose);
    return can_tell && worths_[slot].value + rules_.margin * std::sqrt(variance / judged) <
                           worths_[rival].value;
  }

  void drop_trailing() {
    // By island, in a form in which the best and earliest chart is least.
    std::map<std::uint32_t, std::vector<std::tuple<double, double, std::size_t>>> standings;
    for (const std::size_t slot : running_) {
      const auto [value, shortfall] = worths_[slot] = worth(slot);
      standings[entries_[slot].island].emplace_back(shortfall, -value, slot);
    }
    std::map<std::uint32_t, std::size_t> rivals;
    for (auto& [island, charts] : standings) {
      const auto rival =
          charts.begin() + static_cast<std::ptrdiff_t>(std::min(rules_.place, charts.size()) - 1);
      std::ranges::nth_element(charts, rival);
      rivals[island] = std::get<std::size_t>(*rival);
    }
    std::erase_if(running_, [&](std::size_t slot) {
      return !entries_[slot].must_finish && trails(slot, rivals[entries_[slot].island]);
    });
  }

  std::span<const RaceEntry> entries_;
  const RaceRules& rules_;
  Scorer& scorer_;
  const Objective& objective_;
  Scores::Matrix<std::int32_t> scores_;  // by signature and episode
  std::vector<Eigen::Index> rows_;       // by slot
  Eigen::Index played_ = 0;
  std::vector<std::size_t> running_;
  std::vector<RaceResult> results_;
  std::vector<Standing> worths_;  // by slot, as of the last stage
};

}  // namespace

std::vector<RaceResult> race(std::span<const RaceEntry> entries,
                             std::span<const std::uint64_t> episodes, const RaceRules& rules,
                             const std::map<std::uint64_t, Tally>& known, Scorer& scorer) {
  return Race(entries, episodes.size(), rules, scorer).run(episodes, known);
}

}  // namespace evochart::evolve
