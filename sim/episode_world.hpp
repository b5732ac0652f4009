// The short way to write a world: one function plays one episode, for scores, replays and the
// editor's live episodes alike.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/actor.hpp"
#include "sim/binding.hpp"
#include "sim/world.hpp"

namespace evochart::sim {

struct Ending {
  /// People see it divided by the palette's `score_scale`.
  std::int32_t score = 0;
  /// One for each of the palette's, in its order.
  std::vector<std::int32_t> metrics;
  /// How it ended, in words, for a replay.
  std::string outcome;
};

class EpisodeWorld : public World {
 public:
  /// Many threads call this at once. All chance must come from luck(split, seed).
  virtual Ending play_episode(Actor& actor, Split split, std::uint64_t seed) const = 0;

  /// Plays the episodes one by one. Override it if a batch has a faster way to the same results.
  void play(const Batch& batch, const Results& results) const override;
  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const final;

 private:
  friend class Recorder;

  Ending checked_episode(Actor& actor, Split split, std::uint64_t seed) const;
};

}  // namespace evochart::sim
