// What a replay shows of the chase: the map, a frame for each tick, and the outcome in words.
#pragma once

#include <string>

#include "sim/chase/level.hpp"
#include "sim/chase/minds.hpp"

namespace evochart::sim::chase {

/// Draws one episode. All that it is given must outlive it.
class Painter {
 public:
  /// Draws the map.
  Painter(Actor& actor, const Rules& rules, const Grid& grid, const Episode& episode,
          const Minds& minds);

  /// `before` is the scene as the last tick left it.
  void draw(const Scene& scene, const Scene& before);

 private:
  std::vector<Entity> entities_in(const Scene& scene) const;
  Entity entity_of(const Bob& bob, std::size_t member) const;
  void add_lines(const Scene& scene, const Scene& before, std::size_t member,
                 std::vector<Line>& lines) const;

  Actor& actor_;
  const Rules& rules_;
  const Grid& grid_;
  const Episode& episode_;
  const Minds& minds_;
};

std::string outcome_in_words(Outcome outcome, const Rules& rules);

}  // namespace evochart::sim::chase
