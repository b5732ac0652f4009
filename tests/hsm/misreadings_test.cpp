// What people write in the hope of one meaning is given that meaning, a warning, or a clear
// refusal.
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/foreign.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::StartsWith;
using TextPairs = std::vector<std::pair<std::string, std::string>>;

std::vector<std::string> warnings_on_line(const std::string& line) {
  return guard_arithmetic_warnings(read_notation("R:\n- var n\n- " + line + "\n A:\n", "a.chart"));
}

TEST(GuardArithmetic, IsFoundWhereverAnExpressionStands) {
  for (const char* line : {"e [dist == 120]", "e [0 != dist]", "e [a && !(dist >= n)]", "e [-dist]",
                           "e [In(A) + 1 > n]", "e [!dist < 3]", "e [0 < n < 5]", "e / n -= dist",
                           "entry / if [dist * 2] { a }", "exit / if [a] {} else { n = dist + 1 }",
                           "init / n = 2 * dist >> A", "var m = dist + 1"}) {
    EXPECT_THAT(warnings_on_line(line),
                ElementsAre(AllOf(StartsWith("a.chart:3:"), HasSubstr("true or false"))))
        << line;
  }
  for (const char* line : {"e [a && !b]", "e [a == true]", "e [a != b]", "e [a == n]", "e [n < 3]",
                           "e [\"dist < 120\"]", "e / n = a", "e / n = n + (n < 3)"}) {
    EXPECT_THAT(warnings_on_line(line), IsEmpty()) << line;
  }
}

TEST(GuardArithmetic, IsFoundWhereAGuardIsAssignedToANumber) {
  for (const char* line :
       {"e [n <= 0] / n = max", "e / n = max, n--", "e / n = !max, n = 3", "e [n == 2] / n = In(A)",
        "e / n = 5 and flash", "var m = max\n- e / m++"}) {
    EXPECT_THAT(warnings_on_line(line),
                ElementsAre(AllOf(StartsWith("a.chart:3:"), HasSubstr("sets a number to 1 or 0"))))
        << line;
  }
  for (const char* line : {"e [n == 1] / n = a, n = 0", "e [!n] / n = a || n", "e / n = n < 3"}) {
    EXPECT_THAT(warnings_on_line(line), IsEmpty()) << line;
  }
  EXPECT_THAT(warnings_on_line("e [--n > 0]"), ElementsAre(HasSubstr("negates twice")));
}

TEST(GuardArithmetic, TellsAResultThatIsForegone) {
  EXPECT_THAT(warnings_on_line("e [dist < 120]"), ElementsAre(HasSubstr("always holds")));
  EXPECT_THAT(warnings_on_line("e [dist > 1]"), ElementsAre(HasSubstr("never holds")));
  EXPECT_THAT(warnings_on_line("e [dist > 0]"), ElementsAre(Not(HasSubstr("holds"))));
  EXPECT_THAT(warnings_on_line("e [dist * n > 1]"), ElementsAre(Not(HasSubstr("holds"))));
}

// The first transition of a diagram in the notation, and then each of the reader's notes.
std::string reading_of_line(const std::string& line) {
  Reading reading;
  const Chart chart = read_chart("stateDiagram-v2\nA : var hp = 2\n" + line, "d.mmd", reading);
  std::string text =
      chart.transitions().empty() ? "" : write_transition(chart, chart.transition(0));
  for (const std::string& note : reading.notes) text += " | " + note;
  return text;
}

