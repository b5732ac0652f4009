#include "app/runs/try_out.hpp"

#include "app/console.hpp"
#include "sim/godot/godot.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::app {

evolve::RepeatabilityCheck try_out(const Setup& setup, const Setup& twin) {
  // As its program gives it, in the first scenario.
  const auto own_world = [](const Setup& one) -> const sim::World& {
    return sim::without_conduct(sim::scenario_at(*one.world, 0));
  };
  evolve::RepeatabilityCheck trial =
      evolve::check_repeatability(own_world(setup), own_world(twin), setup.options.seed);
  if (const sim::GodotGame* game = sim::godot_game_in(*setup.world); game && !trial.repeatable) {
    trial.warnings.front() += ". " + game->causes_of_variation();
  }
  for (const std::string& warning : trial.warnings) log_warning(warning);
  return trial;
}

}  // namespace evochart::app
