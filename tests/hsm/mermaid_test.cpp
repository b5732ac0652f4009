#include "hsm/formats/mermaid/mermaid.hpp"

#include <filesystem>

#include "hsm/formats/losses.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm {
namespace {

Chart diagram(const std::string& body) { return read_chart("stateDiagram-v2\n" + body, "d.mmd"); }

std::string diagram_error(const std::string& body) {
  return support::error_of([&] { diagram(body); });
}

std::string as_mermaid(const Chart& chart) {
  Notes notes;
  return write_mermaid(chart, notes);
}

std::string label_meaning(const std::string& label) {
  const Chart chart = diagram("A --> B : " + label);
  return write_transition(chart, chart.transition(0));
}

TEST(Mermaid, StylesNotesAndCommentsChangeNothing) {
  EXPECT_EQ(read_chart(R"(---
title: A --> C
---
%%{init: {
  "theme": "dark"
}}%%
stateDiagram
  direction LR
  accTitle: doors
  accDescr {
    A --> C
  }
  classDef hot fill:#f00;
  state "All is quiet" as A
  A : waiting for a read/write
  A:::hot --> B:::very-hot: go; %% A --> C
  note right of A
    A --> C
  end note
  note left of B : A --> C
  class A, B hot
  style A fill:red
)",
                       "piped"),
            read_notation("Root:\n A:\n  - go >> B\n B:"));
}

TEST(Mermaid, MarkdownIsReadFromItsFencedDiagramWithTheFilesLineNumbers) {
  const std::string page = "# Doors\n```mermaid\ngraph TD\n```\n```mermaid\nstateDiagram-v2\nA\n";
  EXPECT_EQ(read_chart(page + "```\nB\n", "a.md"), read_notation("Root:\n A:"));
  EXPECT_EQ(read_chart(page + "```\nB\n", "piped"), read_notation("Root:\n A:"));
  const auto error = [](const std::string& text) {
    return support::error_of([&] { read_chart(text, "a.md"); });
  };
  EXPECT_THAT(error(page + "}\n```"), testing::StartsWith("a.md:8: this '}'"));
  EXPECT_THAT(error(page + "```\n" + page), testing::HasSubstr("diagrams after the first"));
  EXPECT_THAT(error("\ngraph TD\n"), testing::StartsWith("a.md:2: expected 'stateDiagram-v2'"));
}

TEST(Mermaid, LabelsAreTheNotationWhereTheyCanBeAndNamesWhereNot) {
  EXPECT_EQ(label_meaning("hit [!armed] / cry(), run"), "hit [!armed] / cry, run >> B");
  EXPECT_EQ(label_meaning("after 20 (external)"), "after 20 >> B (external)");
  EXPECT_EQ(label_meaning("[ready]"), "[ready] >> B");
  EXPECT_EQ(label_meaning("init"), R"("init" >> B)");
  EXPECT_EQ(label_meaning("after a while"), R"("after a while" >> B)");
  EXPECT_EQ(label_meaning("read/write<br/>error #35;1"), R"("read/write error #1" >> B)");
  EXPECT_EQ(label_meaning("sees Ann [has a gun] / take aim"),
            R"("sees Ann" ["has a gun"] / "take aim" >> B)");
  EXPECT_EQ(label_meaning("hit [hp < 10 && armed]"), R"(hit ["hp < 10" && armed] >> B)");
  EXPECT_EQ(label_meaning("hit [n < 3] / n = n + 1"), "hit [n < 3] / n = n + 1 >> B");
}

TEST(Mermaid, AnUnlabelledArrowWaitsForAnEventOrForItsStateToComplete) {
  EXPECT_EQ(diagram("B --> A\nA --> B\n[*] --> A\nstate A {\n[*] --> a\na --> [*]\n}"),
            read_notation(R"(
Root:
  - init >> A
  B:
    - to_A >> A
  A:
    - done.state.A >> B
    a:
      - to_end >> A_end
    A_end: final)"));
}

TEST(Mermaid, DescriptionsHoldActionsActivitiesAndTransitionsWithoutTargets) {
  EXPECT_EQ(diagram("A : entry/wake\nA : exit / lie down\nA : do / hunt\nA : poke / growl"),
            read_notation("Root:\n A:\n- entry / wake\n- exit / \"lie down\"\n- do hunt\n"
                          "- poke / growl"));
}

TEST(Mermaid, AChoiceTriesItsElseLast) {
  const Chart chart = diagram(
      "state c <<choice>>\n[*] --> A\nA --> c : go\nc --> No : else\n"
      "c --> Yes : if armed");
  EXPECT_THAT(support::play(chart, {"go"}, {{"armed", true}}).back().active,
              testing::ElementsAre("Yes"));
  EXPECT_THAT(support::play(chart, {"go"}).back().active, testing::ElementsAre("No"));
}

TEST(Mermaid, AForkEntersRegionsTogetherAndAJoinWaitsForAll) {
  const Chart chart = diagram(R"(state f <<fork>>
state j <<join>>
A --> f : go
state P {
  a0 --> a1 : a
  a1 --> a2 : a
  --
  b0 --> b1 : b
  b1 --> b2 : b
}
f --> a1
f --> b1
a2 --> j
b2 --> j
j --> Z)");
  EXPECT_EQ(support::each(support::play(chart, {"go", "a", "b"}), &TraceEntry::active),
            "A | a1 b1 | a2 b1 | Z");
}

TEST(Mermaid, WhatAChartCannotHoldIsRefusedOrDroppedWithItsLine) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"A --> f\nstate g <<fork>>\nA", "the fork 'g', which leads nowhere"},
      {"A\nstate f <<fork>>\nf --> A\nf --> B", "the fork 'f', whose targets are not in different"},
      {"A\nstate j <<join>>\nA --> j\nB --> j\nj --> C", "the join 'j', whose sources are not"},
      {"A\nstate B <<entryPoint>>", "the mark <<entrypoint>>"},
      {"state A {\n[*] --> x\n}\nstate B {\nx\n}", "a start that leads out of its block"}};
  for (const auto& [body, what] : cases) {
    EXPECT_THAT(diagram_error(body), testing::StartsWith("d.mmd:3: a chart cannot hold " + what));
    Reading reading{.structure_only = true};
    read_chart("stateDiagram-v2\n" + body, "d.mmd", reading);
    EXPECT_THAT(reading.notes,
                testing::ElementsAre(testing::StartsWith("d.mmd:3: dropped " + what)));
  }
}

