#include <cmath>

#include <gmock/gmock.h>

#include "evolve/results/assessment.hpp"
#include "evolve/scoring/scorer.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

const char* const looping_echo = "Root:\n  - left >> B\n  A:\n  B:\n    - always >> B\n";

TEST(Scorer, FillsTheMatrixWithWhatEachChartEarnsAlone) {
  const EchoWorld world;
  const std::vector<hsm::Chart> charts = {hsm::read_notation("A:\n  - do left"),
                                          hsm::read_notation(perfect_echo),
                                          hsm::read_notation("Renamed:\n  - do left")};
  const auto episodes = episode_seeds(1, sim::Split::training, 101);
  Scorer scorer(world, hsm::Engine::table, {.threads = 3});
  const Scores scores = scorer.play(charts, sim::Split::training, episodes);
  for (int chart = 0; chart < 3; ++chart) {
    for (int episode = 0; episode < 101; ++episode) {
      ASSERT_EQ(scores.by_episode(chart, episode),
                EchoWorld::points(hsm::Program(charts[chart]), episodes[episode]));
    }
    EXPECT_EQ(scores.metric_totals(chart, 0), scores.total(chart));
  }
  EXPECT_EQ(scorer.standing(scores, 1).value, 1.0);
  EXPECT_EQ(scorer.episodes_played(), 2U * 101) << "the renamed chart is not played again";
}

TEST(Scorer, MarksALoopingChartAndStillScoresTheOthers) {
  const EchoWorld world;
  const std::vector<hsm::Chart> charts = {hsm::read_notation(looping_echo),
                                          hsm::read_notation(perfect_echo)};
  Scorer scorer(world, hsm::Engine::table, {.threads = 1});
  const Scores scores =
      scorer.play(charts, sim::Split::training, episode_seeds(1, sim::Split::training, 16));
  EXPECT_TRUE(scores.loops[0].has_value());
  EXPECT_EQ(scorer.standing(scores, 1).value, 1.0);
}

TEST(ProgramCache, KeepsAProgramForTheNextRoundUnlessANewOneTakesItsRoom) {
  ProgramCache cache(hsm::Engine::table);
  // One digit a call: 1 if it had to compile.
  std::string compiled;
  const auto round = [&](std::initializer_list<std::uint64_t> behaviours) {
    cache.begin_round();
    for (const std::uint64_t behaviour : behaviours) {
      compiled += '0';
      cache.get(behaviour, [&] {
        compiled.back() = '1';
        return hsm::read_notation("A:");
      });
    }
    compiled += ' ';
  };
  round({7, 7});
  round({7, 8});
  round({8});
  round({7, 8});
  EXPECT_EQ(compiled, "10 01 0 11 ");
}

TEST(Scorer, KeepsEachEpisodesMetricsInTheOrderOfTheSeeds) {
  struct WorldOfLevels : EchoWorld {
    std::uint32_t locality(sim::Split /*split*/, std::uint64_t seed) const override {
      return static_cast<std::uint32_t>(seed % 5);
    }
  };
  const WorldOfLevels world;
  const hsm::Program program(hsm::read_notation("A:\n  - do left"));
  Scorer scorer(world, hsm::Engine::table, {.threads = 2});
  for (const std::uint32_t first : {7U, 7U, 8U}) {
    const Scores scores = scorer.play_alone(program, 1, sim::Split::validation, first, 40);
    const auto seeds = episode_seeds(1, sim::Split::validation, 40, 0, first);
    for (int episode = 0; episode < 40; ++episode) {
      ASSERT_EQ(scores.by_episode(0, episode), EchoWorld::points(program, seeds[episode]));
      ASSERT_EQ(scores.episode_metrics(episode, 0), scores.by_episode(0, episode));
    }
  }
}

TEST(Scorer, GivesUpWhenInterrupted) {
  const std::atomic<bool> interrupt = true;
  EXPECT_THROW(assess(hsm::read_notation(perfect_echo), EchoWorld(), 100, 1, hsm::Engine::table,
                      {.threads = 2, .interrupt = &interrupt}),
               Interrupted);
}

TEST(Assessment, OfALoopingChartIsAnError) {
  EXPECT_THROW(assess(hsm::read_notation(looping_echo), EchoWorld(), 8, 1, hsm::Engine::table, {}),
               LoopError);
}

TEST(Assessment, HasStudentsInterval) {
  const hsm::Chart chart = hsm::read_notation("A:\n  - do right");
  // Two-sided 95% points of t, from published tables.
  for (const auto& [count, t] : {std::pair{3U, 4.303}, {7U, 2.447}, {11U, 2.228}, {121U, 1.980}}) {
    std::vector<double> scores;
    for (const std::uint64_t episode : episode_seeds(9, sim::Split::test, count)) {
      scores.push_back(EchoWorld::points(hsm::Program(chart), episode) / 16.0);
    }
    double mean = 0;
    double variance = 0;
    for (const double score : scores) mean += score / count;
    for (const double score : scores) variance += (score - mean) * (score - mean) / (count - 1);
    const Assessment found = assess(chart, EchoWorld(), count, 9, hsm::Engine::table, {});
    EXPECT_NEAR(found.score, mean, 1e-12);
    EXPECT_NEAR((found.ci95->high - found.score) / std::sqrt(variance / count), t, 0.001);
    EXPECT_NEAR(found.score - found.ci95->low, found.ci95->high - found.score, 1e-12);
    EXPECT_NEAR(found.metrics.at(0).second, mean * 16, 1e-9);
  }
}

TEST(Assessment, OfADeterministicWorldPlaysOneEpisode) {
  struct FixedWorld : EchoWorld {
    bool deterministic() const override { return true; }
  };
  const Assessment found =
      assess(hsm::read_notation("A:\n  - do right"), FixedWorld(), 500, 1, hsm::Engine::table, {});
  EXPECT_EQ(found.episodes, 1U);
  EXPECT_EQ(found.ci95.value().low, found.ci95.value().high);
}

TEST(Baselines, AreTheBestOneStateChartAndTheBestStartingChart) {
  const EchoWorld world;
  Options options = small_search(world);
  options.start = {hsm::read_notation("Poor:\n  - do left"), hsm::read_notation(perfect_echo)};
  const auto contenders =
      compare(options.start[0], baselines(world, options, {}), world, options, {});
  ASSERT_EQ(contenders.size(), 3U);
  EXPECT_NEAR(contenders[0].test.score, 0.25, 0.03);
  EXPECT_EQ(contenders[1].role, "one_state");
  EXPECT_NEAR(contenders[1].test.score, 0.75, 0.03);
  EXPECT_EQ(contenders[2].role, "start");
  EXPECT_EQ(contenders[2].test.score, 1.0);
}

}  // namespace
}  // namespace evochart::evolve::testing
