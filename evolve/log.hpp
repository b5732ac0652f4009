// Where a run's notes and warnings go. The library itself prints nothing.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "evolve/records.hpp"

namespace evochart::evolve {

struct Log {
  /// With none, messages are dropped.
  std::function<void(Severity, const std::string&)> sink;

  void note(const std::string& text) const {
    if (sink && !text.empty()) sink(Severity::note, text);
  }
  void warn(const std::string& text) const {
    if (sink) sink(Severity::warning, text);
  }
};

/// "1 state", "2 states".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

}  // namespace evochart::evolve
