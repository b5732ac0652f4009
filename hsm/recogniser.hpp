// A finite automaton that tracks how much of one Sequence the latest events have matched.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

class Recogniser {
 public:
  /// The length of the longest prefix of the sequence that the input so far ends with. For the
  /// sequence "a, a, b", it is 2 after the input "a, a, a".
  using Progress = std::uint32_t;

  /// `events` is not empty.
  Recogniser(EventId completion, std::span<const EventId> events);

  /// The event to raise on reaching length().
  EventId completion() const { return completion_; }
  Progress length() const { return length_; }
  /// The sequence's distinct events.
  std::span<const EventId> alphabet() const { return alphabet_; }

  bool hears(EventId event) const { return letter(event) < alphabet_.size(); }
  /// For an event that it hears.
  Progress next(Progress progress, EventId event) const {
    return next_[progress * alphabet_.size() + letter(event)];
  }

 private:
  std::size_t letter(EventId event) const {
    return static_cast<std::size_t>(std::ranges::find(alphabet_, event) - alphabet_.begin());
  }

  EventId completion_;
  Progress length_;
  std::vector<EventId> alphabet_;
  std::vector<Progress> next_;
};

}  // namespace evochart::hsm
