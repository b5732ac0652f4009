// Lets a handler, an action that returns a state's name (Bindings::handler), pick where to go next.
// The chart declares each target that it may choose as a transition:
//
//   - Process / physics
//   - chose.physics.Ground >> Ground
//
// The choice is raised as that event, so every view and export shows it as the arrow that it is.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/machine.hpp"

namespace evochart::hsm {

class Choices {
 public:
  Choices(const Chart& chart, std::string_view handler);

  /// Raises the choice, or returns the error if no active state declares that target.
  std::optional<InputError> choose(Machine& machine, std::string_view target) const;

 private:
  struct Declared {
    std::string target;
    EventId event = none;
    StateId source = none;
  };

  std::string handler_;
  std::vector<Declared> declared_;
};

}  // namespace evochart::hsm
