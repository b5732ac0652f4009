// The search through its installed header.
#include <fstream>
#include <future>

#include <gmock/gmock.h>

#include "evolve/run.hpp"
#include "evolve/store/run_file.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "sim/built_in_worlds.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

using ::testing::HasSubstr;
// Inside a test, Run is a member of GoogleTest's.
using SearchRun = Run;

const std::vector<sim::WorldKind>& echo_kinds() {
  static const std::vector<sim::WorldKind> kinds = {
      {.name = "echo", .make = [](const sim::Settings& /*settings*/, sim::Inputs& /*inputs*/) {
         return std::make_unique<EchoWorld>();
       }}};
  return kinds;
}

Config echo_config(KeyValues values = {}) {
  return {.text = R"(evolution = { population = 24, generations = 12 }
                     scoring = { episodes = 4, validation_episodes = 8, test_episodes = 200 })",
          .values = std::move(values)};
}

std::vector<Generation> whole_history(const Config& config) {
  SearchRun run = SearchRun::start(config, echo_kinds());
  EXPECT_EQ(run.search(), Stop::generations);
  return run.history();
}

std::string refusal_of(const std::function<void()>& call) {
  try {
    call();
  } catch (const InputError& error) {
    return error.what();
  }
  return "no refusal";
}

TEST(Library, StepsOneGenerationAtATimeWithNoFolder) {
  SearchRun run = SearchRun::start(echo_config(), echo_kinds());
  EXPECT_TRUE(run.history().empty());
  for (std::uint32_t made = 1; made <= 12; ++made) {
    EXPECT_EQ(run.step(), std::nullopt);
    ASSERT_EQ(run.history().size(), made);
    EXPECT_EQ(run.best_chart(made - 1).states().size(), run.history().back().states);
  }
  EXPECT_EQ(run.step(), Stop::generations);
  EXPECT_EQ(run.step(), Stop::generations);
  EXPECT_EQ(run.history(), whole_history(echo_config()));
}

TEST(Library, BreedsWithAnOperatorOfOnesOwnWhichAResumeNeedsToo) {
  const OwnOperator solve = [](const hsm::Chart& /*parent*/, std::uint64_t seed) {
    return seed % 2 == 0 ? std::optional(hsm::read_notation(perfect_echo)) : std::nullopt;
  };
  const Config config =
      echo_config({{"evolution.own_operators.solve", "1e6"}, {"evolution.generations", "2"}});
  const ScratchFolder folder;
  SearchRun::start(config, echo_kinds(), folder.path, {.own_operators = {{"solve", solve}}})
      .search();
  EXPECT_THAT(
      refusal_of([&] {
        SearchRun::open(folder.path, echo_kinds(), {{"evolution.generations", "3"}}).search();
      }),
      HasSubstr("evolution.own_operators.solve=0"));
  const auto tried = [&] { return RunFile::open_to_read(folder.path).operator_counts().back(); };
  const OperatorCount before = tried();
  EXPECT_EQ(before.name, "own.solve");
  EXPECT_GT(before.applied, 0U);
  SearchRun::open(folder.path, echo_kinds(), {{"evolution.generations", "3"}},
                  {.own_operators = {{"solve", solve}}})
      .search();
  EXPECT_GT(tried().tried, before.tried);
  EXPECT_EQ(RunFile::open_to_read(folder.path).generation(1).training, 1);
}

TEST(Library, GivesThePerfectChartAndItsBaselineAsResults) {
  SearchRun run = SearchRun::start(
      echo_config({{"evolution.generations", "1000"}, {"evolution.target_score", "1"}}),
      echo_kinds());
  EXPECT_EQ(run.search(), Stop::target);
  EXPECT_FALSE(run.results());
  const Results results = run.finish();
  EXPECT_EQ(results.champion.test.score, 1);
  EXPECT_EQ(results.champion.test.episodes, 200U);
  EXPECT_EQ(results.champion.chart, run.champion());
  ASSERT_EQ(results.baselines.size(), 1U);
  EXPECT_NEAR(results.baselines[0].test.score, 0.75, 0.03);
  const Contender stored = run.results().value().baselines.at(0);
  EXPECT_EQ(stored.role, "one_state");
  EXPECT_EQ(stored.test.score, results.baselines[0].test.score);
  EXPECT_EQ(stored.test.ci95.value().low, results.baselines[0].test.ci95.value().low);
  EXPECT_EQ(stored.test.metrics, results.baselines[0].test.metrics);
}

