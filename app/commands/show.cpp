// `evochart show`: prints a chart from a run or a file, in any format.
#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/commands/parts/format.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/console.hpp"
#include "app/terminal/tree.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/results/lineage.hpp"

namespace evochart::app {
namespace {

std::string run_chart_heading(const evolve::RunFile& run, const Arguments& arguments) {
  if (const auto cell = arguments.text("--cell")) {
    return fmt::format("The chart in cell {} of the roster", *cell);
  }
  if (const auto generation = arguments.generation("--generation")) {
    const evolve::Generation row = run.generation(*generation);
    return fmt::format(
        "The best of generation {}{}, which scored {:.3f} in training and {:.3f} on validation",
        row.number, arguments.flag("--simplified") ? ", simplified" : "", row.training,
        row.validation);
  }
  return fmt::format("The champion, from generation {}, simplified; it scores {:.3f} on validation",
                     run.champion().number, evolve::champion_validation(run));
}

std::string changes_since(const evolve::Ancestor& parent, const hsm::Difference& difference,
                          const Paint& paint) {
  const std::string who = fmt::format("its parent, born in generation {}", parent.generation);
  if (difference.summary.empty()) return fmt::format("\nNo change from {}.\n", who);
  std::string text = fmt::format("\nChanged from {}:\n", who);
  for (const std::string& line : difference.summary) {
    const char* style = line.starts_with("removed") ? "31"
                        : line.starts_with("added") ? "32"
                                                    : "33";
    text += fmt::format("  {}\n", paint(line, style));
  }
  return text;
}

// In the same form as the chart on show. Only a generation's best has one.
std::optional<evolve::Ancestor> shown_parent(const Subject& subject, const Arguments& arguments) {
  const std::optional<std::uint32_t> generation = arguments.generation("--generation");
  if (!generation || !subject.run) return std::nullopt;
  const evolve::Generation row = subject.run->generation(*generation);
  std::vector<evolve::Descent> descents = evolve::bests_with_parents(*subject.run, {&row, 1});
  if (arguments.flag("--simplified")) {
    descents =
        evolve::simplified_descents(std::move(descents), evolve::presentation_of(*subject.run));
  }
  return descents.front().ancestor;
}

void show_tree(const Subject& subject, const Arguments& arguments) {
  const Paint paint = Paint::for_output();
  std::string text;
  if (subject.run) text = paint(run_chart_heading(*subject.run, arguments), "2") + "\n";
  const std::optional<evolve::Ancestor> parent = shown_parent(subject, arguments);
  std::optional<hsm::Difference> change;
  if (parent) change = hsm::difference(parent->chart, subject.chart);
  for (const std::string& line :
       draw_tree(subject.chart, {.difference = change ? &*change : nullptr}, paint)) {
    text += line + "\n";
  }
  if (parent && change) text += changes_since(*parent, *change, paint);
  print_painted(text);
}

void perform_show(const Arguments& arguments, Worlds worlds) {
  const bool names_format = arguments.json || arguments.text("--format");
  if (names_format && arguments.flag("--tree")) {
    throw InputError("--tree is for people, and not a format; drop it, or --format and --json");
  }
  if (!names_format && (arguments.flag("--tree") || output_is_terminal())) {
    return show_tree(open_declared(*arguments.text("SOURCE"), arguments, worlds), arguments);
  }
  const std::string name = arguments.text("--format").value_or(arguments.json ? "json" : "chart");
  const hsm::Format& format = hsm::format_named(name);
  if (arguments.json && format.name != "json") {
    throw InputError(fmt::format("--json means --format json; drop it, or --format {}", name));
  }
  const Subject subject = open_declared(*arguments.text("SOURCE"), arguments, worlds);
  print_document(subject.run && format.name == "chart"
                     ? evolve::presentation_of(*subject.run).text(subject.chart)
                     : chart_text(subject.chart, format));
}

}  // namespace

Command show_command() {
  return {.name = "show",
          .summary = "Print a run's champion, or convert a chart",
          .parameters = {{"SOURCE", "", "A run's folder, or a chart file", Count::one},
                         generation_parameter(),
                         simplified_parameter(),
                         cell_parameter(),
                         format_parameter(),
                         {"--tree", "", "Draw a tree, as on a terminal, even in a pipe"},
                         declaring_config_parameter(),
                         structure_only_parameter()},
          .details =
              R"(On a terminal it draws a coloured tree, with the changes from the chart's parent.
In a pipe, or with --format chart, it prints the notation.

Examples:
  evochart show runs/chase-1
  evochart show runs/chase-1 --generation 20
  evochart show runs/chase-1 --generation 20 --simplified
  evochart show runs/roster-1 --cell 3,1
  evochart show configs/charts/bob.chart --format json > bob.json)",
          .perform = perform_show};
}

}  // namespace evochart::app
