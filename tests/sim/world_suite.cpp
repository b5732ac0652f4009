#include "tests/sim/world_suite.hpp"

#include <cmath>
#include <set>
#include <thread>

#include <fmt/format.h>

#include "hsm/formats/syntax/expression.hpp"
#include "sim/live/live_episode.hpp"
#include "sim/palette/faults.hpp"
#include "sim/palette/names.hpp"
#include "sim/random.hpp"
#include "sim/replay/agents.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::sim {
namespace {

// Four states that use the palette at random.
hsm::Chart chart_from_palette(const Palette& palette, Random& random) {
  constexpr hsm::StateId states = 4;
  hsm::Draft draft{.states = {{.name = "Root"}}};
  for (hsm::StateId id = 1; id <= states; ++id) {
    hsm::State state{.name = "S" + std::to_string(id), .parent = hsm::root};
    for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
      const std::size_t activity = random.below(palette.channels[channel].activities.size());
      if (random.chance(0.8)) state.activities.push_back(activity_of(palette, channel, activity));
    }
    draft.states.push_back(std::move(state));
    for (int i = 0; i < 4; ++i) {
      hsm::Transition transition{.source = id, .targets = {1 + random.below(states)}};
      if (i == 0 && palette.longest_timer > 0) {
        transition.after = 1 + random.below(palette.longest_timer);
      } else {
        transition.events = {random.pick(palette.events).name};
      }
      if (!palette.guards.empty() && random.chance(0.3)) {
        transition.guard = {.kind = hsm::Expression::Kind::guard,
                            .name = random.pick(palette.guards).name};
      }
      if (i == 1 && !palette.senses.empty()) {
        const Sense& sense = random.pick(palette.senses);
        transition.events.clear();
        transition.when = true;
        transition.guard = hsm::read_expression(
            fmt::format("{} < {}", sense.name, (3 * sense.low + sense.high) / 4));
      }
      if (!palette.actions.empty()) {
        transition.actions = {{.name = random.pick(palette.actions).name}};
      }
      draft.transitions.push_back(std::move(transition));
    }
  }
  return adopt(palette, hsm::Chart(std::move(draft)));
}

std::vector<hsm::Program> suite_programs(const World& world,
                                         hsm::Engine engine = hsm::Engine::table) {
  Random random(1, Purpose::breeding);
  std::vector<hsm::Program> programs;
  if (const auto chart = world.hand_designed()) programs.emplace_back(*chart, engine);
  while (programs.size() < 10) {
    programs.emplace_back(chart_from_palette(world.palette(), random), engine);
  }
  return programs;
}

Played one_result(const Played& all, std::size_t at) {
  const std::size_t count = all.metrics.size() / all.scores.size();
  const auto metrics = std::span(all.metrics).subspan(at * count, count);
  return {{all.scores[at]}, {metrics.begin(), metrics.end()}};
}

TEST_P(AnyWorld, GivesTheSameResultsWhenMadeAgain) {
  const auto world = make();
  const auto programs = suite_programs(*world);
  const Played played = play_all(*world, programs, first_episodes(8));
  EXPECT_EQ(play_all(*make(), programs, first_episodes(8)), played);
  EXPECT_GT(std::set(played.scores.begin(), played.scores.end()).size(), 1U);
}

TEST_P(AnyWorld, ScoresAnEpisodeAloneAsInAnyBatch) {
  const auto world = make();
  const auto programs = suite_programs(*world);
  const Played all = play_all(*world, programs, first_episodes(4));
  for (std::size_t at = all.scores.size(); at-- > 0;) {
    EXPECT_EQ(play_all(*world, {programs[at / 4]}, {at % 4}), one_result(all, at)) << at;
  }
}

TEST_P(AnyWorld, GivesTheSameResultsOnBothEngines) {
  const auto world = make();
  EXPECT_EQ(play_all(*world, suite_programs(*world, hsm::Engine::reference), first_episodes(16)),
            play_all(*world, suite_programs(*world), first_episodes(16)));
}

TEST_P(AnyWorld, GivesThreadsThatPlayAtOnceTheSameResults) {
  const auto world = make();
  const auto programs = suite_programs(*world);
  std::vector<Played> results(3);
  {
    std::vector<std::jthread> threads;
    threads.reserve(results.size());
    for (Played& result : results) {
      threads.emplace_back([&] { result = play_all(*world, programs, first_episodes(4)); });
    }
  }
  EXPECT_THAT(results, testing::Each(play_all(*world, programs, first_episodes(4))));
}

