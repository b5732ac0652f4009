// The numbers that a replay shows: the senses at each tick, those that fired a transition, and the
// arguments of the running activities. web/src/documents.ts declares them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "hsm/formats/json/json_writer.hpp"
#include "sim/palette.hpp"
#include "sim/recording.hpp"

namespace evochart::app {

/// A report stays small by leaving out the senses that a chart never reads.
enum class ShownSenses : std::uint8_t { read, all };

class ReplayNumbers {
 public:
  /// `charts` have been through adopt(), and played in turn: frames number the states and
  /// transitions of each on from those of the one before. The palette must outlive this.
  ReplayNumbers(const sim::Palette& palette, std::vector<hsm::Chart> charts, ShownSenses shown);

  /// Each writes members of an object that is open, and none where there is nothing to tell.
  void write_episode_members(hsm::JsonWriter& json) const;
  void write_frame_members(hsm::JsonWriter& json, const sim::Frame& frame,
                           const sim::Frame* last) const;

 private:
  std::vector<double> senses_in(const sim::Frame& frame) const;
  /// By channel, such as "speed = 0.8". Empty if the palette has no arguments.
  std::vector<std::string> arguments_in(const sim::Frame& frame) const;
  std::span<const hsm::Argument> given_to(const std::string& activity,
                                          const sim::Frame& frame) const;

  const sim::Palette& palette_;
  std::vector<hsm::Chart> charts_;
  std::vector<std::size_t> shown_;               // positions in the palette
  std::vector<std::vector<std::size_t>> reads_;  // by transition: positions in `shown_`
  bool has_arguments_ = false;
};

}  // namespace evochart::app
