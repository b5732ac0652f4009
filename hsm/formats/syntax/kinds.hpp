// The words for the kinds of states and transitions, which the notation and JSON share.
#pragma once

#include <array>
#include <string>

#include "hsm/model.hpp"

namespace evochart::hsm {

/// In the order of StateKind.
inline const std::array<std::string, 5> state_kind_names = {"normal", "parallel", "final",
                                                            "history", "deep history"};
/// In the order of TransitionKind.
inline const std::array<std::string, 3> transition_kind_names = {"local", "external", "internal"};

inline const std::string& kind_name(StateKind kind) {
  return state_kind_names[static_cast<std::size_t>(kind)];
}

inline const std::string& kind_name(TransitionKind kind) {
  return transition_kind_names[static_cast<std::size_t>(kind)];
}

}  // namespace evochart::hsm
