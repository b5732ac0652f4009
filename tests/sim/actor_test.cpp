// Several actors in an episode, and the short cuts that an unwatched actor takes.
#include "sim/actor.hpp"

#include "sim/live/live_episode.hpp"
#include "sim/replay/recorder.hpp"
#include "tests/hsm/random_charts.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;

// A world whose episode is a test's own steps.
class Watchpost final : public EpisodeWorld {
 public:
  explicit Watchpost(std::function<void(Actor&)> steps) : steps_(std::move(steps)) {}

  const Palette& palette() const override { return palette_; }
  Ending play_episode(Actor& actor, Split /*split*/, std::uint64_t /*seed*/) const override {
    steps_(actor);
    return {};
  }

 private:
  Palette palette_{.events = {{"noise"}, {"relief"}},
                   .guards = {{"dark"}},
                   .actions = {{"shout"}, {"salute"}},
                   .channels = {{"stance", {{"rest"}, {"stare"}, {"run"}}}},
                   .longest_timer = 4};
  std::function<void(Actor&)> steps_;
};

constexpr std::string_view sentinel = R"(
Sentinel:
  Calm:
    - noise [dark] / shout >> Wary
  Wary:
    - do stare
    - after 3 >> Calm
)";

std::vector<std::uint32_t> calls_of(const Actor& actor) {
  return {actor.actions().begin(), actor.actions().end()};
}

// Runs the steps for two scores, for a replay and as a live episode, which must make no difference.
void play_every_way(std::string_view chart, const std::function<void(Actor&)>& steps) {
  int episodes = 0;
  const Watchpost world([&](Actor& actor) {
    SCOPED_TRACE(episodes++);
    steps(actor);
  });
  const hsm::Program program = program_for(world, chart);
  play_all(world, {program}, {0, 1});
  world.record(program, Split::test, 0);
  EXPECT_EQ(play_live(world, program.chart(), {}, Split::test, 0).fault, "");
  EXPECT_EQ(episodes, 4);
}

TEST(Actors, HaveTheirOwnGuardsStatesAndActions) {
  play_every_way(sentinel, [](Actor& first) {
    first.set_guard(0, true);
    Actor second = first.spawn();
    first.start();
    second.start();
    first.send(0);
    second.send(0);
    EXPECT_EQ(first.activity(), 1U);
    EXPECT_THAT(calls_of(first), ElementsAre(0));
    EXPECT_EQ(second.activity(), 0U);
    EXPECT_THAT(calls_of(second), ElementsAre());
  });
}

TEST(Actors, ArriveAndLeaveMidwayWithTimersOfTheirOwn) {
  play_every_way(sentinel, [](Actor& first) {
    std::vector<Actor> squad;
    squad.push_back(std::move(first));
    std::string seen;
    for (int tick = 0; tick < 6; ++tick) {
      if (tick == 1 || tick == 2) squad.push_back(squad.back().spawn());
      if (tick <= 2) {
        squad.back().set_guard(0, true);
        squad.back().start();
      }
      if (tick == 4) squad.erase(squad.begin());
      for (Actor& member : squad) {
        member.advance();
        if (tick <= 2) member.send(0);
        seen += std::to_string(member.activity());
      }
      seen += ' ';
      squad.back().draw({});
    }
    EXPECT_EQ(seen, "1 11 111 011 01 00 ");
  });
}

TEST(Actors, AReplayShowsTheChartOfTheFirst) {
  const Watchpost world([](Actor& first) {
    Actor second = first.spawn();
    first.start();
    second.set_guard(0, true);
    second.start();
    first.send(1);
    second.send(0);
    second.draw({});
  });
  const Frame frame = world.record(program_for(world, sentinel), Split::test, 0).frames.at(0);
  EXPECT_THAT(frame.events, ElementsAre("relief"));
  EXPECT_THAT(frame.fired, ElementsAre());
  EXPECT_THAT(frame.activities, ElementsAre("rest"));
}

TEST(Actors, ALiveEditReachesThemAllAndAnEventByHandOnlyTheFirst) {
  std::vector<std::uint32_t> activities;
  const Watchpost world([&](Actor& first) {
    first.spawn().start();  // dropped at once
    Actor wary = first.spawn();
    Actor waiting = first.spawn();
    first.start();
    wary.set_guard(0, true);
    wary.start();
    wary.send(0);
    first.draw({});
    Actor late = wary.spawn();
    waiting.start();
    late.start();
    activities = {first.activity(), wary.activity(), waiting.activity(), late.activity()};
  });
  const hsm::Program edited = program_for(
      world, "Sentinel:\n - relief >> Off\n Calm:\n - do stare\n Wary:\n - do run\n Off:");
  const std::vector<Intervention> script{{0, edited.chart()}, {0, std::string("relief")}};
  play_live(world, program_for(world, sentinel).chart(), script, Split::test, 0);
  EXPECT_THAT(activities, ElementsAre(0, 2, 1, 1));
}

