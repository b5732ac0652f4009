#include <fstream>
#include <random>

#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "evolve/run/stepper.hpp"
#include "evolve/store/database.hpp"
#include "evolve/store/journal_mode.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

class DamagedRun : public ::testing::Test {
 protected:
  DamagedRun() {
    RunFile file = RunFile::create(folder, {"seed = 1", {{"a", "first"}, {"b", "second"}}});
    for (const std::uint32_t generations : {5U, 8U}) {
      evolve(file, world, small_search(world, generations), {});
      file.replace_config(fmt::format("generations = {}", generations));
      file.store_final_champion({file.best_chart(generations - 1), 1.0 / generations});
      file.store_documents({{"palette", "colours"}, {"scores", std::to_string(generations)}});
    }
  }

  void alter(const std::string& sql) const { Database(path, Database::Mode::write).execute(sql); }

  // All that the run can be asked, with "refused" for each answer that it will not give.
  std::vector<std::string> answers() const {
    std::vector<std::string> all;
    std::optional<RunFile> run;
    const auto ask = [&](const std::function<std::string()>& question) {
      try {
        if (!run) run = RunFile::open_to_read(folder);
        all.push_back(question());
      } catch (const InputError&) {
        all.emplace_back("refused");
      }
    };
    ask([&] { return fmt::format("{} {}", run->recipe().config, run->recipe().files); });
    ask([&] { return std::to_string(run->generations()); });
    ask([&] { return hsm::write_notation(run->best_chart(3)); });
    ask([&] { return std::to_string(run->ancestry(7).size()); });
    ask([&] {
      const std::optional<FinalChampion> champion = run->final_champion();
      return champion ? std::to_string(champion->validation) : "none";
    });
    ask([&] { return run->last_checkpoint().value_or(Checkpoint()).state; });
    ask([&] { return fmt::format("{}", run->documents().texts); });
    ask([&] {
      std::string text;
      for (const Generation& row : run->history()) text += fmt::format("{} ", row.fingerprint);
      return text;
    });
    ask([&] {
      std::string text;
      for (const auto& row : run->operator_counts()) text += row.name + std::to_string(row.tried);
      return text;
    });
    return all;
  }

  ScratchFolder scratch;
  EchoWorld world;
  std::filesystem::path folder = scratch.path / "run";
  std::filesystem::path path = folder / "run.db";
};

// --gtest_random_seed picks other bits.
TEST_F(DamagedRun, NeverGivesAWrongAnswerAfterAFlippedBit) {
  constexpr std::size_t page = 4096;
  const std::string sound = hsm::read_file(path.string());
  const std::vector<std::string> right = answers();
  ASSERT_THAT(right, ::testing::Not(::testing::Contains("refused")));
  std::mt19937 random(static_cast<std::uint32_t>(GTEST_FLAG_GET(random_seed)));
  std::fstream file(path, std::ios::in | std::ios::out | std::ios::binary);
  const auto put = [&](std::size_t at, int byte) {
    file.seekp(static_cast<std::streamoff>(at)).put(static_cast<char>(byte)).flush();
  };
  int refusals = 0;
  for (std::size_t trial = 0; trial < 1500; ++trial) {
    // A page starts with the places of its rows, and is filled from its end.
    const std::array<std::size_t, 3> places = {random() % 32, page - 1 - random() % 256,
                                               random() % page};
    const std::size_t at = random() % (sound.size() / page) * page + places[trial % places.size()];
    put(at, sound[at] ^ (1 << random() % 8));
    const std::vector<std::string> given = answers();
    for (std::size_t i = 0; i < right.size(); ++i) {
      ASSERT_TRUE(given[i] == right[i] || given[i] == "refused") << i << " at byte " << at;
    }
    refusals += given != right ? 1 : 0;
    put(at, sound[at]);
  }
  EXPECT_GT(refusals, 100);
  EXPECT_EQ(hsm::read_file(path.string()), sound);
}

TEST_F(DamagedRun, IsRefusedAndLeftAloneWhenAWholeRowIsHidden) {
  const std::string sound = hsm::read_file(path.string());
  for (const std::string table : {"seals", "recipes", "files", "generations", "charts", "operators",
                                  "champions", "exhibits", "checkpoints"}) {
    SCOPED_TRACE(table);
    std::ofstream(path, std::ios::binary) << sound;
    alter(fmt::format("DELETE FROM {0} WHERE rowid = (SELECT max(rowid) FROM {0})", table));
    const std::string damaged = hsm::read_file(path.string());
    EXPECT_THAT(answers(), ::testing::Contains("refused"));
    EXPECT_THROW(RunFile::open_to_write(folder), InputError);
    EXPECT_THROW(RunFile::copy(scratch.path / "copy", RunFile::open_to_read(folder)), InputError);
    EXPECT_FALSE(exists(scratch.path / "copy"));
    EXPECT_EQ(hsm::read_file(path.string()), damaged);
  }
}

TEST_F(DamagedRun, IsSavedByAForkFromAnEarlierCheckpoint) {
  const std::string state = RunFile::open_to_read(folder).last_checkpoint()->state;
  alter("UPDATE checkpoints SET state = '{}' WHERE generation = 7");
  const RunFile source = RunFile::open_to_read(folder);
  EXPECT_THROW(source.last_checkpoint(), InputError);
  const RunFile fork = RunFile::fork(scratch.path / "fork", source,
                                     replay_to(source, 7, world, small_search(world), {}), {});
  EXPECT_EQ(fork.history(), source.history());
  EXPECT_EQ(fork.last_checkpoint()->state, state);
}

}  // namespace
}  // namespace evochart::evolve::testing
