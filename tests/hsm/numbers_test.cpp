// Senses, `when` rules, named numbers, arguments and seconds.
#include <cmath>

#include "hsm/agent.hpp"
#include "hsm/analysis/analysis.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/analysis/signature.hpp"
#include "hsm/builder.hpp"
#include "hsm/formats/json/json.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "hsm/simplify/equivalence.hpp"
#include "hsm/simplify/simplify.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"
#include "tests/hsm/seen_by_host.hpp"

namespace evochart::hsm::support {
namespace {

constexpr const char* grunt_text = R"(Grunt:
  - sense distance, health
  - number reach = 2.5 in 1..6
  - tick 0.1s
  - when health < 0.3 >> Flee
  Chase:
    - do charge(speed = 0.8)
    - when distance + 2 * health < reach >> Strike
  Strike:
    - after 1.5s >> Chase
  Flee:
    - do retreat
)";

// "|" ends a line. The root declares the senses x and y, on line 2.
Chart sensing(std::string lines) {
  std::ranges::replace(lines, '|', '\n');
  return read_notation("R:\n- sense x, y\n" + lines, "a.chart");
}

std::string actives(const Chart& chart, const std::vector<std::string>& steps) {
  return each(play(chart, steps), &TraceEntry::active);
}

std::string calls(const Chart& chart, const std::vector<std::string>& steps) {
  return each(play(chart, steps), &TraceEntry::actions);
}

bool comes_true(const std::string& condition, const std::string& x = "0") {
  return calls(sensing("- e [" + condition + "] / yes"), {"x=" + x, "e"}).ends_with("yes");
}

TEST(Numbers, TheGruntIsWrittenAsItWasRead) {
  EXPECT_EQ(write_notation(read_notation(grunt_text)), grunt_text);
}

TEST(Numbers, TheGruntStrikesWithinReachAndFleesWhenHurt) {
  const Chart grunt = read_notation(grunt_text);
  EXPECT_EQ(actives(grunt, {"health=1", "distance=0.5", "+1", "distance=0.49", "+1", "distance=9",
                            "+14", "+1", "health=0.2", "+1"}),
            "Chase | Chase | Chase | Chase | Chase | Strike | Strike | Strike | Chase | Chase | "
            "Flee");
  EXPECT_EQ(play(grunt, {}).front().arguments.at("charge").at("speed"), 0.8);
}

TEST(Numbers, AreWorkedOutInDoublesInWrittenOrder) {
  EXPECT_TRUE(comes_true("0.1 + 0.2 > 0.3"));
  EXPECT_TRUE(comes_true("0.1 + 0.2 + 0.3 > 0.1 + (0.2 + 0.3)"));
  // Fused, the product's last bits would be left over.
  EXPECT_TRUE(comes_true("x * 10 - 1 == 0", "0.1"));
  // The sum wraps round on its own, but not beside a sense.
  EXPECT_TRUE(comes_true("9223372036854775807 + 1 < 0"));
  EXPECT_TRUE(comes_true("9223372036854775807 + 1 > x"));
  EXPECT_TRUE(comes_true("x && -x < -.25e0", "0.5"));
  EXPECT_FALSE(comes_true("x - 0.5", "0.5"));
}

TEST(When, IsAStablePriorityListThatRestartsNoTimer) {
  const Chart chart =
      sensing("- when x > 2 >> A|- when x > 1 >> B|- when true >> C| C:| A:| - after 3 / ring| B:");
  EXPECT_EQ(actives(chart, {"x=3", "+9", "x=2", "+1", "x=0", "+1"}), "C | C | A | A | B | B | C");
  EXPECT_EQ(calls(chart, {"x=3", "+3", "+1", "+9"}), " |  |  | ring | ");
}

TEST(When, ComesOnceATickAfterTimersAndDeepestFirst) {
  EXPECT_EQ(calls(sensing("- when true / outer| A:| - after 2 / timer| - when x > 0 / inner"),
                  {"+2", "x=1", "e", "+1"}),
            " | outer timer outer |  |  | inner");
  EXPECT_EQ(actives(sensing(" A:| - when true >> B| B:| - when true >> A"), {"+1", "+1", "+3"}),
            "A | B | A | B");
}

TEST(When, IsNotHeardByAWildcardAndRestsInAHistoryStatesParent) {
  EXPECT_EQ(calls(sensing("- when true / rule| A:| - * / any"), {"+1", "e"}), " | rule | any");
  EXPECT_EQ(calls(sensing("- when true / go >> H| A:| P:|  B:|  H: history"), {"+3"}), " | go");
}

TEST(Numbers, TheirKeywordsAreStillNamesOfEvents) {
  for (const std::string word : {"when", "sense", "number", "tick"}) {
    for (const std::string rest :
         {"", " >> R", " [g] >> R", " is g", ", e", " / a", " (external)", ".", " # note"}) {
      const Chart chart = read_notation(("R:\n- " + word).append(rest));
      ASSERT_EQ(chart.transitions().size(), 1U) << word << rest;
      EXPECT_EQ(chart.transition(0).events.front(), word) << rest;
      EXPECT_EQ(read_notation(write_notation(chart)), chart);
    }
  }
}

TEST(Seconds, AreRoundedToWholeTicksAndAtLeastOne) {
  const auto ticks = [](const std::string& tick, const std::string& delay) {
    return sensing("- tick " + tick + "|- number pause = 2s|- number few = 3|- after " + delay)
        .transition(0)
        .after;
  };
  EXPECT_EQ(ticks("0.1s", "0.3s"), 3U);
  EXPECT_EQ(ticks("0.1s", "0.15 s"), 2U);
  EXPECT_EQ(ticks("0.1s", "0.14s"), 1U);
  EXPECT_EQ(ticks("0.1s", "1ms"), 1U);
  EXPECT_EQ(ticks("20ms", "pause"), 100U);
  EXPECT_EQ(ticks("1/60s", "1.5 seconds"), 90U);
  EXPECT_EQ(ticks("1/60s", "few"), 3U);
  EXPECT_THAT(write_notation(sensing("- tick 1/60s")), testing::HasSubstr("tick 1/60s"));
}

TEST(Numbers, MistakesGetLocatedErrors) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"- number n = 7 in 1..6", "a.chart:3:3: the number 'n' is 7, outside its range 1..6"},
      {"- number n = 2 in 6..1", "a.chart:3:3: the range of 'n' is empty"},
      {"- number n = 2 in 1...6", "a.chart:3:20: a range has two dots"},
      {"- number n = 2,5", "a.chart:3:14: write a fraction with a point"},
      {"- number n = 2 in 1s..3s", "a.chart:3:19: this range is in seconds"},
      {"- number n = 1e999", "a.chart:3:14: this number is too large"},
      {"- number x = 2", "a.chart:3:3: there is already a sense named 'x'"},
      {"- after 1.5s >> R", "a.chart:3:3: a delay in seconds needs a tick length"},
      {"- e / send f after 1s", "a.chart:3:7: a delay in seconds needs a tick length"},
      {"- after 1.5 >> R", "a.chart:3:9: expected a whole number of ticks, or seconds"},
      {"- number n = 1.5|- after n", "a.chart:4:3: a delay of 1.5 ticks is not whole"},
      {"- number wait = 2|- after wiat",
       "a.chart:4:3: unknown number 'wiat'; did you mean 'wait'?"},
      {"- tick 0.1", "a.chart:3:11: expected the unit 's' or 'ms'"},
      {"- tick 0s", "a.chart:3:3: a tick must last longer"},
      {"- tick 1s|- tick 2s", "a.chart:4:3: the chart already has a tick length"},
      {"- sense health|- when helth < 3", "a.chart:4:3: unknown sense 'helth'; did you mean"},
      {"- e [speed * 0.5 > x]", "a.chart:3:3: unknown sense 'speed'; declare it"},
      {"- var n|- e / n = x", "a.chart:4:7: the variable 'n' holds whole numbers"},
      {"- e / x = 1", "a.chart:3:7: 'x' is not a variable"},
      {"- when x < 1 [g]", "a.chart:3:14: 'when' takes no guard"},
      {"- when x < y / 2 >> R", "a.chart:3:14: there is no division"},
      {"- when x / y < 0.3 >> R", "a.chart:3:10: there is no division"},
      {"- do run(0.5)", "a.chart:3:10: name each argument"},
      {"- do run(a = 1, a = 2)", "a.chart:3:6: there is already an argument named 'a'"},
  };
  for (const auto& one : cases) {
    EXPECT_THAT(error_of([&] { require_declarations(sensing(one.first)); }),
                testing::StartsWith(one.second));
  }
  EXPECT_THAT(error_of([] { parse_step("x=nan", sensing("")); }), testing::HasSubstr("finite"));
  EXPECT_THAT(error_of([] { parse_step("z=1", sensing("")); }),
              testing::StartsWith("unknown sense 'z'"));
}

