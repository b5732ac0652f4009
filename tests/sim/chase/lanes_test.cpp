#include <fmt/format.h>
#include <hwy/targets.h>

#include "sim/chase/chase.hpp"
#include "sim/chase/lanes/cache.hpp"
#include "sim/chase/lanes/chart.hpp"
#include "sim/random.hpp"
#include "sim/wrappers/conduct.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

// Writes charts such as the search breeds: nested and parallel states, guards and short timers.
// With `numbers`, they also have senses, a named number and `when` rules.
class ChaseChartWriter {
 public:
  ChaseChartWriter(const Palette& palette, Random& random, bool numbers)
      : palette_(palette), random_(random), numbers_(numbers), states_(2 + random.below(9)) {}

  std::string write() {
    std::vector<std::size_t> depths{0, 1};
    while (depths.size() < states_) depths.push_back(1 + random_.below(depths.back() + 1));
    depths.push_back(0);
    for (std::size_t state = 0; state < states_; ++state) {
      const bool parallel = depths[state + 1] > depths[state] && random_.chance(0.4);
      const std::string indent(2 * depths[state], ' ');
      text_ += fmt::format("{}S{}:{}\n", indent, state, parallel ? " parallel" : "");
      if (state == 0 && numbers_) text_ += fmt::format("  - number n = {}\n", constant(8));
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
      if (numbers_ && random_.chance(0.4)) {
        text_ += "when " + condition();
        if (random_.chance(0.5)) text_ += (random_.chance(0.6) ? " && " : " || ") + condition();
        text_ += fmt::format(" >> S{}\n", random_.below(states_));
        continue;
      }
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

  // Tenths put many sums on their bounds, where rounding decides.
  std::string constant(double high) {
    const double units = random_.chance(0.5) ? 1 : 10;
    return fmt::format("{}", random_.below(static_cast<std::size_t>(high * units) + 2) / units);
  }

  std::string comparison() {
    // The last two cannot be facts.
    constexpr std::array forms{"{a} {op} {c}",
                               "{c} {op} {a}",
                               "{a} + {w} * {b} {op} {c}",
                               "{a} - {b} * {w} {op} {c}",
                               "{c} {op} -{w} * {b} + {a}",
                               "{w} * {a} {op} {b}",
                               "n - {a} {op} {w}",
                               "-{a} {op} -n * 2",
                               "{a}",
                               "ann_visible + wounded {op} 1",
                               "{a} * {b} {op} {c}",
                               "{a} {op} {b} + {w}"};
    constexpr std::array signs{"<", ">", "<", ">", "<=", ">=", "==", "!="};
    const char* form = forms[random_.below(forms.size() - (random_.chance(0.9) ? 2 : 0))];
    const Sense& a = random_.pick(palette_.senses);
    const Sense& b = random_.pick(palette_.senses);
    const char* sign = random_.pick(signs);
    const std::string weight = constant(2);
    const std::string bound = constant(random_.chance(0.9) ? a.high : 100);
    return fmt::format(fmt::runtime(form), fmt::arg("a", a.name), fmt::arg("b", b.name),
                       fmt::arg("op", sign), fmt::arg("w", weight), fmt::arg("c", bound));
  }

  std::string condition() {
    if (numbers_ && random_.chance(0.7)) {
      const std::string sign = random_.chance(0.2) ? "!" : "";
      return sign + "(" + comparison() + ")";
    }
    if (random_.chance(0.15)) return fmt::format("In(S{})", random_.below(states_));
    const std::string sign = random_.chance(0.5) ? "!" : "";
    return sign + random_.pick(palette_.guards).name;
  }

  const Palette& palette_;
  Random& random_;
  bool numbers_;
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

void expect_random_charts_to_agree(double share_with_numbers) {
  std::size_t charts = 0;
  std::size_t flat = 0;
  for (std::uint32_t round = 0; round < 24; ++round) {
    SCOPED_TRACE(round);
    Random random(round, Purpose::breeding);
    auto world = make_world(chase_kind(), random_chase_rules(random));
    if (round % 2 == 1) world = with_conduct(std::move(world));
    const Palette& palette = world->palette();
    std::vector<hsm::Program> programs{hsm::Program(*world->hand_designed())};
    for (std::uint32_t left = random.below(40); left > 0; --left, ++charts) {
      const bool numbers = share_with_numbers > 0 && random.chance(share_with_numbers);
      programs.push_back(program_for(*world, ChaseChartWriter(palette, random, numbers).write()));
      flat += chase::FlatChart::flatten(palette, programs.back(), 200) ? 1 : 0;
    }
    expect_lanes_agree(*world, programs, 1 + random.below(40));
  }
  // Both kinds of chart were in the batches.
  EXPECT_GT(flat, charts * 3 / 4);
  EXPECT_LT(flat, charts);
}

TEST(ChaseLanes, AgreeWithOneEpisodeAtATimeOnEveryInstructionSet) {
  expect_random_charts_to_agree(0);
}

TEST(ChaseLanes, AgreeOnChartsWithSensesAndWhenRules) { expect_random_charts_to_agree(0.85); }

hsm::Program pouncing_when(const World& world, const std::string& condition) {
  return program_for(world, fmt::format("Bob:\n - when {} >> B\n - when true >> A\n A:\n"
                                        " - do investigate\n - do crouch\n B:\n - do wander\n",
                                        condition));
}

TEST(ChaseLanes, AgreeAtTheSensesCapsAndWhereRoundingDecidesASum) {
  const auto world =
      make_world(chase_kind(), {{"maps", Texts{"generate:maze:21x21", "generate:rooms:100x80"}},
                                {"generated_maps", 1},
                                {"sight", 60},
                                {"ticks", 400},
                                {"ann.shots", 1000},
                                {"bob.hit_points", 1000}});
  std::vector<hsm::Program> programs;
  // In doubles, 0.1 * 3 is above 0.3.
  for (const char* condition :
       {"ann_steps == 39", "noise_steps == 39", "since_seen == 99", "since_noise == 100",
        "health < 999", "ann_shots < 998", "since_seen + 0.1 * ann_steps > 0.3",
        "since_noise + 0.1 * noise_steps == 3.3", "0.1 * since_seen - 0.3 * since_noise <= 0"}) {
    programs.push_back(pouncing_when(*world, condition));
    EXPECT_TRUE(chase::FlatChart::flatten(world->palette(), programs.back(), 400)) << condition;
  }
  expect_lanes_agree(*world, programs, 24);
}

TEST(ChaseLanes, TakeAsManyComparisonsAsAWordOfFactsHolds) {
  const auto world = make_world(chase_kind(), {{"maps", "generate:rooms:16x16"}});
  const auto with = [&](std::size_t thresholds, std::size_t sums) {
    std::string condition = "false";
    for (std::size_t i = 0; i < thresholds; ++i) {
      condition = fmt::format("since_noise > {} && !({})", thresholds - i, condition);
    }
    for (std::size_t i = 0; i < sums; ++i) {
      condition = fmt::format("noise_steps + 0.5 * health > {} && !({})", sums - i, condition);
    }
    return pouncing_when(*world, condition);
  };
  const std::vector programs{with(16, 12), with(17, 0), with(0, 13)};
  EXPECT_TRUE(chase::FlatChart::flatten(world->palette(), programs[0], 256));
  EXPECT_FALSE(chase::FlatChart::flatten(world->palette(), programs[1], 256));
  EXPECT_FALSE(chase::FlatChart::flatten(world->palette(), programs[2], 256));
  expect_lanes_agree(*world, programs, 40);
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
