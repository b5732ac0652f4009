#include "hsm/formats/scxml/scxml.hpp"

#include <array>

#include "hsm/formats/losses.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"
#include "tests/hsm/scxml_cases.hpp"

namespace evochart::hsm::support {
namespace {

using testing::HasSubstr;
using testing::Not;

Chart from_scxml(const std::string& text) { return read_chart(text, "a.scxml"); }

std::string to_scxml(const Chart& chart) {
  Notes notes;
  return write_scxml(chart, notes);
}

std::string scxml_error(const std::string& body) {
  return error_of([&] { from_scxml("<scxml>\n" + body + "</scxml>"); });
}

std::string on_entry(const std::string& content) {
  return "<datamodel><data id='n'/></datamodel><state id='a'><onentry>" + content +
         "</onentry></state>";
}

std::string edited(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(Scxml, EveryCaseOfTheTestFrameworkPassesAndIsWrittenBackPlain) {
  const std::vector<ScxmlCase> cases = scxml_cases();
  if (cases.empty()) GTEST_SKIP() << scxml_cases_folder << " is absent";
  for (const auto& [file, steps, expected] : cases) {
    SCOPED_TRACE(file);
    const Chart chart = read_chart(read_file(file), file);
    const std::vector<TraceEntry> entries = play(chart, steps);
    for (const auto& [step, active] : expected) {
      EXPECT_THAT(entries[step].active, testing::UnorderedElementsAreArray(active));
    }
    const std::string written = to_scxml(chart);
    // One case has a transition on <scxml> itself, which the standard does not allow.
    if (chart.transitions_of(root).empty()) {
      EXPECT_THAT(written, Not(HasSubstr("evochart")));
    }
    EXPECT_EQ(from_scxml(written), chart);
  }
}

TEST(Scxml, AnEditorsFileLoadsOrIsRefusedByLineAndItsStructureAlwaysLoads) {
  const std::string folder = "../shared/data/real-charts/scxml";
  if (!std::filesystem::exists(folder)) GTEST_SKIP() << folder << " is absent";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const std::string file = entry.path().string();
    const std::string error = error_of([&] { read_chart(read_file(file), file); });
    Reading reading{.structure_only = true};
    const Chart chart = read_chart(read_file(file), file, reading);
    EXPECT_EQ(from_scxml(to_scxml(chart)), chart);
    if (error == "no error") continue;
    EXPECT_THAT(error, testing::ContainsRegex("scxml:[0-9]+:[0-9]+: .*<[a-z:]+>"));
    EXPECT_THAT(reading.notes,
                testing::Contains(testing::ContainsRegex("scxml:[0-9]+:[0-9]+: dropped")));
  }
}

TEST(Scxml, RandomChartsComeBackEqual) {
  for (std::uint64_t seed = 0; seed < 450; ++seed) {
    const Chart chart = random_chart(
        seed, {.hostile_names = seed % 2 == 0, .extreme_numbers = true, .numbers = seed >= 300});
    Reading reading;
    ASSERT_EQ(read_chart(to_scxml(chart), "a.scxml", reading), chart) << seed;
    ASSERT_THAT(reading.notes, testing::IsEmpty());
  }
}

TEST(Scxml, SequencesAndNamesThatLookLikeOurConventionsComeBackEqual) {
  Draft draft = read_notation(
                    "_x41_:\n - entry / log \"'a'\" as action, \"it's\", raise evochart.x\n"
                    " \"\\xFF\":\n  - after 2 [_event] / cancel evochart.after_2_A >> A\n"
                    " A:\n  - after 2 >> A\n")
                    .draft();
  draft.sequences = {{"twice", {"a", "a"}}};
  const Chart chart(std::move(draft));
  EXPECT_EQ(from_scxml(to_scxml(chart)), chart);
}

TEST(Scxml, AnEditOfThePlainPartIsKept) {
  const std::string notation = "R:\n A:\n  - do hunt\n  - after 5 / shout >> B\n B:\n \"C c\":\n";
  const std::string text = to_scxml(read_notation(notation));
  EXPECT_EQ(from_scxml(edited(text, "5ms", "2s")), read_notation(edited(notation, "5", "2000")));
  EXPECT_EQ(from_scxml(edited(text, "target=\"B", "target=\"C_x20_c")),
            read_notation(edited(notation, ">> B", ">> \"C c\"")));
  EXPECT_EQ(from_scxml(edited(text, "shout", "wave")),
            read_notation(edited(notation, "shout", "wave")));
}

TEST(Scxml, AnEditOverridesTheRecordOfALoweredChartAndIsReported) {
  const std::string text = to_scxml(read_notation("R:\n - e >> B\n M:\n  A:\n  B:\n"));
  Reading reading;
  const Chart chart = read_chart(edited(text, "initial=\"A", "initial=\"B"), "a.scxml", reading);
  EXPECT_EQ(each(play(chart, {}), &TraceEntry::active), "B");
  EXPECT_THAT(reading.notes, testing::ElementsAre(HasSubstr("was edited")));
}

TEST(Scxml, PrefixesUnnamedStatesAndSmallScriptsAreRead) {
  EXPECT_EQ(
      from_scxml(R"(<?xml version="1.0" encoding="ISO-8859-1"?>
    <s:scxml xmlns:s="http://www.w3.org/2005/07/scxml" xmlns="urn:editor"><state id="no"/>
      <s:state><s:datamodel><s:data id="n" expr="1;"/></s:datamodel>
        <s:transition event="a.* b" cond="n &lt; 2 &amp;&amp; hurt" target="é" type="internal">
          <s:script>n++; n *= 3; shout()</s:script>
          <s:send eventexpr="'c'" delay="1.1s" id="bell"/><s:send event="d" target="#_internal"/>
        </s:transition></s:state><s:final id="é"/></s:scxml>)"),
      read_notation(
          "scxml:\n - var n = 1\n state_1:\n  - a.*, b [n < 2 && hurt] / n = n + 1, "
          "n = n * 3, shout, send c after 1100 as bell, raise d >> é (internal)\n é: final\n"));
}

TEST(Scxml, BadDocumentsAreRefusedWithTheirLineAndCause) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"<state id='a'>", "malformed XML"},
      {"<state id='a' id='b'/>", "given twice"},
      {"<state/></scxml><scxml>", "inside one <scxml>"},
      {"<state id='&secret;'/>", "DTD"},
      {"<q:state/>", "prefix 'q'"},
      {"<state id='a'/><state id='a'/>", "already a state named 'a'"},
      {"<state id='door'><transition target='dor'/></state>", "did you mean 'door'"},
      {"<state id='a'><transition taget='a'/></state>", "did you mean 'target'"},
      {"<state id='a' initial='a'><state/></state>", "must lie inside"},
      {"<state><history id='h'><transition target='h'/></history><state/></state>", "cycle"},
      {"<state><invoke/></state>", "<invoke>"},
      {"<state><transition cond='_event.data'/></state>", "_event.data"},
      {"<state><transition cond='m > 1'/></state>", "unknown variable 'm'"},
      {"<datamodel><data id='n' expr='2 * 0.5'/></datamodel><state/>", "whole numbers"},
      {"<datamodel><data id='n' src='n.json'/></datamodel><state/>", "not opened"},
      {on_entry("<send event='e' delay='0.5ms'/>"), "whole number of milliseconds"},
      {on_entry("<send event='e' delay='5'/>"), "250ms"},
      {on_entry("<send event='e' target='#_parent'/>"), "#_parent"},
      {on_entry("<assign location='n' expr=\"'text'\"/>"), "strings"},
      {on_entry("<if cond='n'>" + repeated("<elseif cond='n'/>", 200) + "</if>"), "at most 100"},
      {repeated("<state>", 150) + repeated("</state>", 150), "at most 100"},
      {repeated("<state>", 100'000) + repeated("</state>", 100'000), "at most 300"}};
  for (const auto& [body, cause] : cases) {
    EXPECT_THAT(scxml_error(body), testing::AllOf(HasSubstr("a.scxml:2:"), HasSubstr(cause)));
  }
}

