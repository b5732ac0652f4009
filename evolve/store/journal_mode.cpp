#include "evolve/store/journal_mode.hpp"

#include <cstdlib>
#include <string_view>

#include <fmt/format.h>

#include "hsm/error.hpp"
#include "platform/files.hpp"

namespace evochart::evolve {

JournalMode journal_mode_for(const std::filesystem::path& folder) {
  const char* variable = std::getenv("EVOCHART_JOURNAL");
  const std::string_view asked = variable != nullptr ? variable : "";
  if (asked == "wal") return JournalMode::wal;
  if (asked == "rollback") return JournalMode::rollback;
  if (!asked.empty() && asked != "auto") {
    throw InputError(
        fmt::format("EVOCHART_JOURNAL must be auto, wal or rollback, not '{}'", asked));
  }
  return platform::is_on_local_disk(folder) ? JournalMode::wal : JournalMode::rollback;
}

}  // namespace evochart::evolve
