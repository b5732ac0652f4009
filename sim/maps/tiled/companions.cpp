#include "sim/maps/tiled/companions.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim::tiled {
namespace {

namespace fs = std::filesystem;

// Names such as "._game.tiled-project" are macOS's notes on a file.
bool names_a_project(const fs::path& path) {
  const std::string name = hsm::lower_case(path.filename().string());
  return name.ends_with(".tiled-project") && !name.starts_with("._");
}

std::set<std::string> projects_in(const fs::path& folder, Shelf shelf) {
  std::set<std::string> found;
  const auto path_of = [&](const fs::path& file) {
    return (folder / file.filename()).lexically_normal().string();
  };
  for (const auto& [file, bytes] : shelf.inputs.files) {
    if (names_a_project(file) && path_of(file) == file) found.insert(file);
  }
  if (shelf.stored_only) return found;
  std::error_code failure;
  for (fs::directory_iterator entry(folder / ".", failure); entry != fs::directory_iterator();
       entry.increment(failure)) {
    if (names_a_project(entry->path()) && entry->is_regular_file(failure)) {
      found.insert(path_of(entry->path()));
    }
  }
  return found;
}

}  // namespace

std::string path_beside(const Markup& markup, pugi::xml_node node, const char* attribute) {
  std::string source = markup.label(node, attribute);
  std::ranges::replace(source, '\\', '/');
  return (fs::path(markup.file()).parent_path() / source).lexically_normal().string();
}

std::unique_ptr<Markup> open_companion(const std::string& path, std::string_view kind, Shelf shelf,
                                       Level& level) {
  const bool known = shelf.inputs.files.contains(path);
  std::error_code unused;
  if (!known && (shelf.stored_only || !fs::is_regular_file(path, unused))) {
    throw InputError(fmt::format("the {} '{}' is missing", kind, path));
  }
  try {
    auto markup =
        std::make_unique<Markup>(hsm::decode_text(shelf.inputs.read(path, {}), path), path, kind);
    level.companions.push_back(path);
    return markup;
  } catch (const InputError& error) {
    // A damaged project is kept, or a resumed run might find another map's further up.
    if (!known && kind != "project") shelf.inputs.files.erase(path);
    throw InputError(fmt::format("the {} '{}' is unreadable ({})", kind, path, error.what()));
  }
}

std::vector<std::string> projects_of(const std::string& map, Shelf shelf) {
  std::error_code unused;
  for (fs::path folder = fs::path(map).parent_path();; folder /= "..") {
    folder = folder.lexically_normal();
    const std::set<std::string> found = projects_in(folder, shelf);
    const fs::path whole = fs::absolute(folder / ".", unused).lexically_normal();
    if (!found.empty() || !whole.has_relative_path()) return {found.begin(), found.end()};
  }
}

}  // namespace evochart::sim::tiled
