// What std::filesystem lacks: writes that outlast a power cut, locks, and kinds of file system.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <system_error>

namespace evochart::platform {

/// Writes a file so that it appears whole or stays as it was, even if the power fails. A file that
/// exists keeps its permissions. Throws std::system_error, with std::errc::device_or_resource_busy
/// if another program will not let go of the file, as a spreadsheet does on Windows.
void replace_file(const std::filesystem::path& path, std::string_view text);

/// Makes a rename in the folder outlast a power cut. Some file systems cannot, and need not.
void sync_folder(const std::filesystem::path& folder);

/// A new folder for this user alone, whose name starts with `prefix`. Throws std::system_error.
std::filesystem::path make_temporary_folder(const std::string& prefix);

/// Makes a file or folder appear at `link` too, if it can and nothing is there. Removing that, with
/// all in it, leaves the original. On Windows it may be a copy.
void link_to(const std::filesystem::path& original, const std::filesystem::path& link);

/// Whether this errno means a full disk, a quota or a limit on a file's size.
bool tells_of_no_room(int error);

/// False if another machine may see the same files, as on a network share, or if that is not known.
/// The path need not exist yet.
bool is_on_local_disk(const std::filesystem::path& path);

/// A file whose lock has one holder at a time, even within a process. The system lets go of the
/// lock when its process ends, however that happens. No call follows a link in the file's place.
class LockFile {
 public:
  /// Never takes the lock, so asking cannot make try_lock() fail.
  static bool is_locked(const std::filesystem::path& path);
  /// At most `size` bytes from the file's start, whether or not it is locked. Empty on failure.
  static std::string read(const std::filesystem::path& path, std::size_t size);

  /// Makes the file if need be, and does not lock it. Throws std::system_error, naming its folder.
  explicit LockFile(const std::filesystem::path& path);
  ~LockFile();

  /// No error if the lock is now ours. If it is another's, either of std::errc's
  /// resource_unavailable_try_again and permission_denied.
  std::error_code try_lock();
  /// Overwrites the file's start, if the disk takes it.
  void write(std::string_view text) const;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace evochart::platform
