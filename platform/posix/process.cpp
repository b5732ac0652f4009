#include "platform/process.hpp"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <sstream>
#include <stdexcept>
#include <utility>

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/descriptor.hpp"
#include "platform/posix/supervisor.hpp"
#include "platform/posix/variant.hpp"

namespace evochart::platform {
namespace {

[[noreturn]] void refuse_start() {
  throw std::system_error(errno, std::generic_category(), "cannot start a program");
}

void open_pipe(Descriptor& reading, Descriptor& writing) {
  std::array<int, 2> ends{};
  if (!open_private_pipe(ends)) refuse_start();
  reading.reset(ends[0]);
  writing.reset(ends[1]);
}

// Returns whether anything came. The descriptor is closed at the end of its stream.
bool read_into(std::string& text, Descriptor& stream) {
  std::array<char, 65536> bytes;
  const ssize_t count = read(stream.get(), bytes.data(), bytes.size());
  if (count == 0) stream.reset();
  if (count > 0) text.append(bytes.data(), static_cast<std::size_t>(count));
  return count > 0;
}

// Fills in the job's arguments and lifeline, and gives our end of that to `lifeline`.
pid_t start_supervisor(std::vector<std::string> command, Job job, Descriptor& lifeline) {
  std::vector<char*> arguments(command.size() + 1);
  for (std::size_t at = 0; at < command.size(); ++at) arguments[at] = command[at].data();
  std::array<int, 2> ends{};
  if (!open_private_sockets(ends)) refuse_start();
  lifeline.reset(ends[0]);
  const Descriptor far_lifeline(ends[1]);
  job.arguments = arguments.data();
  job.lifeline = far_lifeline.get();
  const pid_t supervisor = fork();
  if (supervisor < 0) refuse_start();
  if (supervisor == 0) supervise(job);
  return supervisor;
}

void await_exit(pid_t child) {
  while (waitpid(child, nullptr, 0) < 0 && errno == EINTR) {
  }
}

void await_report(const Descriptor& lifeline, std::chrono::milliseconds patience) {
  pollfd end{.fd = lifeline.get(), .events = POLLIN};
  poll(&end, 1, static_cast<int>(patience.count()));
}

// A lifeline that closes with no report gives `killed`.
Ending read_ending(const Descriptor& lifeline) {
  Report report;
  if (read(lifeline.get(), &report, sizeof report) != sizeof report) return {};
  if (report.kind != Ending::Kind::exited) {
    return {.kind = report.kind, .cause = {report.code, std::generic_category()}};
  }
  if (!WIFSIGNALED(report.code)) return {.kind = report.kind, .status = WEXITSTATUS(report.code)};
  const int number = WTERMSIG(report.code);
  return {.killed_by = "signal " + std::to_string(number) + " (" + strsignal(number) + ")"};
}

}  // namespace

struct ChildProcess::Native {
  pid_t supervisor = 0;
  Descriptor input;
  // We hold the program's end too, so that a write after its death raises no SIGPIPE.
  Descriptor far_input;
  Descriptor output;
  Descriptor errors;
  Descriptor lifeline;
};

ChildProcess::ChildProcess(std::vector<std::string> command, const std::filesystem::path& folder)
    : native_(std::make_unique<Native>()) {
  Native& own = *native_;
  Descriptor far_output;
  Descriptor far_errors;
  open_pipe(own.far_input, own.input);
  open_pipe(own.output, far_output);
  open_pipe(own.errors, far_errors);
  for (const int ours : {own.input.get(), own.output.get(), own.errors.get()}) {
    fcntl(ours, F_SETFL, O_NONBLOCK);
  }
  const Job job{.folder = folder.c_str(),
                .input = own.far_input.get(),
                .output = far_output.get(),
                .errors = far_errors.get()};
  own.supervisor = start_supervisor(std::move(command), job, own.lifeline);
}

ChildProcess::~ChildProcess() { kill(); }

std::optional<Ending> ChildProcess::exchange(std::string_view& input, std::string& output,
                                             std::string& errors,
                                             std::chrono::milliseconds patience) {
  Native& own = *native_;
  if (!input.empty()) {
    const ssize_t written = write(own.input.get(), input.data(), input.size());
    if (written > 0) input.remove_prefix(static_cast<std::size_t>(written));
  }
  std::array<pollfd, 4> watched = {{{own.output.get(), POLLIN},
                                    {own.errors.get(), POLLIN},
                                    {own.lifeline.get(), POLLIN},
                                    {input.empty() ? -1 : own.input.get(), POLLOUT}}};
  if (poll(watched.data(), watched.size(), static_cast<int>(patience.count())) <= 0) return {};
  if (watched[1].revents != 0) read_errors(errors);
  if (watched[0].revents != 0) {
    read_into(output, own.output);
  } else if (watched[2].revents != 0) {
    return read_ending(own.lifeline);
  }
  return {};
}

bool ChildProcess::read_errors(std::string& errors) { return read_into(errors, native_->errors); }

void ChildProcess::close_input(std::chrono::milliseconds patience) {
  native_->input.reset();
  await_report(native_->lifeline, patience);
}

void ChildProcess::crash(std::chrono::milliseconds patience) {
  send(native_->lifeline.get(), "!", 1, MSG_NOSIGNAL);
  await_report(native_->lifeline, patience);
}

void ChildProcess::kill() {
  if (was_killed()) return;
  shutdown(native_->lifeline.get(), SHUT_WR);
  await_exit(std::exchange(native_->supervisor, 0));
}

bool ChildProcess::was_killed() const { return native_->supervisor == 0; }

bool is_on_path(const std::string& name) {
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    const std::filesystem::path file = std::filesystem::path(folder) / name;
    std::error_code ignored;
    if (is_regular_file(file, ignored) && access(file.c_str(), X_OK) == 0) return true;
  }
  return false;
}

void open_in_browser(const std::string& address) {
  const char* opener = browser_opener();
  if (opener == nullptr) return;
  const Descriptor null(open("/dev/null", O_RDWR | O_CLOEXEC));
  const Job job{.folder = ".",
                .input = null.get(),
                .output = null.get(),
                .errors = null.get(),
                .detached = true};
  Descriptor lifeline;
  await_exit(start_supervisor({opener, address}, job, lifeline));
  // A program that does start closes the lifeline with no report.
  if (read_ending(lifeline).cause)
    throw std::runtime_error(std::string(opener) + " could not be started");
}

}  // namespace evochart::platform
