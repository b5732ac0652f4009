// Reads the states, transitions and data of an SCXML document.
#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "hsm/analysis/domains.hpp"
#include "hsm/ascii.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/outline.hpp"
#include "hsm/formats/scxml/content.hpp"
#include "hsm/formats/scxml/numbers.hpp"

namespace evochart::hsm::scxml {
namespace {

bool is_state(const Element& element) {
  return element.name == "state" || element.name == "parallel" || element.name == "final" ||
         element.name == "history";
}

bool is_timer_start(const Element& element) {
  return element.name == "send" && element.get("evochart:timer") == "start";
}

// The transition by which a timer lets deeper ones go first.
bool is_timer_wait(const Element& element) {
  return element.get("evochart:timer") == "wait" && !element.find("target") &&
         element.get("cond").starts_with("_event.data.turn < ") && element.children.size() == 1 &&
         element.children.front().get("event") == element.get("event");
}

class StructureReader {
 public:
  StructureReader(const Element& document, const std::string& file, Reading& reading)
      : document_(document),
        content_(file, reading, document.find("evochart:version") != nullptr),
        outline_(file) {}

  Chart run() && {
    check_document();
    read_number_marks(document_, content_, outline_);
    declare(document_);
    if (!std::ranges::any_of(document_.children, is_state)) {
      content_.fail(document_, "<scxml> holds no state; add a <state>");
    }
    if (const Element* top = wrapped_root()) {
      for (const Element& child : document_.children) {
        if (child.name == "datamodel") read_data(child, true);
      }
      read_state(*top, none);
    } else {
      read_state(document_, none);
    }
    return with_local_transitions(std::move(outline_).finish());
  }

 private:
  // A state's delays, by the events that stand for them.
  using Timers = std::map<std::string_view, Delay>;

  void check_document() {
    if (document_.name != "scxml") {
      content_.fail(document_, fmt::format("expected <scxml>, but found <{}>", document_.name));
    }
    const std::string* version = document_.find("evochart:version");
    if (version != nullptr && *version != our_version && *version != version_with_numbers) {
      content_.fail(document_, fmt::format("this is version {} of evochart's SCXML, and the last "
                                           "known is {}; use a newer evochart",
                                           *version, version_with_numbers));
    }
  }

  void declare(const Element& element) {
    for (const Element& child : element.children) {
      const std::string id = content_.name(trimmed(child.get("id")));
      // Told first, as it is why the states that it holds will be unknown.
      if (child.name == "xi:include") {
        content_.attempt(child, [&] { content_.skip(child, element); });
      }
      if (is_state(child)) content_.states.insert(id);
      if (child.name == "data") {
        (is_named_number(child) ? content_.numbers : content_.variables).insert(id);
      }
      if (is_state(child) || child.name == "datamodel") declare(child);
    }
    for (const auto& [event, delay] : timers_of(element)) content_.timer_events.emplace(event);
  }

  // The state that stands for the root, unless an edit has put something beside it.
  const Element* wrapped_root() const {
    const Element* top = nullptr;
    for (const Element& child : document_.children) {
      if (child.name == "datamodel" || child.name == "evochart:original" ||
          child.name.starts_with("other:")) {
        continue;
      }
      if (top != nullptr || child.get("evochart:root") != "true") return nullptr;
      top = &child;
    }
    const std::string_view initial = document_.get("initial");
    return initial.empty() || initial == top->get("id") ? top : nullptr;
  }

  // A marked send is a timer for as long as its state's exit cancels it.
  Timers timers_of(const Element& state) const {
    std::set<std::string_view> cancelled;
    for (const Element& block : state.children) {
      for (const Element& action : block.children) {
        if (block.name == "onexit" && action.name == "cancel") {
          cancelled.insert(action.get("sendid"));
        }
      }
    }
    Timers timers;
    for (const Element& block : state.children) {
      for (const Element& send : block.children) {
        const std::string_view event = send.get("event");
        if (block.name == "onentry" && is_timer_start(send) && send.get("id") == event &&
            cancelled.contains(event) && !send.find("target") && content_.delay(send).ticks > 0) {
          timers.emplace(event, content_.delay(send));
        }
      }
    }
    return timers;
  }

  std::string name_of(const Element& element) {
    const bool is_document = &element == &document_;
    std::string name =
        content_.name(is_document ? element.get("name") : trimmed(element.get("id")));
    if (!name.empty() && !is_document) return name;
    if (name.empty()) {
      name = is_document ? "scxml" : fmt::format("{}_{}", element.name, ++unnamed_);
    }
    return compose::fresh_name(
        name, [&](const std::string& each) { return content_.states.contains(each); });
  }

