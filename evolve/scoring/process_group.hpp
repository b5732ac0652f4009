// Several processes that make one search together, such as the ranks of an MPI job. Each breeds,
// compiles and plays a share of every generation, and then learns the results of the others.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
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

class Workers;

/// Divides `count` tasks among the members, who take them in turn, and among each one's threads.
/// `make(i)` does a task here. Each member then gets `take(i, text_of(i))` for every task that was
/// another's. With no group, this process makes them all.
void share_tasks(ProcessGroup* group, Workers& workers, std::size_t count,
                 const std::function<void(std::size_t)>& make,
                 const std::function<std::string(std::size_t)>& text_of,
                 const std::function<void(std::size_t, std::string_view)>& take);

}  // namespace evochart::evolve
