#include "hsm/formats/xstate/xstate.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/formats/json/json.hpp"
#include "hsm/formats/lowering/lower.hpp"
#include "hsm/formats/xstate/actions.hpp"
#include "hsm/formats/xstate/differences.hpp"
#include "hsm/formats/xstate/plan.hpp"

namespace evochart::hsm::xstate {
namespace {

// JavaScript moves keys that are numbers to the front, and XState reads "#" as the start of an id
// and looks history states up in a plain object.
bool is_unsafe_key(const State& state) {
  static const std::set<std::string_view> inherited = {
      "constructor",    "hasOwnProperty", "isPrototypeOf", "propertyIsEnumerable",
      "toLocaleString", "toString",       "valueOf"};
  const std::string& name = state.name;
  return name.find_first_not_of("0123456789") == std::string::npos || name.starts_with('#') ||
         (name.starts_with("__") && name.ends_with("__")) || inherited.contains(name);
}

std::string unused_name(const Chart& chart, std::string name) {
  while (chart.find_state(name) != none) name += '_';
  return name;
}

// Appends without the search for an equal key, which would make a wide state quadratic.
void append(Json& object, std::string key, Json value) {
  object.get_ref<Json::object_t&>().emplace_back(std::move(key), std::move(value));
}

Json one_or_list(Json list) { return list.size() == 1 ? std::move(list[0]) : std::move(list); }

class Writer {
 public:
  Writer(const Chart& chart, EventId settled, Notes& notes)
      : chart_(chart),
        defaults_(plan_defaults(chart, notes)),
        routes_(plan_routes(chart, defaults_)),
        offers_(plan_offers(chart)),
        asked_(chart.states().size()) {
    note_differences(chart, offers_, settled, notes);
    for (const auto& offered : offers_) repeated_.insert(offered.begin(), offered.end());
    for (const Route& route : routes_) wrapped_.insert(route.wrapped);
    survey();
    leads_ = timer_leads(chart, has_delayed_sends_);
    rank_activities();
  }

  Json machine() {
    Json top = node(root);
    // XState stops once every region of its root is done, where a chart only raises an event.
    if (has_finals_ && chart_.state(root).kind == StateKind::parallel) {
      top = {{"id", unused_name(chart_, "machine")},
             {"initial", key(root)},
             {"states", Json::object({{key(root), std::move(top)}})}};
    }
    if (!chart_.variables().empty() || !chart_.numbers().empty()) add_context(top);
    return top;
  }

  bool needs_module() const { return effects_.needs_module(); }

 private:
  void survey() {
    has_finals_ = std::ranges::count(chart_.states(), StateKind::final, &State::kind) > 0;
    for_each_action(chart_.states(), chart_.transitions(), [&](const Action& action) {
      has_delayed_sends_ |= action.kind == Action::Kind::send && action.delay > 0;
    });
    // Variables take their first values while no state is active.
    for_each_question(chart_.states(), chart_.transitions(), std::span<const Variable>(),
                      [&](const Expression& question) { asked_[question.id] = true; });
  }

  void rank_activities() {
    std::vector<StateId> order;
    for (StateId id = root; id < chart_.states().size(); ++id) {
      if (!chart_.state(id).activities.empty()) order.push_back(id);
    }
    std::ranges::stable_sort(order, std::greater{},
                             [&](StateId id) { return chart_.state(id).depth; });
    for (std::size_t rank = 0; rank < order.size(); ++rank) ranks_[order[rank]] = rank;
  }

  std::string key(StateId id) const {
    const State& state = chart_.state(id);
    return is_unsafe_key(state) ? unused_name(chart_, fmt::format("state{}_{}", id, state.name))
                                : state.name;
  }

  std::string id_of(StateId id) const {
    return chart_.state(id).is_history() ? key(id) : chart_.state(id).name;
  }

  std::string wrapper_id(StateId id) const {
    return unused_name(chart_, fmt::format("around{}", id));
  }

  Json references(const std::vector<StateId>& states, StateId wrapped = none) const {
    Json list = Json::array();
    for (const StateId id : states) {
      std::string text = "#";
      for (const char c : id_of(id)) {
        if (c == '.' || c == '\\') text += '\\';
        text += c;
      }
      list.push_back(text);
    }
    if (wrapped != none) list.push_back("#" + wrapper_id(wrapped));
    return one_or_list(std::move(list));
  }

