// `world.kind = "godot"`, on the little game in walk/, whose scores can be worked out by hand.
#include <csignal>

#include "tests/godot/project.hpp"

namespace evochart::app {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

class Walk : public GodotProject {
 protected:
  void SetUp() override {
    ASSERT_NO_FATAL_FAILURE(GodotProject::SetUp());
    std::filesystem::copy("tests/godot/walk", root() / "my gamé");
    json_of({"init", "my gamé", "--godot", "--set", "evolution.population=12", "--set",
             "evolution.generations=4", "--set", "scoring.episodes=3", "--set",
             "scoring.validation_episodes=6", "--set", "scoring.test_episodes=6"});
    write("walk.chart", "Walker:\n  - do walk\n");
  }

  static Words with(Words words, const Words& more) {
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }
  static Words scoring(const Words& more = {}) {
    return with({"score", "walk.chart", "--config", config}, more);
  }

  // The first episode, with the pixels walked as its score.
  nlohmann::json walked(const std::string& chart, const Words& more = {}) const {
    write("walk.chart", chart);
    nlohmann::json episode = json_of(scoring(with({"--each"}, more)))["each"][0];
    episode["score"] = episode["score"].get<double>() - episode["seed"].get<int>() % 7;
    return episode;
  }

  // With one change to a file, which is then taken back.
  void expect_failure(const std::string& file, const std::string& old, const std::string& text,
                      const Words& parts, const Words& more = {}) const {
    SCOPED_TRACE(text);
    const std::string path = "my gamé/" + file;
    const std::string before = read(path);
    change(path, old, text);
    const Finished finished = evochart(scoring(more));
    write(path, before);
    EXPECT_EQ(finished.status, 1);
    for (const std::string& part : parts) EXPECT_THAT(finished.err, HasSubstr(part));
    EXPECT_EQ(running_processes(), 0U);
  }

