#include "sim/godot/engine.hpp"

#include <array>
#include <cstdlib>
#include <mutex>
#include <sstream>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "sim/external/program.hpp"
#include "sim/godot/godot.hpp"
#include "sim/quoting.hpp"

namespace evochart::sim::godot {
namespace {

namespace fs = std::filesystem;
using external::Launch;

constexpr std::string_view script_alarm = "SCRIPT ERROR:";
constexpr std::size_t most_quoted_lines = 16;
constexpr int oldest_minor_version = 4;

// Of script errors only the first, as the others tend to follow from it. Of a crash, all but the
// engine's own frames. Neither has the addon's frames.
std::string digest(std::string_view errors) {
  const std::size_t first = errors.find(script_alarm);
  const bool is_script_error = first != std::string_view::npos;
  std::istringstream lines(std::string(errors.substr(is_script_error ? first : 0)));
  constexpr std::array<std::string_view, 6> noise = {
      "[", "=====", "-- END", "Dumping the backtrace", "Engine version", "handle_crash"};
  std::string kept;
  std::size_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    if (is_script_error && count > 0 && (!line.starts_with(' ') || count == most_quoted_lines))
      break;
    const auto opens = [&](std::string_view start) { return line.starts_with(start); };
    const bool is_ours =
        hsm::trimmed(line).starts_with('[') && line.find(godot_addon_folder) != std::string::npos;
    const bool is_title = hsm::trimmed(line).starts_with("GDScript backtrace");
    if (line.empty() || is_ours || is_title || std::ranges::any_of(noise, opens)) continue;
    kept += line + '\n';
    ++count;
  }
  return kept;
}

constexpr external::EngineHabits habits{"#evochart#", script_alarm, digest};

Texts godot_command(const Settings& settings) {
  if (Texts command = external::command_in(settings); !command.empty()) return command;
  if (const char* named = std::getenv("GODOT"); named != nullptr && *named != '\0') {
    // It will run in the project's folder.
    return {fs::path(named).has_parent_path() ? fs::absolute(named).string() : named};
  }
  for (const char* name : {"godot4", "godot", "Godot"}) {
    if (platform::is_on_path(name)) return {name};
  }
  throw InputError({settings.where("world.kind").file},
                   "Godot 4 was not found; put it on the PATH as godot, or name it with the "
                   R"(variable GODOT, or set world.command = ["/path/to/godot"])");
}

Launch with_arguments(Launch launch, const Texts& more) {
  launch.command.insert(launch.command.end(), more.begin(), more.end());
  return launch;
}

void require_version(const Launch& engine) {
  const Launch launch = with_arguments(engine, {"--headless", "--version"});
  external::Process process(launch);
  const std::string version(hsm::trimmed(process.ask("")).substr(0, 80));
  if (version.starts_with("4.") &&
      std::strtol(version.c_str() + 2, nullptr, 10) >= oldest_minor_version) {
    return;
  }
  throw InputError(engine.where,
                   fmt::format("{} gives its version as '{}', but Godot 4.{} or later is needed; "
                               "name one with GODOT or world.command",
                               engine.command.front(), version, oldest_minor_version));
}

// Until then Godot knows neither the project's classes nor its textures, as in a fresh clone.
void import_if_new(const Launch& engine) {
  static std::mutex mutex;
  const std::scoped_lock lock(mutex);
  const fs::path classes = fs::path(engine.folder) / ".godot/global_script_class_cache.cfg";
  const auto is_imported = [&] {
    return exists(classes) && hsm::read_file(classes).find("EvochartAgent") != std::string::npos;
  };
  if (is_imported()) return;
  const Launch launch = with_arguments(engine, {"--headless", "--path", engine.folder, "--import"});
  external::Process(launch).await_end();
  if (is_imported()) return;
  throw InputError({engine.folder},
                   "Godot could not import this project; see that the folder can be written, and "
                   "open it in Godot's editor once");
}

}  // namespace

Launch find_engine(const Settings& settings) {
  fs::path project = fs::absolute(settings.text("world.project")).lexically_normal();
  if (project.filename() == "project.godot" || !project.has_filename()) {
    project = project.parent_path();
  }
  std::error_code ignored;
  if (!exists(project / "project.godot", ignored)) {
    throw InputError(
        settings.where("world.project"),
        fmt::format("{} has no project.godot; say where the game is, with --set world.project=DIR",
                    project.string()));
  }
  if (!exists(project / godot_addon_folder / "tools/trainer.gd", ignored)) {
    throw InputError(settings.where("world.project"),
                     fmt::format("the project lacks the addon; add it with init {} --godot",
                                 shell_quoted(project.string())));
  }
  Launch engine{.command = godot_command(settings),
                .folder = project.string(),
                .timeout_seconds = settings.number("world.timeout"),
                .where = settings.where("world.command")};
  require_version(engine);
  import_if_new(engine);
  return engine;
}

Launch with_trainer(Launch engine, Display display, int ticks_a_second) {
  engine.engine = &habits;
  if (display == Display::headless) engine.command.emplace_back("--headless");
  // With no log of its own, each start would push one of the game's logs out.
  return with_arguments(
      engine, {"--path", engine.folder, "--fixed-fps", std::to_string(ticks_a_second), "--log-file",
               engine.folder + "/.godot/evochart.log", "--script",
               fmt::format("res://{}/tools/trainer.gd", godot_addon_folder), "--", "--evochart"});
}

std::string message_of(const external::Json& request) {
  const std::string text = request.dump(-1, ' ', false, external::Json::error_handler_t::replace);
  return fmt::format("{:010}{}", text.size(), text);
}

}  // namespace evochart::sim::godot
