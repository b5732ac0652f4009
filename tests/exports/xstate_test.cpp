// An XState export gives our trace on XState itself, unless a note says that it may not.
#include "hsm/formats/xstate/xstate.hpp"

#include <array>
#include <random>

#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"
#include "hsm/machine.hpp"
#include "tests/exports/harness.hpp"

namespace evochart::exports {
namespace {

bool asks_for_module(const std::string& note) {
  return note.find("xstate.mjs") != std::string::npos;
}

hsm::Notes xstate_warnings(const hsm::Chart& chart) {
  hsm::Notes notes;
  hsm::write_xstate(chart, notes);
  std::erase_if(notes, asks_for_module);
  return notes;
}

// An export gets the module only if its notes ask for it.
nlohmann::json xstate_job(const Case& played) {
  hsm::Notes notes;
  nlohmann::json job = case_to_json(played);
  job["machine"] = hsm::write_xstate(played.chart, notes);
  job["needs_module"] = std::ranges::any_of(notes, asks_for_module);
  job["counts_ticks"] = std::ranges::any_of(
      notes, [](const std::string& note) { return note.find("startChart") != std::string::npos; });
  job["actions"] = played.chart.index().actions.all();
  job["channels"] = played.chart.index().channels.all();
  return job;
}

nlohmann::json play_on_xstate(const Scratch& scratch, const Cases& cases) {
  nlohmann::json jobs = nlohmann::json::array();
  for (const Case& played : cases) jobs.push_back(xstate_job(played));
  return run_node(scratch, "xstate.js", jobs);
}

TEST(XState, EveryChartExportedWithoutAWarningGivesOurTrace) {
  Cases cases = corpus(50);
  const Cases extreme = random_cases("extreme", {.most_states = 4, .extreme_numbers = true}, 20);
  cases.insert(cases.end(), extreme.begin(), extreme.end());
  const std::size_t all = cases.size();
  std::erase_if(cases, [](const Case& played) { return !xstate_warnings(played.chart).empty(); });
  // Warning of everything would be no way to pass.
  EXPECT_GT(cases.size(), all * 3 / 5);
  const Scratch scratch;
  expect_our_traces(cases, play_on_xstate(scratch, cases));
}

TEST(XState, ChartsWithNumbersGiveOurTracesAtAndBesideEachThreshold) {
  Cases cases = random_cases("tree", {.parallel = false, .numbers = true}, 80);
  for (const Cases& more :
       {random_cases("all", {.sequences = true, .numbers = true}, 60),
        random_cases("hostile", {.hostile_names = true, .numbers = true}, 30),
        random_cases("extreme", {.most_states = 4, .extreme_numbers = true, .numbers = true},
                     30)}) {
    cases.insert(cases.end(), more.begin(), more.end());
  }
  const std::size_t all = cases.size();
  std::erase_if(cases, [](const Case& played) { return !xstate_warnings(played.chart).empty(); });
  EXPECT_GT(cases.size(), all / 2);
  const Scratch scratch;
  const nlohmann::json seen = play_on_xstate(scratch, cases);
  expect_our_traces(cases, seen);
  expect_our_traces(cases, seen, {"arguments"});
}

struct SilentHost {
  static bool guard(hsm::GuardId /*id*/) { return false; }
  static void action(hsm::ActionId /*id*/) {}
};

TEST(XState, UpdateRunsTheTicksThatOurMachineDoes) {
  Cases cases;
  nlohmann::json jobs = nlohmann::json::array();
  std::mt19937_64 random(1);
  for (const std::string tick : {"0.1s", "1/60s", "20ms"}) {
    const std::string notation = "R:\n - tick " + tick + "\n - when true / count";
    hsm::Machine machine{hsm::Program(hsm::read_notation(notation))};
    SilentHost host;
    machine.start(host);
    std::vector<std::string> waits;
    nlohmann::json updates;
    for (int frame = 0; frame < 200; ++frame) {
      const double seconds = std::array{0.0, 0.01, 1.0 / 60, 1.0 / 144, 0.1, 0.3}[random() % 6];
      const hsm::Tick before = machine.now();
      machine.update(host, seconds);
      waits.push_back("+" + std::to_string(machine.now() - before));
      updates.push_back({{"seconds", seconds}});
    }
    cases.push_back(written_case(tick, notation, waits));
    jobs.push_back(xstate_job(cases.back()));
    jobs.back()["steps"] = updates;
  }
  const Scratch scratch;
  expect_our_traces(cases, run_node(scratch, "xstate.js", jobs));
}

TEST(XState, RefusesASenseThatIsNoNumberAndTimeThatCannotPass) {
  const auto job = [](const std::string& lines, const nlohmann::json& step) {
    nlohmann::json made =
        xstate_job(written_case("bad", "R:\n - sense x\n - when x < 1 / a\n" + lines, {}));
    made["steps"] = nlohmann::json::array({step, nlohmann::json{{"ticks", 1}}});
    return made;
  };
  const Scratch scratch;
  const nlohmann::json seen = run_node(
      scratch, "xstate.js",
      nlohmann::json::array({job("", {{"sense", "x"}, {"value", "near"}}),
                             job("", {{"seconds", 1}}), job(" - tick 1s", {{"seconds", -1}})}));
  EXPECT_THAT(seen[0].dump(), testing::HasSubstr("sense 'x' is near"));
  EXPECT_THAT(seen[1].dump(), testing::HasSubstr("needs a tick length"));
  EXPECT_THAT(seen[2].dump(), testing::HasSubstr("cannot let -1 seconds pass"));
}

TEST(XState, TheShippedChartsNeedNoWarning) {
  for (const Case& played : shipped_cases()) {
    EXPECT_THAT(xstate_warnings(played.chart), testing::IsEmpty()) << played.name;
  }
}

TEST(XState, EvolvedChartsNeedNoWarningAndGiveOurTraces) {
  const Cases cases = evolved_cases(300);
  for (const Case& played : cases) {
    EXPECT_THAT(xstate_warnings(played.chart), testing::IsEmpty())
        << hsm::write_notation(played.chart);
  }
  const Scratch scratch;
  expect_our_traces(cases, play_on_xstate(scratch, cases));
}

TEST(XState, KeepsOurBehaviourWhereItsOwnRulesDiffer) {
  const Cases cases = {
      written_case(
          "timers due together",
          "R:\n A:\n  - after 3 / outer >> B\n  X:\n   - after 3 / inner >> Y\n  Y:\n B:", {"+3"}),
      written_case("a wildcard before an exact name",
                   "R:\n A:\n  - * [g] >> B\n  - e >> C\n B:\n C:", {"e"}, {{"g", true}}),
      written_case("a wildcard is deaf to timers",
                   "R:\n - after 2 >> B\n A:\n  - * / heard\n B:", {"e", "+2"}),
      written_case("a parallel root goes on when done",
                   "R: parallel\n - done.state.R / cheer\n - e >> R\n A:\n  F: final", {"e"}),
      written_case("between regions",
                   "R:\n P: parallel\n  - exit / out\n  A:\n   - e >> B\n  B:", {"e"}),
      written_case("regions that pass an event up",
                   "R: parallel\n - e / a\n A:\n B:\n  - e / b\n C:", {"e", "e"}),
      written_case("nested regions that pass an event up",
                   "R: parallel\n P: parallel\n  - e / a\n  A:\n  B:\n   - e / b\n C:", {"e"}),
      written_case("a name hears its dotted forms", "R:\n - door / heard", {"door.open", "doors"}),
      written_case("a default through a state with a default of its own",
                   "R:\n - init >> Y\n - again >> R\n A:\n  - out >> B\n  X:\n   - up >> A\n"
                   "  Y:\n   - up >> A\n B:\n  - in >> A",
                   {"up", "up", "again", "out", "in"}),
      written_case("a default into a region",
                   "R:\n - init >> Y\n P: parallel\n  A:\n   X:\n   Y:\n    - up >> P\n"
                   "  B:\n   - out >> C\n C:\n  - in >> B\n  - again >> R",
                   {"up", "out", "in", "out", "again"}),
      written_case("done is a prefix", "R:\n - done / heard\n A:\n  F: final", {"done"}),
      written_case("one label on two sends",
                   "R:\n - e / send x after 2 as l\n - c / cancel l\n - x / rang",
                   {"e", "e", "c", "+2", "e", "e", "+2"}),
      written_case("a variable starts from a guard, once",
                   "R:\n - var n = g\n - var m = n + 1\n - e / n = n + 1 >> R", {"e", "e"},
                   {{"g", true}}),
      written_case(
          "names that JavaScript or XState would read",
          "R: parallel\n \"2\":\n \"1\":\n  - e >> constructor\n  \"a.b\\\\\":\n"
          "   - f >> __proto__\n  __proto__:\n   - f >> \"a.b\\\\\"\n  constructor: history",
          {"f", "e", "f"}),
      written_case("a rule that stays in one region, below a rule that another passes to",
                   "R:\n - sense x\n - when x > 1 >> Z\n P: parallel\n  A:\n   - when true >> A2\n"
                   "   A1:\n   A2:\n  B:\n Z:",
                   {"+2", "x=2", "+1"}),
      written_case("a sequence",
                   "R:\n - sequence twice = e, e\n A:\n  - twice >> B\n B:\n  - twice >> A",
                   {"e", "f", "e", "e"}),
  };
  for (const Case& played : cases) {
    EXPECT_THAT(xstate_warnings(played.chart), testing::IsEmpty()) << played.name;
  }
  const Scratch scratch;
  expect_our_traces(cases, play_on_xstate(scratch, cases));
}

TEST(XState, APlainChartIsPlainXState) {
  hsm::Notes notes;
  const hsm::Chart chart = hsm::read_notation(R"(
Door:
  Shut:
    - push [unlocked] / creak >> Open
  Open:
    - do swing
    - push >> Open
    - after 30 >> Shut
)");
  EXPECT_EQ(nlohmann::json::parse(hsm::format_named("xstate").write(chart, notes)),
            nlohmann::json::parse(R"({"id": "Door", "initial": "Shut", "states": {
    "Shut": {"id": "Shut",
             "on": {"push.*": {"guard": "unlocked", "actions": ["creak"], "target": "#Open"}}},
    "Open": {"id": "Open", "meta": {"activities": [{"name": "swing"}], "rank": 0},
             "on": {"push.*": {"target": "#Open", "reenter": true}},
             "after": {"30": {"target": "#Shut"}}}}})"));
  EXPECT_THAT(notes, testing::IsEmpty());
}

TEST(XState, AWarningNamesTheStateOrName) {
  const auto expect_warning = [](const char* notation, const char* part) {
    EXPECT_THAT(xstate_warnings(hsm::read_notation(notation)),
                testing::ElementsAre(testing::HasSubstr(part)));
  };
  expect_warning("R:\n - exit / bye\n F: final", "when the chart ends; see 'R'");
  expect_warning("R: parallel\n - e >> R\n A:\n  - e / b\n B:", "has taken it; see 'R'");
  expect_warning("R:\n - xstate.stop / a", "'xstate.stop' has a special meaning");
}

}  // namespace
}  // namespace evochart::exports
