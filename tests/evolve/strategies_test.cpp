// Racing, lexicase, islands, objectives and MAP-Elites.
#include <numeric>

#include <gmock/gmock.h>

#include "evolve/results/assessment.hpp"
#include "evolve/search/islands.hpp"
#include "evolve/search/search.hpp"
#include "evolve/search/selection.hpp"
#include "hsm/analysis/signature.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

using ::testing::ElementsAre;
using Assignments = std::vector<std::pair<std::string, sim::Value>>;

struct FixedEchoWorld : EchoWorld {
  bool deterministic() const override { return true; }
  void play(const sim::Batch& batch, const sim::Results& results) const override {
    const std::uint64_t only = 3;
    EchoWorld::play({batch.programs, {&only, 1}, batch.split}, results);
  }
};

Options options_with(const sim::World& world, const Assignments& assignments) {
  sim::Settings settings(option_keys());
  settings.set("evolution.population", std::int64_t{16});
  settings.set("scoring.episodes", std::int64_t{4});
  settings.set("scoring.validation_episodes", std::int64_t{8});
  for (const auto& [key, value] : assignments) settings.set(key, value, {"a.toml", 9});
  sim::Inputs inputs;
  return read_options(settings, world, inputs);
}

const Assignments points_by_states = {{"roster.x.metric", std::string("points")},
                                      {"roster.x.high", 16.0},
                                      {"roster.x.cells", std::int64_t{4}},
                                      {"roster.y.metric", std::string("states")},
                                      {"roster.y.low", 1.0},
                                      {"roster.y.high", 5.0},
                                      {"roster.y.cells", std::int64_t{2}}};

Individual individual_worth(std::int64_t id, double fitness,
                            std::vector<std::int32_t> scores = {}) {
  return {.id = id,
          .genome = Genome(hsm::read_notation("A:")),
          .fitness = fitness,
          .episode_scores = std::move(scores)};
}

std::uint64_t signature_of(const std::string& text) {
  return hsm::signature(hsm::Program(hsm::read_notation(text)));
}

TEST(Signature, SeesPastNamesNestingAndDeadParts) {
  const std::uint64_t flat =
      signature_of("R:\n A:\n - do left\n - go [g] >> B\n B:\n - after 3 / act >> A");
  EXPECT_EQ(
      flat,
      signature_of(
          "Top:\n - init >> X\n Dead:\n - do right\n - other >> Y\n Y:\n - after 3 / act >> X\n"
          " Group:\n - do left\n - go [g] >> Y\n  X:\n  - idle >> X"));
  EXPECT_NE(flat, signature_of("R:\n A:\n - do left\n - go [!g] >> B\n B:\n - after 3 / act >> A"));
  EXPECT_NE(flat, signature_of("R:\n A:\n - do left\n - go [g] >> B\n B:\n - after 4 / act >> A"));
  EXPECT_NE(
      flat,
      signature_of("R:\n A:\n - do left\n - go [g] >> B\n B:\n - after 3 / act >> A\n - go >> B"));
}

TEST(Signature, IsSharedOnlyByChartsThatScoreAlike) {
  const EchoWorld world;
  const Space space{world.palette(), {.states = 5, .transitions = 5}};
  std::map<std::uint64_t, std::vector<int>> seen;
  sim::Random random(1, sim::Purpose::breeding);
  hsm::Chart chart = random_chart(space, random);
  for (int i = 0; i < 1500; ++i) {
    if (const auto mutant =
            operators()[random.below(operators().size())].apply(chart, space, random)) {
      chart = mutant->chart;
    }
    const hsm::Program program(chart);
    const std::vector<int> points = {EchoWorld::points(program, 1), EchoWorld::points(program, 2),
                                     EchoWorld::points(program, 3)};
    ASSERT_EQ(seen.try_emplace(hsm::signature(program), points).first->second, points);
  }
  EXPECT_GT(seen.size(), 50U);
}

TEST(Racing, DropsTheClearlyWorseButNeverAnEliteOrAnotherIslandsBest) {
  const EchoWorld world;
  Scorer scorer(world, hsm::Engine::table, {});
  const Genome poor(hsm::read_notation("A:\n - do left"));
  const std::vector<RaceEntry> entries = {{Genome(hsm::read_notation(perfect_echo))},
                                          {Genome(hsm::read_notation("A:\n - do right"))},
                                          {poor},
                                          {.genome = poor, .must_finish = true},
                                          {.genome = poor, .island = 1}};
  std::vector<std::int64_t> played;
  for (const RaceResult& standing : race(entries, episode_seeds(1, sim::Split::training, 128),
                                         {.place = 1, .margin = 2}, {}, scorer)) {
    played.push_back(standing.tally.episodes);
  }
  EXPECT_THAT(played, ElementsAre(128, 16, 16, 128, 128));
  EXPECT_EQ(scorer.episodes_played(), 128U + 16 + 128);
}

