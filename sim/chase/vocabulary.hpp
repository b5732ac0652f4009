// The chase's two palettes, and the positions in them by which the rules know each name.
#pragma once

#include <cstdint>
#include <vector>

#include "sim/chase/rules.hpp"
#include "sim/roles.hpp"

namespace evochart::sim::chase {

/// Bob's words. Events are in the order in which those of one tick fire. Only a squad has
/// `fellow_shouts`, `member` and `fellow_steps`, and the one action, which is to shout.
enum class Event : std::uint8_t {
  arrived,
  noise,
  ann_left,
  ann_near,
  ann_lost,
  ann_seen,
  ann_reloading,
  shot,
  fellow_shouts,
};
enum class Guard : std::uint8_t { ann_visible, wounded, ann_unarmed };
enum class Sense : std::uint8_t {
  ann_steps,
  noise_steps,
  health,
  ann_shots,
  since_seen,
  since_noise,
  member,
  fellow_steps,
};
enum class Move : std::uint8_t { stand, wander, hunt, search, flee, investigate, hide };
enum class Posture : std::uint8_t { upright, crouch };

/// Ann's words. She has `bob_shouts` only against a squad.
enum class AnnEvent : std::uint8_t { coin, hit, reloaded, bob_lost, bob_seen, bob_shouts };
enum class AnnGuard : std::uint8_t { bob_visible, bob_in_range, unarmed };
enum class AnnSense : std::uint8_t {
  bob_steps,
  coin_steps,
  shots,
  coins_left,
  bob_health,
  since_seen,
};
enum class Walk : std::uint8_t { collect, back_away, hide, wait };
enum class Gun : std::uint8_t { fire, hold_fire, reload };

/// For a set of events, guards or senses.
constexpr std::uint32_t bit_of(auto word) { return 1U << static_cast<unsigned>(word); }

inline constexpr std::size_t move_channel = 0;
/// For Ann, her gun.
inline constexpr std::size_t posture_channel = 1;
inline constexpr std::size_t guard_count = 3;
inline constexpr std::size_t metric_count = 6;
inline constexpr std::size_t squad_metric_count = metric_count + 2;

/// Bob's.
Palette make_palette(const Rules& rules);
/// By Side.
std::vector<Role> make_roles(const Rules& rules);

}  // namespace evochart::sim::chase