TEST(Numbers, LikelySlipsAreWarnedOf) {
  const auto warnings = [](const std::string& lines) {
    return joined(guard_arithmetic_warnings(sensing(lines)));
  };
  EXPECT_THAT(warnings("- when [x < 3] >> R"), testing::HasSubstr("leave out the brackets"));
  EXPECT_THAT(warnings("- when 1 < x / y >> R"), testing::HasSubstr("there is no division"));
  EXPECT_EQ(warnings("- number n = 2. in 1..6|- when [g] / a|- when x < n / shout >> R"), "");
}

struct GruntBody {
  double distance = 9;
  float health = 1;
  double speed = 0;
};

Bindings<GruntBody> grunt_bindings() {
  Bindings<GruntBody> bindings;
  bindings.sense("distance", &GruntBody::distance)
      .sense("health", [](const GruntBody& self) { return self.health; })
      .activity("charge", [](GruntBody& self, Arguments given) { self.speed = given.get("speed"); })
      .activity("retreat", [](GruntBody& self) { self.speed = -1; });
  return bindings;
}

TEST(Numbers, TheBuilderMakesTheGrunt) {
  Builder grunt("Grunt");
  grunt.sense("distance").sense("health").number("reach", "2.5 in 1..6").tick(0.1);
  grunt.when("health < 0.3").to("Flee");
  StateBuilder chase = grunt.state("Chase").activity("charge").argument("speed", "0.8");
  chase.when("distance + 2 * health < reach").to("Strike");
  grunt.state("Strike").after_delay("1.5s").to("Chase");
  grunt.state("Flee").activity("retreat");
  EXPECT_EQ(grunt.build(), read_notation(grunt_text));
}

