#include "app/editor/shelf.hpp"

#include <algorithm>
#include <deque>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/replace_file.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "hsm/formats/mermaid.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/formats/utf8.hpp"
#include "hsm/hash.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view draft_suffix = ".draft";
constexpr std::string_view blank_chart = "Root:\n";

std::optional<std::string> bytes_if_any(const std::filesystem::path& file) {
  std::error_code ignored;
  if (!exists(file, ignored)) return std::nullopt;
  if (!is_regular_file(file, ignored)) {
    throw InputError({file.string()}, "this is not a plain file");
  }
  return hsm::read_file(file);
}

std::optional<std::string> version_of(const std::optional<std::string>& bytes) {
  if (!bytes) return std::nullopt;
  return fingerprint_text(hsm::hash_bytes(*bytes));
}

// Keeps the line ends of a file from Windows, so that a change shows as no more than it is.
std::string with_line_ends_of(const std::string& old, const std::string& text) {
  constexpr std::string_view in_utf16("\r\0\n", 3);
  if (old.find("\r\n") == std::string::npos && old.find(in_utf16) == std::string::npos) return text;
  std::string converted;
  for (const char c : text) {
    if (c == '\n' && !converted.ends_with('\r')) converted += '\r';
    converted += c;
  }
  return converted;
}

std::size_t count_diagrams(const std::string& bytes, const std::string& file) {
  try {
    const bool is_mermaid = hsm::format_of_file(file)->name == "mermaid";
    return is_mermaid ? hsm::count_fenced_diagrams(hsm::decode_text(bytes, file)) : 0;
  } catch (const InputError&) {
    return 0;
  }
}

// Whether the chart is only a part of its file.
bool is_document(const hsm::ChartPath& path, const std::string& bytes) {
  return !path.diagram.empty() || count_diagrams(bytes, path.file) > 0;
}

// What the file is to hold. Of a document, only the one diagram is written.
std::string text_to_write(const hsm::Chart& chart, const hsm::ChartPath& path,
                          const std::optional<std::string>& old, hsm::Notes& notes) {
  std::string text = hsm::format_of_file(path.file)->write(chart, notes);
  if (!old || !is_document(path, *old)) return text;
  return hsm::replace_diagram(hsm::decode_text(*old, path.file), path.file, path.diagram, text);
}

// Whether the file holds nothing that writing its chart again would drop.
bool is_as_we_write_it(const std::string& bytes, const hsm::ChartPath& path) {
  try {
    hsm::Reading reading{.diagram = path.diagram};
    const hsm::Chart chart = hsm::read_chart(bytes, path.file, reading);
    return text_to_write(chart, path, bytes, reading.notes) == hsm::decode_text(bytes, path.file);
  } catch (const InputError&) {
    return false;
  }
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
    return count_diagrams(hsm::read_file(file), file.string());
  } catch (const InputError&) {
    return 0;
  }
}

