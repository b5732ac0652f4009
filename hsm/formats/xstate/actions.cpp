#include "hsm/formats/xstate/actions.hpp"

#include <map>

#include "hsm/build/done_events.hpp"

namespace evochart::hsm::xstate {

Json integer_json(std::int64_t value) {
  constexpr std::int64_t exact = (std::int64_t{1} << 53) - 1;
  return value >= -exact && value <= exact ? Json(value) : Json(std::to_string(value));
}

std::string event_type(const std::string& name) {
  return name == "done.state" || name.starts_with(done_prefix) ? "xstate." + name : name;
}

Json term(const Expression& expression) {
  using enum Expression::Kind;
  static const std::map<Expression::Kind, const char*> heads = {
      {guard, "guard"},   {variable, "var"},  {in_state, "in"},    {logical_not, "!"},
      {negate, "negate"}, {multiply, "*"},    {add, "+"},          {subtract, "-"},
      {less, "<"},        {less_equal, "<="}, {greater, ">"},      {greater_equal, ">="},
      {equal, "=="},      {not_equal, "!="},  {logical_and, "&&"}, {logical_or, "||"},
      {sense, "sense"},   {number, "number"}};
  if (expression.kind == integer) return integer_json(expression.value);
  if (expression.kind == boolean) return expression.value != 0;
  if (expression.kind == fraction) return Json::array({"fraction", expression.real});
  Json list = Json::array({heads.at(expression.kind)});
  if (expression.operands.empty()) list.push_back(expression.name);
  for (const Expression& operand : expression.operands) list.push_back(term(operand));
  return list;
}

Json activity_json(const Activity& activity) {
  Json described = {{"name", activity.name}};
  if (!activity.channel.empty()) described["channel"] = activity.channel;
  for (const auto& [name, constant] : activity.arguments) {
    described["arguments"][name] =
        constant.number.empty() ? Json(constant.value) : Json(constant.number);
  }
  return described;
}

Json ActionWriter::actions(const std::vector<Action>& sources) {
  Json list = Json::array();
  for (const Action& source : sources) list.push_back(action(source));
  return list;
}

Json ActionWriter::from_module(const char* type, Json params) {
  needs_module_ = true;
  return {{"type", std::string("evochart.") + type}, {"params", std::move(params)}};
}

Json ActionWriter::mark(const std::string& state, bool active) {
  return from_module("mark", {{"state", state}, {"active", active}});
}

Json ActionWriter::action(const Action& source) {
  switch (source.kind) {
    case Action::Kind::call:
      return source.name;
    case Action::Kind::raise:
      return from_module("raise", {{"event", event_type(source.name)}});
    case Action::Kind::send: {
      Json params = {{"event", event_type(source.name)}};
      if (source.delay > 0) params["delay"] = source.delay;
      if (source.delay > 0 && !source.text.empty()) params["label"] = source.text;
      return from_module("send", std::move(params));
    }
    case Action::Kind::cancel:
      return from_module("cancel", {{"label", source.name}});
    case Action::Kind::assign:
      return from_module("assign", {{"name", source.name}, {"value", term(*source.value)}});
    case Action::Kind::branch:
      return from_module("if", {{"test", term(*source.value)},
                                {"then", actions(source.then_actions)},
                                {"else", actions(source.else_actions)}});
    case Action::Kind::log:
      break;
  }
  // XState passes over an action that nobody provides.
  return {{"type", "evochart.log"}, {"params", {{"label", source.name}, {"text", source.text}}}};
}

}  // namespace evochart::hsm::xstate
