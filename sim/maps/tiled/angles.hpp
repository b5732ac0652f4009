// Sines and cosines that are the same on every system, as those of the C library are not.
#pragma once

#include <cmath>
#include <numbers>

namespace evochart::sim::tiled {

struct Direction {
  double cosine = 1;
  double sine = 0;
};

/// Exact at right angles, and within 1e-15 elsewhere.
inline Direction direction_at(double degrees) {
  const double turned = std::fmod(degrees, 360);
  const double quarters = std::round(turned / 90);
  const double angle = (turned - quarters * 90) * (std::numbers::pi / 180);
  // Taylor's series, from the smallest term up. The angle is at most an eighth of a turn.
  double cosine = 1;
  double sine = 1;
  for (int power = 18; power > 0; power -= 2) {
    cosine = 1 - cosine * angle * angle / (power * (power - 1));
    sine = 1 - sine * angle * angle / (power * (power + 1));
  }
  Direction direction{cosine, sine * angle};
  for (int quarter = -4; quarter < quarters; ++quarter) {
    direction = {-direction.sine, direction.cosine};
  }
  return direction;
}

}  // namespace evochart::sim::tiled