void write_for_user(const std::filesystem::path& file, std::string_view bytes) {
  try {
    create_directories(file.parent_path());
    replace_file(file, bytes);
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

}  // namespace

std::filesystem::path Shelf::inside(const std::filesystem::path& path) const {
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

hsm::ChartPath Shelf::split(const std::string& path) const {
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
  std::error_code ignored;
  if (!named.diagram.empty() && (own->name != "mermaid" || !exists(inside(named.file), ignored))) {
    throw InputError({path}, "'#' picks a diagram of a Mermaid document that exists already");
  }
  return named;
}

std::filesystem::path Shelf::draft_file(const std::string& path) const {
  const hsm::ChartPath named = split(path);
  const std::filesystem::path file = inside(named.file);
  return inside(file.parent_path() / fmt::format(".{}{}{}", file.filename().string(),
                                                 path.substr(named.file.size()), draft_suffix));
}

// Breadth first, so that it is the deepest files that a large folder leaves out.
std::vector<std::string> Shelf::list() const {
  constexpr std::size_t most_listed = 1000;
  std::size_t entries_left = 50'000;
  std::set<std::string> found;
  std::deque<std::filesystem::path> folders = {folder_};
  for (; !folders.empty(); folders.pop_front()) {
    std::error_code failure;
    for (std::filesystem::directory_iterator entry(folders.front(), failure), end;
         entry != end && entries_left > 0 && found.size() < most_listed;
         entry.increment(failure), --entries_left) {
      std::string name = entry->path().filename().string();
      if (name.starts_with('.') && name.ends_with(draft_suffix)) {
        name = name.substr(1, name.size() - 1 - draft_suffix.size());
      }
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

Shelf::Opened Shelf::open(const std::string& path) const {
  const auto [file, diagram] = split(path);
  const std::optional<std::string> bytes = bytes_if_any(inside(file));
  if (!bytes) return {.text = std::string(blank_chart)};
  // The notation is shown as it is, since mending a broken chart is what an editor is for.
  if (hsm::format_of_file(file)->name == "chart") {
    return {hsm::decode_text(*bytes, file), version_of(bytes)};
  }
  hsm::Reading reading{.diagram = diagram};
  std::optional<hsm::Chart> chart;
  try {
    chart = hsm::read_chart(*bytes, file, reading);
  } catch (const InputError&) {
    reading = {.structure_only = true, .diagram = diagram};
    chart = hsm::read_chart(*bytes, file, reading);
  }
  return {hsm::write_notation(*chart), version_of(bytes), reading.notes};
}

std::optional<std::string> Shelf::version(const std::string& path) const {
  return version_of(bytes_if_any(inside(split(path).file)));
}

Shelf::Saved Shelf::save(const std::string& path, const std::string& text,
                         const std::optional<std::string>& version,
                         std::span<const std::string> agreed) {
  const std::scoped_lock lock(writing_);
  const hsm::ChartPath named = split(path);
  const std::filesystem::path file = inside(named.file);
  if (is_run_data(file)) {
    throw InputError({path}, "a run rewrites this file; save the chart under another name");
  }
  const std::optional<std::string> old = bytes_if_any(file);
  const std::string on_disk = version_of(old).value_or("");
  Saved saved;
  const bool converts = hsm::format_of_file(named.file)->name != "chart";
  const std::string bytes = with_line_ends_of(
      old.value_or(""),
      converts ? text_to_write(hsm::read_notation(text), named, old, saved.notes) : text);

  std::vector<Question> questions;
  if (old && on_disk != version) {
    questions.push_back({"replace " + on_disk,
                         version ? path + " has changed on disk since it was opened. Replace it?"
                                 : path + " exists already. Replace it?"});
  } else if (old && converts && !is_as_we_write_it(*old, named)) {
    questions.push_back(
        {"rewrite " + on_disk, (is_document(named, *old) ? "This diagram of " + named.file : path) +
                                   " will be written afresh, without its comments, its layout and "
                                   "whatever else a chart does not hold. Save it?"});
  }
  if (!saved.notes.empty()) {
    questions.push_back(
        {"notes", fmt::format("This format cannot hold the whole chart:\n{}\nSave it?",
                              fmt::join(saved.notes, "\n"))});
  }
  for (const Question& question : questions) {
    if (std::ranges::count(agreed, question.key) == 0) return {.question = question};
  }
  write_for_user(file, bytes);
  saved.version = fingerprint_text(hsm::hash_bytes(bytes));
  return saved;
}

std::optional<std::string> Shelf::draft(const std::string& path) const {
  return bytes_if_any(draft_file(path));
}

void Shelf::keep_draft(const std::string& path, const std::optional<std::string>& draft) {
  const std::scoped_lock lock(writing_);
  const std::filesystem::path file = draft_file(path);
  if (draft) return write_for_user(file, *draft);
  std::error_code ignored;
  remove(file, ignored);
}

}  // namespace evochart::app
