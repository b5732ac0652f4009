// The search of edition 2, on worlds whose best score is known.
#include <gmock/gmock.h>

#include "evolve/results/statistics.hpp"
#include "evolve/run.hpp"
#include "evolve/search/pace.hpp"
#include "hsm/analysis/signature.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/episode_world.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

// Six rooms in a row, each with one way on out of four. Only the last room scores.
class RoomsWorld : public sim::EpisodeWorld {
 public:
  explicit RoomsWorld(std::int32_t prize) : prize_(prize) {}

  const sim::Palette& palette() const override { return palette_; }

  sim::Ending play_episode(sim::Actor& actor, sim::Split split, std::uint64_t seed) const override {
    sim::Random random = sim::luck(split, seed);
    actor.start();
    std::uint32_t room = 0;
    for (int tick = 0; tick < 8 && room < 6; ++tick) {
      actor.advance();
      actor.send(room);
      if (actor.activity() == (room * 3 + 1) % 4 && random.chance(0.9)) ++room;
    }
    return {room == 6 ? prize_ : 0};
  }

 private:
  std::int32_t prize_;
  sim::Palette palette_{.events = {{"a"}, {"b"}, {"c"}, {"d"}, {"e"}, {"f"}},
                        .channels = {{"way", {{"north"}, {"east"}, {"south"}, {"west"}}}}};
};

Run rooms_run(KeyValues values, std::int32_t prize = 1) {
  const std::vector<sim::WorldKind> kinds = {
      {.name = "rooms",
       .make = [prize](const sim::Settings& /*settings*/, sim::Inputs& /*inputs*/) {
         return std::make_unique<RoomsWorld>(prize);
       }}};
  Run run =
      Run::start({.text = "edition = 2\nevolution.steps = 150_000", .values = std::move(values)},
                 kinds, {}, {.threads = 1});
  run.search();
  return run;
}

// A puck slides on a line, and loses a point for each tenth that it is from the middle in a tick.
// A chart that pushes towards the middle swings for ever; one must also brake.
class PuckWorld : public sim::EpisodeWorld {
 public:
  const sim::Palette& palette() const override { return palette_; }

  sim::Ending play_episode(sim::Actor& actor, sim::Split split, std::uint64_t seed) const override {
    double place = 2 * sim::luck(split, seed).unit() - 1;
    double speed = 0;
    double loss = 0;
    actor.start();
    for (int tick = 0; tick < 30; ++tick) {
      actor.set_sense(0, place);
      actor.set_sense(1, speed);
      actor.advance();
      speed += actor.argument(0);
      place += speed;
      loss += 10 * std::abs(place);
    }
    return {-static_cast<std::int32_t>(loss)};
  }

 private:
  sim::Palette palette_{.channels = {{"main", {{"push", "", "", {{"force", -0.05, 0.05}}}}}},
                        .senses = {{"place", -1, 1}, {"speed", -0.3, 0.3}}};
};

Run puck_run(KeyValues values) {
  const std::vector<sim::WorldKind> kinds = {
      {.name = "puck", .make = [](const sim::Settings& /*settings*/, sim::Inputs& /*inputs*/) {
         return std::make_unique<PuckWorld>();
       }}};
  Run run =
      Run::start({.text = "edition = 2\nevolution.steps = 100_000", .values = std::move(values)},
                 kinds, {}, {.threads = 1});
  run.search();
  return run;
}

// To stand still loses 150 on average, and to swing about 95.
TEST(DefaultSearch, SteersByARuleListThatWeighsTwoSenses) {
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_GT(puck_run({{"seed", seed}}).finish().champion.test.score, -40) << seed;
  }
}

TEST(DefaultSearch, KeepsToTheMostComparisons) {
  const auto most = [](const char* limit) {
    const auto run =
        puck_run({{"evolution.max_comparisons", limit}, {"evolution.wired_founders", "1"}});
    std::size_t found = 0;
    for (const Generation& one : run.history())
      found = std::max(found, comparisons_in(run.best_chart(one.number)));
    return found;
  };
  EXPECT_EQ(most("2"), 2U);
  EXPECT_GT(most("0"), 2U);
}