TEST(Mermaid, BrokenSyntaxAndDeepNestingAreLocated) {
  EXPECT_THAT(diagram_error("A\nstate B {\nC"), testing::StartsWith("d.mmd:3: this '{' is never"));
  EXPECT_THAT(diagram_error("A -> B"), testing::StartsWith("d.mmd:2: expected '-->'"));
  EXPECT_THAT(diagram_error("A -->"), testing::StartsWith("d.mmd:2: expected a state's id"));
  EXPECT_THAT(diagram_error("note left of A\nB"), testing::StartsWith("d.mmd:2: this note"));
  EXPECT_THAT(diagram_error(""), testing::StartsWith("d.mmd:1: the diagram is empty"));
  std::string nested;
  std::string chained;
  for (int i = 0; i < 500; ++i) {
    nested += "state s" + std::to_string(i) + " {\n";
    chained += "state s" + std::to_string(i) + " { s" + std::to_string(i + 1) + " }\n";
  }
  EXPECT_THAT(diagram_error(nested), testing::HasSubstr("nest at most 100 deep"));
  EXPECT_THAT(diagram_error(chained), testing::HasSubstr("nest at most 100 deep"));
}

TEST(Mermaid, EveryChartReadsBackEqual) {
  for (const char* name : {"bob", "combat", "regions"}) {
    EXPECT_EQ(read_chart(as_mermaid(support::shipped(name)), "piped"), support::shipped(name));
  }
  for (std::uint64_t seed = 0; seed < 450; ++seed) {
    const RandomChartOptions options{
        .hostile_names = seed % 2 == 0, .extreme_numbers = true, .numbers = seed >= 300};
    Draft draft = random_chart(seed, options).draft();
    if (seed % 5 == 0) draft.sequences.push_back({"under fire", {"noise", "do"}});
    const Chart chart(draft);
    const std::string text = as_mermaid(chart);
    ASSERT_EQ(read_chart(text, "d.mmd"), chart) << text;
  }
}

TEST(Mermaid, NumbersReadBackEqualWithOrWithoutTheirDeclarations) {
  const char* const keywords_as_names =
      "R:\n - sense \"\u2192\", when\n - when \"\u2192\" < when\n - when, tick / a\n - sense [g]";
  for (const char* notation :
       {support::chart_with_numbers, "R:\n - after 1.5s / send e after 1e-7s",
        "R:\n - when x < 3 >> R", "R:\n - e [x < 0.5]", "R:\n - do walk(speed = -1, time = 2s)",
        keywords_as_names}) {
    const std::string text = as_mermaid(read_notation(notation));
    EXPECT_EQ(read_chart(text, "d.mmd"), read_notation(notation)) << text;
    EXPECT_THAT(losses_in(text, "d.mmd"), testing::IsEmpty()) << text;
  }
}

TEST(Mermaid, AmpersandsInANameReadBack) {
  const Chart chart = read_notation("R:\n - \"a&&b &&& c&\" [g && h] >> R");
  EXPECT_EQ(read_chart(as_mermaid(chart), "d.mmd"), chart);
}

TEST(Mermaid, ADiagramThatDeclaresNoNumbersHasNone) {
  EXPECT_EQ(diagram("A : sense danger\nA : do / walk(speed = 2)\nA --> B : when danger\n"
                    "A --> B : after 500ms [g && x<0.5]\nA --> B : after lunch"),
            read_notation("Root:\n A:\n- do \"walk(speed = 2)\"\n- \"when danger\" >> B\n"
                          "- after 500 [\"g && x<0.5\"] >> B\n- \"after lunch\" >> B\n B:"));
}