TEST(Library, StopsOnRequestAndGoesOnToTheSameResult) {
  std::optional<SearchRun> run;
  std::vector<Generation> seen;
  const auto watch = [&](const Progress& progress) {
    seen.push_back(progress.latest);
    EXPECT_EQ(run->history(), seen);
    if (progress.latest.number == 3) run->stop();
  };
  run = SearchRun::start(echo_config(), echo_kinds(), {}, {.on_generation = watch});
  EXPECT_EQ(run->search(), Stop::interrupt);
  EXPECT_EQ(seen.size(), 4U);
  run->stop();
  EXPECT_THROW(run->finish(), Interrupted);
  run->finish();
  EXPECT_TRUE(run->results());
  EXPECT_EQ(run->search(), Stop::generations);
  EXPECT_FALSE(run->results());
  EXPECT_EQ(seen, whole_history(echo_config()));
}

TEST(Library, AStoredRunKeepsEveryGenerationAndIsTakenUpAgain) {
  const ScratchFolder scratch;
  const std::filesystem::path folder = scratch.path / "run";
  {
    SearchRun run = SearchRun::start(echo_config(), echo_kinds(), folder);
    for (int made = 0; made < 5; ++made) run.step();
    EXPECT_THAT(refusal_of([&] { SearchRun::open(folder, echo_kinds()); }),
                HasSubstr(folder.string()));
  }
  EXPECT_THAT(refusal_of([&] {
                SearchRun::open(folder, echo_kinds(), {{"seed", "2"}});
              }),
              ::testing::EndsWith("a change of seed makes another run"));
  const KeyValues longer = {{"evolution.generations", "20"}};
  {
    SearchRun run = SearchRun::open(folder, echo_kinds(), longer);
    EXPECT_EQ(run.history().size(), 5U);
    run.search();
    EXPECT_EQ(run.history(), whole_history(echo_config(longer)));
    const std::string champion = hsm::write_notation(run.finish().champion.chart);
    EXPECT_EQ(hsm::read_file((folder / "best.chart").string()), champion);
  }
  EXPECT_TRUE(SearchRun::open(folder, echo_kinds()).results());
}

TEST(Library, ResultsLastUntilTheKeysThatTheyWereTestedUnderChange) {
  const ScratchFolder scratch;
  {
    SearchRun run = SearchRun::start(echo_config(), echo_kinds(), scratch.path);
    run.search();
    run.finish();
  }
  const auto opened_with = [&](const KeyValues& values) {
    return SearchRun::open(scratch.path, echo_kinds(), values);
  };
  EXPECT_TRUE(opened_with({{"evolution.generations", "99"}}).results());
  EXPECT_TRUE(opened_with({{"scoring.test_episodes", "200"}}).results());
  EXPECT_FALSE(opened_with({{"scoring.test_episodes", "70"}}).results());
  EXPECT_EQ(opened_with({}).finish().champion.test.episodes, 70U);
  EXPECT_FALSE(opened_with({{"evolution.tolerance", "0.5"}}).results());
}

TEST(Library, KeepsToItsFolderWhenTheProgramMovesToAnother) {
  const ScratchFolder scratch;
  const std::filesystem::path home = std::filesystem::current_path();
  std::filesystem::create_directories(scratch.path);
  current_path(scratch.path);
  SearchRun run = SearchRun::start(echo_config(), echo_kinds(), "run");
  current_path(home);
  run.search();
  EXPECT_TRUE(exists(scratch.path / "run/best.chart"));
}

