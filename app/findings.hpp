// What `check` tells of one or more charts: their dead parts, and what else is likely a mistake.
#pragma once

#include <string>
#include <vector>

#include "app/console.hpp"
#include "hsm/analysis/analysis.hpp"

namespace evochart::app {

/// Logs a warning unless this process has already: a command may read one chart several times.
void warn_once(const std::string& message);

class Findings {
 public:
  /// One stands for an unreachable state and all that is in it.
  struct Warning {
    Location where;
    std::string message;
    hsm::StateId state = hsm::none;
    hsm::TransitionId transition = hsm::none;
  };

  void add(const hsm::Chart& chart, const hsm::AnalysisOptions& options);
  /// Takes a reader's notes, each of which says where it belongs.
  void add_notes(const std::vector<std::string>& notes);

  const std::vector<Warning>& warnings() const { return warnings_; }
  void warn() const;
  /// With `unreachable`, `dead_transitions`, `warnings` and `exhaustive`.
  Json added_to(Json result) const;

 private:
  struct Dead {
    Location where;
    std::string source;
    std::string transition;
    std::string reason;
  };

  std::vector<std::string> unreachable_;
  std::vector<Dead> dead_;
  std::vector<Warning> warnings_;
  bool exhaustive_ = true;
};

}  // namespace evochart::app
