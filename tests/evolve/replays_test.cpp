#include "evolve/results/replays.hpp"

#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

// One episode in sixteen is won. The rest are lost, with scores that tell them apart.
class LotteryWorld : public sim::World {
 public:
  explicit LotteryWorld(bool tells_outcomes) : tells_outcomes_(tells_outcomes) {}

  static bool is_won(std::uint64_t seed) { return seed % 16 == 0; }

  const sim::Palette& palette() const override { return palette_; }
  void play(const sim::Batch& batch, const sim::Results& results) const override {
    for (std::size_t at = 0; at < batch.episodes.size(); ++at) {
      results.scores[at] = score_of(batch.episodes[at]);
    }
  }
  sim::Recording record(const hsm::Program& /*program*/, sim::Split /*split*/,
                        std::uint64_t seed) const override {
    sim::Recording recording;
    recording.score = score_of(seed);
    if (tells_outcomes_) recording.outcome = is_won(seed) ? "won" : seed % 2 == 0 ? "even" : "odd";
    return recording;
  }

 private:
  static std::int32_t score_of(std::uint64_t seed) {
    return is_won(seed) ? 1000 : static_cast<std::int32_t>(seed % 100);
  }

  sim::Palette palette_;
  bool tells_outcomes_;
};

std::vector<sim::Recording> chosen_in(const LotteryWorld& world, std::uint32_t count) {
  const hsm::Chart chart = hsm::read_notation("R:");
  std::vector<sim::Recording> recordings;
  for (const std::uint32_t number : choose_episodes(world, chart, 1, 1000, count)) {
    recordings.push_back(record_test_episode(world, hsm::Program(chart), 1, number));
  }
  return recordings;
}

TEST(Replays, ShowEveryOutcomeHoweverRare) {
  std::vector<std::string> outcomes;
  for (const sim::Recording& one : chosen_in(LotteryWorld(true), 3))
    outcomes.push_back(one.outcome);
  EXPECT_THAT(outcomes, ::testing::UnorderedElementsAre("won", "even", "odd"));
  EXPECT_EQ(outcomes.front(), "won");
}

TEST(Replays, ShowARareHighScoreAndALowOneWhereThereAreNoOutcomes) {
  for (const std::uint32_t count : {2U, 4U, 6U}) {
    const std::vector<sim::Recording> chosen = chosen_in(LotteryWorld(false), count);
    ASSERT_EQ(chosen.size(), count);
    EXPECT_EQ(chosen.front().score, 1000);
    EXPECT_LT(chosen.back().score, 100);
  }
}

TEST(Replays, AreAmongTheEpisodesThatWereScored) {
  const hsm::Chart chart = hsm::read_notation("R:");
  EXPECT_THAT(choose_episodes(LotteryWorld(true), chart, 1, 3, 6),
              ::testing::UnorderedElementsAre(0, 1, 2));
  EXPECT_THAT(choose_episodes(LotteryWorld(true), chart, 1, 1, 6), ::testing::ElementsAre(0));
}

}  // namespace
}  // namespace evochart::evolve
