// Generated C# among serialisers, and among the names that Unity uses.
#include <gmock/gmock.h>

#include "hsm/formats/csharp/csharp.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/csharp_runtimes.hpp"

namespace evochart::exports {
namespace {

// `Clock.Finish` prints "Rang 2 9" if it is given all that `Clock.Begin` saved.
std::vector<std::string> clock_program(const Scratch& scratch, const std::string& main) {
  const std::string chart = exported("csharp", hsm::read_notation(R"(Clock:
  - var rings = 0
  - ring / rings = rings + 1
  Set:
    - entry / send ring after 3, send ring after 5 as late
    - after 7 >> Rang
  Rang:
)"));
  return {scratch.write("clock.cs", chart), scratch.write("main.cs", R"(
class Clock : ClockChart.IHost {
  static ClockChart.Snapshot Begin() {
    var chart = new ClockChart(new Clock());
    chart.Start();
    chart.Advance(2);
    return chart.Save();
  }
  static void Finish(ClockChart.Snapshot snapshot) {
    var chart = new ClockChart(new Clock());
    chart.Restore(snapshot);
    chart.Advance(7);
    chart.Act();
    System.Console.WriteLine($"{chart.Leaf} {chart.Variables.Rings} {chart.Now}");
  }
  static void Main() {
)" + main + "}}\n")};
}

TEST(CsharpClass, ASnapshotIsWholeInItsPublicFields) {
  const Scratch scratch;
  // Unity's JsonUtility copies the public fields of serialisable types, as the first part does.
  const std::string main = R"(
    var copy = new ClockChart.Snapshot();
    foreach (var field in copy.GetType().GetFields()) {
      if (field.FieldType.IsSerializable) field.SetValue(copy, field.GetValue(Begin()));
    }
    Finish(copy);
    var xml = new System.Xml.Serialization.XmlSerializer(copy.GetType());
    var text = new System.IO.StringWriter();
    xml.Serialize(text, Begin());
    System.Console.WriteLine(text.ToString().Contains("Numbers"));
    Finish((ClockChart.Snapshot)xml.Deserialize(new System.IO.StringReader(text.ToString())));
)";
  EXPECT_EQ(run_on_mono(scratch, clock_program(scratch, main)), "Rang 2 9\nFalse\nRang 2 9\n");
}

TEST_F(OnDotnet, ASnapshotSurvivesOtherOptionsAndOneOfAnotherShapeIsRefused) {
  const Scratch scratch;
  const std::string main = R"cs(
    var web = new System.Text.Json.JsonSerializerOptions(System.Text.Json.JsonSerializerDefaults.Web);
    var fields = new System.Text.Json.JsonSerializerOptions {IncludeFields = true};
    ClockChart.Snapshot Read(string text, System.Text.Json.JsonSerializerOptions options) =>
        System.Text.Json.JsonSerializer.Deserialize<ClockChart.Snapshot>(text, options)!;
    Finish(Read(System.Text.Json.JsonSerializer.Serialize(Begin(), web), web));
    Finish(Read(System.Text.Json.JsonSerializer.Serialize(Begin(), fields), fields));
    Finish(Read(@"{""Active"": [2], ""Now"": 2, ""NextDue"": 3, ""Timers"": [7],
        ""Delayed"": [{""Due"": 3, ""Event"": 1, ""Label"": 0}], ""Variables"": {""Rings"": 1}}", fields));
    try {
      Read(@"{""Numbers"": [2, 0, 0, 0, 0, 0]}", web);
    } catch (ArgumentException error) {
      Console.WriteLine(error.Message);
    }
)cs";
  EXPECT_EQ(run_on_dotnet(scratch, clock_program(scratch, main)),
            "Rang 2 9\nRang 2 9\nRang 2 9\nThe snapshot is not one of ClockChart.\n");
}

TEST(CsharpClass, AUnityMessageGainsAnUnderscoreInUnityAndKeepsItsNameElsewhere) {
  const Scratch scratch;
  hsm::Notes notes;
  const std::string chart = scratch.write(
      "rig.cs",
      hsm::write_csharp(hsm::read_notation("Rig:\n - entry / on_hit\n"
                                           " - e [OnTriggerEnter2D] / on_animator_move\n"),
                        notes));
  EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("OnTriggerEnter2D_()"),
                                          testing::HasSubstr("OnAnimatorMove_()")));
  const auto host = [&](const std::string& mark) {
    return scratch.write("main.cs", R"(class Rig : RigChart.IHost {
  public void OnHit() => System.Console.Write("hit ");
  bool RigChart.IHost.OnTriggerEnter2D)" +
                                        mark + R"(() => true;
  public void OnAnimatorMove)" + mark + R"(() => System.Console.Write("moved");
  static void Main() {
    var chart = new RigChart(new Rig());
    chart.Start();
    chart.Send(RigChart.Event.E);
  }
})");
  };
  EXPECT_EQ(run_on_mono(scratch, {chart, host("_"), "-define:UNITY_5_3_OR_NEWER"}), "hit moved");
  EXPECT_EQ(run_on_mono(scratch, {chart, host("")}), "hit moved");
}

}  // namespace
}  // namespace evochart::exports
