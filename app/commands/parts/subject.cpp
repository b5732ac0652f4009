#include "app/commands/parts/subject.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/findings.hpp"
#include "app/long_step.hpp"
#include "app/program_name.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/roster.hpp"
#include "app/text.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/results/lineage.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/structure_only.hpp"
#include "hsm/formats/text.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/role_choice.hpp"
#include "sim/palette/senses.hpp"

namespace evochart::app {
namespace {

void warn_of_guard_arithmetic(const hsm::Chart& chart) {
  std::ranges::for_each(hsm::guard_arithmetic_warnings(chart), warn_once);
}

Setup find_setup(const evolve::RunFile* run, const Arguments& arguments, Worlds worlds,
                 const Overrides& overrides) {
  return abandonable(setting_up, [&] {
    if (const auto config = arguments.text("--config"))
      return set_up_from_file(*config, worlds, overrides);
    if (run != nullptr) return set_up_from_run(run->recipe(), run->folder(), worlds, overrides);
    return set_up(config_in({}, {}, worlds, overrides), worlds);
  });
}

}  // namespace

Subject open_subject(const std::string& path, const Arguments& arguments) {
  const std::optional<std::uint32_t> generation = arguments.generation("--generation");
  const std::optional<std::string> cell = arguments.text("--cell");
  const bool simplified = arguments.flag("--simplified");
  if (cell && generation) {
    throw InputError("--cell and --generation each pick a chart; drop one of them");
  }
  const std::filesystem::path folder = run_folder(path);
  if (std::error_code ignored; std::filesystem::is_directory(folder, ignored)) {
    evolve::RunFile run = read_run(folder);
    hsm::Chart chart = cell         ? cell_chart(run, *cell)
                       : generation ? run.best_chart(*generation)
                                    : evolve::champion_chart(run);
    if (generation && simplified)
      chart = evolve::simplified_best(chart, evolve::presentation_of(run));
    return {std::move(chart), std::move(run)};
  }
  const hsm::ChartPath named = hsm::split_chart_path(path);
  hsm::Chart chart = chart_from(hsm::read_file(named.file), named, arguments).chart;
  if (generation) throw InputError({path}, "--generation needs a run's folder, not a chart file");
  if (cell) throw InputError({path}, "--cell needs a run's folder, not a chart file");
  if (simplified) {
    throw InputError({path}, fmt::format("--simplified needs a run's folder. For a file, try:\n"
                                         "  {} simplify {}",
                                         program_path(), shell_path(path)));
  }
  return {.chart = std::move(chart)};
}

void check_without_world(const hsm::Chart& chart) {
  hsm::require_declarations(chart);
  warn_of_guard_arithmetic(chart);
}

Subject open_declared(const std::string& path, const Arguments& arguments, Worlds worlds) {
  Subject subject = open_subject(path, arguments);
  if (const std::optional<std::string> config = arguments.text("--config")) {
    const Setup setup =
        abandonable(setting_up, [&] { return set_up_from_file(*config, worlds, {}); });
    // Declarations are all that is wanted here, so any role's will do.
    const sim::Roles* roles = setup.world->roles();
    const sim::Role* other =
        roles != nullptr ? sim::other_role_for(*roles, subject.chart, roles->evolving()) : nullptr;
    subject.chart = sim::adopt(other != nullptr ? other->palette : setup.palette(), subject.chart);
  }
  check_without_world(subject.chart);
  return subject;
}

Setup setup_to_play(const Subject& subject, const Arguments& arguments, Worlds worlds) {
  return setup_to_play(subject, arguments, worlds, arguments.assignments());
}

Setup setup_to_play(const Subject& subject, const Arguments& arguments, Worlds worlds,
                    const Overrides& overrides) {
  Setup setup = find_setup(subject.run ? &*subject.run : nullptr, arguments, worlds, overrides);
  if (const sim::Roles* roles = setup.world->roles())
    sim::refuse_other_roles(*roles, subject.chart);
  // A misspelt sense passes for a guard, and has an error of its own to come.
  if (sim::missing_names(setup.palette(), subject.chart).empty()) {
    warn_of_guard_arithmetic(sim::with_senses(setup.palette(), subject.chart));
  }
  return setup;
}

Setup setup_without_run(const Arguments& arguments, Worlds worlds) {
  return find_setup(nullptr, arguments, worlds, arguments.assignments());
}

ReadChart chart_from(std::string_view bytes, const hsm::ChartPath& path,
                     const Arguments& arguments) {
  hsm::Reading reading{.structure_only = arguments.flag("--structure-only"),
                       .diagram = path.diagram};
  try {
    hsm::Chart chart = hsm::read_chart(bytes, path.file, reading);
    for (const std::string& note : reading.notes) warn_once(note);
    return {std::move(chart), std::move(reading.notes)};
  } catch (const hsm::PartlyReadable& refusal) {
    // A pipe cannot be read again.
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path.file, ignored) || path.file.starts_with("/dev/"))
      throw;
    const std::string named = path.diagram.empty() ? path.file : path.file + "#" + path.diagram;
    throw InputError(refusal.where(),
                     fmt::format("{} Try:\n  {} show {} --structure-only", refusal.message(),
                                 program_path(), shell_path(named)));
  }
}

Parameter source_parameter() {
  return {"SOURCE", "", "A run's folder, for its champion, or a chart file", Count::one};
}

Parameter playing_config_parameter() {
  return {"--config", "CONFIG", "The world to play in, as for `score`"};
}

Parameter generation_parameter() {
  return {"--generation", "G", "The best chart of that generation of the run, counting from 0"};
}

Parameter simplified_parameter() {
  return {"--simplified", "", "That chart without its dead parts, and with its states named"};
}

Parameter cell_parameter() {
  return {"--cell", "X,Y", "The chart in that cell of the run's roster, counting from 0"};
}

Parameter declaring_config_parameter() {
  return {"--config", "CONFIG",
          "Declare the senses, tick length and channels as this world has them"};
}

Parameter structure_only_parameter() {
  return {"--structure-only", "",
          "Load another tool's chart for drawing, and list what is dropped"};
}

}  // namespace evochart::app
