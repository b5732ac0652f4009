// Owns a file descriptor.
#pragma once

#include <utility>

#include <unistd.h>

namespace evochart::platform {

class Descriptor {
 public:
  explicit Descriptor(int number = -1) : number_(number) {}
  Descriptor(const Descriptor&) = delete;
  Descriptor& operator=(const Descriptor&) = delete;
  ~Descriptor() { reset(); }

  /// -1 if it is closed, which poll() skips and other calls refuse.
  int get() const { return number_; }
  void reset(int number = -1) {
    if (const int old = std::exchange(number_, number); old >= 0) close(old);
  }

 private:
  int number_;
};

}  // namespace evochart::platform
