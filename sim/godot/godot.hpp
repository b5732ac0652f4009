// A Godot 4 game as a world. The addon in bindings/godot/ plays whole episodes inside the engine,
// on charts that we send as GDScript, so no tick waits for us and the code that is scored ships.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "sim/world.hpp"

namespace evochart::sim {

inline constexpr std::string_view godot_kind_name = "godot";
/// Within a project.
inline constexpr std::string_view godot_addon_folder = "addons/evochart";

WorldKind godot_kind();

/// What such a world can do beyond any other.
class GodotGame {
 public:
  virtual ~GodotGame() = default;

  virtual const std::filesystem::path& project() const = 0;
  /// Plays an episode in Godot's own window, at the game's pace if `ticks_a_second` is 0. Returns
  /// its score, or nothing if the window was closed first.
  virtual std::optional<double> show(const hsm::Chart& chart, Split split, std::uint64_t seed,
                                     double ticks_a_second) const = 0;
  /// What usually makes one seed give two results, and how to mend it.
  virtual std::string causes_of_variation() const = 0;
};

/// The game beneath any wrappers, in the first scenario. Null for another kind of world.
const GodotGame* godot_game_in(const World& world);

}  // namespace evochart::sim
