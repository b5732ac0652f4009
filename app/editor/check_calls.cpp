// `check`: what a text means, and what is wrong with it. `difference` and `changes`: how two texts
// differ.
#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/chart_changes.hpp"
#include "app/editor/request.hpp"
#include "app/editor/sliders.hpp"
#include "app/findings.hpp"
#include "app/view/chart_json.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"
#include "hsm/formats/syntax/numbers.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::app {
namespace {

// A tenth of what `evochart check` spends, since this runs on each keystroke.
constexpr std::uint64_t analysis_budget = 2'000'000;

void write_given_arguments(hsm::JsonWriter& json, const hsm::State& state) {
  json.list(state.activities, [&](const hsm::Activity& activity) {
    for (const hsm::Argument& argument : activity.arguments) {
      json.object("activity", activity.name, "name", argument.name, "value",
                  hsm::write_constant(argument.constant));
    }
  });
}

void write_editable_parts(hsm::JsonWriter& json, const hsm::Chart& chart,
                          const sim::Palette& palette) {
  json.open('{');
  json.list("states", chart.states(), [&](const hsm::State& state) {
    json.object("line", state.origin.line, "entry", hsm::write_actions(state.entry), "exit",
                hsm::write_actions(state.exit), "arguments",
                [&] { write_given_arguments(json, state); });
  });
  json.list("transitions", chart.transitions(), [&](const hsm::Transition& transition) {
    json.object(
        "line", transition.origin.line, "events", transition.events, "delay",
        transition.after > 0 ? hsm::write_delay(transition.after, transition.written_delay) : "",
        "when", transition.when, "guard",
        transition.guard ? hsm::write_expression(*transition.guard) : "", "actions",
        hsm::write_actions(transition.actions), "kind", hsm::kind_name(transition.kind));
  });
  json.members("sliders", [&] { write_sliders(json, chart, palette); });
  json.close('}');
}

// An error tells only its line, which belongs to the nearest state above it.
Findings::Warning placed_in(const hsm::Chart& chart, const InputError& error) {
  Findings::Warning problem{error.where(), error.message()};
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
    if (chart.state(id).origin.line <= error.where().line) problem.state = id;
  }
  for (hsm::TransitionId id = 0; id < chart.transitions().size(); ++id) {
    if (chart.transition(id).origin.line == error.where().line) problem.transition = id;
  }
  return problem;
}

void write_problem(hsm::JsonWriter& json, std::string_view severity,
                   const Findings::Warning& problem, const hsm::Chart* chart) {
  json.object(
      "severity", severity, "message", problem.message, "line", problem.where.line, "column",
      problem.where.column, "state",
      problem.state == hsm::none ? std::nullopt : std::optional(chart->state(problem.state).name),
      "transition",
      problem.transition == hsm::none ? std::nullopt : std::optional(problem.transition));
}

}  // namespace

void write_checked(hsm::JsonWriter& json, const std::string& text, const EditorContext& context) {
  std::optional<hsm::Chart> chart;
  try {
    chart = chart_of_text(text);
  } catch (const InputError& error) {
    return json.object("chart", std::nullopt, "playable", false, "problems", [&] {
      json.tuple([&] { write_problem(json, "error", {error.where(), error.message()}, nullptr); });
    });
  }
  const sim::Palette palette = context.setup->palette();
  std::vector<InputError> errors = sim::missing_names(palette, *chart);
  hsm::AnalysisOptions options{.budget = analysis_budget};
  // Analysis would take a sense that is not declared for a guard, which is 0 or 1.
  hsm::Chart declared = *chart;
  try {
    declared = sim::with_senses(palette, *chart);
    if (errors.empty()) {
      sim::adopt(palette, *chart);
      options.events = sim::world_events(palette);
      for (const hsm::Sequence& sequence : palette.sequences) {
        options.events->push_back(sequence.name);
      }
    }
  } catch (const InputError& error) {
    if (errors.empty()) errors.push_back(error);
  }
  Findings findings;
  findings.add(declared, options);

  json.open('{');
  json.key("chart");
  json.open('{');
  write_chart_members(json, *chart);
  json.members("parts", [&] { write_editable_parts(json, *chart, palette); });
  json.close('}');
  json.members("playable", errors.empty());
  json.key("problems");
  json.open('[');
  for (const InputError& error : errors) {
    write_problem(json, "error", placed_in(*chart, error), &*chart);
  }
  for (const auto& warning : findings.warnings()) write_problem(json, "warning", warning, &*chart);
  json.close(']');
  json.close('}');
}

void add_check_calls(Calls& calls, const EditorContext& context) {
  calls["check"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    write_checked(answer, request.at("text"), context);
  };
  calls["difference"] = [](const Json& request, hsm::JsonWriter& answer) {
    write_difference(answer, chart_of_text(request.at("before")),
                     chart_of_text(request.at("after")));
  };
  calls["changes"] = [](const Json& request, hsm::JsonWriter& answer) {
    answer.object("summary", changes_between(chart_of_text(request.at("before")),
                                             chart_of_text(request.at("after"))));
  };
}

}  // namespace evochart::app
