#include <fmt/format.h>
#include <hwy/targets.h>

#include "sim/chase/chase.hpp"
#include "sim/chase/lanes_cache.hpp"
#include "sim/chase/lanes_chart.hpp"
#include "sim/random.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

// Writes charts such as the search breeds: nested and parallel states, guards and short timers.
class ChaseChartWriter {
 public:
  ChaseChartWriter(const Palette& palette, Random& random)
      : palette_(palette), random_(random), states_(2 + random.below(9)) {}

  std::string write() {
    std::vector<std::size_t> depths{0, 1};
    while (depths.size() < states_) depths.push_back(1 + random_.below(depths.back() + 1));
    depths.push_back(0);
    for (std::size_t state = 0; state < states_; ++state) {
      const bool parallel = depths[state + 1] > depths[state] && random_.chance(0.4);
      const std::string indent(2 * depths[state], ' ');
      text_ += fmt::format("{}S{}:{}\n", indent, state, parallel ? " parallel" : "");
      write_body(indent + "  - ");
    }
    return text_;
  }

 private:
  void write_body(const std::string& lead) {
    if (random_.chance(0.8)) {
      text_ += lead + "do " + random_.pick(palette_.channels[0].activities).name + "\n";
    }
    if (random_.chance(0.3)) {
      text_ += lead + "do " + random_.pick(palette_.channels[1].activities).name + " on posture\n";
    }
    for (std::uint32_t left = random_.below(4); left > 0; --left) {
      text_ += lead;
      text_ += random_.chance(0.35) ? fmt::format("after {}", 1 + random_.below(6) * left * left)
                                    : random_.pick(palette_.events).name;
      if (random_.chance(0.4)) {
        text_ += " [" + condition();
        if (random_.chance(0.4)) text_ += " || " + condition();
        text_ += "]";
      }
      text_ += fmt::format(" >> S{}\n", random_.below(states_));
    }
  }

  std::string condition() {
    if (random_.chance(0.15)) return fmt::format("In(S{})", random_.below(states_));
    const std::string sign = random_.chance(0.5) ? "!" : "";
    return sign + random_.pick(palette_.guards).name;
  }

  const Palette& palette_;
  Random& random_;
  std::size_t states_;
  std::string text_;
};

Changes random_chase_rules(Random& random) {
  Changes changes{// The last is too large for a table.
                  {"maps", Texts{"generate:rooms:16x16", "generate:maze:9x13",
                                 "generate:pillars:14x9", "generate:rooms:100x80"}},
                  {"generated_maps", 2},
                  {"map_seed", std::int64_t{random.below(1000)}}};
  const std::vector<std::pair<std::string, std::size_t>> highest{{"ticks", 200},
                                                                 {"coins", 12},
                                                                 {"sight", 12},
                                                                 {"near_steps", 12},
                                                                 {"start_steps", 14},
                                                                 {"ann.range_steps", 8},
                                                                 {"ann.shot_ticks", 4},
                                                                 {"ann.shots", 4},
                                                                 {"ann.reload_ticks", 30},
                                                                 {"bob.hit_points", 6},
                                                                 {"bob.wounded_hits", 3},
                                                                 {"bob.crouch_step_ticks", 4},
                                                                 {"bob.crouch_seen_steps", 9}};
  for (const auto& [key, most] : highest) {
    changes.emplace_back(key, std::int64_t{1} + random.below(most));
  }
  for (const char* key : {"ann.hit_chance", "ann.stumble_chance", "bob.turn_chance"}) {
    changes.emplace_back(key, random.below(6) / 5.0);
  }
  return changes;
}

void expect_lanes_agree(const World& world, const std::vector<hsm::Program>& programs,
                        std::size_t count) {
  const std::vector<std::uint64_t> episodes = first_episodes(count);
  Played singly;
  singly.scores.resize(programs.size() * count);
  singly.metrics.resize(singly.scores.size() * world.palette().metrics.size());
  world.play({.programs = programs, .episodes = episodes, .side_by_side = false},
             {singly.scores, singly.metrics});
  for (std::int64_t rest = hwy::SupportedTargets(); rest != 0; rest &= rest - 1) {
    const std::int64_t target = rest & -rest;
    // The baseline stays on offer, for a target that the lanes were not compiled for.
    hwy::SetSupportedTargetsForTest(target | HWY_STATIC_TARGET);
    EXPECT_TRUE(play_all(world, programs, episodes) == singly) << hwy::TargetName(target);
  }
  hwy::SetSupportedTargetsForTest(0);
}

