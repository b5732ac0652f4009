// The parts of the format that need the JSON library, which is slow to compile: the parser's events
// and the writer.
#include "hsm/formats/json/json.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "hsm/build/terms.hpp"
#include "hsm/formats/json/tree.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

using OrderedJson = nlohmann::ordered_json;

constexpr std::size_t max_json_values = 2'000'000;

// The library tells positions only for errors, so this iterator reports how far it has read.
struct ReportingIterator : std::iterator_traits<std::istreambuf_iterator<char>> {
  const char* at = nullptr;
  const char** reached = nullptr;
  const char* end = nullptr;

  char operator*() const { return *at; }
  ReportingIterator& operator++() {
    // A syntax error spells out each tab and line end before it, in eight bytes. No string holds
    // one, so the blanks that follow one can be passed over.
    const bool in_margin = *at == '\n' || *at == '\t';
    *reached = ++at;
    while (in_margin && at != end && (*at == '\n' || *at == '\t' || *at == ' ')) ++at;
    return *this;
  }
  bool operator==(const ReportingIterator& other) const { return at == other.at; }
};

class JsonTreeBuilder {
 public:
  JsonTreeBuilder(std::string_view text, std::string file, std::size_t max_nesting)
      : text_(text), file_(std::move(file)), max_nesting_(max_nesting) {}

  JsonNode run() && {
    const char* end = text_.data() + text_.size();
    OrderedJson::sax_parse(ReportingIterator{{}, text_.data(), &reached_, end},
                           ReportingIterator{{}, end, &reached_, end}, this);
    return std::move(open_.front().items.front());
  }

  bool null() { return add(JsonNode::Kind::null, {}); }
  bool boolean(bool value) { return add(JsonNode::Kind::boolean, value ? "true" : "false"); }
  bool number_integer(std::int64_t n) { return add(JsonNode::Kind::number, std::to_string(n)); }
  bool number_unsigned(std::uint64_t n) { return add(JsonNode::Kind::number, std::to_string(n)); }
  bool number_float(double /*n*/, std::string text) {
    // The library hands over the C locale's decimal sign in place of the one that was written.
    std::ranges::replace(text, ',', '.');
    return add(JsonNode::Kind::number, std::move(text));
  }
  bool string(std::string& text) { return add(JsonNode::Kind::string, std::move(text)); }
  bool binary(OrderedJson::binary_t& /*bytes*/) { return null(); }
  bool start_object(std::size_t /*size*/) { return open(JsonNode::Kind::object); }
  bool start_array(std::size_t /*size*/) { return open(JsonNode::Kind::array); }
  bool end_object() { return close(); }
  bool end_array() { return close(); }
  bool key(std::string& name) {
    key_ = std::move(name);
    count_up_to(reached_);
    return true;
  }
  bool parse_error(std::size_t /*position*/, const std::string& /*token*/,
                   const std::exception& error) {
    if (reached_ > counted_) count_up_to(reached_ - 1);
    std::string_view reason = error.what();
    if (const std::size_t dash = reason.find(" - "); dash != std::string_view::npos) {
      reason.remove_prefix(dash + 3);
    }
    if (reason.starts_with("invalid literal")) {
      reason = "expected a string in double quotes, a number or a bracket; JSON has no comments";
    }
    fail(fmt::format("this is not valid JSON: {}", reason.substr(0, reason.find("; last read"))));
  }

 private:
  [[noreturn]] void fail(std::string message) const {
    throw InputError({file_, origin_.line, origin_.column}, std::move(message));
  }

  void count_up_to(const char* end) {
    for (; counted_ < end; ++counted_) {
      if (*counted_ == '\n') origin_ = {origin_.line + 1, 0};
      if (!is_continuation(*counted_)) ++origin_.column;
    }
  }

  JsonNode node(JsonNode::Kind kind, std::string text) {
    const std::string_view read(counted_, static_cast<std::size_t>(reached_ - counted_));
    count_up_to(counted_ + std::min(read.find_first_not_of(" \t\r\n,:]}"), read.size()));
    if (++values_ > max_json_values) {
      fail(fmt::format("a document may hold at most {} values", max_json_values));
    }
    JsonNode made{kind, std::exchange(key_, {}), std::move(text), {}, origin_};
    count_up_to(reached_);
    return made;
  }

  bool add(JsonNode::Kind kind, std::string text) {
    open_.back().items.push_back(node(kind, std::move(text)));
    return true;
  }

  bool open(JsonNode::Kind kind) {
    if (open_.size() > max_nesting_) {
      fail(fmt::format("JSON may nest at most {} deep", max_nesting_));
    }
    open_.push_back(node(kind, {}));
    return true;
  }