TEST(Lexicase, PicksSpecialistsOverAGeneralistWithAHigherMean) {
  const std::vector<Individual> ranked = {
      individual_worth(0, 6, {6, 6}), individual_worth(1, 5, {10, 0}),
      individual_worth(2, 5, {0, 10}), individual_worth(3, 0, {0, 0}),
      individual_worth(4, 0, {0, 0})};
  sim::Random random(1, sim::Purpose::breeding);
  std::set<std::size_t> picked;
  for (int i = 0; i < 50; ++i) picked.insert(Lexicase(ranked).pick(random));
  EXPECT_THAT(picked, ElementsAre(1, 2));
}

// Epsilon-lexicase as it is defined, with no work shared.
std::size_t lexicase_by_definition(std::span<const Individual> ranked, sim::Random& random) {
  const auto median_of = [](std::vector<int> values) {
    std::ranges::sort(values);
    return values[(values.size() - 1) / 2];
  };
  std::vector<std::size_t> episodes(ranked.front().episode_scores.size());
  std::vector<std::size_t> pool(ranked.size());
  std::iota(episodes.begin(), episodes.end(), std::size_t{0});
  std::iota(pool.begin(), pool.end(), std::size_t{0});
  for (; pool.size() > 1 && !episodes.empty(); episodes.pop_back()) {
    std::swap(random.pick(episodes), episodes.back());
    const auto score = [&](std::size_t i) { return ranked[i].episode_scores[episodes.back()]; };
    std::vector<int> values(pool.size());
    std::ranges::transform(pool, values.begin(), score);
    const int best = std::ranges::max(values);
    const int median = median_of(values);
    for (int& value : values) value = std::abs(value - median);
    std::erase_if(
        pool, [&, least = best - median_of(values)](std::size_t i) { return score(i) < least; });
  }
  return pool.front();
}

TEST(Lexicase, PicksAndDrawsAsItsDefinitionDoesAmongClonesAndTies) {
  for (std::uint32_t trial = 0; trial < 200; ++trial) {
    sim::Random luck(trial, sim::Purpose::test);
    std::vector<Individual> ranked;
    for (std::uint32_t i = 0; i <= trial % 20; ++i) {
      std::vector<std::int32_t> scores(trial % 7);
      for (std::int32_t& score : scores)
        score = static_cast<std::int32_t>(luck.below(1 + trial % 9));
      if (i > 0 && luck.chance(0.4)) scores = luck.pick(ranked).episode_scores;
      ranked.push_back(individual_worth(i, 0, scores));
    }
    const Lexicase lexicase(ranked);
    sim::Random twin = luck;
    for (int pick = 0; pick < 10; ++pick) {
      ASSERT_EQ(lexicase.pick(luck), lexicase_by_definition(ranked, twin)) << trial;
      ASSERT_EQ(luck.next(), twin.next()) << trial;
    }
  }
}

TEST(Islands, PassTheirBestRoundTheRingAndRestartWhenIdle) {
  const Options options{.population = 7, .islands = 3, .restart_after = 2};
  std::vector<Island> islands(3);
  replace_members(islands[0], {individual_worth(1, 9), individual_worth(2, 1)});
  replace_members(islands[1], {individual_worth(3, 5), individual_worth(4, 4)});
  for (int i = 0; i < 3; ++i) replace_members(islands[2], {individual_worth(5, 7)});
  std::vector<Island> after = islands;
  restart_stale(after, options.restart_after);
  EXPECT_EQ(after[1].members[0].id, 3);
  migrate(after);
  EXPECT_THAT(after[1].members, ElementsAre(::testing::Field(&Individual::id, 1),
                                            ::testing::Field(&Individual::id, 3)));
  EXPECT_TRUE(after[2].members.empty());
  EXPECT_EQ(island_size(0, options) + island_size(1, options) + island_size(2, options), 7U);
}

TEST(EqualScores, AreAcceptedOnlyIfAskedFor) {
  const FixedEchoWorld world;
  for (const bool accept : {false, true}) {
    Options options =
        options_with(world, {{"evolution.accept_equal", accept}, {"evolution.size_penalty", 0.0}});
    options.start = {hsm::read_notation(perfect_echo)};
    Search search(world, options, {});
    const Generation first = search.step().generation;
    const Generation second = search.step().generation;
    EXPECT_EQ(second.best_id != first.best_id, accept);
    EXPECT_EQ(second.evaluations, 16U + 15) << "the elite of a deterministic world keeps its score";
    EXPECT_LT(search.episodes_played(), second.evaluations);
  }
}

