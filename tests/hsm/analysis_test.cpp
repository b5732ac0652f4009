#include "hsm/analysis/analysis.hpp"

#include "hsm/machine.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

// Unreachable states by name, then each dead transition as "line:reason:rival's line".
std::string dead_parts(const std::string& notation, const AnalysisOptions& options = {}) {
  const std::array reasons = {"source", "unsent", "guard", "shadowed", "outrun", "finished"};
  const Chart chart = read_chart(notation, "a.chart");
  const Analysis analysis = analyse(chart, options);
  const auto line = [&](TransitionId id) {
    return std::to_string(chart.transition(id).origin.line);
  };
  std::vector<std::string> parts;
  parts.reserve(analysis.unreachable.size() + analysis.dead.size());
  for (const StateId id : analysis.unreachable) parts.push_back(chart.state(id).name);
  for (const auto& [id, reason, rival] : analysis.dead) {
    parts.push_back(line(id) + ":" + reasons.at(static_cast<std::size_t>(reason)) +
                    (rival == none ? "" : ":" + line(rival)));
  }
  return joined(parts);
}

void expect_with_any_budget(const std::string& notation, const std::string& expected,
                            AnalysisOptions options = {}) {
  EXPECT_EQ(dead_parts(notation, options), expected) << notation;
  options.budget = 0;
  EXPECT_EQ(dead_parts(notation, options), expected) << notation;
}

TEST(Analysis, FindsNothingDeadInTheReferenceCharts) {
  for (const char* name : {"bob", "combat", "regions"}) {
    expect_with_any_budget(write_notation(shipped(name)), "");
  }
}

TEST(Analysis, FindsStatesThatOnlyDeadTransitionsLeadTo) {
  expect_with_any_budget("R:\n A:\n - e >> A\n - e >> B\n B:\n - e >> C\n C:\n H: history",
                         "B C H 4:shadowed:3 6:source");
}

TEST(Analysis, FindsGuardsThatContradictOrAreAllTaken) {
  expect_with_any_budget("A:\n- e [g && !g]\n- e [g]\n- e [!g]\n- e [g]\n- f [g]",
                         "2:guard 5:shadowed:3");
  expect_with_any_budget("A:\n- var n\n- e [n < 3] / n = n + 1\n- e [n >= 3]\n- e [!(n >= 3)]",
                         "5:shadowed:3");
  expect_with_any_budget("A:\n- door\n- door.open\n- door.shut, bell\n- *\n- knock",
                         "3:shadowed:2 6:shadowed:5");
}

TEST(Analysis, FindsTimersThatAShorterOneAlwaysStops) {
  expect_with_any_budget("R:\n A:\n - after 9 >> B\n - after 5 >> A\n B:", "B 3:outrun:4");
  expect_with_any_budget("R:\n- after 5 >> R\n A:\n - after 5 >> B\n - after 6 >> B\n B:",
                         "5:outrun:4");
  expect_with_any_budget("R:\n- after 5 >> R\n A:\n - after 6 >> A", "4:outrun:2");
  expect_with_any_budget("R:\n A:\n - after 9 >> B\n - after 5 [g] >> A\n - after 4 / a\n B:", "");
  expect_with_any_budget("R:\n- after 5 >> A\n- after 9 >> B\n A:\n B:", "");
}

TEST(Analysis, FindsEventsThatNeitherTheWorldNorTheChartSends) {
  expect_with_any_budget(
      "A:\n- sequence s = e, r\n- sequence t = e, x\n- e / raise r\n- r\n- s\n- t\n- x\n- door",
      "7:unsent 8:unsent", {.events = {{"e", "door.open"}}});
  EXPECT_EQ(dead_parts("R:\n A:\n - r >> B\n B:\n - entry / raise r", {.events = {{"e"}}}),
            "B 3:unsent");
}