  StateKind kind_of(const Element& element) const {
    if (element.name == "parallel") return StateKind::parallel;
    if (element.name == "final") return StateKind::final;
    if (element.name != "history") return StateKind::normal;
    const std::string_view type = element.get("type");
    if (type == "deep") return StateKind::deep_history;
    if (type.empty() || type == "shallow") return StateKind::history;
    content_.fail(element, fmt::format("a history's type is shallow or deep, not '{}'", type));
  }

  void read_state(const Element& element, StateId parent) {
    content_.attempt(element, [&] { content_.check_attributes(element, {"id", "initial"}); });
    const StateId id = outline_.add_state({.name = name_of(element),
                                           .kind = kind_of(element),
                                           .parent = parent,
                                           .origin = element.origin});
    const bool compound =
        element.name != "parallel" && std::ranges::any_of(element.children, is_state);
    bool has_default = !trimmed(element.get("initial")).empty();
    if (has_default && compound) read_default(element, "initial", id);
    if (has_default && !compound) {
      content_.note(element, fmt::format("ignored 'initial', as this <{}> has no child to choose",
                                         element.name));
    }
    const Timers timers = timers_of(element);
    for (const Element& child : element.children) {
      if (is_state(child)) {
        read_state(child, id);
        continue;
      }
      content_.attempt(child, [&] {
        if (child.name != (element.name == "history" ? "transition" : "initial")) {
          return read_part(child, element, id, timers);
        }
        if (std::exchange(has_default, true)) {
          content_.fail(child,
                        fmt::format("this <{}> has a default already; keep one", element.name));
        }
        read_initial(child, id);
      });
    }
  }

  void read_part(const Element& part, const Element& state, StateId id, const Timers& timers) {
    if (part.name == "transition" && state.name != "final") {
      read_transition(part, id, timers);
    } else if (part.name == "onentry" || part.name == "onexit") {
      Element block = part;
      std::erase_if(block.children, [&](const Element& action) {
        if (part.name == "onentry") {
          return is_timer_start(action) && timers.contains(action.get("event"));
        }
        return action.name == "cancel" && timers.contains(action.get("sendid"));
      });
      content_.read_actions(
          block, part.name == "onentry" ? outline_.state(id).entry : outline_.state(id).exit);
    } else if (part.name == "datamodel") {
      read_data(part, &state == &document_);
    } else if (part.name == "evochart:do") {
      outline_.state(id).activities.push_back(read_activity(part, content_));
    } else if (part.name == "script" && &state == &document_) {
      content_.read_actions({.name = state.name, .children = {part}}, outline_.state(id).entry);
    } else if (part.name != "evochart:original" && part.name != "xi:include") {
      content_.skip(part, state);
    }
  }

  void read_data(const Element& datamodel, bool at_top) {
    for (const Element& data : datamodel.children) {
      if (data.name != "data") {
        content_.attempt(data, [&] { content_.skip(data, datamodel); });
        continue;
      }
      if (is_named_number(data)) {
        outline_.add_number(read_named_number(data, content_));
        continue;
      }
      Variable variable{.name = content_.name(trimmed(data.get("id"))), .origin = data.origin};
      content_.attempt(data, [&] {
        content_.check_attributes(data, {"id", "expr", "src"});
        // A variable without a value is written as the text 0, as ECMAScript would not assume it.
        const std::string_view text = trimmed(data.text);
        if (!data.find("expr") && !data.find("src") && data.children.empty() &&
            (text.empty() || text == "0")) {
          return;
        }
        if (!at_top && document_.get("binding") == "late") {
          content_.fail(data,
                        "binding=\"late\" is not supported; set the value with <assign> on entry");
        }
        variable.initial = content_.value(data);
      });
      outline_.add_variable(std::move(variable));
    }
  }

  // Visits the states that an attribute lists.
  void for_each_state(const Element& element, const char* attribute,
                      const std::function<void(std::string)>& visit) {
    std::vector<std::string_view> ids = words(element.get(attribute));
    // Some editors allow blanks in an id.
    const std::string_view whole = trimmed(element.get(attribute));
    if (ids.size() > 1 && content_.states.contains(content_.name(whole))) ids = {whole};
    if (ids.size() > max_states) {
      content_.fail(element, fmt::format("'{}' may list at most {} states", attribute, max_states));
    }
    for (const std::string_view spelt : ids) {
      content_.attempt(element, [&] {
        std::string name = content_.name(spelt);
        if (!content_.states.contains(name)) {
          // A suggestion looks at every state, so only the first few get one.
          constexpr int most_suggestions = 20;
          std::vector<std::string> known;
          if (++unknown_states_ <= most_suggestions)
            known.assign(content_.states.begin(), content_.states.end());
          content_.fail(element,
                        fmt::format("unknown state '{}'{}", name, suggestion(name, known)));
        }
        visit(std::move(name));
      });
    }
  }

