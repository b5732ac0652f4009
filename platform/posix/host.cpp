#include "platform/host.hpp"

#include <array>
#include <cerrno>
#include <filesystem>
#include <fstream>
#include <stdexcept>
#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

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

std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

Cores allowed_cores() { return cores_of(0); }

Cores launcher_cores() {
  std::ifstream status("/proc/" + std::to_string(getpgrp()) + "/status");
  pid_t launcher = 0;
  for (std::string line; launcher == 0 && std::getline(status, line);) {
    if (line.starts_with("PPid:")) launcher = std::stoi(line.substr(line.find(':') + 1));
  }
  return launcher > 0 ? cores_of(launcher) : Cores();
}

std::optional<std::uint64_t> address_space_limit() {
  rlimit space{};
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return space.rlim_cur;
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (getentropy(bytes.data(), bytes.size()) == 0) return;
  throw std::system_error(errno, std::generic_category(), "cannot make a random token");
}

void keep_port_exclusive(std::uintptr_t socket) {
  const int yes = 1;
  setsockopt(static_cast<int>(socket), SOL_SOCKET, SO_REUSEADDR, &yes, sizeof yes);
  fcntl(static_cast<int>(socket), F_SETFD, FD_CLOEXEC);
}

void* linked_function(const char* name) { return dlsym(RTLD_DEFAULT, name); }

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