TEST(MermaidLabels, AssignmentsAndDelaysAreReadAsMeant) {
  const TextPairs cases = {
      {"hit / hp -= 1", "hit / hp = hp - 1"},
      {"hit/hp-=1+2", "hit / hp = hp - (1 + 2)"},
      {"hit / hp *= 2, hp--, ++hp", "hit / hp = hp * 2, hp = hp - 1, hp = hp + 1"},
      {"hit / --hp; hp := 3;", "hit / hp = hp - 1, hp = 3"},
      {"is hit / hp += 1, play a sound", R"("is hit" / hp = hp + 1, "play a sound")"},
      {"hit / kills++", "hit / kills = kills + 1"},
      {"hit / duck, then run", R"(hit / "duck, then run")"},
      {"after 2s", "after 2000"},
      {"after 500ms [g] / a", "after 500 [g] / a"},
      {"after(2s)", "after 2000"},
      {"After 2 Seconds", "after 2000"},
      {"after 1.1 s / wake up", R"(after 1100 / "wake up")"},
      {"after .5min", "after 30000"},
      {"after 1m30s", "after 90000"},
      {"after (20)", "after 20"},
      {"250ms", "after 250"},
      {"e / send ring after 2s as bell", "e / send ring after 2000 as bell"},
      {"takes hit/hp = 0", R"("takes hit" / hp = 0)"},
      {"read/write error / hp--", R"("read/write error" / hp = hp - 1)"},
      {"read/write error", R"("read/write error")"},
      {"after 2s/wake up", R"(after 2000 / "wake up")"},
      {"e [enemy.hp < hp_max]", R"(e ["enemy.hp < hp_max"])"},
      {"after lunch", R"("after lunch")"},
      {"within 5m", R"("within 5m")"},
      {"After", "After"}};
  for (const auto& [label, meaning] : cases) {
    EXPECT_EQ(reading_of_line("A --> B : " + label), meaning + " >> B");
  }
  EXPECT_EQ(reading_of_line("A : is hit / hp--; flash()"), R"("is hit" / hp = hp - 1, flash)");
}

TEST(MermaidLabels, AStatesOwnActionsAreReadHoweverTheyAreSpaced) {
  EXPECT_EQ(reading_of_line("A : hit/hp = 0"), "hit / hp = 0");
  EXPECT_EQ(reading_of_line("A : after 2s/shout"), "after 2000 / shout");
  for (const char* prose : {"read/write", "100ms/frame", "speed = 3 m/s", "Exit: by the stairs"}) {
    EXPECT_EQ(reading_of_line(std::string("A : ") + prose), "") << prose;
  }
  const TextPairs cases = {
      {"Entry /", "entry"}, {"on entry /", "entry"}, {"onEnter/", "entry"}, {"ON_EXIT:", "exit"}};
  for (const auto& [spelt, meant] : cases) {
    EXPECT_EQ(read_chart("stateDiagram-v2\nA : " + spelt + " hp = 3", "d.mmd"),
              read_chart("stateDiagram-v2\nA : " + meant + " / hp = 3", "d.mmd"));
  }
  for (const char* line :
       {"A : enter / hp = 3", "A : entry [g] / a", "A : hit/shout\nA --> B : hit"}) {
    EXPECT_THAT(reading_of_line(line), HasSubstr("'entry / shout'")) << line;
  }
}

TEST(MermaidLabels, AVariableInTextThatIsLeftToTheHostIsNoted) {
  for (const char* label : {"[hp = 0]", "[hp % 2 == 1]", "[hp \u2265 3]", "[hp\u22640]", "hp >= 3",
                            "e [g && hp < max]", "[HP <= 0]", "hp runs out", "e / reset(hp)"}) {
    EXPECT_THAT(reading_of_line(std::string("A --> B : ") + label),
                AllOf(HasSubstr(" | d.mmd:3: '"), HasSubstr("no tie to the variable 'hp'")))
        << label;
  }
  EXPECT_THAT(reading_of_line("state c <<choice>>\nc --> B : hp is 0"), HasSubstr("no tie"));
}