TEST(ChaseLanes, AgreeWithOneEpisodeAtATimeOnEveryInstructionSet) {
  std::size_t charts = 0;
  std::size_t flat = 0;
  for (std::uint32_t round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    Random random(round, Purpose::breeding);
    const auto world = make_world(chase_kind(), random_chase_rules(random));
    const Palette& palette = world->palette();
    std::vector<hsm::Program> programs{hsm::Program(*world->hand_designed())};
    for (std::uint32_t left = random.below(40); left > 0; --left, ++charts) {
      programs.push_back(program_for(*world, ChaseChartWriter(palette, random).write()));
      flat += chase::FlatChart::flatten(palette, programs.back(), 200) ? 1 : 0;
    }
    expect_lanes_agree(*world, programs, 1 + random.below(40));
  }
  // Both kinds of chart were in the batches.
  EXPECT_GT(flat, charts * 3 / 4);
  EXPECT_LT(flat, charts);
}

TEST(ChaseLanes, AgreeWhenValidationEpisodesArePlayedAgain) {
  const auto world = make_world(chase_kind(), {{"maps", "generate:rooms:16x16"}});
  const auto play = [&](Batch batch, bool side_by_side) {
    batch.side_by_side = side_by_side;
    Played played;
    played.scores.resize(batch.programs.size() * batch.episodes.size());
    played.metrics.resize(played.scores.size() * world->palette().metrics.size());
    world->play(batch, {played.scores, played.metrics});
    return played;
  };
  // The lanes cannot play the last.
  const std::vector<hsm::Program> programs = {
      hsm::Program(*world->hand_designed()), program_for(*world, "Bob:\n  - do search\n"),
      program_for(*world, "Bob:\n  - do hunt\n  - noise / raise shot\n")};
  const std::vector<std::uint64_t> seeds = first_episodes(21);
  for (const std::size_t charts : {1U, 2U, 3U}) {
    for (const Split split : {Split::validation, Split::test}) {
      for (const std::size_t first : {0U, 1U}) {
        const Batch batch{std::span(programs).first(charts), std::span(seeds).subspan(first, 20),
                          split};
        EXPECT_TRUE(play(batch, true) == play(batch, false)) << charts << " charts from " << first;
      }
    }
  }
}

TEST(BoundedCache, ForgetsItsOldestValuesWhenFull) {
  struct Sized {
    std::size_t size = 0;
    std::size_t bytes() const { return size; }
  };
  chase::BoundedCache<int, Sized> cache(10);
  const auto add = [&](int key, std::size_t size) {
    cache.add(key, std::make_shared<const Sized>(Sized{size}));
  };
  for (const int key : {2, 1, 1, 3}) add(key, 4);
  EXPECT_FALSE(cache.find(2));
  EXPECT_TRUE(cache.find(1) && cache.find(3));
  add(4, 11);
  EXPECT_FALSE(cache.find(1) || cache.find(3) || cache.find(4));
}

TEST(ChaseLanes, LeaveChartsThatDoMoreThanChangeStateToTheMachine) {
  const auto world =
      make_world(chase_kind(), {{"maps", "generate:rooms:16x16"}, {"ticks", 50'000}});
  std::vector<hsm::Program> programs;
  for (const char* reaction : {"[ann_visible] >> B", "noise / raise shot", "after 40000 >> B"}) {
    programs.push_back(program_for(
        *world,
        fmt::format("Bob:\n  A:\n    - {}\n    - shot >> B\n  B:\n    - do hunt\n", reaction)));
    EXPECT_FALSE(chase::FlatChart::flatten(world->palette(), programs.back(), 50'000)) << reaction;
  }
  programs.emplace_back(*world->hand_designed());
  expect_lanes_agree(*world, programs, 20);
}

}  // namespace
}  // namespace evochart::sim