  void read_default(const Element& element, const char* attribute, StateId id) {
    for_each_state(element, attribute, [&](std::string name) {
      outline_.add_default(id, std::move(name), element.origin);
    });
  }

  // Takes <initial>, or the <transition> of a default.
  void read_initial(const Element& element, StateId id) {
    if (element.name == "initial") {
      if (std::ranges::count(element.children, "transition", &Element::name) != 1) {
        content_.fail(element, "<initial> needs exactly one <transition>");
      }
      for (const Element& child : element.children) {
        child.name == "transition" ? read_initial(child, id) : content_.skip(child, element);
      }
      return;
    }
    content_.attempt(element, [&] {
      if (!element.get("event").empty() || !element.get("cond").empty() ||
          element.get("target").empty()) {
        content_.fail(element,
                      "the <transition> of a default takes a target, and no event or cond");
      }
    });
    read_default(element, "target", id);
    content_.read_actions(element, outline_.state(id).initial_actions);
  }

  void read_transition(const Element& element, StateId source, const Timers& timers) {
    content_.check_attributes(element, {"event", "cond", "target", "type"});
    Transition transition{
        .source = source, .kind = TransitionKind::external, .origin = element.origin};
    if (const auto timer = timers.find(trimmed(element.get("event"))); timer != timers.end()) {
      if (is_timer_wait(element)) return;
      transition.after = timer->second.ticks;
      transition.written_delay = timer->second.written;
    } else if (const std::string_view offer = document_.get("evochart:when");
               !offer.empty() && trimmed(element.get("event")) == offer) {
      transition.when = true;
      transition.guard = Expression{.value = 1};
    } else {
      for (const std::string_view event : words(element.get("event"))) {
        transition.events.push_back(content_.event(element, event));
      }
      if (transition.events.size() > max_names) {
        content_.fail(element, fmt::format("'event' may list at most {} events", max_names));
      }
    }
    if (const std::string_view type = element.get("type"); type == "internal") {
      transition.kind = TransitionKind::internal;
    } else if (!type.empty() && type != "external") {
      content_.fail(element,
                    fmt::format("a transition's type is internal or external, not '{}'", type));
    }
    std::string_view cond = trimmed(element.get("cond"));
    if (cond.starts_with(not_a_timer)) {
      const std::string_view rest = trimmed(cond.substr(not_a_timer.size()));
      if (rest.empty() || rest.starts_with("&&")) cond = rest.substr(rest.empty() ? 0 : 2);
    }
    if (!cond.empty()) transition.guard = content_.condition(element, cond);
    content_.read_actions(element, transition.actions);
    const TransitionId id = outline_.add_transition(std::move(transition));
    for_each_state(element, "target", [&](std::string name) {
      outline_.add_target(id, std::move(name), element.origin);
    });
    marked_local_.resize(std::max<std::size_t>(marked_local_.size(), source + 1));
    marked_local_[source].push_back(element.get("evochart:kind") == "local");
  }

  // The mark counts only where it changes nothing, so it cannot undo an edit of target or type.
  Chart with_local_transitions(const Chart& chart) const {
    Draft draft = chart.draft();
    for (TransitionId id = 0; id < draft.transitions.size(); ++id) {
      Transition& transition = draft.transitions[id];
      if (!marked_local_[transition.source][id - chart.state(transition.source).first_transition]) {
        continue;
      }
      const TransitionKind written = std::exchange(transition.kind, TransitionKind::local);
      if (standard_kind(chart, transition) != written) transition.kind = written;
    }
    return Chart(std::move(draft));
  }

  const Element& document_;
  ContentReader content_;
  Outline outline_;
  int unnamed_ = 0;
  int unknown_states_ = 0;
  std::vector<std::vector<bool>> marked_local_;  // by source, then by transition
};

}  // namespace

Chart read_plain(const Element& document, const std::string& file, Reading& reading) {
  return StructureReader(document, file, reading).run();
}

}  // namespace evochart::hsm::scxml
