#include "platform/host.hpp"

#include <algorithm>
#include <fstream>
#include <stdexcept>

#include <dlfcn.h>
#include <sched.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "platform/files.hpp"
#include "platform/linux/file_systems.hpp"

namespace evochart::platform {
namespace {

Cores cores_of(pid_t process) {
  cpu_set_t allowed{};
  sched_getaffinity(process, sizeof allowed, &allowed);
  Cores cores;
  for (std::size_t core = 0; core < cores.size(); ++core) cores[core] = CPU_ISSET(core, &allowed);
  return cores;
}

}  // namespace

Cores allowed_cores() { return cores_of(0); }

Cores launcher_cores() {
  std::ifstream status("/proc/" + std::to_string(getpgrp()) + "/status");
  pid_t launcher = 0;
  for (std::string line; launcher == 0 && std::getline(status, line);) {
    if (line.starts_with("PPid:")) launcher = std::stoi(line.substr(line.find(':') + 1));
  }
  return launcher > 0 ? cores_of(launcher) : Cores();
}

bool is_on_local_disk(const std::filesystem::path& path) {
  struct statfs system {};
  for (auto up = absolute(path); statfs(up.c_str(), &system) != 0; up = up.parent_path()) {
    if (!up.has_relative_path()) return false;
  }
  return std::ranges::count(shared_file_systems, static_cast<std::uint32_t>(system.f_type)) == 0;
}

void* load_function(const char* file, const char* name) {
  std::error_code failure;
  std::filesystem::path path =
      std::filesystem::read_symlink("/proc/self/exe", failure).parent_path() / file;
  // The loader looks for a bare name along the program's run path.
  if (!exists(path, failure)) path = file;
  // Global, since the library's own plug-ins may look for its symbols, as MPI's do.
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_GLOBAL);
  if (void* function = library != nullptr ? dlsym(library, name) : nullptr) return function;
  const std::string reason = dlerror();
  // Had the file been found, this would start with its whole path or with a library that it lacks.
  if (reason.starts_with(file)) return nullptr;
  throw std::runtime_error(reason);
}

}  // namespace evochart::platform
