// `evochart view`: shows runs in a browser, served on loopback or as one file.
#include <mutex>
#include <shared_mutex>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/serving.hpp"
#include "app/console.hpp"
#include "app/editor/run_editors.hpp"
#include "app/long_step.hpp"
#include "app/program_name.hpp"
#include "app/runs/folder.hpp"
#include "app/view/documents.hpp"
#include "app/view/report.hpp"
#include "platform/files.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

std::vector<RunView> open_views(const std::vector<std::string>& folders, Worlds worlds,
                                const evolve::Resources& resources) {
  std::vector<RunView> runs;
  std::map<std::string, int> uses;
  for (const std::string& folder : folders) {
    runs.push_back(view_of_folder(run_folder(folder), worlds, resources));
    ++uses[runs.back().name];
  }
  for (RunView& run : runs) {
    if (uses[run.name] > 1) run.name = run.folder.string();
  }
  return runs;
}

// Follows links, as the file is replaced by a rename.
std::filesystem::path report_destination(const std::string& file) {
  std::error_code failure;
  std::filesystem::path path = weakly_canonical(std::filesystem::absolute(file), failure);
  if (failure) throw InputError({file}, "cannot write here: " + failure.message());
  if (is_run_data(file) || is_run_data(path)) {
    throw InputError({file}, "this name belongs to a run's own data; give --html another");
  }
  if (!path.has_filename() || (exists(path, failure) && !is_regular_file(path, failure))) {
    throw InputError({file}, "this is not a plain file; give --html a name such as report.html");
  }
  if (!is_directory(path.parent_path(), failure)) {
    throw InputError({file}, "its folder does not exist; make that first");
  }
  return path;
}

void serve_views(std::vector<RunView> runs, const Arguments& arguments, Worlds worlds,
                 const evolve::Resources& resources) {
  std::shared_mutex mutex;
  const auto get = [&](const std::string& path) -> Reply {
    constexpr std::string_view data = "/data/";
    if (path == "/") return {.type = "text/html", .body = web::viewer_page()};
    // The page learns of everything else from the index, so that is when to look for news.
    if (path == "/data/index") {
      const std::scoped_lock lock(mutex);
      for (RunView& run : runs) refresh(run, worlds, resources);
    }
    const std::shared_lock lock(mutex);
    std::optional<std::string> document;
    if (path.starts_with(data)) document = document_at(runs, path.substr(data.size()));
    if (!document) return {.status = 404, .body = "There is no such document.\n"};
    return {.type = "application/json", .body = std::move(*document)};
  };
  RunEditors editors(worlds, resources, [&](std::size_t run) -> std::shared_ptr<const Setup> {
    const std::shared_lock lock(mutex);
    return run < runs.size() && is_editable(runs[run]) ? runs[run].setup : nullptr;
  });
  serve_until_interrupted(
      {.get =
           [&](const std::string& path) {
             return path.starts_with(RunEditors::prefix) ? editors.get(path) : get(path);
           },
       .post = [&](const std::string& path,
                   const std::string& body) { return editors.post(path, body); },
       .get_without_token = get},
      arguments, resources);
}

void perform_view(const Arguments& arguments, Worlds worlds) {
  const std::vector<std::string> folders = arguments.all("DIR");
  if (folders.empty()) {
    throw InputError(fmt::format("name a run's folder; see '{} view --help'", program_path()));
  }
  const std::optional<std::string> file = arguments.text("--html");
  if (file && arguments.flag("--port")) {
    throw InputError("--html writes a file and serves nothing; drop it, or --port");
  }
  const evolve::Resources resources = claim_resources(arguments);
  const auto open = [&] {
    return abandonable("scoring the champions",
                       [&] { return open_views(folders, worlds, resources); });
  };
  if (!file) return serve_views(open(), arguments, worlds, resources);
  const std::filesystem::path destination = report_destination(*file);
  std::vector<RunView> runs = open();
  const std::string page =
      abandonable("making the report", [&] { return report_page(std::move(runs), resources); });
  platform::replace_file(destination, page);
  if (arguments.json) return print_json({{"file", *file}, {"bytes", page.size()}});
  print(*file + "\n");
}

}  // namespace

Command view_command() {
  return {.name = "view",
          .summary = "Watch runs in a browser: curves, charts and replays",
          .parameters = {{"DIR", "", "Runs' folders; they may still be going", Count::any},
                         {"--html", "FILE", "Write one file that works offline, and serve nothing"},
                         port_parameter(),
                         no_open_parameter(),
                         threads_parameter()},
          .details = R"(Serves this machine alone, until Ctrl-C. Over ssh, forward the same port:
ssh -L 8080:127.0.0.1:8080, then --port 8080. Edit opens a chart in the
editor, which saves charts and runs in the current folder.

Examples:
  evochart view runs/chase-1
  evochart view runs/chase-1 runs/chase-2
  evochart view runs/chase-1 --html chase.html)",
          .perform = perform_view};
}

}  // namespace evochart::app
