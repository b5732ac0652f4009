#include "hsm/formats/code/source.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/code/words.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/machine.hpp"

namespace evochart::hsm::code {
namespace {

std::vector<std::string_view> split_at(std::string_view text, char separator) {
  std::vector<std::string_view> pieces;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find(separator), text.size());
    pieces.push_back(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
  }
  return pieces;
}

std::vector<std::uint32_t> ids_up_to(std::size_t count, bool with_none = false) {
  std::vector<std::uint32_t> ids(count);
  std::iota(ids.begin(), ids.end(), 0U);
  if (with_none) ids.insert(ids.begin(), none);
  return ids;
}

}  // namespace

Source::Source(const Chart& chart, const Identifiers& names, Printer& printer, std::size_t depth)
    : chart_(chart),
      index_(chart.index()),
      names_(names),
      printer_(printer),
      plan_(make_plan(chart, names)) {
  const std::string notation = write_notation(chart_);
  for (const std::string_view line : split_at(notation, '\n')) {
    parts_["chart"] += printer_.comment(fmt::format("  {}", line)) + "\n";
  }
  parts_["example"] = printer_.symbol(Sort::event, index_.events.size() > 1 ? 1 : any_event);
  parts_["max_steps"] = std::to_string(max_steps);
  parts_["max_waiting_sends"] = std::to_string(max_waiting_sends);
  parts_["regions"] = std::to_string(plan_.regions);
  parts_["timers"] = std::to_string(index_.timers.size());
  parts_["histories"] = std::to_string(plan_.histories.size());
  parts_["sequences"] = std::to_string(chart_.sequences().size());
  add_functions(depth);
}

void Source::add_functions(std::size_t depth) {
  const Syntax& syntax = printer_.syntax();
  std::string indent;
  for (std::size_t i = 0; i < depth; ++i) indent += syntax.indent;
  std::string& text = parts_["functions"];
  for (const Section& section : plan_.sections) {
    text += indent + printer_.comment("---- " + section.title) + "\n\n";
    for (const Function& function : section.functions) {
      // A state's steps stand together, from its `enter` on.
      if (function.name.starts_with("exit_") || function.name.starts_with("begin_")) {
        text.pop_back();
      }
      text += printer_.function(function) + "\n";
    }
  }
  for (ChannelId id = 0; id < index_.channels.size(); ++id) {
    const Term act = call("perform", {host(), call("activity_on", {symbol(Sort::channel, id)})});
    parts_["act"] += indent + syntax.indent + printer_.term(act) + syntax.end + "\n";
  }
}

void Source::add_enums(const std::function<std::string(Sort, const Words&)>& declare) {
  const auto add = [&](const char* name, Sort sort, const std::vector<std::uint32_t>& ids) {
    Words words;
    words.reserve(ids.size());
    for (const std::uint32_t id : ids) words.push_back(names_.of(sort, id));
    parts_[name] = declare(sort, words);
  };
  add("State", Sort::state, ids_up_to(index_.states.size(), true));
  add("Event", Sort::event, ids_up_to(index_.events.size()));
  add("Activity", Sort::activity, ids_up_to(index_.activities.size(), true));
  add("Channel", Sort::channel, ids_up_to(index_.channels.size()));
  add("Label", Sort::label, ids_up_to(index_.labels.size(), true));
  add("Timer", Sort::timer, index_.timer_order);
  add("History", Sort::history, plan_.histories);
  add("Sequence", Sort::sequence, ids_up_to(chart_.sequences().size()));
  add("Transition", Sort::transition, ids_up_to(chart_.transitions().size()));
}

