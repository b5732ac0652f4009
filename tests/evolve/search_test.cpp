#include "evolve/search/search.hpp"

#include <gmock/gmock.h>

#include "evolve/search/selection.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

std::vector<Generation> take_steps(Search& search, int count) {
  std::vector<Generation> rows(count);
  for (Generation& row : rows) row = search.step().generation;
  return rows;
}

std::vector<Generation> search_history(const Options& options, std::uint32_t threads, int count) {
  const EchoWorld world;
  Search search(world, options, {.threads = threads});
  return take_steps(search, count);
}

TEST(Tournament, OfTwoPicksTheBetterHalfThreeTimesInFour) {
  sim::Random random(1, sim::Purpose::breeding);
  int better_half = 0;
  for (int i = 0; i < 10'000; ++i) better_half += tournament(100, 2, random) < 50 ? 1 : 0;
  EXPECT_NEAR(better_half, 7500, 150);
}

TEST(Breeding, CarriesElitesOverAndUsesOnlyWeightedOperators) {
  const EchoWorld world;
  Options options = small_search(world);
  for (std::size_t i = 0; i < operators().size(); ++i) {
    options.weights[i] = operators()[i].name == "change_activity" ? 1 : 0;
  }
  const Genome genome(hsm::read_notation(perfect_echo));
  const std::vector<Individual> parents = {{7, genome}, {5, genome}, {9, genome}};
  Scorer scorer(world, options.engine, {.threads = 1});
  const BreedingPool pool{parents, 2, options.population};
  std::vector<OperatorCount> counts = fresh_state().operator_counts;
  const auto children = Breeder(world.palette(), options, {}, counts).breed({pool}, 1, 0, scorer);
  ASSERT_EQ(children.size(), options.population);
  EXPECT_EQ(children[0].parent->id, 7);
  EXPECT_EQ(children[1].parent->id, 5);
  for (std::size_t slot = 0; slot < children.size(); ++slot) {
    EXPECT_EQ(children[slot].elite, slot < 2);
    EXPECT_EQ(children[slot].changes.empty(), slot < 2);
    for (const Change& change : children[slot].changes) {
      EXPECT_EQ(change.operator_name, "change_activity");
    }
  }
}

TEST(Search, FindsThePerfectChartAndShedsWhatItDoesNotNeed) {
  const EchoWorld world;
  Options options = small_search(world);
  options.size_penalty = 0.005;
  const Generation last = search_history(options, 1, 80).back();
  EXPECT_EQ(last.validation, 1.0);
  EXPECT_EQ(last.states + last.transitions, 5U);
  EXPECT_DOUBLE_EQ(last.best, 1 - 5 * 0.005);
  EXPECT_EQ(last.evaluations, 80U * 24);
}

TEST(Search, StartsFromTheGivenChart) {
  const EchoWorld world;
  Options options = small_search(world);
  options.start = {hsm::read_notation(perfect_echo)};
  EXPECT_EQ(search_history(options, 1, 1).front().training, 1.0);
}

TEST(Search, DependsOnTheSeedButNotOnThreadsOrEngine) {
  Options options = small_search(EchoWorld());
  const auto expected = search_history(options, 1, 8);
  EXPECT_EQ(search_history(options, 2, 8), expected);
  EXPECT_EQ(search_history(options, 8, 8), expected);
  options.engine = hsm::Engine::reference;
  EXPECT_EQ(search_history(options, 2, 8), expected);
  options.seed = 2;
  EXPECT_NE(search_history(options, 1, 1)[0].fingerprint, expected[0].fingerprint);
}

TEST(Search, TrainsOnFreshEpisodesAndNeverOnValidationOrTestOnes) {
  const EchoWorld world;
  const Options options = small_search(world);
  Search search(world, options, {});
  take_steps(search, 5);
  EXPECT_THAT(world.episodes_seen(sim::Split::test), ::testing::IsEmpty());
  auto seen = world.episodes_seen(sim::Split::training);
  seen.merge(world.episodes_seen(sim::Split::validation));
  EXPECT_EQ(seen.size(), 5 * options.episodes + options.validation_episodes);
}

TEST(Search, KeepsAsChampionTheBestOnValidation) {
  Options options = small_search(EchoWorld());
  options.elites = 0;
  options.tournament = 1;
  const auto rows = search_history(options, 1, 20);
  double highest = 0;
  for (const Generation& row : rows) {
    highest = std::max(highest, row.validation);
    EXPECT_EQ(rows[row.champion].validation, highest);
    EXPECT_LE(row.mean, row.best);
  }
}

TEST(Search, RestoredFromACheckpointStepsBesideTheOriginal) {
  const EchoWorld world;
  const Options options = small_search(world);
  Search original(world, options, {});
  take_steps(original, 6);
  Search restored(world, options, {}, read_state(write_state(original.state()), "test"));
  EXPECT_EQ(take_steps(restored, 6), take_steps(original, 6));
  EXPECT_EQ(write_state(restored.state()), write_state(original.state()));
}

TEST(Search, ValidatesARestoredChampionOnlyIfItsResultsMayBeStaleOrAreMissing) {
  const EchoWorld world;
  const Options options = small_search(world);
  Search original(world, options, {});
  original.step();
  SearchState state = original.state();
  EXPECT_EQ(Search(world, options, {}, state, true).episodes_played(), 0U);
  EXPECT_EQ(Search(world, options, {}, state).episodes_played(), options.validation_episodes);
  state.champion->totals.clear();
  EXPECT_EQ(write_state(Search(world, options, {}, state, true).state()),
            write_state(original.state()));
}

TEST(Search, UnderTightenedLimitsLeavesNoChartPastThem) {
  const EchoWorld world;
  Options options = small_search(world);
  options.start = {hsm::read_notation(perfect_echo)};
  Search before(world, options, {});
  before.step();
  Options tight = small_search(world);
  tight.limits.states = 1;
  Search after(world, tight, {}, before.state());
  EXPECT_EQ(after.step().generation.states, 1U);
  EXPECT_EQ(after.state().champion->chart.states().size(), 1U);
}

TEST(Options, RefuseValuesThatClashAtTheLineThatSetThem) {
  sim::Settings settings(option_keys());
  settings.set("evolution.elites", std::int64_t{128}, {"a.toml", 4});
  sim::Inputs inputs;
  EXPECT_THAT([&] { read_options(settings, EchoWorld(), inputs); },
              ::testing::ThrowsMessage<InputError>(::testing::StartsWith("a.toml:4: ")));
}

TEST(Options, RefuseAStartingChartPastTheLimits) {
  sim::Settings settings(option_keys());
  settings.set("evolution.start", std::string("echo.chart"), {"a.toml", 2});
  settings.set("evolution.max_states", std::int64_t{2});
  sim::Inputs inputs{{{"echo.chart", perfect_echo}}};
  EXPECT_THAT([&] { read_options(settings, EchoWorld(), inputs); },
              ::testing::ThrowsMessage<InputError>(::testing::HasSubstr("has 3 states")));
}

}  // namespace
}  // namespace evochart::evolve::testing
