#include "hsm/formats/lowering/lower.hpp"

#include <map>

#include "hsm/machine.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

std::string without_locals(const std::string& text) {
  Notes notes;
  return write_notation(lower_local_transitions(read_notation(text), notes));
}

// Writes down all that can be seen of a chart from outside, and cuts a loop short.
struct OutwardHost {
  struct Enough {};

  const Index& index;
  const GuardValues& guards;
  std::string log;
  int idle_transitions = 0;
  std::map<std::string, double> senses = {};

  void note(char what, const std::string& name) {
    log.append(1, what).append(name);
    idle_transitions = 0;
    if (log.size() > 3'000) throw Enough{};
  }
  bool guard(GuardId id) const { return guards.at(index.guards[id]); }
  double sense(SenseId id) { return senses[index.senses[id]]; }
  void action(ActionId id) { note('!', index.actions[id]); }
  void exited(StateId id) { note('<', index.states[id]); }
  void entered(StateId id) { note('>', index.states[id]); }
  void fired(TransitionId /*id*/) {
    if (++idle_transitions > 1'000) throw Enough{};
  }
};

std::string outward_trace(const Chart& chart, const Chart& original, std::uint64_t seed) {
  const GuardValues guards = {{"g0", seed % 3 == 0}, {"g1", seed % 5 < 2}, {"g2", seed % 7 < 4}};
  OutwardHost host{chart.index(), guards};
  Machine machine(Program(chart, Engine::reference));
  const bool sends_offers = original.index().has_when && !chart.index().has_when;
  const EventId offer = chart.find_event(when_event(original));
  try {
    machine.start(host);
    for (const TraceStep& step : random_steps(seed, original, 40)) {
      if (!step.sense.empty()) host.senses[step.sense] = step.value;
      if (!step.event.empty()) machine.send(host, chart.find_event(step.event));
      for (Tick tick = 0; tick < step.ticks; ++tick) {
        machine.advance(host);
        if (sends_offers) machine.send(host, offer);
      }
      for (const StateId id : machine.active_leaves()) host.note(' ', chart.state(id).name);
      for (VariableId id = 0; id < original.variables().size(); ++id) {
        host.note('=', std::to_string(machine.variable(id)));
      }
    }
  } catch (const OutwardHost::Enough&) {
    host.log += "...";
  }
  return host.log;
}

TEST(Lower, OrdinaryTransitionsOnlyChangeTheirKind) {
  EXPECT_EQ(
      without_locals("R:\n - b >> B\n A:\n  - a >> B\n B:\n"),
      write_notation(read_notation("R:\n - b >> B (internal)\n A:\n  - a >> B (external)\n B:\n")));
}

TEST(Lower, ACopyStandsBackForTheTransitionsThatItOvertakes) {
  EXPECT_EQ(without_locals("R:\n - e [g] / x\n - e >> B\n M:\n  A:\n  B:\n"),
            write_notation(read_notation("R:\n - e [g] / x (external)\n - e >> B (internal)\n"
                                         " M:\n  - e [!g] >> B (internal)\n  A:\n  B:\n")));
}

TEST(Lower, RandomChartsKeepTheirTracesWithoutLocalTransitions) {
  const std::uint64_t count = 1000;
  std::uint64_t noted = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    RandomChartOptions options;
    if (seed % 2 == 0) options.kinds = {TransitionKind::local};
    const Chart chart = random_chart(seed, options);
    Notes notes;
    const Chart lowered = lower_local_transitions(chart, notes);
    ASSERT_EQ(std::ranges::count(lowered.transitions(), TransitionKind::local, &Transition::kind),
              0);
    noted += notes.empty() ? 0 : 1;
    if (!notes.empty()) continue;
    ASSERT_EQ(outward_trace(lowered, chart, seed), outward_trace(chart, chart, seed)) << seed;
  }
  EXPECT_LT(noted, count / 50);
}

TEST(Lower, RandomChartsKeepTheirTracesWithoutSequences) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Draft draft = random_chart(seed).draft();
    draft.sequences = {
        {"e3", {"e0", "e1", "e0"}}, {"e2.x", {"e1.x", "e0"}}, {"twice", {"e1", "e1"}}};
    const Chart chart(std::move(draft));
    const Chart lowered = lower_sequences(chart);
    ASSERT_TRUE(lowered.sequences().empty());
    ASSERT_EQ(outward_trace(lowered, chart, seed), outward_trace(chart, chart, seed)) << seed;
  }
}

