// Reads what the addon records of an episode, and of an agent's chart in a running game.
#pragma once

#include <optional>
#include <string>

#include "sim/external/fields.hpp"
#include "sim/recording.hpp"

namespace evochart::sim::godot {

/// For a transition that fired, which the addon names by its `state` and its `text`. Nothing if the
/// chart has no such one. Throws Breach.
std::optional<hsm::TransitionId> find_transition(const hsm::Chart& chart,
                                                 const external::Json& fired);

/// Takes the lines of the addon's recorder.gd in order: the map, and then each frame.
class ReplayReader {
 public:
  /// Both must outlive it.
  ReplayReader(const Palette& palette, const hsm::Chart& chart);

  /// Throws Breach.
  void read(const external::Json& line);
  Recording finish() &&;

 private:
  void read_map(const external::Json& line);
  Frame frame_of_agent(const external::Json& told) const;

  const Palette& palette_;
  const hsm::Chart& chart_;
  Recording recording_;
};

}  // namespace evochart::sim::godot