TEST_P(AnyWorld, VariesItsEpisodesUnlessItIsDeterministic) {
  const auto world = make();
  const auto programs = suite_programs(*world);
  const Played first = play_all(*world, programs, {1, 2, 3, 4});
  EXPECT_EQ(play_all(*world, programs, {5, 6, 7, 8}) == first, world->deterministic());
  EXPECT_EQ(play_all(*world, programs, {1, 2, 3, 4}, Split::test) == first, world->deterministic());
}

void expect_drawable(const Recording& recording, const Palette& palette) {
  EXPECT_EQ(static_cast<int>(recording.grid.size()), recording.width * recording.height);
  EXPECT_LT(std::ranges::max(recording.grid), recording.looks.size());
  EXPECT_FALSE(recording.outcome.empty());
  ASSERT_GE(recording.frames.size(), 2U);
  const std::vector<Life> lives = lives_in(recording);
  ASSERT_FALSE(lives.empty());
  if (recording.agents.empty()) {
    ASSERT_EQ(lives[0].frames.size(), recording.frames.size());
  }
  for (const Life& life : lives) {
    for (const Frame& frame : life.frames) {
      ASSERT_EQ(frame.activities.size(), palette.channels.size());
      ASSERT_FALSE(frame.active.empty());
      ASSERT_EQ(frame.senses.size(), palette.senses.size());
    }
  }
  for (const Frame& frame : recording.frames) {
    for (const Entity& entity : frame.entities) {
      ASSERT_LT(entity.look, recording.looks.size());
      ASSERT_TRUE(entity.at.x >= 0 && entity.at.x < recording.width);
      ASSERT_TRUE(entity.at.y >= 0 && entity.at.y < recording.height);
    }
    for (const Line& line : frame.lines) ASSERT_LT(line.look, recording.looks.size());
  }
}

TEST_P(AnyWorld, RecordsWhatItScores) {
  const auto world = make();
  const auto programs = suite_programs(*world);
  const Played all = play_all(*world, programs, first_episodes(3), Split::test);
  for (std::size_t at = 0; at < all.scores.size(); ++at) {
    const Recording recording = world->record(programs[at / 3], Split::test, at % 3);
    EXPECT_EQ((Played{{recording.score}, recording.metrics}), one_result(all, at)) << at;
    expect_drawable(recording, world->palette());
  }
}

