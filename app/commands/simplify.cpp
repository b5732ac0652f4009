// `evochart simplify`: prints a smaller chart that behaves the same, or scores nearly the same.

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/chart_size.hpp"
#include "app/commands/command.hpp"
#include "app/commands/parts/format.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/console.hpp"
#include "app/long_step.hpp"
#include "evolve/results/presentation.hpp"
#include "evolve/results/prune.hpp"
#include "hsm/ascii.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::app {
namespace {

std::optional<double> tolerance_argument(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.text("--tolerance");
  if (!text) return std::nullopt;
  const auto value = hsm::parse_number<double>(*text);
  if (value && *value >= 0 && *value <= evolve::max_tolerance) return value;
  throw InputError(fmt::format("--tolerance must be a score from 0 to {}, such as 0.01, not '{}'",
                               evolve::max_tolerance, *text));
}

struct Simplified {
  hsm::Chart chart;
  /// Only with a tolerance.
  std::optional<evolve::Pruned> scores;
};

hsm::Chart simplify_in_world(const hsm::Chart& chart, const Setup& setup) {
  // A transition on an event that this world lacks is dead here, and so no error.
  const hsm::SimplifyOptions options = evolve::simplify_options(*setup.world, setup.options);
  hsm::Draft draft = chart.draft();
  sim::declare_sequences(setup.palette(), draft);
  sim::declare_senses(setup.palette(), draft);
  const hsm::Chart live =
      hsm::simplify(hsm::Chart(std::move(draft)), {options.events, options.locked, false});
  const hsm::Chart simple =
      hsm::simplify(sim::adopt(setup.palette(), live), {options.events, options.locked, false});
  return evolve::presentation_of(setup.palette(), setup.options).named(simple);
}

Simplified simplify_subject(Subject& subject, const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const std::optional<double> tolerance = tolerance_argument(arguments);
  if (!subject.run && !tolerance && !arguments.flag("--config") && !arguments.flag("--set")) {
    check_without_world(subject.chart);
    return {abandonable("simplifying", [&] { return hsm::simplify(subject.chart); })};
  }
  Setup setup = setup_to_play(subject, arguments, worlds);
  // The config's starting charts need be no kin of a chart from a file.
  if (!subject.run) setup.options.start.clear();
  setup.options.only_numbers = false;
  subject.run.reset();
  if (!tolerance)
    return {abandonable("simplifying", [&] { return simplify_in_world(subject.chart, setup); })};
  setup.options.tolerance = *tolerance;
  const evolve::Pruned pruned =
      evolve::prune(sim::adopt(setup.palette(), subject.chart), *setup.world, setup.options,
                    LongStep("pruning").counting(resources));
  return {pruned.chart, pruned};
}

void perform_simplify(const Arguments& arguments, Worlds worlds) {
  const hsm::Format& format = chosen_format(arguments);
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  // From the chart as it evolved, so that this loss is not added to that of the run's own pruning.
  if (subject.run && !arguments.flag("--generation")) {
    subject.chart = subject.run->best_chart(subject.run->champion().number);
  }
  const auto [chart, scores] = simplify_subject(subject, arguments, worlds);
  const std::string text = chart_text(chart, format);
  log_info(fmt::format("from {} to {}, {}", size_in_words(subject.chart), size_in_words(chart),
                       scores ? fmt::format("and from {:.4f} to {:.4f} on validation episodes",
                                            scores->before, scores->after)
                              : "with the same behaviour"));
  if (!arguments.json) return print_document(text);
  Json result = size_json(chart);
  result["chart"] = text;
  result["unsimplified"] = size_json(subject.chart);
  if (scores) {
    result["validation"] = scores->after;
    result["unsimplified"]["validation"] = scores->before;
  }
  print_json(result);
}

}  // namespace

Command simplify_command() {
  return {.name = "simplify",
          .summary = "Print a smaller chart that does the same",
          .parameters = {{"SOURCE", "",
                          "A run's folder, for its champion as it evolved, or a chart file",
                          Count::one},
                         generation_parameter(),
                         {"--config", "CONFIG", "The world that the chart is for"},
                         {"--tolerance", "T",
                          "Also drop parts, losing at most this score on validation episodes"},
                         format_parameter(),
                         threads_parameter(),
                         set_parameter(),
                         trust_parameter()},
          .details = R"(Without --tolerance the behaviour provably stays the same.
States called S1, S2 and so on are named after what they do.

Examples:
  evochart simplify configs/charts/bob.chart
  evochart simplify runs/chase-1 --tolerance 0.02 > small.chart)",
          .perform = perform_simplify};
}

}  // namespace evochart::app
