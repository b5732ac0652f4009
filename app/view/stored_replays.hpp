// A viewer never starts a run's program, so such a run stores the replays that its report has.
#pragma once

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "evolve/store/run_file.hpp"

namespace evochart::app {

/// Documents of replays, by their charts' keys. Many threads may use it at once.
class StoredReplays {
 public:
  void keep(const std::string& key, const std::string& document);
  std::optional<std::string> find(const std::string& key) const;

  /// Adds them to a run whose results are stored. They last as long as those do.
  void store(evolve::RunFile& run) const;
  /// Takes in those of such a run, and returns their keys.
  std::vector<std::string> load(const evolve::RunFile& run);

 private:
  mutable std::mutex mutex_;
  std::map<std::string, std::string> documents_;
};

}  // namespace evochart::app