TEST(Scxml, WhatEcmaScriptCannotHoldIsNoted) {
  Notes notes;
  write_scxml(read_notation("R:\n - var n = 9007199254740993\n"), notes);
  EXPECT_THAT(notes, testing::ElementsAre(HasSubstr("2^53")));
}

TEST(Scxml, NumbersAreStandardDataAndDelaysAreRealTime) {
  const std::string text = to_scxml(read_notation(chart_with_numbers));
  for (const char* part :
       {R"(evochart:version="2" evochart:senses="distance health" evochart:tick="1/60s")",
        R"(evochart:when="when_tick")", R"(<evochart:argument name="range" value="reach" />)",
        R"(<data id="reach" expr="2.5" evochart:constant="number" evochart:range="1..6" />)",
        R"(delay="1500ms")", R"(delay="250ms")", R"(delay="50ms")"}) {
    EXPECT_THAT(text, HasSubstr(part));
  }
  EXPECT_EQ(from_scxml(text), read_notation(chart_with_numbers));
  EXPECT_THAT(scxml_losses(text, "a.scxml"), testing::IsEmpty());
  EXPECT_THAT(to_scxml(shipped("bob")), HasSubstr(R"(evochart:version="1")"));
}

TEST(Scxml, AnEditOfANumberKeepsTheRecordAndAnyOtherKeepsTheRules) {
  const std::string text = to_scxml(read_notation(chart_with_numbers));
  Reading reading;
  EXPECT_EQ(read_chart(edited(text, "expr=\"2.5", "expr=\"4"), "a.scxml", reading),
            read_notation(edited(chart_with_numbers, "2.5", "4")));
  EXPECT_THAT(reading.notes, testing::IsEmpty());
  const Chart chart = read_chart(edited(text, "\"50ms", "\"0.1s"), "a.scxml", reading);
  EXPECT_THAT(reading.notes, testing::ElementsAre(HasSubstr("was edited")));
  EXPECT_EQ(each(play(chart, {"distance=9", "+1", "health=1", "+5", "+1"}), &TraceEntry::active),
            "Chase | Chase | Flee | Flee | Flee | Chase");
}

