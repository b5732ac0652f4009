#include <fstream>

#include <gmock/gmock.h>

#include "evolve/run/stepper.hpp"
#include "evolve/store/database.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::ThrowsMessage;

class StoredRun : public ::testing::Test {
 protected:
  RunFile run(const std::string& name, std::uint32_t generations) {
    RunFile file = RunFile::create(scratch.path / name, recipe);
    EXPECT_EQ(evolve(file, world, small_search(world, generations), {}), Stop::generations);
    return file;
  }

  void tamper(const std::string& name, const std::string& sql) const {
    Database(scratch.path / name / "run.db", Database::Mode::write).execute(sql);
  }

  ScratchFolder scratch;
  EchoWorld world;
  Recipe recipe{"seed = 1", {{"/maps/it's.txt", std::string("\xff\xfe#\0", 4)}, {"empty", ""}}};
};

TEST_F(StoredRun, GivesBackItsRecipeByteForByte) {
  run("a", 1);
  const Recipe stored = RunFile::open_to_read(scratch.path / "a").recipe();
  EXPECT_EQ(stored.config, recipe.config);
  EXPECT_EQ(stored.files, recipe.files);
}

TEST_F(StoredRun, ResumedEqualsUndisturbed) {
  const RunFile whole = run("whole", 12);
  run("parts", 7);
  RunFile parts = RunFile::open_to_write(scratch.path / "parts");
  evolve(parts, world, small_search(world, 12), {});
  EXPECT_EQ(parts.history(), whole.history());
  EXPECT_EQ(parts.checkpoint(11)->state, whole.checkpoint(11)->state);
}

TEST_F(StoredRun, KeepsEveryFinishedGenerationWhenInterrupted) {
  RunFile file = RunFile::create(scratch.path / "a", recipe);
  std::atomic<bool> interrupt = false;
  const auto stop_at_three = [&](const Progress& progress) {
    interrupt = progress.latest.number == 3;
  };
  EXPECT_EQ(evolve(file, world, small_search(world), {.interrupt = &interrupt}, stop_at_three),
            Stop::interrupt);
  EXPECT_EQ(file.generations(), 4U);
  evolve(file, world, small_search(world), {});
  EXPECT_EQ(file.history(), run("whole", 12).history());
}

TEST_F(StoredRun, StopsAtTheFirstGenerationThatReachesTheTarget) {
  RunFile file = RunFile::create(scratch.path / "a", recipe);
  Options options = small_search(world, 500);
  options.stop.target_score = 1;
  EXPECT_EQ(evolve(file, world, options, {}), Stop::target);
  for (const Generation& row : file.history()) {
    EXPECT_EQ(row.validation == 1, row.number == file.generations() - 1);
  }
}

TEST_F(StoredRun, StopsOnTimeAfterAWholeGeneration) {
  RunFile file = RunFile::create(scratch.path / "a", recipe);
  Options options = small_search(world);
  options.stop.seconds = 1e-12;
  EXPECT_EQ(evolve(file, world, options, {}), Stop::time);
  EXPECT_EQ(file.generations(), 1U);
}

TEST_F(StoredRun, ForkedAtAnyGenerationEqualsItsSource) {
  const RunFile source = run("source", 8);
  const Options options = small_search(world, 8);
  for (std::uint32_t at = 0; at < 8; ++at) {
    RunFile fork = RunFile::fork(scratch.path / std::to_string(at), source,
                                 replay_to(source, at, world, options, {}), recipe);
    EXPECT_EQ(fork.generations(), at + 1);
    evolve(fork, world, options, {});
    EXPECT_EQ(fork.history(), source.history());
    EXPECT_EQ(fork.ancestry(7).size(), source.ancestry(7).size());
  }
}

TEST_F(StoredRun, ForkedWithOtherSettingsCanBeReplayedOnBothSidesOfTheFork) {
  const RunFile source = run("source", 8);
  Options other = small_search(world, 10);
  other.population = 10;
  RunFile fork = RunFile::fork(scratch.path / "fork", source,
                               replay_to(source, 2, world, small_search(world), {}), {"other"});
  evolve(fork, world, other, {});
  EXPECT_EQ(fork.recipe_of(2).config, recipe.config);
  EXPECT_EQ(fork.recipe_of(3).config, "other");
  EXPECT_EQ(fork.generation(3).evaluations, 3U * 24 + 10);
  EXPECT_EQ(replay_to(fork, 1, world, small_search(world), {}).checkpoints.back().generation, 1U);
  EXPECT_EQ(replay_to(fork, 4, world, other, {}).checkpoints.back().generation, 4U);
  EXPECT_THAT([&] { replay_to(fork, 4, world, small_search(world), {}); },
              ThrowsMessage<std::runtime_error>(HasSubstr("generation 3 came out differently")));
}

