#include "platform/posix/variant.hpp"

#include <charconv>
#include <csignal>
#include <cstddef>
#include <cstdlib>
#include <cstring>

#include <dirent.h>
#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace evochart::platform {

bool open_private_pipe(std::array<int, 2>& ends) { return pipe2(ends.data(), O_CLOEXEC) == 0; }

bool open_private_sockets(std::array<int, 2>& ends) {
  return socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0;
}

bool flush_to_disk(int descriptor) { return fsync(descriptor) == 0; }

const char* browser_opener() {
  const auto is_set = [](const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr && *value != '\0';
  };
  return is_set("DISPLAY") || is_set("WAYLAND_DISPLAY") ? "xdg-open" : nullptr;
}

void adopt_orphans() {
  // A signal for all that are named evochart must leave it to do so.
  prctl(PR_SET_NAME, "game-supervisor");
  prctl(PR_SET_CHILD_SUBREAPER, 1);
}

void die_with_parent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

pid_t fork_again() { return _Fork(); }

void close_descriptors_from(int lowest) { closefrom(lowest); }

// Of all processes, waitid() accepts only this one's children.
bool kill_orphans() {
  const int listing = open("/proc", O_RDONLY | O_DIRECTORY);
  bool found = false;
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(listing, entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const char* name = at + offsetof(dirent64, d_name);
      at += reinterpret_cast<const dirent64*>(at)->d_reclen;
      pid_t id = 0;
      std::from_chars(name, name + std::strlen(name), id);
      siginfo_t state{};
      if (id <= 0 || waitid(P_PID, id, &state, WEXITED | WNOHANG | WNOWAIT) != 0) continue;
      if (kill(id, SIGKILL) != 0) continue;
      waitpid(id, nullptr, 0);
      found = true;
    }
  }
  close(listing);
  return found;
}

}  // namespace evochart::platform
