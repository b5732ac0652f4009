// Builds the parts of generated code that find each channel's activity and call the host for it.
#pragma once

#include <string>
#include <vector>

#include "hsm/formats/code/shared_code.hpp"

namespace evochart::hsm::code {

/// Of the host's method for an activity.
struct Parameter {
  std::string name;
  /// Whether some state runs the activity without it.
  bool optional = false;
};

using Parameters = std::vector<Parameter>;

struct ActivityUse {
  StateId state = none;
  const Activity* activity = nullptr;
};

/// Each state's first on each channel. Of those that are active, the earliest in this list runs.
std::vector<ActivityUse> uses_by_rank(const Chart& chart);

/// By activity, each in order of name. Throws InputError if one would have over `max_arguments`.
std::vector<Parameters> activity_parameters(const Chart& chart);

/// The body of the function that gives the activity on the parameter `channel`.
Block activity_on_channel(const Chart& chart);

/// The body of the function that calls the host's method for the activity on each channel.
Block perform_activities(const Chart& chart, SharedCode& shared);

}  // namespace evochart::hsm::code
