// The standard streams, and the terminal that they may lead to.
#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

namespace evochart::platform {

/// From now on the standard streams carry bytes unchanged, and a terminal takes them as UTF-8 with
/// ANSI escapes. One that is closed gets the null device, or the next file to be opened would take
/// its place and receive what is printed.
void prepare_streams();

enum class Stream : std::uint8_t { output, errors };

/// Both are 0 if the terminal does not say.
struct TerminalSize {
  std::uint16_t columns = 0;
  std::uint16_t rows = 0;
};

/// Nothing if the stream does not lead to a terminal.
std::optional<TerminalSize> terminal_size(Stream stream);

inline bool is_terminal(Stream stream) { return terminal_size(stream).has_value(); }

/// While one exists, keys arrive as they are pressed, and are not echoed.
class Keyboard {
 public:
  Keyboard();
  ~Keyboard();

  /// What was typed within the time, with arrow keys as ANSI escapes. It is always empty if
  /// standard input is not a terminal, and nothing once the terminal is lost.
  std::optional<std::string> read(std::chrono::milliseconds patience) const;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

}  // namespace evochart::platform
