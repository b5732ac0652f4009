#include "sim/maps/tiled/companions.hpp"

#include <algorithm>
#include <filesystem>
#include <set>
#include <system_error>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {
namespace {

namespace fs = std::filesystem;

bool names_object_types(const std::string& path) {
  const std::string name = hsm::lower_case(fs::path(path).filename().string());
  return name == "objecttypes.xml" || name == "objecttypes.json";
}

using NameTest = bool (*)(const std::string&);

std::set<std::string> files_in(const fs::path& folder, NameTest is_wanted, Sources sources) {
  std::set<std::string> found;
  const auto path_of = [&](const fs::path& file) {
    return (folder / file.filename()).lexically_normal().generic_string();
  };
  for (const auto& [file, bytes] : sources.inputs.files) {
    if (is_wanted(file) && path_of(file) == file) found.insert(file);
  }
  if (sources.stored_only) return found;
  std::error_code failure;
  for (fs::directory_iterator entry(folder / ".", failure); entry != fs::directory_iterator();
       entry.increment(failure)) {
    if (is_wanted(entry->path().string()) && entry->is_regular_file(failure)) {
      found.insert(path_of(entry->path()));
    }
  }
  return found;
}

// With a slash at its end.
std::string whole_path(const fs::path& folder) {
  std::error_code unused;
  return fs::absolute(folder / ".", unused).lexically_normal().generic_string();
}

std::vector<std::string> nearest_files(const std::string& map, NameTest is_wanted,
                                       Sources sources) {
  for (fs::path folder = fs::path(map).parent_path();; folder /= "..") {
    folder = folder.lexically_normal();
    const std::set<std::string> found = files_in(folder, is_wanted, sources);
    if (!found.empty() || !fs::path(whole_path(folder)).has_relative_path()) {
      return {found.begin(), found.end()};
    }
  }
}

std::unique_ptr<Markup> project_listing(const std::string& path, const std::string& folder) try {
  auto project =
      std::make_unique<Markup>(hsm::decode_text(hsm::read_file(path, {}), path), path, "project");
  for (const pugi::xml_node listed : project->root().children("folder")) {
    if (folder.starts_with(whole_path(path_beside(*project, listed, "path")))) return project;
  }
  return nullptr;
} catch (const InputError&) {
  return nullptr;  // Nothing says that it is this map's.
}

}  // namespace

// Names such as "._game.tiled-project" are macOS's notes on a file.
bool names_a_project(const std::string& path) {
  const std::string name = hsm::lower_case(fs::path(path).filename().string());
  return name.ends_with(".tiled-project") && !name.starts_with("._");
}

std::string path_beside(const Markup& markup, pugi::xml_node node, const char* attribute) {
  std::string source = markup.label(node, attribute);
  std::ranges::replace(source, '\\', '/');
  return (fs::path(markup.file()).parent_path() / source).lexically_normal().generic_string();
}

std::unique_ptr<Markup> open_companion(const std::string& path, std::string_view kind,
                                       Sources sources, Level& level) {
  const bool known = sources.inputs.files.contains(path);
  std::error_code unused;
  if (!known && (sources.stored_only || !fs::is_regular_file(path, unused))) {
    throw InputError(fmt::format("the {} '{}' is missing", kind, path));
  }
  try {
    auto markup =
        std::make_unique<Markup>(hsm::decode_text(sources.inputs.read(path, {}), path), path, kind);
    level.companions.push_back(path);
    return markup;
  } catch (const InputError& error) {
    // A damaged project is kept, or a resumed run might find another map's further up.
    if (!known && kind != "project") sources.inputs.files.erase(path);
    throw InputError(fmt::format("the {} '{}' is unreadable ({})", kind, path, error.what()));
  }
}

std::vector<std::string> projects_of(const std::string& map, Sources sources) {
  const std::vector<std::string> projects = nearest_files(map, names_a_project, sources);
  return projects.empty() ? nearest_files(map, names_object_types, sources) : projects;
}

std::unique_ptr<Markup> project_aside(const std::string& map) {
  constexpr int most_entries = 200;  // of each folder
  const fs::path folder = fs::path(map).parent_path();
  const std::string home = whole_path(folder);
  Inputs none;
  for (const char* above : {".", "..", "../.."}) {
    std::error_code failure;
    fs::directory_iterator entry(folder / above, failure);
    for (int count = 0; count < most_entries && entry != fs::directory_iterator();
         ++count, entry.increment(failure)) {
      if (home.starts_with(whole_path(entry->path()))) continue;
      for (const std::string& path : files_in(entry->path(), names_a_project, {none})) {
        if (auto project = project_listing(path, home)) return project;
      }
    }
  }
  return nullptr;
}

}  // namespace evochart::sim::tiled
