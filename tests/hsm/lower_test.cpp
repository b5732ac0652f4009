#include "hsm/formats/lowering/lower.hpp"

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

  void note(char what, const std::string& name) {
    log.append(1, what).append(name);
    idle_transitions = 0;
    if (log.size() > 3'000) throw Enough{};
  }
  bool guard(GuardId id) const { return guards.at(index.guards[id]); }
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
  try {
    machine.start(host);
    for (const auto& [event, ticks] : random_steps(seed, original, 40)) {
      event.empty() ? machine.advance(host, ticks) : machine.send(host, chart.find_event(event));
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

}  // namespace
}  // namespace evochart::hsm::support
