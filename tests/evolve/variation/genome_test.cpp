// A genome holds all of any chart, in few bytes.
#include "evolve/variation/genome.hpp"

#include <gtest/gtest.h>

#include "hsm/analysis/hash.hpp"
#include "tests/evolve/variation/support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::evolve::variation_test {
namespace {

std::shared_ptr<const PaletteIds> ids_of(const Offer& offer) {
  return std::make_shared<const PaletteIds>(palette_of(offer));
}

TEST(Genome, GivesBackAnyChartAlsoFromItsBytes) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const hsm::Chart chart = hsm::random_chart(seed, {.sequences = seed % 3 == 0,
                                                      .hostile_names = seed % 2 == 0,
                                                      .extreme_numbers = true,
                                                      .numbers = seed % 5 < 2});
    const std::span<const std::string> events = chart.index().events.all();
    const auto ids = seed % 4 == 0 ? nullptr : ids_of({{events.begin(), events.end()}});
    const Genome genome(Genome(chart, ids).bytes(), ids);
    ASSERT_TRUE(genome.chart() == chart) << seed;
    ASSERT_EQ(genome.summary().behaviour, hsm::behaviour_hash(chart));
    ASSERT_EQ(genome.size(), size_of(chart));
  }
}

TEST(Genome, KeepsThePlacesThatMessagesName) {
  const hsm::Chart chart = Genome(hsm::read_notation("A:\n  B:\n    - go >> B", "a.chart")).chart();
  EXPECT_EQ(located(chart.locate(chart.transition(0).origin), "here"), "a.chart:3:7: here");
}

TEST(Genome, HoldsThePalettesNamesAsIds) {
  const hsm::Chart chart = chart_of("A:| - do patrol| - noise [armed] / shout >> A");
  const Genome genome(chart, ids_of({{"noise"}, {"armed"}, {"shout"}, {{"patrol"}}}));
  for (const char* name : {"noise", "armed", "shout", "patrol"}) {
    EXPECT_EQ(genome.bytes().find(name), std::string_view::npos) << name;
  }
  EXPECT_TRUE(genome.chart() == chart);
}

TEST(Genome, IsPlainOnlyIfNoSmallEditCanMakeItUnsound) {
  const auto ids = ids_of({{"go"}, {"armed"}});
  const auto is_plain = [&](const char* text) {
    return Genome(chart_of(text), ids).summary().plain;
  };
  EXPECT_TRUE(is_plain("A:| - go [armed] >> A| - after 3 >> A"));
  EXPECT_FALSE(is_plain("A:| - go / raise go"));
  EXPECT_FALSE(is_plain("A:| - armed >> A"));
  EXPECT_FALSE(is_plain("A:| - var count = 0"));
}

}  // namespace
}  // namespace evochart::evolve::variation_test
