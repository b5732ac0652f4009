#include "platform/host.hpp"

#include <array>

#include "platform/windows/win32.hpp"
// It needs windows.h first.
#include <bcrypt.h>

namespace evochart::platform {

std::string host_name() {
  std::array<char, 256> name{};
  DWORD size = name.size();
  GetComputerNameA(name.data(), &size);
  return name.data();
}

Cores allowed_cores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  GetProcessAffinityMask(GetCurrentProcess(), &own, &all);
  return {own};
}

Cores launcher_cores() { return {}; }

std::optional<std::uint64_t> address_space_limit() { return std::nullopt; }

std::filesystem::path home_folder() {
  std::wstring folder(UNICODE_STRING_MAX_CHARS, L'\0');
  folder.resize(GetEnvironmentVariableW(L"USERPROFILE", folder.data(), UNICODE_STRING_MAX_CHARS));
  return folder;
}

void fill_with_random_bytes(std::span<unsigned char> bytes) {
  if (BCRYPT_SUCCESS(BCryptGenRandom(nullptr, bytes.data(), static_cast<ULONG>(bytes.size()),
                                     BCRYPT_USE_SYSTEM_PREFERRED_RNG))) {
    return;
  }
  throw std::system_error(make_error_code(std::errc::io_error), "cannot make a random token");
}

std::string unique_name() {
  std::array<unsigned char, 16> bytes{};
  fill_with_random_bytes(bytes);
  std::string name;
  for (const unsigned char byte : bytes) name += "0123456789abcdef"[byte % 16];
  return name;
}

// Windows' defaults are what is wanted. Its SO_REUSEADDR would share the port, and its
// SO_EXCLUSIVEADDRUSE would keep it for minutes after it is closed.
void keep_port_exclusive(std::uintptr_t socket) {
  SetHandleInformation(reinterpret_cast<HANDLE>(socket), HANDLE_FLAG_INHERIT, 0);
}

std::error_code last_socket_error() { return error_of(static_cast<DWORD>(WSAGetLastError())); }

void* linked_function(const char* name) {
  return reinterpret_cast<void*>(GetProcAddress(GetModuleHandleW(nullptr), name));
}

void* load_function(const char* /*file*/, const char* /*name*/) { return nullptr; }

}  // namespace evochart::platform
