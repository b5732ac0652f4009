#include "evolve/results/rounding.hpp"

#include <gtest/gtest.h>

#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

// `take` accepts any chart whose first threshold lies within 0.01 of 0.127.
std::string after_rounding(const std::string& text, const Options& options) {
  hsm::Chart taken = hsm::read_notation(text);
  round_numbers(taken, {}, options, [&](const hsm::Chart& rounder) {
    const double first = dials_of(rounder, {}).front().value;
    if (first < 0.117 || first > 0.137) return false;
    taken = rounder;
    return true;
  });
  return hsm::write_notation(taken);
}

std::string thresholds(const std::string& first, const std::string& second) {
  return "R:\n  - sense x\n  - when x < " + first + "\n  A:\n    - when x > " + second + "\n";
}

TEST(Rounding, GivesEachNumberTheFewestDigitsThatAreAccepted) {
  EXPECT_EQ(after_rounding(thresholds("0.127", "38.2"), {}), thresholds("0.13", "40"));
}

TEST(Rounding, SparesADesignersNumbersAndLockedStates) {
  const std::string evolved = thresholds("0.127", "38.2");
  EXPECT_EQ(after_rounding(evolved, {.start = {hsm::read_notation(thresholds("0.127", "9"))}}),
            thresholds("0.127", "40"));
  EXPECT_EQ(after_rounding(evolved, {.locked = {"A"}}), thresholds("0.13", "38.2"));
}

TEST(Rounding, ATuningGoesBackToTheDesignersValueWhereThatIsAccepted) {
  Options options{.only_numbers = true, .start = {hsm::read_notation(thresholds("0.2", "33"))}};
  options.tuned = dials_to_tune(options.start.front(), {});
  EXPECT_EQ(after_rounding(thresholds("0.127", "38.2"), options), thresholds("0.13", "33"));
}

}  // namespace
}  // namespace evochart::evolve
