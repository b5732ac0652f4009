// Windows' own header, with an owner for its handles and the UTF-16 that its functions take.
#pragma once

#include <filesystem>
#include <string>
#include <system_error>
#include <utility>

// Before windows.h, which would bring an older one.
#include <winsock2.h>
// The rest of the interface.
#include <windows.h>

namespace evochart::platform {

class Handle {
 public:
  /// Takes either of the two values by which Windows reports a failure.
  explicit Handle(HANDLE handle = nullptr) { reset(handle); }
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() { reset(); }

  explicit operator bool() const { return handle_ != nullptr; }
  HANDLE get() const { return handle_; }
  void reset(HANDLE handle = nullptr) {
    HANDLE old = std::exchange(handle_, handle != INVALID_HANDLE_VALUE ? handle : nullptr);
    if (old != nullptr) CloseHandle(old);
  }

 private:
  HANDLE handle_ = nullptr;
};

inline std::error_code error_of(DWORD code) {
  return {static_cast<int>(code), std::system_category()};
}

inline std::error_code last_error() { return error_of(GetLastError()); }

inline std::wstring wide(const std::string& utf8) {
  const int size = static_cast<int>(utf8.size());
  std::wstring text(utf8.size(), L'\0');
  text.resize(static_cast<std::size_t>(
      MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, text.data(), size)));
  return text;
}

/// 16 random hexadecimal digits, for a name that nobody else has or can foresee.
std::string unique_name();

}  // namespace evochart::platform
