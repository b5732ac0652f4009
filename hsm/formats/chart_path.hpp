// What users write to name a chart: a file, as in "bob.chart", or one diagram of it: "doc.md#2".
#pragma once

#include <string>

namespace evochart::hsm {

struct ChartPath {
  std::string file;
  /// For Reading::diagram. Empty if none is picked.
  std::string diagram;
};

/// A file that exists under the whole name is that file, '#' or not.
ChartPath split_chart_path(const std::string& path);

}  // namespace evochart::hsm
