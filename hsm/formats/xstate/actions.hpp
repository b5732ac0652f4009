// Writes guards and actions as JSON for XState. All but a plain call of the host need "the module",
// hsm/formats/xstate.mjs, which implements them at run time.
#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "hsm/model.hpp"

namespace evochart::hsm::xstate {

using Json = nlohmann::ordered_json;

/// A double holds 53 bits, so a larger number travels as text.
Json integer_json(std::int64_t value);

/// XState's name for an event.
std::string event_type(const std::string& name);

/// A constant, or a list of an operator and its operands.
Json term(const Expression& expression);

/// An argument is a number, or the name of one in the context.
Json activity_json(const Activity& activity);

class ActionWriter {
 public:
  Json actions(const std::vector<Action>& sources);
  /// One of the module's own guards or actions.
  Json from_module(const char* type, Json params);
  /// Tells the module that a state has been entered or left.
  Json mark(const std::string& state, bool active);

  /// Whether anything written so far needs the module.
  bool needs_module() const { return needs_module_; }

 private:
  Json action(const Action& source);

  bool needs_module_ = false;
};

}  // namespace evochart::hsm::xstate
