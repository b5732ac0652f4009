// A hidden list has a line with the name and hash of each text that the run has put in a file. It
// is written before the files, with both their old and their new lines, so it is right after any
// crash.
#include "app/runs/plain_files.hpp"

#include <algorithm>
#include <fstream>
#include <map>
#include <mutex>
#include <set>
#include <sstream>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/runs/champion.hpp"
#include "app/runs/history.hpp"
#include "app/text.hpp"
#include "hsm/analysis/hash.hpp"
#include "hsm/formats/notation.hpp"
#include "platform/files.hpp"

namespace evochart::app {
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

std::string written_list(const evolve::RunFile& run) {
  return bytes_on_disk(run.folder() / evolve::written_list_name).value_or("");
}

bool was_ever_champion(const evolve::RunFile& run, const std::string& text) {
  const auto is_it = [&](const hsm::Chart& chart) { return hsm::write_notation(chart) == text; };
  std::set<std::uint32_t, std::greater<>> crowned;
  for (const evolve::Generation& generation : run.history()) crowned.insert(generation.champion);
  return std::ranges::any_of(run.past_final_champions(), is_it) ||
         std::ranges::any_of(crowned, [&](std::uint32_t number) {
           return is_it(simplified_for(run, run.best_chart(number)));
         });
}

// A folder may have no list, or no line for this file. What the run holds then decides.
bool is_runs_own(const evolve::RunFile& run, std::string_view list, std::string_view name,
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

void warn_of_edited_file(const std::filesystem::path& file) {
  static std::mutex mutex;
  static std::set<std::filesystem::path> warned;
  if (const std::scoped_lock lock(mutex); !warned.insert(file).second) return;
  log_warning(
      fmt::format("{} was edited, so it is left as it is and no longer follows the run; "
                  "rename or remove it to have it written again",
                  file.string()));
}

void write_unless_edited(const evolve::RunFile& run,
                         std::map<std::string_view, std::string> files) {
  const std::string before = written_list(run);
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
    const std::optional<std::string> found = bytes_on_disk(run.folder() / name);
    if (found && found != wanted->second && !is_runs_own(run, before, name, *found)) {
      warn_of_edited_file(run.folder() / name);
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
    platform::replace_file(run.folder() / evolve::written_list_name, after);
  for (const auto& [name, text] : files) platform::replace_file(run.folder() / name, text);
}

}  // namespace

bool is_edited(const evolve::RunFile& run, std::string_view name) {
  const std::optional<std::string> found = bytes_on_disk(run.folder() / name);
  return found && !is_runs_own(run, written_list(run), name, *found);
}

void write_plain_files(const evolve::RunFile& run) {
  std::map<std::string_view, std::string> files;
  files[config_file] = run.recipe().config;
  files[history_file] = history_csv(run.history());
  if (run.generations() > 0) files[champion_file] = hsm::write_notation(champion_chart(run));
  write_unless_edited(run, std::move(files));
}

void write_report(const evolve::RunFile& run, std::string page) {
  std::map<std::string_view, std::string> files;
  files[report_file] = std::move(page);
  write_unless_edited(run, std::move(files));
}

void PlainFileFollower::update(const evolve::Progress& progress) {
  const Clock::time_point began = Clock::now();
  if (!progress.committed || began < due_) return;
  try {
    write_plain_files(run_);
  } catch (const std::system_error&) {
    // The search need not stop for this. The write at its end reports a fault that lasts.
  }
  due_ = Clock::now() + std::max(least_pause, pause_for_each_write * (Clock::now() - began));
}

}  // namespace evochart::app
