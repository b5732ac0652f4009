// Charts, their differences, their exports and a palette, as web/src/documents.ts declares them.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/formats/json/json_writer.hpp"
#include "sim/palette.hpp"

namespace evochart::app {

void write_palette(hsm::JsonWriter& json, const sim::Palette& palette);
void write_chart(hsm::JsonWriter& json, const hsm::Chart& chart);
/// The same, into an object that is open.
void write_chart_members(hsm::JsonWriter& json, const hsm::Chart& chart);

/// Writes a series of charts, each abridged against the one before.
class ChartSeries {
 public:
  void write(hsm::JsonWriter& json, const hsm::Chart& chart);

 private:
  std::optional<hsm::Chart> last_;
  /// Its notation, which stays in place for the views of its lines.
  std::unique_ptr<const std::string> last_text_;
  std::vector<std::string_view> last_lines_;
};

void write_difference(hsm::JsonWriter& json, const hsm::Chart& before, const hsm::Chart& after);

/// The name and file extension of each format in exports_document().
void write_formats(hsm::JsonWriter& json);
/// A format that cannot hold the chart has no text, and says why in its notes.
std::string exports_document(const hsm::Chart& chart);

}  // namespace evochart::app
