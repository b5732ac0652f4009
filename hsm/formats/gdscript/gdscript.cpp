#include "hsm/formats/gdscript/gdscript.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/indent_printer.hpp"
#include "hsm/formats/code/skeletons.hpp"
#include "hsm/formats/code/source.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/gdscript/godot_methods.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm {
namespace code {
namespace {

// Each list joins the words of both versions.
constexpr std::string_view gdscript_keywords =
    " and as assert await bool break breakpoint case class class_name const continue do elif else"
    " enum export extends false float for func if in int is master mastersync match namespace new"
    " not null onready or pass preload puppet puppetsync remote remotesync return self setget"
    " signal slave static super switch sync tool trait true var void when while yield"
    " AABB INF NAN PI RID TAU ";

// A call by one of these names, in the host's own script, would not reach the host's method.
constexpr std::string_view gdscript_functions =
    " abs acos asin atan ceil char clamp convert cos ease exp floor hash len lerp load log max min"
    " ord pow print randf randi randomize range remap round seed sign sin snapped sqrt str tan"
    " typeof weakref wrap ";

// Members of Object, and those of the usual nodes that a chart might well name. Godot 4 refuses a
// script that defines one again. Never add to these lists, as that would rename a host's method:
// godot_methods.hpp has the rest, which a host may define under either name.
constexpr std::string_view godot_members =
    " call call_deferred callv connect disconnect emit_signal free get get_class get_meta"
    " get_script has_meta has_method has_signal is_class is_connected notification script set"
    " set_meta set_script to_string tr reference unreference add_child draw duplicate get_parent"
    " get_path hide is_inside_tree is_processing is_visible look_at material move_and_collide"
    " move_and_slide move_to_front name owner position queue_free raise ready remove_child"
    " reparent rotate rotation rpc scale show transform translate update velocity visible ";

bool is_reserved_in_gdscript(std::string_view word, Sort sort) {
  // A variable is the key of a dictionary, and a number has a prefix.
  if (sort == Sort::variable || sort == Sort::number) return false;
  return is_listed(gdscript_keywords, word) || is_listed(gdscript_functions, word) ||
         is_listed(godot_members, word);
}

std::string spell_in_gdscript(std::string_view word, Sort sort) {
  if (sort == Sort::variable) return std::string(word);
  return sort >= Sort::argument ? snake_case(word) : upper_case(snake_case(word));
}

// Godot divides or multiplies a decimal's digits by a power of ten. That rounds only once, and so
// is right, if a double holds each of the two exactly.
bool godot_reads_exactly(const std::string& decimal) {
  const std::size_t end = std::min(decimal.find('e'), decimal.size());
  const std::size_t point = decimal.find('.');
  int power = end < decimal.size() ? std::stoi(decimal.substr(end + 1)) : 0;
  if (point != std::string::npos) power -= static_cast<int>(end - point - 1);
  return std::ranges::count_if(decimal.substr(0, end), is_digit) <= 15 && std::abs(power) <= 22;
}

class GdscriptPrinter : public IndentPrinter {
 public:
  // Timer and Label are classes of Godot's, which no enum may hide.
  GdscriptPrinter(const Chart& chart, const Identifiers& names)
      : IndentPrinter(chart, names,
                      {.indent = "\t",
                       .before_variable = "variables[\"",
                       .after_variable = "\"]",
                       .before_number = "NUMBER_",
                       .least_integer = "(-9223372036854775807 - 1)",
                       .to_double = "float",
                       .leaf = "_active[0]",
                       .types = {"State", "Event", "Activity", "Channel", "_TimerId", "_Transition",
                                 "_SendLabel", "_Sequence", "_History"},
                       .plan = {.tells_fired = true}}) {}

  std::string literal(double value) const override {
    std::string decimal = write_fraction(value);
    if (godot_reads_exactly(decimal)) return decimal;
    int power = 0;
    auto digits = static_cast<std::int64_t>(std::ldexp(std::frexp(value, &power), 53));
    for (power -= 53; digits % 2 == 0; ++power) digits /= 2;
    return fmt::format("({} * pow(2.0, {}))", digits, power);
  }

  // Godot ends a string at a null character, which would make two names alike.
  std::string string(std::string_view text) const override {
    std::string without_nulls;
    for (const char c : text) without_nulls += c == '\0' ? "\uFFFD" : std::string(1, c);
    return unicode_string(without_nulls);
  }

  std::string function(const Function& function) override {
    start_function(function, 1);
    pass_if_idle(function.body, 1);
    std::vector<std::string> parameters;
    for (const std::string& name : function.parameters) {
      if (name == "host") continue;
      parameters.push_back((used_parameters_.contains(name) ? "" : "_") + name + ": int");
    }
    static constexpr std::array results = {"void", "bool", "int"};
    return fmt::format("{}func {}({}) -> {}:\n{}\n", std::exchange(tables_, {}),
                       function_name(function.name), fmt::join(parameters, ", "),
                       results.at(static_cast<std::size_t>(function.result)),
                       fmt::join(lines_, "\n"));
  }

 private:
  void select(const Statement& select, std::size_t depth) override {
    line(depth, "match " + term(select.term) + ":");
    for (const Statement& option : select.body) {
      std::string labels;
      for (const Term& label : option.term.operands) {
        labels += (labels.empty() ? "" : ", ") + term(label);
      }
      suite(depth + 1, labels, option.body);
    }
    if (!select.otherwise.empty()) suite(depth + 1, "_", select.otherwise);
  }

