#include <map>

#include "sim/chase/chase.hpp"
#include "sim/episode_world.hpp"
#include "sim/palette/names.hpp"
#include "sim/trail/trail.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/scenarios.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::map<std::string, double> metrics_by_name(const World& world, std::string_view chart) {
  const Played played = play_all(world, {program_for(world, chart)}, {1});
  std::map<std::string, double> named;
  for (auto value = played.metrics.begin(); const Metric& metric : world.palette().metrics) {
    named[metric.name] = static_cast<double>(*value++) / metric.scale;
  }
  return named;
}

// Wanders for two ticks, and then stands for so many, over and over.
std::string pausing_for(int ticks) {
  return "Bob:\n Go:\n - do wander\n - after 2 >> Stop\n Stop:\n - do stand\n - after " +
         std::to_string(ticks) + " >> Go\n";
}

TEST(Stillness, CountsStopsOfThreeTicksOrMore) {
  const auto world = with_conduct(
      make_world(chase_kind(), {{"ticks", 21}, {"coins", 100}, {"start_steps", 40}, {"sight", 1}}));
  // The timer fires on tick 2, so he steps on tick 1, and then on two of each five.
  auto three = metrics_by_name(*world, pausing_for(3));
  EXPECT_EQ(three["distance"], 9);
  EXPECT_NEAR(three["still_share"], 12.0 / 21, 1e-4);
  EXPECT_EQ(three["longest_still"], 3);
  EXPECT_NEAR(three["switches"], 100 * 8.0 / 21, 0.01);
  EXPECT_NEAR(three["share_stand"], 12.0 / 21, 1e-4);

  auto two = metrics_by_name(*world, pausing_for(2));
  EXPECT_EQ(two["still_share"], 0);
  EXPECT_EQ(two["longest_still"], 2);
  EXPECT_EQ(metrics_by_name(*world, "Bob:\n - do wander\n - do crouch")["still_share"], 0);
  auto statue = metrics_by_name(*world, "Bob:");
  EXPECT_EQ(statue["still_share"], 1);
  EXPECT_EQ(statue["longest_still"], 21);
}

// Ten ticks. Its own play() tells nothing of conduct, as in the first release.
class TenTicks : public EpisodeWorld {
 public:
  explicit TenTicks(std::vector<Metric> metrics = {}) { palette_.metrics = std::move(metrics); }

  const Palette& palette() const override { return palette_; }
  void play(const Batch& /*batch*/, const Results& results) const override {
    std::ranges::fill(results.scores, 0);
    std::ranges::fill(results.metrics, 7);
  }
  Ending play_episode(Actor& actor, Split /*split*/, std::uint64_t /*seed*/) const override {
    actor.start();
    actor.draw({});
    for (int tick = 0; tick < 10; ++tick) {
      actor.advance();
      actor.draw({});
    }
    return {0, std::vector<std::int32_t>(palette_.metrics.size(), 7)};
  }

 private:
  Palette palette_{.channels = {{"main", {{"sit"}, {"run"}}}}, .longest_timer = 9};
};

// The same with no actors in sight.
struct BareTenTicks : World {
  explicit BareTenTicks(bool draws) : has_frames(draws) {}

  const Palette& palette() const override { return inner.palette(); }
  void play(const Batch& batch, const Results& results) const override {
    inner.play(batch, results);
  }
  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const override {
    return has_frames ? inner.record(program, split, seed) : Recording();
  }

  TenTicks inner;
  bool has_frames;
};

TEST(Conduct, IsMeasuredInWorldsThatDoNotReportIt) {
  const char* chart = "R:\n A:\n - after 4 >> B\n B:\n - do run";
  const std::map<std::string, double> expected = {
      {"switches", 10}, {"share_sit", 0.3}, {"share_run", 0.7}};
  EXPECT_EQ(metrics_by_name(*with_conduct(std::make_unique<TenTicks>()), chart), expected);
  EXPECT_EQ(metrics_by_name(*with_conduct(std::make_unique<BareTenTicks>(true)), chart), expected);
  EXPECT_TRUE(with_conduct(std::make_unique<BareTenTicks>(false))->palette().metrics.empty());
}

TEST(Conduct, LeavesANameToTheWorldsOwnMetric) {
  const auto world = with_conduct(std::make_unique<TenTicks>(std::vector<Metric>{{"switches"}}));
  EXPECT_THAT(names_of(world->palette().metrics),
              ElementsAre("switches", "share_sit", "share_run"));
  EXPECT_THAT(play_all(*world, {program_for(*world, "R:")}, {1}).metrics,
              ElementsAre(7, 10'000, 0));
}

std::unique_ptr<World> chase_with_hit_points(const std::vector<int>& all) {
  std::vector<Scenario> scenarios;
  scenarios.reserve(all.size());
  for (const int points : all) {
    scenarios.push_back({{{"world.bob.hit_points", std::to_string(points)}},
                         with_conduct(make_world(chase_kind(), {{"maps", "generate:rooms:16x16"},
                                                                {"bob.hit_points", points}}))});
  }
  return join_scenarios(std::move(scenarios), {});
}

TEST(Scenarios, PlayEachEpisodeUnderTheRulesThatItsSeedPicks) {
  const auto world = chase_with_hit_points({1, 9, 3});
  const std::vector programs = {hsm::Program(*world->hand_designed()),
                                program_for(*world, "B:\n - do hunt")};
  const Played all = play_all(*world, programs, first_episodes(20));
  const std::size_t width = world->palette().metrics.size();
  for (std::size_t at = 0; at < all.scores.size(); ++at) {
    const Played alone =
        play_all(*scenarios_of(*world)[at % 20 % 3].world, {programs[at / 20]}, {at % 20});
    EXPECT_EQ(all.scores[at], alone.scores.front());
    EXPECT_TRUE(
        std::ranges::equal(std::span(all.metrics).subspan(at * width, width), alone.metrics));
    EXPECT_EQ(world->record(programs[at / 20], Split::training, at % 20).score, all.scores[at]);
  }
  EXPECT_EQ(world->palette().senses.at(2).high, 9);
  EXPECT_EQ(seed_in_scenario(~std::uint64_t{0}, 5, 3) % 3, 2);
}

TEST(Scenarios, MustShareAPalette) {
  std::vector<Scenario> scenarios;
  scenarios.push_back({{{"world.game", "1"}}, make_world(chase_kind())});
  scenarios.push_back({{{"world.game", "2"}}, make_world(trail_kind())});
  EXPECT_THAT(
      refusal([&] {
        join_scenarios(std::move(scenarios), {"a.toml", 3});
      }),
      HasSubstr(
          "a.toml:3: the world has different events with world.game = 1 and with world.game = 2"));
}

}  // namespace
}  // namespace evochart::sim
