// `evochart trace`: shows what a chart does for a list of events and waits.
#include "hsm/analysis/trace.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/console.hpp"
#include "hsm/ascii.hpp"

namespace evochart::app {
namespace {

// A chart may rightly ignore an event or a guard, but more often its name was mistyped.
void warn_of_unused(std::string_view what, const std::string& name, const hsm::Names& names) {
  std::vector<std::string> known;
  for (std::uint32_t id = 0; id < names.size(); ++id) {
    if (names[id] != "*") known.emplace_back(names[id]);
  }
  log_warning(fmt::format("the chart names no {} '{}'{}", what, name, suggestion(name, known)));
}

hsm::GuardValues guard_values(const Arguments& arguments, const hsm::Chart& chart) {
  hsm::GuardValues guards;
  for (const Override& given : arguments.assignments()) {
    const std::string_view value = hsm::trimmed(given.value);
    if (value != "true" && value != "false") {
      throw InputError({given.flag},
                       fmt::format("{} must be true or false, not '{}'", given.key, value));
    }
    if (chart.index().guards.find(given.key) == hsm::none) {
      warn_of_unused("guard", given.key, chart.index().guards);
    }
    guards[given.key] = value == "true";
  }
  return guards;
}

std::vector<hsm::TraceStep> trace_steps(const Arguments& arguments, const hsm::Chart& chart) {
  std::vector<hsm::TraceStep> steps;
  for (const std::string& text : arguments.all("STEP")) {
    const hsm::TraceStep& step = steps.emplace_back(hsm::parse_step(text, chart));
    const std::size_t sign = step.event.find('=');
    if (sign != std::string::npos && chart.find_event(step.event) == hsm::any_event) {
      log_warning(fmt::format("the chart declares no sense '{}', so '{}' is sent as an event",
                              step.event.substr(0, sign), step.event));
    } else if (!step.event.empty() && chart.find_event(step.event) == hsm::any_event) {
      warn_of_unused("event", step.event, chart.index().events);
    }
  }
  return steps;
}

Json trace_json(const std::vector<hsm::TraceEntry>& entries, const hsm::Chart& chart) {
  Json list = Json::array();
  for (const hsm::TraceEntry& entry : entries) {
    Json variables = Json::object();
    for (std::size_t at = 0; at < entry.variables.size(); ++at) {
      variables[chart.variables()[at].name] = entry.variables[at];
    }
    list.push_back({{"input", entry.input},
                    {"active", entry.active},
                    {"exited", entry.exited},
                    {"entered", entry.entered},
                    {"actions", entry.actions},
                    {"activities", entry.activities},
                    {"variables", std::move(variables)}});
    if (chart.index().has_arguments) list.back()["arguments"] = entry.arguments;
  }
  return list;
}

std::vector<std::string> with_arguments(const hsm::TraceEntry& entry) {
  std::vector<std::string> texts = entry.activities;
  for (std::string& text : texts) {
    const auto given = entry.arguments.find(text);
    if (given == entry.arguments.end()) continue;
    std::vector<std::string> parts;
    for (const auto& [name, value] : given->second) {
      parts.push_back(fmt::format("{} = {}", name, value));
    }
    text += fmt::format("({})", fmt::join(parts, ", "));
  }
  return texts;
}

std::string trace_text(const std::vector<hsm::TraceEntry>& entries, const hsm::Chart& chart) {
  std::string text;
  const auto line = [&](std::string_view label, const std::vector<std::string>& names) {
    if (!names.empty()) text += fmt::format("  {:<11}{}\n", label, fmt::join(names, ", "));
  };
  for (const hsm::TraceEntry& entry : entries) {
    std::vector<std::string> variables;
    for (std::size_t at = 0; at < entry.variables.size(); ++at) {
      variables.push_back(fmt::format("{} = {}", chart.variables()[at].name, entry.variables[at]));
    }
    text += (entry.input.empty() ? "(start)" : entry.input) + "\n";
    line("exited", entry.exited);
    line("entered", entry.entered);
    line("actions", entry.actions);
    line("active", entry.active);
    line("doing", with_arguments(entry));
    line("variables", variables);
  }
  return text;
}

void perform_trace(const Arguments& arguments, Worlds worlds) {
  const hsm::Chart chart = open_declared(*arguments.text("CHART"), arguments, worlds).chart;
  const hsm::GuardValues guards = guard_values(arguments, chart);
  const std::vector<hsm::TraceEntry> entries =
      hsm::trace(hsm::Program(chart), trace_steps(arguments, chart), guards);
  if (arguments.json) return print_json(trace_json(entries, chart));
  print(trace_text(entries, chart));
}

}  // namespace

Command trace_command() {
  return {
      .name = "trace",
      .summary = "Step through a chart by hand",
      .parameters = {{"CHART", "", "A chart file, or a run's folder for its champion", Count::one},
                     {"STEP", "", "An event's name, +N to wait N ticks, or SENSE=VALUE",
                      Count::any},
                     {"--set", "GUARD=true", "A guard not set is false; repeatable", Count::any},
                     declaring_config_parameter()},
      .details = R"(Examples:
  evochart trace configs/charts/bob.chart ann_near ann_seen shot +20
  evochart trace configs/charts/ambush.chart --set ann_visible=true ann_steps=9 +1 ann_steps=3 +1
  evochart trace configs/charts/combat.chart spawned_combat turn_started --set players_turn=true)",
      .perform = perform_trace};
}

}  // namespace evochart::app