TEST(Numbers, AnAgentIsUpdatedInSecondsAndSavedBetweenTicks) {
  const Behaviour behaviour(read_notation(grunt_text), grunt_bindings());
  GruntBody body;
  Agent agent(behaviour);
  agent.start(body);
  agent.act(body);
  EXPECT_EQ(body.speed, 0.8);
  body.distance = 0;
  for (int frame = 0; frame < 5; ++frame) agent.update(body, 1.0 / 60);
  EXPECT_TRUE(agent.is_in("Chase"));

  Agent restored(behaviour);
  restored.restore(read_snapshot(write_snapshot(agent.save())));
  restored.update(body, 1.0 / 60);
  EXPECT_TRUE(restored.is_in("Strike"));
  EXPECT_EQ(restored.arguments().get("speed", 7), 7);
  for (int frame = 0; frame < 5994; ++frame) restored.update(body, 1.0 / 60);
  EXPECT_EQ(restored.save().now, 1000U);
  EXPECT_THAT(error_of([&] { restored.update(body, NAN); }), testing::HasSubstr("nan seconds"));
}

TEST(Numbers, ASenseThatIsUnboundOrNotFiniteIsNamed) {
  const Chart chart = read_notation(grunt_text, "grunt.chart");
  EXPECT_THAT(error_of([&] { Behaviour(chart, Bindings<GruntBody>()); }),
              testing::HasSubstr("the sense 'distance' is not bound"));
  GruntBody body{.distance = INFINITY};
  Agent agent(Behaviour(chart, grunt_bindings()));
  agent.start(body);
  EXPECT_EQ(error_of([&] { agent.advance(body); }),
            "grunt.chart:2:5: the sense 'distance' is inf, but must be finite");
  body.distance = 0;
  agent.advance(body);
  EXPECT_TRUE(agent.is_in("Strike"));
}

TEST(Numbers, RewritingKeepsTheirLinesAndComments) {
  const std::string text =
      "R:\n - sense a # far\n - sense b,c\n - number n = 2.50 in 1..6 # reach\n - tick 100ms\n"
      " - when a<n >> R # rule\n";
  Draft draft = read_notation(text).draft();
  EXPECT_EQ(rewrite_notation(text, Chart(draft)), text);
  draft.numbers[0].value = 4;
  draft.senses.push_back({"d"});
  EXPECT_EQ(rewrite_notation(text, Chart(draft)),
            "R:\n - sense a # far\n - sense b, c, d\n - number n = 4 in 1..6 # reach\n"
            " - tick 100ms\n - when a<n >> R # rule\n");
}

