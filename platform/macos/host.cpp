#include "platform/host.hpp"

#include <thread>

#include <sys/mount.h>

#include "platform/files.hpp"

namespace evochart::platform {

// macOS binds no process to cores.
Cores allowed_cores() { return ~(Cores().set() << std::thread::hardware_concurrency()); }

Cores launcher_cores() { return {}; }

bool is_on_local_disk(const std::filesystem::path& path) {
  struct statfs system {};
  for (auto up = absolute(path); statfs(up.c_str(), &system) != 0; up = up.parent_path()) {
    if (!up.has_relative_path()) return false;
  }
  return (system.f_flags & MNT_LOCAL) != 0;
}

void* load_function(const char* /*file*/, const char* /*name*/) { return nullptr; }

}  // namespace evochart::platform