  bool close() {
    JsonNode done = std::move(open_.back());
    open_.pop_back();
    open_.back().items.push_back(std::move(done));
    return true;
  }

  std::string_view text_;
  std::string file_;
  std::size_t max_nesting_;
  const char* reached_ = text_.data();
  const char* counted_ = text_.data();  // the place that `origin_` tells of
  Origin origin_{1, 1};
  std::size_t values_ = 0;
  std::string key_;
  std::vector<JsonNode> open_{1};  // the first holds the document
};

OrderedJson decimal_json(double value) {
  return is_whole(value) ? OrderedJson(static_cast<std::int64_t>(value)) : OrderedJson(value);
}

OrderedJson constant_json(const Constant& constant) {
  if (constant.number.empty() && !constant.in_seconds) return decimal_json(constant.value);
  return write_constant(constant);
}

void put_actions(OrderedJson& json, const char* key, std::span<const Action> actions) {
  for (const Action& action : actions) json[key].push_back(write_action(action));
}

void put_states(OrderedJson& json, const char* key, const Chart& chart,
                std::span<const StateId> states) {
  for (const StateId id : states) json[key].push_back(chart.state(id).name);
}

OrderedJson transition_json(const Chart& chart, const Transition& transition) {
  OrderedJson json = OrderedJson::object();
  for (const std::string& event : transition.events) json["events"].push_back(event);
  if (transition.after > 0) json["after"] = transition.after;
  if (transition.written_delay) json["after"] = write_constant(*transition.written_delay);
  if (transition.guard) {
    json[transition.when ? "when" : "guard"] = write_expression(*transition.guard);
  }
  put_actions(json, "actions", transition.actions);
  put_states(json, "targets", chart, transition.targets);
  if (transition.kind != TransitionKind::local) json["kind"] = kind_name(transition.kind);
  return json;
}

OrderedJson state_json(const Chart& chart, StateId id) {
  const State& state = chart.state(id);
  OrderedJson json;
  json["name"] = state.name;
  if (state.kind != StateKind::normal) json["kind"] = kind_name(state.kind);
  put_states(json, "initial", chart, state.initial);
  put_actions(json, "initial_actions", state.initial_actions);
  put_actions(json, "entry", state.entry);
  put_actions(json, "exit", state.exit);
  for (const Activity& activity : state.activities) {
    OrderedJson& added = json["activities"].emplace_back();
    added["name"] = activity.name;
    if (!activity.channel.empty()) added["channel"] = activity.channel;
    for (const auto& [name, constant] : activity.arguments) {
      added["arguments"][name] = constant_json(constant);
    }
  }
  for (const Transition& transition : chart.transitions_of(id)) {
    json["transitions"].push_back(transition_json(chart, transition));
  }
  for (const StateId child : chart.children(id)) {
    json["children"].push_back(state_json(chart, child));
  }
  return json;
}

OrderedJson chart_json(const Chart& chart) {
  OrderedJson json;
  json["format"] = "evochart";
  json["version"] = json_version;
  for (const Sense& sense : chart.senses()) json["senses"].push_back(sense.name);
  for (const NamedNumber& number : chart.numbers()) {
    OrderedJson& added = json["numbers"].emplace_back();
    added["name"] = number.name;
    added["value"] = decimal_json(number.value);
    if (number.range) {
      added["low"] = decimal_json(number.range->low);
      added["high"] = decimal_json(number.range->high);
    }
    if (number.in_seconds) added["seconds"] = true;
  }
  if (chart.tick().seconds > 0) json["tick"] = chart.tick().seconds;
  for (const Variable& variable : chart.variables()) {
    OrderedJson& added = json["variables"].emplace_back();
    added["name"] = variable.name;
    if (variable.initial) added["initial"] = write_expression(*variable.initial);
  }
  for (const Sequence& sequence : chart.sequences()) {
    OrderedJson& added = json["sequences"].emplace_back();
    added["name"] = sequence.name;
    added["events"] = sequence.events;
  }
  json["root"] = state_json(chart, root);
  return json;
}

}  // namespace

JsonNode parse_json_tree(std::string_view text, const std::string& file, std::size_t max_nesting) {
  return JsonTreeBuilder(text, file, max_nesting).run();
}

std::string write_json(const Chart& chart, Notes& notes) {
  return dump_json(chart_json(chart), notes);
}

std::string dump_json(const OrderedJson& json, Notes& notes) {
  try {
    return json.dump(2) + "\n";
  } catch (const OrderedJson::type_error&) {
    notes.emplace_back("JSON holds only UTF-8, so other bytes in names were replaced by U+FFFD.");
    return json.dump(2, ' ', false, OrderedJson::error_handler_t::replace) + "\n";
  }
}

}  // namespace evochart::hsm
