#include "hsm/formats/python/python.hpp"

#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/indent_printer.hpp"
#include "hsm/formats/code/skeletons.hpp"
#include "hsm/formats/code/source.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/python/layout.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace code {
namespace {

constexpr std::string_view python_keywords =
    " False None True and as assert async await break class continue def del elif else except"
    " finally for from global if import in is lambda nonlocal not or pass raise return try while"
    " with yield ";

// What the class Host and the method `step` use themselves.
constexpr std::string_view python_host_words = " bool float str self on_entry on_exit ";

// Linters refuse these, which look like digits.
constexpr std::string_view python_ambiguous_words = " I O l ";

constexpr const char* python_waivers = R"(
# Conditions stand as the chart has them, where a linter would simplify them.
# ruff: noqa: B002, PLR0124, PLR0133, PLR1714, RUF100, SIM102, SIM103, SIM114
# ruff: noqa: SIM201, SIM202, SIM208, SIM220, SIM221, SIM222, SIM223
# mypy: disable-error-code="comparison-overlap"
)";

bool is_reserved_in_python(std::string_view word, Sort sort) {
  if (sort == Sort::number) return false;  // it has a prefix
  return is_listed(python_keywords, word) || is_listed(python_host_words, word) ||
         is_listed(python_ambiguous_words, word);
}

// The host's names keep their case, so that `step(**senses)` can take them as the chart has them.
std::string spell_in_python(std::string_view word, Sort sort) {
  return sort >= Sort::guard ? std::string(word) : upper_case(snake_case(word));
}

class PythonPrinter : public IndentPrinter {
 public:
  PythonPrinter(const Chart& chart, const Identifiers& names)
      : IndentPrinter(chart, names,
                      {.indent = "    ",
                       .truths = {"False", "True"},
                       .before_number = "NUMBER_",
                       .least_integer = "-9223372036854775808",
                       .to_double = "float",
                       .leaf = "self._data.active[0]",
                       .types = {"_State", "_Event", "_Activity", "_Channel", "_Timer",
                                 "_Transition", "_Label", "_Sequence", "_History"},
                       .throws = true,
                       .groups_functions = false,
                       .plan = {.calls_activities = false}}),
        variables_(chart.index().variables) {}

  std::string string(std::string_view text) const override { return python_string(text); }

  std::string variable(VariableId id) const override {
    return "self.variables[" + string(variables_[id]) + "]";
  }

  std::string function(const Function& function) override {
    start_function(function, 2);
    pass_if_idle(function.body, 2);
    std::string parameters = "self";
    for (const std::string& name : function.parameters) {
      if (name != "host") parameters += ", " + name + ": int";
    }
    static constexpr std::array results = {"None", "bool", "int"};
    return fmt::format("    def _{}({}) -> {}:\n{}\n", lower_case(function.name), parameters,
                       results.at(static_cast<std::size_t>(function.result)),
                       fmt::join(lines_, "\n"));
  }

 private:
  // Python's compiler recurses at each `elif`, and gives up after some hundreds. Separate tests do
  // as well, since an option that changes the subject returns.
  void select(const Statement& select, std::size_t depth) override {
    constexpr std::size_t longest_chain = 100;
    const bool chains = select.body.size() <= longest_chain;
    const std::string subject = term(select.term);
    Term all{Term::Kind::list};
    for (const Statement& option : select.body) {
      const std::vector<Term>& labels = option.term.operands;
      const std::string test =
          labels.size() == 1 ? " == " + term(labels[0]) : " in " + term(option.term);
      const char* const verb = chains && !all.operands.empty() ? "elif " : "if ";
      suite(depth, fmt::format("{}{}{}", verb, subject, test), option.body);
      all.operands.insert(all.operands.end(), labels.begin(), labels.end());
    }
    if (select.otherwise.empty()) return;
    suite(depth, chains ? "else" : "if " + subject + " not in " + term(all), select.otherwise);
  }

  std::string function_name(const std::string& name) const override {
    return "self._" + lower_case(name);
  }

  std::string list(const std::string& items) override { return "[" + items + "]"; }

  std::string choice(const std::string& test, const std::string& yes,
                     const std::string& no) const override {
    return fmt::format("{} if {} else {}", yes, test, no);
  }

  std::string as_number(const std::string& truth) override { return "int(bool(" + truth + "))"; }

  std::string arithmetic(Expression::Kind kind, const std::string& left, const std::string& right,
                         bool /*nested*/) override {
    helpers_.insert("wrap");
    return "_wrap(" + infix(kind, left, right) + ")";
  }

  std::string call_host(Sort sort, const std::string& method,
                        const std::string& /*arguments*/) override {
    return "self.host." + method + (sort == Sort::action ? "()" : "");
  }

  std::string read_sense(const Expression& sense) override {
    return "self._sense(" + string(names_.of(Sort::sense, sense.id)) + ")";
  }

  const Names& variables_;
};

// Plain integers are faster than an Enum, and leave a snapshot fit for JSON.
std::string python_constants(const std::string& type, const Source::Words& words) {
  std::string body = fmt::format("{}", fmt::join(words, ", "));
  if (words.size() < 2) {
    body = words.empty() ? "pass" : body + " = 0";
  } else {
    const std::string values = fmt::format(" = range({})", words.size());
    const bool fits = 4 + body.size() + values.size() <= python_columns;
    body = fits ? body + values : "(" + body + ")" + values;
  }
  return fmt::format("class {}:\n    {}\n", type, body);
}

