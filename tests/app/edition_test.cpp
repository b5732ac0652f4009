#include "evolve/options/config.hpp"
#include "evolve/options/editions.hpp"
#include "evolve/run/differences.hpp"
#include "sim/built_in_worlds.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using Editions = Workspace;

TEST(EditionDefaults, BuildOnThoseOfTheEditionsBefore) {
  const std::vector<evolve::Edition> table = {
      {}, {{"a", 2.0}, {"b", 2.0}, {"world.other", 2.0}}, {{"b", 3.0}}};
  const auto defaults_in = [&](std::size_t edition) {
    const sim::Settings settings(
        evolve::with_defaults_of(std::span(table).first(edition), {{"a", 1.0}, {"b", 1.0}}));
    return std::pair(settings.number("a"), settings.number("b"));
  };
  EXPECT_EQ(defaults_in(1), std::pair(1.0, 1.0));
  EXPECT_EQ(defaults_in(2), std::pair(2.0, 2.0));
  EXPECT_EQ(defaults_in(3), std::pair(2.0, 3.0));
}

// This has force once an edition changes a default.
TEST(EditionDefaults, NeverReachAStoredRunThatIsOlderThanTheirKeys) {
  const auto stored_under = [](std::size_t edition) {
    return evolve::read_resolved_config("edition = " + std::to_string(edition), "",
                                        sim::built_in_worlds());
  };
  EXPECT_THAT(evolve::differing_keys(stored_under(1), stored_under(evolve::editions().size())),
              testing::ElementsAre("edition"));
}

TEST_F(Editions, AConfigWithNoneHasTheFirstAndIsToldOfTheNewest) {
  EXPECT_THAT(evochart({"run", "small.toml", "--out", "old"}).err,
              testing::HasSubstr("`edition = 2`"));
  EXPECT_THAT(read("old/config.toml"), testing::HasSubstr("\nedition = 1\n"));
  write("new.toml", "edition = 2\n" + read("small.toml"));
  EXPECT_THAT(evochart({"run", "new.toml", "--out", "new"}).err,
              testing::Not(testing::HasSubstr("edition")));
  EXPECT_THAT(read("new/config.toml"), testing::HasSubstr("\nedition = 2\n"));
  expect_refusal({"run", "small.toml", "--set", "edition=3"}, {"edition"});
  expect_refusal({"resume", "old", "--from", "1", "--out", "fork", "--set", "edition=2"},
                 {"start a new run"});
}

TEST_F(Editions, ARunStoresItsProgramsVersionAndWhatAutomaticValuesCameTo) {
  run_small("a", {"--set", "evolution.population=64"});
  const std::string config = read("a/config.toml");
  const std::string version = evochart({"--version"}).out;
  EXPECT_THAT(config, testing::StartsWith("# Written by " + version.substr(0, version.size() - 1)));
  EXPECT_THAT(config, testing::HasSubstr("# in this run: 2\nislands = 0\n"));
  EXPECT_THAT(config, testing::HasSubstr("# in this run: 2\nelites = -1\n"));
  EXPECT_THAT(config, testing::HasSubstr("# in this run: 0.005\ntolerance = -1.0\n"));
}

TEST_F(Editions, InitWritesTheNewest) {
  json_of({"init", "game"});
  EXPECT_THAT(read("game/evochart.toml"), testing::HasSubstr("\nedition = 2\n"));
}

}  // namespace
}  // namespace evochart::app
