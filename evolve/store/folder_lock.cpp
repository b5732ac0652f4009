#include "evolve/store/folder_lock.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <system_error>

#include <fcntl.h>
#include <fmt/format.h>
#include <unistd.h>

#include "hsm/error.hpp"

namespace evochart::evolve {
namespace {

// Unlike with flock(), a lock on an open file description can be asked about without taking it.
int whole_file_lock(int descriptor, int command, struct flock& lock) {
  lock = {.l_type = F_WRLCK, .l_whence = SEEK_SET};
  return descriptor < 0 ? -1 : ::fcntl(descriptor, command, &lock);
}

// Fixed, so that a note covers the one before.
constexpr std::size_t note_digits = 19;

int open_lock_to_read(const std::filesystem::path& folder) {
  return ::open((folder / FolderLock::file_name).c_str(),
                O_RDONLY | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK);
}

}  // namespace

bool FolderLock::is_held(const std::filesystem::path& folder) {
  const int descriptor = open_lock_to_read(folder);
  struct flock lock {};
  const bool held = whole_file_lock(descriptor, F_OFD_GETLK, lock) == 0 && lock.l_type != F_UNLCK;
  if (descriptor >= 0) ::close(descriptor);
  return held;
}

std::optional<std::int64_t> FolderLock::noted(const std::filesystem::path& folder) {
  const int descriptor = open_lock_to_read(folder);
  if (descriptor < 0) return std::nullopt;
  std::array<char, note_digits> digits{};
  const bool is_whole = ::read(descriptor, digits.data(), digits.size()) == std::ssize(digits);
  ::close(descriptor);
  std::int64_t number = 0;
  const char* last = digits.data() + digits.size();
  if (!is_whole || std::from_chars(digits.data(), last, number).ptr != last) return std::nullopt;
  return number;
}

void FolderLock::note(std::int64_t number) const {
  const std::string line = fmt::format("{:0{}}\n", number, note_digits);
  [[maybe_unused]] const ssize_t written = ::pwrite(descriptor_, line.data(), line.size(), 0);
}

void FolderLock::refuse(const std::filesystem::path& folder, int cause) {
  // POSIX allows either error for a lock that someone else holds.
  if (cause == EAGAIN || cause == EACCES) {
    throw InputError({folder.string()}, "another evochart is writing here; wait for it to end");
  }
  throw std::runtime_error(fmt::format("cannot lock {}: {}{}", (folder / file_name).string(),
                                       std::generic_category().message(cause), no_locks_mend));
}

FolderLock::FolderLock(const std::filesystem::path& folder)
    : descriptor_(
          ::open((folder / file_name).c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666)) {
  if (descriptor_ < 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write to " + folder.string());
  }
  struct flock lock {};
  if (whole_file_lock(descriptor_, F_OFD_SETLK, lock) == 0) return;
  const int cause = errno;
  ::close(descriptor_);
  refuse(folder, cause);
}

FolderLock::~FolderLock() { ::close(descriptor_); }

}  // namespace evochart::evolve
