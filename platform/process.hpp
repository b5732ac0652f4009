// Starts other programs: one that we talk to and that never outlives us, and the user's browser.
#pragma once

#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>
#include <vector>

namespace evochart::platform {

/// How a program came to an end.
struct Ending {
  enum class Kind : std::uint8_t { no_folder, not_started, exited, killed };

  Kind kind = Kind::killed;
  /// For `no_folder` and `not_started`.
  std::error_code cause;
  /// For `exited`.
  int status = 0;
  /// For `killed`, if it is known, as in "signal 11 (Segmentation fault)" or "exception
  /// 0xC0000005".
  std::string killed_by;
};

/// A program with pipes for its three standard streams. It and all that it starts are killed when
/// this is destroyed, or when our process ends in any way. On macOS, a descendant that has left the
/// program's process group is not.
class ChildProcess {
 public:
  /// A command with no folder in its name is sought on the PATH. Throws std::system_error for lack
  /// of resources; a program that cannot be run shows as an Ending.
  ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder);
  ~ChildProcess();

  /// Writes as much as fits from the front of `input`, and removes that. Waits at most `patience`
  /// for anything to happen, and appends what the program wrote. Gives the Ending once the program
  /// has ended and all its output has been read.
  std::optional<Ending> exchange(std::string_view& input, std::string& output, std::string& errors,
                                 std::chrono::milliseconds patience);
  /// Appends some of its standard error, and never waits. Returns whether there was any.
  bool read_errors(std::string& errors);

  /// Closes its input, and waits at most `patience` for it to exit.
  void close_input(std::chrono::milliseconds patience);
  /// Makes it crash, so that a program with a crash handler says where it was. Waits at most
  /// `patience` for it to end. On Windows it does nothing.
  void crash(std::chrono::milliseconds patience);
  /// Returns when it and all that it started are gone.
  void kill();
  bool was_killed() const;

 private:
  struct Native;
  std::unique_ptr<Native> native_;
};

/// Whether a program of this name is in a folder of the PATH.
bool is_on_path(const std::string& name);

/// Does nothing if there is no display. The browser outlives us, and Ctrl-C does not reach it.
/// Throws std::runtime_error, which names what could not be started.
void open_in_browser(const std::string& address);

}  // namespace evochart::platform
