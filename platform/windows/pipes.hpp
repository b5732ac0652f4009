// Pipes to a child process that can be waited on, as Windows' anonymous pipes cannot.
#pragma once

#include <array>
#include <string>
#include <string_view>

#include "platform/windows/win32.hpp"

namespace evochart::platform {

/// Our end of a pipe, with at most one read or write under way.
class Pipe {
 public:
  enum class Direction : std::uint8_t { from_child, to_child };

  /// Gives the child's end to `far_end`. Throws std::system_error.
  Pipe(Direction direction, Handle& far_end);
  ~Pipe() { close(); }

  void begin_read();
  /// Appends what has come since begin_read(), and returns whether anything has. It never waits.
  bool end_read(std::string& text);

  /// Takes some bytes from the front of `input`, unless the last are still being written.
  void write_some(std::string_view& input);

  bool is_busy() const { return is_busy_; }
  /// Set once the read or write that is under way is over.
  HANDLE event() const { return event_.get(); }
  void close();

 private:
  void note_start(BOOL done);
  /// Calls off what is under way if need be, and returns how many bytes it moved.
  DWORD finish();

  Handle pipe_;
  Handle event_;
  OVERLAPPED operation_{};
  bool is_busy_ = false;
  std::array<char, 65536> bytes_{};
};

}  // namespace evochart::platform