  static constexpr const char* config = "my gamé/evochart.toml";
};

TEST_F(Walk, CheckShowsThePaletteTheSpeedAndTheCost) {
  const Finished finished = evochart({"check", config});
  ASSERT_EQ(finished.status, 0) << finished.err;
  for (const char* line :
       {"res://field.tscn in", "events: bumped", "guards: is_far", "senses: along in 0..60",
        "activities on legs: stand, walk(stride = 1 in 1..3, pace = 1 in 0.5..2)", "actions: ring",
        "metrics: rings, switches", "tick: 1/60s", "with the same results; it draws frames",
        "about 30 ticks in an episode"}) {
    EXPECT_THAT(finished.out, HasSubstr(line));
  }
  EXPECT_THAT(finished.err, HasSubstr("ticks a second"));
  EXPECT_THAT(finished.err, Not(HasSubstr("warning")));
}

TEST_F(Walk, EveryAgentRunsTheChartWithItsArgumentsByName) {
  EXPECT_EQ(walked("Walker:\n")["score"], 0);
  EXPECT_EQ(walked("Walker:\n  - do walk\n")["score"], 30);
  EXPECT_EQ(walked("Walker:\n  - do walk(pace = 0.5)\n")["score"], 15);
  EXPECT_EQ(walked("Walker:\n  - do walk(stride = 3, pace = 1.5)\n")["score"], 135);
  // Each walks 4 ticks, stands for 2, and then walks at 2 pixels a tick for his last 14 or 4.
  const nlohmann::json episode = walked(R"(Walker:
  - do sing
  Out:
    - do walk
    - bumped / ring >> Rest
  Rest:
    - after 3 >> On
  On:
    - do walk(stride = 2)
)");
  EXPECT_EQ(episode["score"], 4 + 28 + 4 + 8);
  EXPECT_EQ(episode["metrics"]["rings"], 2);
  EXPECT_EQ(episode["metrics"]["share_sing"], 1);
  EXPECT_NEAR(episode["metrics"]["share_stand"].get<double>(), 4 / 30.0, 1e-4);
  EXPECT_NEAR(episode["metrics"]["switches"].get<double>(), 100 * 4 / 30.0, 1e-2);
}

TEST_F(Walk, WhatTheGameSetsOnceItIsReadyDecidesWhoEvolves) {
  write("own.chart", "Own:\n  - do walk(stride = 3)\n");
  write("my gamé/own.gd", evochart({"show", "own.chart", "--format", "gdscript"}).out);
  change("my gamé/walker.gd", "func along", R"(func _ready() -> void:
	get_child(0).chart = preload("own.gd")
	get_child(0).evolves = get_parent().frames == 0
func along)");
  EXPECT_EQ(walked("Walker:\n  - do walk\n")["score"], 20 + 10 * 3);
}

TEST_F(Walk, AnAgentThatLeavesAndComesBackKeepsItsStatesAndItsCounts) {
  change("my gamé/field.gd", "\t\tadd_child(Walker.new())",
         "\t\tvar walker := get_child(1)\n\t\tremove_child(walker)\n\t\tadd_child(walker)");
  const nlohmann::json episode =
      walked("Walker:\n  Out:\n    - do walk\n    - after 6 >> In\n  In:\n");
  EXPECT_EQ(episode["score"], 5);
  EXPECT_EQ(episode["metrics"]["share_walk"], 0.25);
}

TEST_F(Walk, AReplayHasEachAgentsStatesSensesAndPlace) {
  write("walk.chart",
        "Walker:\n  Out:\n    - do walk\n    - when along >= 6 >> Home\n  Home:\n    - do stand\n");
  const Words replay = {"replay", "walk.chart", "--config", config, "--episode", "0"};
  const nlohmann::json frames = json_of(replay)["frames"];
  ASSERT_EQ(frames.size(), 20U);
  EXPECT_THAT(frames[3]["events"], ElementsAre("bumped"));
  EXPECT_THAT(frames[5]["active"], ElementsAre("Out"));
  EXPECT_THAT(frames[6]["active"], ElementsAre("Home"));
  EXPECT_THAT(frames[6]["activities"], ElementsAre("stand", "hush"));
  EXPECT_EQ(frames[6]["senses"]["along"], 6);
  EXPECT_LT(frames[0]["entities"][0]["x"], frames[5]["entities"][0]["x"]);
  EXPECT_EQ(frames[12]["entities"].size(), 2U);
  const nlohmann::json second = json_of(with(replay, {"--agent", "Walker (2)"}))["frames"];
  EXPECT_THAT(second[5]["active"], ElementsAre());
  EXPECT_THAT(second[16]["active"], ElementsAre("Home"));
  EXPECT_THAT(evochart(replay).out, HasSubstr("when; along = 6 -> Home"));
}

TEST_F(Walk, RegionsNamedNumbersAndSimultaneousTransitionsPlayAndReplay) {
  const nlohmann::json episode = walked(R"(Walker:
  - number quick = 2
  Both: parallel
    Legs:
      Slow:
        - do walk
        - bumped >> Fast
      Fast:
        - do walk(pace = quick)
    Mouth:
      Shut:
        - bumped [!is_far] >> Open
      Open:
        - do sing
)");
  EXPECT_EQ(episode["score"], 4 + 32 + 4 + 12);
  EXPECT_NEAR(episode["metrics"]["share_sing"].get<double>(), 22 / 30.0, 1e-4);
  EXPECT_THAT(evochart({"replay", "walk.chart", "--config", config, "--episode", "0"}).out,
              HasSubstr("3  bumped -> Fast, Open"));
}

TEST_F(Walk, WhatTheGamePrintsAndHowItsProjectTreatsOutputDoNoHarm) {
  change("my gamé/field.gd", "\tframes += 1\n",
         "\tframes += 1\n\tprintraw('{\"episode\": ')\n\tprinterr('é'.repeat(5000))\n"
         "\tpush_error('not a script error')\n\tEngine.print_to_stdout = true\n\tprintraw('{')\n");
  write("my gamé/override.cfg", R"([application]
run/disable_stdout=true
run/disable_stderr=true
run/flush_stdout_on_print.debug=false
[physics]
common/physics_ticks_per_second=50
)");
  EXPECT_EQ(walked("Walker:\n  Out:\n    - do walk\n    - after 0.1s >> In\n  In:\n")["score"], 8);
}

TEST_F(Walk, ParametersSetTheScenesVariables) {
  EXPECT_EQ(walked("Walker:\n", {"--set", "world.parameters.bonus=4"})["score"], 4);
  const nlohmann::json scenarios =
      json_of(scoring({"--vary", "world.parameters.bonus=1,3"}))["scenarios"];
  EXPECT_NEAR(scenarios[1]["score"].get<double>() - scenarios[0]["score"].get<double>(), 2, 1e-9);
  for (const auto& [setting, message] : {std::pair("bonsu=1", "names no variable of Field"),
                                         {"bonus=1.5", "cannot be 1.5, as its type is int"},
                                         {"bonus=many", "cannot be many"}}) {
    EXPECT_THAT(evochart(scoring({"--set", std::string("world.parameters.") + setting})).err,
                HasSubstr(message));
  }
}

TEST_F(Walk, AGameMayUseWhatIsGlobalUnlessItSharesAProcessOrReadsTheClock) {
  const std::string field = "my gamé/field.gd";
  change(field, "var score := start", "var score := randf() + Engine.time_scale");
  change(field, "\t\t$Arena", "\t\tEngine.time_scale = 0.3\n\t\t$Arena");
  const Words many = {"--set", "world.arenas=8"};
  const Finished shared = evochart(with({"check", config}, many));
  EXPECT_THAT(shared.err, HasSubstr("one seed gave two results"));
  EXPECT_THAT(shared.err, HasSubstr("share randf()"));
  change(field, "\t\tadd_child(", "\t\tget_tree().current_scene.add_child(");
  EXPECT_THAT(evochart(scoring(many)).err, HasSubstr("try world.arenas = 1"));
  EXPECT_EQ(json_of({"check", config})["program"]["repeatable"], true);
  change(field, "randf()", "Time.get_ticks_usec() % 1000");
  EXPECT_THAT(evochart({"check", config}).err, HasSubstr("the clock"));
  EXPECT_THAT(evochart({"run", config, "--generations", "1"}).err, HasSubstr("two results"));
}

TEST_F(Walk, AFaultInTheGameGivesItsOwnMessageAndLineAndLeavesNoProcess) {
  const std::string line = "position.x += stride * pace";
  expect_failure("walker.gd", line, "get_meta_list()[3].length()",
                 {"Out of bounds", "walker.gd:30"});
  expect_failure("walker.gd", line, "position.x += strid",
                 {"\"strid\" not declared", "walker.gd:30"});
  expect_failure("walker.gd", line, "assert(false, 'no legs')", {"no legs", "walker.gd:30"});
  expect_failure("walker.gd", line, "OS.crash('tripped')", {"signal", "tripped", "walker.gd:30"});
  expect_failure("walker.gd", line, "while true: pace += 1",
                 {"no frame within 5 s", "walker.gd:30"}, {"--set", "world.timeout=5"});
  expect_failure("walker.gd", line, "get_tree().quit(3)", {"exited with status 3"});
  expect_failure("field.gd", "== 20", "== -1",
                 {"field.gd had not called finish()", "world.max_ticks"});
  expect_failure("field.gd", "finish(score", "finish(NAN", {"the score is nan"});
  expect_failure("field.gd", "{rings = rings}", "{ringz = 1}", {"'ringz'", "METRICS"});
  expect_failure("field.gd", "$Arena.finish(score, {rings = rings})", "queue_free()", {"freed"});
  write("walk.chart", "Walker:\n  - when along > 1 / ring\n");
  expect_failure("walker.gd", "return position.x\n", "return INF\n", {"the sense along()"});
}

TEST_F(Walk, AMistakeInSettingUpIsNamed) {
  const auto in_palette = [&](const char* old, const char* text, const char* message) {
    expect_failure("walker.gd", old, text, {message});
  };
  in_palette("const PALETTE", "const PALLETE", "needs a const PALETTE");
  in_palette("guards =", "guard =", "it has 'guard', but its keys are senses, guards");
  in_palette("{along = [0, 60]}", "[\"along\"]", "its senses must be a dictionary");
  in_palette("[0, 60]", "60", "'along' needs a range");
  in_palette("[0, 60]", "[60, 0]", "along");
  in_palette("func is_far", "func is_near", "has no func is_far()");
  in_palette("func do_stand", "func stand", "has no func do_stand()");
  in_palette("[\"ring\"]", "[\"ring\", \"hide\"]", "a chart cannot call hide()");
  in_palette("stride = [1, 3], ", "", "'stride' of do_walk() needs");
  in_palette("pace = [", "pase = [", "no activity's method has the parameter 'pase'");
  in_palette("add_child(EvochartAgent.new())", "pass", "no EvochartAgent that evolves took a tick");
  write("my gamé/runner.gd",
        "extends Walker\nfunc do_walk(stride := 1, pace := scale.x) -> void: pass\n");
  expect_failure("field.gd", "\t\tadd_child(Walker", "\t\tadd_child(load('res://runner.gd')",
                 {"runner.gd", "'pace' of do_walk() needs a constant default"});
  expect_failure("walker.gd", "func _init() -> void:",
                 "func _init() -> void:\n\tadd_child(VisibleOnScreenEnabler2D.new())",
                 {"VisibleOnScreenEnabler2D never sees the screen"});
  expect_failure("field.gd", "func reset", "func begin", {"needs a func reset"});
  expect_failure("field.tscn", "script = ExtResource(\"2\")", "", {"has no EvochartArena"});
  expect_failure("field.gd", "", "", {"res://feld.tscn cannot be loaded"},
                 {"--set", "world.scene=feld.tscn"});
}

TEST_F(Walk, AChartThatLoopsIsTheChartsFault) {
  write("walk.chart", "Walker:\n  - do walk\n  - bumped / raise bumped\n");
  expect_refusal(scoring({"--episodes", "1"}), {"without end"});
}

TEST_F(Walk, ARunHasOneFingerprintHoweverItIsPlayedOrInterrupted) {
  const auto run = [&](const std::string& folder, const Words& more) {
    json_of(with({"run", config, "--out", folder}, more));
    return fingerprints(folder);
  };
  const Words expected = run("one", {"--threads", "1"});
  ASSERT_EQ(expected.size(), 4U);
  EXPECT_EQ(run("three", {"--threads", "3"}), expected);
  EXPECT_EQ(run("many", {"--threads", "2", "--set", "world.arenas=5"}), expected);
  EXPECT_THAT(read("one/report.html"), HasSubstr("plays/champion"));

  run("broken", {"--generations", "2"});
  const Words resume = {"resume", "broken", "--generations", "4"};
  expect_refusal(resume, {"godot", "my gamé", "--trust"});
  expect_refusal({"check", "broken/config.toml"}, {"--trust"});
  change("my gamé/walker.gd", "func do_hush() -> void: pass",
         "func do_hush() -> void: get_meta_list()[3]");
  EXPECT_EQ(evochart(with(resume, {"--trust"})).status, 1);
  change("my gamé/walker.gd", "get_meta_list()[3]", "pass");
  json_of(with(resume, {"--trust"}));
  EXPECT_EQ(fingerprints("broken"), expected);

  Child endless(root(), {"run", config, "--out", "killed", "--generations", "100000"});
  await_generations("killed", 1);
  EXPECT_GT(running_processes(), 0U);
  endless.send(SIGKILL);
  endless.wait();
  await_condition([&] { return running_processes() == 0; });
}

}  // namespace
}  // namespace evochart::app