TEST(MermaidLabels, WhatCannotBeReadAsMeantIsNoted) {
  for (const char* label : {"after 3 frames",
                            "after 0.5ms",
                            "after 0s",
                            "after 1,5s",
                            "after two seconds",
                            "after 99 days",
                            "every 2s",
                            "timeout(2s)",
                            "[after 2s]",
                            "\"after 2s\"",
                            "hit / hp /= 2",
                            "hit / hp -= 0.5",
                            "hit / hp = max(hp, 1)",
                            "hit / a[0]++",
                            "hp -= 1",
                            "hit / (hp -= 1)",
                            "hit / hp\u2212=1",
                            "after2s",
                            "after 1/2s",
                            "after 1 / 2 s",
                            "1/2s",
                            "is hit/n = f(1)"}) {
    EXPECT_THAT(reading_of_line(std::string("A --> B : ") + label),
                AllOf(HasSubstr(" | d.mmd:3: '"), HasSubstr("is read as the name of")))
        << label;
  }
  for (const char* prose : {"hit / hp %= 2", "hit/n = f(1)", "hp = 3", "after 1/2s", "hp--",
                            "var speed = 1.5", "after 3 frames / blink"}) {
    EXPECT_THAT(reading_of_line(std::string("A : ") + prose), HasSubstr("ignored as prose"))
        << prose;
  }
  EXPECT_THAT(reading_of_line("[*] --> A\n[*] --> [*]"), HasSubstr("'[*] --> [*]'"));
  EXPECT_THAT(reading_of_line("A --> B : hit / lives--"), HasSubstr("starts at 0"));
}

TEST(MermaidLabels, ARuleOrADeclarationThatIsNotReadAsOneIsNoted) {
  EXPECT_THAT(reading_of_line("A --> B : when distance < 3"),
              AllOf(StartsWith("\"when distance < 3\" >> B"), HasSubstr("sense distance")));
  EXPECT_EQ(reading_of_line("A --> B : when ready"), "\"when ready\" >> B");
  for (const char* lines : {"A : number x = 1,5", "A : tick 0.1\nA : number x = 1"}) {
    EXPECT_THAT(reading_of_line(lines), HasSubstr("ignored as prose; declarations are")) << lines;
  }
}

TEST(MermaidLabels, OurOwnDiagramsRaiseNoDoubt) {
  std::vector<Chart> charts = {
      read_notation("R:\n- var n\n- \"2s\", \"after 2s\" / \"n -= 1\", n--\n- Entry [\"n = 0\"] / "
                    "a\n- Exit / a")};
  for (std::uint64_t seed = 0; seed < 80; ++seed) {
    charts.push_back(random_chart(seed, {.hostile_names = seed % 2 == 0, .numbers = seed >= 40}));
  }
  for (const Chart& chart : charts) {
    Reading reading;
    EXPECT_EQ(read_chart(write_mermaid(chart, reading.notes), "d.mmd", reading), chart);
    EXPECT_THAT(reading.notes, IsEmpty());
  }
}

TEST(MermaidStarts, TheFirstOfTwoIsTheDefault) {
  Reading reading;
  const Chart chart =
      read_chart("stateDiagram-v2\nGone\n[*] --> Roam\n[*] --> Gone", "d.mmd", reading);
  EXPECT_EQ(chart, read_notation("Root:\n- init >> Roam\n Gone:\n Roam:"));
  EXPECT_THAT(reading.notes, ElementsAre(StartsWith("d.mmd:4: a second start '[*] --> Gone'")));
}

constexpr std::string_view bestiary =
    "# Hero\n```mermaid\nstateDiagram-v2\nWalk\n```\n\nCave bat!\n---\n1. See:\n   ```mermaid\n"
    "   ---\n   title: Hanging\n   ---\n   stateDiagram-v2\n   Hang\n   ```\nThe end.\n";

Chart picked_from_bestiary(const std::string& pick, std::string_view document = bestiary) {
  Reading reading{.diagram = pick};
  return read_chart(document, "it's.md", reading);
}

TEST(MermaidDocuments, ADiagramIsPickedByNumberTitleOrHeading) {
  for (const char* pick : {"1", "hero"})
    EXPECT_EQ(picked_from_bestiary(pick).state(1).name, "Walk");
  for (const char* pick : {"2", "cave-bat", "Hanging"}) {
    EXPECT_EQ(picked_from_bestiary(pick).state(1).name, "Hang");
  }
  for (const char* pick : {"", "0", "3", "ogre"}) {
    EXPECT_THAT(
        error_of([&] { picked_from_bestiary(pick); }),
        HasSubstr("\n  'it'\\''s.md#1'  line 3, Hero\n  'it'\\''s.md#2'  line 14, Hanging"));
  }
}