TEST(Actors, ATimerRunsFromTheTickOfItsEventHoweverLongNothingHappened) {
  play_every_way(sentinel, [](Actor& actor) {
    actor.set_guard(0, true);
    actor.start();
    for (int tick = 0; tick < 10; ++tick) actor.advance();
    actor.send(0);
    actor.advance();
    actor.send(1);
    actor.advance();
    EXPECT_EQ(actor.activity(), 1U);
    actor.advance();
    EXPECT_EQ(actor.activity(), 0U);
  });
}

TEST(Actors, AChartThatOnlyCallsActionsListsAllOfATicksInOrder) {
  const std::string_view chart =
      "R:\n - entry / salute\n A:\n - noise / shout, salute >> B\n B:\n - relief / shout >> A";
  play_every_way(chart, [](Actor& actor) {
    actor.start();
    actor.send(0);
    EXPECT_THAT(calls_of(actor), ElementsAre(1, 0, 1));
    actor.advance();
    EXPECT_THAT(calls_of(actor), ElementsAre());
    for (const std::size_t event : {1, 1, 0}) actor.send(event);
    EXPECT_THAT(calls_of(actor), ElementsAre(0, 0, 1));
    EXPECT_EQ(actor.activity(), 0U);
    EXPECT_THROW(actor.send(2), std::logic_error);
    EXPECT_THROW(actor.spawn().send(0), std::logic_error);
    EXPECT_THROW(actor.spawn().advance(), std::logic_error);
  });
}

// Every name that the chart uses.
Palette palette_of_names_in(const hsm::Chart& chart) {
  const hsm::Index& index = chart.index();
  Palette palette{.events = {{"unheard"}}, .guards = {{"unasked"}}, .longest_timer = 9};
  for (const std::string& name : index.events.all().subspan(1)) palette.events.push_back({name});
  for (const std::string& name : index.guards.all()) palette.guards.push_back({name});
  for (const std::string& name : index.actions.all()) palette.actions.push_back({name});
  for (hsm::ChannelId id = 0; id < index.channels.size(); ++id) {
    palette.channels.push_back({index.channels[id], {{"idle"}}});
  }
  for (hsm::ActivityId id = 0; id < index.activities.size(); ++id) {
    palette.channels[index.channel_of[id]].activities.push_back({index.activities[id]});
  }
  return palette;
}

// The actions and activities after each of a seed's random calls, until the chart loops.
std::vector<std::vector<std::uint32_t>> after_random_calls(Actor actor, const Palette& palette,
                                                           std::uint64_t seed) {
  std::vector<std::vector<std::uint32_t>> seen;
  Random random = luck(Split::test, seed);
  try {
    for (int call = 0; call < 100; ++call) {
      const std::uint32_t pick = random.below(20);
      if (call == 0 || pick == 0) {
        actor.start();
      } else if (pick < 10) {
        actor.advance();
      } else if (pick < 17) {
        actor.send(random.below(palette.events.size()));
      } else {
        actor.set_guard(random.below(palette.guards.size()), call % 2 == 0);
      }
      seen.push_back(calls_of(actor));
      for (std::size_t at = 0; at < palette.channels.size(); ++at) {
        seen.back().push_back(actor.activity(at));
      }
    }
  } catch (const LoopError&) {
    seen.emplace_back();
  }
  return seen;
}

TEST(Actors, TheShortCutsOfAnUnwatchedOneChangeNothingOnRandomCharts) {
  const hsm::RandomChartOptions only_calls{.timers = false,
                                           .guards = false,
                                           .variables = false,
                                           .branches = false,
                                           .logs = false,
                                           .activities = false,
                                           .eventless = false,
                                           .raises = false,
                                           .sends = false};
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const hsm::Chart chart = hsm::random_chart(
        seed, seed % 3 == 0 ? only_calls : hsm::RandomChartOptions{.eventless = seed % 3 == 1});
    const Palette palette = palette_of_names_in(chart);
    const hsm::Program program(chart);
    Recorder recorder(palette, program);
    ASSERT_EQ(after_random_calls(Actor(palette, program), palette, seed),
              after_random_calls(recorder.first_actor(), palette, seed))
        << hsm::write_notation(chart);
  }
}

}  // namespace
}  // namespace evochart::sim
