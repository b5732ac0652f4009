// The editor's scores, and the runs that it starts.
#include <cmath>

#include "app/editor/editor.hpp"
#include "evolve/scoring/scorer.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "sim/chase/chase.hpp"
#include "sim/external/external.hpp"
#include "sim/trail/trail.hpp"
#include "tests/app/served.hpp"

namespace evochart::app {
namespace {

class EditorHandover : public Workspace {
 protected:
  static constexpr const char* stander = "Bob:\n  - do stand\n";
  static constexpr const char* fleer = "Bob:\n  - do flee\n";
  static constexpr const char* hunter =
      "Bob:\n  Roam:\n    - do wander\n    - ann_seen >> Hunt\n"
      "  Hunt:\n    - do hunt  # mine\n    - ann_lost >> Roam\n";

  void open(const Overrides& overrides = {}, const std::string& config = "small.toml") {
    setup_ = std::make_shared<app::Setup>(set_up_from_file(root() / config, worlds_, overrides));
    editor_.emplace(EditorContext{
        .folder = root(), .setup = setup_, .worlds = worlds_, .resources = {.threads = 2}});
  }
  void close() { editor_.reset(); }

  nlohmann::json ask(const std::string& name, const nlohmann::json& request) const {
    return nlohmann::json::parse(editor_->post("/api/" + name, request.dump()).body);
  }
  nlohmann::json scored(const std::string& text, const Words& earlier = {}) const {
    nlohmann::json answer;
    do {
      answer = ask("score", {{"text", text}, {"earlier", earlier}});
    } while (!answer.value("done", true));
    return answer;
  }
  // By the search's own scorer.
  evolve::Scores validation_of(const std::string& text) const {
    const evolve::Options& options = setup_->options;
    const hsm::Chart chart = sim::adopt(setup_->palette(), hsm::read_notation(text));
    return evolve::Scorer(*setup_->world, options.engine, {.threads = 1})
        .play({&chart, 1}, sim::Split::validation,
              evolve::episode_seeds(options.seed, sim::Split::validation,
                                    options.validation_episodes));
  }
  double value_of(const std::string& text) const {
    return setup_->options.objective.value(validation_of(text).tally(0), setup_->palette());
  }

  nlohmann::json start(const std::string& text, int generations, const Words& locked = {}) const {
    return ask("evolve", {{"file", "art/bob.chart"},
                          {"text", text},
                          {"locked", locked},
                          {"generations", generations}});
  }
  nlohmann::json news() const { return ask("run", {{"folder", nullptr}, {"known", 0}})["run"]; }
  nlohmann::json ended() const {
    await_condition([&] {
      const std::string phase = news()["phase"];
      return phase != "running" && phase != "finishing";
    });
    return news();
  }
  std::string taken(const nlohmann::json& generation,
                    const std::string& over = "not a chart") const {
    return ask("take_chart",
               {{"folder", "runs/bob-1"}, {"generation", generation}, {"text", over}})["text"];
  }

