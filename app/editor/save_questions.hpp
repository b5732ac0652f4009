// What the user must agree to before a save: that it replaces others' work, and what it loses.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "app/editor/stored_chart.hpp"

namespace evochart::app {

struct SaveQuestion {
  /// Names exactly what is asked, so that an answer cannot cover a later change.
  std::string key;
  std::string text;
};

struct PlannedSave {
  const StoredChart& target;
  const StoredChart::Rewritten& rewritten;
  /// In the notation.
  const std::string& text;
  /// Of the target when the text was read from it. Empty if it was not.
  const std::optional<std::string>& version;
  /// The other file that the text was read from, if any.
  const std::optional<StoredChart>& source;
};

/// Empty if nothing is replaced or lost.
std::vector<SaveQuestion> questions_before(const PlannedSave& save);

}  // namespace evochart::app
