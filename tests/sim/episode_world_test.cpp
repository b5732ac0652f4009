#include "sim/episode_world.hpp"

#include <cmath>

#include "sim/live/live_episode.hpp"
#include "tests/sim/world_suite.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;
using Script = std::function<Ending(Actor&, Split, std::uint64_t seed)>;

class ScriptedWorld final : public EpisodeWorld {
 public:
  explicit ScriptedWorld(Script script) : script_(std::move(script)) {}

  const Palette& palette() const override { return palette_; }
  Ending play_episode(Actor& actor, Split split, std::uint64_t seed) const override {
    return script_(actor, split, seed);
  }

 private:
  Palette palette_{
      .events = {{"knock", "Someone knocks."}, {"ring", "Someone rings."}},
      .guards = {{"late", "It is late."}, {"known", "He knows the caller."}},
      .actions = {{"grumble", "He grumbles."}, {"greet", "He greets."}},
      .channels = {{"door",
                    {{"shut", "#000000", "It is shut."}, {"open", "#ffffff", "It is not."}}}},
      .metrics = {{"actions", 1, "Actions called."}},
      .longest_timer = 4};
  Script script_;
};

// Its names come in another order than the palette's.
constexpr std::string_view porter = R"(
Porter:
  Shut:
    - ring [known] / greet, grumble >> Open
  Open:
    - do open
    - after 2 / grumble >> Shut
)";

// A point for each tick with the door open.
Ending random_callers(Actor& actor, Split split, std::uint64_t seed) {
  Random random = luck(split, seed);
  Ending ending{.metrics = {0}, .outcome = "The night is over"};
  actor.set_scenery({{"hall", '.', "#ffffff"}, {"door", 'D', "#000000"}}, 2, 1, {0, 0});
  actor.start();
  actor.draw({});
  for (int tick = 0; tick < 20; ++tick) {
    actor.set_guard(random.below(2), random.chance(0.5));
    actor.advance();
    actor.send(random.below(2));
    ending.score += static_cast<std::int32_t>(actor.activity());
    ending.metrics[0] += static_cast<std::int32_t>(actor.actions().size());
    actor.draw({{1, {static_cast<int>(actor.activity()), 0}}});
  }
  return ending;
}

WorldKind porter_kind() {
  return {"porter", {}, [](const Settings& /*settings*/, Inputs& /*inputs*/) {
            return std::make_unique<ScriptedWorld>(random_callers);
          }};
}

INSTANTIATE_TEST_SUITE_P(Episodes, AnyWorld, testing::Values(WorldCase{"Porter", porter_kind, {}}),
                         testing::PrintToStringParamName());

Recording porter_recording(const std::function<void(Actor&)>& steps) {
  const ScriptedWorld world([&](Actor& actor, Split /*split*/, std::uint64_t /*seed*/) {
    steps(actor);
    return Ending{7, {3}, "Done"};
  });
  return world.record(program_for(world, porter), Split::test, 0);
}

TEST(EpisodeWorld, AnEventByHandMeetsTheGuardsAndItsActionsOpenTheNextTick) {
  const ScriptedWorld world([](Actor& actor, Split /*split*/, std::uint64_t /*seed*/) {
    actor.set_guard(1, true);
    actor.start();
    actor.draw({});
    actor.advance();
    return Ending{.metrics = {static_cast<std::int32_t>(actor.actions().size())}};
  });
  const std::vector<Intervention> script{{0, std::string("ring")}};
  const LiveEpisode live =
      play_live(world, program_for(world, porter).chart(), script, Split::test, 0);
  EXPECT_THAT(live.recording.metrics, ElementsAre(2));
}

TEST(EpisodeWorld, AnActorSpeaksInThePalettesPositions) {
  const Recording recording = porter_recording([](Actor& actor) {
    actor.start();
    actor.send(1);
    EXPECT_EQ(actor.activity(), 0U);
    actor.draw({});
    actor.set_guard(1, true);
    actor.send(1);
    EXPECT_THAT(std::vector(actor.actions().begin(), actor.actions().end()), ElementsAre(1, 0));
    actor.advance();
    EXPECT_TRUE(actor.actions().empty());
    EXPECT_EQ(actor.activity(), 1U);
    actor.draw({});
    actor.advance();
    EXPECT_THAT(std::vector(actor.actions().begin(), actor.actions().end()), ElementsAre(0));
    actor.draw({});
  });
  ASSERT_EQ(recording.frames.size(), 3U);
  EXPECT_THAT(recording.frames[0].fired, ElementsAre());
  EXPECT_THAT(recording.frames[1].events, ElementsAre("ring"));
  EXPECT_THAT(recording.frames[1].fired, ElementsAre(0));
  EXPECT_THAT(recording.frames[1].activities, ElementsAre("open"));
  EXPECT_THAT(recording.frames[2].events, ElementsAre());
  EXPECT_THAT(recording.frames[2].fired, ElementsAre(1));
  EXPECT_THAT(recording.frames[2].activities, ElementsAre("shut"));
}

