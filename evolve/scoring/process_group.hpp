// Several processes that make one search together, such as the ranks of an MPI job. Each breeds,
// compiles and plays a share of every generation, and then learns the results of the others.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace evochart::evolve {

/// The processes, as one of them sees them. Each is a member.
class ProcessGroup {
 public:
  virtual ~ProcessGroup() = default;

  /// This process's place, from 0.
  virtual std::size_t rank() const = 0;
  virtual std::size_t size() const = 0;
  /// Every member calls this, and gets the messages of all by rank. Throws once one has left.
  virtual std::vector<std::string> exchange(const std::string& message) = 0;
};

}  // namespace evochart::evolve
