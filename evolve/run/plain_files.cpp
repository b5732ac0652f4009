// A hidden list has a line with the name and hash of each text that the run has put in a file. It
// is written before the files, with both their old and their new lines, so it is right after any
// crash.
#include "evolve/run/plain_files.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "evolve/results/champion.hpp"
#include "evolve/results/history.hpp"
#include "evolve/results/presentation.hpp"
#include "hsm/analysis/hash.hpp"
#include "platform/files.hpp"

namespace evochart::evolve {
namespace {

// Following a run takes at most about one part in so many of its time.
constexpr int pause_for_each_write = 50;

// A long run's history may pass the limit on input files, so this has none.
std::optional<std::string> bytes_on_disk(const std::filesystem::path& file) {
  if (std::error_code ignored; !is_regular_file(file, ignored)) return std::nullopt;
  std::ostringstream bytes;
  bytes << std::ifstream(file, std::ios::binary).rdbuf();
  return std::move(bytes).str();
}

std::string written_line(std::string_view name, std::string_view text) {
  return fmt::format("{} {}\n", name, fingerprint_text(hsm::hash_bytes(text)));
}

std::string written_list(const RunFile& run) {
  return bytes_on_disk(run.folder() / written_list_name).value_or("");
}

bool was_ever_champion(const RunFile& run, const std::string& text) {
  const Presentation presentation = presentation_of(run);
  const auto is_it = [&](const hsm::Chart& chart) { return presentation.file_text(chart) == text; };
  std::set<std::uint32_t, std::greater<>> champion_generations;
  for (const Generation& generation : run.history())
    champion_generations.insert(generation.champion);
  return std::ranges::any_of(run.past_final_champions(), is_it) ||
         std::ranges::any_of(champion_generations, [&](std::uint32_t number) {
           return is_it(presentation.readable(run.best_chart(number)));
         });
}

// A folder may have no list, or no line for this file. What the run holds then decides.
bool is_runs_own(const RunFile& run, std::string_view list, std::string_view name,
                 const std::string& text) {
  if (list.find(written_line(name, text)) != std::string_view::npos) return true;
  if (name == config_file) return text == run.recipe().config;
  const bool is_listed = list.find(name) != std::string_view::npos;
  if (name == history_file) {
    const std::string history = history_csv(run.history());
    return is_listed ? history == text : history.starts_with(text);
  }
  return !is_listed && (name != champion_file || was_ever_champion(run, text));
}

}  // namespace

bool is_edited(const RunFile& run, std::string_view name) {
  const std::optional<std::string> found = bytes_on_disk(run.folder() / name);
  return found && !is_runs_own(run, written_list(run), name, *found);
}

void PlainFiles::write() {
  if (run_.folder().empty()) return;
  std::map<std::string_view, std::string> files;
  files[config_file] = run_.recipe().config;
  if (const std::uint32_t generations = run_.generations(); history_generations_ != generations) {
    history_ = history_csv(run_.history());
    history_generations_ = generations;
  }
  files[history_file] = history_;
  if (run_.generations() > 0)
    files[champion_file] = presentation_of(run_).file_text(champion_chart(run_));
  write_unless_edited(std::move(files));
}

void PlainFiles::follow() {
  const Clock::time_point began = Clock::now();
  if (began < due_) return;
  try {
    write();
  } catch (const std::system_error&) {
    // The search need not stop for this.
  }
  due_ = Clock::now() + std::max(least_pause, pause_for_each_write * (Clock::now() - began));
}

void PlainFiles::write_report(std::string page) {
  std::map<std::string_view, std::string> files;
  files[report_file] = std::move(page);
  write_unless_edited(std::move(files));
}

void PlainFiles::write_unless_edited(std::map<std::string_view, std::string> files) {
  const std::string before = written_list(run_);
  std::string after;
  for (const std::string_view name : {config_file, history_file, champion_file, report_file}) {
    const auto wanted = files.find(name);
    const auto keep_lines = [&] {
      std::istringstream lines(before);
      for (std::string line; std::getline(lines, line);)
        after += line.starts_with(name) ? line + "\n" : "";
    };
    if (wanted == files.end()) {
      keep_lines();
      continue;
    }
    const std::optional<std::string> found = bytes_on_disk(run_.folder() / name);
    if (found && found != wanted->second && !is_runs_own(run_, before, name, *found)) {
      warn_of_edit(name);
      keep_lines();
      files.erase(wanted);
      continue;
    }
    if (found) after += written_line(name, *found);
    if (found == wanted->second) {
      files.erase(wanted);
    } else {
      after += written_line(name, wanted->second);
    }
  }
  if (!files.empty() || before.empty())
    platform::replace_file(run_.folder() / written_list_name, after);
  for (const auto& [name, text] : files) write_unless_open(name, text);
}

// On Windows a spreadsheet holds the file that it shows, and the run has all that is in it anyway.
void PlainFiles::write_unless_open(std::string_view name, std::string_view text) try {
  platform::replace_file(run_.folder() / name, text);
} catch (const std::system_error& error) {
  if (error.code() != std::errc::device_or_resource_busy) throw;
  if (!warned_of_.insert(name).second) return;
  log_.warn(
      fmt::format("{} is open in another program, so it cannot follow the run; if it is still "
                  "open when the run ends, close it and resume the run",
                  (run_.folder() / name).string()));
}

void PlainFiles::warn_of_edit(std::string_view name) {
  if (!warned_of_.insert(name).second) return;
  log_.warn(
      fmt::format("{} was edited, so it is left as it is and no longer follows the run; "
                  "rename or remove it to have it written again",
                  (run_.folder() / name).string()));
}

}  // namespace evochart::evolve
