// Every way in which a chart file comes in gives its warnings, its picked diagram or its format's
// name.
#include <cstdlib>

#include "app/editor/chart_folder.hpp"
#include "app/text.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

class ChartFiles : public Workspace {
 protected:
  static std::string two_diagrams() {
    return "# Hero\r\n```mermaid\r\nstateDiagram-v2\r\n[*] --> Walk\r\n```\r\n# "
           "Bat\r\n```mermaid\r\n"
           "stateDiagram-v2\r\n[*] --> Hang\r\n[*] --> Fly\r\n```\r\nThe end.\r\n";
  }

  void expect_one_warning(const Words& words, const std::string& part) const {
    const Finished finished = evochart(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, testing::HasSubstr(part)) << words[0];
    EXPECT_EQ(finished.err.find(part), finished.err.rfind(part)) << finished.err;
  }

  // Has a shell run what stands after `before`, up to `after`, in the command's refusal.
  int follow_advice(const Words& words, const std::string& start, const std::string& before,
                    const std::string& after) const {
    std::string advice = evochart(words).err;
    advice.erase(0, advice.find(before) + before.size());
    const std::string line = "cd " + shell_quoted(root().string()) + " && " + start +
                             advice.substr(0, advice.find(after)) + " > advised.txt 2>&1";
    return std::system(line.c_str());
  }
};

TEST_F(ChartFiles, AGuardUsedAsANumberIsWarnedOfOnceByEveryCommand) {
  write("a.chart", "R:\n A:\n - do hunt\n - ann_seen [wounded < 120] >> B\n B:\n");
  const std::string part = "always holds";
  for (const char* command : {"check", "show", "trace", "simplify"}) {
    expect_one_warning({command, "a.chart"}, part);
  }
  expect_one_warning({"score", "a.chart", "--config", "small.toml"}, part);
  expect_one_warning({"check", "small.toml", "--set", "evolution.start=a.chart"}, part);
  expect_one_warning({"run", "small.toml", "--out", "r", "--set", "evolution.start=a.chart"}, part);
  EXPECT_THAT(json_of({"check", "a.chart"})["warnings"].dump(), testing::HasSubstr(part));
}

TEST_F(ChartFiles, ADiagramIsPickedInCommandsAndConfigs) {
  write("my doc.md", two_diagrams());
  EXPECT_EQ(json_of({"trace", "my doc.md#bat"})[0]["active"][0], "Hang");
  EXPECT_THAT(json_of({"check", "my doc.md#2"})["warnings"][0], testing::HasSubstr("second start"));
  EXPECT_EQ(follow_advice({"show", "my doc.md"}, EVOCHART_COMMAND " show ", "\n  ", "  line"), 0);
  EXPECT_THAT(read("advised.txt"), testing::HasSubstr("Walk"));

  const std::string start = "evolution.start=my doc.md#2";
  expect_one_warning({"run", "small.toml", "--out", "r", "--set", start}, "second start");
  EXPECT_EQ(evochart({"init", "copy", "--set", start}).status, 0);
  std::filesystem::remove(root() / "my doc.md");
  EXPECT_EQ(evochart({"resume", "r", "--generations", "5"}).status, 0);
  expect_one_warning({"check", "copy/evochart.toml"}, "second start");
}

TEST_F(ChartFiles, AHashInAFilesOwnNamePicksNothing) {
  write("a.chart", "A:\n");
  write("a.chart#2", "B:\n");
  EXPECT_EQ(evochart({"show", "a.chart#2"}).out, "B:\n");
  expect_refusal({"show", "a.chart#3"}, {"only a Mermaid document"});
}

TEST_F(ChartFiles, TheEditorSavesADiagramIntoItsDocument) {
  write("doc.md", two_diagrams());
  ChartFolder chart_folder(canonical(root()));
  EXPECT_THAT(chart_folder.list(), testing::ElementsAre("doc.md#1", "doc.md#2"));
  const ChartFolder::Opened opened = chart_folder.open("doc.md#1");
  const std::string edited = opened.text + "  Run:\n";
  const ChartFolder::Saved asked = chart_folder.save("doc.md#1", edited, opened.version, {});
  ASSERT_TRUE(asked.question);
  chart_folder.save("doc.md#1", edited, opened.version, {&asked.question->key, 1});
  EXPECT_EQ(chart_folder.open("doc.md#hero").text, edited);
  EXPECT_THAT(read("doc.md"), testing::StartsWith("# Hero\r\n```mermaid\r\n"));
  EXPECT_THAT(read("doc.md"),
              testing::EndsWith(two_diagrams().substr(two_diagrams().find("```\r\n# Bat"))));
  EXPECT_THROW(chart_folder.save("doc.md#3", edited, std::nullopt, {}), InputError);
  EXPECT_THROW(chart_folder.save("new.md#1", edited, std::nullopt, {}), InputError);
}

TEST_F(ChartFiles, TheAdviceToLoadTheStructureWorksAsPrinted) {
  write("Bob's door.scxml", "<scxml><state id='Shut'><invoke/></state></scxml>");
  EXPECT_EQ(follow_advice({"trace", "Bob's door.scxml"}, "", "Try:\n", "\n"), 0);
  EXPECT_THAT(read("advised.txt"), testing::HasSubstr("Shut:"));
}

TEST_F(ChartFiles, AForeignFormatIsNamedWhateverItWasGivenAs) {
  write("a.tscn", "[gd_scene format=3]\n");
  const std::string name = "a Godot scene";
  expect_refusal({"check", "a.tscn"}, {name, ".tmx"});
  expect_refusal({"check", "small.toml", "--set", "world.maps=a.tscn"}, {name, ".tmx"});
  expect_refusal({"init", "game", "--map", "a.tscn"}, {name, ".tmx"});
  expect_refusal({"check", "small.toml", "--set", "evolution.start=a.tscn"}, {name, ".scxml"});
  expect_refusal({"trace", "a.tscn"}, {name, ".scxml"});
  expect_refusal({"edit", "a.tscn", "--no-open"}, {name, ".scxml"});
  expect_refusal({"run", "a.tscn"}, {name, "TOML"});
}

TEST_F(ChartFiles, AGuessAtTheFormatHidesNoErrorOfAConfigOrOfWhatItNames) {
  write("a.toml", "# from createMachine()\nextends = \"base.toml\"\n");
  expect_refusal({"check", "a.toml"}, {"unknown key 'extends'"});
  // The extension alone would make this C# code.
  write("small.cs", read("small.toml"));
  write("bad.chart", "R:\n- e >> Nowhere\n");
  expect_refusal({"run", "small.cs", "--set", "evolution.start=bad.chart"}, {"Nowhere"});
  expect_refusal({"check", "small.cs", "--set", "evolution.start=bad.chart"}, {"Nowhere"});
  write("a.json", R"({"jsonVersion": "1.5.3", "levels": []})");
  const std::string said = evochart({"check", "a.json"}).err;
  EXPECT_THAT(said, testing::HasSubstr("\nThis looks like an LDtk file"));
  EXPECT_EQ(said.find("looks like"), said.rfind("looks like"));
}

}  // namespace
}  // namespace evochart::app