  std::string function_name(const std::string& name) const override {
    return name == "is_active" || name == "get_activity" ? name : "_" + lower_case(name);
  }

  // An array written in place would be allocated at each event.
  std::string list(const std::string& items) override {
    std::string name = fmt::format("_NEXT_{}", ++table_count_);
    tables_ += fmt::format("const {} = [{}]\n", name, items);
    return name;
  }

  std::string choice(const std::string& test, const std::string& yes,
                     const std::string& no) const override {
    return fmt::format("({} if {} else {})", yes, test, no);
  }

  // Integers have 64 bits and wrap round, as a chart's do.
  std::string arithmetic(Expression::Kind kind, const std::string& left, const std::string& right,
                         bool nested) override {
    return bracketed(infix(kind, left, right), nested);
  }

  std::string as_number(const std::string& truth) override { return "(1 if " + truth + " else 0)"; }

  // Only an activity takes arguments, and none of Godot's methods starts with "do_".
  std::string call_host(Sort sort, const std::string& method,
                        const std::string& arguments) override {
    if (godot_class_with(method).empty()) return Printer::call_host(sort, method, arguments);
    helpers_.insert("either_name");
    return fmt::format(R"(_call_either("{0}_", "{0}"))", method);
  }

  std::string tables_;
  int table_count_ = 0;
};

std::string activity_rows(const Chart& chart, Printer& printer) {
  std::string rows;
  for (const auto& [state, activity] : uses_by_rank(chart)) {
    rows +=
        fmt::format("\t[{}, {}, {}],\n", printer.symbol(Sort::state, state),
                    printer.string(activity->name), argument_dictionary(chart, *activity, printer));
  }
  return rows;
}

std::string gdscript_file(const Chart& chart, Notes& notes) {
  const Identifiers names = gdscript_identifiers(chart);
  GdscriptPrinter printer(chart, names);
  Source source(chart, names, printer, 0, notes);
  source.part("file") = snake_case(plain_word(chart.state(root).name)) + "_chart.gd";
  source.add_enums([&](Sort sort, const Source::Words& words) {
    return source.listing("", "enum " + printer.type(sort) + " {", words, "}");
  });
  source.add_tables([&](const std::string& name, const std::string& type,
                        const Source::Words& items) {
    const char* const prefix = type == "string" ? "" : "_";
    return source.listing("", fmt::format("const {}{} = [", prefix, upper_case(name)), items, "]");
  });
  const Index& index = chart.index();
  const auto has_null = [](const Names* list) {
    return std::ranges::any_of(
        list->all(), [](const std::string& name) { return name.find('\0') != std::string::npos; });
  };
  if (std::ranges::any_of(
          std::array{&index.states, &index.events, &index.activities, &index.senses}, has_null)) {
    notes.emplace_back("Godot's strings hold no null character: names have U+FFFD for it");
  }
  const auto add_zeros = [&](const std::string& name, std::size_t count,
                             const std::string& remark) {
    source.part("var_" + name) =
        source.listing("", "var _" + name + " = [", Source::Words(count, "0"), "]  # " + remark);
  };
  add_zeros("active", source.plan().regions, "the deepest active state of each region");
  add_zeros("timers", index.timers.size(), "when each is due; 0 while it is stopped");
  add_zeros("matched", chart.sequences().size(), "how many events of each sequence have come");
  source.add_numbers([](const std::string& name, bool is_whole, const std::string& value) {
    return fmt::format("const NUMBER_{}: {} = {}", name, is_whole ? "int" : "float", value);
  });
  Source::Words godots_own;
  source.add_host(
      "\t", "act()", [&](Sort sort, const std::string& method, const Parameters& parameters) {
        std::string entry = fmt::format("\"{}\": {},", method, sort != Sort::performance);
        Source::Words words;
        for (const auto& [name, optional] : parameters)
          words.push_back(name + (optional ? " or null" : ""));
        if (!words.empty()) return fmt::format("{}  # takes {}", entry, fmt::join(words, ", "));
        const std::string_view owner = godot_class_with(method);
        if (owner.empty()) return entry;
        godots_own.push_back(unicode_string(method));
        notes.push_back(
            fmt::format("Godot's {0} has its own {1}(), which a script cannot define again. A host "
                        "that inherits "
                        "it defines {1}_() instead, or else the chart calls Godot's",
                        owner, method));
        return fmt::format("{}  # or {}_, where that of Godot's {} is in the way", entry, method,
                           owner);
      });
  source.part("godots_own") = source.listing("", "const _GODOTS_OWN = [", godots_own, "]");
  source.part("activity_rows") = activity_rows(chart, printer);
  source.part("variables") = source.declarations(
      Sort::variable, chart.index().variables,
      [](const std::string& key, VariableId) { return fmt::format("\t\"{}\": 0,", key); });
  return source.fill({gdscript_interface(), gdscript_machinery(), gdscript_features()});
}

}  // namespace

Identifiers gdscript_identifiers(const Chart& chart) {
  return {chart, is_reserved_in_gdscript, spell_in_gdscript};
}

}  // namespace code

bool is_gdscript_method_name(std::string_view name) {
  return code::snake_case(code::plain_word(name)) == name &&
         !code::is_reserved_in_gdscript(name, code::Sort::guard);
}

std::string write_gdscript(const Chart& chart, Notes& notes) {
  return code::gdscript_file(chart, notes);
}

}  // namespace evochart::hsm