void Source::add_tables(const std::function<std::string(const std::string&, const std::string&,
                                                        const Words&)>& declare) {
  Words parents;
  Words lasts;
  Words regions;
  for (const StateId id : ids_up_to(chart_.states().size(), true)) {
    const State& state = chart_.state(id == none ? root : id);
    parents.push_back(printer_.symbol(Sort::state, state.parent));
    lasts.push_back(printer_.symbol(Sort::state, state.end - 1));
    regions.push_back(std::to_string(id == none ? 0 : plan_.region_of[id]));
  }
  const auto add = [&](const std::string& name, const std::string& type, const Words& items) {
    parts_[name] = declare(name, type, items);
  };
  const auto add_names = [&](const std::string& name, Words items, const Names& names) {
    for (const std::string& text : names.all()) items.push_back(unicode_string(text));
    add(name, "string", items);
  };
  add("parents", "State", parents);
  add("lasts", "State", lasts);
  add("region_of", "int", regions);
  add_names("state_names", {"\"\""}, index_.states);
  add_names("event_names", {}, index_.events);
  add_names("activity_names", {"\"\""}, index_.activities);
}

void Source::add_host(const std::string& indent, std::string_view act,
                      const std::function<std::string(Sort, const std::string&)>& declare) {
  std::string& text = parts_["host"];
  const auto add = [&](std::string_view title, Sort sort, const Names& names) {
    if (names.size() == 0) return;
    if (!text.empty()) text += "\n";
    text += indent + printer_.comment(title) + "\n";
    text += declarations(sort, names,
                         [&](const std::string& word) { return indent + declare(sort, word); });
  };
  add("Guards.", Sort::guard, index_.guards);
  add("Actions. They may send events to this machine or to others.", Sort::action, index_.actions);
  add(fmt::format("Activities. Only {} needs them.", act), Sort::performance, index_.activities);
}

std::string Source::declarations(
    Sort sort, const Names& names,
    const std::function<std::string(const std::string&)>& declare) const {
  std::string text;
  for (std::uint32_t id = 0; id < names.size(); ++id) {
    const std::string& word = names_.of(sort, id);
    const std::string name = (sort == Sort::performance ? "do_" : "") + names[id];
    const bool same = word == name || word == pascal_case(name);
    text += declare(word) + (same ? "" : "  " + printer_.comment(names[id])) + "\n";
  }
  return text;
}

std::string Source::listing(const std::string& indent, const std::string& open, const Words& items,
                            const std::string& close) const {
  std::string text = fmt::format("{}{}{}{}\n", indent, open, fmt::join(items, ", "), close);
  if (text.size() <= Printer::columns) return text;
  text = indent + open + "\n";
  for (const std::string& item : items) {
    text += fmt::format("{}{}{},\n", indent, printer_.syntax().indent, item);
  }
  return text + indent + close + "\n";
}

std::set<std::string> Source::needs() const {
  std::set<std::string> needs = plan_.calls;
  needs.insert(printer_.helpers().begin(), printer_.helpers().end());
  if (plan_.regions > 1) needs.insert("regions");
  if (index_.has_eventless) needs.insert("eventless");
  if (!index_.timers.empty()) needs.insert("timers");
  if (index_.activities.size() > 0) needs.insert("activities");
  if (index_.variables.size() > 0) needs.insert("variables");
  return needs;
}

// Parts are never searched for marks, so a name that holds one stays text.
std::string Source::fill_line(std::string_view line) const {
  std::string text;
  const std::vector<std::string_view> pieces = split_at(line, '$');
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    text += i % 2 == 0 ? pieces[i] : std::string_view(parts_.at(std::string(pieces[i])));
  }
  return line.starts_with('$') ? text : text + "\n";
}

std::string Source::fill(std::initializer_list<std::string_view> skeleton) const {
  const std::set<std::string> needed = needs();
  const auto is_needed = [&](std::string_view word) { return needed.contains(std::string(word)); };
  const std::string whole = fmt::format("{}", fmt::join(skeleton, ""));
  std::string text;
  std::vector<bool> kept;
  for (const std::string_view line : split_at(whole, '\n')) {
    if (line.starts_with("@if ")) {
      kept.push_back(std::ranges::any_of(split_at(line.substr(4), ' '), is_needed));
    } else if (line == "@else") {
      kept.back().flip();
    } else if (line == "@end") {
      kept.pop_back();
    } else if (std::find(kept.begin(), kept.end(), false) == kept.end()) {
      text += fill_line(line);
    }
  }
  return text;
}

}  // namespace evochart::hsm::code
