// Compiles generated C# for Mono and for .NET, and holds what it does against our own engine.
#include "hsm/formats/csharp/csharp.hpp"

#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/csharp_runtimes.hpp"

namespace evochart::exports {
namespace {

using hsm::code::Sort;
using hsm::code::unicode_string;

std::string csharp_player(const Case& played) {
  const hsm::code::Identifiers names = hsm::code::csharp_identifiers(played.chart);
  const hsm::Index& index = played.chart.index();
  std::string methods;
  for (hsm::GuardId id = 0; id < index.guards.size(); ++id) {
    methods += fmt::format("bool C.IHost.{}() => Ask({}, {});\n", names.of(Sort::guard, id), id,
                           played.guards.at(index.guards[id]));
  }
  for (hsm::ActionId id = 0; id < index.actions.size(); ++id) {
    methods += fmt::format("void C.IHost.{}() => Say('a', {});\n", names.of(Sort::action, id), id);
  }
  for (hsm::SenseId id = 0; id < index.senses.size(); ++id) {
    methods += fmt::format("double C.IHost.{}() => senses[{}];\n", names.of(Sort::sense, id), id);
  }
  const auto parameters = hsm::code::activity_parameters(played.chart);
  for (hsm::ActivityId id = 0; id < index.activities.size(); ++id) {
    std::vector<std::string> declared;
    std::string body;
    for (const auto& [name, optional] : parameters[id]) {
      declared.push_back((optional ? "double? " : "double ") + names.of_argument(name));
      body += fmt::format("Hear({}); ", names.of_argument(name));
    }
    methods += fmt::format("void C.IHost.{}({}) {{ {}Say('d', (int)C.FindActivity({}) - 1); }}\n",
                           names.of(Sort::performance, id), fmt::join(declared, ", "), body,
                           unicode_string(index.activities[id]));
  }
  std::string rest = "chart.Act();\n";
  for (hsm::VariableId id = 0; id < index.variables.size(); ++id) {
    rest += fmt::format("Say('v', chart.Variables.{});\n", names.of(Sort::variable, id));
  }
  return fmt::format(R"(class Run : Player, C.IHost {{
  C chart;
  {}
  public Run() {{ chart = Fresh(); }}
  C Fresh() {{
    var fresh = new C(this);
    fresh.Entered += state => Say('+', (int)state - 1);
    fresh.Exited += state => Say('-', (int)state - 1);
    return fresh;
  }}
  protected override bool Begin() => chart.Start();
  protected override bool Take(string name, long ticks, double seconds) {{
    C.Snapshot snapshot = Stored(chart.Save());
    chart = Fresh();
    chart.Restore(snapshot);
    return name.Length > 0 ? chart.Send(C.FindEvent(name)) : {}chart.Advance(ticks);
  }}
  protected override long Act() {{ chart.Act(); return chart.Now; }}
  protected override void Describe() {{
    for (int i = 0; i <= {}; ++i) {{
      if (chart.IsActive(C.FindState(C.NameOf((C.State)i)))) Say('s', i - 1);
    }}
    {}
  }}
}})",
                     methods,
                     played.chart.tick().seconds > 0 ? "tossing ? chart.Update(seconds) : " : "",
                     index.states.size(), rest);
}

std::vector<std::string> csharp_program(const Scratch& scratch, const Cases& cases) {
  std::vector<std::string> files = {std::filesystem::absolute("tests/exports/driver.cs")};
  std::string calls;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const hsm::Chart& chart = cases[i].chart;
    files.push_back(scratch.write(fmt::format("case{}.cs", i),
                                  fmt::format("namespace Case{} {{\nusing C = {};\n{}{}\n}}\n", i,
                                              hsm::code::class_name(chart),
                                              exported("csharp", chart), csharp_player(cases[i]))));
    std::string events;
    std::string numbers;
    for (const auto& [event, ticks, sense, value] : driver_steps(cases[i])) {
      events += unicode_string(event) + ", ";
      numbers += fmt::format("new long[] {{{}, {}, {}}}, ", ticks, sense,
                             std::bit_cast<std::int64_t>(value));
    }
    calls += fmt::format("new Case{}.Run().Play(new string[] {{{}}}, new[] {{{}}});\n", i, events,
                         numbers);
  }
  files.push_back(scratch.write("main.cs", "class P { static void Main() {\n" + calls + "} }\n"));
  return files;
}

TEST(CsharpClass, GivesOurTracesAndAsksGuardsInOurOrder) {
  const Cases cases = code_cases(3);
  const Scratch scratch;
  expect_our_words(cases, run_on_mono(scratch, csharp_program(scratch, cases)));
}

TEST_F(OnDotnet, GivesOurTracesWithEverySnapshotPassedThroughSystemTextJson) {
  const Cases cases = code_cases(3);
  const Scratch scratch;
  expect_our_words(cases, run_on_dotnet(scratch, csharp_program(scratch, cases)));
}

