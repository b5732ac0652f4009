#include <algorithm>
#include <initializer_list>

#include <fmt/format.h>

#include "hsm/build/outline.hpp"
#include "hsm/formats/json/json.hpp"
#include "hsm/formats/json/tree.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

// A level of states takes an object and an array. The rest lets Outline give the better message.
constexpr std::size_t max_json_nesting = std::size_t{2} * max_depth + 10;

// A null member counts as absent.
const JsonNode* json_member(const JsonNode& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &JsonNode::key);
  return found == object.items.end() || found->kind == JsonNode::Kind::null ? nullptr : &*found;
}

// A lone value stands for a list of one.
std::span<const JsonNode> json_list(const JsonNode& object, std::string_view key) {
  const JsonNode* node = json_member(object, key);
  if (node == nullptr) return {};
  return node->kind == JsonNode::Kind::array ? std::span(node->items) : std::span(node, 1);
}

class JsonChartReader {
 public:
  explicit JsonChartReader(const std::string& file) : file_(file), outline_(file) {}

  Chart run(const JsonNode& document) && {
    const JsonNode* format = json_member(document, "format");
    if (format == nullptr || format->text != "evochart") {
      fail(document, R"(this JSON is not a chart: it needs "format": "evochart" at the top)");
    }
    if (const JsonNode& version = required(document, "version");
        whole_number(version) != json_version) {
      fail(version, fmt::format("this evochart reads version {} of the format, not {}; use a "
                                "newer one",
                                json_version, version.text));
    }
    check_keys(
        document, "a chart",
        {"format", "version", "senses", "numbers", "tick", "variables", "sequences", "root"});
    for (const JsonNode& node : json_list(document, "senses")) {
      outline_.add_sense({text(node), node.origin});
    }
    for (const JsonNode& node : json_list(document, "numbers")) read_number(node);
    if (const JsonNode* tick = json_member(document, "tick")) {
      const bool has_unit = tick->kind == JsonNode::Kind::string;
      outline_.set_tick(
          {has_unit ? scanned(*tick, read_tick_length) : decimal(*tick), tick->origin});
    }
    for (const JsonNode& node : json_list(document, "variables")) {
      check_keys(node, "a variable", {"name", "initial"});
      outline_.add_variable(
          {text(required(node, "name")), expression(node, "initial"), node.origin});
    }
    for (const JsonNode& node : json_list(document, "sequences")) read_sequence(node);
    read_state(required(document, "root"), none);
    return std::move(outline_).finish();
  }

 private:
  [[noreturn]] void fail(const JsonNode& node, std::string message) const {
    throw InputError({file_, node.origin.line, node.origin.column}, std::move(message));
  }

  // Escapes shift the columns inside a string, so only its line is given.
  Location inside(const JsonNode& node) const { return {file_, node.origin.line}; }

  void check_keys(const JsonNode& node, std::string_view what,
                  std::initializer_list<std::string_view> keys) const {
    if (node.kind != JsonNode::Kind::object) {
      fail(node, fmt::format("expected {}, as an object in braces", what));
    }
    for (const JsonNode& member : node.items) {
      if (std::ranges::find(keys, member.key) == keys.end()) {
        const std::vector<std::string> known(keys.begin(), keys.end());
        fail(member, fmt::format("unknown key '{}' in {}{}", member.key, what,
                                 suggestion(member.key, known)));
      }
      if (&*std::ranges::find(node.items, member.key, &JsonNode::key) != &member) {
        fail(member, fmt::format("the key '{}' is given twice; remove one", member.key));
      }
    }
  }

  const JsonNode& required(const JsonNode& object, std::string_view key) const {
    const JsonNode* node = json_member(object, key);
    if (node == nullptr) fail(object, fmt::format("the key '{}' is missing; add it", key));
    return *node;
  }

  const std::string& text(const JsonNode& node) const {
    if (node.kind != JsonNode::Kind::string) fail(node, "expected a string in double quotes");
    return node.text;
  }

  // Tools that keep all numbers as floats write 20 as 20.0.
  Tick whole_number(const JsonNode& node) const {
    std::string_view digits = node.text;
    if (digits.ends_with(".0")) digits.remove_suffix(2);
    Scanner scanner(digits, inside(node));
    const Tick number = scanner.number("a whole number");
    if (!scanner.rest().empty()) scanner.expected("only a whole number");
    return number;
  }

  template <typename Value>
  Value scanned(const JsonNode& node, Value (*read)(Scanner&)) const {
    if (node.kind != JsonNode::Kind::number && node.kind != JsonNode::Kind::string) {
      fail(node, "expected a number");
    }
    Scanner scanner(node.text, inside(node));
    Value value = read(scanner);
    if (!scanner.rest().empty()) scanner.expected("only a number");
    return value;
  }

  double decimal(const JsonNode& node) const { return scanned(node, read_decimal); }

  std::optional<Expression> expression(const JsonNode& object, std::string_view key) const {
    const JsonNode* node = json_member(object, key);
    if (node == nullptr) return std::nullopt;
    if (node->kind > JsonNode::Kind::string) fail(*node, "expected an expression, as a string");
    return read_expression(node->text, inside(*node));
  }

