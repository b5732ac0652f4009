#include "platform/terminal.hpp"

#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <termios.h>
#include <unistd.h>

namespace evochart::platform {

void prepare_streams() {
  // open() returns the lowest number that is free.
  for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
    if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", O_RDWR) != stream) std::_Exit(EXIT_FAILURE);
  }
}

std::optional<TerminalSize> terminal_size(Stream stream) {
  winsize size{};
  const int descriptor = stream == Stream::output ? STDOUT_FILENO : STDERR_FILENO;
  if (ioctl(descriptor, TIOCGWINSZ, &size) != 0) return std::nullopt;
  return TerminalSize{.columns = size.ws_col, .rows = size.ws_row};
}

struct Keyboard::Native {
  termios saved;
};

// `native_` stays null if standard input is not a terminal.
Keyboard::Keyboard() {
  termios settings{};
  if (tcgetattr(STDIN_FILENO, &settings) != 0) return;
  native_ = std::make_unique<Native>(Native{settings});
  settings.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  settings.c_cc[VSUSP] = _POSIX_VDISABLE;  // a stopped process could not put the terminal back
  tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

Keyboard::~Keyboard() {
  if (native_) tcsetattr(STDIN_FILENO, TCSANOW, &native_->saved);
}

std::optional<std::string> Keyboard::read(std::chrono::milliseconds patience) const {
  // macOS cannot poll() a terminal.
  fd_set input{};
  if (native_) FD_SET(STDIN_FILENO, &input);
  const timespec wait{patience.count() / 1000, patience.count() % 1000 * 1'000'000};
  if (pselect(STDIN_FILENO + 1, &input, nullptr, nullptr, &wait, nullptr) <= 0) return "";
  std::array<char, 64> bytes{};
  const ssize_t count = ::read(STDIN_FILENO, bytes.data(), bytes.size());
  if (count <= 0) return std::nullopt;
  return std::string(bytes.data(), static_cast<std::size_t>(count));
}

}  // namespace evochart::platform
