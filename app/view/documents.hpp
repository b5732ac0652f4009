// The viewer's JSON documents by path, for the server and the report alike.
// web/src/documents.ts declares them.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "app/view/run_view.hpp"
#include "hsm/formats/json/json_writer.hpp"

namespace evochart::app {

void write_curves(hsm::JsonWriter& json, const std::vector<evolve::Generation>& history);
void write_assessment(hsm::JsonWriter& json, const evolve::Assessment& test);

/// Whether a viewer may serve an editor for the run: it can play the world, which is no program.
inline bool is_editable(const RunView& run) { return run.setup && !run.stored_replays; }

std::string cell_key(Cell cell);

/// A contender's chart, a cell's, or a generation's best.
std::optional<hsm::Chart> chart_with_key(const RunView& run, std::string_view key);

/// The document at `plays/` and that chart's key, if it can be made or was stored.
std::optional<std::string> plays_of(const RunView& run, const std::string& key,
                                    const hsm::Chart& chart);

/// Nothing for a path that names no document. Throws InputError for the replays of a chart that
/// loops. Many threads may call this at once.
std::optional<std::string> document_at(std::span<const RunView> runs, std::string_view path);

}  // namespace evochart::app
