#include "hsm/formats/gdscript/gdscript.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/skeletons.hpp"
#include "hsm/formats/code/source.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/gdscript/godot_methods.hpp"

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
  if (sort == Sort::variable) return false;  // the key of a dictionary
  return is_listed(gdscript_keywords, word) || is_listed(gdscript_functions, word) ||
         is_listed(godot_members, word);
}

std::string spell_in_gdscript(std::string_view word, Sort sort) {
  if (sort == Sort::variable) return std::string(word);
  return sort >= Sort::guard ? snake_case(word) : upper_case(snake_case(word));
}

class GdscriptPrinter : public Printer {
 public:
  // Timer and Label are classes of Godot's, which no enum may hide.
  explicit GdscriptPrinter(const Identifiers& names)
      : Printer(names, {.indent = "\t",
                        .comment = "#",
                        .end = "",
                        .negation = "not ",
                        .all = " and ",
                        .any = " or ",
                        .before_variable = "variables[\"",
                        .after_variable = "\"]",
                        .least_integer = "(-9223372036854775807 - 1)",
                        .types = {"State", "Event", "Activity", "Channel", "_TimerId",
                                  "_Transition", "_SendLabel", "_Sequence", "_History"}}) {}

  std::string function(const Function& function) override {
    start_function(function, 1);
    pass_if_idle(function.body, 1);
    std::vector<std::string> parameters;
    for (const std::string& name : function.parameters) {
      if (name == "host") continue;
      parameters.push_back((used_parameters_.contains(name) ? "" : "_") + name + ": int");
    }
    static constexpr std::array results = {"void", "bool", "int", "int"};
    return fmt::format("{}func {}({}) -> {}:\n{}\n", std::exchange(tables_, {}),
                       function_name(function.name), fmt::join(parameters, ", "),
                       results.at(static_cast<std::size_t>(function.result)),
                       fmt::join(lines_, "\n"));
  }

 private:
  void pass_if_idle(const Block& body, std::size_t depth) {
    const auto is_idle = [](const Statement& statement) {
      return statement.kind == Statement::Kind::comment ||
             (statement.kind == Statement::Kind::select && statement.body.empty());
    };
    if (std::ranges::all_of(body, is_idle)) line(depth, "pass");
  }

  void suite(std::size_t depth, const std::string& head, const Block& body) {
    line(depth, head + ":");
    block(body, depth + 1);
    pass_if_idle(body, depth + 1);
  }

  void branch(const Statement& branch, std::size_t depth) override {
    suite(depth, "if " + term(branch.term), branch.body);
    const Block* rest = &branch.otherwise;
    while (rest->size() == 1 && rest->front().kind == Statement::Kind::branch) {
      suite(depth, "elif " + term(rest->front().term), rest->front().body);
      rest = &rest->front().otherwise;
    }
    if (!rest->empty()) suite(depth, "else", *rest);
  }

  void select(const Statement& select, std::size_t depth) override {
    if (select.body.empty()) return;
    line(depth, "match " + term(select.term) + ":");
    for (const Statement& option : select.body) {
      std::string labels;
      for (const Term& label : option.term.operands) {
        labels += (labels.empty() ? "" : ", ") + term(label);
      }
      suite(depth + 1, labels, option.body);
    }
  }

  std::string function_name(const std::string& name) const override {
    return name == "is_active" ? name : "_" + lower_case(name);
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

  std::string call_host(const std::string& method) override {
    if (godot_class_with(method).empty()) return Printer::call_host(method);
    helpers_.insert("either_name");
    return fmt::format(R"(_call_either("{0}_", "{0}"))", method);
  }

  std::string tables_;
  int table_count_ = 0;
};

// Godot ends a string at a null character, which would make two names alike.
std::string without_nulls(const std::string& literal, bool& found) {
  std::string text;
  for (std::size_t i = 0; i < literal.size(); ++i) {
    if (literal.compare(i, 6, "\\u0000") == 0) {
      text += "\\ufffd";
      found = true;
      i += 5;
    } else {
      text += literal[i];
      if (literal[i] == '\\') text += literal[++i];
    }
  }
  return text;
}

std::string gdscript_file(const Chart& chart, Notes& notes) {
  const Identifiers names = gdscript_identifiers(chart);
  GdscriptPrinter printer(names);
  Source source(chart, names, printer, 0);
  const std::string word = plain_word(chart.state(root).name);
  source.part("class") = pascal_case(word) + "Chart";
  source.part("file") = snake_case(word) + "_chart.gd";
  source.add_enums([&](Sort sort, const Source::Words& words) {
    return source.listing("", "enum " + printer.type(sort) + " {", words, "}");
  });
  bool has_null = false;
  source.add_tables([&](const std::string& name, const std::string& type, Source::Words items) {
    for (std::string& item : items) item = without_nulls(item, has_null);
    const char* const mark = type == "string" ? "" : "_";
    return source.listing("", fmt::format("const {}{} = [", mark, upper_case(name)), items, "]");
  });
  if (has_null) {
    notes.emplace_back("Godot's strings hold no null character: names have U+FFFD for it");
  }
  Source::Words godots_own;
  source.add_host("\t", "act()", [&](Sort sort, const std::string& method) {
    std::string entry = fmt::format("\"{}\": {},", method, sort != Sort::performance);
    const std::string_view owner = godot_class_with(method);
    if (owner.empty()) return entry;
    godots_own.push_back(unicode_string(method));
    notes.push_back(fmt::format(
        "Godot's {0} has its own {1}(), which a script cannot define again. A host that inherits "
        "it defines {1}_() instead, or else the chart calls Godot's",
        owner, method));
    return fmt::format("{}  # or {}_, where that of Godot's {} is in the way", entry, method,
                       owner);
  });
  source.part("godots_own") = source.listing("", "const _GODOTS_OWN = [", godots_own, "]");
  source.part("variables") =
      source.declarations(Sort::variable, chart.index().variables,
                          [](const std::string& key) { return fmt::format("\t\"{}\": 0,", key); });
  return source.fill({gdscript_interface(), gdscript_machinery()});
}

}  // namespace

Identifiers gdscript_identifiers(const Chart& chart) {
  return {chart, is_reserved_in_gdscript, spell_in_gdscript};
}

}  // namespace code

std::string write_gdscript(const Chart& chart, Notes& notes) {
  return code::gdscript_file(chart, notes);
}

}  // namespace evochart::hsm
