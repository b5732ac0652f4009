#include "platform/files.hpp"

#include <cerrno>
#include <cstdlib>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/posix/descriptor.hpp"
#include "platform/posix/variant.hpp"

namespace evochart::platform {
namespace {

bool fill_and_flush(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t written = write(descriptor, text.data(), text.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.remove_prefix(static_cast<std::size_t>(written));
  }
  return flush_to_disk(descriptor) || errno == EINVAL;
}

Descriptor open_lock_to_read(const std::filesystem::path& path) {
  return Descriptor(open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK));
}

// Unlike with flock(), a lock on an open file description can be asked about without taking it.
constexpr struct flock whole_file = {.l_type = F_WRLCK, .l_whence = SEEK_SET};

}  // namespace

// The draft's name is fixed, so that one left by a crash is cleared away. It is made afresh, so
// that a link of that name is never followed.
void replace_file(const std::filesystem::path& path, std::string_view text) {
  const std::filesystem::path draft =
      path.parent_path() / ("." + path.filename().string() + ".new");
  unlink(draft.c_str());
  const int descriptor = open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  int failure = errno;
  if (descriptor >= 0) {
    if (struct stat old{}; stat(path.c_str(), &old) == 0) fchmod(descriptor, old.st_mode & 0777);
    failure = fill_and_flush(descriptor, text) ? 0 : errno;
    if (close(descriptor) != 0 && failure == 0) failure = errno;
    if (failure == 0 && rename(draft.c_str(), path.c_str()) == 0) return;
    if (failure == 0) failure = errno;
    unlink(draft.c_str());
  }
  throw std::system_error(failure, std::generic_category(), "cannot write " + path.string());
}

void sync_folder(const std::filesystem::path& folder) {
  flush_to_disk(Descriptor(open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC)).get());
}

std::filesystem::path make_temporary_folder(const std::string& prefix) {
  std::string name = (std::filesystem::temp_directory_path() / (prefix + "XXXXXX")).string();
  if (mkdtemp(name.data()) != nullptr) return name;
  throw std::system_error(errno, std::generic_category(), "cannot make " + name);
}

void link_to(const std::filesystem::path& original, const std::filesystem::path& link) {
  std::error_code ignored;
  create_symlink(original, link, ignored);
}

bool tells_of_no_room(int error) { return error == ENOSPC || error == EDQUOT || error == EFBIG; }

struct LockFile::Native {
  Descriptor file;
};

bool LockFile::is_locked(const std::filesystem::path& path) {
  struct flock lock = whole_file;
  return fcntl(open_lock_to_read(path).get(), F_OFD_GETLK, &lock) == 0 && lock.l_type != F_UNLCK;
}

std::string LockFile::read(const std::filesystem::path& path, std::size_t size) {
  std::string text(size, '\0');
  const ssize_t count = ::read(open_lock_to_read(path).get(), text.data(), size);
  text.resize(count > 0 ? static_cast<std::size_t>(count) : 0);
  return text;
}

LockFile::LockFile(const std::filesystem::path& path) : native_(std::make_unique<Native>()) {
  const std::string failure = "cannot write to " + path.parent_path().string();
  native_->file.reset(open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  if (native_->file.get() < 0) throw std::system_error(errno, std::generic_category(), failure);
}

// Closing the file is not enough while a child that any thread has forked holds a copy of it.
LockFile::~LockFile() {
  const struct flock unlocked = {.l_type = F_UNLCK, .l_whence = SEEK_SET};
  fcntl(native_->file.get(), F_OFD_SETLK, &unlocked);
}

std::error_code LockFile::try_lock() {
  if (fcntl(native_->file.get(), F_OFD_SETLK, &whole_file) == 0) return {};
  return {errno, std::generic_category()};
}

void LockFile::write(std::string_view text) const {
  [[maybe_unused]] const ssize_t written = pwrite(native_->file.get(), text.data(), text.size(), 0);
}

}  // namespace evochart::platform
