#include "platform/terminal.hpp"

#include <array>
#include <cstdio>
#include <cstdlib>
#include <span>

#include <fcntl.h>
#include <io.h>

#include "platform/windows/win32.hpp"

namespace evochart::platform {
namespace {

HANDLE handle_of(Stream stream) {
  return GetStdHandle(stream == Stream::output ? STD_OUTPUT_HANDLE : STD_ERROR_HANDLE);
}

// Has the console take UTF-8 and ANSI escapes. It belongs to the shell, so it is put back.
class ConsoleSettings {
 public:
  ConsoleSettings() {
    SetConsoleOutputCP(CP_UTF8);
    if (GetConsoleMode(screen_, &mode_) == 0) screen_ = handle_of(Stream::errors);
    if (GetConsoleMode(screen_, &mode_) == 0) return;
    SetConsoleMode(screen_, mode_ | ENABLE_PROCESSED_OUTPUT | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
  }
  ConsoleSettings(const ConsoleSettings&) = delete;
  ConsoleSettings& operator=(const ConsoleSettings&) = delete;
  ~ConsoleSettings() {
    SetConsoleMode(screen_, mode_);
    SetConsoleOutputCP(code_page_);
  }

 private:
  UINT code_page_ = GetConsoleOutputCP();
  HANDLE screen_ = handle_of(Stream::output);
  DWORD mode_ = 0;
};

std::string_view arrow_escape(WORD key) {
  if (key == VK_UP) return "\x1b[A";
  if (key == VK_DOWN) return "\x1b[B";
  if (key == VK_RIGHT) return "\x1b[C";
  return key == VK_LEFT ? "\x1b[D" : "";
}

}  // namespace

void prepare_streams() {
  for (std::FILE* stream : {stdout, stderr}) {
    if (_fileno(stream) < 0 && std::freopen("NUL", "w", stream) == nullptr)
      std::_Exit(EXIT_FAILURE);
    _setmode(_fileno(stream), _O_BINARY);
  }
  // Windows would buffer it where it is not a console, and a log would then come late.
  std::setvbuf(stderr, nullptr, _IONBF, 0);
  static const ConsoleSettings settings;
}

std::optional<TerminalSize> terminal_size(Stream stream) {
  CONSOLE_SCREEN_BUFFER_INFO screen{};
  if (GetConsoleScreenBufferInfo(handle_of(stream), &screen) == 0) return std::nullopt;
  const SMALL_RECT& window = screen.srWindow;
  return TerminalSize{.columns = static_cast<std::uint16_t>(window.Right - window.Left + 1),
                      .rows = static_cast<std::uint16_t>(window.Bottom - window.Top + 1)};
}

struct Keyboard::Native {
  HANDLE input;
};

// Keys are read as events, which are neither echoed nor held for a line, so no mode is changed.
Keyboard::Keyboard() {
  HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
  if (DWORD mode = 0; GetConsoleMode(input, &mode) != 0) {
    native_ = std::make_unique<Native>(Native{input});
  }
}

Keyboard::~Keyboard() = default;

std::optional<std::string> Keyboard::read(std::chrono::milliseconds patience) const {
  const ULONGLONG end = GetTickCount64() + static_cast<ULONGLONG>(patience.count());
  std::string keys;
  if (!native_) Sleep(static_cast<DWORD>(patience.count()));
  // The release of a key or a move of the mouse does not end the wait.
  for (ULONGLONG now = GetTickCount64(); native_ && keys.empty() && now < end;
       now = GetTickCount64()) {
    if (WaitForSingleObject(native_->input, static_cast<DWORD>(end - now)) == WAIT_TIMEOUT) break;
    std::array<INPUT_RECORD, 64> events{};
    DWORD count = 0;
    if (ReadConsoleInputW(native_->input, events.data(), events.size(), &count) == 0) {
      return std::nullopt;
    }
    for (const INPUT_RECORD& event : std::span(events).first(count)) {
      const KEY_EVENT_RECORD& key = event.Event.KeyEvent;
      if (event.EventType != KEY_EVENT || key.bKeyDown == 0) continue;
      keys += arrow_escape(key.wVirtualKeyCode);
      const wchar_t letter = key.uChar.UnicodeChar;
      if (letter > 0 && letter < 0x80) keys += static_cast<char>(letter);
    }
  }
  return keys;
}

}  // namespace evochart::platform
