// Exported SCXML, played on @scion-scxml/scxml. docs/reference/charts/scxml.md lists where that
// engine departs from the standard, and so what cannot be compared.
#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/scxml/names.hpp"
#include "hsm/formats/scxml/scxml.hpp"
#include "tests/exports/harness.hpp"

namespace evochart::exports {
namespace {

nlohmann::json scion_job(const Case& played) {
  using hsm::scxml::escape;
  using hsm::scxml::Spelling;
  Case spelt = played;
  for (hsm::TraceStep& step : spelt.steps) {
    step.event = escape(step.event, Spelling::event);
    if (!step.sense.empty()) step.sense = escape(step.sense, Spelling::symbol);
  }
  spelt.guards.clear();
  for (const auto& [name, value] : played.guards)
    spelt.guards[escape(name, Spelling::symbol)] = value;
  nlohmann::json job = case_to_json(spelt);
  for (const char* list : {"variables", "senses"}) {
    for (nlohmann::json& name : job[list]) name = escape(name.get<std::string>(), Spelling::symbol);
  }
  const double tick = played.chart.tick().seconds;
  job["tick_milliseconds"] = tick > 0 ? 1000 * tick : 1;
  hsm::Notes notes;
  job["text"] = hsm::write_scxml(played.chart, notes);
  return job;
}

// SCION goes through regions level by level, where the standard finishes one before the next.
void disregard_order(hsm::TraceEntry& ours, nlohmann::json& theirs) {
  for (auto* names : {&ours.exited, &ours.entered, &ours.actions}) std::ranges::sort(*names);
  for (const char* field : {"exited", "entered", "actions"}) {
    std::sort(theirs[field].begin(), theirs[field].end());
  }
}

/// Returns the share of the steps that were compared.
double expect_scion_agrees(Cases cases) {
  const Scratch scratch;
  nlohmann::json jobs = nlohmann::json::array();
  for (const Case& played : cases) jobs.push_back(scion_job(played));
  nlohmann::json seen = run_node(scratch, "scion.js", jobs);
  std::size_t all = 0;
  std::size_t compared = 0;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::vector<hsm::TraceEntry>& ours = cases[i].expected;
    all += ours.size();
    if (!seen[i].is_array()) continue;
    ours.resize(seen[i].size());
    compared += ours.size();
    if (std::ranges::count(cases[i].chart.states(), hsm::StateKind::parallel, &hsm::State::kind) >
        0) {
      for (std::size_t step = 0; step < ours.size(); ++step)
        disregard_order(ours[step], seen[i][step]);
    }
  }
  expect_our_traces(cases, seen, {"active", "exited", "entered", "actions", "variables"});
  return static_cast<double>(compared) / static_cast<double>(all);
}

Cases scion_cases(std::initializer_list<Cases> lists) {
  Cases cases;
  for (const Cases& more : lists) cases.insert(cases.end(), more.begin(), more.end());
  return cases;
}

constexpr std::size_t scion_each = 20;

TEST(Scion, GivesOurTracesForShippedEvolvedAndRandomCharts) {
  const hsm::RandomChartOptions tree{
      .parallel = false, .final = false, .in_state = false, .sends = false};
  hsm::RandomChartOptions hostile = tree;
  hostile.hostile_names = true;
  hsm::RandomChartOptions listening = tree;
  listening.sequences = true;
  const hsm::RandomChartOptions regions{.history = false,
                                        .final = false,
                                        .variables = false,
                                        .branches = false,
                                        .raises = false,
                                        .sends = false};
  EXPECT_GT(expect_scion_agrees(scion_cases({shipped_cases(), evolved_cases(scion_each),
                                             random_cases("tree", tree, scion_each),
                                             random_cases("hostile", hostile, scion_each),
                                             random_cases("sequences", listening, scion_each),
                                             random_cases("regions", regions, scion_each)})),
            0.8);
}

TEST(Scion, GivesOurTracesForChartsWithNumbers) {
  const hsm::RandomChartOptions tree{
      .parallel = false, .final = false, .in_state = false, .sends = false, .numbers = true};
  hsm::RandomChartOptions hostile = tree;
  hostile.sequences = hostile.hostile_names = true;
  const hsm::RandomChartOptions regions{.history = false,
                                        .final = false,
                                        .variables = false,
                                        .branches = false,
                                        .raises = false,
                                        .sends = false,
                                        .numbers = true};
  const Case waits = written_case("seconds and a wildcard",
                                  "R:\n - tick 1/60s\n - * / heard\n A:\n  - when true >> B\n B:\n"
                                  "  - entry / send e after 0.05s\n  - after 0.1s >> A\n",
                                  {"+3", "+1", "+2", "+1", "+1"});
  EXPECT_GT(expect_scion_agrees(scion_cases({{waits},
                                             random_cases("tree", tree, scion_each),
                                             random_cases("hostile", hostile, scion_each),
                                             random_cases("regions", regions, scion_each)})),
            0.8);
}

TEST(Scion, ARootWithManyFinalChildrenIsSilentOnceItEnds) {
  std::string notation = "R:\n - e / again\n A:\n  - stop >> Z7\n";
  for (int i = 0; i < 150; ++i) notation += " Z" + std::to_string(i) + ": final\n";
  const Case played = written_case("many ends", notation, {"e", "stop", "e"});
  EXPECT_EQ(expect_scion_agrees({played}), 1.0);
  hsm::Notes notes;
  EXPECT_EQ(hsm::read_chart(hsm::write_scxml(played.chart, notes), "a.scxml"), played.chart);
}

TEST(Scion, CountsAGuardAsZeroOrOneWhateverItsValue) {
  EXPECT_EQ(expect_scion_agrees(guard_number_cases()), 1.0);
}

TEST(Scion, AGuardUsedAsANumberReadsBackAsWrittenWithOrWithoutItsTest) {
  const hsm::Chart chart =
      hsm::read_notation("R:\n - var n = 0\n - e [dist < 120] / n = n + 1 >> B\n M:\n  A:\n  B:\n");
  hsm::Notes notes;
  const std::string text = hsm::write_scxml(chart, notes);
  const auto read_with = [&](const std::string& spelling) {
    const std::string test = "(dist ? 1 : 0)";
    std::string edited = text;
    for (std::size_t at = 0; (at = edited.find(test, at)) != std::string::npos; ++at) {
      edited.replace(at, test.size(), spelling);
    }
    return hsm::read_chart(edited, "a.scxml");
  };
  EXPECT_EQ(read_with("(dist ? 1 : 0)"), chart);
  EXPECT_EQ(read_with("dist"), chart);
  // Without its test, a variable or a sum would have another value.
  EXPECT_THROW(read_with("(n ? 1 : 0)"), InputError);
  EXPECT_THROW(read_with("(dist+dist ? 1 : 0)"), InputError);
}

TEST(Scion, GivesOurTracesForTimersSendsEndsAndSequences) {
  Cases cases = {
      written_case("timers due together",
                   "R:\n - after 4 / r\n - * / heard\n M:\n  - after 4 / m >> C\n  A:\n"
                   "   - after 2 >> B\n  B:\n   - after 2 / b\n C:\n",
                   {"+4", "e"}),
      written_case("a timer of a state that was left",
                   "R:\n A:\n  - after 3 >> B\n  - e >> A\n B:\n", {"+2", "e", "+2", "+1"}),
      written_case("the end", "R:\n - e / again >> R\n A:\n  - stop >> Z\n Z: final\n",
                   {"e", "stop", "e"}),
      written_case("completion",
                   "R:\n M:\n  - done.state.M >> B\n  A:\n   - e >> Z\n  Z: final\n B:\n", {"e"}),
      written_case("sends",
                   "R:\n - e / send a after 2 as bell, send b, raise c\n - f / cancel bell\n"
                   " - a / x\n - b / y\n - c / z\n",
                   {"e", "+2", "e", "f", "+2"}),
      written_case("logic as a number", "R:\n - var n = 3\n - e / n = (n && 5) + (0 || n)\n",
                   {"e"})};
  hsm::Draft draft =
      hsm::read_notation("R:\n - a / x\n - aba >> B\n A:\n B:\n  - b >> A\n").draft();
  draft.sequences = {{"aba", {"a", "b", "a"}}};
  cases.push_back(random_case("sequence", hsm::Chart(std::move(draft)), 1).value());
  EXPECT_EQ(expect_scion_agrees(cases), 1.0);
}

}  // namespace
}  // namespace evochart::exports
