// The supervisor is a small process that stands between evochart and a program that it starts:
//
//   evochart <-- lifeline --> supervisor --> program --> whatever the program starts
//
// The lifeline is a socket. The kernel closes evochart's end when evochart dies, even by `kill -9`,
// and the supervisor then kills the program and all its descendants. A byte that evochart
// writes to it has the supervisor make the program crash.
//
// reproc and Boost.Process cannot do this. They stop a child from code in the parent, which
// `kill -9` never lets run. Asking the kernel for it (PR_SET_PDEATHSIG) reaches only the child, so
// a game that a script started would live on.
#pragma once

#include "platform/process.hpp"

namespace evochart::platform {

/// What the supervisor is to run. It holds plain pointers, as the supervisor may not allocate.
struct Job {
  /// Ends with a null.
  char* const* arguments = nullptr;
  const char* folder = nullptr;
  /// The program's standard streams.
  int input = -1;
  int output = -1;
  int errors = -1;
  /// The supervisor's end.
  int lifeline = -1;
  /// The supervisor exits once it has started the program, which may then outlive evochart.
  bool detached = false;
};

/// What comes back along the lifeline. Only the first counts.
struct Report {
  Ending::Kind kind = Ending::Kind::exited;
  /// An errno, or for `exited` the status from waitpid(), which may tell of a signal.
  int code = 0;
};

/// Makes the child of a fork the supervisor. It starts the program, and waits until that ends or
/// the lifeline closes. Then it kills every descendant, sends a Report and exits.
[[noreturn]] void supervise(const Job& job);

}  // namespace evochart::platform
