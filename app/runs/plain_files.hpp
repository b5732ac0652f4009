// The files that lie beside run.db for people to read. One that somebody has edited is left alone.
#pragma once

#include <chrono>
#include <string>
#include <string_view>

#include "evolve/run/stepper.hpp"

namespace evochart::app {

inline constexpr std::string_view config_file = "config.toml";
inline constexpr std::string_view history_file = "history.csv";
inline constexpr std::string_view champion_file = "best.chart";
inline constexpr std::string_view report_file = "report.html";

/// Whether the file is there, and holds something that no run wrote into it.
bool is_edited(const evolve::RunFile& run, std::string_view name);

/// Writes config.toml and history.csv, and best.chart once there is one. Each is replaced whole.
/// Warns, once, of each that is edited.
void write_plain_files(const evolve::RunFile& run);

void write_report(const evolve::RunFile& run, std::string page);

/// Keeps those files up with a run that is going.
class PlainFileFollower {
 public:
  explicit PlainFileFollower(const evolve::RunFile& run) : run_(run) {}

  void update(const evolve::Progress& progress);

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr Clock::duration least_pause = std::chrono::seconds(1);

  const evolve::RunFile& run_;
  Clock::time_point due_ = Clock::now() + least_pause;
};

}  // namespace evochart::app
