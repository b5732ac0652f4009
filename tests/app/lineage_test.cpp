#include "evolve/results/lineage.hpp"

#include "hsm/analysis/difference.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Lineage = Workspace;

std::vector<std::int64_t> line_of(const evolve::RunFile& run, std::uint32_t generation) {
  std::vector<std::int64_t> ids;
  for (const evolve::Ancestor& one : run.ancestry(generation)) ids.push_back(one.id);
  return ids;
}

TEST_F(Lineage, ABestChartIsComparedWithAChartOfItsOwnLine) {
  run_small("a", {"--generations", "30"});
  const evolve::RunFile run = evolve::RunFile::open_to_read(root() / "a");
  const std::vector<evolve::Generation> generations = run.history();
  const std::vector<evolve::Descent> parents = evolve::bests_with_parents(run, generations);
  const std::vector<evolve::Descent> shared = evolve::bests_with_common_ancestors(run, generations);
  const auto id_of = [](const evolve::Descent& one) {
    return one.ancestor ? one.ancestor->id : evolve::no_parent;
  };
  std::vector<std::int64_t> before;
  for (std::uint32_t generation = 0; generation < 30; ++generation) {
    const std::vector<std::int64_t> line = line_of(run, generation);
    EXPECT_EQ(id_of(parents[generation]), line.size() > 1 ? line.end()[-2] : evolve::no_parent);
    const auto parted = std::ranges::mismatch(line, before).in1;
    EXPECT_EQ(id_of(shared[generation]), parted != line.begin() ? parted[-1] : evolve::no_parent);
    before = line;
  }
}

TEST_F(Lineage, ShowSimplifiesAGenerationAndListsItsChangesFromItsParent) {
  run_small("a", {"--generations", "30"});
  const std::vector<evolve::Ancestor> line =
      evolve::RunFile::open_to_read(root() / "a").ancestry(29);
  ASSERT_GT(line.size(), 1U);
  const evolve::Ancestor& parent = line.end()[-2];
  const std::string tree = evochart({"show", "a", "--generation", "29", "--tree"}).out;
  EXPECT_THAT(tree, testing::HasSubstr("its parent, born in generation " +
                                       std::to_string(parent.generation)));
  for (const std::string& change : hsm::difference(parent.chart, line.back().chart).summary) {
    EXPECT_THAT(tree, testing::HasSubstr(change));
  }

  const std::string text = evochart({"show", "a", "--generation", "29", "--simplified"}).out;
  const hsm::Chart simplified = hsm::read_notation(text);
  EXPECT_LE(simplified.states().size(), line.back().chart.states().size());
  for (const hsm::State& state : simplified.states()) {
    EXPECT_FALSE(hsm::is_generated_name(state.name)) << state.name;
  }
  write("simplified.chart", text);
  EXPECT_EQ(json_of({"score", "simplified.chart", "--config", "small.toml"})["score"],
            json_of({"score", "a", "--generation", "29"})["score"]);

  const Finished refused = evochart({"show", "simplified.chart", "--simplified"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_EQ(follow_advice(refused.err, "simplify").out, text);
}

TEST(SimplifiedDescent, KeepsAStatesNameWhenWhatItDoesChanges) {
  const auto one = [](std::int64_t id, const std::string& activity) {
    return evolve::Ancestor{
        .id = id,
        .chart = hsm::read_notation("Root:\n S1:\n  - do " + activity +
                                    "\n  - a >> S2\n S2:\n  - do hunt\n  - b >> S1\n S3:\n")};
  };
  const auto [descendant, ancestor] =
      evolve::simplified_descents({{one(2, "flee"), one(1, "hunt2")}}, evolve::Presentation{})
          .front();
  EXPECT_EQ(descendant.chart.states().size(), 3U);
  ASSERT_TRUE(ancestor);
  EXPECT_THAT(hsm::difference(ancestor.value().chart, descendant.chart).summary,
              testing::ElementsAre("changed Flee from `do / hunt2` to `do / flee`"));
}

TEST(Story, KeepsTheFirstAndLastChampionsAndTheTenGreatestGains) {
  // Every other generation has a new champion. Each gains 1, but from 4 to 40 every second
  // gains 50.
  std::vector<evolve::Generation> history;
  double validation = 0;
  for (std::uint32_t number = 0; number < 60; ++number) {
    if (number % 2 == 0) validation += number % 4 == 0 && number > 0 && number <= 40 ? 50 : 1;
    history.push_back({.number = number, .validation = validation, .champion = number / 2 * 2});
  }
  EXPECT_THAT(evolve::story_of(history),
              testing::ElementsAre(0, 4, 8, 12, 16, 20, 24, 28, 32, 36, 40, 58));
  EXPECT_THAT(evolve::story_of(std::span(history).first(6)), testing::ElementsAre(0, 2, 4));
  history[2].validation = history[0].validation;
  EXPECT_THAT(evolve::story_of(std::span(history).first(6)), testing::ElementsAre(0, 4));
}

}  // namespace
}  // namespace evochart::app
