// The names of the events that a chart raises when a state completes.
#pragma once

#include <string>
#include <string_view>

namespace evochart::hsm {

inline constexpr std::string_view done_prefix = "done.state.";

inline std::string done_event_of(std::string_view state) {
  return std::string(done_prefix).append(state);
}

/// The name of the state whose completion the event announces; empty for any other event.
inline std::string_view completed_state(std::string_view event) {
  return event.starts_with(done_prefix) ? event.substr(done_prefix.size()) : std::string_view();
}

}  // namespace evochart::hsm
