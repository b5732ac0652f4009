#include "evolve/options/editions.hpp"

#include <algorithm>

namespace evochart::evolve {

std::span<const Edition> editions() {
  static const std::vector<Edition> all = {
      Edition{},  // 1: the defaults that the keys are declared with
      // 2: not yet released
      Edition{{"world.hand_designed", std::string("ambush")},
              {"palette.senses", sim::Texts{"*"}},
              {"evolution.round_numbers", true},
              {"evolution.weights.add_when", 2.0},
              {"evolution.weights.add_when_state", 2.0},
              {"evolution.weights.add_comparison", 2.5},
              {"evolution.weights.drop_comparison", 1.0},
              {"evolution.weights.change_comparison", 2.0},
              {"evolution.weights.nudge_number", 6.0}},
  };
  return all;
}

std::vector<sim::Key> with_defaults_of(std::span<const Edition> in_turn,
                                       std::vector<sim::Key> keys) {
  for (const Edition& edition : in_turn) {
    for (const auto& [name, value] : edition) {
      const auto key = std::ranges::find(keys, name, &sim::Key::name);
      if (key != keys.end()) key->fallback = value;
    }
  }
  return keys;
}

}  // namespace evochart::evolve
