// Locked states and a restricted palette.
#include <gmock/gmock.h>

#include "evolve/results/assessment.hpp"
#include "evolve/search/search.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/evolve/echo_world.hpp"

namespace evochart::evolve::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using Rules = std::vector<std::pair<std::string, sim::Value>>;

const std::string kept_part =
    "  Keep:\n    - after 3 >> Free\n    In:\n      - do left\n      - left >> In\n";
const std::string designers_chart = "Root:\n  - right >> Keep\n" + kept_part + "  Free:\n";
const Rules::value_type from_designer = {"evolution.start", sim::Texts{"a.chart"}};
const Rules::value_type lock_keep = {"evolution.locked", sim::Texts{"Keep"}};

Options under_rules(const sim::World& world, const Rules& rules) {
  sim::Settings settings(option_keys());
  settings.set("evolution.population", std::int64_t{24});
  settings.set("evolution.crossover", 0.5);
  settings.set("evolution.restart_after", std::int64_t{6});
  settings.set("evolution.size_penalty", 0.0);
  settings.set("scoring.episodes", std::int64_t{2});
  settings.set("scoring.validation_episodes", std::int64_t{2});
  for (const auto& [key, value] : rules) settings.set(key, value, {"a.toml", 9});
  sim::Inputs inputs{{{"a.chart", designers_chart}, {"b.chart", "Root:\n  Keep:\n"}}};
  return read_options(settings, world, inputs);
}

std::set<std::string> charts_met(Search& search) {
  std::set<std::string> met;
  for (int generation = 0; generation < 30; ++generation) {
    search.step();
    met.insert(hsm::write_notation(search.state().champion->chart));
    for (const Individual& one : search.state().islands.front().members) {
      met.insert(hsm::write_notation(one.genome.chart()));
    }
  }
  return met;
}

TEST(Locks, HoldThroughMutationCrossoverAndRestarts) {
  const EchoWorld world;
  const Options options = under_rules(world, {from_designer, lock_keep});
  Search search(world, options, {});
  const std::set<std::string> met = charts_met(search);
  EXPECT_GT(met.size(), 100U);
  for (const std::string& chart : met) {
    ASSERT_THAT(chart, HasSubstr("\n" + kept_part));
    ASSERT_THAT(chart, Not(HasSubstr(kept_part + "    ")));
  }
  EXPECT_EQ(search.state().operator_counts.back().name, "crossover");
  EXPECT_GT(search.state().operator_counts.back().applied, 0U);
}

TEST(Locks, HoldFromTheFirstGenerationOfAForkThatAddsThem) {
  const EchoWorld world;
  const Options loose = under_rules(world, {from_designer});
  Search before(world, loose, {});
  charts_met(before);
  const Options strict = under_rules(world, {from_designer, lock_keep});
  Search after(world, strict, {}, before.state());
  for (const std::string& chart : charts_met(after)) ASSERT_THAT(chart, HasSubstr(kept_part));
}

TEST(RestrictedPalette, KeepsWithheldPartsOutOfChartsAndTheBaseline) {
  const EchoWorld world;
  const Options options = under_rules(world, {{"palette.events", sim::Texts{"left"}},
                                              {"palette.activities", sim::Texts{"left"}},
                                              {"palette.timers", false}});
  Search search(world, options, {});
  for (const std::string& chart : charts_met(search)) {
    ASSERT_THAT(chart, Not(::testing::AnyOf(HasSubstr("right"), HasSubstr("after"))));
  }
  const auto contenders =
      compare(search.state().champion->chart, baselines(world, options, {}), world, options, {});
  EXPECT_EQ(hsm::write_notation(contenders.at(1).chart), "Fixed:\n  - do left\n");
}

TEST(RestrictedPalette, LetsTheStartingChartKeepWhatItHasButGainNoMore) {
  const EchoWorld world;
  const Options options = under_rules(world, {from_designer,
                                              {"palette.events", sim::Texts{"left"}},
                                              {"palette.activities", sim::Texts{}}});
  Search search(world, options, {});
  int keepers = 0;
  for (const std::string& chart : charts_met(search)) {
    ASSERT_EQ(chart.find("right"), chart.rfind("right")) << chart;
    ASSERT_EQ(chart.find("- do "), chart.rfind("- do ")) << chart;
    keepers += chart.find("right") != std::string::npos ? 1 : 0;
  }
  EXPECT_GT(keepers, 20);
}

TEST(Constraints, AreRefusedWithTheirLineAndAMend) {
  const EchoWorld world;
  const auto expect_refused = [&](const Rules& rules, const std::string& part) {
    EXPECT_THAT([&] { under_rules(world, rules); },
                ::testing::ThrowsMessage<InputError>(
                    ::testing::AllOf(HasSubstr("a.toml:9"), HasSubstr(part))));
  };
  expect_refused({lock_keep}, "set evolution.start");
  expect_refused({from_designer, {"evolution.locked", sim::Texts{"Kep"}}}, "did you mean 'Keep'");
  expect_refused({from_designer, {"evolution.locked", sim::Texts{"Root"}}}, "nothing to evolve");
  expect_refused({{"evolution.start", sim::Texts{"a.chart", "b.chart"}}, lock_keep}, "differs");
  expect_refused({{"palette.events", sim::Texts{"rigt"}}}, "did you mean 'right'");
  expect_refused({{"palette.activities", sim::Texts{"none"}}}, "write [] for none");
  expect_refused({{"palette.guards", sim::Texts{"g"}}}, "this world has none");
}

}  // namespace
}  // namespace evochart::evolve::testing
