#include "hsm/formats/scxml/content.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/formats/losses.hpp"
#include "hsm/formats/scxml/guards.hpp"
#include "hsm/formats/scxml/names.hpp"
#include "hsm/formats/scxml/scripts.hpp"
#include "hsm/formats/syntax/durations.hpp"
#include "hsm/formats/syntax/expression.hpp"

namespace evochart::hsm::scxml {
namespace {

// A byte of an expression may take a hundred once read.
constexpr std::size_t max_script_bytes = std::size_t{8} << 20;

// What stands between the quotes, if `text` is one plain string.
std::optional<std::string_view> unquoted(std::string_view text) {
  text = trimmed(text);
  if (text.size() < 2 || (text.front() != '\'' && text.front() != '"')) return std::nullopt;
  if (text.find_first_of(std::string{text.front(), '\\'}, 1) != text.size() - 1) {
    return std::nullopt;
  }
  return text.substr(1, text.size() - 2);
}

}  // namespace

std::vector<std::string_view> words(std::string_view text) {
  std::vector<std::string_view> found;
  while (!(text = trimmed(text)).empty() && found.size() <= max_names) {
    found.push_back(text.substr(0, text.find_first_of(blanks)));
    text.remove_prefix(found.back().size());
  }
  return found;
}

Location ContentReader::locate(const Element& element) const {
  return {file_, element.origin.line, element.origin.column};
}

void ContentReader::fail(const Element& element, std::string message) const {
  throw InputError(locate(element), std::move(message));
}

void ContentReader::note(const Element& element, std::string_view message) {
  reading_.notes.push_back(located(locate(element), message));
}

bool ContentReader::attempt(const Element& element, const std::function<void()>& read) {
  try {
    read();
    return true;
  } catch (const InputError& error) {
    if (!reading_.structure_only) throw;
    note(element, "dropped: " + error.message());
    return false;
  }
}

void ContentReader::check_attributes(const Element& element,
                                     std::initializer_list<const char*> known) const {
  const std::vector<std::string> names(known.begin(), known.end());
  for (const auto& [key, text] : element.attributes) {
    if (key.find(':') != std::string::npos || std::ranges::count(names, key) > 0) continue;
    if (const std::string* meant = closest(key, names); meant && !element.find(*meant)) {
      fail(element, fmt::format("<{}> has no attribute '{}'; did you mean '{}'?", element.name, key,
                                *meant));
    }
  }
}

void ContentReader::skip(const Element& element, const Element& parent) {
  if (element.name.starts_with("other:")) return;
  if (element.name == "xi:include") {
    fail(element, "<xi:include> is not followed; paste the file's content in its place");
  }
  static const std::set<std::string_view> unsupported = {"invoke",  "foreach", "donedata", "param",
                                                         "content", "script",  "finalize"};
  fail(element, unsupported.contains(element.name)
                    ? fmt::format("<{}> in <{}> is not supported", element.name, parent.name)
                    : fmt::format("<{}> cannot stand in <{}>", element.name, parent.name));
}

std::string ContentReader::name(std::string_view spelt) const {
  return ours_ ? unescape(spelt) : std::string(spelt);
}

std::string ContentReader::event(const Element& element, std::string_view spelt) const {
  if (timer_events.contains(spelt)) {
    fail(element, fmt::format("the event '{}' belongs to a timer, and only that timer's state may "
                              "use it; name another",
                              spelt));
  }
  return name(spelt);
}

bool ContentReader::is_declared(const std::string& name) const {
  return variables.contains(name) || senses.contains(name) || numbers.contains(name);
}

bool ContentReader::needs_doubles(const Expression& value) const {
  if (is_arithmetic(value.kind)) {
    return std::ranges::any_of(value.operands, [&](auto& each) { return needs_doubles(each); });
  }
  return value.kind == Expression::Kind::fraction ||
         (is_bare_name(value.kind) && senses.contains(value.name));
}

void ContentReader::resolve(const Element& element, Expression& expression,
                            bool may_be_guard) const {
  using enum Expression::Kind;
  const std::string spelt = expression.name;
  expression.name = name(spelt);
  if (expression.kind == in_state && !states.contains(expression.name)) {
    fail(element, fmt::format("unknown state '{}'", spelt));
  }
  if (expression.kind == guard && !is_declared(expression.name)) {
    if (spelt.find('.') != std::string::npos || spelt == "undefined" || spelt == "null" ||
        (spelt.starts_with('_') && escape(spelt, Spelling::symbol) != spelt && !ours_)) {
      fail(element, fmt::format("'{}' is not supported; use integers and booleans", spelt));
    }
    if (!may_be_guard && !ours_) {
      fail(element, fmt::format("unknown variable '{}'; declare it with <data>", spelt));
    }
  }
  for (Expression& operand : expression.operands) {
    resolve(element, operand, may_be_guard && is_logical(expression.kind));
  }
}

Expression ContentReader::expression(const Element& element, std::string_view text,
                                     bool is_condition) {
  script_bytes_ += text.size();
  if (script_bytes_ > max_script_bytes) {
    fail(element, fmt::format("a document may hold {} MiB of expressions", max_script_bytes >> 20));
  }
  text = trimmed(text);
  while (text.ends_with(';')) text = trimmed(text.substr(0, text.size() - 1));
  try {
    const auto is_guard = [&](std::string_view word) { return !is_declared(name(word)); };
    const std::string bare = ours_ ? with_bare_guards(text, is_guard) : std::string(text);
    Expression result = read_expression(bare, {}, Quotes::refused);
    resolve(element, result, is_condition);
    if (!is_condition && needs_doubles(result)) {
      fail(element, "a variable holds whole numbers, so it cannot be given a fraction or a sense");
    }
    return result;
  } catch (const InputError& error) {
    fail(element, fmt::format("in \"{}\" of <{}>: {}", excerpt(text), element.name,
                              unsupported_construct(text).value_or(error.message())));
  }
}

Expression ContentReader::condition(const Element& element, std::string_view text) {
  Expression result;
  if (attempt(element, [&] { result = expression(element, text, true); })) return result;
  return {.kind = Expression::Kind::guard, .name = trimmed(text).empty() ? "?" : excerpt(text)};
}

Expression ContentReader::value(const Element& element) {
  if (element.find("src")) {
    fail(element, fmt::format("the src of <{}> is not opened; give an expr", element.name));
  }
  for (const Element& child : element.children) skip(child, element);
  return expression(element, element.find("expr") ? element.get("expr") : element.text, false);
}

// An attribute such as `event`, or its twin `eventexpr` where that is one string.
std::string ContentReader::literal(const Element& element, const std::string& attribute) const {
  const std::string* computed = element.find(attribute + "expr");
  if (computed == nullptr) return std::string(trimmed(element.get(attribute)));
  if (const auto text = unquoted(*computed)) return std::string(*text);
  fail(element, fmt::format("{0}expr=\"{1}\" of <{2}> is not supported; give a fixed {0}",
                            attribute, excerpt(*computed), element.name));
}

std::string ContentReader::required(const Element& element, const std::string& attribute) const {
  std::string text = literal(element, attribute);
  if (text.empty()) fail(element, fmt::format("<{}> needs '{}'", element.name, attribute));
  return text;
}

Delay ContentReader::delay(const Element& send) const {
  const std::string given = literal(send, "delay");
  if (given.empty()) return {};
  const std::size_t unit_at = std::min(given.find_first_not_of("0123456789."), given.size());
  const std::string_view count = std::string_view(given).substr(0, unit_at);
  const std::string_view unit = trimmed(std::string_view(given).substr(unit_at));
  const bool has_unit = unit == "s" || unit == "ms";
  if (const double time = parse_number<double>(count).value_or(0);
      has_tick_length && has_unit && time > 0) {
    return {1, Constant{unit == "s" ? time : time / 1000, true}};
  }
  const std::optional<Tick> ticks = whole_ticks(count, unit == "s" ? ticks_a_second : 1);
  if (!ticks || (!has_unit && (!unit.empty() || *ticks != 0))) {
    fail(send, fmt::format("the delay '{}' is not a whole number of milliseconds up to {}; write "
                           "it as in 250ms or 1.5s",
                           excerpt(given), max_delay));
  }
  return {*ticks};
}

Action ContentReader::assignment(const Element& element, std::string_view variable,
                                 Expression value) const {
  if (!is_declared(name(variable))) {
    fail(element,
         fmt::format("<{}> sets '{}', which no <data> declares", element.name, excerpt(variable)));
  }
  return compose::assignment(name(variable), std::move(value));
}

void ContentReader::read_actions(const Element& parent, std::vector<Action>& actions) {
  for (const Element& child : parent.children) read_action(child, parent, actions);
}

void ContentReader::read_action(const Element& element, const Element& parent,
                                std::vector<Action>& actions) {
  const std::size_t before = actions.size();
  const bool read = attempt(element, [&] {
    const std::string& kind = element.name;
    if (kind == "if") {
      actions.push_back(read_branch(element));
    } else if (kind == "raise") {
      actions.push_back({Action::Kind::raise, event(element, required(element, "event"))});
    } else if (kind == "send") {
      actions.push_back(read_send(element));
    } else if (kind == "cancel") {
      actions.push_back({Action::Kind::cancel, event(element, required(element, "sendid"))});
    } else if (kind == "assign") {
      actions.push_back(assignment(element, required(element, "location"), value(element)));
    } else if (kind == "log") {
      actions.push_back(read_log(element));
    } else if (kind == "script") {
      if (element.find("src")) fail(element, "the src of <script> is not opened");
      for (std::string_view rest = element.text; !rest.empty();) {
        const std::string_view statement = rest.substr(0, rest.find_first_of(";\n"));
        if (!trimmed(statement).empty()) actions.push_back(read_statement(element, statement));
        rest.remove_prefix(std::min(statement.size() + 1, rest.size()));
      }
    } else {
      skip(element, parent);
      // Any other may be an action of some engine's own.
      if (kind != "other:editorinfo" && kind != "other:metadata") {
        note(element,
             fmt::format("skipped <{}> of another namespace", kind.substr(kind.find(':') + 1)));
      }
    }
  });
  if (!read) actions.resize(before);
  for (std::size_t i = before; i < actions.size(); ++i) actions[i].origin = element.origin;
}

Action ContentReader::read_branch(const Element& element) {
  const std::uint32_t outer_depth = branch_depth_;
  const auto open = [&](const Element& test) {
    if (branch_depth_ == max_depth) {
      branch_depth_ = outer_depth;
      fail(test, fmt::format("branches may nest at most {} deep", max_depth));
    }
    ++branch_depth_;
    return Action{.kind = Action::Kind::branch,
                  .value = condition(test, test.get("cond")),
                  .origin = test.origin};
  };
  Action first = open(element);
  Action* last = &first;
  bool after_else = false;
  for (const Element& child : element.children) {
    if (after_else || (child.name != "else" && child.name != "elseif")) {
      read_action(child, element, after_else ? last->else_actions : last->then_actions);
      continue;
    }
    after_else = child.name == "else";
    if (!after_else) last = &last->else_actions.emplace_back(open(child));
    // The standard wants these two empty, but people nest their content all the same.
    read_actions(child, after_else ? last->else_actions : last->then_actions);
  }
  branch_depth_ = outer_depth;
  return first;
}

Action ContentReader::read_send(const Element& element) {
  check_attributes(element, {"event", "eventexpr", "target", "targetexpr", "type", "typeexpr", "id",
                             "idlocation", "delay", "delayexpr", "namelist"});
  for (const Element& child : element.children) attempt(child, [&] { skip(child, element); });
  for (const char* attribute : {"namelist", "idlocation"}) {
    if (!element.find(attribute)) continue;
    attempt(element,
            [&] { fail(element, fmt::format("{} of <send> is not supported", attribute)); });
  }
  const std::string type = literal(element, "type");
  if (!type.empty() && type != "scxml" &&
      type != "http://www.w3.org/TR/scxml/#SCXMLEventProcessor") {
    fail(element, fmt::format("<send> of type '{}' is not supported", excerpt(type)));
  }
  Action send{Action::Kind::send, event(element, required(element, "event")),
              name(trimmed(element.get("id")))};
  Delay wait = delay(element);
  send.delay = wait.ticks;
  send.written_delay = std::move(wait.written);
  const std::string target = literal(element, "target");
  if (target.empty()) return send;
  if (target == "#_internal" && send.delay == 0) return {Action::Kind::raise, send.name};
  fail(element, fmt::format("<send> to '{}' is not supported; a chart sends only to itself, and to "
                            "#_internal without a delay",
                            excerpt(target)));
}

Action ContentReader::read_log(const Element& element) const {
  const std::optional<std::string_view> text = unquoted(element.get("expr"));
  if (ours_ && text && !text->empty() && element.get("label") == "action") {
    return {Action::Kind::call, name(*text)};
  }
  const bool is_text = text && element.get("evochart:text") == "true";
  return {Action::Kind::log, name(element.get("label")),
          name(is_text ? *text : element.get("expr"))};
}

// One of `shout()`, `n = 1`, `n += 1`, `n -= 1`, `n *= 2`, `n++`, `n--`, `++n` and `--n`.
Action ContentReader::read_statement(const Element& script, std::string_view text) {
  using enum Expression::Kind;
  Scanner scanner(text, {});
  const auto take_step = [&] { return scanner.take("++") ? 1 : scanner.take("--") ? -1 : 0; };
  int step = take_step();
  const std::string_view word = scanner.word();
  scanner.take(word);
  if (step == 0) step = take_step();
  const auto changed = [&](Expression::Kind kind, Expression by) {
    return assignment(script, word,
                      compose::binary(kind, compose::variable(name(word)), std::move(by)));
  };
  if (!word.empty() && step != 0 && scanner.rest().empty()) {
    return changed(step > 0 ? add : subtract, compose::integer(1));
  }
  if (!word.empty() && step == 0) {
    for (const auto& [sign, kind] : {std::pair{"+=", add}, {"-=", subtract}, {"*=", multiply}}) {
      if (scanner.take(sign)) return changed(kind, expression(script, scanner.rest(), false));
    }
    if (scanner.take("=")) {
      return assignment(script, word, expression(script, scanner.rest(), false));
    }
    if (scanner.take("(") && scanner.take(")") && scanner.rest().empty()) {
      return {Action::Kind::call, name(word)};
    }
  }
  if (const std::optional<std::string> refusal = unsupported_construct(text)) {
    fail(script, fmt::format("in \"{}\" of <script>: {}", excerpt(text), *refusal));
  }
  fail(script,
       fmt::format("<script> may hold only assignments and calls such as shout(), not \"{}\"",
                   excerpt(text)));
}

}  // namespace evochart::hsm::scxml
