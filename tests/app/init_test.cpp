#include <gmock/gmock.h>

#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;

class Init : public Workspace {
 protected:
  nlohmann::json run_briefly(const std::string& config) const {
    return json_of({"run", config, "--generations", "2", "--set", "evolution.population=6", "--set",
                    "scoring.episodes=4", "--set", "scoring.validation_episodes=4", "--set",
                    "scoring.test_episodes=4"});
  }
};

TEST_F(Init, AFolderRunsAfterItIsMovedAndTheMapIsGone) {
  write("a \"höf\", too.txt", read("yard.txt"));
  const auto made = json_of({"init", "new/guard", "--map", "a \"höf\", too.txt"});
  EXPECT_EQ(made["config"], "new/guard/evochart.toml");
  std::filesystem::remove(root() / "a \"höf\", too.txt");
  std::filesystem::rename(root() / "new/guard", root() / "moved");

  EXPECT_THAT(evochart({"check", "moved/evochart.toml"}).out, HasSubstr("44 cells in play"));
  EXPECT_EQ(run_briefly("moved/evochart.toml")["baselines"]["start"]["states"], 3);
}

TEST_F(Init, MapsOfOneNameInDifferentFoldersStayApart) {
  std::filesystem::create_directories(root() / "east");
  write("east/yard.txt", "########\n#......#\n########\n");
  json_of({"init", "guard", "--map", "yard.txt", "--map", "east/yard.txt"});
  EXPECT_EQ(read("guard/inputs/yard.txt"), read("yard.txt"));
  EXPECT_EQ(read("guard/inputs/east/yard.txt"), read("east/yard.txt"));
}

TEST_F(Init, EveryCommentedKeyShowsItsDefaultAndCanBeSwitchedOn) {
  json_of({"init", "guard", "--set", "world.coins=3"});
  const auto before = json_of({"check", "guard/evochart.toml"})["resolved"].get<std::string>();
  EXPECT_THAT(before, HasSubstr("\ncoins = 3\n"));

  std::string config = read("guard/evochart.toml");
  int switched = 0;
  for (std::size_t at = 0; (at = config.find("\n# ", at)) != std::string::npos; ++at) {
    if (config.compare(config.find_first_of(" \n", at + 3), 3, " = ") != 0) continue;
    config.erase(at + 1, 2);
    ++switched;
  }
  EXPECT_GT(switched, 20);
  write("guard/evochart.toml", config);
  EXPECT_EQ(json_of({"check", "guard/evochart.toml"})["resolved"], before);
}

TEST_F(Init, AGodotProjectGetsWhatItLacksAndKeepsWhatItHas) {
  expect_refusal({"init", "game", "--godot"}, {"project.godot"});
  write("game/project.godot", "config_version=5\n");
  json_of({"init", "game", "--godot", "--set", "world.scene=res://pit.tscn"});
  const std::string config = read("game/evochart.toml");
  for (const char* line : {"\nedition = 2\n", "\nkind = \"godot\"\n", "\nproject = \".\"\n",
                           "\nscene = \"res://pit.tscn\"\n"}) {
    EXPECT_THAT(config, HasSubstr(line));
  }
  EXPECT_TRUE(exists("game/runs/.gdignore"));
  EXPECT_FALSE(exists("game/yard.tscn"));

  // Git may give a checkout other line ends.
  const std::string agent = "game/addons/evochart/agent.gd";
  std::string windows;
  for (const char c : read(agent)) windows += c == '\n' ? "\r\n" : std::string(1, c);
  write(agent, windows);
  EXPECT_THAT(json_of({"init", "game", "--godot"})["files"], testing::IsEmpty());
  expect_refusal({"init", "game", "--godot", "--set", "seed=2"}, {"evochart.toml", "overwrites"});
  write(agent, "extends Node\n");
  expect_refusal({"init", "game", "--godot"}, {"agent.gd", "first delete"});
  std::filesystem::remove_all(root() / "game/addons");
  expect_refusal({"check", "game/evochart.toml"}, {"lacks the addon", "--godot"});
  json_of({"init", "game", "--godot"});
  EXPECT_THAT(read(agent), HasSubstr("class_name EvochartAgent"));
  EXPECT_EQ(read("game/evochart.toml"), config);
}

