// The right to write to a run folder, which one process holds at a time.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string_view>

#include "platform/files.hpp"

namespace evochart::evolve {

/// Ends a message about a lock that the system would not give.
inline constexpr std::string_view no_locks_mend =
    "; this file system gives no file locks, as happens on network shares and in a virtual "
    "machine's shared folders, so keep runs on a local disk";

/// The system lets go of it when the process ends, however that happens.
class FolderLock {
 public:
  /// The file stays: removing it would let two writers lock two files of one name.
  static constexpr std::string_view file_name = ".lock";

  /// Never takes the lock, so asking cannot make a writer fail.
  static bool is_held(const std::filesystem::path& folder);

  /// What the last writer noted, if anything.
  static std::optional<std::int64_t> noted(const std::filesystem::path& folder);

  /// Throws the error for a lock that the system refused for this cause.
  [[noreturn]] static void refuse(const std::filesystem::path& folder, std::error_code cause);

  /// Throws InputError if another process holds it.
  explicit FolderLock(const std::filesystem::path& folder);

  /// Leaves a number in the lock's file, if the disk takes it.
  void note(std::int64_t number) const;

 private:
  platform::LockFile file_;
};

}  // namespace evochart::evolve
