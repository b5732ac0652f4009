// What the machine gives this process: cores, memory, random bytes, a port and shared libraries.
#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <system_error>

namespace evochart::platform {

std::string host_name();

/// A bit for each core, by the system's numbers.
using Cores = std::bitset<1024>;

/// Those that this process may run on.
Cores allowed_cores();
/// Those of the process that started this one's process group, as mpirun starts one for each rank.
/// The group's leader may be a script that wraps this program. None if they are not known.
Cores launcher_cores();

/// In bytes, if there is one, as `ulimit -v` sets.
std::optional<std::uint64_t> address_space_limit();

/// The user's own, or empty if that is not known.
std::filesystem::path home_folder();

/// Fills at most 256 bytes, fit for a secret. Throws std::system_error.
void fill_with_random_bytes(std::span<unsigned char> bytes);

/// For a socket that is about to be bound. No second server can share its port, no child process
/// inherits it, and the port can be bound again as soon as it is closed.
void keep_port_exclusive(std::uintptr_t socket);
/// Why this thread's last call on a socket failed.
std::error_code last_socket_error();

/// A C function of this program or of a library that it is linked with, or null.
void* linked_function(const char* name);

/// A C function of the shared library `file`, which is sought beside this program and then on its
/// run path, and stays loaded. Null if there is no such file. Throws std::runtime_error with the
/// system's reason if there is one that cannot be used. It is for MPI's module, which only
/// Linux has, so elsewhere it is always null.
void* load_function(const char* file, const char* name);

}  // namespace evochart::platform