TEST_F(Init, GodotIsSoughtInTheConfigThenInItsVariableThenOnThePath) {
  write("game/project.godot", "config_version=5\n");
  json_of({"init", "game", "--godot"});
  for (const auto& [name, version] :
       {std::pair("bin/godot", "3.5"), {"named", "4.2"}, {"set", "4.3"}}) {
    write(name, std::string("#!/bin/sh\necho ") + version + ".stable\n");
    permissions(root() / name, std::filesystem::perms::owner_all);
  }
  const auto error_of = [&](const std::string& path, const std::string& variable, Words words) {
    words.insert(words.begin(), {"check", "game/evochart.toml"});
    const Words launcher = {"env", "PATH=" + (root() / path).string(), "GODOT=" + variable};
    const Finished finished = Child(root(), words, {}, launcher).wait();
    EXPECT_EQ(finished.status, 2);
    return finished.err;
  };
  EXPECT_THAT(error_of("game", "", {}), HasSubstr("Godot 4 was not found"));
  EXPECT_THAT(error_of("bin", "", {}), HasSubstr("'3.5.stable', but Godot 4.4 or later is needed"));
  EXPECT_THAT(error_of("bin", "./named", {}), HasSubstr("'4.2.stable'"));
  EXPECT_THAT(error_of("bin", "./named", {"--set", R"(world.command=["../set"])"}),
              HasSubstr("'4.3.stable'"));
}

TEST_F(Init, AnotherWorldGetsItsOwnPalette) {
  json_of({"init", "ant", "--set", "world.kind=trail"});
  EXPECT_THAT(read("ant/start.chart"), HasSubstr("#   food_ahead"));
  EXPECT_EQ(run_briefly("ant/evochart.toml")["generations"], 2);
}

TEST_F(Init, AnExternalGameRunsFromWhereItIs) {
  json_of({"init", "examples", "--examples"});
  json_of({"init", "rabbit", "--set", "world.kind=external", "--set",
           "world.folder=examples/forager", "--set", "world.command=[python3,forager.py]", "--set",
           "world.files=examples/forager/forager.py"});
  EXPECT_THAT(read("rabbit/evochart.toml"), HasSubstr("\nfolder = \"../examples/forager\"\n"));
  EXPECT_EQ(run_briefly("rabbit/evochart.toml")["generations"], 2);
}

TEST_F(Init, NothingIsOverwrittenAndBadInputLeavesNoFolder) {
  write("start.chart", "Mine:\n");
  expect_refusal({"init", "."}, {"start.chart", "overwrites nothing"});
  EXPECT_EQ(read("start.chart"), "Mine:\n");
  EXPECT_FALSE(exists("evochart.toml"));

  expect_refusal({"init", "yard.txt/guard"}, {"yard.txt", "needs a folder"});
  expect_refusal({"init", "guard", "--map", "nowhere.tmx"}, {"nowhere.tmx"});
  expect_refusal({"init", "guard", "--examples", "--map", "yard.txt"}, {"--examples"});
  EXPECT_FALSE(exists("guard"));
}

TEST_F(Init, EveryExampleIsValidWhereItIsWritten) {
  const auto made = json_of({"init", "examples", "--examples"});
  int configs = 0;
  for (const std::string file : made["files"]) {
    // tests/godot/ has the one that needs Godot.
    if (!file.ends_with(".toml") || file.starts_with("examples/godot/")) continue;
    EXPECT_EQ(json_of({"check", file})["kind"], "config") << file;
    ++configs;
  }
  EXPECT_GE(configs, 6);
}

class Completion : public Workspace {
 protected:
  // What bash offers for the last word.
  std::string offers(const Words& typed) const {
    Words bash = {"bash", "-c", R"(
      source <("$0" completion bash)
      compopt() { echo "$*"; }
      COMP_WORDS=(evochart "$@") COMP_CWORD=$#
      _evochart_complete evochart "${COMP_WORDS[-1]}" "${COMP_WORDS[-2]}"
      echo "${COMPREPLY[*]}")"};
    return Child(root(), typed, {}, bash).wait().out;
  }
};

TEST_F(Completion, BashOffersCommandsOptionsFormatsKeysAndFiles) {
  EXPECT_EQ(offers({"re"}), "resume replay\n");
  EXPECT_EQ(offers({"run", "--se"}), "--seed --set\n");
  EXPECT_EQ(offers({"show", "--format", "x"}), "xstate\n");
  EXPECT_EQ(offers({"run", "--set", "world.trai"}), "-o nospace\nworld.trail=\n");
  EXPECT_EQ(offers({"run", "sm"}), "-o default\n\n");
  expect_refusal({"completion", "csh"}, {"bash, zsh and fish"});
}

}  // namespace
}  // namespace evochart::app
