// A world of the Python package, which worker processes play. A worker is a program that speaks the
// protocol, and that can also be sent a chart to play whole episodes with, so no tick of a search
// waits on a pipe. bindings/python/evochart/_worker.py is the other side.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>
#include <vector>

#include "sim/actor.hpp"
#include "sim/external/fields.hpp"
#include "sim/world.hpp"

namespace evochart::sim {

WorldKind python_kind();

namespace python {

/// The world's own code raised an exception. The message has its traceback.
class Raised : public std::runtime_error {
 public:
  Raised(const std::string& traceback, std::string pickled)
      : std::runtime_error("the Python world raised an exception:\n" + traceback),
        pickled_(std::move(pickled)) {}

  /// In base64, for the package to raise again.
  const std::string& pickled() const { return pickled_; }

 private:
  std::string pickled_;
};

/// What Actor::report() would tell of an episode, as numbers that can cross to another process.
std::vector<std::uint64_t> counts_of(const Actor& actor, const Palette& palette);

/// Puts an answer's `episodes`, each with its score, metrics and counts, into the results from
/// `first` on. Returns how many there were, from 1 to `most`. Throws external::Breach.
std::size_t read_episodes(const external::Json& answer, std::size_t most, const Palette& palette,
                          const Results& results, std::size_t first);

}  // namespace python
}  // namespace evochart::sim
