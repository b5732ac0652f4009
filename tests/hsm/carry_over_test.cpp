#include "hsm/edit/carry_over.hpp"

#include "hsm/machine.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm {
namespace {

Snapshot carried(const Snapshot& snapshot, std::string_view before, std::string_view after) {
  const Chart edited = read_notation(after);
  Machine machine(Program(edited, Engine::reference));
  machine.restore(carry_over(snapshot, read_notation(before), edited));
  return machine.save();
}

TEST(CarryOver, KeepsActiveWhatStillExists) {
  const auto after = [](std::string_view edited) {
    const std::string_view chart = "R:\n A:\n P:\n  X:\n  Y:\n   - do hunt\n  Z:";
    return support::joined(carried({.active = {"Y"}}, chart, edited).active);
  };
  EXPECT_EQ(after("R:\n A:\n Y:\n P:\n  X:"), "Y");
  EXPECT_EQ(after("R:\n A:\n P:\n  X:\n  New:\n   Z:\n   Y:"), "Y");
  EXPECT_EQ(after("R:\n A:\n P:\n  X:\n  Y:\n   - init >> N\n   M:\n   N:"), "N");
  EXPECT_EQ(after("R:\n A:\n P: parallel\n  Old:\n   X:\n   Y:\n  New:\n   M:\n   N:"), "Y M");
  EXPECT_EQ(after("R:\n A:\n P:\n  X:\n  Renamed:\n   - do hunt\n  Z:"), "Renamed");
  EXPECT_EQ(after("R:\n A:\n P:\n  X:\n  Other:\n   - do flee\n  Z:"), "X");
  EXPECT_EQ(after("R:\n A:\n P:\n  - init >> Z\n  X:\n  Z:"), "Z");
  EXPECT_EQ(after("R:\n A:\n Renamed:\n  X:\n  Z:"), "X");
  EXPECT_EQ(after("R:\n A:"), "A");
  EXPECT_EQ(after("Alone:"), "Alone");
}

TEST(CarryOver, TimersKeepTheirElapsedTime) {
  using Timers = std::vector<Snapshot::Timer>;
  // 12 ticks have passed, so the timer of 3 has run out.
  const auto after = [](const std::string& states) {
    return carried({.active = {"A"}, .timers = {{"A", 20, 8}}},
                   "R:\n A:\n - after 20 >> R\n - after 3 / beep", "R:\n" + states)
        .timers;
  };
  EXPECT_EQ(after(" A:\n - after 30 >> R\n - after 3 / beep"), (Timers{{"A", 30, 18}}));
  EXPECT_EQ(after(" A:\n - after 5 >> R"), (Timers{{"A", 5, 1}}));
  EXPECT_EQ(after(" B:\n - after 20 >> R\n - after 3 / beep"), (Timers{{"B", 20, 8}}));
  EXPECT_EQ(after(" P:\n - after 7 >> R\n  A:"), (Timers{{"P", 7, 7}}));
}

TEST(CarryOver, KeepsTheMemoriesVariablesAndSendsThatStillMeanSomething) {
  const Snapshot before{.active = {"A"},
                        .histories = {{"H", {"Y"}}},
                        .sends = {{"ping", "", 4}, {"pong", "", 5}},
                        .variables = {{"kept", 7}, {"tuned", 8}, {"gone", 9}}};
  const std::string chart =
      "R:\n - var kept = 1\n - var tuned = 2\n - var gone = 3\n - ping >> A\n - pong >> A\n"
      " A:\n P:\n  H: history\n  X:\n  Y:";
  const Snapshot after =
      carried(before, chart,
              "R:\n - var kept = 1\n - var tuned = 4\n - var fresh = kept + 1\n - pong >> A\n"
              " A:\n P:\n  H: deep history\n  X:\n  Y:\n   Inner:");
  EXPECT_EQ(after, (Snapshot{.active = {"A"},
                             .histories = {{"H", {"Inner"}}},
                             .sends = {{"pong", "", 5}},
                             .variables = {{"kept", 7}, {"tuned", 4}, {"fresh", 8}}}));
  EXPECT_TRUE(carried(before, chart, "R:\n A:\n P:\n  H: history\n  X:").histories.empty());
}

struct IdleHost {
  static bool guard(GuardId id) { return id % 2 == 0; }
  static void action(ActionId /*id*/) {}
};

// Random charts share their names, so each is a violent edit of any other.
TEST(CarryOver, SuitsAnyOtherChartAndChangesNothingInTheSame) {
  const RandomChartOptions options{
      .eventless = false, .raises = false, .sends = false, .sequences = true};
  int compared = 0;
  for (std::uint64_t seed = 0; seed < 400; ++seed) {
    const Chart chart = random_chart(seed, options);
    Machine machine(Program(chart, Engine::reference));
    IdleHost host;
    try {
      machine.start(host);
      for (const TraceStep& step : random_steps(seed, chart, 10)) {
        step.ticks > 0 ? machine.advance(host) : machine.send(host, chart.find_event(step.event));
      }
    } catch (const LoopError&) {
      continue;
    }
    const Snapshot snapshot = machine.save();
    ASSERT_EQ(carry_over(snapshot, chart, chart), snapshot) << write_notation(chart);

    const Chart other = random_chart(seed + 1000, options);
    const Snapshot moved = carry_over(snapshot, chart, other);
    Machine edited(Program(other, Engine::reference));
    ASSERT_NO_THROW(edited.restore(moved)) << write_notation(chart) << write_notation(other);
    ASSERT_FALSE(moved.active.empty());
    ASSERT_EQ(edited.save(), moved);
    ++compared;
  }
  EXPECT_GT(compared, 300);
}

}  // namespace
}  // namespace evochart::hsm
