// The chart files of one folder, and the drafts of unsaved work that lie beside them.
#pragma once

#include <filesystem>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/editor/draft_files.hpp"
#include "app/editor/save_questions.hpp"
#include "app/editor/stored_chart.hpp"

namespace evochart::app {

/// Every path is relative to the folder. One that leads outside it, even by a link, or that is not
/// named as a chart, is refused with an InputError. A path such as "doc.md#2" is one diagram of a
/// document, and saving to a document changes only the one diagram.
class ChartFolder {
 public:
  struct Opened {
    /// In the notation, whatever the file's format.
    std::string text;
    /// As StoredChart has it. Empty if there is no such file.
    std::optional<std::string> version;
    hsm::Notes notes;
  };

  struct Saved {
    /// If there is one, nothing was written.
    std::optional<SaveQuestion> question;
    std::string version;
    hsm::Notes notes;
  };

  /// `palette` is that of the world in which the charts are edited.
  explicit ChartFolder(std::filesystem::path folder, sim::Palette palette = {})
      : folder_(std::move(folder)), palette_(std::move(palette)) {}

  /// Sorted, and cut short in a very large folder. It includes files that exist only as drafts.
  std::vector<std::string> list() const;
  Opened open(const std::string& path) const;
  std::optional<std::string> version(const std::string& path) const;
  /// `version` is that of the file that the text was made from, and `agreed` holds the keys of the
  /// questions that the user has said yes to. `source` is the file that the text was read from, if
  /// that is another.
  Saved save(const std::string& path, const std::string& text,
             const std::optional<std::string>& version, std::span<const std::string> agreed,
             const std::optional<std::string>& source = std::nullopt);

  /// They can be had whatever has become of the file.
  DraftFiles drafts(const std::string& path) const;
  /// As DraftFiles::keep(), for one caller at a time.
  void keep_draft(const std::string& path, const std::string& id,
                  const std::optional<std::string>& draft, const std::optional<DraftStamp>& source);

  /// Absolute, with its links resolved. It need not be named as a chart.
  std::filesystem::path inside(const std::filesystem::path& path) const;

 private:
  /// The file stays relative to the folder, and is named as a chart.
  hsm::ChartPath split(const std::string& path) const;
  StoredChart stored(const std::string& path) const;

  std::filesystem::path folder_;
  sim::Palette palette_;
  std::mutex writing_;
};

}  // namespace evochart::app