TEST(Scxml, BadMarksOfNumbersAreRefusedWithTheirLine) {
  const std::string text = to_scxml(read_notation(chart_with_numbers));
  const std::vector<std::array<std::string, 3>> cases = {
      {"expr=\"2.5", "expr=\"7", "outside its range"},
      {"expr=\"2.5", "expr=\"2,5", "with a point"},
      {"expr=\"2.5", "expr=\"2 + 1", "nothing more"},
      {"range=\"1..6", "range=\"1-6", "'..'"},
      {"constant=\"number", "constant=\"metres", "number or seconds"},
      {"tick=\"1/60s", "tick=\"0.1", "the unit"},
      {"distance health", "reach health", "already a sense"},
      {"value=\"reach", "value=\"raech", "unknown number"},
      {"evochart:version=\"2", "evochart:version=\"3", "newer evochart"}};
  for (const auto& each : cases) {
    EXPECT_THAT(
        error_of([&] { from_scxml(edited(text, each[0], each[1])); }),
        testing::AllOf(testing::ContainsRegex("^a.scxml:[0-9]+:[0-9]+: "), HasSubstr(each[2])));
  }
}

TEST(Scxml, AnotherToolsFractionIsComparedButHeldByNoVariable) {
  const std::string text =
      "<scxml><datamodel><data id='n' expr='1'/></datamodel>"
      "<state id='a'><transition event='e' cond='n > 0.5'/></state></scxml>";
  EXPECT_EQ(from_scxml(text),
            read_notation("scxml:\n - var n = 1\n a:\n  - e [n > 0.5] (external)"));
  EXPECT_THAT(error_of([&] { from_scxml(edited(text, "'1'", "'1.5'")); }),
              HasSubstr("--structure-only"));
}

TEST(Scxml, AChartThatCannotRunAloneIsNotWrittenForAnotherEngine) {
  for (const char* format : {"scxml", "xstate"}) {
    const auto refusal = [&](const char* notation) {
      Notes notes;
      return error_of([&] { format_named(format).write(read_notation(notation, "a"), notes); });
    };
    EXPECT_THAT(refusal("R:\n - after 1s / a"), testing::ContainsRegex("^a:2:.*tick length"));
    EXPECT_THAT(refusal("R:\n - when x < 2 / a"), testing::ContainsRegex("^a:2:.*sense 'x'"));
  }
}

}  // namespace
}  // namespace evochart::hsm::support
