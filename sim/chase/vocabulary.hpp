// The chase's palette, and the positions in it by which the rules know each name.
#pragma once

#include <cstdint>

#include "sim/chase/rules.hpp"
#include "sim/palette.hpp"

namespace evochart::sim::chase {

/// Also the order in which the events of one tick fire.
enum class Event : std::uint8_t {
  arrived,
  noise,
  ann_left,
  ann_near,
  ann_lost,
  ann_seen,
  ann_reloading,
  shot,
};
enum class Guard : std::uint8_t { ann_visible, wounded, ann_unarmed };
enum class Sense : std::uint8_t {
  ann_steps,
  noise_steps,
  health,
  ann_shots,
  since_seen,
  since_noise,
};
enum class Move : std::uint8_t { stand, wander, hunt, search, flee, investigate, hide };
enum class Posture : std::uint8_t { upright, crouch };

inline constexpr std::size_t move_channel = 0;
inline constexpr std::size_t posture_channel = 1;
inline constexpr std::size_t guard_count = 3;
inline constexpr std::size_t metric_count = 6;

Palette make_palette(const Rules& rules);

/// The hand-designed opponents, as in configs/charts/.
hsm::Chart make_bob();
hsm::Chart make_ambush();

}  // namespace evochart::sim::chase
