// The chart that a `DIR|CHART` argument names: one from a run, or the one in a file.
#pragma once

#include <optional>

#include "app/commands/command.hpp"
#include "app/setup.hpp"
#include "evolve/store/run_file.hpp"
#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::app {

struct Subject {
  hsm::Chart chart;
  /// Empty for a chart file.
  std::optional<evolve::RunFile> run;
};

/// From a run, the best chart of `--generation`, the holder of `--cell`, or else the champion.
/// Honours `--simplified`; the other two are simplified already.
Subject open_subject(const std::string& path, const Arguments& arguments);

/// Throws InputError if the chart leaves a sense or its tick length to a world, and warns of guards
/// that it uses as numbers.
void check_without_world(const hsm::Chart& chart);

/// As open_subject(), for a command that plays in no world. The chart takes its declarations from
/// the world of `--config`, or must have them itself.
Subject open_declared(const std::string& path, const Arguments& arguments, Worlds worlds);

/// The world of `--config`, else the run's own, else the default one; with each `--set`.
Setup setup_to_play(const Subject& subject, const Arguments& arguments, Worlds worlds);
/// The same with other overrides in place of those.
Setup setup_to_play(const Subject& subject, const Arguments& arguments, Worlds worlds,
                    const Overrides& overrides);
Setup setup_without_run(const Arguments& arguments, Worlds worlds);

struct ReadChart {
  hsm::Chart chart;
  hsm::Notes notes;
};

/// Takes the bytes of the path's file. Honours `--structure-only`, and logs the reader's notes.
ReadChart chart_from(std::string_view bytes, const hsm::ChartPath& path,
                     const Arguments& arguments);

/// For the commands that play a chart.
Parameter source_parameter();
Parameter playing_config_parameter();
Parameter generation_parameter();
Parameter simplified_parameter();
Parameter cell_parameter();
Parameter declaring_config_parameter();
Parameter structure_only_parameter();

}  // namespace evochart::app