TEST(MermaidDocuments, AHeadingFurtherOutPicksIfNoNearerOneDoes) {
  const auto section = [](const std::string& headings, const std::string& state) {
    return headings + "\n```mermaid\nstateDiagram-v2\n" + state + "\n```\n";
  };
  const std::string document =
      section("# Bat\n## States", "Hang") + section("# Orc", "Walk") + section("## Rage", "Run");
  EXPECT_EQ(picked_from_bestiary("bat", document).state(1).name, "Hang");
  EXPECT_EQ(picked_from_bestiary("orc", document).state(1).name, "Walk");
}

TEST(MermaidDocuments, ReplacingADiagramKeepsAllElse) {
  std::string expected(bestiary);
  expected.replace(expected.find("   Hang\n"), 8, "   Fly\n   Bite\n");
  EXPECT_EQ(replace_diagram(bestiary, "a.md", "2", "stateDiagram-v2\nFly\nBite\n"), expected);
}

std::string refusal_of_state(const std::string& content) {
  const std::string text =
      "<scxml><datamodel><data id='n'/></datamodel><state id='A'>" + content + "</state></scxml>";
  return error_of([&] { read_chart(text, "a.scxml"); });
}

TEST(ScxmlRefusals, NameTheConstructAndTheOptionThatLoadsTheRest) {
  const TextPairs conditions = {
      {"n % 2 == 0", "operator % is not supported; the operators are + - *"},
      {"In('A') &amp;&amp; n / 2", "division"},
      {"n ? 1 : 0", "?:"},
      {"ready(n)", "a call with arguments, ready(...)"},
      {"n == 'a%'", "strings"},
      {"_event.data", "member access"},
      {"n[0]", "indexing"},
      {"n &amp; 1", "bitwise operator &"},
      {"n > 0x10", "the number 0x10"},
      {"n > 1e-7 / 0.5", "division"},
      {"--n == 2", "operator -- is not supported inside an expression"},
      {"n++ > 1", "operator ++"},
      {"(n -= 1) > 0", "operator -="},
      {"typeof n", "'typeof'"}};
  for (const auto& [cond, cause] : conditions) {
    EXPECT_THAT(refusal_of_state("<transition cond=\"" + cond + "\"/>"),
                AllOf(HasSubstr(cause), HasSubstr("--structure-only")));
  }
  const TextPairs scripts = {{"ring(3)", "a call with arguments"},
                             {"n /= 2", "division"},
                             {"n = n % 2", "operator %"},
                             {"n = --n", "operator --"},
                             {"var m = 1", "'var'"}};
  for (const auto& [script, cause] : scripts) {
    EXPECT_THAT(refusal_of_state("<onentry><script>" + script + "</script></onentry>"),
                AllOf(HasSubstr(cause), HasSubstr("--structure-only")));
  }
  EXPECT_THAT(refusal_of_state("<invoke/><state id='A'/>"),
              AllOf(HasSubstr("<invoke>"), Not(HasSubstr("--structure-only"))));
}

TEST(ScxmlRefusals, SpareTheMinusSignsOfAnExport) {
  const Chart chart = read_notation("R:\n- var n\n A:\n - e [-(-n) - -1 > -(-2) - -n]\n");
  Notes notes;
  EXPECT_EQ(read_chart(format_named("scxml").write(chart, notes), "a.scxml"), chart);
}

