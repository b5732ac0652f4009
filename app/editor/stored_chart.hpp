// A chart's file as it lies on disk, and what it is to hold when the editor saves to it.
#pragma once

#include <optional>
#include <string>

#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/losses.hpp"
#include "sim/palette.hpp"

namespace evochart::app {

class StoredChart {
 public:
  struct Rewritten {
    std::string bytes;
    /// What the format cannot hold.
    hsm::Notes notes;
    /// Whether text that stays had to be put into UTF-8.
    bool recoded = false;
  };

  /// `path` is named as a chart. There are no `bytes` if there is no such file.
  StoredChart(hsm::ChartPath path, std::optional<std::string> bytes);

  const hsm::ChartPath& path() const { return path_; }
  const std::optional<std::string>& bytes() const { return bytes_; }
  const hsm::Format& format() const { return *hsm::format_of_file(path_.file); }

  /// Whether it is prose, in which a chart is at most one fenced block.
  bool is_document() const;
  /// Where a document has this chart's diagram, or 0.
  int diagram_line() const;
  /// Differs whenever the bytes do, or of a document, those of the diagram.
  std::optional<std::string> version() const;
  /// What it holds besides its chart. Nothing, if it holds no chart.
  hsm::Losses losses() const;

  /// The file with the chart of `notation` in it. Lines that do not change keep their bytes. If the
  /// chart `was_read_here`, a diagram keeps its front matter even outside a document. Any format
  /// but the notation declares the senses and the tick length that the chart takes from `palette`.
  Rewritten with_chart(const std::string& notation, bool was_read_here,
                       const sim::Palette& palette) const;

 private:
  std::string with_diagram(const std::string& diagram, bool was_read_here) const;

  hsm::ChartPath path_;
  std::optional<std::string> bytes_;
  /// Empty if the bytes are not text.
  std::string text_;
};

}  // namespace evochart::app