// Guards and senses are the host's attributes, and the keywords of `step`.
void add_python_host(const Chart& chart, Source& source) {
  const auto add_inputs = [&](Sort sort, const Names& names, const char* type, const char* zero) {
    source.part("host") += source.declarations(sort, names, [&](const std::string& word, auto) {
      std::string& keywords = source.part("keywords");
      keywords += fmt::format("{}{}: {}, ", keywords.empty() ? "*, " : "", word, type);
      std::string& example = source.part("example_inputs");
      example += fmt::format("{}{}={}", example.empty() ? "" : ", ", word, zero);
      source.part("set_inputs") += fmt::format("        self.host.{0} = {0}\n", word);
      return fmt::format("    {}: {} = {}", word, type, zero);
    });
  };
  source.part("keywords") = source.part("set_inputs") = "";
  add_inputs(Sort::sense, chart.index().senses, "float", "0.0");
  add_inputs(Sort::guard, chart.index().guards, "bool", "False");
  source.part("host") +=
      source.declarations(Sort::action, chart.index().actions, [](const std::string& word, auto) {
        return fmt::format("\n    def {}(self) -> None:\n        raise NotImplementedError", word);
      });
  std::string& host = source.part("host");
  if (!host.empty() && host[0] != '\n') host.insert(0, "\n");
}

std::string python_activities(const Chart& chart, Printer& printer) {
  std::string rows;
  for (const auto& [state, activity] : uses_by_rank(chart)) {
    rows += fmt::format("    ({}, {}, Activity({}, {})),\n", printer.symbol(Sort::state, state),
                        printer.string(activity->channel), printer.string(activity->name),
                        argument_dictionary(chart, *activity, printer));
  }
  return rows;
}

// Indented, and safe between triple quotes.
std::string in_docstring(std::string_view lines) {
  std::string text;
  while (!lines.empty()) {
    const std::string_view line = take_line(lines);
    for (const char c : line.empty() ? "" : line_comment("   ", line)) {
      if (c == '\\' || (c == '"' && text.ends_with('"'))) text += '\\';
      text += c;
    }
    text += '\n';
  }
  return text;
}

std::string python_docstring(const Chart& chart, Source& source) {
  const Index& index = chart.index();
  const bool needs_host = index.actions.size() > 0;
  std::string use =
      fmt::format("from {0}_chart import {1}\n\nchart = {1}({2}\n",
                  snake_case(plain_word(chart.state(root).name)), source.part("class"),
                  needs_host ? "host)  # your Host, which defines the actions" : ")");
  use += "chart.start()  # at the start of each episode\n";
  if (index.events.size() > 1) {
    use +=
        fmt::format("chart.send({})  # when something happens\n", python_string(index.events[1]));
  }
  use += fmt::format("# Then, once a tick:\nactivity, arguments = chart.step({})\n",
                     source.part("example_inputs"));
  return fmt::format(
      "\"\"\"A state machine that evochart made, for Python 3.9 or later. To run it:\n\n{}\n"
      "It was made from this chart:\n\n{}\"\"\"\n",
      in_docstring(lay_out_python(use, python_columns - 4)), in_docstring(write_notation(chart)));
}

std::string python_file(const Chart& chart, Notes& notes) {
  const Identifiers names = python_identifiers(chart);
  PythonPrinter printer(chart, names);
  Source source(chart, names, printer, 1, notes);
  source.add_enums([&](Sort sort, const Source::Words& words) {
    return source.part(printer.type(sort)) = python_constants(printer.type(sort), words);
  });
  source.add_tables([](const std::string& name, const std::string&, const Source::Words& items) {
    return fmt::format("_{} = [{}]\n", upper_case(name), fmt::join(items, ", "));
  });
  source.add_numbers([](const std::string& name, bool is_whole, const std::string& value) {
    return fmt::format("NUMBER_{}: {} = {}", name, is_whole ? "int" : "float", value);
  });
  add_python_host(chart, source);
  source.part("activity_rows") = python_activities(chart, printer);
  Source::Words variables;
  for (const std::string& name : chart.index().variables.all()) {
    variables.push_back(python_string(name) + ": 0");
  }
  source.part("variables") = fmt::format("{{{}}}", fmt::join(variables, ", "));
  return python_docstring(chart, source) + python_waivers +
         lay_out_python(source.fill({python_interface(), python_machinery()}), python_columns);
}

}  // namespace

Identifiers python_identifiers(const Chart& chart) {
  return {chart, is_reserved_in_python, spell_in_python};
}

std::string python_string(std::string_view text) {
  std::string literal = "\"";
  while (!text.empty()) {
    const std::string_view character = first_character(text);
    const std::string quoted = unicode_string(character);
    literal += is_utf8(character) ? quoted.substr(1, quoted.size() - 2)
                                  : fmt::format("\\udc{:02x}", static_cast<unsigned char>(text[0]));
    text.remove_prefix(character.size());
  }
  return literal + '"';
}

}  // namespace code

std::string write_python(const Chart& chart, Notes& notes) {
  return code::python_file(chart, notes);
}

}  // namespace evochart::hsm