TEST_F(StoredRun, ForkedKeepsChartsThatNoBestHasComeOfYet) {
  RunFile source = run("source", 2);
  Generation third = source.generation(1);
  third.number = 2;
  const std::int64_t aside = ids_a_generation + 999;
  source.append(
      {.generations = {third},
       .ancestors = {Ancestor{.id = aside, .generation = 1, .chart = source.best_chart(0)}},
       .checkpoints = {Checkpoint{2, source.last_checkpoint()->state}}},
      1);
  RunFile fork = RunFile::fork(scratch.path / "fork", source, *stored_at(source, 2), recipe);
  Generation descendant = third;
  descendant.number = 3;
  descendant.best_id = aside;
  fork.append({.generations = {descendant}}, 1);
  EXPECT_EQ(fork.best_chart(3), source.best_chart(0));
}

TEST_F(StoredRun, TracesEachBestChartBackToAFounder) {
  const RunFile file = run("a", 12);
  for (std::uint32_t number = 0; number < 12; ++number) {
    const std::vector<Ancestor> line = file.ancestry(number);
    EXPECT_EQ(line.front().generation, 0U);
    EXPECT_EQ(line.back().chart, file.best_chart(number));
    EXPECT_EQ(line.back().chart.states().size(), file.generation(number).states);
    for (std::size_t i = 1; i < line.size(); ++i) EXPECT_FALSE(line[i].changes.empty());
  }
  std::uint64_t applied = 0;
  for (const OperatorCount& count : file.operator_counts()) {
    EXPECT_LE(count.helped, count.applied);
    EXPECT_LE(count.applied, count.tried);
    applied += count.applied;
  }
  EXPECT_GE(applied, 11U * 23) << "every child but the elite has been mutated";
}

TEST_F(StoredRun, HasOneWriterAndAnyReaders) {
  const RunFile writer = run("a", 2);
  EXPECT_THAT([&] { RunFile::open_to_write(scratch.path / "a"); },
              ThrowsMessage<InputError>(HasSubstr("another evochart is writing")));
  EXPECT_EQ(RunFile::open_to_read(scratch.path / "a").generations(), 2U);
}

TEST_F(StoredRun, IsOneFileAtRest) {
  const auto history = run("a", 3).history();
  std::filesystem::create_directory(scratch.path / "copy");
  std::filesystem::copy(scratch.path / "a/run.db", scratch.path / "copy");
  EXPECT_EQ(RunFile::open_to_read(scratch.path / "copy").history(), history);
}

TEST_F(StoredRun, IsNeverMadeOverOtherFiles) {
  run("a", 1);
  EXPECT_THROW(RunFile::create(scratch.path / "a", recipe), InputError);
  EXPECT_THROW(RunFile::create(scratch.path, recipe), InputError);
  EXPECT_THROW(RunFile::create(scratch.path / "a/run.db", recipe), InputError);
}

TEST_F(StoredRun, IsMadeOverWhatAKilledStartLeft) {
  std::filesystem::create_directory(scratch.path / "a");
  std::ofstream(scratch.path / "a/run.db.new") << "half a database";
  EXPECT_EQ(run("a", 1).generations(), 1U);
}

TEST_F(StoredRun, ThatWasAlteredOrIsNewerIsRefused) {
  run("a", 3);
  const auto read = [&] { RunFile::open_to_read(scratch.path / "a").history(); };
  tamper("a", "UPDATE generations SET best = best + 0.25 WHERE generation = 1");
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("checksum")));
  tamper("a", "DELETE FROM generations WHERE generation = 1");
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("a generation is missing")));
  tamper("a", "PRAGMA user_version = 99");
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("newer release")));
  std::ofstream(scratch.path / "a/run.db") << std::string(4096, 'x');
  EXPECT_THAT(read, ThrowsMessage<InputError>(HasSubstr("not an evochart run")));
}

}  // namespace
}  // namespace evochart::evolve::testing
