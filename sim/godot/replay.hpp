// Reads what the addon records of an episode, and of an agent's chart in a running game.
#pragma once

#include <optional>
#include <string>

#include "sim/external/fields.hpp"
#include "sim/recording.hpp"

namespace evochart::sim::godot {

/// A script tells of a transition by its state's name and its text. Nothing if the chart lacks it.
std::optional<hsm::TransitionId> find_transition(const hsm::Chart& chart, std::string_view state,
                                                 std::string_view text);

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
