// A running machine's whole state, for saving and restoring. It holds names and no ids, so it stays
// valid in another process and after the chart is reordered. Senses are the host's to keep.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

struct Snapshot {
  struct Timer {
    std::string state;
    Tick after = 0;
    Tick remaining = 0;

    friend bool operator==(const Timer&, const Timer&) = default;
  };
  struct Send {
    std::string event;
    std::string label;
    Tick remaining = 0;

    friend bool operator==(const Send&, const Send&) = default;
  };

  Tick now = 0;
  /// Leaf states. There are none before the start.
  std::vector<std::string> active;
  /// What each history state remembers, if anything.
  std::map<std::string, std::vector<std::string>> histories;
  /// Those still running.
  std::vector<Timer> timers;
  /// In the order they were sent.
  std::vector<Send> sends;
  std::map<std::string, std::int64_t> variables;
  /// How far each sequence has come.
  std::map<std::string, std::uint32_t> sequences;
  /// The part of a tick that update() has left over.
  double spare_seconds = 0;

  friend bool operator==(const Snapshot&, const Snapshot&) = default;
};

/// One line of JSON, for a saved game. Throws InputError for a name that is not UTF-8.
std::string write_snapshot(const Snapshot& snapshot);

/// Throws InputError if the text is not a snapshot.
Snapshot read_snapshot(std::string_view text);

}  // namespace evochart::hsm
