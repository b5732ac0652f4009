// Under mpirun the command gives the results of one process, and fails and stops as cleanly.
#include <csignal>

#include <fmt/format.h>
#include <sched.h>

#include "app/cluster/link.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

// mpirun listens on every interface, so it gets a network with only loopback.
Words on_private_network(const std::string& command) {
  return {"unshare", "-n", "sh", "-c", "ip link set lo up && exec " + command + " \"$@\"", "sh"};
}

struct Launching {
  /// Goes before mpirun.
  std::string prefix;
  std::string binding = "--oversubscribe --bind-to none";
  /// The shell command that starts the program.
  std::string start = R"(exec "$@")";
};

// Each rank leaves its process id in a file. A failed job ends at once, not after seconds of grace.
Words on_ranks(int ranks, const Launching& how = {}) {
  return on_private_network(
      fmt::format("env HWLOC_COMPONENTS=-gl {} mpirun --allow-run-as-root {} --mca btl self,vader "
                  "--mca pml ob1 --mca odls_base_sigkill_timeout 0 --stdin none -n {} "
                  "sh -c 'echo $$ >rank$OMPI_COMM_WORLD_RANK; {}' sh",
                  how.prefix, how.binding, ranks, how.start));
}

class Cluster : public Workspace {
 protected:
  void SetUp() override {
    if (!std::filesystem::exists(std::filesystem::path(EVOCHART_COMMAND).parent_path() /
                                 link_module)) {
      GTEST_SKIP() << "built without MPI";
    }
    const Words probe = on_private_network("sh -c 'mpirun --version | grep -q \"Open MPI\"'");
    if (Child(root(), {}, {}, probe).wait().status != 0) {
      GTEST_SKIP() << "needs Open MPI's mpirun, ip, and the right to use unshare -n";
    }
  }

  Finished launch(int ranks, const Words& words, const Launching& how = {}) const {
    return Child(root(), words, {}, on_ranks(ranks, how)).wait();
  }

  // Fails to parse if more than one rank prints.
  nlohmann::json launch_for_json(int ranks, Words words) const {
    words.emplace_back("--json");
    const Finished finished = launch(ranks, words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.err, testing::HasSubstr(std::to_string(ranks) + " ranks share the work"));
    return nlohmann::json::parse(finished.out);
  }

  Finished signal_a_long_run(int rank, int signal) const {
    Child job(root(),
              {"run", "small.toml", "--out", "stopped", "--generations", "1000000", "--set",
               "scoring.episodes=512"},
              {}, on_ranks(2));
    await_generations("stopped", 1);
    kill(std::stoi(read("rank" + std::to_string(rank))), signal);
    return job.wait();
  }

  void expect_stopped_run_to_resume() const {
    const std::string total = std::to_string(fingerprints("stopped").size() + 2);
    json_of({"resume", "stopped", "--generations", total});
    run_small("whole", {"--generations", total, "--set", "scoring.episodes=512"});
    EXPECT_EQ(fingerprints("stopped"), fingerprints("whole"));
  }
};

TEST_F(Cluster, ARunMovesBetweenRankCountsAndEqualsThatOfOneProcess) {
  // Enough for racing, and for stages that are split by chart and by episode. Edition 2 sends
  // charts with senses between the ranks, and the totals of each scenario go with them.
  write("race.toml",
        "edition = 2\n"
        "[world]\nmaps = ['yard.txt']\n[evolution]\npopulation = 48\ngenerations = 6\n"
        "[scoring]\nepisodes = 130\nvalidation_episodes = 17\ntest_episodes = 32\n"
        "judge = 'worst'\n[vary]\nworld.coins = [4, 8]\n[objective.at_most]\nstill_share = 0.5\n");
  const nlohmann::json alone = json_of({"run", "race.toml", "--out", "alone"});
  launch_for_json(4, {"run", "race.toml", "--out", "moved", "--generations", "2"});
  std::filesystem::remove(root() / "yard.txt");
  json_of({"resume", "moved", "--generations", "4"});
  const nlohmann::json moved =
      launch_for_json(3, {"resume", "moved", "--generations", "6", "--threads", "2"});
  EXPECT_EQ(json_of({"history", "moved"}), json_of({"history", "alone"}));
  EXPECT_EQ(moved.at("champion"), alone.at("champion"));
}

