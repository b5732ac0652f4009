#include "app/runs/same_settings.hpp"

#include <sstream>

#include <fmt/format.h>

#include "app/runs/folder.hpp"
#include "evolve/run/differences.hpp"

namespace evochart::app {
namespace {

[[noreturn]] void refuse_other_settings(const std::filesystem::path& folder,
                                        std::string_view change, std::string_view remedy) {
  throw InputError({folder.string()},
                   fmt::format("this was made with other settings: {}; {}", change, remedy));
}

void require_same_config(const std::filesystem::path& folder, const std::string& text,
                         const std::string& planned, Worlds worlds, std::string_view remedy) {
  // An experiment's file opens with a `# "column" varies` line for each --vary. The rest is written
  // afresh, since a later release has other comments and more keys.
  std::string stored;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line) && line.starts_with("# \"");) {
    stored += line + "\n";
  }
  sim::Settings settings = evolve::read_resolved_config(text, folder.string(), worlds);
  const sim::Settings wanted = evolve::read_resolved_config(planned, folder.string(), worlds);
  if (settings.text(kind_key) == wanted.text(kind_key)) {
    for (const std::string& name : evolve::differing_keys(settings, wanted)) {
      const sim::Value* value = evolve::value_if_set(wanted, name);
      if (value != nullptr && evolve::is_immaterial(settings, name)) settings.set(name, *value);
    }
  }
  stored += evolve::write_config(settings);
  if (stored == planned) return;
  std::istringstream before(stored);
  std::istringstream after(planned);
  std::string old_line;
  std::string new_line;
  while (old_line == new_line && (before || after)) {
    if (!std::getline(before, old_line)) old_line.clear();
    if (!std::getline(after, new_line)) new_line.clear();
  }
  refuse_other_settings(folder, fmt::format("it has `{}`, not `{}`", old_line, new_line), remedy);
}

}  // namespace

void require_same_or_vacant(const std::filesystem::path& folder, std::string_view file,
                            const std::string& planned, Worlds worlds) {
  if (!exists(folder / file)) return evolve::RunFile::require_vacant(folder);
  require_same_config(folder, hsm::read_file((folder / file).string()), planned, worlds,
                      "give the same ones, or another --out");
}

void require_same_run(const std::filesystem::path& folder, const sim::Settings& settings,
                      const sim::Inputs& inputs, Worlds worlds) {
  constexpr std::string_view remedy = "move this folder away, and its run is made again";
  if (!evolve::holds_run(folder)) {
    try {
      return evolve::RunFile::require_vacant(folder);
    } catch (const InputError&) {
      throw InputError({folder.string()},
                       fmt::format("this is not empty, and holds no run; {}", remedy));
    }
  }
  const evolve::Recipe stored = read_run(folder).recipe();
  require_same_config(folder, stored.config, evolve::write_config(settings), worlds, remedy);
  for (const auto& [path, bytes] : inputs.files) {
    const auto kept = stored.files.find(path);
    if (kept != stored.files.end() && kept->second == bytes) continue;
    refuse_other_settings(folder, path + " has changed since",
                          "put that back, or give another --out");
  }
}

}  // namespace evochart::app
