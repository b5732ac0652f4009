#include <cmath>
#include <csignal>
#include <sstream>
#include <thread>

#include "hsm/formats/text.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;

constexpr const char* mock_config = R"([world]
kind = "external"
command = ["python3", "-S", "mock.py"]
files = ["mock.py"]
[world.parameters]
children = true
[evolution]
population = 8
generations = 6
[scoring]
episodes = 4
validation_episodes = 8
test_episodes = 8
)";

// Holds game/mock.toml, whose program has children and notes their ids and its own.
class ExternalGame : public Workspace {
 protected:
  ExternalGame() {
    create_directory(root() / "game");
    write("game/mock.py", hsm::read_file("tests/external/mock.py"));
    write("game/mock.toml", mock_config);
  }

  static Words run_words(const std::string& folder, const Words& more = {}) {
    Words words = {"run", "game/mock.toml", "--out", folder};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  std::size_t processes_alive() const {
    std::istringstream ids(read("game/pids"));
    std::size_t alive = 0;
    for (pid_t id = 0; ids >> id;) alive += kill(id, 0) == 0 ? 1 : 0;
    return alive;
  }

  template <typename Condition>
  static bool comes_true(Condition condition) {
    for (int tries = 0; tries < 6000 && !condition(); ++tries) {
      std::this_thread::sleep_for(std::chrono::milliseconds(5));
    }
    return condition();
  }
};

TEST_F(ExternalGame, ResumesAfterACrashToTheSameFingerprintsOnAnyThreads) {
  json_of(run_words("whole", {"--threads", "3"}));
  write("game/fuse", "8");
  const Finished crashed =
      evochart(run_words("broken", {"--threads", "1", "--set", "world.parameters.fault=crash"}));
  EXPECT_EQ(crashed.status, 1);
  EXPECT_THAT(crashed.err, HasSubstr("ValueError: the game broke"));
  EXPECT_THAT(crashed.err, HasSubstr("resume broken --trust"));
  EXPECT_EQ(processes_alive(), 0U);
  EXPECT_THAT(fingerprints("broken").size(), testing::AllOf(testing::Gt(0), testing::Lt(6)));

  write("game/fuse", "1000000");
  json_of({"resume", "broken", "--trust", "--threads", "2"});
  EXPECT_EQ(fingerprints("broken"), fingerprints("whole"));
  EXPECT_EQ(processes_alive(), 0U);
}

TEST_F(ExternalGame, LeavesNoProcessWhenInterruptedOrKilled) {
  for (const int signal : {SIGINT, SIGKILL}) {
    remove(root() / "game/hanging");
    Child run(root(), run_words(std::to_string(signal), {"--set", "world.parameters.fault=hang",
                                                         "--set", "world.timeout=500"}));
    ASSERT_TRUE(comes_true([&] { return exists("game/hanging"); }));
    EXPECT_GE(processes_alive(), 3U);
    run.send(signal);
    EXPECT_EQ(run.wait().status, signal == SIGINT ? 130 : -SIGKILL);
    EXPECT_TRUE(comes_true([&] { return processes_alive() == 0; }));
  }
}

TEST_F(ExternalGame, StartsARunsProgramOnlyWithTrust) {
  json_of(run_words("run"));
  remove(root() / "game/pids");
  create_symlink(root() / "run/config.toml", root() / "link.toml");
  for (const Words& words :
       std::vector<Words>{{"resume", "run"},
                          {"resume", "run", "--from", "2", "--out", "fork"},
                          {"score", "run"},
                          {"score", "run", "--set", "world.command=[python3,-S,mock.py]"},
                          {"score", "run/best.chart", "--config", "run/config.toml"},
                          {"replay", "run"},
                          {"simplify", "run", "--tolerance", "0.1"},
                          {"run", "run/config.toml"},
                          {"check", "link.toml"},
                          {"experiment", "run/config.toml", "--seeds", "1..2"}}) {
    expect_refusal(words, {"python3 -S mock.py", "--trust"});
  }
  json_of({"show", "run"});
  json_of({"history", "run"});
  json_of({"view", "run", "--html", "page.html"});
  expect_refusal({"view", "run", "--trust"}, {"no option '--trust'"});
  EXPECT_FALSE(exists("game/pids"));

  EXPECT_EQ(json_of({"score", "run", "--trust"}),
            json_of({"score", "run", "--config", "game/mock.toml"}));
  EXPECT_EQ(json_of({"replay", "run", "--trust"}).at("frames").size(), 7U);
  EXPECT_THAT(evochart({"replay", "run", "--trust"}).out, HasSubstr("after 6 ticks"));
}

TEST_F(ExternalGame, ViewsARunAsItsReportShowedItWithoutTheProgram) {
  json_of(run_words("run", {"--generations", "1", "--set", "roster.x.metric=states", "--set",
                            "roster.y.metric=score"}));
  remove_all(root() / "game");
  json_of({"view", "run", "--html", "page.html"});
  const auto documents = [&](const std::string& page) {
    std::istringstream lines(read(page));
    Words found;
    for (std::string line; std::getline(lines, line);) {
      if (line.find("data-path=\"0/") != std::string::npos) found.push_back(line);
    }
    return found;
  };
  EXPECT_THAT(documents("page.html"), testing::Contains(HasSubstr("0/plays/champion")));
  EXPECT_THAT(documents("page.html"), testing::Contains(HasSubstr("0/plays/one_state")));
  EXPECT_THAT(documents("page.html"),
              testing::UnorderedElementsAreArray(documents("run/report.html")));
}

TEST_F(ExternalGame, PlaysByTheStoredFilesOnceTheOriginalsChangeOrGo) {
  const double score = json_of(run_words("run")).at("champion").at("score");
  write("game/mock.py", "raise SystemExit(3)\n");
  EXPECT_EQ(json_of({"score", "run", "--trust"}).at("score"), score);
  remove_all(root() / "game");
  EXPECT_EQ(json_of({"score", "run", "--trust"}).at("score"), score);
}

TEST_F(ExternalGame, CheckWarnsWhenOneSeedGivesTwoResults) {
  const auto program = [&](const std::string& setting) {
    return json_of({"check", "game/mock.toml", "--set", "world.parameters." + setting})
        .at("program");
  };
  EXPECT_EQ(program("fault=none"), R"({"repeatable": true, "draws": false, "warnings": []})"_json);
  for (const auto& [setting, warning] : std::vector<std::pair<std::string, std::string>>{
           {"fault=chance", "two results when it was played again"},
           {"fault=process", "two results in two processes"},
           {"fault=batch", "two results in a batch and alone"},
           {"fault=drawing", "two results with and without recording"},
           {R"(declare={"deterministic":true})", "vary with the seed"}}) {
    EXPECT_THAT(program(setting).at("warnings").get<Words>(),
                testing::ElementsAre(HasSubstr(warning)));
  }
}

TEST_F(ExternalGame, CheckAndInitListSensesAndArgumentsAndReplaysKeepFractions) {
  const std::string config = std::filesystem::absolute("examples/forager/forager.toml");
  EXPECT_THAT(evochart({"check", config}).out,
              AllOf(HasSubstr("senses: energy in 0..30,"), HasSubstr("flee(speed = 1 in 0.2..1.5)"),
                    HasSubstr("tick: 0.2s")));
  json_of({"init", "rabbit", "--set", "world.kind=external", "--set",
           "world.folder=" + std::filesystem::absolute("examples/forager").string(), "--set",
           "world.command=[python3,forager.py]"});
  EXPECT_THAT(read("rabbit/start.chart"),
              AllOf(HasSubstr("#   energy in 0..30 "), HasSubstr("#     speed = 1 in 0.2..1.5 ")));

  write("slow.chart", "Rabbit:\n  - do forage(speed = 0.25)\n");
  const nlohmann::json frames =
      json_of({"replay", "slow.chart", "--config", config, "--episode", "0"}).at("frames");
  const auto moved = [&](const char* axis) {
    return frames.at(1).at("entities").back().at(axis).get<double>() -
           frames.at(0).at("entities").back().at(axis).get<double>();
  };
  EXPECT_NEAR(std::hypot(moved("x"), moved("y")), 0.25, 0.01);
}

TEST_F(ExternalGame, TheForagerEvolvesPastTheBestOneStateChart) {
  const nlohmann::json summary =
      json_of({"run", std::filesystem::absolute("examples/forager/forager.toml"), "--generations",
               "14", "--set", "scoring.episodes=16", "--set", "scoring.validation_episodes=50",
               "--set", "scoring.test_episodes=200"});
  EXPECT_GT(summary.at("champion").at("ci95").at(0),
            summary.at("baselines").at("one_state").at("ci95").at(1));
}

}  // namespace
}  // namespace evochart::app
