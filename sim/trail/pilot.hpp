// Turns what an ant senses into its move, by a chart.
#pragma once

#include <optional>
#include <vector>

#include "sim/binding.hpp"
#include "sim/live/live_script.hpp"
#include "sim/trail/ant.hpp"

namespace evochart::sim::trail {

/// Runs any chart. The first action of a step is its move; those of the start are no step's.
class Pilot {
 public:
  Pilot(const Palette& palette, const hsm::Program& program, Witness witness = {})
      : binding_(palette, program.chart()), machine_(program), host_{witness} {
    machine_.start(host_);
  }

  Move steer(Sense sense) {
    host_.first_action = hsm::none;
    machine_.send(host_, binding_.event(sense));
    if (host_.director != nullptr) {
      const std::vector<std::uint32_t> by_hand = host_.director->take_actions();
      if (!by_hand.empty()) return static_cast<Move>(by_hand.front());
    }
    if (host_.first_action == hsm::none) return Move::wait;
    return static_cast<Move>(binding_.action(host_.first_action));
  }

  /// Notes the active states in the witness's frame, and gives any director its turn.
  void end_frame() {
    host_.frame->active = machine_.active_leaves();
    if (host_.director == nullptr) return;
    host_.director->end_frame(*host_.frame, machine_, binding_, Listener::guard);
  }

 private:
  struct Listener : Witness {
    static bool guard(hsm::GuardId /*id*/) { return false; }
    void action(hsm::ActionId id) {
      if (first_action == hsm::none) first_action = id;
    }

    hsm::ActionId first_action = hsm::none;
  };

  Binding binding_;
  hsm::Machine machine_;
  Listener host_;
};

/// Makes the same moves as a Pilot, by one look-up a step.
class FlatPilot {
 public:
  /// Nothing, unless the program has a table in which each event is one step that only calls.
  static std::optional<FlatPilot> of(const Palette& palette, const hsm::Program& program);

  Move steer(Sense sense) {
    const Reply reply = replies_[row_ + sense];
    row_ = reply.next_row;
    return reply.move;
  }

 private:
  struct Reply {
    std::uint32_t next_row = 0;
    Move move = Move::wait;
  };

  std::vector<Reply> replies_;  // a row is the position of the first of its two
  std::uint32_t row_ = 0;
};

}  // namespace evochart::sim::trail
