// Mutation operators: each makes one small random change to a chart. They draw only on the palette,
// which lists the events, guards, senses, actions and activities that a world offers.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "evolve/variation/description.hpp"
#include "evolve/variation/numbers/dials.hpp"
#include "hsm/chart.hpp"
#include "sim/palette.hpp"
#include "sim/random.hpp"

namespace evochart::evolve {

struct SizeLimits {
  std::size_t states = 24;  // the root included
  std::size_t transitions = 48;
  std::size_t depth = 4;  // the root is at depth 0, so 1 allows only its children
  bool flat = false;      // see is_flat()
};

/// What operators may draw on, and must stay within.
struct Space {
  const sim::Palette& palette;
  SizeLimits limits;
  /// Set if `palette` offers only a part of the world's. A chart may keep any name in this one.
  const sim::Palette* unrestricted = nullptr;
  /// In a run where only numbers change, the dials_to_tune() of its starting chart.
  std::span<const Dial> tuned = {};

  const sim::Palette& whole_palette() const {
    return unrestricted != nullptr ? *unrestricted : palette;
  }
};

class Genome;
class Offspring;

/// What an operator did to an offspring. Nothing if it declined, and left the offspring as it was.
using Outcome = std::optional<Description>;

struct Mutant {
  hsm::Chart chart;
  std::string description;
};

/// What a search must have for an operator to be drawn at all.
enum class Needs : std::uint8_t { nothing, conditions, numbers, steering };

/// Whether charts steer by their senses: there are senses and activities, and no events.
inline bool is_steered(const sim::Palette& palette) {
  return !palette.senses.empty() && !palette.channels.empty() && palette.events.empty();
}

struct Operator {
  std::string_view name;
  std::string_view help;
  double default_weight = 1;
  /// Takes an offspring within its limits. Makes it a different one, valid for the palette and
  /// within the limits, or else declines.
  Outcome (*mutate)(Offspring& offspring, sim::Random& random) = nullptr;
  Needs needs = Needs::nothing;
  /// What its weight is multiplied by in a steered world. Most operators only tangle a rule list.
  double steering_share = 0.03;

  /// Mutates a chart once.
  std::optional<Mutant> apply(const hsm::Chart& chart, const Space& space,
                              sim::Random& random) const;
};

std::span<const Operator> operators();

/// What the size penalty counts: states and transitions.
inline std::size_t size_of(const hsm::Chart& chart) {
  return chart.states().size() + chart.transitions().size();
}
/// How many comparisons its guards and `when` rules make in all.
std::size_t comparisons_in(const hsm::Chart& chart);
/// The depth of the deepest state.
std::size_t depth_of(const hsm::Chart& chart);
/// Whether no state inherits a transition or an activity, or lies beside or below another.
bool is_flat(const hsm::Chart& chart);
bool fits(const hsm::Chart& chart, const SizeLimits& limits);
bool fits(const Genome& genome, const SizeLimits& limits);

/// A small random chart, to start a search from scratch.
hsm::Chart random_chart(const Space& space, sim::Random& random);

/// A random chart that answers every event and guard, with about as many transitions in any
/// palette.
hsm::Chart wired_chart(const Space& space, sim::Random& random);

/// The smallest rule list, in which one comparison picks between two states. The palette is
/// steered.
hsm::Chart rule_list(const Space& space, sim::Random& random);

/// A flat random chart whose `leaves` each have a transition on every event. They must fit the
/// limits.
hsm::Chart complete_chart(const Space& space, std::uint32_t leaves, sim::Random& random);

}  // namespace evochart::evolve