TEST(Mermaid, ADiagramShowsThatItHasNumbersByItsDeclarations) {
  EXPECT_EQ(diagram("A : sense x\nA --> B : when x < 0.5 [g] / cry out\nB --> A : after 500ms"),
            read_notation("Root:\n- sense x\n A:\n- when x < 0.5 && g / \"cry out\" >> B\n"
                          " B:\n- after 500 >> A"));
  EXPECT_EQ(diagram("A : number n = 2\nA --> A : after n"),
            read_notation("Root:\n- number n = 2\n A:\n- after n >> A"));
  EXPECT_EQ(diagram("A : tick 0.1s\nA --> A : after 500ms\nA --> A : after(1m 30s)\n"
                    "A --> A : after 3 ticks\nA --> A : after 4"),
            read_notation("Root:\n- tick 0.1s\n A:\n- after 0.5s >> A\n- after 90s >> A\n"
                          "- after 3 >> A\n- after 4 >> A"));
  EXPECT_THAT(diagram_error("A : tick 1s\nA : tick 2s"), testing::StartsWith("d.mmd:3: the chart"));
  EXPECT_THAT(diagram_error("A\nA : number n = 9 in 1..6"), testing::StartsWith("d.mmd:3: the"));
}

TEST(Mermaid, EditsToAWrittenDiagramAreHonoured) {
  std::string text = as_mermaid(read_notation("R:\n - shot >> B\n A:\n B:"));
  const std::string arrow = "ref1 --> B : shot";
  ASSERT_THAT(text, testing::HasSubstr(arrow));
  text.replace(text.find(arrow), arrow.size(), "ref1 --> A : hit\nA --> C : go");
  EXPECT_EQ(read_chart(text, "d.mmd"),
            read_notation("R:\n - hit >> A\n A:\n  - go >> C\n B:\n C:"));
}

TEST(Mermaid, OurCommentsTakeAnyBlanksAndReportDamage) {
  EXPECT_EQ(diagram("A\n%%\u00A0evochart:  A is\u00A0the  root"), read_notation("A:"));
  EXPECT_THAT(diagram_error("A\n%% evochart: B is the root"), testing::StartsWith("d.mmd:3:"));
  EXPECT_THAT(diagram_error("A\n%% evochart: B is red"), testing::StartsWith("d.mmd:3:"));
}

TEST(Mermaid, ADiagramTooLongToDrawIsReported) {
  Notes notes;
  write_mermaid(read_notation(std::string(30'000, 'x') + ":"), notes);
  EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("maxTextSize")));
}

TEST(Mermaid, ADamagedDiagramLoadsOrIsRefusedWithALine) {
  std::mt19937_64 random(1);
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    std::string text = as_mermaid(random_chart(seed, {.numbers = seed % 2 == 0}));
    const std::string piece = text.substr(random() % text.size(), 12);
    const std::size_t place = random() % text.size();
    text.replace(place, random() % 12, piece);
    EXPECT_THAT(support::error_of([&] { read_chart(text, "d.mmd"); }),
                testing::ContainsRegex("^(no error|d.mmd:[0-9]+)"))
        << text;
  }
}

TEST(Mermaid, DiagramsThatPeopleWroteBehaveAsDrawn) {
  const std::string folder = "../shared/data/real-charts/mermaid/";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  const auto active = [&](const std::string& name, const std::vector<std::string>& steps,
                          const GuardValues& guards = {}) {
    const Chart chart = read_chart(read_file(folder + name + ".mmd"), name + ".mmd");
    return support::each(support::play(chart, steps, guards), &TraceEntry::active);
  };
  EXPECT_EQ(active("docs-choice", {"to_if_state"}, {{"n >= 0", true}}), "IsPositive | True");
  EXPECT_EQ(active("docs-comments", {"to_Moving", "to_Still"}), "Still | Moving | Still");
  EXPECT_EQ(active("docs-concurrency", {"EvCapsLockPressed"}),
            "NumLockOff CapsLockOff ScrollLockOff | NumLockOff CapsLockOn ScrollLockOff");
  EXPECT_EQ(active("godot-player", {}), "Dead");
  EXPECT_EQ(active("kstatemachine-fork", {"SwitchEvent"}), "state1 | state212 state222");
  EXPECT_EQ(active("kstatemachine-guard", {"Guarded transition (if State1.value > 10)"}),
            "State1 | State2");
  EXPECT_EQ(active("kstatemachine-join", {"ValidationCompleteEvent", "DownloadCompleteEvent"}),
            "downloading validating | downloading validationJoin | processing");
  EXPECT_EQ(active("pytransitions", {"init", "do", "go", "to_end"}),
            "A | B | C_1_a C_2_a | C_1_b C_2_b | Root_end");
  EXPECT_EQ(active("docs-composite", {}), "second");
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    Reading reading{.structure_only = true};
    read_chart(read_file(entry.path()), entry.path().filename(), reading);
    EXPECT_EQ(reading.notes.size(), entry.path().stem() == "docs-composite" ? 1 : 0);
  }
}

}  // namespace
}  // namespace evochart::hsm
