// A C++ world with two roles, one of them a squad whose members come and go.
#include "sim/roles.hpp"

#include "sim/episode_world.hpp"
#include "sim/replay/agents.hpp"
#include "sim/replay/usage.hpp"
#include "sim/wrappers/conduct.hpp"
#include "tests/sim/world_suite.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;

Role rope_role(const std::string& name, const std::string& verb) {
  return {name,
          {.events = {{"whistle", "The referee blows."}},
           .channels = {{"rope", {{"rest", "#000000", "Rests."}, {verb, "#ffffff", "Works."}}}},
           .longest_timer = 4}};
}

// Of six ticks, one puller is there for the first three and another for the last four. The script
// holds on every tick.
class TugOfWar final : public EpisodeWorld {
 public:
  TugOfWar(const Settings& settings, Inputs& inputs)
      : roles_({rope_role("puller", "pull"), rope_role("holder", "hold")}, settings, inputs) {}

  const Palette& palette() const override { return roles_.palette(); }
  const Roles* roles() const override { return &roles_; }

  Ending play_episode(Actor& actor, Split split, std::uint64_t seed) const override {
    const auto arrival = [&](std::size_t role) {
      std::optional<Actor> made = roles_.actor_for(role, actor);
      if (made) made->start();
      return made;
    };
    Random random = luck(split, seed);
    std::array<std::optional<Actor>, 3> agents = {arrival(0), std::nullopt, arrival(1)};
    std::int32_t rope = 0;
    actor.draw({});
    for (int tick = 1; tick <= 6; ++tick) {
      if (tick == 3) agents[1] = arrival(0);
      const bool whistles = random.chance(0.3);
      for (std::optional<Actor>& agent : agents) {
        if (!agent) continue;
        agent->advance();
        if (whistles) agent->send(0);
        rope += static_cast<std::int32_t>(agent->activity()) * (&agent == &agents[2] ? -1 : 1);
      }
      rope -= agents[2] ? 0 : 1;
      if (tick == 3) agents[0].reset();
      actor.draw({});
    }
    return {.score = roles_.evolving() == 0 ? rope : -rope, .outcome = "Time"};
  }

 private:
  Roles roles_;
};

WorldKind tug_kind() {
  return {"tug", role_keys({"puller", "holder"}), [](const Settings& settings, Inputs& inputs) {
            inputs.files["slow.chart"] = "Slow:\n  A:\n    - after 3 >> B\n  B:\n    - do hold\n";
            return std::make_unique<TugOfWar>(settings, inputs);
          }};
}

INSTANTIATE_TEST_SUITE_P(Roles, AnyWorld,
                         testing::Values(WorldCase{
                             "TugOfWar", tug_kind, {{"holder.chart", "slow.chart"}}}),
                         testing::PrintToStringParamName());

constexpr std::string_view late_puller = "P:\n  A:\n    - after 2 >> B\n  B:\n    - do pull\n";

TEST(Roles, ARivalsChartTakesThePlaceOfTheScript) {
  const auto score = [](const Changes& changes, std::string_view chart) {
    const auto world = make_world(tug_kind(), changes);
    return play_all(*world, {program_for(*world, chart)}, {0}).scores.at(0);
  };
  EXPECT_EQ(score({}, late_puller), 2 + 3 - 6);
  EXPECT_EQ(score({{"holder.chart", "slow.chart"}}, late_puller), 2 + 3 - 4);
  EXPECT_EQ(score({{"role", "holder"}}, "H:\n  - do hold\n"), 6);
}

TEST(Roles, ARecordingFollowsEachAgentFromHisStartToHisStop) {
  const auto world = make_world(tug_kind(), {{"holder.chart", "slow.chart"}});
  const hsm::Program program = program_for(*world, late_puller);
  const Recording recording = world->record(program, Split::test, 0);
  ASSERT_THAT(agent_names(recording), ElementsAre("Puller 1", "Holder", "Puller 2"));
  const auto doings = [&](std::size_t agent) {
    std::string letters;
    for (const Frame& frame : seen_by(recording, agent).frames) {
      letters += frame.activities.empty() ? '-' : frame.activities[0][0];
    }
    return letters;
  };
  EXPECT_EQ(doings(0), "rrpp---");
  EXPECT_EQ(doings(1), "rrrhhhh");
  EXPECT_EQ(doings(2), "---rppp");
  UsageCount count(program.chart());
  count.add(recording);
  EXPECT_THAT(std::move(count).finish().firings, ElementsAre(2));
}

TEST(Roles, TicksAndConductAreThoseOfTheWholeSquadAndNotOfItsRival) {
  const auto world = with_conduct(make_world(tug_kind(), {{"holder.chart", "slow.chart"}}));
  const std::vector programs = {program_for(*world, late_puller)};
  std::vector<std::int32_t> scores(2);
  std::vector<std::int32_t> metrics(6);
  std::vector<Trace> traces(2);
  world->play({programs, first_episodes(2)}, {scores, metrics, traces});
  EXPECT_EQ(traces[1].ticks, 3U + 4);
  EXPECT_THAT(std::span(metrics).last(3),
              ElementsAre(share_of(2, 7), share_of(2, 7), share_of(5, 7)));
}

TEST(Roles, ASquadThatNeverCameDidNothing) {
  const auto world = make_world(tug_kind());
  Actor first(world->palette(), program_for(*world, late_puller));
  world->roles()->actor_for(1, first);
  std::vector<std::int32_t> score(1);
  std::vector<std::int32_t> conduct(4);
  first.report({.scores = score, .conduct = conduct}, 0);
  EXPECT_THAT(conduct, ElementsAre(1, 0, 0, 0));
}

TEST(Roles, AStoppedActorMustBeStartedAgainAndForgetsItsLastActions) {
  const Palette palette{.events = {{"poke", ""}}, .actions = {{"jump", ""}}};
  Actor actor(palette, hsm::Program(adopt(palette, hsm::read_notation("A:\n  - poke / jump\n"))));
  actor.start();
  actor.send(0);
  actor.start();
  EXPECT_TRUE(actor.actions().empty());
  actor.stop();
  EXPECT_THROW(actor.advance(), std::logic_error);
  EXPECT_THROW(actor.send(0), std::logic_error);
  actor.start();
  actor.send(0);
  EXPECT_EQ(actor.actions().size(), 1U);
}

}  // namespace
}  // namespace evochart::sim
