// `evochart edit`: serves the editor on loopback.
#include <fmt/format.h>

#include "app/commands/command.hpp"
#include "app/commands/parts/serving.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/editor/chart_folder.hpp"
#include "app/editor/editor.hpp"
#include "app/editor/game/link.hpp"
#include "app/runs/folder.hpp"
#include "hsm/formats/foreign.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "sim/godot/godot.hpp"

namespace evochart::app {
namespace {

// A run's chart is a copy to save, and never the run's own file.
void start_from_run(EditorContext& context, const std::string& source, const Arguments& arguments) {
  const Subject subject = open_subject(source, arguments);
  const std::string which = arguments.flag("--generation")
                                ? "g" + *arguments.text("--generation")
                                : arguments.text("--cell").value_or("champion");
  context.path =
      fmt::format("{}-{}.chart", canonical(run_folder(source)).filename().string(), which);
  context.text = hsm::write_notation(subject.chart);
  context.setup = std::make_shared<Setup>(setup_to_play(subject, arguments, context.worlds));
}

// If it has any, the page can show that, whatever has become of the file.
bool has_unsaved_work(const std::string& source) {
  std::error_code failure;
  const std::filesystem::path file =
      weakly_canonical(std::filesystem::absolute(source, failure), failure);
  return !failure && DraftFiles(file.parent_path(), file.filename().string()).has_text();
}

void start_from_file(EditorContext& context, const std::string& source,
                     const Arguments& arguments) {
  if (arguments.flag("--generation") || arguments.flag("--cell")) {
    throw InputError({source}, "--generation and --cell need a run's folder");
  }
  std::error_code failure;
  const std::string named = hsm::split_chart_path(source).file;
  const std::filesystem::path file = weakly_canonical(std::filesystem::absolute(named), failure);
  if (failure || !is_directory(file.parent_path(), failure)) {
    throw InputError({source}, "its folder does not exist; make that first");
  }
  context.folder = file.parent_path();
  context.path = file.filename().string() + source.substr(named.size());
  // A file that the page could not show is refused here, where the user is looking.
  try {
    if (!has_unsaved_work(source)) ChartFolder(context.folder).open(context.path);
  } catch (const InputError& refusal) {
    if (!is_regular_file(file, failure)) throw;
    hsm::refuse_foreign_format(hsm::read_file(file), named, hsm::Wanted::chart, refusal);
    throw;
  }
  context.setup = std::make_shared<Setup>(setup_without_run(arguments, context.worlds));
}

void perform_edit(const Arguments& arguments, Worlds worlds) {
  EditorContext context{.folder = canonical(std::filesystem::current_path()),
                        .worlds = worlds,
                        .resources = claim_resources(arguments)};
  const std::string source = arguments.text("CHART").value_or("untitled.chart");
  std::error_code ignored;
  if (is_directory(run_folder(source), ignored) && !has_unsaved_work(source)) {
    start_from_run(context, source, arguments);
  } else {
    start_from_file(context, source, arguments);
  }
  if (const sim::GodotGame* game = sim::godot_game_in(*context.setup->world)) {
    context.game = std::make_shared<GameLink>(game->project(), context.setup->palette());
  }
  const auto invite_game = [game = context.game](const std::string& address) {
    if (game) game->invite(address);
  };
  const evolve::Resources resources = context.resources;
  const Editor editor(std::move(context));
  serve_until_interrupted(
      {.ready = invite_game,
       .get = [&](const std::string& path) { return editor.get(path); },
       .post = [&](const std::string& path,
                   const std::string& body) { return editor.post(path, body); }},
      arguments, resources);
}

}  // namespace

Command edit_command() {
  return {
      .name = "edit",
      .summary = "Draw a chart in a browser, watch it play, and evolve it",
      .parameters = {{"CHART", "", "A chart file, which need not exist yet, or a run's folder"},
                     {"--config", "CONFIG",
                      "The world to play in (default: the run's own, else the default world)"},
                     generation_parameter(),
                     simplified_parameter(),
                     cell_parameter(),
                     port_parameter(),
                     no_open_parameter(),
                     threads_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details = R"(Serves this machine alone, until Ctrl-C. The page can reach only the charts in
CHART's folder and below it; with no CHART, or a run, that is the current folder.
If the world is a Godot game, it also shows that game while it runs from Godot's editor,
and saving swaps the chart into it.

Examples:
  evochart edit
  evochart edit guard/start.chart --config guard/evochart.toml
  evochart edit runs/chase-1 --generation 20)",
      .perform = perform_edit};
}

}  // namespace evochart::app