TEST(Library, KeepsAliveWhatAWorldsMakerHasCaptured) {
  auto level = std::make_shared<int>();
  const std::weak_ptr<int> seen_by_world = level;
  std::vector<sim::WorldKind> kinds = echo_kinds();
  kinds[0].make = [level = std::move(level), make = kinds[0].make](const sim::Settings& settings,
                                                                   sim::Inputs& inputs) {
    return make(settings, inputs);
  };
  const SearchRun run = SearchRun::start(echo_config(), kinds);
  kinds.clear();
  EXPECT_FALSE(seen_by_world.expired());
}

TEST(Library, TellsItsOwnCallbackAndPrintsNothing) {
  const ScratchFolder scratch;
  std::vector<std::string> warnings;
  const auto keep = [&](Severity severity, const std::string& text) {
    if (severity == Severity::warning) warnings.push_back(text);
  };
  ::testing::internal::CaptureStdout();
  ::testing::internal::CaptureStderr();
  SearchRun run = SearchRun::start(echo_config(), echo_kinds(), scratch.path, {.on_message = keep});
  std::ofstream(scratch.path / "history.csv") << "my notes\n";
  run.search();
  run.finish();
  EXPECT_EQ(::testing::internal::GetCapturedStdout() + ::testing::internal::GetCapturedStderr(),
            "");
  EXPECT_THAT(warnings, ::testing::ElementsAre(HasSubstr("history.csv was edited")));
}

TEST(Library, RunsOnSeveralThreadsLeaveEachOtherAlone) {
  const Config other = echo_config({{"seed", "2"}});
  auto first = std::async(std::launch::async, whole_history, echo_config());
  auto second = std::async(std::launch::async, whole_history, other);
  const std::vector<Generation> history = first.get();
  EXPECT_EQ(history, whole_history(echo_config()));
  EXPECT_EQ(second.get(), whole_history(other));
  EXPECT_NE(history, whole_history(other));
}

TEST(Library, RefusesABadConfigAndLeavesNoFolder) {
  const ScratchFolder scratch;
  const auto start = [&](const Config& config) {
    return refusal_of([&] { SearchRun::start(config, echo_kinds(), scratch.path / "run"); });
  };
  EXPECT_THAT(start(echo_config({{"evolution.populaton", "8"}})),
              HasSubstr("evolution.population"));
  EXPECT_THAT(start({.text = "seed = "}), HasSubstr("not valid TOML"));
  EXPECT_THAT(start({.file = scratch.path / "none.toml"}), HasSubstr("none.toml"));
  EXPECT_THAT(start({.file = "configs/chase.toml", .text = "seed = 2"}), HasSubstr("or a text"));
  EXPECT_FALSE(exists(scratch.path / "run"));
}

TEST(Library, StartsAStoredRunsProgramOnlyIfTrusted) {
  const ScratchFolder scratch;
  std::filesystem::copy("tests/app/runs/format-1/forager", scratch.path);
  const std::vector<sim::WorldKind> worlds = sim::built_in_worlds();
  EXPECT_THAT(refusal_of([&] { SearchRun::open(scratch.path, worlds); }),
              HasSubstr("could do anything"));
  const SearchRun run = SearchRun::open(scratch.path, worlds, {}, {.threads = 1, .trust = true});
  EXPECT_EQ(run.results().value().champion.chart, run.champion());
}

TEST(Library, FinishingAFinishedRunKeepsItsStoredReplays) {
  const ScratchFolder scratch;
  std::filesystem::copy("tests/app/runs/format-1/forager", scratch.path);
  SearchRun::open(scratch.path, sim::built_in_worlds(), {}, {.threads = 1, .trust = true}).finish();
  EXPECT_TRUE(RunFile::open_to_read(scratch.path, {}).documents().texts.contains("plays/champion"));
}

}  // namespace
}  // namespace evochart::evolve::testing
