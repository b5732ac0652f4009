#include "hsm/formats/code/source.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/code/constants.hpp"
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

// A sixtieth reads better as "1.0 / 60.0".
std::string tick_length(double seconds, const Printer& printer) {
  std::string plain = printer.literal(seconds);
  const double rate = seconds > 0 ? std::round(1 / seconds) : 0;
  const std::string ratio = "1.0 / " + printer.literal(rate);
  return rate > 0 && 1 / rate == seconds && ratio.size() < plain.size() ? ratio : plain;
}

// Whether `next` is another step of the state that `last` enters or exits.
bool stand_together(std::string_view last, std::string_view next) {
  if (!next.starts_with("exit_") && !next.starts_with("begin_")) return false;
  return last.substr(last.find('_') + 1) == next.substr(next.find('_') + 1);
}

}  // namespace

Source::Source(const Chart& chart, const Identifiers& names, Printer& printer, std::size_t depth,
               Notes& notes)
    : chart_(chart),
      index_(chart.index()),
      names_(names),
      printer_(printer),
      plan_(make_plan(chart, names, printer.syntax().plan)) {
  require_declarations(chart);
  note_fixed_delays(chart, notes);
  for (std::size_t i = 0; i < depth; ++i) indent_ += printer.syntax().indent;
  const std::string notation = write_notation(chart_);
  for (const std::string_view line : split_at(notation, '\n')) {
    parts_["chart"] += printer_.comment(fmt::format("  {}", line)) + "\n";
  }
  parts_["class"] = class_name(chart);
  parts_["example"] = printer_.symbol(Sort::event, index_.events.size() > 1 ? 1 : any_event);
  parts_["max_steps"] = std::to_string(max_steps);
  parts_["max_waiting_sends"] = std::to_string(max_waiting_sends);
  parts_["max_delay"] = printer_.literal(max_delay);
  parts_["tick_slack"] = printer_.literal(tick_slack);
  parts_["tick_seconds"] = tick_length(chart.tick().seconds, printer_);
  parts_["root"] = printer_.symbol(Sort::state, root);
  parts_["regions"] = std::to_string(plan_.regions);
  parts_["timers"] = std::to_string(index_.timers.size());
  parts_["histories"] = std::to_string(plan_.histories.size());
  parts_["sequences"] = std::to_string(chart_.sequences().size());
  parts_["start"] = printer_.statements(plan_.start, depth + 1);
  parts_["act"] = printer_.statements(plan_.act, depth + 1);
  parts_["activity"] = printer_.statements(plan_.activity, depth + 1);
  parts_["finished"] = printer_.term(plan_.finished);
  add_functions();
}

void Source::add_functions() {
  std::string& text = parts_["functions"];
  for (const Section& section : plan_.sections) {
    if (section.functions.empty()) continue;
    text += indent_ + printer_.comment("---- " + section.title) + "\n\n";
    std::string_view last;
    for (const Function& function : section.functions) {
      if (printer_.syntax().groups_functions && stand_together(last, function.name))
        text.pop_back();
      text += printer_.function(function) + "\n";
      last = function.name;
    }
  }
}

void Source::add_enums(const std::function<std::string(Sort, const Words&)>& declare) {
  const auto declaration = [&](Sort sort, const std::vector<std::uint32_t>& ids) {
    Words words;
    words.reserve(ids.size());
    for (const std::uint32_t id : ids) words.push_back(names_.of(sort, id));
    return declare(sort, words);
  };
  parts_["State"] = declaration(Sort::state, ids_up_to(index_.states.size(), true));
  parts_["Event"] = declaration(Sort::event, ids_up_to(index_.events.size()));
  parts_["Activity"] = declaration(Sort::activity, ids_up_to(index_.activities.size(), true));
  parts_["Channel"] = declaration(Sort::channel, ids_up_to(index_.channels.size()));
  parts_["Label"] = declaration(Sort::label, ids_up_to(index_.labels.size(), true));

  const std::set<std::string> needed = needs();
  std::string& text = parts_["private_enums"];
  const auto add = [&](const std::string& need, Sort sort, const std::vector<std::uint32_t>& ids,
                       std::string_view remark = "") {
    if (!needed.contains(need)) return;
    if (!remark.empty()) text += indent_ + printer_.comment(remark) + "\n";
    text += declaration(sort, ids);
  };
  add("timers", Sort::timer, index_.timer_order,
      "In the order in which timers that are due together fire.");
  add("remember", Sort::history, plan_.histories);
  add("follow", Sort::sequence, ids_up_to(chart_.sequences().size()));
  add("regions", Sort::transition, ids_up_to(chart_.transitions().size()),
      "By source, and place among its transitions.");
  if (!text.empty()) text += "\n";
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
    for (const std::string& text : names.all()) items.push_back(printer_.string(text));
    add(name, "string", items);
  };
  add("parents", "State", parents);
  add("lasts", "State", lasts);
  add("region_of", "int", regions);
  add_names("state_names", {"\"\""}, index_.states);
  add_names("event_names", {}, index_.events);
  add_names("activity_names", {"\"\""}, index_.activities);
}