TEST(EpisodeWorld, RefusesAnOffsetThatLeavesItsCell) {
  const auto drawn = [](Offset of_entity, Offset of_line) {
    return porter_recording([&](Actor& actor) {
      actor.start();
      actor.draw({{.offset = of_entity}}, {{.to_offset = of_line}});
    });
  };
  EXPECT_EQ(drawn({0.5, -0.5}, {}).frames.at(0).entities.at(0).offset, (Offset{0.5, -0.5}));
  EXPECT_THROW(drawn({0.51, 0}, {}), std::logic_error);
  EXPECT_THROW(drawn({}, {0, std::nan("")}), std::logic_error);
}

TEST(EpisodeWorld, NoGuardOrStateOutlastsItsEpisode) {
  const ScriptedWorld world([](Actor& actor, Split /*split*/, std::uint64_t seed) {
    if (seed == 0) actor.set_guard(1, true);
    actor.start();
    actor.send(1);
    return Ending{static_cast<std::int32_t>(actor.activity()),
                  {static_cast<std::int32_t>(actor.actions().size())}};
  });
  EXPECT_EQ(play_all(world, {program_for(world, porter)}, {0, 1}), (Played{{1, 0}, {2, 0}}));
}

TEST(EpisodeWorld, AnAbandonedBatchEndsWithTheEpisodeUnderWay) {
  std::atomic<bool> abandoned = false;
  const ScriptedWorld world([&](Actor& actor, Split /*split*/, std::uint64_t /*seed*/) {
    actor.start();
    abandoned = true;
    return Ending{7, {3}};
  });
  const std::vector programs = {program_for(world, porter)};
  Played played{{0, 0}, {0, 0}};
  world.play({.programs = programs, .episodes = first_episodes(2), .abandoned = &abandoned},
             {played.scores, played.metrics});
  EXPECT_EQ(played, (Played{{7, 0}, {3, 0}}));
}

TEST(EpisodeWorld, AWorldThatDrawsNothingHasAReplayOfOneFrame) {
  const Recording recording = porter_recording([](Actor& actor) { actor.start(); });
  EXPECT_EQ(recording.frames.size(), 1U);
  EXPECT_EQ(recording.grid.size(), 1U);
  EXPECT_EQ(recording.score, 7);
  EXPECT_EQ(recording.outcome, "Done");
}

TEST(EpisodeWorld, MisuseIsNamed) {
  const auto names = [](const std::string& words) {
    return testing::ThrowsMessage<std::logic_error>(testing::HasSubstr(words));
  };
  const auto once_started = [](const std::function<void(Actor&)>& step) {
    return [step] {
      porter_recording([&](Actor& actor) {
        actor.start();
        step(actor);
      });
    };
  };
  EXPECT_THAT([] { porter_recording([](Actor& actor) { actor.send(0); }); }, names("start()"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.send(2); }), names("event number 2"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.set_guard(2, true); }),
              names("guard number 2"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.activity(1); }), names("channel number 1"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.draw({{1, {}}}); }), names("look number 1"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.draw({{0, {1, 0}}}); }), names("at (1, 0)"));
  EXPECT_THAT(once_started([](Actor& actor) { actor.set_scenery({{}}, 2, 2, {0}); }),
              names("2x2 scenery has 1 cells"));

  const ScriptedWorld forgetful([](Actor& actor, Split /*split*/, std::uint64_t /*seed*/) {
    actor.start();
    return Ending{};
  });
  EXPECT_THAT([&] { play_all(forgetful, {program_for(forgetful, porter)}, {0}); },
              names("0 metrics, but its palette has 1"));
}

}  // namespace
}  // namespace evochart::sim