  std::vector<Action> actions(const JsonNode& object, std::string_view key) const {
    std::vector<Action> found;
    for (const JsonNode& node : json_list(object, key)) {
      read_actions(text(node), inside(node), found);
    }
    return found;
  }

  // The place of the object's kind among `names`; the first is the default.
  std::ptrdiff_t kind(const JsonNode& object, std::span<const std::string> names) const {
    const JsonNode* node = json_member(object, "kind");
    if (node == nullptr) return 0;
    const auto found = std::ranges::find(names, text(*node));
    if (found == names.end()) {
      fail(*node, fmt::format("unknown kind '{}'{}", node->text, suggestion(node->text, names)));
    }
    return found - names.begin();
  }

  void read_number(const JsonNode& node) {
    check_keys(node, "a number", {"name", "value", "low", "high", "seconds"});
    NamedNumber number{.name = text(required(node, "name")),
                       .value = decimal(required(node, "value")),
                       .origin = node.origin};
    if (json_member(node, "low") != nullptr || json_member(node, "high") != nullptr) {
      number.range = Interval{decimal(required(node, "low")), decimal(required(node, "high"))};
    }
    if (const JsonNode* seconds = json_member(node, "seconds")) {
      if (seconds->kind != JsonNode::Kind::boolean) fail(*seconds, "expected true or false");
      number.in_seconds = seconds->text == "true";
    }
    outline_.add_number(std::move(number));
  }

  Activity activity(const JsonNode& node) const {
    check_keys(node, "an activity", {"name", "channel", "arguments"});
    const JsonNode* channel = json_member(node, "channel");
    Activity made{text(required(node, "name")), channel != nullptr ? text(*channel) : "",
                  node.origin};
    if (const JsonNode* arguments = json_member(node, "arguments")) {
      if (arguments->kind != JsonNode::Kind::object) {
        fail(*arguments, R"(expected arguments by name, as in {"speed": 0.8})");
      }
      for (const JsonNode& each : arguments->items) {
        made.arguments.push_back({each.key, scanned(each, read_constant)});
      }
    }
    return made;
  }

  void read_sequence(const JsonNode& node) {
    check_keys(node, "a sequence", {"name", "events"});
    Sequence sequence{.name = text(required(node, "name")), .origin = node.origin};
    for (const JsonNode& event : json_list(node, "events")) sequence.events.push_back(text(event));
    outline_.add_sequence(std::move(sequence));
  }

  void read_state(const JsonNode& node, StateId parent) {
    check_keys(node, "a state",
               {"name", "kind", "initial", "initial_actions", "entry", "exit", "activities",
                "transitions", "children"});
    State state{.name = text(required(node, "name")),
                .kind = static_cast<StateKind>(kind(node, state_kind_names)),
                .parent = parent,
                .initial_actions = actions(node, "initial_actions"),
                .entry = actions(node, "entry"),
                .exit = actions(node, "exit"),
                .origin = node.origin};
    for (const JsonNode& each : json_list(node, "activities")) {
      state.activities.push_back(activity(each));
    }
    const StateId id = outline_.add_state(std::move(state));
    for (const JsonNode& target : json_list(node, "initial")) {
      outline_.add_default(id, text(target), target.origin);
    }
    for (const JsonNode& each : json_list(node, "transitions")) read_transition(each, id);
    for (const JsonNode& child : json_list(node, "children")) read_state(child, id);
  }

  void read_transition(const JsonNode& node, StateId source) {
    check_keys(node, "a transition",
               {"events", "after", "when", "guard", "actions", "targets", "kind"});
    Transition transition{.source = source,
                          .guard = expression(node, "guard"),
                          .actions = actions(node, "actions"),
                          .kind = static_cast<TransitionKind>(kind(node, transition_kind_names)),
                          .origin = node.origin};
    for (const JsonNode& event : json_list(node, "events")) {
      transition.events.push_back(text(event));
    }
    if (std::optional<Expression> condition = expression(node, "when")) {
      if (transition.guard) fail(node, "'when' takes no guard; join the two conditions with &&");
      transition.when = true;
      transition.guard = std::move(condition);
    }
    if (const JsonNode* after = json_member(node, "after")) {
      const bool is_text = after->kind == JsonNode::Kind::string && !after->text.ends_with(".0");
      Delay delay = is_text ? scanned(*after, read_delay) : Delay{whole_number(*after)};
      transition.after = delay.ticks;
      transition.written_delay = std::move(delay.written);
      if (transition.after == 0) {
        fail(*after, "a timer needs at least 1 tick; to leave at once, remove 'after'");
      }
    } else if (const auto empty = std::ranges::find(node.items, "after", &JsonNode::key);
               empty != node.items.end() && transition.events.empty()) {
      // JavaScript writes a number that went wrong as null.
      fail(*empty, "'after' is null; give the ticks, or remove it to leave at once");
    }
    const TransitionId id = outline_.add_transition(std::move(transition));
    for (const JsonNode& target : json_list(node, "targets")) {
      outline_.add_target(id, text(target), target.origin);
    }
  }

  std::string file_;
  Outline outline_;
};

}  // namespace

Chart read_json(std::string_view text, const std::string& file) {
  check_word_count(text, file);
  return JsonChartReader(file).run(parse_json_tree(text, file, max_json_nesting));
}

}  // namespace evochart::hsm