TEST(Objective, SumsWeightsAndDistancesFromTargets) {
  const EchoWorld world;
  const Options options = options_with(world, {{"objective.weights.score", 2.0},
                                               {"objective.weights.points", 0.5},
                                               {"objective.targets.points", 10.0}});
  EXPECT_EQ(options.objective.value({2, {8, 12}}, world.palette()), 2 * 0.25 - 0.5 * (10 - 6));
}

TEST(Objective, WithATargetSteersTheSearchAwayFromTheBestScore) {
  const EchoWorld world;
  const Options options = options_with(world, {{"objective.targets.score", 0.0}});
  Search search(world, options, {});
  for (int i = 0; i < 60; ++i) search.step();
  EXPECT_EQ(EchoWorld::points(hsm::Program(search.state().champion->chart), 77), 0);
}

TEST(Goals, OnAnUnknownMetricAreRefusedWithTheirLine) {
  for (const Assignments& wrong : {Assignments{{"objective.targets.pionts", 1.0}},
                                   {{"roster.x.metric", std::string("pionts")}}}) {
    EXPECT_THAT([&] { options_with(EchoWorld(), wrong); },
                ::testing::ThrowsMessage<InputError>(
                    "a.toml:9: this world has no metric 'pionts'; did you mean 'points'?"));
  }
}

TEST(MapElites, KeepsALuckyNewcomerFromTakingACell) {
  std::vector<ArchiveMember> archive = {{individual_worth(1, 0.9), 1},
                                        {individual_worth(2, 0.5), 9},
                                        {individual_worth(3, 0.6), 2},
                                        {individual_worth(4, 0.4), 4},
                                        {individual_worth(5, 0.1), 3}};
  thin(archive);
  ASSERT_EQ(archive.size(), 2U);
  EXPECT_EQ(archive[0].individual.id, 2);
  EXPECT_EQ(archive[1].individual.id, 3) << "the challenger under way, not the luckiest";
}

TEST(MapElites, FillsCellsFromWorstToBestWithChartsThatBelongThere) {
  const EchoWorld world;
  const Options options = options_with(world, points_by_states);
  Search search(world, options, {});
  for (int i = 0; i < 80; ++i) search.step();
  std::set<std::uint32_t> columns;
  for (const ArchiveMember& member : search.state().archive) {
    if (member.rounds < 10) continue;
    columns.insert(member.cell[0]);
    const Assessment unseen =
        assess(member.individual.genome.chart(), world, 100, 1, hsm::Engine::table, {});
    EXPECT_NEAR(unseen.metrics[0].second, member.place[0], 1.2);
  }
  EXPECT_GE(columns.size(), 3U);
}

TEST(EveryStrategy, IsTheSameOnAnyThreadsAndEngineAndAfterACheckpoint) {
  const EchoWorld noisy;
  const FixedEchoWorld fixed;
  const std::vector<Assignments> strategies = {{{"scoring.episodes", std::int64_t{32}}},
                                               {{"evolution.selection", std::string("lexicase")}},
                                               {{"evolution.islands", std::int64_t{3}},
                                                {"evolution.migrate_every", std::int64_t{3}},
                                                {"evolution.restart_after", std::int64_t{2}},
                                                {"evolution.newcomers", 0.1}},
                                               points_by_states};
  for (const sim::World* world : std::initializer_list<const sim::World*>{&noisy, &fixed}) {
    for (const Assignments& strategy : strategies) {
      const Options options = options_with(*world, strategy);
      Options other = options;
      other.engine = hsm::Engine::reference;
      Search whole(*world, options, {.threads = 1});
      SearchState state = fresh_state();
      std::set<std::int64_t> reported = {no_parent};
      for (int generation = 0; generation < 8; ++generation) {
        Search resumed(*world, other, {.threads = 3}, state);
        const Search::Step step = resumed.step();
        ASSERT_EQ(step.generation, whole.step().generation) << strategy.front().first;
        state = read_state(write_state(resumed.state()), "test");
        for (const Ancestor& ancestor : step.ancestors) reported.insert(ancestor.id);
        for (const Ancestor& ancestor : step.ancestors) {
          ASSERT_TRUE(reported.contains(ancestor.parent));
        }
      }
      EXPECT_EQ(write_state(state), write_state(whole.state()));
    }
  }
}

}  // namespace
}  // namespace evochart::evolve::testing
