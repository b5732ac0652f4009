#include "platform/posix/variant.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>

#include <fcntl.h>
#include <libproc.h>
#include <sys/socket.h>
#include <unistd.h>

namespace evochart::platform {
namespace {

// A fork just before this copies them, but the supervisor closes all that is not its own.
bool keep_from_programs(const std::array<int, 2>& ends) {
  return std::ranges::all_of(ends, [](int end) { return fcntl(end, F_SETFD, FD_CLOEXEC) == 0; });
}

}  // namespace

bool open_private_pipe(std::array<int, 2>& ends) {
  return pipe(ends.data()) == 0 && keep_from_programs(ends);
}

bool open_private_sockets(std::array<int, 2>& ends) {
  return socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) == 0 && keep_from_programs(ends);
}

// fsync() leaves the bytes in the drive's cache, but it is all that some file systems have.
bool flush_to_disk(int descriptor) {
  return fcntl(descriptor, F_FULLFSYNC) == 0 || fsync(descriptor) == 0;
}

const char* browser_opener() { return std::getenv("SSH_CONNECTION") == nullptr ? "open" : nullptr; }

// macOS gives every orphan to launchd, so the program's process group is all that can be killed.
void adopt_orphans() {}

void die_with_parent() {}

bool kill_orphans() { return false; }

pid_t fork_again() { return fork(); }

// The limit on descriptors may be in the millions, so it asks which are open.
void close_descriptors_from(int lowest) {
  std::array<proc_fdinfo, 256> listed{};
  for (bool closed_any = true; closed_any;) {
    closed_any = false;
    const int bytes = proc_pidinfo(getpid(), PROC_PIDLISTFDS, 0, listed.data(), sizeof listed);
    const std::size_t count = static_cast<std::size_t>(std::max(bytes, 0)) / sizeof(proc_fdinfo);
    for (const proc_fdinfo& open : std::span(listed).first(count)) {
      if (open.proc_fd >= lowest && close(open.proc_fd) == 0) closed_any = true;
    }
  }
}

}  // namespace evochart::platform
