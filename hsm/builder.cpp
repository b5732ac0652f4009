#include "hsm/builder.hpp"

#include <fmt/format.h>

#include "hsm/build/compose.hpp"
#include "hsm/build/outline.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm {
namespace {

// Text in code has no file or line, so a message quotes the text instead.
Location place_in_code(std::string_view text) { return {"in " + quote(text)}; }

template <typename Read>
auto read_all_of(std::string_view text, const Read& read) {
  return scan_all(text, place_in_code(text), read);
}

}  // namespace

TransitionBuilder TransitionBuilder::when(std::string_view guard) {
  Expression added = read_expression(guard, place_in_code(guard));
  std::optional<Expression>& whole = outline_->transition(id_).guard;
  if (whole) added = compose::binary(Expression::Kind::logical_and, *whole, added);
  whole = std::move(added);
  return *this;
}

TransitionBuilder TransitionBuilder::run(std::string_view actions) {
  read_actions(actions, place_in_code(actions), outline_->transition(id_).actions);
  return *this;
}

TransitionBuilder TransitionBuilder::to(std::string target) {
  outline_->add_target(id_, std::move(target));
  return *this;
}

TransitionBuilder TransitionBuilder::kind(TransitionKind kind) {
  outline_->transition(id_).kind = kind;
  return *this;
}

StateBuilder StateBuilder::state(std::string name, StateKind kind) {
  return {outline_, outline_->add_state({.name = std::move(name), .kind = kind, .parent = id_})};
}

StateBuilder StateBuilder::initial(std::string target, std::string_view actions) {
  if (!actions.empty()) {
    read_actions(actions, place_in_code(actions), outline_->state(id_).initial_actions);
  }
  outline_->add_default(id_, std::move(target));
  return *this;
}

StateBuilder StateBuilder::entry(std::string_view actions) {
  read_actions(actions, place_in_code(actions), outline_->state(id_).entry);
  return *this;
}

StateBuilder StateBuilder::exit(std::string_view actions) {
  read_actions(actions, place_in_code(actions), outline_->state(id_).exit);
  return *this;
}

StateBuilder StateBuilder::activity(std::string name, std::string channel) {
  outline_->state(id_).activities.push_back({std::move(name), std::move(channel)});
  return *this;
}

StateBuilder StateBuilder::argument(std::string name, std::string_view value) {
  std::vector<Activity>& activities = outline_->state(id_).activities;
  if (activities.empty()) throw InputError("argument() needs an activity() before it");
  activities.back().arguments.push_back({std::move(name), read_all_of(value, read_constant)});
  return *this;
}

TransitionBuilder StateBuilder::add(Transition transition) {
  transition.source = id_;
  return {outline_, outline_->add_transition(std::move(transition))};
}

TransitionBuilder StateBuilder::on(std::string_view event) { return on_any({event}); }

TransitionBuilder StateBuilder::on_any(std::initializer_list<std::string_view> events) {
  if (events.size() == 0) throw InputError("on_any() needs an event; for none, use always()");
  return add({.events = std::vector<std::string>(events.begin(), events.end())});
}

TransitionBuilder StateBuilder::after(Tick ticks) {
  if (ticks == 0) {
    throw InputError(fmt::format("a timer of '{}' needs at least 1 tick; for none, use always()",
                                 outline_->state(id_).name));
  }
  return add({.after = ticks});
}

TransitionBuilder StateBuilder::after_delay(std::string_view delay) {
  return add({.written_delay = read_all_of(delay, read_constant)});
}

TransitionBuilder StateBuilder::always() { return add({}); }

TransitionBuilder StateBuilder::when(std::string_view condition) {
  return add({.guard = read_expression(condition, place_in_code(condition)), .when = true});
}

Builder::Builder(std::string root_name, StateKind kind)
    : StateBuilder(nullptr, root), parts_(std::make_unique<Outline>()) {
  outline_ = parts_.get();
  parts_->add_state({.name = std::move(root_name), .kind = kind});
}

Builder::~Builder() = default;

Builder& Builder::variable(std::string name, std::string_view value) {
  Variable added{std::move(name)};
  if (!value.empty()) added.initial = read_expression(value, place_in_code(value));
  parts_->add_variable(std::move(added));
  return *this;
}

Builder& Builder::sequence(std::string name, std::vector<std::string> events) {
  parts_->add_sequence({std::move(name), std::move(events)});
  return *this;
}

Builder& Builder::sense(std::string name) {
  parts_->add_sense({std::move(name)});
  return *this;
}

Builder& Builder::number(std::string name, std::string_view value) {
  NamedNumber added = read_all_of(value, read_number_value);
  added.name = std::move(name);
  parts_->add_number(std::move(added));
  return *this;
}

Builder& Builder::tick(double seconds) {
  parts_->set_tick({seconds});
  return *this;
}

Chart Builder::build() const { return Outline(*parts_).finish(); }

}  // namespace evochart::hsm
