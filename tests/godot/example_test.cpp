// examples/godot/, and the tutorial in docs/godot.md that makes it.
#include <sstream>

#include <fmt/format.h>

#include "hsm/model.hpp"
#include "tests/godot/project.hpp"

namespace evochart::app {
namespace {

// What lies between each `open` and the next `close`.
Words parts_between(const std::string& text, const std::string& open, const std::string& close) {
  Words parts;
  for (std::size_t at = 0; (at = text.find(open, at)) != std::string::npos;) {
    at += open.size();
    parts.push_back(text.substr(at, text.find(close, at) - at));
  }
  return parts;
}

Words glue_in(const std::string& script) {
  return parts_between(script, "#region evochart\n", "#endregion");
}

class GodotExample : public GodotProject {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(GodotProject::SetUp());
    json_of({"init", ".", "--examples"});
  }

  // Leaves the plain game, and returns what was there for evochart.
  std::string take_out_glue() const {
    std::string all;
    for (const auto& file : std::filesystem::directory_iterator(root() / "godot")) {
      const std::string name = "godot/" + file.path().filename().string();
      if (!name.ends_with(".gd") || name.ends_with("_chart.gd")) continue;
      for (const std::string& glue : glue_in(read(name))) {
        change(name, glue, "");
        all += glue;
      }
      EXPECT_THAT(read(name), testing::Not(testing::ContainsRegex("Agent|Arena|PALETTE|addons")));
    }
    return all;
  }

  // Only the agent, the arena and the game go into the pack, which is run from another folder.
  void export_game() const {
    std::filesystem::remove_all(root() / "godot/addons/evochart/tools");
    write("godot/export_presets.cfg", R"([preset.0]
name="Game"
platform="Linux"
export_filter="all_resources"
include_filter=""
exclude_filter=""
[preset.0.options]
)");
    write("shipped.gd", hsm::read_file("tests/godot/shipped.gd"));
    const Finished exported =
        shell(R"("$GODOT" --headless --path godot --export-pack Game ../game.pck)");
    ASSERT_TRUE(exists("game.pck")) << exported.err;
  }
};

TEST_F(GodotExample, HasAtMostThirtyLinesForEvochart) {
  std::istringstream glue(take_out_glue());
  int lines = 1;  // the call of report()
  for (std::string line; std::getline(glue, line);) lines += line.empty() ? 0 : 1;
  EXPECT_GT(lines, 10);
  EXPECT_LE(lines, 30);
}

// There is no other linter for GDScript. Calls on a chart's script cannot be typed.
TEST_F(GodotExample, AndTheAddonAreTypedAndGiveNoWarning) {
  std::string settings = "[debug]\ngdscript/warnings/exclude_addons=false\n";
  settings += "gdscript/warnings/directory_rules={}\n";
  for (const char* warning :
       {"untyped_declaration", "unassigned_variable", "unused_variable", "unused_local_constant",
        "unused_private_class_variable", "unused_parameter", "unused_signal", "shadowed_variable",
        "shadowed_variable_base_class", "shadowed_global_identifier", "unreachable_code",
        "standalone_expression", "standalone_ternary", "incompatible_ternary", "integer_division",
        "narrowing_conversion", "static_called_on_instance", "confusable_local_declaration"}) {
    settings += fmt::format("gdscript/warnings/{}=2\n", warning);
  }
  write("godot/addons/planted.gd", "extends Node\nvar untyped = 1\n");
  const Finished checked = shell(fmt::format(R"(cd godot
"$GODOT" --headless --import >/dev/null 2>&1
echo '{}' >override.cfg
find . -name '*.gd' ! -name '*_chart.gd' -exec "$GODOT" --headless --check-only --script {{}} \;)",
                                             settings));
  EXPECT_EQ(checked.status, 0);
  EXPECT_THAT(parts_between(checked.err, "(res://", ")"),
              testing::ElementsAre("addons/planted.gd:2"))
      << checked.err;
}

TEST_F(GodotExample, ComesWithItsHandMadeChartExported) {
  EXPECT_EQ(read("godot/enemy_chart.gd"),
            evochart({"show", "godot/start.chart", "--format", "gdscript"}).out);
}

TEST_F(GodotExample, IsMadeByTheTutorialWhoseChampionWinsAndShipsWithItsScores) {
  const std::string tutorial = hsm::read_file("docs/godot.md");
  const std::string own_config = json_of({"check", "godot/evochart.toml"})["resolved"];
  take_out_glue();
  for (const char* made : {"addons", "evochart.toml", ".godot", "runs"}) {
    std::filesystem::remove_all(root() / "godot" / made);
  }
  const Words pasted = parts_between(tutorial, "```gdscript\n", "```");
  ASSERT_EQ(pasted.size(), 2U);
  write("godot/enemy.gd", read("godot/enemy.gd") + pasted[0]);
  write("godot/yard.gd", read("godot/yard.gd") + pasted[1]);

  // There is no display, and the browser's tests have the editor.
  write("no-window", fmt::format("#!/bin/sh\nexec '{}' --headless \"$@\"\n", std::getenv("GODOT")));
  std::string commands = R"(chmod +x no-window; export GODOT=$PWD/no-window; cd godot
evochart() { [[ $1 == edit ]] || command evochart "$@"; }
)";
  for (const std::string& block : parts_between(tutorial, "```bash\n", "```")) commands += block;
  const Finished followed = shell(commands);
  ASSERT_EQ(followed.status, 0) << followed.err;
  EXPECT_THAT(followed.err, testing::Not(testing::HasSubstr("two results")));
  EXPECT_THAT(read("godot/runs/first/config.toml"), testing::HasSubstr(own_config));

  const auto interval = [&](const std::string& label) {
    std::istringstream row(parts_between(followed.out, "\n  " + label + "  ", "\n").at(0));
    double score = 0;
    std::string to;
    hsm::Interval found;
    EXPECT_TRUE(row >> score >> found.low >> to >> found.high);
    return found;
  };
  EXPECT_GT(interval("champion").low, interval("starting chart").high);
  EXPECT_GT(interval("starting chart").low, interval("best one-state chart").high);

  json_of({"run", "godot/runs/first/config.toml", "--trust", "--out", "alone", "--threads", "1",
           "--generations", "2", "--set", "scoring.test_episodes=4"});
  Words beginning = fingerprints("godot/runs/first");
  beginning.resize(2);
  EXPECT_EQ(fingerprints("alone"), beginning);

  const nlohmann::json episodes =
      json_of({"score", "godot/runs/first", "--trust", "--episodes", "60", "--each"})["each"];
  ASSERT_NO_FATAL_FAILURE(export_game());
  // Twelve play side by side in real time. The rest are hurried, with frames that still fall
  // unevenly among the physics steps.
  std::string plays = R"(play() {
  "$GODOT" --headless --no-header --main-pack game.pck --script "$PWD/shipped.gd" ${2:-} -- $1 >$1
}
)";
  for (const nlohmann::json& episode : episodes) {
    plays += fmt::format("play {} {}\n", episode["seed"].dump(),
                         episode["episode"] < 12 ? "&" : "'--fixed-fps 47'");
  }
  EXPECT_EQ(shell(plays + "wait").err, "");
  for (const nlohmann::json& episode : episodes) {
    EXPECT_NEAR(std::stod(read(episode["seed"].dump())), episode["score"].get<double>(), 0.00051);
  }
}

}  // namespace
}  // namespace evochart::app
