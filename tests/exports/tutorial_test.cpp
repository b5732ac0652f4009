// Follows docs/chase.md in an empty folder, to a chart that runs in Godot.
#include <gmock/gmock.h>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/godot.hpp"

namespace evochart::exports {
namespace {

std::string shell_blocks_of(const std::string& page) {
  const std::string text = hsm::read_file(page);
  const std::string fence = "```sh\n";
  std::string commands;
  for (std::size_t at = 0; (at = text.find(fence, at)) != std::string::npos;) {
    at += fence.size();
    commands += text.substr(at, text.find("```", at) - at);
  }
  return commands;
}

using Tutorial = OnGodot;
INSTANTIATE_TEST_SUITE_P(Godot, Tutorial, testing::Values(3, 4), testing::PrintToStringParamName());

TEST_P(Tutorial, LeadsToAnEnemyThatActsInGodotAsItsTraceSays) {
  const Scratch scratch;
  const auto shell = [&](const std::string& commands) {
    return run_outside(scratch, {"bash", "-euc", R"(cd "$0"; PATH=${1%/*}:$PATH; )" + commands,
                                 scratch.path(), EVOCHART_COMMAND});
  };
  shell(shell_blocks_of("docs/chase.md"));

  const auto score = [&](const std::string& what) {
    return nlohmann::json::parse(
        shell("evochart score --json --config guard/evochart.toml " + what));
  };
  // The second combination is the one in which Ann sees him sooner.
  EXPECT_GT(score("enemy.chart")["scenarios"][1]["ci95"][0],
            score("guard/start.chart")["scenarios"][1]["ci95"][1]);
  for (const auto& [level, rate] : {std::pair("easy", 0.1), {"medium", 0.3}, {"hard", 0.5}}) {
    const nlohmann::json metrics = score(std::string("guard/") + level)["metrics"];
    EXPECT_NEAR(metrics["catch_rate"].get<double>(), rate, 0.03);
    EXPECT_LE(metrics["still_share"], 0.3);
    EXPECT_LE(metrics["switches"], 15);
  }

  std::string expected;
  // The documented script starts every other sense at 0, as a trace does.
  const hsm::Chart enemy = hsm::read_notation(hsm::read_file(scratch.path() / "enemy.chart"));
  std::string steps = enemy.index().senses.find("health") == hsm::none ? "" : " health=3";
  std::string body = "\tvar enemy = load('enemy.gd').new()\n\troot.add_child(enemy)\n";
  for (const std::string event : {"noise", "ann_near", "ann_seen", "shot", "ann_lost", "arrived"}) {
    steps += " " + event + " +1";
    body += "\tenemy.notice('" + event + "')\n\tenemy.tick()\n\tprint(enemy.doing)\n";
  }
  for (const auto& step :
       nlohmann::json::parse(shell("evochart trace enemy.chart --json" + steps))) {
    if (step["input"] != "+1") continue;
    std::string doing = "stand";
    for (const std::string activity : step["activities"]) {
      if (activity != "crouch" && activity != "upright") doing = activity;
    }
    expected += doing + '\n';
  }
  scratch.write("enemy.gd", documented("docs/chase.md", "gdscript"));
  EXPECT_EQ(run_on_godot(scratch, body + "\tenemy.free()\n"), expected);
}

}  // namespace
}  // namespace evochart::exports