TEST(CsharpClass, QueuesAHostsEventsStopsLoopsAndSurvivesAThrow) {
  const Scratch scratch;
  const std::string main = scratch.write("main.cs", R"(using static System.Console;
using static BellChart;
class Host : IHost {
  static BellChart chart = new BellChart(new Host());
  static bool throws;
  public bool Stuck() { if (throws) throw new System.FormatException(); return true; }
  public void Glow() => Write("glow ");
  public void Crack() => Write("crack ");
  public void Ring() { chart.Send(Event.Push); Write($"ring {chart.Advance()} "); }
  static void Main() {
    chart.Send(Event.Push);
    chart.Start();
    chart.Send(FindEvent("push.hard"));
    Write($"{chart.Leaf} {chart.Variables.Rings} ");
    chart.Advance(long.MaxValue);
    Write($"{NameOf(chart.Leaf) == "Déjà \"vu\""} {chart.Send(Event.Spin)} ");
    throws = true;
    try { chart.Send(Event.Spin); } catch (System.FormatException) { Write($"{chart.Start()} "); }
    chart.Send(Event.Flood);
    Write(chart.Advance(100));
  }
})");
  EXPECT_EQ(
      run_on_mono(scratch, {main, scratch.write("bell.cs", exported("csharp", bell_chart()))}),
      "ring False glow crack Quiet 1 True False True False");
}

TEST(CsharpClass, FollowsEditedNumbersAndRefusesBadSensesAndSeconds) {
  const Scratch scratch;
  const std::string main = scratch.write("main.cs", R"(using static System.Console;
class Host : GruntChart.IHost {
  static double life = 1;
  public double Distance() => 3;
  public double Health() => life;
  public void DoCharge(double speed) => Write($"charge {speed == 0.8} ");
  public void DoRetreat() {}
  static void Main() {
    var chart = new GruntChart(new Host());
    chart.Start();
    chart.Act();
    Write($"{chart.Update(0.15)} {chart.Leaf} {System.Math.Round(100 * chart.Save().SpareSeconds)} ");
    life = 2;
    chart.Restore(new GruntChart.Snapshot {Numbers = chart.Save().Numbers});
    Write($"{chart.Update(0.15)} {chart.Leaf} ");
    foreach (double seconds in new[] {-1, double.NaN, 1e30}) {
      try { chart.Update(seconds); } catch (System.ArgumentOutOfRangeException) { Write("no "); }
    }
    life = double.NaN;
    try { chart.Update(0.1); } catch (System.NotFiniteNumberException e) { Write(e.Message); }
    Write($" {chart.Leaf} {chart.Now}");
  }
})");
  EXPECT_EQ(run_on_mono(scratch, {main, scratch.write("grunt.cs", edited_grunt("csharp"))}),
            "charge True True Strike 5 True Chase no no no "
            "The sense 'health' is NaN, but must be finite. Chase 4");
}

TEST(CsharpClass, AllocatesNothingOnceItsQueuesHaveGrown) {
  const Scratch scratch;
  const std::string file = exported("csharp", hsm::read_notation(R"(Busy: parallel
  - var n = 0
  - sequence twice = go, go
  - twice / n = n + 1, send ping after 2 as soon, send ping after 9 as late, cancel late
  Legs:
    Walk:
      - go >> Rest
      Back: deep history
      Left:
        - do step
        - after 1 / raise ping, send ping >> Right
      Right:
    Rest:
      - go >> Back
  Eyes:
    - ping [n > 0] / n = n + 1
)"));
  const std::string main = scratch.write("main.cs", R"(class Host : BusyChart.IHost {
  public void DoStep() {}
  static void Main() {
    var chart = new BusyChart(new Host());
    var snapshot = chart.Save();
    long before = 0;
    for (int i = 0; i < 2000; ++i) {
      if (i == 1000) before = System.GC.GetAllocatedBytesForCurrentThread();
      if (i % 100 == 0) chart.Start();
      chart.Advance();
      chart.Send(BusyChart.FindEvent("go.on"));
      chart.Act();
      chart.Restore(chart.Save(snapshot));
    }
    long bytes = System.GC.GetAllocatedBytesForCurrentThread() - before;
    System.Console.Write($"{before > 0} {chart.Variables.N > 0} {bytes}");
  }
})");
  EXPECT_EQ(run_on_mono(scratch, {main, scratch.write("busy.cs", file)}), "True True 0");
}

TEST(CsharpClass, TheDocumentedEnemyRunsOnAStandInForUnity) {
  const Scratch scratch;
  const hsm::Chart guard = hsm::read_notation(documented("docs/shipping.md", ""));
  const std::string main = scratch.write("main.cs", R"(using System.Reflection;
namespace UnityEngine {
  public class MonoBehaviour {
    public void SendMessage(string name) =>
        GetType().GetMethod(name, BindingFlags.Instance | BindingFlags.NonPublic).Invoke(this, null);
  }
  public static class Debug { public static void Log(string text) => System.Console.WriteLine(text); }
}
class Game {
  static void Main() {
    var enemy = new Enemy();
    enemy.SendMessage("Awake");
    enemy.SendMessage("FixedUpdate");
    enemy.OnAnnSeen();
    enemy.SendMessage("FixedUpdate");
  }
})");
  EXPECT_EQ(
      run_on_mono(scratch, {main, scratch.write("GuardChart.cs", exported("csharp", guard)),
                            scratch.write("Enemy.cs", documented("docs/shipping.md", "csharp"))}),
      "standing\nHalt!\nhunting\n");
}

TEST(CsharpClass, NamesAreInPascalCaseAndAvoidUnitysMessages) {
  const auto names = hsm::code::csharp_identifiers(
      hsm::read_notation("A:\n  - e / door_open, DoorOpen, update, equals, \"é\"\n"));
  std::vector<std::string> words(5);
  for (hsm::ActionId id = 0; id < words.size(); ++id) words[id] = names.of(Sort::action, id);
  EXPECT_THAT(words, testing::ElementsAre("DoorOpen_2", "DoorOpen", "Update_", "Equals_", "U00e9"));
}

}  // namespace
}  // namespace evochart::exports
