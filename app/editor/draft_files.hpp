// The unsaved work on one chart, which lies beside its file: ".NAME.draft", ".NAME.2.draft" and so
// on, one for each page that has any. A draft is the page's JSON, of which only `id` and `time` and
// whether there is a `text` are read here.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace evochart::app {

/// One writing of one page's draft.
struct DraftStamp {
  std::string id;
  double time = 0;
};

class DraftFiles {
 public:
  /// `name` is the chart's file name, with any pick of a diagram.
  DraftFiles(std::filesystem::path folder, std::string name)
      : folder_(std::move(folder)), name_(std::move(name)) {}

  /// Those that can be read.
  std::vector<std::string> all() const;
  bool has_text() const;
  /// Puts `draft` in the place of that of the page `id`, or with none removes that. It also
  /// replaces the draft that the page took its work from, unless that has been written since.
  void keep(const std::string& id, const std::optional<std::string>& draft,
            const std::optional<DraftStamp>& source) const;

  /// The name of the chart that a draft's file belongs to. Any other name is returned as it is.
  static std::string chart_name(const std::string& file_name);

 private:
  std::vector<std::filesystem::path> places() const;

  std::filesystem::path folder_;
  std::string name_;
};

}  // namespace evochart::app
