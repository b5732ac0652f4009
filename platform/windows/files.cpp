#include "platform/files.hpp"

#include <algorithm>
#include <cerrno>
#include <vector>

#include "platform/windows/win32.hpp"

namespace evochart::platform {
namespace {

namespace fs = std::filesystem;

constexpr DWORD share_all = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;

Handle open_itself(const fs::path& path, DWORD access, DWORD disposition) {
  return Handle(CreateFileW(path.c_str(), access, share_all, nullptr, disposition,
                            FILE_FLAG_OPEN_REPARSE_POINT, nullptr));
}

std::error_code write_new(const fs::path& path, std::string_view text) {
  const Handle file = open_itself(path, GENERIC_WRITE, CREATE_NEW);
  if (!file) return last_error();
  for (DWORD written = 0; !text.empty(); text.remove_prefix(written)) {
    const auto size = static_cast<DWORD>(std::min<std::size_t>(text.size(), 1 << 24));
    if (WriteFile(file.get(), text.data(), size, &written, nullptr) == 0) return last_error();
  }
  return FlushFileBuffers(file.get()) != 0 ? std::error_code() : last_error();
}

void copy_permissions(const fs::path& from, const fs::path& to) {
  DWORD size = 0;
  GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, nullptr, 0, &size);
  std::vector<std::byte> rules(size);
  if (GetFileSecurityW(from.c_str(), DACL_SECURITY_INFORMATION, rules.data(), size, &size) != 0) {
    SetFileSecurityW(to.c_str(), DACL_SECURITY_INFORMATION, rules.data());
  }
}

bool is_held_open(const fs::path& path) {
  return !open_itself(path, DELETE, OPEN_EXISTING) && GetLastError() == ERROR_SHARING_VIOLATION;
}

// Windows renames no file that is open, nor onto one. A virus scanner or a reader soon lets go.
std::error_code rename_patiently(const fs::path& from, const fs::path& to) {
  constexpr DWORD pause_milliseconds = 20;
  for (int tries = 100;; Sleep(pause_milliseconds)) {
    if (MoveFileExW(from.c_str(), to.c_str(), MOVEFILE_REPLACE_EXISTING | MOVEFILE_WRITE_THROUGH)) {
      return {};
    }
    const DWORD cause = GetLastError();
    if (cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) return error_of(cause);
    if (--tries > 0) continue;
    return is_held_open(to) ? make_error_code(std::errc::device_or_resource_busy) : error_of(cause);
  }
}

// A locked byte cannot be read, so the locks are on two that lie far past the file's end. The first
// has one holder. Windows cannot say whether a lock is held but by taking it, so the holder takes
// the second as well, and only that one is tried by those who ask.
enum class LockByte : std::uint8_t { claim, sign };

OVERLAPPED place_of(LockByte byte) {
  OVERLAPPED place{};
  place.Offset = 0x4000'0000 + static_cast<DWORD>(byte);
  return place;
}

bool lock(const Handle& file, LockByte byte, DWORD manner) {
  OVERLAPPED place = place_of(byte);
  return LockFileEx(file.get(), manner, 0, 1, 0, &place) != 0;
}

void unlock(const Handle& file, LockByte byte) {
  OVERLAPPED place = place_of(byte);
  UnlockFileEx(file.get(), 0, 1, 0, &place);
}

}  // namespace

void replace_file(const fs::path& path, std::string_view text) {
  const fs::path draft = path.parent_path() / (L"." + path.filename().native() + L".new");
  DeleteFileW(draft.c_str());
  std::error_code failure = write_new(draft, text);
  if (!failure) {
    copy_permissions(path, draft);
    failure = rename_patiently(draft, path);
  }
  if (!failure) return;
  DeleteFileW(draft.c_str());
  throw std::system_error(failure, "cannot write " + path.string());
}

void sync_folder(const fs::path& folder) {
  const Handle opened(CreateFileW(folder.c_str(), GENERIC_WRITE, share_all, nullptr, OPEN_EXISTING,
                                  FILE_FLAG_BACKUP_SEMANTICS, nullptr));
  if (opened) FlushFileBuffers(opened.get());
}

// Each user has a temporary folder of their own.
fs::path make_temporary_folder(const std::string& prefix) {
  fs::path folder = fs::temp_directory_path() / (prefix + unique_name());
  if (CreateDirectoryW(folder.c_str(), nullptr) != 0) return folder;
  const std::error_code cause = last_error();
  throw std::system_error(cause, "cannot make " + folder.string());
}

// A symbolic link takes a right that most users lack, and a hard link cannot leave its drive.
void link_to(const fs::path& original, const fs::path& link) {
  std::error_code ignored;
  if (exists(link, ignored)) return;
  if (!is_directory(original, ignored)) {
    if (CreateHardLinkW(link.c_str(), original.c_str(), nullptr) != 0) return;
    CopyFileW(original.c_str(), link.c_str(), TRUE);
  } else if (create_directory(link, ignored)) {
    for (const fs::directory_entry& entry : fs::directory_iterator(original, ignored)) {
      link_to(entry.path(), link / entry.path().filename());
    }
  }
}

bool is_on_local_disk(const fs::path& path) {
  const fs::path whole = absolute(path);
  std::wstring volume(whole.native().size() + MAX_PATH, L'\0');
  if (GetVolumePathNameW(whole.c_str(), volume.data(), static_cast<DWORD>(volume.size())) == 0) {
    return false;
  }
  const UINT kind = GetDriveTypeW(volume.c_str());
  return kind == DRIVE_FIXED || kind == DRIVE_REMOVABLE || kind == DRIVE_RAMDISK;
}

bool tells_of_no_room(int error) { return error == ENOSPC || error == EFBIG; }

struct LockFile::Native {
  Handle file;
};

bool LockFile::is_locked(const fs::path& path) {
  const Handle file = open_itself(path, GENERIC_READ, OPEN_EXISTING);
  if (!file) return false;
  if (!lock(file, LockByte::sign, LOCKFILE_FAIL_IMMEDIATELY)) {
    return GetLastError() == ERROR_LOCK_VIOLATION;
  }
  unlock(file, LockByte::sign);
  return false;
}

std::string LockFile::read(const fs::path& path, std::size_t size) {
  std::string text(size, '\0');
  DWORD count = 0;
  if (const Handle file = open_itself(path, GENERIC_READ, OPEN_EXISTING)) {
    ReadFile(file.get(), text.data(), static_cast<DWORD>(size), &count, nullptr);
  }
  text.resize(count);
  return text;
}

LockFile::LockFile(const fs::path& path)
    : native_(new Native{open_itself(path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS)}) {
  if (native_->file) return;
  const std::error_code cause = last_error();
  throw std::system_error(cause, "cannot write to " + path.parent_path().string());
}

// Windows takes its time over the locks of a file that is merely closed.
LockFile::~LockFile() {
  unlock(native_->file, LockByte::sign);
  unlock(native_->file, LockByte::claim);
}

std::error_code LockFile::try_lock() {
  if (lock(native_->file, LockByte::claim, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY) &&
      lock(native_->file, LockByte::sign, LOCKFILE_EXCLUSIVE_LOCK)) {
    return {};
  }
  if (GetLastError() != ERROR_LOCK_VIOLATION) return last_error();
  return make_error_code(std::errc::resource_unavailable_try_again);
}

void LockFile::write(std::string_view text) const {
  OVERLAPPED start{};
  DWORD written = 0;
  WriteFile(native_->file.get(), text.data(), static_cast<DWORD>(text.size()), &written, &start);
}

}  // namespace evochart::platform