TEST(Analysis, FindsWhatOnlyTheConfigurationsShow) {
  EXPECT_EQ(dead_parts("R:\n- e >> C\n A:\n - e >> B\n B:\n - e >> A\n C:"), "C 2:shadowed:4");
  EXPECT_EQ(dead_parts("R:\n A:\n - always >> B\n - e >> C\n B:\n C:"), "C 4:outrun:3");
  EXPECT_EQ(dead_parts("R:\n- e >> A\n F: final\n A:"), "A 2:finished");
  // The regions move in step, so B and C are never active together.
  EXPECT_EQ(dead_parts("R: parallel\n L:\n  A:\n  - e >> B\n  B:\n  - f [In(C)] >> A\n"
                       " M:\n  C:\n  - e >> D\n  D:"),
            "6:guard");
}

TEST(Analysis, KnowsThatShallowHistoryEntersAChildByItsDefault) {
  expect_with_any_budget(R"(
    R:
      - init >> Deep
      Out:
        - e >> H
      Group:
        - e >> Out
        H: history
          - init >> Deep
        Child:
          Default:
          Deep:)",
                         "");
}

TEST(Analysis, FallsBackOnStructureWhenConfigurationsAreTooMany) {
  std::string notation = "R: parallel\n- x [false]\n";
  for (int region = 0; region < 40; ++region) {
    const std::string n = std::to_string(region);
    notation.append(" R").append(n).append(":\n  A").append(n).append(":\n  - e").append(n);
    notation.append(" >> B").append(n).append("\n  B").append(n).append(":\n");
  }
  const AnalysisOptions options{.budget = 200'000};
  EXPECT_FALSE(analyse(read_chart(notation, "a.chart"), options).exhaustive);
  EXPECT_EQ(dead_parts(notation, options), "2:guard");
}

// Its guards change whenever a step is taken or an input arrives, but not while one is chosen.
struct WitnessHost {
  std::mt19937_64 random;
  std::vector<bool> states;
  std::vector<bool> transitions;
  std::uint64_t guards = 0;
  int steps = 0;

  bool guard(GuardId id) const { return (guards >> id & 1U) != 0; }
  void action(ActionId /*id*/) {}
  void exited(StateId /*id*/) {}
  void entered(StateId id) { states[id] = true; }
  void fired(TransitionId id) {
    transitions[id] = true;
    guards = random();
    if (++steps > 300) throw LoopError("enough steps");
  }
};

WitnessHost witness(const Chart& chart, std::uint64_t seed, const AnalysisOptions& options) {
  WitnessHost host{std::mt19937_64(seed), std::vector<bool>(chart.states().size()),
                   std::vector<bool>(chart.transitions().size())};
  Machine machine(Program(chart, Engine::reference));
  try {
    machine.start(host);
    for (const TraceStep& step : random_steps(seed, chart, 80)) {
      host.guards = host.random();
      if (step.event.empty()) {
        machine.advance(host, step.ticks);
      } else if (!options.events || std::ranges::count(*options.events, step.event) > 0) {
        machine.send(host, chart.find_event(step.event));
      }
    }
  } catch (const LoopError&) {
    // What was seen before the loop still counts.
  }
  return host;
}

TEST(Analysis, NeverCallsDeadWhatARandomTraceReaches) {
  std::size_t dead = 0;
  for (std::uint64_t seed = 0; seed < 1500; ++seed) {
    const Chart chart = random_chart(seed, {.sequences = true});
    AnalysisOptions options;
    if (seed % 2 == 0) options.events = {{"e0", "e1.x", "e2"}};
    const WitnessHost seen = witness(chart, seed, options);
    for (const std::uint64_t budget : {options.budget, std::uint64_t{0}}) {
      const Analysis analysis = analyse(chart, {options.events, budget});
      ASSERT_EQ(analysis.exhaustive, budget > 0);
      for (const StateId id : analysis.unreachable) {
        ASSERT_FALSE(seen.states[id]) << chart.state(id).name << "\n" << write_notation(chart);
      }
      for (const DeadTransition& transition : analysis.dead) {
        ASSERT_FALSE(seen.transitions[transition.id]) << transition.id << write_notation(chart);
      }
      dead += analysis.dead.size();
    }
  }
  EXPECT_GT(dead, 3000);
}

}  // namespace
}  // namespace evochart::hsm::support
