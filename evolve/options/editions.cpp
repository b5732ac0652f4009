#include "evolve/options/editions.hpp"

#include <algorithm>

namespace evochart::evolve {
namespace {

sim::Value worked_out() { return std::string(sim::automatic); }

}  // namespace

std::span<const Edition> editions() {
  static const std::vector<Edition> all = {
      Edition{},  // 1: the defaults that the keys are declared with
      // 2: not yet released
      Edition{{"world.hand_designed", std::string("ambush")},
              {"palette.senses", sim::Texts{"*"}},
              {"world.held_out_maps", worked_out()},
              {"evolution.population", worked_out()},
              {"evolution.rounds", worked_out()},
              {"evolution.generations", worked_out()},
              {"evolution.wired_founders", 0.75},
              {"evolution.restart_after", worked_out()},
              {"evolution.tournament", worked_out()},
              {"evolution.curiosity", true},
              {"evolution.aim", true},
              {"evolution.size_penalty", worked_out()},
              {"evolution.tolerance", worked_out()},
              {"evolution.round_numbers", true},
              {"evolution.max_transitions", worked_out()},
              {"evolution.max_comparisons", worked_out()},
              {"scoring.episodes", worked_out()},
              {"scoring.validation_share", 0.25},
              {"scoring.test_episodes", worked_out()},
              {"evolution.weights.move_state_up", 0.2},
              {"evolution.weights.move_state_down", 0.2},
              {"evolution.weights.duplicate_state", 1.0},
              {"evolution.weights.remove_duplicate_state", 0.4},
              {"evolution.weights.dissolve_state", 0.2},
              {"evolution.weights.redirect_up", 0.2},
              {"evolution.weights.redirect_down", 0.2},
              {"evolution.weights.redirect_to_sibling", 3.0},
              {"evolution.weights.change_target", 1.0},
              {"evolution.weights.move_event_up", 0.4},
              {"evolution.weights.move_event_down", 0.3},
              {"evolution.weights.move_event_to_sibling", 0.3},
              {"evolution.weights.duplicate_event", 0.3},
              {"evolution.weights.remove_duplicate_event", 0.3},
              {"evolution.weights.add_transition", 5.0},
              {"evolution.weights.change_activity", 8.0},
              {"evolution.weights.change_action", 8.0},
              {"evolution.weights.change_event", 1.0},
              {"evolution.weights.change_guard", 2.0},
              {"evolution.weights.change_timer", 1.0},
              {"evolution.weights.copy_reaction", 13.0},
              {"evolution.weights.add_when", 5.0},
              {"evolution.weights.add_when_state", 7.0},
              {"evolution.weights.add_comparison", 3.0},
              {"evolution.weights.drop_comparison", 1.0},
              {"evolution.weights.change_comparison", 4.0},
              {"evolution.weights.nudge_number", 6.0},
              {"evolution.weights.split_when", 4.0},
              {"evolution.weights.add_when_pair", 4.0}},
  };
  return all;
}

std::vector<sim::Key> with_defaults_of(std::span<const Edition> in_turn,
                                       std::vector<sim::Key> keys) {
  for (const Edition& edition : in_turn) {
    for (const auto& [name, value] : edition) {
      const auto key = std::ranges::find(keys, name, &sim::Key::name);
      if (key == keys.end()) continue;
      if (key->automatic != sim::Automatic::never && value == worked_out()) {
        key->automatic = sim::Automatic::by_default;
      } else {
        key->fallback = value;
      }
    }
  }
  return keys;
}

}  // namespace evochart::evolve
