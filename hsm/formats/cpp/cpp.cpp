#include "hsm/formats/cpp/cpp.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/code/brace_printer.hpp"
#include "hsm/formats/code/skeletons.hpp"
#include "hsm/formats/code/source.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/cpp/words.hpp"

namespace evochart::hsm {
namespace code {
namespace {

class CppPrinter : public BracePrinter {
 public:
  CppPrinter(const Chart& chart, const Identifiers& names)
      : BracePrinter(chart, names,
                     {.indent = "  ",
                      .scope = "::",
                      .before_variable = "data_.variables.",
                      .before_number = "numbers::",
                      .least_integer = "INT64_MIN",
                      .to_double = "static_cast<double>",
                      .rounding = "rounded",
                      .absent = "std::nullopt",
                      .leaf = "data_.active",
                      .keeps_host = false}) {}

  std::string string(std::string_view text) const override { return cpp_string(text); }

  std::string function(const Function& function) override {
    temporaries_ = 0;
    start_function(function, 2);
    std::string parameters;
    for (const std::string& name : function.parameters) {
      parameters += (parameters.empty() ? "" : ", ") + (name == "host" ? "H&" : pascal_case(name));
      if (used_parameters_.contains(name)) parameters += " " + name;
    }
    static constexpr std::array results = {"void", "bool", "State"};
    const bool only_asks = function.result != Function::Result::nothing &&
                           (function.parameters.empty() || function.parameters[0] != "host");
    const bool is_hot = function.name == "offer" || function.name == "handle";
    return definition(fmt::format("{}{} {}({}){}", is_hot ? "EVOCHART_CHART_INLINE " : "",
                                  results.at(static_cast<std::size_t>(function.result)),
                                  function.name, parameters, only_asks ? " const" : ""),
                      function.body);
  }

 private:
  std::string function_name(const std::string& name) const override {
    return name == "get_activity" ? "activity" : name;
  }
  std::string list(const std::string& items) override { return "{" + items + "}"; }

  // C++ leaves the order of operands open.
  std::string left_first(const std::string& left, const Combine& combine) override {
    const std::string name = fmt::format("left{}", ++temporaries_);
    return fmt::format("[&] {{ const auto {} = {}; return {}; }}()", name, left, combine(name));
  }

  int temporaries_ = 0;
};

void add_cpp_tables(Source& source, const Chart& chart, const Printer& printer) {
  const Plan& plan = source.plan();
  const auto add_row = [&](std::string_view name, StateId parent, StateId end,
                           std::uint32_t region) {
    source.part("states") += fmt::format(
        "  {{{}, {}, {}{}}},\n", cpp_string(name), printer.symbol(Sort::state, parent),
        printer.symbol(Sort::state, end - 1), plan.regions > 1 ? fmt::format(", {}", region) : "");
  };
  add_row("", none, chart.state(root).end, 0);
  for (StateId id = 0; id < chart.states().size(); ++id) {
    const State& state = chart.state(id);
    add_row(state.name, state.parent, state.end, plan.region_of[id]);
  }
  const auto table = [&](std::string_view table_name, Source::Words items, const Names& names) {
    for (const std::string& name : names.all()) items.push_back(cpp_string(name));
    return source.listing(
        "", fmt::format("inline constexpr std::string_view {}[] = {{", table_name), items, "};");
  };
  source.part("event_names") = table("events", {}, chart.index().events);
  source.part("activity_names") = table("activities", {"\"\""}, chart.index().activities);
}

std::string declare_in_cpp(Sort sort, const std::string& method, const Parameters& parameters) {
  Source::Words words;
  for (const auto& [name, optional] : parameters) {
    words.push_back((optional ? "std::optional<double> " : "double ") + name);
  }
  const char* const type = sort == Sort::guard ? "bool" : sort == Sort::sense ? "double" : "void";
  return fmt::format("{} {}({});", type, method, fmt::join(words, ", "));
}

std::string cpp_header(const Chart& chart, Notes& notes) {
  const Identifiers names = cpp_identifiers(chart);
  CppPrinter printer(chart, names);
  Source source(chart, names, printer, 1, notes);
  source.part("namespace") = cpp_namespace(chart);
  source.add_enums([&](Sort sort, const Source::Words& words) {
    const bool is_member = sort >= Sort::timer && sort != Sort::label;
    const int bits = words.size() <= 0x100 ? 8 : words.size() <= 0x10000 ? 16 : 32;
    return source.listing(is_member ? "  " : "",
                          fmt::format("enum class {} : std::uint{}_t {{", printer.type(sort), bits),
                          words, "};");
  });
  add_cpp_tables(source, chart, printer);
  source.add_host("  ", "Machine::act", declare_in_cpp);
  source.add_numbers([](const std::string& word, bool is_whole, const std::string& value) {
    // In braces, a fraction in place of a whole number fails the build.
    return is_whole ? fmt::format("inline constexpr std::int64_t {}{{{}}};", word, value)
                    : fmt::format("inline constexpr double {} = {};", word, value);
  });
  if (!source.part("host").empty()) source.part("host") += "\n";
  source.part("variables") = source.declarations(
      Sort::variable, chart.index().variables, [](const std::string& word, VariableId) {
        return fmt::format("  std::int64_t {} = 0;", word);
      });
  return source.fill({cpp_interface(), cpp_steps(), cpp_data()});
}

}  // namespace
}  // namespace code

std::string write_cpp(const Chart& chart, Notes& notes) { return code::cpp_header(chart, notes); }

}  // namespace evochart::hsm