  Json transition(TransitionId id, bool hears_timers = false) {
    const Transition& source = chart_.transition(id);
    const bool repeated = repeated_.contains(id);
    Json json = Json::object();
    if (hears_timers || repeated) {
      Json test = source.guard ? term(*source.guard) : Json(true);
      if (hears_timers) {
        Json untimed = Json::array({"!", Json::array({"timer"})});
        test = source.guard ? Json::array({"&&", untimed, test}) : untimed;
      }
      json["guard"] = effects_.from_module(repeated ? "offer" : "test", std::move(test));
    } else if (source.guard && source.guard->kind == Expression::Kind::guard) {
      json["guard"] = source.guard->name;
    } else if (source.guard) {
      json["guard"] = effects_.from_module("test", term(*source.guard));
    }
    if (!source.actions.empty()) json["actions"] = effects_.actions(source.actions);
    if (repeated) {
      json["actions"] =
          effects_.from_module("once", {{"id", id}, {"actions", effects_.actions(source.actions)}});
    }
    const Route& route = routes_[id];
    if (!route.targets.empty()) json["target"] = references(route.targets, route.wrapped);
    if (route.reenter) json["reenter"] = true;
    return json;
  }

  // XState tries the narrowest descriptor first, so each one's list also takes in the broader
  // transitions that come before its own.
  Json handlers(StateId id) {
    const State& state = chart_.state(id);
    std::vector<TransitionId> tried(state.end_transition - state.first_transition);
    std::iota(tried.begin(), tried.end(), state.first_transition);
    if (id != root) {
      tried.insert(tried.end(), offers_[state.parent].begin(), offers_[state.parent].end());
    }
    std::map<EventId, std::vector<std::size_t>> own;  // places in `tried`
    std::vector<EventId> descriptors;
    for (std::size_t place = 0; place < tried.size(); ++place) {
      for (const EventId event : chart_.transition(tried[place]).event_ids) {
        if (own[event].empty()) descriptors.push_back(event);
        own[event].push_back(place);
      }
    }
    Json on = Json::object();
    for (const EventId event : descriptors) {
      std::set<std::size_t> heard;
      for (EventId broader = event;; broader = chart_.index().broader_event[broader]) {
        for (const std::size_t place : own[broader]) {
          if (place <= own[event].back()) heard.insert(place);
        }
        if (broader == any_event) break;
      }
      // In XState a timer is an event, which "*" would hear.
      const bool hears_timers = event == any_event && !chart_.index().timers.empty();
      Json list = Json::array();
      for (const std::size_t place : heard) {
        list.push_back(transition(tried[place], hears_timers));
      }
      const std::string& name = chart_.index().events[event];
      if (name == "done" && has_finals_) append(on, "xstate.done.*", one_or_list(list));
      // "door.*" hears both "door" and "door.open", as our "door" does.
      append(on, event_type(name) + (event == any_event ? "" : ".*"), one_or_list(std::move(list)));
    }
    return on;
  }

