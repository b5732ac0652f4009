#include "app/console.hpp"

#include <cerrno>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <system_error>

#include <nlohmann/json.hpp>
#include <spdlog/sinks/base_sink.h>
#include <spdlog/spdlog.h>

#include "app/text.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

namespace evochart::app {
namespace {

void write_result(std::string_view bytes) {
  if (std::fwrite(bytes.data(), 1, bytes.size(), stdout) == bytes.size() &&
      std::fflush(stdout) == 0) {
    return;
  }
  if (platform::tells_of_closed_pipe(errno)) throw OutputClosed();
  throw std::system_error(errno, std::generic_category(), "cannot write to standard output");
}

// A failure here is ignored: losing the log is no reason to stop a run.
void write_to_log(std::string_view text, bool is_status) {
  static std::mutex mutex;
  static bool status_shown = false;
  const std::scoped_lock lock(mutex);
  const std::string bytes = (status_shown ? "\r\x1b[K" : "") + printable(text);
  std::fwrite(bytes.data(), 1, bytes.size(), stderr);
  status_shown = is_status && !text.empty();
}

bool terminal_is_dumb() {
  const char* terminal = std::getenv("TERM");
  return terminal != nullptr && std::string_view(terminal) == "dumb";
}

class LogSink final : public spdlog::sinks::base_sink<std::mutex> {
  void sink_it_(const spdlog::details::log_msg& message) override {
    std::string_view prefix;
    if (message.level == spdlog::level::warn) prefix = "warning: ";
    if (message.level >= spdlog::level::err) prefix = "error: ";
    write_to_log(fmt::format("{}{}\n", prefix, message.payload), false);
  }
  void flush_() override {}
};

}  // namespace

void print(std::string_view text) { write_result(printable(text)); }

void print_document(std::string_view text) {
  if (platform::is_terminal(platform::Stream::output)) return print(text);
  write_result(text);
}

void print_painted(std::string_view text) { write_result(text); }

void print_json(const Json& value) {
  // In ASCII, so that no control character from a name is left raw.
  write_result(value.dump(2, ' ', true, Json::error_handler_t::replace) + "\n");
}

void start_log() {
  spdlog::set_default_logger(std::make_shared<spdlog::logger>("", std::make_shared<LogSink>()));
}

void log_info(std::string_view message) { spdlog::info(message); }
void log_warning(std::string_view message) { spdlog::warn(message); }
void log_error(std::string_view message) { spdlog::error(message); }

bool output_is_terminal() {
  return platform::is_terminal(platform::Stream::output) && !terminal_is_dumb();
}

std::optional<std::size_t> status_width() {
  constexpr std::size_t usual_width = 80;
  const auto size = platform::terminal_size(platform::Stream::errors);
  if (!size || terminal_is_dumb()) return std::nullopt;
  return size->columns > 0 ? size->columns : usual_width;
}

void show_status(std::string_view line) { write_to_log(line, true); }

}  // namespace evochart::app
