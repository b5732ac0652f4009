// External worlds on Windows: how they are found and started, and that none is left behind.
#include <csignal>
#include <fstream>

#include "tests/windows/wine.hpp"

namespace evochart::app {
namespace {

namespace fs = std::filesystem;

class WindowsPrograms : public Wine {
 protected:
  WindowsPrograms() {
    write("mön jeu/goal.txt", "9");
    write("mön jeu/assets/ticks.txt", "14");
    write("mön jeu/walk.toml",
          "edition = 2\n[world]\nkind = 'external'\ncommand = ['./game']\nfiles = ['goal.txt']\n"
          "[evolution]\npopulation = 16\n[scoring]\nepisodes = 4\nvalidation_episodes = 8\n"
          "test_episodes = 8\n");
    fs::copy_file(EVOCHART_GAME, root() / "mön jeu/game");
    fs::copy_file(std::getenv("EVOCHART_WINDOWS_GAME"), root() / "mön jeu/game.exe");
  }

  static Words with_command(Words words, const Words& command) {
    words.insert(words.begin() + 1, "mön jeu\\walk.toml");
    words.insert(words.end(), {"--set", "world.command=" + nlohmann::json(command).dump()});
    return words;
  }

  // A process under Wine is one of Linux too, and its command line names its program.
  std::size_t games_running() const {
    return std::ranges::count_if(fs::directory_iterator("/proc"), [&](const auto& process) {
      std::string line;
      std::getline(std::ifstream(process.path() / "cmdline"), line);
      return line.find(windows_path("mön jeu/./game.exe")) != std::string::npos;
    });
  }
};

TEST_F(WindowsPrograms, GetTheirArgumentsAndLongMessagesUnchanged) {
  const Words arguments = {"", "é \"q\" \\", R"(a\"b)", "%PATH%", "*", "x&y"};
  Words command = {".\\game"};
  command.insert(command.end(), arguments.begin(), arguments.end());
  // Several times what a pipe holds.
  write("mön jeu/walk.toml", read("mön jeu/walk.toml") + "[world.parameters]\np = '" +
                                 std::string(300'000, 'x') + "'\n");
  const Finished checked = evochart(with_command({"check"}, command));
  EXPECT_THAT(checked.out, testing::HasSubstr(nlohmann::json(arguments).dump() + " 300008"))
      << checked.err;
}

TEST_F(WindowsPrograms, MayBeBatchFiles) {
  write("mön jeu/start.bat", "@game.exe %*\r\n");
  EXPECT_THAT(evochart(with_command({"check"}, {"./start", "a b"})).out,
              testing::HasSubstr(R"(["a b"])"));
  expect_refusal(with_command({"check"}, {"./start", "%PATH%"}), {"cannot start './start'"});
}

TEST_F(WindowsPrograms, WithABareNameAreSoughtOnlyOnThePath) {
  expect_refusal(with_command({"check"}, {"game"}), {"put ./ before a program"});
}

TEST_F(WindowsPrograms, RunWithTheirStoredFilesAndTheRestOfTheirFolder) {
  linux_json({"run", "mön jeu/walk.toml", "--generations", "4", "--out", "whole"});
  linux_json({"run", "mön jeu/walk.toml", "--generations", "2", "--out", "from linux"});
  json_of({"run", "mön jeu/walk.toml", "--generations", "2", "--out", "from windows"});
  write("mön jeu/goal.txt", "5");
  for (const std::string run : {"from linux", "from windows"}) {
    json_of({"resume", run, "--generations", "4", "--trust"});
    EXPECT_EQ(read(run + "/history.csv"), read("whole/history.csv")) << run;
  }
  EXPECT_EQ(read("mön jeu/assets/ticks.txt"), "14");
}

TEST_F(WindowsPrograms, AreGoneWithTheirChildrenAfterARunACrashOrASilence) {
  for (const auto& [trouble, message] : std::map<std::string, std::string>{
           {"none", ""}, {"crash", "was ended by exception 0xC0000005"}, {"hang", "no answer"}}) {
    fs::remove(root() / "mön jeu/idling");
    const Finished finished = evochart(with_command(
        {"run", "--generations", "2", "--set", trouble == "hang" ? "world.timeout=3" : "seed=1"},
        {"./game", "spawn", trouble}));
    EXPECT_EQ(finished.status, message.empty() ? 0 : 1) << finished.err;
    EXPECT_THAT(finished.err, testing::HasSubstr(message));
    EXPECT_TRUE(exists("mön jeu/idling"));
    await_condition([&] { return games_running() == 0; });
  }
}

TEST_F(WindowsPrograms, AreGoneWithTheirChildrenWhenTheRunIsKilled) {
  Child run(root(), with_command({"run"}, {"./game", "spawn", "hang"}));
  await_condition([&] { return exists("mön jeu/idling"); });
  EXPECT_GE(games_running(), 2);
  run.send(SIGKILL);
  run.wait();
  await_condition([&] { return games_running() == 0; });
}

}  // namespace
}  // namespace evochart::app
