// However a batch is shared, every member ends with all of its scores.
#include "evolve/scoring/distributed_scoring.hpp"

#include <barrier>
#include <future>

#include <gtest/gtest.h>

#include "evolve/scoring/scorer.hpp"

namespace evochart::evolve {
namespace {

class ThreadTeam final : public ScoringGroup {
 public:
  ThreadTeam(std::size_t rank, std::vector<std::string>& messages, std::barrier<>& all_sent)
      : rank_(rank), messages_(messages), all_sent_(all_sent) {}

  std::size_t rank() const override { return rank_; }
  std::size_t size() const override { return messages_.size(); }
  std::vector<std::string> exchange(const std::string& message) override {
    messages_[rank_] = message;
    all_sent_.arrive_and_wait();
    return messages_;
  }

 private:
  std::size_t rank_;
  std::vector<std::string>& messages_;
  std::barrier<>& all_sent_;
};

// Chart Sc scores 100c + e in episode e, which is also its one metric. S1 loops in episode 2.
Scores play_by_formula(const sim::Batch& batch) {
  Scores scores;
  scores.by_episode.setZero(std::ssize(batch.programs), std::ssize(batch.episodes));
  Eigen::Index row = 0;
  for (const hsm::Program& program : batch.programs) {
    const int chart = std::stoi(program.chart().state(hsm::root).name.substr(1));
    std::optional<LoopError>& loop = scores.loops.emplace_back();
    Eigen::Index column = 0;
    for (const std::uint64_t episode : batch.episodes) {
      scores.by_episode(row, column++) = 100 * chart + static_cast<int>(episode);
      if (chart == 1 && episode == 2) loop.emplace(Location{"a.chart", 3, 7}, "it loops");
    }
    ++row;
  }
  scores.metric_totals = scores.by_episode.cast<std::int64_t>().rowwise().sum();
  return scores;
}

std::vector<hsm::Program> numbered_programs(int count) {
  std::vector<hsm::Program> programs;
  programs.reserve(static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    programs.emplace_back(hsm::Chart({.states = {{.name = "S" + std::to_string(i)}}}));
  }
  return programs;
}

// Each member plays the batch at its rank.
std::vector<std::future<Scores>> play_on_threads(const std::vector<sim::Batch>& batches) {
  std::vector<std::string> messages(batches.size());
  std::barrier<> all_sent(std::ssize(batches));
  std::vector<std::future<Scores>> results(batches.size());
  for (std::size_t rank = 0; rank < batches.size(); ++rank) {
    results[rank] = std::async(std::launch::async, [&, rank] {
      ThreadTeam group(rank, messages, all_sent);
      return play_in_group(group, batches[rank], play_by_formula);
    });
  }
  for (const std::future<Scores>& result : results) result.wait();
  return results;
}

TEST(Teams, EveryMemberGetsAllScoresTotalsAndLoops) {
  const std::vector<std::uint64_t> episodes = {0, 1, 2};
  // Two charts are split by episode, and five by chart. Seven members leave some with nothing.
  for (const int charts : {2, 5}) {
    const std::vector<hsm::Program> programs = numbered_programs(charts);
    for (const std::size_t members : {2U, 7U}) {
      for (auto& result : play_on_threads(std::vector(members, sim::Batch{programs, episodes}))) {
        const Scores scores = result.get();
        for (int chart = 0; chart < charts; ++chart) {
          for (int e = 0; e < 3; ++e) EXPECT_EQ(scores.by_episode(chart, e), 100 * chart + e);
          EXPECT_EQ(scores.metric_totals(chart, 0), 300 * chart + 3);
          ASSERT_EQ(scores.loops[static_cast<std::size_t>(chart)].has_value(), chart == 1);
        }
        EXPECT_STREQ(scores.loops[1]->what(), "a.chart:3:7: it loops");
      }
    }
  }
}

TEST(Teams, MembersThatHavePartedWaysAllFail) {
  const std::vector<hsm::Program> programs = numbered_programs(2);
  const std::vector<std::uint64_t> some = {0, 1};
  const std::vector<std::uint64_t> others = {0, 3};
  for (auto& result : play_on_threads({{programs, some}, {programs, others}})) {
    EXPECT_THROW(result.get(), std::runtime_error);
  }
}

}  // namespace
}  // namespace evochart::evolve