  // A clock fires the earliest first, so a timer that must lead is a sliver of a tick short.
  std::string delay_key(StateId id, Tick delay) const {
    const std::uint32_t lead = leads_[id];
    if (lead == 0) return std::to_string(delay);
    static_assert(max_states < 100'000);
    return chart_.states().size() < 1000 ? fmt::format("{}.{:03}", delay - 1, 1000 - lead)
                                         : fmt::format("{}.{:05}", delay - 1, 100'000 - lead);
  }

  void add_transitions(StateId id, Json& json) {
    if (Json on = handlers(id); !on.empty()) json["on"] = std::move(on);
    std::map<Tick, Json> timed;
    const State& state = chart_.state(id);
    for (TransitionId t = state.first_transition; t < state.end_transition; ++t) {
      const Transition& source = chart_.transition(t);
      if (source.after > 0) timed[source.after].push_back(transition(t));
      if (source.is_eventless()) json["always"].push_back(transition(t));
    }
    if (!timed.empty()) json["after"] = Json::object();
    for (auto& [delay, list] : timed) {
      append(json["after"], delay_key(id, delay), one_or_list(std::move(list)));
    }
  }

  void add_effects(StateId id, Json& json) {
    const State& state = chart_.state(id);
    for (const Activity& activity : state.activities) {
      json["meta"]["activities"].push_back(activity_json(activity));
    }
    if (!state.activities.empty()) json["meta"]["rank"] = ranks_.at(id);
    Json entry = effects_.actions(state.entry);
    // A chart never leaves the state that ends it, but XState would run its exit actions.
    Json exit = ends_chart(state) ? Json::array() : effects_.actions(state.exit);
    // XState's stateIn tells of the last whole step, and In() also of the one under way.
    if (asked_[id]) {
      entry.insert(entry.begin(), effects_.mark(state.name, true));
      exit.push_back(effects_.mark(state.name, false));
    }
    if (!entry.empty()) json["entry"] = std::move(entry);
    if (!exit.empty()) json["exit"] = std::move(exit);
  }

  Json node(StateId id) {
    const State& state = chart_.state(id);
    Json json = {{"id", id_of(id)}};
    if (state.is_history()) {
      json["type"] = "history";
      json["history"] = state.kind == StateKind::history ? "shallow" : "deep";
      if (!state.initial.empty()) json["target"] = references(state.initial);
      return json;
    }
    if (state.kind == StateKind::final && id != root) json["type"] = "final";
    if (state.kind == StateKind::parallel && !chart_.is_leaf(id)) json["type"] = "parallel";
    if (const auto [child, own] = defaults_[id]; child != none) {
      json["initial"] = key(child);
      if (own && !state.initial_actions.empty()) {
        json["initial"] = {{"target", key(child)},
                           {"actions", effects_.actions(state.initial_actions)}};
      }
    }
    add_effects(id, json);
    add_transitions(id, json);
    if (chart_.is_leaf(id)) return json;
    Json children = Json::object();
    for (const StateId child : chart_.children(id)) append(children, key(child), node(child));
    json["states"] = std::move(children);
    if (!wrapped_.contains(id)) return json;
    return {{"id", wrapper_id(id)},
            {"type", "parallel"},
            {"states", Json::object({{key(id), std::move(json)}})}};
  }

  void add_context(Json& top) {
    std::vector<std::int64_t> values(chart_.variables().size());
    bool asks_host = false;
    Json start = Json::array();
    Json context = Json::object();
    for (const NamedNumber& number : chart_.numbers()) append(context, number.name, number.value);
    for (VariableId id = 0; id < values.size(); ++id) {
      const Variable& variable = chart_.variables()[id];
      if (variable.initial) {
        // The host answers a sense, and may change a number in the context.
        asks_host |= any_term(*variable.initial, [](const Expression& leaf) {
          return leaf.kind == Expression::Kind::sense || leaf.kind == Expression::Kind::number;
        });
        values[id] = evaluate(*variable.initial, [&](const Expression& leaf) -> std::int64_t {
          asks_host |= leaf.kind == Expression::Kind::guard;
          return leaf.kind == Expression::Kind::variable ? values[leaf.id] : 0;
        });
      }
      append(context, variable.name, integer_json(asks_host ? 0 : values[id]));
      if (asks_host && variable.initial) {
        start.push_back(effects_.from_module(
            "assign", {{"name", variable.name}, {"value", term(*variable.initial)}}));
      }
    }
    top["context"] = std::move(context);
    if (!asks_host) return;
    Json& entry = top["entry"];
    if (entry.is_null()) entry = Json::array();
    entry.insert(entry.begin(), effects_.from_module("start", std::move(start)));
  }

  const Chart& chart_;
  std::vector<Default> defaults_;
  std::vector<Route> routes_;
  std::set<StateId> wrapped_;
  Offers offers_;
  std::set<TransitionId> repeated_;
  std::vector<bool> asked_;  // by state: whether In() names it
  std::vector<std::uint32_t> leads_;
  std::map<StateId, std::size_t> ranks_;
  bool has_finals_ = false;
  bool has_delayed_sends_ = false;
  ActionWriter effects_;
};

}  // namespace
}  // namespace evochart::hsm::xstate

namespace evochart::hsm {

std::string write_xstate(const Chart& chart, Notes& notes) {
  require_declarations(chart);
  const std::optional<Chart> in_two_steps = lower_when_rules_in_two_steps(chart);
  const Chart on_events = in_two_steps ? *in_two_steps : lower_when_rules(chart);
  const Chart plain = lower_local_transitions(lower_sequences(on_events), notes);

  xstate::Writer writer(plain, plain.index().events.find(move_event(chart)), notes);
  xstate::Json machine = writer.machine();
  const bool has_when = chart.index().has_when;
  if (chart.tick().seconds > 0) machine["meta"]["tick"] = chart.tick().seconds;
  if (has_when) machine["meta"]["when"] = when_event(chart);
  if (has_when || chart.tick().seconds > 0) {
    notes.emplace_back(
        "This machine counts ticks, so run it with startChart() of hsm/formats/xstate.mjs, which "
        "comes with evochart.");
  } else if (writer.needs_module()) {
    notes.emplace_back(
        "This machine needs the guards and actions of hsm/formats/xstate.mjs, which comes with "
        "evochart.");
  }
  return dump_json(machine, notes);
}

}  // namespace evochart::hsm
