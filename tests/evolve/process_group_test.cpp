// However the work is shared, every member of a group ends with what one process would have.
#include <barrier>
#include <future>

#include <gtest/gtest.h>

#include "evolve/scoring/shared_scoring.hpp"
#include "evolve/search/search.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

class ThreadGroup final : public ProcessGroup {
 public:
  ThreadGroup(std::size_t rank, std::vector<std::string>& messages, std::barrier<>& all_sent)
      : rank_(rank), messages_(messages), all_sent_(all_sent) {}

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return messages_.size(); }
  std::vector<std::string> exchange(const std::string& message) override {
    messages_[rank_] = message;
    all_sent_.arrive_and_wait();
    std::vector<std::string> all = messages_;
    all_sent_.arrive_and_wait();
    return all;
  }

 private:
  std::size_t rank_;
  std::vector<std::string>& messages_;
  std::barrier<>& all_sent_;
};

// Chart Sc scores 100c + e in episode e, which is also its one metric. S1 loops in episode 2.
Scores play_by_formula(std::span<const Genome> genomes, std::span<const std::uint64_t> episodes) {
  Scores scores;
  scores.by_episode.setZero(std::ssize(genomes), std::ssize(episodes));
  Eigen::Index row = 0;
  for (const Genome& genome : genomes) {
    const int chart = std::stoi(genome.chart().state(hsm::root).name.substr(1));
    std::optional<LoopError>& loop = scores.loops.emplace_back();
    scores.traces.push_back({.ticks = 5 * episodes.size()});
    Eigen::Index column = 0;
    for (const std::uint64_t episode : episodes) {
      scores.by_episode(row, column++) = 100 * chart + static_cast<int>(episode);
      if (chart == 1 && episode == 2) loop.emplace(Location{"a.chart", 3, 7}, "it loops");
    }
    ++row;
  }
  scores.metric_totals = scores.by_episode.cast<std::int64_t>().rowwise().sum();
  return scores;
}

std::vector<Genome> numbered_genomes(int count) {
  std::vector<Genome> genomes;
  genomes.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    genomes.emplace_back(hsm::Chart({.states = {{.name = "S" + std::to_string(i)}}}));
  }
  return genomes;
}

template <typename Work>
auto in_group_of(std::size_t members, const Work& work) {
  std::vector<std::string> messages(members);
  std::barrier<> all_sent(static_cast<std::ptrdiff_t>(members));
  std::vector<std::future<std::invoke_result_t<Work, ProcessGroup&>>> results(members);
  for (std::size_t rank = 0; rank < members; ++rank) {
    results[rank] = std::async(std::launch::async, [&, rank] {
      ThreadGroup group(rank, messages, all_sent);
      return work(group);
    });
  }
  for (const auto& result : results) result.wait();
  return results;
}

TEST(Groups, EveryMemberGetsAllScoresTotalsAndLoops) {
  const std::vector<std::uint64_t> episodes = {0, 1, 2};
  // Two charts are split by episode, and five by chart. Seven members leave some with nothing.
  for (const int charts : {2, 5}) {
    const std::vector<Genome> genomes = numbered_genomes(charts);
    for (const std::size_t members : {2U, 7U}) {
      const auto play = [&](ProcessGroup& group) {
        return play_in_group(group, genomes, episodes, play_by_formula);
      };
      for (auto& result : in_group_of(members, play)) {
        const Scores scores = result.get();
        for (int chart = 0; chart < charts; ++chart) {
          for (int e = 0; e < 3; ++e) EXPECT_EQ(scores.by_episode(chart, e), 100 * chart + e);
          EXPECT_EQ(scores.metric_totals(chart, 0), 300 * chart + 3);
          EXPECT_EQ(scores.traces[static_cast<std::size_t>(chart)].ticks, 15);
          ASSERT_EQ(scores.loops[static_cast<std::size_t>(chart)].has_value(), chart == 1);
        }
        EXPECT_STREQ(scores.loops[1]->what(), "a.chart:3:7: it loops");
      }
    }
  }
}

TEST(Groups, MembersThatHavePartedWaysAllFail) {
  const std::vector<Genome> genomes = numbered_genomes(2);
  const std::vector<std::uint64_t> some = {0, 1};
  const std::vector<std::uint64_t> others = {0, 3};
  const auto play = [&](ProcessGroup& group) {
    return play_in_group(group, genomes, group.rank() == 0 ? some : others, play_by_formula);
  };
  for (auto& result : in_group_of(2, play)) EXPECT_THROW(result.get(), std::runtime_error);
}

TEST(Groups, BreedInTurnAndAllEndInTheStateOfOneProcess) {
  const EchoWorld world;
  Options islands = small_search(world);
  islands.islands = 3;
  islands.migrate_every = 2;
  islands.restart_after = 3;
  islands.episodes = 128;
  islands.racing = true;
  islands.crossover = 0.5;
  islands.newcomers = 0.1;
  Options tiny = islands;
  tiny.population = 3;
  tiny.islands = 1;
  tiny.elites = 1;
  tiny.selection = Selection::lexicase;
  tiny.racing = false;
  for (const Options& options : {islands, tiny}) {
    const auto state_after_search = [&](ProcessGroup* group) {
      Search search(world, options, {.threads = 1, .group = group});
      for (int generation = 0; generation < 8; ++generation) search.step();
      return search.checkpoint_if(group == nullptr || group->rank() == 0).value_or("none");
    };
    const std::string alone = state_after_search(nullptr);
    for (auto& state : in_group_of(5, [&](auto& group) { return state_after_search(&group); })) {
      EXPECT_EQ(state.get(), alone);
    }
  }
}

}  // namespace
}  // namespace evochart::evolve::testing
