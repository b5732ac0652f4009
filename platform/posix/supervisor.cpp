// All of this runs after a fork of a process with threads, so it may not allocate or take a lock.
#include "platform/posix/supervisor.hpp"

#include <array>
#include <cerrno>
#include <csignal>

#include <fcntl.h>
#include <sys/select.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/posix/variant.hpp"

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
  close_descriptors_from(lifeline_slot + 1);
}

[[noreturn]] void become_program(const Job& job) {
  setpgid(0, 0);
  if (!job.detached) die_with_parent();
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
    fd_set lifeline{};
    FD_SET(lifeline_slot, &lifeline);
    if (pselect(lifeline_slot + 1, &lifeline, nullptr, nullptr, nullptr, &all_but_children) <= 0)
      continue;
    if (char order = 0; read(lifeline_slot, &order, 1) != 1) return;
    kill(-program, SIGILL);
  }
}

}  // namespace

void supervise(const Job& job) {
  sigset_t all;
  sigfillset(&all);
  sigprocmask(SIG_SETMASK, &all, nullptr);
  struct sigaction wake {};
  wake.sa_handler = [](int /*number*/) {};
  sigaction(SIGCHLD, &wake, nullptr);
  // A signal for evochart's terminal or process group must not reach the supervisor.
  setsid();
  adopt_orphans();
  arrange_descriptors(job);

  const pid_t program = fork_again();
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
  while (waitpid(-1, nullptr, WNOHANG) >= 0 && kill_orphans()) {
  }
  send(lifeline_slot, &report, sizeof report, MSG_NOSIGNAL);
  _exit(0);
}

}  // namespace evochart::platform