TEST(ForeignFormats, AreToldByTheirContent) {
  const TextPairs cases = {
      {std::string("\x89PNG\r\n\x1A\n\0\0\0\rIHDR", 16), "a PNG image"},
      {std::string("\xFF\xD8\xFF\xE0\0\x10JFIF\0", 11), "a JPEG image"},
      {"\xEF\xBB\xBF[gd_scene format=3]\r\n", "a Godot scene"},
      {"[gd_resource type=\"TileSet\"]\n", "a Godot resource"},
      {R"({"jsonVersion": "1.5.3", "levels": []})", "an LDtk file"},
      {"%YAML 1.1\n%TAG !u! tag:unity3d.com,2011:\n", "a Unity scene"},
      {R"({"maps": [{"fileName": "a.tmx"}], "type": "world"})", "a Tiled world"},
      {"<map version='1.10'/>", "a Tiled map"},
      {"return {\n  luaversion = \"5.1\",\n}", "a Lua export of Tiled's"},
      {"(function(name,data){\n if(typeof onTileMapLoaded", "a JavaScript export of Tiled's"},
      {"1;1;-1\n0;0;12\n", "a CSV grid"},
      {"' A door\n@startuml\n[*] -> Shut\n@enduml\n", "a PlantUML diagram"},
      {"/* doors */\ndigraph G\n{ a -> b }", "a Graphviz DOT graph"}};
  for (const auto& [bytes, name] : cases) {
    const std::string& content = bytes;
    EXPECT_THAT(error_of([&] { read_chart(content, "piped"); }),
                AllOf(StartsWith("piped: this is " + name), HasSubstr(".scxml")));
  }
}

TEST(ForeignFormats, IncludeEveryExportThatIsNotReadBack) {
  const TextPairs cases = {{"cpp", "C++"},       {"csharp", "C#"},     {"gdscript", "GDScript"},
                           {"python", "Python"}, {"xstate", "XState"}, {"dot", "DOT"},
                           {"svg", "SVG"}};
  for (const Chart& chart : {shipped("bob"), read_notation("R:\n A:")}) {
    for (const auto& [format, name] : cases) {
      Notes notes;
      const std::string text = format_named(format).write(chart, notes);
      EXPECT_THAT(error_of([&] { read_chart(text, "piped"); }),
                  AllOf(HasSubstr(name), testing::ContainsRegex("(made|drawn) from")));
    }
  }
}

TEST(ForeignFormats, NeverStandInTheWayOfOurOwn) {
  EXPECT_EQ(read_chart("#pragma once\nBM:\n", "a.cs"), read_notation("BM:"));
  EXPECT_THAT(error_of([] { read_chart("#include <x>\nR:\n- e >> B\n", "a.chart"); }),
              HasSubstr("a.chart:3"));
  EXPECT_THAT(error_of([] { read_chart("@startuml\n```mermaid\nstateDiagram\n}\n```", "a.md"); }),
              StartsWith("a.md:4:"));
  const InputError refusal("no floor");
  EXPECT_NO_THROW(refuse_foreign_format("<map version='1.10'/>", "a.tmx", Wanted::map, refusal));
  EXPECT_NO_THROW(refuse_foreign_format("####\n#.,#\n####\n", "a.txt", Wanted::map, refusal));
}

TEST(ForeignFormats, NeverHideTheErrorInAFileWithOurExtension) {
  const TextPairs cases = {{"a.chart", "# from createMachine({})\nMy Guard:\n"},
                           {"a.chart", "#include \"b.chart\"\nGuard\n"},
                           {"a.md", "```mermaid\nstateDiagram-V3\n```\n```gd\nextends Node\n```\n"},
                           {"a.mmd", "graph TD; A{x} --> B\n"}};
  for (const auto& each : cases) {
    EXPECT_THAT(
        error_of([&] { read_chart(each.second, each.first); }),
        AllOf(testing::ContainsRegex("^a[.a-z]+:[12]:"), Not(HasSubstr("cannot be read as"))));
  }
  EXPECT_THAT(error_of([] { read_chart("@startuml\n", "a.mmd"); }),
              AllOf(StartsWith("a.mmd:1: expected"), HasSubstr("looks like a PlantUML diagram")));
}

}  // namespace
}  // namespace evochart::hsm::support