void Source::add_host(
    const std::string& indent, std::string_view act,
    const std::function<std::string(Sort, const std::string&, const Parameters&)>& declare) {
  std::vector<Parameters> parameters = activity_parameters(chart_);
  for (Parameters& list : parameters) {
    for (Parameter& each : list) each.name = names_.of_argument(each.name);
  }
  std::string& text = parts_["host"];
  const auto add = [&](std::string_view title, Sort sort, const Names& names) {
    if (names.size() == 0) return;
    text += indent + printer_.comment(title) + "\n";
    text += declarations(sort, names, [&](const std::string& word, std::uint32_t id) {
      return indent +
             declare(sort, word, sort == Sort::performance ? parameters[id] : Parameters{});
    });
  };
  add("Guards.", Sort::guard, index_.guards);
  add("Senses. Each gives a finite number.", Sort::sense, index_.senses);
  add("Actions. They may send events to this machine or to others.", Sort::action, index_.actions);
  add(fmt::format("Activities. Only {} needs them.", act), Sort::performance, index_.activities);
}

void Source::add_numbers(
    const std::function<std::string(const std::string&, bool, const std::string&)>& declare) {
  std::string& text = parts_["numbers"];
  for (std::uint32_t id = 0; id < chart_.numbers().size(); ++id) {
    const NamedNumber& named = chart_.numbers()[id];
    const bool whole = printer_.is_whole(id);
    text += declare(names_.of(Sort::number, id), whole,
                    whole ? std::to_string(static_cast<std::int64_t>(named.value))
                          : printer_.literal(named.value));
    Words remarks;
    if (named.name != plain_word(named.name)) remarks.push_back(named.name);
    if (named.in_seconds) remarks.emplace_back("seconds");
    if (const std::optional<Interval>& range = named.range) {
      remarks.push_back(fmt::format("from {} to {}", range->low, range->high));
    }
    if (!remarks.empty())
      text += "  " + printer_.comment(fmt::format("{}", fmt::join(remarks, ", ")));
    text += "\n";
  }
}

std::string Source::declarations(
    Sort sort, const Names& names,
    const std::function<std::string(const std::string&, std::uint32_t)>& declare) const {
  std::string text;
  for (std::uint32_t id = 0; id < names.size(); ++id) {
    const std::string& word = names_.of(sort, id);
    const std::string name = (sort == Sort::performance ? "do_" : "") + names[id];
    const bool same = word == name || word == pascal_case(name);
    text += declare(word, id) + (same ? "" : "  " + printer_.comment(names[id])) + "\n";
  }
  return text;
}

std::string Source::listing(const std::string& indent, const std::string& open, const Words& items,
                            const std::string& close) const {
  std::string text = fmt::format("{}{}{}{}\n", indent, open, fmt::join(items, ", "), close);
  if (text.size() <= Printer::columns) return text;
  const std::string margin = indent + printer_.syntax().indent;
  text = indent + open;
  std::size_t width = Printer::columns;
  for (const std::string& item : items) {
    const bool fits = width + item.size() + 2 <= Printer::columns - 4;  // a tab counts as one
    text += fmt::format("{}{},", fits ? " " : "\n" + margin, item);
    width = (fits ? width + 1 : margin.size()) + item.size() + 1;
  }
  return text + "\n" + indent + close + "\n";
}

std::set<std::string> Source::needs() const {
  std::set<std::string> needs = plan_.calls;
  needs.insert(printer_.helpers().begin(), printer_.helpers().end());
  const auto add = [&](const char* feature, bool is_used) {
    if (is_used) needs.insert(feature);
  };
  add("regions", plan_.regions > 1);
  add("eventless", index_.has_eventless);
  add("when", index_.has_when);
  add("final", !plan_.finished.is(false));
  add("timers", !index_.timers.empty());
  add("tick", chart_.tick().seconds > 0);
  add("activities", index_.activities.size() > 0);
  add("arguments", index_.has_arguments);
  add("variables", index_.variables.size() > 0);
  add("guards", index_.guards.size() > 0);
  add("senses", index_.senses.size() > 0);
  add("numbers", index_.numbers.size() > 0);
  return needs;
}

// Parts are never searched for marks, so a name that holds one stays text.
std::string Source::fill_line(std::string_view line) const {
  std::string text;
  const std::vector<std::string_view> pieces = split_at(line, '$');
  if (pieces.size() == 2 && pieces[0].find_first_not_of(" \t") == std::string_view::npos) {
    for (const std::string_view each : split_at(parts_.at(std::string(pieces[1])), '\n')) {
      text += fmt::format("{}{}\n", pieces[0], each);
    }
    return text;
  }
  for (std::size_t i = 0; i < pieces.size(); ++i) {
    text += i % 2 == 0 ? pieces[i] : std::string_view(parts_.at(std::string(pieces[i])));
  }
  return text + "\n";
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
    } else if (line.starts_with("@unless ")) {
      kept.push_back(std::ranges::none_of(split_at(line.substr(8), ' '), is_needed));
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
