// What posix/ needs, and Linux and macOS do in different ways.
#pragma once

#include <array>

#include <sys/types.h>

namespace evochart::platform {

/// As pipe(), socketpair() and fsync(), but that no program inherits the ends, and that the bytes
/// reach the disk itself. They return whether they succeeded, and set errno.
bool open_private_pipe(std::array<int, 2>& ends);
bool open_private_sockets(std::array<int, 2>& ends);
bool flush_to_disk(int descriptor);

/// The program that opens an address in the user's browser, or null if there is no display.
const char* browser_opener();

// The rest are for the supervisor, so they neither allocate nor take a lock.

/// From now on, a descendant whose parent dies becomes a child of this process, where that can be.
void adopt_orphans();
void die_with_parent();
pid_t fork_again();
void close_descriptors_from(int lowest);
/// Kills and reaps the orphans adopted so far, and returns whether there were any.
bool kill_orphans();

}  // namespace evochart::platform
