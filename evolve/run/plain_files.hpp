// The files that lie beside run.db for people to read. One that somebody has edited is left alone.
#pragma once

#include <chrono>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

inline constexpr std::string_view config_file = "config.toml";
inline constexpr std::string_view history_file = "history.csv";
inline constexpr std::string_view champion_file = "best.chart";
inline constexpr std::string_view report_file = "report.html";

/// Whether the file is there, and holds something that no run wrote into it.
bool is_edited(const RunFile& run, std::string_view name);

/// Each file is replaced whole. For a run in memory it does nothing. `run` must outlive it.
class PlainFiles {
 public:
  /// The log is warned, once, of each file that is edited.
  PlainFiles(const RunFile& run, Log log) : run_(run), log_(std::move(log)) {}

  /// Writes config.toml and history.csv, and best.chart once there is one.
  void write();
  /// The same now and then, for a run that is going. A failure is left for the last write() to
  /// tell.
  void follow();
  void write_report(std::string page);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::duration least_pause = std::chrono::seconds(1);

  void write_unless_edited(std::map<std::string_view, std::string> files);
  void write_unless_open(std::string_view name, std::string_view text);
  void warn_of_edit(std::string_view name);

  const RunFile& run_;
  Log log_;
  std::set<std::string_view> warned_of_;
  /// The text of history.csv, and how many generations it holds.
  std::string history_;
  std::optional<std::uint32_t> history_generations_;
  Clock::time_point due_ = Clock::now() + least_pause;
};

}  // namespace evochart::evolve