// Six successes in eight tries at 0.9 have a chance of 0.962.
TEST(DefaultSearch, SolvesASparseWorldOnEverySeed) {
  for (const char* seed : {"1", "2", "3"}) {
    EXPECT_GT(
        rooms_run({{"seed", seed}, {"scoring.test_episodes", "500"}}).finish().champion.test.score,
        0.9)
        << seed;
  }
}

TEST(DefaultSearch, FindsTheSameChartWhateverTheUnitOfScores) {
  EXPECT_EQ(hsm::write_notation(rooms_run({}, 1).finish().champion.chart),
            hsm::write_notation(rooms_run({}, 1024).finish().champion.chart));
}

TEST(DefaultSearch, KeepsFlatMachinesFlatThroughPruning) {
  auto run = rooms_run({{"evolution.flat", "true"}});
  for (const Generation& generation : run.history())
    EXPECT_TRUE(is_flat(run.best_chart(generation.number)));
  EXPECT_TRUE(is_flat(run.finish().champion.chart));
  EXPECT_FALSE(is_flat(hsm::read_notation(perfect_echo)));
}

TEST(DefaultSearch, CountsAnEpisodeWithNoTraceAsOneTick) {
  const EchoWorld world;
  Scorer scorer(world, hsm::Engine::table, {.threads = 2});
  const hsm::Chart chart = sim::adopt(world.palette(), hsm::read_notation(perfect_echo));
  scorer.play({&chart, 1}, sim::Split::test, episode_seeds(1, sim::Split::test, 9));
  EXPECT_EQ(scorer.ticks_played(), 9);
  std::array<std::int32_t, 2> room{};
  const sim::Results results{room, {}};
  const auto& [scores, metrics] = results;
  EXPECT_EQ(scores.size() + metrics.size(), 2);
}

TEST(Founders, AWiredOneAnswersEveryEventWithinTheLimits) {
  const RoomsWorld world(1);
  for (std::uint32_t slot = 0; slot < 40; ++slot) {
    sim::Random random(1, sim::Purpose::breeding, 0, slot);
    const SizeLimits limits{.states = 2 + slot % 6, .flat = slot % 2 == 0};
    const hsm::Chart chart = wired_chart({world.palette(), limits}, random);
    EXPECT_TRUE(fits(chart, limits));
    for (const sim::Word& event : world.palette().events) {
      EXPECT_TRUE(std::ranges::any_of(chart.transitions(), [&](const hsm::Transition& one) {
        return one.events.front() == event.name;
      }));
    }
  }
}

TEST(Signature, CanLeaveOutEventsThatWereNeverSent) {
  const hsm::Program one(hsm::read_notation("R:\n A:\n - go / x\n - rare >> B\n B:\n - go / y"));
  const hsm::Program other(hsm::read_notation("R:\n A:\n - go / x\n - rare >> B\n B:\n - go / z"));
  const std::vector<std::string> unsent = {"rare"};
  EXPECT_NE(hsm::signature(one), hsm::signature(other));
  EXPECT_EQ(hsm::signature(one, unsent), hsm::signature(other, unsent));
}

TEST(Pace, APopulationStallsOnlyWhileItsChampionStandsStill) {
  const Options options{
      .population = 128, .islands = 4, .elites = 2, .adapting = {.population = true}};
  Pace pace{.spread = 1};
  learn_from_champion(0.5, 1000, pace);
  learn_from_champion(0.55, 7000, pace);
  EXPECT_TRUE(has_stalled(pace, 8000, options));
  learn_from_champion(0.6, 7500, pace);
  EXPECT_FALSE(has_stalled(pace, 8000, options));
  EXPECT_EQ(plots_at(pace, 8000, options).size(), 1);
  pace.founded = 14'000;
  EXPECT_EQ(plots_at(pace, 14'000, options).size(), 4);
}

// Four maps whose means are 1, 2, 3 and 4 have a standard error of 0.6455, however many episodes.
TEST(RunningMean, CountsTheLuckOfClusters) {
  RunningMean mean;
  for (std::uint32_t at = 0; at < 400; ++at) mean.add(1 + at % 4, at % 4);
  EXPECT_NEAR(mean.margin().value_or(0), 3.1824 * 0.6455, 1e-3);
}

}  // namespace
}  // namespace evochart::evolve::testing
