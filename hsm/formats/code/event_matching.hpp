// Builds the parts of generated code that match an event against a transition or a sequence.
#pragma once

#include <vector>

#include "hsm/formats/code/shared_code.hpp"

namespace evochart::hsm::code {

class EventMatching {
 public:
  /// Both must outlive it.
  EventMatching(const Chart& chart, SharedCode& shared);

  /// The events and all narrower ones, in order of id: "door" brings in "door.open".
  std::vector<EventId> heard_by(std::vector<EventId> events) const;
  /// Whether one of the events is a prefix of too many others to list them at each use.
  bool is_broad(const std::vector<EventId>& events) const;
  /// Whether the parameter `event` is among those that the events hear.
  Term hears(const std::vector<EventId>& events) const;
  /// The body of the function that moves the chart's sequences on by the parameter `event`.
  Block recognise() const;

 private:
  const Index& index_;
  SharedCode& shared_;
  // By event: those whose longest prefix it is, and the count of all whose prefix it is.
  std::vector<std::vector<EventId>> narrower_;
  std::vector<std::size_t> breadth_;
};

}  // namespace evochart::hsm::code