TEST(Numbers, AnalysisOrdersThresholdsButNotNamedNumbers) {
  const auto dead = [](const std::string& lines) { return analyse(sensing(lines)).dead.size(); };
  EXPECT_EQ(dead("- e [x < 5] / a|- e [x < 3] / b"), 1U);
  EXPECT_EQ(dead("- e [x < 3] / a|- e [x <= 3] / b"), 0U);
  EXPECT_EQ(dead("- e [x < 2 && 3 < x] / a"), 1U);
  EXPECT_EQ(dead("- e [x > 1 && x < 2] / a|- e [y > 5] / b"), 0U);
  EXPECT_EQ(dead("- number n = 5|- e [x < n] / a|- e [x < 3] / b|- f [n > 9] / c"), 0U);
  // The rule in A never fires, but keeps the root's from its turn.
  EXPECT_EQ(dead("- when true >> B| A:| - when x < 1 >> A| B:"), 0U);
}

TEST(Numbers, ProofsTellThresholdsAndArgumentsApart) {
  const auto alike = [](const std::string& a, const std::string& b) {
    std::int64_t budget = 1'000'000;
    const bool proven = prove_equivalent(sensing(a), sensing(b), {}, budget);
    EXPECT_TRUE(proven || signature(Program(sensing(a))) != signature(Program(sensing(b))));
    return proven;
  };
  EXPECT_FALSE(alike("- e [x < 5] / a", "- e / a"));
  EXPECT_FALSE(alike("- e [x < 0.25] / a", "- e [x < 0.75] / a"));
  EXPECT_FALSE(alike("- when x < 5 / a", "- when y < 5 / a"));
  EXPECT_FALSE(alike("- when x < 5 / a", ""));
  EXPECT_FALSE(alike("- number n = 2|- e [x < n] / a", "- number n = 3|- e [x < n] / a"));
  EXPECT_FALSE(alike("- do go(speed = 1)", "- do go(speed = 2)"));
  EXPECT_TRUE(alike("- e [x < 5 && x < 3] / a", "- e [!(x >= 3)] / a"));
}

TEST(Numbers, RandomChartsSurviveTheFormatsAndAgreeOnBothEngines) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const Chart chart = random_chart(seed, {.final = seed % 2 == 0,
                                            .eventless = false,
                                            .raises = false,
                                            .sends = seed % 2 == 0,
                                            .hostile_names = seed % 3 == 0,
                                            .numbers = true});
    Notes notes;
    const std::string text = write_notation(chart);
    ASSERT_EQ(read_notation(text), chart);
    ASSERT_EQ(read_chart(write_json(chart, notes), "a.json"), chart);
    const Chart other = read_notation(write_notation(random_chart(seed + 1, {.numbers = true})));
    ASSERT_EQ(read_notation(rewrite_notation(text, other)), other) << text;
    if (seed % 2 == 0) continue;
    const std::vector<TraceStep> steps = random_steps(seed, chart, 40);
    ASSERT_TRUE(trace(Program(chart), steps) == trace(Program(chart, Engine::reference), steps));
  }
}

TEST(Numbers, SimplifiedRandomChartsBehaveTheSameOnRealValues) {
  RandomChartOptions options = {.final = false,
                                .variables = false,
                                .branches = false,
                                .logs = false,
                                .eventless = false,
                                .raises = false,
                                .sends = false,
                                .numbers = true};
  std::size_t removed = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    options.most_states = seed % 2 == 0 ? 5 : 9;
    options.actions = seed % 3 == 0;
    options.parallel = options.history = seed % 5 < 2;
    options.variables = options.final = seed % 7 == 0;
    const Chart chart = random_chart(seed, options);
    const Chart smaller = simplify(chart);
    removed += chart.transitions().size() - smaller.transitions().size();
    for (std::uint64_t round = 0; round < 3; ++round) {
      const std::vector<TraceStep> steps = random_steps(4 * seed + round, chart, 100);
      ASSERT_EQ(seen_by_host(smaller, steps, round), seen_by_host(chart, steps, round))
          << write_notation(chart) << write_notation(smaller);
    }
  }
  EXPECT_GT(removed, 300U);
}

}  // namespace
}  // namespace evochart::hsm::support
