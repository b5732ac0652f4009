#include "platform/host.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <system_error>

#include <dlfcn.h>
#include <fcntl.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

namespace evochart::platform {
std::string host_name() {
  std::array<char, 256> name{};
  gethostname(name.data(), name.size() - 1);
  return name.data();
}

std::optional<std::uint64_t> address_space_limit() {
  rlimit space{};
  if (getrlimit(RLIMIT_AS, &space) != 0 || space.rlim_cur == RLIM_INFINITY) return std::nullopt;
  return space.rlim_cur;
}

std::filesystem::path home_folder() {
  const char* home = std::getenv("HOME");
  return home != nullptr ? home : "";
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

std::error_code last_socket_error() { return {errno, std::generic_category()}; }

void* linked_function(const char* name) { return dlsym(RTLD_DEFAULT, name); }

}  // namespace evochart::platform