TEST(Lower, AWhenRuleBecomesAnEventAndAQuestionAfterItsTarget) {
  EXPECT_EQ(lower_when_rules(read_notation("R:\n - when g >> A\n - when h >> B\n A:\n B:\n")),
            read_notation("R:\n - when_tick [In(A) && g]\n - when_tick [g] >> A\n"
                          " - when_tick [!In(B) && h] >> B\n A:\n B:\n"));
  EXPECT_EQ(when_event(read_notation("R:\n - when_tick.x, when_tick_2 / a")), "when_tick_3");
}

TEST(Lower, RandomChartsKeepTheirTracesWithoutWhenRulesAndThenWithoutTheRest) {
  const std::uint64_t count = 600;
  std::uint64_t compared = 0;
  for (std::uint64_t seed = 0; seed < count; ++seed) {
    Draft draft = random_chart(seed, {.sequences = seed % 3 == 0, .numbers = true}).draft();
    // Few random charts have a wildcard.
    if (seed % 2 == 0 && !draft.transitions.empty()) {
      draft.transitions.push_back(
          {.source = draft.transitions[seed % draft.transitions.size()].source,
           .events = {"*"},
           .actions = {Action{.name = "heard_any"}}});
    }
    const Chart chart(std::move(draft));
    const std::string expected = outward_trace(chart, chart, seed);
    const Chart without_rules = lower_when_rules(chart);
    ASSERT_FALSE(without_rules.index().has_when);
    ASSERT_EQ(outward_trace(without_rules, chart, seed), expected) << seed;
    Notes notes;
    const Chart plain = lower_local_transitions(lower_sequences(without_rules), notes);
    if (!notes.empty()) continue;
    ++compared;
    ASSERT_EQ(outward_trace(plain, chart, seed), expected) << seed;
  }
  EXPECT_GT(compared, count * 9 / 10);
}

TEST(Lower, RandomChartsKeepTheirTracesWithWhenRulesInTwoSteps) {
  int lowered = 0;
  for (std::uint64_t seed = 0; seed < 1000; ++seed) {
    Draft draft = random_chart(seed, {.wildcards = false, .numbers = true}).draft();
    // Rules must be many, and hold often, for their conflicts to be tried.
    for (std::size_t i = 0; i < draft.transitions.size(); ++i) {
      Transition& each = draft.transitions[i];
      if (each.when && (i + seed) % 4 != 0) each.actions.clear();
      if (each.events.empty() || (i + seed) % 2 == 0) continue;
      each = {.source = each.source,
              .guard = each.guard.value_or(Expression{.value = 1}),
              .targets = each.targets,
              .kind = each.kind,
              .when = true};
    }
    const Chart chart(std::move(draft));
    const std::optional<Chart> plain = lower_when_rules_in_two_steps(chart);
    if (!plain) continue;
    ++lowered;
    ASSERT_EQ(outward_trace(*plain, chart, seed), outward_trace(chart, chart, seed)) << seed;
  }
  EXPECT_GT(lowered, 100);
}

TEST(Lower, AddedVariablesKeepClearOfSensesAndNumbers) {
  const Chart chart = read_notation(
      "R:\n - sense chosen, when_phase\n - number heard = 1\n - number s_progress = 2\n"
      " - sequence s = a, b\n - * / x\n - when chosen > heard / y\n - after 5 >> B\n"
      " M:\n  A:\n  B:\n");
  Notes notes;
  const Chart plain = lower_local_transitions(lower_sequences(lower_when_rules(chart)), notes);
  EXPECT_EQ(joined({plain.index().variables.all().begin(), plain.index().variables.all().end()}),
            "when_phase_2 heard_2 s_progress_2 chosen_2");
}

}  // namespace
}  // namespace evochart::hsm::support
