// The input and output of one step, for both engines. A step takes a trigger (an event, a timer,
// a tick's offer to the `when` rules, or none of these), and gives a new configuration and a list
// of effects for the machine to carry out.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <cstdint>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// Which states are active, and what history states remember. It starts with one flag for each
/// state, set while it is active. Each history state then has a block at the offset State::memory:
/// a flag for its parent (set once something is remembered), and one for each of the parent's
/// descendants.
using Configuration = std::vector<std::uint8_t>;

struct Trigger {
  enum class Kind : std::uint8_t { eventless, event, timer, when };

  Kind kind = Kind::eventless;
  std::uint32_t id = 0;  // of the event or timer
};

/// One thing that a step asks of its machine.
struct Effect {
  enum class Kind : std::uint8_t {
    call,   // the host's action `id`
    run,    // `action`, of any other kind
    raise,  // the event `id`
    start_timer,
    stop_timer,
    // Marks, which change nothing. A state is active from its `entered` to its `exited`.
    exited,
    fired,
    entered,
  };

  Kind kind = Kind::call;
  std::uint32_t id = none;
  const Action* action = nullptr;

  bool is_mark() const { return kind >= Kind::exited; }
};

}  // namespace evochart::hsm