 private:
  std::vector<sim::WorldKind> worlds_ = {sim::chase_kind(), sim::trail_kind(),
                                         sim::external_kind()};
  std::shared_ptr<const app::Setup> setup_;
  std::optional<Editor> editor_;
};

TEST_F(EditorHandover, AnEditIsJudgedByPairedDifferencesOnTheValidationEpisodes) {
  open({{"scoring.validation_episodes", "200"}});
  const Eigen::ArrayXd gains = (validation_of(hunter).by_episode - validation_of(fleer).by_episode)
                                   .row(0)
                                   .cast<double>()
                                   .transpose()
                                   .array() /
                               1024;
  constexpr double t_for_199 = 1.97196;
  const double margin = t_for_199 * std::sqrt((gains - gains.mean()).square().sum() / 199 / 200);
  ASSERT_GT(std::abs(gains.mean()), margin);

  // A comment and a name make no new version.
  const nlohmann::json answer = scored(hunter, {std::string("# Note\nTom") + (hunter + 3), fleer});
  EXPECT_EQ(answer["last"], 1);
  const nlohmann::json& rows = answer["rows"];
  ASSERT_EQ(rows.size(), 4);
  EXPECT_NEAR(rows[0]["result"]["score"], value_of(hunter), 1e-9);
  EXPECT_NEAR(rows[1]["gain"], gains.mean(), 1e-9);
  EXPECT_NEAR(rows[1]["margin"], margin, 1e-5);
  EXPECT_EQ(rows[1]["verdict"], gains.mean() > 0 ? "better" : "worse");
  EXPECT_EQ(scored(fleer, {hunter})["rows"][1]["verdict"], gains.mean() > 0 ? "worse" : "better");
  EXPECT_EQ(rows[2]["role"], "one_state");
  EXPECT_EQ(rows[3]["role"], "hand_designed");
  EXPECT_EQ(rows[3]["result"]["episodes"], 200);

  const std::string idle =
      "Bob:\n  A:\n    - do stand\n    - after 999 >> B\n  B:\n    - do flee\n";
  EXPECT_EQ(scored(idle, {stander})["rows"][1]["verdict"], "same");
}

TEST_F(EditorHandover, AFewEpisodesGiveNoVerdictUnlessTheWorldIsDeterministic) {
  open({{"scoring.validation_episodes", "8"}, {"objective.weights.distance", "1"}});
  EXPECT_EQ(scored(hunter, {stander})["rows"][1]["verdict"], "unclear");
  write("trail.toml", "[world]\nkind = \"trail\"\n");
  open({}, "trail.toml");
  const nlohmann::json answer = scored("Ant:\n  - food_ahead / move\n", {"Ant:\n"});
  EXPECT_EQ(answer["exact"], true) << answer;
  EXPECT_EQ(answer["episodes"], 1);
  EXPECT_EQ(answer["rows"][1]["verdict"], "better");
}

TEST_F(EditorHandover, TheScoreIsTheObjectiveOfTheConfig) {
  open({{"objective.targets.ticks", "40"},
        {"objective.targets.distance", "1000"},
        {"objective.weights.death_rate", "-3"}});
  const nlohmann::json answer = scored(hunter);
  EXPECT_EQ(answer["objective"], true);
  EXPECT_NEAR(answer["rows"][0]["result"]["score"], value_of(hunter), 1e-6);
}

TEST_F(EditorHandover, KeepingToTheLimitsOutweighsTheScore) {
  const Overrides::value_type episodes = {"scoring.validation_episodes", "200"};
  open({episodes, {"objective.weights.distance", "1"}});
  const nlohmann::json free = scored(hunter, {stander})["rows"][1];
  EXPECT_EQ(free["verdict"], "better");
  EXPECT_EQ(free["by_limits"], false);

  // The hunter wanders, and the stander never does.
  open({episodes, {"objective.weights.distance", "1"}, {"objective.at_most.share_wander", "0.01"}});
  const nlohmann::json limited = scored(hunter, {stander})["rows"][1];
  EXPECT_EQ(limited["gain"], free["gain"]);
  EXPECT_EQ(limited["verdict"], "worse");
  EXPECT_EQ(limited["by_limits"], true);
  const nlohmann::json reversed = scored(stander, {hunter})["rows"];
  EXPECT_EQ(reversed[1]["verdict"], "better");

  // A miss that is within its interval decides nothing.
  const double share = reversed[1]["result"]["metrics"]["share_wander"];
  open({episodes, {"objective.at_most.share_wander", std::to_string(share - 0.001)}});
  EXPECT_EQ(scored(hunter, {stander})["rows"][1]["verdict"], "unclear");
}

TEST_F(EditorHandover, AChartThatLoopsIsRefusedAndLeavesNoRun) {
  open();
  const std::string loop = "Bob:\n  Ping:\n    - always >> Pong\n  Pong:\n    - always >> Ping\n";
  EXPECT_THAT(scored(loop).value("refused", ""), testing::HasSubstr("Ping"));
  EXPECT_EQ(scored(hunter, {loop})["rows"][1]["role"], "one_state");
  EXPECT_THAT(scored(hunter, {loop})["last_trouble"].dump(), testing::HasSubstr("Ping"));
  EXPECT_THAT(scored(hunter, {"Bob:\n  - do hnut\n"})["last_trouble"].dump(),
              testing::HasSubstr("hnut"));
  EXPECT_THAT(start(loop, 2).value("refused", ""), testing::HasSubstr("Ping"));
  EXPECT_THAT(start(hunter, 2, {"Hnut"}).value("refused", ""), testing::HasSubstr("'Hunt'"));
  EXPECT_TRUE(start(hunter, 0).contains("refused"));
  EXPECT_FALSE(exists("runs/bob-1"));
  EXPECT_TRUE(news().is_null());
}

TEST_F(EditorHandover, ItsRunIsTheOneThatTheCommandMakes) {
  open();
  ASSERT_EQ(start(hunter, 3, {"Hunt"})["folder"], "runs/bob-1");
  EXPECT_NEAR(ended()["start"], value_of(hunter), 1e-9);
  ask("resume_run", {{"folder", "runs/bob-1"}, {"generations", 5}});
  EXPECT_EQ(ended()["phase"], "finished");
  EXPECT_EQ(ask("run", {{"folder", "runs/bob-1"}, {"known", 3}})["run"]["history"]["best"].size(),
            2);
  EXPECT_EQ(read("runs/bob-1/start.chart"), hunter);
  EXPECT_TRUE(exists("runs/bob-1/report.html"));
  EXPECT_EQ(ask("take_chart", {{"folder", "runs/bob-1"},
                               {"generation", 0},
                               {"text", "Bob:\n  Gone:  # mine\n  Too:\n"}})["lost"],
            "; the comment “# mine” went too");
  EXPECT_EQ(taken(2), evochart({"show", "runs/bob-1", "--generation", "2"}).out);
  EXPECT_EQ(taken(nullptr), evochart({"show", "runs/bob-1"}).out);
  EXPECT_THAT(taken(2, hunter), testing::HasSubstr("- do hunt  # mine"));
  EXPECT_EQ(hsm::write_notation(hsm::read_notation(taken(2, hunter))), taken(2));

  write("bob.chart", hunter);
  run_small("twin", {"--generations", "6", "--set", "evolution.start=bob.chart", "--set",
                     "evolution.locked=Hunt"});
  json_of({"resume", "runs/bob-1", "--generations", "6"});
  EXPECT_EQ(fingerprints("runs/bob-1"), fingerprints("twin"));
}

TEST_F(EditorHandover, ARunStopsWhenAskedAndWhenTheEditorCloses) {
  open();
  start(hunter, 1'000'000);
  EXPECT_THAT(start(hunter, 2).value("refused", ""), testing::HasSubstr("still going"));
  await_condition([&] { return !news()["champion"].is_null(); });
  ask("stop_run", {{"folder", "runs/bob-1"}});
  const std::size_t made = news()["history"]["best"].size();
  EXPECT_EQ(news()["phase"], "stopped");
  EXPECT_EQ(taken(nullptr), read("runs/bob-1/best.chart"));

  ask("resume_run", {{"folder", "runs/bob-1"}, {"generations", 1'000'000}});
  await_condition([&] { return news()["history"]["best"].size() > made; });
  close();
  EXPECT_EQ(std::ranges::count(read("runs/bob-1/history.csv"), '\n'),
            fingerprints("runs/bob-1").size() + 1);
}

TEST_F(EditorHandover, NoRunIsMadeOutsideTheFolder) {
  create_directory_symlink(root().parent_path(), root() / "runs");
  open();
  EXPECT_THAT(start(hunter, 2).value("refused", ""), testing::HasSubstr("outside"));
}

TEST_F(EditorHandover, AGameThatCrashesIsReported) {
  write("mock.py", hsm::read_file("tests/external/mock.py"));
  write("mock.toml", R"([world]
kind = "external"
command = ["python3", "-S", "mock.py"]
[world.parameters]
fault = "crash"
[scoring]
validation_episodes = 4
)");
  write("fuse", "1000000");
  open({}, "mock.toml");
  EXPECT_EQ(scored("Root:\n")["rows"][0]["result"]["episodes"], 4);
  write("fuse", "8");
  ASSERT_FALSE(start("Root:\n", 1000).contains("refused"));
  const nlohmann::json run = ended();
  EXPECT_EQ(run["phase"], "failed");
  EXPECT_THAT(run.value("failure", ""), testing::HasSubstr("mock.py"));
}

}  // namespace
}  // namespace evochart::app