// `switches`, then each activity's share, in the units of their metrics.
std::vector<std::int32_t> conduct_seen_in(const Recording& recording, const Palette& palette) {
  std::vector<Frame> ticks;
  double switches = 0;
  for (const Life& life : lives_in(recording)) {
    ticks.insert(ticks.end(), life.ticks.begin(), life.ticks.end());
    for (std::size_t at = 1; at < life.ticks.size(); ++at) {
      switches += life.ticks[at].activities != life.ticks[at - 1].activities ? 1 : 0;
    }
  }
  const auto share = [&](double count) {
    return static_cast<std::int32_t>(
        std::lround(count * 10'000 / static_cast<double>(ticks.size())));
  };
  std::vector<std::int32_t> metrics = {share(switches)};
  for (const std::string& name : activity_names(palette)) {
    double running = 0;
    for (const Frame& frame : ticks)
      running += static_cast<double>(std::ranges::count(frame.activities, name));
    metrics.push_back(share(running));
  }
  return metrics;
}

TEST_P(AnyWorld, HasTheConductThatItsFramesShowIfItHasActivities) {
  const auto world = with_conduct(make());
  const Palette& own = without_conduct(*world).palette();
  ASSERT_EQ(world->palette().metrics.size() == own.metrics.size(), own.channels.empty());
  if (own.channels.empty()) return;
  const auto programs = suite_programs(*world);
  const Played all = play_all(*world, programs, first_episodes(3), Split::test);
  for (std::size_t at = 0; at < all.scores.size(); ++at) {
    const Recording recording = world->record(programs[at / 3], Split::test, at % 3);
    std::vector<std::int32_t> expected = recording.metrics;
    std::ranges::copy(conduct_seen_in(recording, own), std::back_inserter(expected));
    std::vector<std::int32_t> found = one_result(all, at).metrics;
    found.resize(expected.size());
    EXPECT_EQ(found, expected) << at;
  }
}

// What a frame shows of the world, and with `of_chart` of the chart too.
std::vector<std::string> frames_in_words(const Recording& recording, bool of_chart) {
  using testing::PrintToString;
  std::vector<std::string> frames;
  for (const Frame& frame : recording.frames) {
    std::string& words = frames.emplace_back(PrintToString(frame.activities));
    for (const Entity& entity : frame.entities) {
      words += PrintToString(std::tuple(entity.look, entity.at.x, entity.at.y, entity.label));
    }
    if (of_chart) words += PrintToString(std::tuple(frame.events, frame.fired, frame.active));
  }
  return frames;
}

LiveEpisode played_live(const World& world, const hsm::Chart& chart,
                        const std::vector<Intervention>& script) {
  return play_live(world, chart, script, Split::test, 1);
}

TEST_P(AnyWorld, PlaysLiveAsItRecordsUntilSomethingChanges) {
  const auto world = make();
  ASSERT_TRUE(takes_interventions(*world));
  const hsm::Program program = suite_programs(*world).at(1);
  const hsm::Chart& chart = program.chart();
  const Recording recording = world->record(program, Split::test, 1);
  const LiveEpisode live = played_live(*world, chart, {});
  EXPECT_EQ(frames_in_words(live.recording, true), frames_in_words(recording, true));
  EXPECT_EQ(live.recording.score, recording.score);
  EXPECT_THAT(live.details.at(0).entered, testing::IsSupersetOf({0, 1}));

  hsm::Draft renamed = chart.draft();
  renamed.states[recording.frames.at(2).active.front()].name = "Renamed";
  const LiveEpisode edited = played_live(*world, chart, {{2, hsm::Chart(renamed)}});
  EXPECT_EQ(frames_in_words(edited.recording, false), frames_in_words(recording, false));
  EXPECT_EQ(edited.details.at(1).version, 0U);
  EXPECT_EQ(edited.details.back().version, 1U);
}

TEST_P(AnyWorld, TakesAnEditAndAnEventInTheFrameOfTheirTick) {
  const auto world = make();
  const hsm::Chart listener =
      program_for(*world, "R:\n A:\n - * >> B\n B:\n - * >> C\n C:").chart();
  const LiveEpisode live = played_live(*world, program_for(*world, "Idle:").chart(),
                                       {{2, listener}, {2, world->palette().events.front().name}});
  EXPECT_THAT(live.recording.frames.at(1).active, testing::ElementsAre(0));
  EXPECT_THAT(live.recording.frames.at(2).active,
              testing::ElementsAre(1 + listener.find_state("B")));
}

TEST_P(AnyWorld, NamesAndExplainsEachThingInItsPaletteOnce) {
  const auto world = make();
  const Palette& palette = world->palette();
  const auto expect_distinct = [](const auto& things) {
    std::set<std::string> names;
    for (const auto& thing : things) {
      EXPECT_THAT(thing.name, testing::MatchesRegex(R"([a-z][a-z0-9_.]*(\.\*(\.[a-z]+)?)?)"));
      EXPECT_TRUE(names.insert(thing.name).second) << thing.name;
      EXPECT_FALSE(thing.help.empty()) << thing.name;
    }
  };
  std::vector<Activity> activities;
  for (const Channel& channel : palette.channels) {
    EXPECT_FALSE(channel.activities.empty());
    activities.insert(activities.end(), channel.activities.begin(), channel.activities.end());
  }
  for (const Activity& activity : activities) {
    EXPECT_THAT(activity.colour, testing::MatchesRegex("#[0-9a-f]{6}"));
  }
  expect_distinct(activities);
  expect_distinct(palette.events);
  expect_distinct(palette.guards);
  expect_distinct(palette.senses);
  expect_distinct(palette.actions);
  expect_distinct(palette.metrics);
  expect_distinct(GetParam().kind().keys);
  EXPECT_GT(palette.score_scale, 0);
  EXPECT_EQ(palette_fault(palette), std::nullopt);
}

TEST_P(AnyWorld, ExplainsEachOfItsKeysInAPhrase) {
  for (const Key& key : GetParam().kind().keys) {
    EXPECT_THAT(key.help, testing::Not(testing::ContainsRegex(R"(\.( |$))"))) << key.name;
  }
}

TEST_P(AnyWorld, AcceptsTheDefaultOfEachOfItsKeys) {
  const WorldKind kind = GetParam().kind();
  Settings settings(kind.keys);
  for (const Key& key : kind.keys) {
    EXPECT_THAT(key.name, testing::StartsWith("world."));
    std::string name = key.name;
    if (key.is_open_table()) name.replace(name.find('*'), 1, "member");
    EXPECT_NO_THROW(settings.set(name, key.fallback)) << name;
  }
}

}  // namespace
}  // namespace evochart::sim