TEST_F(Cluster, AnExperimentInADeterministicWorldEqualsThatOfOneProcess) {
  write("ant.toml", "[world]\nkind = 'trail'\n[evolution]\npopulation = 12\ngenerations = 4\n");
  json_of({"experiment", "ant.toml", "--seeds", "1..3", "--out", "alone"});
  launch_for_json(2, {"experiment", "ant.toml", "--seeds", "1..3", "--out", "shared"});
  EXPECT_EQ(read("shared/runs.csv"), read("alone/runs.csv"));
  EXPECT_EQ(std::ranges::count(read("shared/runs.csv"), '\n'), 4);
}

TEST_F(Cluster, MutantsThatLoopAreDroppedAsInOneProcess) {
  // Nothing leads to the loop until a mutation does.
  write("loop.chart",
        "R:\n  Wait:\n    - do hunt\n    - after 3 >> Wait\n  A:\n    - always >> B\n  B:\n    - "
        "always >> A\n");
  const std::string start = "evolution.start=loop.chart";
  run_small("alone", {"--set", start});
  launch_for_json(2, {"run", "small.toml", "--out", "shared", "--set", start});
  EXPECT_EQ(json_of({"history", "shared"}), json_of({"history", "alone"}));
}

TEST_F(Cluster, BadInputGetsOneMessageAndStatusTwo) {
  const Words words = {"run", "small.toml", "--set", "world.maps=absent.txt"};
  // mpirun adds a notice of its own to standard error.
  const Finished finished = launch(3, words, {.start = R"(exec "$@" 2>>errors)"});
  EXPECT_EQ(finished.status, 2);
  EXPECT_EQ(read("errors"), evochart(words).err);
}

TEST_F(Cluster, WarnsOfCoresThatBindingLeavesIdleButNotOfLimitsOnTheLauncher) {
  cpu_set_t allowed{};
  sched_getaffinity(0, sizeof allowed, &allowed);
  const int cores = CPU_COUNT(&allowed);
  if (cores < 2 || CPU_ISSET(0, &allowed) == 0) GTEST_SKIP() << "needs core 0 and another";
  const auto log_of = [&](const Launching& how) {
    const Finished finished = launch(2, {"run", "small.toml"}, how);
    EXPECT_EQ(finished.status, 0) << finished.err;
    return finished.err;
  };
  write("places", "rank 0=localhost slot=0\nrank 1=localhost slot=0\n");
  const std::string on_one_core =
      "--use-hwthread-cpus --rankfile places --bind-to hwthread:overload-allowed";
  const auto warning = testing::HasSubstr(fmt::format(
      "binding leaves {} of this machine's cores idle; give mpirun --bind-to none", cores - 1));
  EXPECT_THAT(log_of({.binding = on_one_core}), warning);
  EXPECT_THAT(log_of({.binding = on_one_core, .start = R"("$@"; exit)"}), warning);

  const auto no_warning = testing::Not(testing::HasSubstr("idle"));
  EXPECT_THAT(log_of({}), no_warning);
  EXPECT_THAT(log_of({.prefix = "taskset -c 0"}), no_warning);
}

TEST_F(Cluster, OtherCommandsRunOnce) {
  const Finished finished = launch(3, {"check", "small.toml"});
  EXPECT_EQ(finished.status, 0) << finished.err;
  EXPECT_EQ(finished.out, evochart({"check", "small.toml"}).out);
}

TEST_F(Cluster, SigtermToAnyRankStopsTheRunCleanly) {
  const Finished stopped = signal_a_long_run(1, SIGTERM);
  EXPECT_EQ(stopped.status, 130);
  EXPECT_THAT(stopped.err, testing::HasSubstr("Interrupted, with"));
  expect_stopped_run_to_resume();
}

TEST_F(Cluster, KillingARankLosesNothingCommitted) {
  EXPECT_NE(signal_a_long_run(1, SIGKILL).status, 0);
  EXPECT_GE(fingerprints("stopped").size(), 1);
  expect_stopped_run_to_resume();
}

TEST_F(Cluster, ADuelOfASquadHasTheFingerprintOfOneProcess) {
  const auto duel_in = [](const std::string& out) {
    return Words{"duel", "small.toml", "--rounds", "2", "--set", "world.bobs=2", "--out", out};
  };
  EXPECT_EQ(launch_for_json(2, duel_in("shared"))["fingerprint"],
            json_of(duel_in("alone"))["fingerprint"]);
  EXPECT_EQ(read("shared/cross-play.csv"), read("alone/cross-play.csv"));
}

}  // namespace
}  // namespace evochart::app
