#include "evolve/store/folder_lock.hpp"

#include <charconv>
#include <system_error>

#include <fmt/format.h>

#include "hsm/error.hpp"

namespace evochart::evolve {
namespace {

// Fixed, so that a note covers the one before.
constexpr std::size_t note_digits = 19;

}  // namespace

bool FolderLock::is_held(const std::filesystem::path& folder) {
  return platform::LockFile::is_locked(folder / file_name);
}

std::optional<std::int64_t> FolderLock::noted(const std::filesystem::path& folder) {
  const std::string digits = platform::LockFile::read(folder / file_name, note_digits);
  std::int64_t number = 0;
  const char* last = digits.data() + digits.size();
  if (digits.size() < note_digits || std::from_chars(digits.data(), last, number).ptr != last) {
    return std::nullopt;
  }
  return number;
}

void FolderLock::note(std::int64_t number) const {
  file_.write(fmt::format("{:0{}}\n", number, note_digits));
}

void FolderLock::refuse(const std::filesystem::path& folder, std::error_code cause) {
  if (cause == std::errc::resource_unavailable_try_again || cause == std::errc::permission_denied) {
    throw InputError({folder.string()}, "another evochart is writing here; wait for it to end");
  }
  throw std::runtime_error(fmt::format("cannot lock {}: {}{}", (folder / file_name).string(),
                                       cause.message(), no_locks_mend));
}

FolderLock::FolderLock(const std::filesystem::path& folder) : file_(folder / file_name) {
  if (const std::error_code cause = file_.try_lock()) refuse(folder, cause);
}

}  // namespace evochart::evolve
