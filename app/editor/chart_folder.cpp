#include "app/editor/chart_folder.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/editor/user_file.hpp"
#include "app/runs/folder.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view blank_chart = "Root:\n";

std::optional<std::string> bytes_if_any(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!exists(file, ignored)) return std::nullopt;
  if (!is_regular_file(file, ignored)) {
    throw InputError({file.string()}, "this is not a plain file");
  }
  return hsm::read_file(file);
}

// How many diagrams of a document there are to pick from. A listing reads only small files.
std::size_t diagrams_in(const std::filesystem::path& file) {
  constexpr std::uintmax_t largest_read = std::uintmax_t{256} << 10;
  std::error_code failure;
  if (hsm::format_of_file(file.string())->name != "mermaid" || is_symlink(file, failure) ||
      file_size(file, failure) > largest_read) {
    return 0;
  }
  try {
    return hsm::count_fenced_diagrams(hsm::decode_text(hsm::read_file(file), file.string()));
  } catch (const InputError&) {
    return 0;
  }
}

}  // namespace

std::filesystem::path ChartFolder::inside(const std::filesystem::path& path) const {
  std::error_code failure;
  // Each ".." goes first: after a folder that does not exist, links would be left unresolved.
  std::filesystem::path file = weakly_canonical((folder_ / path).lexically_normal(), failure);
  const bool is_within = std::ranges::mismatch(folder_, file).in1 == folder_.end();
  // What is still a link after that is a broken one, which may point anywhere.
  if (std::error_code ignored; failure || !is_within || is_symlink(file, ignored)) {
    throw InputError({path.string()},
                     fmt::format("this is outside {}, the folder that the editor was started for",
                                 folder_.string()));
  }
  return file;
}

hsm::ChartPath ChartFolder::split(const std::string& path) const {
  hsm::ChartPath named{path, hsm::split_chart_path((folder_ / path).string()).diagram};
  if (!named.diagram.empty()) named.file.resize(path.size() - named.diagram.size() - 1);
  const hsm::Format* const own = hsm::format_of_file(named.file);
  if (path.find('\0') != std::string::npos || own == nullptr) {
    std::vector<std::string> known;
    for (const hsm::Format& format : hsm::formats()) {
      if (format.read == nullptr) continue;
      known.insert(known.end(), format.extensions.begin(), format.extensions.end());
    }
    throw InputError({path},
                     fmt::format("a chart's name ends in one of {}", fmt::join(known, " ")));
  }
  return named;
}

StoredChart ChartFolder::stored(const std::string& path) const {
  const hsm::ChartPath named = split(path);
  StoredChart chart(named, bytes_if_any(inside(named.file)));
  if (!named.diagram.empty() && (chart.format().name != "mermaid" || !chart.bytes())) {
    throw InputError({path}, "'#' picks a diagram of a Mermaid document that exists already");
  }
  return chart;
}

// Breadth first, so that it is the deepest files that a large folder leaves out.
std::vector<std::string> ChartFolder::list() const {
  constexpr std::size_t most_listed = 1000;
  std::size_t entries_left = 50'000;
  std::set<std::string> found;
  std::deque<std::filesystem::path> folders = {folder_};
  for (; !folders.empty(); folders.pop_front()) {
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folders.front(), failure), end;
         entry != end && entries_left > 0 && found.size() < most_listed;
         entry.increment(failure), --entries_left) {
      const std::string name = DraftFiles::chart_name(entry->path().filename().string());
      if (name.starts_with('.') || name == "node_modules" || entry->is_symlink(failure)) continue;
      if (entry->is_directory(failure)) {
        folders.push_back(entry->path());
      } else if (hsm::format_of_file(name) != nullptr && hsm::is_utf8(name)) {
        const std::filesystem::path file = folders.front() / name;
        const std::string path = file.lexically_relative(folder_).generic_string();
        const std::size_t diagrams = diagrams_in(file);
        if (diagrams < 2) found.insert(path);
        for (std::size_t number = 1; diagrams >= 2 && number <= diagrams; ++number) {
          found.insert(fmt::format("{}#{}", path, number));
        }
      }
    }
  }
  return {found.begin(), found.end()};
}

ChartFolder::Opened ChartFolder::open(const std::string& path) const {
  const StoredChart found = stored(path);
  const auto& [file, diagram] = found.path();
  const std::optional<std::string>& bytes = found.bytes();
  if (!bytes) return {.text = std::string(blank_chart)};
  // The notation is shown as it is, since mending a broken chart is what an editor is for.
  if (found.format().name == "chart") return {hsm::decode_text(*bytes, file), found.version()};
  // The other diagrams are not dropped, as a reader would say, since a save leaves them alone.
  const bool has_choice = diagram.empty() && diagrams_in(inside(file)) > 1;
  const std::string pick = has_choice ? "1" : diagram;
  hsm::Reading reading{.diagram = pick};
  std::optional<hsm::Chart> chart;
  try {
    chart = hsm::read_chart(*bytes, file, reading);
  } catch (const InputError&) {
    reading = {.structure_only = true, .diagram = pick};
    chart = hsm::read_chart(*bytes, file, reading);
  }
  if (has_choice) {
    reading.notes.push_back(fmt::format(
        "This is the first state diagram of {0}. Open {0}#2 for the second, and so on.", file));
  }
  return {hsm::write_notation(*chart), found.version(), reading.notes};
}

std::optional<std::string> ChartFolder::version(const std::string& path) const {
  const hsm::ChartPath named = split(path);
  return StoredChart(named, bytes_if_any(inside(named.file))).version();
}

ChartFolder::Saved ChartFolder::save(const std::string& path, const std::string& text,
                                     const std::optional<std::string>& version,
                                     std::span<const std::string> agreed,
                                     const std::optional<std::string>& source) {
  const std::scoped_lock lock(writing_);
  const std::filesystem::path file = inside(split(path).file);
  if (is_run_data(file)) {
    throw InputError({path}, "a run rewrites this file; save the chart under another name");
  }
  const StoredChart target = stored(path);
  const StoredChart::Rewritten rewritten = target.with_chart(text, version.has_value(), palette_);
  std::optional<StoredChart> original;
  try {
    if (source) original = stored(*source);
  } catch (const InputError&) {
    original.reset();  // Saving elsewhere is the way out when a file cannot be read.
  }
  for (const SaveQuestion& question :
       questions_before({target, rewritten, text, version, original})) {
    if (std::ranges::count(agreed, question.key) == 0) return {.question = question};
  }
  write_for_user(file, rewritten.bytes);
  return {.version = *StoredChart(target.path(), rewritten.bytes).version(),
          .notes = rewritten.notes};
}

DraftFiles ChartFolder::drafts(const std::string& path) const {
  const hsm::ChartPath named = split(path);
  const std::filesystem::path file = inside(named.file);
  return {file.parent_path(), file.filename().string() + path.substr(named.file.size())};
}

void ChartFolder::keep_draft(const std::string& path, const std::string& id,
                             const std::optional<std::string>& draft,
                             const std::optional<DraftStamp>& source) {
  const std::scoped_lock lock(writing_);
  drafts(path).keep(id, draft, source);
}

}  // namespace evochart::app
