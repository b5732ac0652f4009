// `evochart check`: validates a config, a chart or a map, and previews it.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/chart_size.hpp"
#include "app/commands/command.hpp"
#include "app/commands/parts/check_map.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/console.hpp"
#include "app/findings.hpp"
#include "app/long_step.hpp"
#include "app/runs/plan_text.hpp"
#include "app/runs/try_out.hpp"
#include "app/setup.hpp"
#include "app/text.hpp"
#include "evolve/run/trust.hpp"
#include "evolve/search/cost.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/foreign.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/syntax/numbers.hpp"
#include "sim/maps/load.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/names.hpp"
#include "sim/palette/role_choice.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::app {
namespace {

constexpr double long_run_seconds = 300;

enum class FileKind : std::uint8_t { config, chart, map };

// A line that starts with '#' tells nothing: it is a comment, or a row of a map.
FileKind kind_by_content(std::string_view text) {
  for (const hsm::Format& format : hsm::formats()) {
    if (format.recognises != nullptr && format.recognises(text)) return FileKind::chart;
  }
  while (!text.empty()) {
    const std::string_view whole = text.substr(0, text.find('\n'));
    text.remove_prefix(std::min(whole.size() + 1, text.size()));
    const std::string_view line = hsm::trimmed(whole);
    if (line.empty() || line.starts_with('#')) continue;
    if (line.starts_with('[') || line.find('=') < line.find(':')) return FileKind::config;
    return line.find(':') != std::string_view::npos ? FileKind::chart : FileKind::map;
  }
  return FileKind::map;
}

FileKind kind_of_file(const std::string& file, std::string_view bytes) {
  const std::string extension = hsm::lower_case(std::filesystem::path(file).extension().string());
  if (extension == ".toml") return FileKind::config;
  if (extension == ".map" || extension == ".tmx" || extension == ".tmj") return FileKind::map;
  const std::string text = hsm::decode_text(bytes, file);
  if (sim::is_tiled_document(text)) return FileKind::map;
  if (hsm::format_of_file(file) != nullptr) return FileKind::chart;
  if (std::ranges::count(text, 'S') == 1 &&
      text.find_first_not_of("S#. \t\n") == std::string::npos) {
    throw InputError({file}, "this is an ant's trail; check a config that names it in world.trail");
  }
  return kind_by_content(text);
}

std::string repeatability_text(const evolve::RepeatabilityCheck& trial,
                               const sim::Palette& palette) {
  std::string text;
  const auto list = [&](const std::string& title, const auto& things) {
    std::vector<std::string> names;
    names.reserve(things.size());
    for (const auto& thing : things) {
      if constexpr (requires { sim::caption(thing); }) {
        names.push_back(sim::caption(thing));
      } else {
        names.push_back(thing.name);
      }
    }
    if (!names.empty()) text += fmt::format("  {}: {}\n", title, fmt::join(names, ", "));
  };
  list("events", palette.events);
  list("guards", palette.guards);
  list("senses", palette.senses);
  for (const sim::Channel& channel : palette.channels) {
    list(palette.channels.size() > 1 ? "activities on " + channel.name : "activities",
         channel.activities);
  }
  list("actions", palette.actions);
  list("metrics", palette.metrics);
  if (palette.tick_seconds > 0)
    text += "  tick: " + hsm::write_tick_length(palette.tick_seconds) + "\n";
  return text + fmt::format("  played {} several times, with {} results; it draws {}\n",
                            counted(trial.episodes, "episode"),
                            trial.repeatable ? "the same" : "different",
                            trial.draws ? "frames" : "no frames");
}

void check_config(const std::string& file, const Setup& setup, Worlds worlds, bool as_json) {
  const evolve::Options& options = setup.options;
  const std::string& world = setup.settings.text(kind_key);
  const evolve::Recipe recipe = evolve::recipe_for(setup);
  Findings findings;
  findings.add_notes(options.start_notes);
  for (const hsm::Chart& chart : options.start) {
    findings.add(chart, {.events = sim::world_events(setup.world->palette())});
  }
  findings.warn();
  std::optional<evolve::RepeatabilityCheck> trial;
  Json program;
  if (evolve::starts_program(setup.settings)) {
    const LongStep step("trying out the world's program");
    const Setup second = set_up(setup.settings, worlds, setup.inputs);
    trial = try_out(setup, second);
    program = {
        {"repeatable", trial->repeatable}, {"draws", trial->draws}, {"warnings", trial->warnings}};
  }
  const evolve::Cost cost = abandonable(
      "estimating the cost", [&] { return evolve::estimate_cost(*setup.world, options, {}); });
  const bool endless = options.stop.generations == evolve::StoppingRules::endless;
  if (as_json) {
    Json estimate = {{"ticks", cost.ticks ? Json(std::llround(*cost.ticks)) : Json()},
                     {"ticks_an_episode", cost.ticks_an_episode}};
    if (trial)
      estimate.update({{"seconds", cost.seconds}, {"ticks_a_second", cost.ticks_a_second}});
    return print_json(
        findings.added_to({{"kind", "config"},
                           {"world", world},
                           {"description", setup.world->describe()},
                           {"program", program},
                           {"seed", options.seed},
                           {"population", options.population},
                           {"generations", endless ? Json() : Json(options.stop.generations)},
                           {"episodes", options.episodes},
                           {"estimate", estimate},
                           {"resolved", recipe.config}}));
  }
  std::string text = fmt::format("{}: a valid config\nworld: {}\n", file, world);
  for (const std::string& line : setup.world->describe()) text += fmt::format("  {}\n", line);
  if (trial) text += repeatability_text(*trial, setup.world->palette());
  for (const std::string& line : goal_lines(setup)) text += line + "\n";
  text += fmt::format("search: {} of {}, {} each{}, seed {}\n",
                      endless ? "generations" : counted(options.stop.generations, "generation"),
                      charts_text(options), episodes_text(options), budget_text(options.stop),
                      options.seed);
  text += fmt::format("start: {}\n", options.start.empty()
                                         ? "random charts"
                                         : counted(options.start.size(), "given chart"));
  text += fmt::format("cost: {}about {} ticks in an episode\n",
                      cost.ticks ? fmt::format("roughly {} ticks in all, and ",
                                               rough_count(evolve::rounded(*cost.ticks, 2)))
                                 : "",
                      rough_count(cost.ticks_an_episode));
  print(text);
  // It differs from one time to the next, so it stays out of the results.
  log_info(
      fmt::format("time: roughly {} here{}, at {} ticks a second{}", clock_text(cost.seconds),
                  std::isfinite(options.stop.target_score) ? " if it never reaches its target" : "",
                  rough_count(evolve::rounded(cost.ticks_a_second, 2)),
                  cost.seconds > long_run_seconds && !endless
                      ? "; evolution.steps or evolution.seconds sets a budget"
                      : ""));
}

hsm::Chart adopt_or_list_missing(const sim::Palette& palette, const hsm::Chart& chart) {
  const std::vector<InputError> missing = sim::missing_names(palette, chart);
  for (std::size_t at = 0; at + 1 < missing.size(); ++at) log_error(missing[at].what());
  if (!missing.empty()) throw InputError(missing.back());
  return sim::adopt(palette, chart);
}

void check_chart(const std::string& file, const hsm::Chart& chart, const Findings& findings,
                 bool as_json) {
  findings.warn();
  if (as_json) {
    Json result = {{"kind", "chart"}};
    result.update(size_json(chart));
    return print_json(findings.added_to(std::move(result)));
  }
  print(fmt::format("{}: a valid chart of {}\n\n{}", file, size_in_words(chart),
                    hsm::write_notation(chart)));
}

void check_file(const std::string& bytes, const hsm::ChartPath& path, const Arguments& arguments,
                Worlds worlds) {
  const std::string& file = path.file;
  const std::optional<std::string> config = arguments.text("--config");
  const Overrides overrides = arguments.assignments();
  const FileKind kind = path.diagram.empty() ? kind_of_file(file, bytes) : FileKind::chart;
  if (config && kind != FileKind::chart) {
    throw InputError({file}, "this is not a chart, so leave out --config");
  }
  if (kind == FileKind::map) return check_map(bytes, file, overrides, arguments.json);
  if (!overrides.empty() && !config && kind != FileKind::config) {
    throw InputError({file}, "this is not a config, so --set has nothing to change");
  }
  if (kind == FileKind::config) {
    const Setup setup = abandonable(
        setting_up, [&] { return set_up(config_in(bytes, file, worlds, overrides), worlds); });
    return check_config(file, setup, worlds, arguments.json);
  }
  const auto [chart, notes] = chart_from(bytes, path, arguments);
  Findings findings;
  findings.add_notes(notes);
  if (config) {
    const Setup setup = set_up_from_file(*config, worlds, overrides);
    if (const sim::Roles* roles = setup.world->roles()) sim::refuse_other_roles(*roles, chart);
    const sim::Palette palette = setup.palette();
    findings.add(adopt_or_list_missing(palette, chart), {.events = sim::world_events(palette)});
  } else {
    hsm::require_declarations(chart);
    findings.add(chart, {});
  }
  check_chart(*arguments.text("FILE"), chart, findings, arguments.json);
}

void perform_check(const Arguments& arguments, Worlds worlds) {
  const hsm::ChartPath path = hsm::split_chart_path(*arguments.text("FILE"));
  const std::string bytes = hsm::read_file(path.file);
  hsm::naming_foreign_formats(bytes, path.file, hsm::Wanted::anything,
                              [&] { check_file(bytes, path, arguments, worlds); });
}

}  // namespace

Command check_command() {
  return {
      .name = "check",
      .summary = "Validate and preview a config, a chart or a map",
      .parameters = {{"FILE", "", "Its kind is told by its extension, else by its content",
                      Count::one},
                     {"--config", "CONFIG", "For a chart: also check its names against this world"},
                     structure_only_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details = R"(Warns of states that cannot be reached, transitions that can never fire, and
guards that are used as numbers. FILE#2 or FILE#TITLE picks a diagram of a document.
Estimates what a config's run will cost.
Tries out an external world's program, and warns if one seed gives two results.

Examples:
  evochart check configs/chase.toml
  evochart check configs/charts/bob.chart --config configs/chase.toml
  evochart check level.tmx --set world.walls=Walls)",
      .perform = perform_check};
}

}  // namespace evochart::app
