// How SQLite makes a run's commits atomic. No result depends on it.
#pragma once

#include <cstdint>
#include <filesystem>

namespace evochart::evolve {

enum class JournalMode : std::uint8_t {
  /// A write-ahead log: readers never hold up the writer, but must share its memory.
  wal,
  /// A rollback journal needs only file locks, so it is safe between machines.
  rollback
};

/// What EVOCHART_JOURNAL asks for, or else what suits the folder's file system. The folder need not
/// exist yet. Throws InputError for an unknown value.
JournalMode journal_mode_for(const std::filesystem::path& folder);

}  // namespace evochart::evolve
