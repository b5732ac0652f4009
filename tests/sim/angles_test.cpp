#include "sim/maps/tiled/angles.hpp"

#include <gtest/gtest.h>

namespace evochart::sim::tiled {
namespace {

TEST(Angles, AreExactAtRightAngles) {
  for (const double turns : {-720.0, 0.0, 360.0, 3.6e15}) {
    EXPECT_EQ(direction_at(turns).cosine, 1);
    EXPECT_EQ(direction_at(turns + 90).cosine, 0);
    EXPECT_EQ(direction_at(turns + 90).sine, 1);
    EXPECT_EQ(direction_at(turns + 180).sine, 0);
    EXPECT_EQ(direction_at(turns - 90).sine, -1);
  }
}

TEST(Angles, AgreeWithTheLibraryInLongDoubles) {
  for (int step = -2000; step <= 2000; ++step) {
    const double degrees = step * 0.37;
    const long double radians = degrees * std::numbers::pi_v<long double> / 180;
    EXPECT_NEAR(direction_at(degrees).cosine, std::cos(radians), 1e-15) << degrees;
    EXPECT_NEAR(direction_at(degrees).sine, std::sin(radians), 1e-15) << degrees;
  }
}

}  // namespace
}  // namespace evochart::sim::tiled
