// All of this runs after a fork of a process with threads, so it may not allocate or take a lock.
#include "platform/posix/supervisor.hpp"

#include <array>
#include <cerrno>
#include <charconv>
#include <csignal>
#include <cstddef>
#include <cstring>

#include <dirent.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

namespace evochart::platform {
namespace {

constexpr int lifeline_slot = 3;

[[noreturn]] void give_up(int lifeline, Ending::Kind kind) {
  const Report report{kind, errno};
  send(lifeline, &report, sizeof report, MSG_NOSIGNAL);
  _exit(127);
}

// Puts the job's descriptors at 0 to 3, and closes all else that the fork copied, such as a run's
// lock and another program's pipes.
void arrange_descriptors(const Job& job) {
  std::array wanted = {job.input, job.output, job.errors, job.lifeline};
  for (int& descriptor : wanted) {
    descriptor = fcntl(descriptor, F_DUPFD, lifeline_slot + 1);
    if (descriptor < 0) give_up(job.lifeline, Ending::Kind::not_started);
  }
  int slot = 0;
  for (const int descriptor : wanted) dup2(descriptor, slot++);
  fcntl(lifeline_slot, F_SETFD, FD_CLOEXEC);
  closefrom(lifeline_slot + 1);
}

[[noreturn]] void become_program(const Job& job) {
  setpgid(0, 0);
  if (!job.detached) prctl(PR_SET_PDEATHSIG, SIGKILL);
  for (int number = 1; number < NSIG; ++number) std::signal(number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  sigprocmask(SIG_SETMASK, &none, nullptr);
  if (chdir(job.folder) != 0) give_up(lifeline_slot, Ending::Kind::no_folder);
  execvp(job.arguments[0], job.arguments);
  give_up(lifeline_slot, Ending::Kind::not_started);
}

// The program is left unreaped, so that its id cannot pass to another process before the kill.
void await_end(pid_t program) {
  sigset_t all_but_children;
  sigfillset(&all_but_children);
  sigdelset(&all_but_children, SIGCHLD);
  while (true) {
    siginfo_t ended{};
    waitid(P_ALL, 0, &ended, WEXITED | WNOHANG | WNOWAIT);
    if (ended.si_pid == program) return;
    if (ended.si_pid != 0) {
      waitpid(ended.si_pid, nullptr, 0);
      continue;
    }
    pollfd lifeline{.fd = lifeline_slot, .events = POLLIN};
    if (ppoll(&lifeline, 1, nullptr, &all_but_children) <= 0) continue;
    if (char order = 0; read(lifeline_slot, &order, 1) != 1) return;
    kill(-program, SIGILL);
  }
}

// Returns whether there were any. Of all processes, waitid() accepts only this one's children.
bool kill_children() {
  const int listing = open("/proc", O_RDONLY | O_DIRECTORY);
  bool found = false;
  alignas(dirent64) std::array<char, 4096> entries{};
  for (ssize_t size = 0; (size = getdents64(listing, entries.data(), entries.size())) > 0;) {
    for (const char* at = entries.data(); at < entries.data() + size;) {
      const char* name = at + offsetof(dirent64, d_name);
      at += reinterpret_cast<const dirent64*>(at)->d_reclen;
      pid_t id = 0;
      std::from_chars(name, name + std::strlen(name), id);
      siginfo_t state{};
      if (id <= 0 || waitid(P_PID, id, &state, WEXITED | WNOHANG | WNOWAIT) != 0) continue;
      if (kill(id, SIGKILL) != 0) continue;
      waitpid(id, nullptr, 0);
      found = true;
    }
  }
  close(listing);
  return found;
}

}  // namespace

void supervise(const Job& job) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  struct sigaction wake {};
  wake.sa_handler = [](int /*number*/) {};
  sigaction(SIGCHLD, &wake, nullptr);
  // A signal for evochart's terminal, process group or name must not reach the supervisor.
  setsid();
  prctl(PR_SET_NAME, "game-supervisor");
  // A descendant whose parent dies becomes a child of this process, even if it left the group.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  arrange_descriptors(job);

  const pid_t program = _Fork();
  if (program < 0) give_up(lifeline_slot, Ending::Kind::not_started);
  if (program == 0) become_program(job);
  if (job.detached) _exit(0);
  for (int stream = 0; stream < lifeline_slot; ++stream) close(stream);

  await_end(program);
  kill(-program, SIGKILL);
  kill(program, SIGKILL);
  Report report;
  waitpid(program, &report.code, 0);
  // The children of those killed in one round are this process's own in the next.
  while (waitpid(-1, nullptr, WNOHANG) >= 0 && kill_children()) {
  }
  send(lifeline_slot, &report, sizeof report, MSG_NOSIGNAL);
  _exit(0);
}

}  // namespace evochart::platform
