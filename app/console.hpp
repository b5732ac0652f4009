// Everything that reaches the user: results on standard output, the log on standard error.
#pragma once

#include <cstddef>
#include <exception>
#include <optional>
#include <string_view>

#include <nlohmann/json_fwd.hpp>

namespace evochart::app {

using Json = nlohmann::ordered_json;

/// The reader of standard output has gone, as `head` does. That needs no message.
struct OutputClosed : std::exception {};

/// Writes text for people, with control characters escaped. Throws if the write fails.
void print(std::string_view text);
/// Writes a file's contents: byte for byte, unless they would reach a terminal.
void print_document(std::string_view text);
/// Writes text that a Paint has already made safe.
void print_painted(std::string_view text);
void print_json(const Json& value);

/// Sends spdlog's default logger to standard error.
void start_log();
void log_info(std::string_view message);
void log_warning(std::string_view message);
void log_error(std::string_view message);

/// Whether standard output is a terminal that can move its cursor.
bool output_is_terminal();

/// The columns of standard error, if it is a terminal that can redraw a line.
std::optional<std::size_t> status_width();
/// Replaces the last line of that terminal. The next message, or an empty status, clears it.
void show_status(std::string_view line);

}  // namespace evochart::app
