// What the search knows of a game: its palette, and how to play a batch of episodes.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <tuple>
#include <vector>

#include "hsm/program.hpp"
#include "sim/inputs.hpp"
#include "sim/palette.hpp"
#include "sim/random.hpp"
#include "sim/recording.hpp"
#include "sim/settings.hpp"
#include "sim/trace.hpp"

namespace evochart::sim {

/// A world may keep different levels for each.
enum class Split : std::uint8_t { training, validation, test };

/// An episode's own random stream.
inline Random luck(Split split, std::uint64_t seed) {
  return {seed, Purpose::episode, static_cast<std::uint32_t>(split)};
}

/// Every program plays every episode. The charts have been through adopt().
struct Batch {
  std::span<const hsm::Program> programs;
  /// A seed and a split decide all of an episode that the chart does not.
  std::span<const std::uint64_t> episodes;
  Split split = Split::training;
  /// Whether a world that can may step many episodes at once. The results are the same.
  bool side_by_side = true;
  /// Null, or a flag. Once it is set the results go unread, so a slow world may return at once.
  const std::atomic<bool>* abandoned = nullptr;
};

/// Room for a batch's results.
struct Results {
  /// At program * episodes + episode.
  std::span<std::int32_t> scores;
  /// At (program * episodes + episode) * metrics + metric, in the palette's order.
  std::span<std::int32_t> metrics;
  /// Placed as the scores are, or empty. An episode that is given none counts as one tick.
  std::span<Trace> traces = {};
  /// If set, a slow world tells it of ticks as it plays them, for progress and stopping rules.
  std::function<void(std::uint64_t ticks)> on_ticks = {};
  /// Empty, or room for Actor::report() to say how long each activity ran.
  std::span<std::int32_t> conduct = {};

  void set_trace(std::size_t at, const Trace& trace) const {
    if (!traces.empty()) traces[at] = trace;
  }
  /// For `auto [scores, metrics] = results`.
  template <std::size_t position>
  std::span<std::int32_t> get() const {
    return position == 0 ? scores : metrics;
  }
};

class Roles;

class World {
 public:
  virtual ~World() = default;

  virtual const Palette& palette() const = 0;

  /// Many threads call this at once. A result depends on its chart, seed and split alone: not on
  /// the rest of the batch, nor on what was played before.
  virtual void play(const Batch& batch, const Results& results) const = 0;

  /// Plays one episode for a replay.
  virtual Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const = 0;

  /// Episodes with one number, such as their level's, use the same data. They are kept together in
  /// batches, which spares each thread loading all of it. No result depends on this.
  virtual std::uint32_t locality(Split /*split*/, std::uint64_t /*seed*/) const { return 0; }

  /// Whether every episode is the same, so that one is enough.
  virtual bool deterministic() const { return false; }

  /// A chart that a designer would write: the second baseline of a run with no starting chart.
  virtual std::optional<hsm::Chart> hand_designed() const { return std::nullopt; }

  /// A few lines for people on what was loaded, such as each map's name and size.
  virtual std::vector<std::string> describe() const { return {}; }

  /// The number of the episode's level, if that is one of a few drawn to stand for many, as a
  /// generated map is. Intervals then count the luck of that draw too.
  virtual std::optional<std::uint32_t> sampled_level(Split /*split*/,
                                                     std::uint64_t /*seed*/) const {
    return std::nullopt;
  }

  /// Null, unless charts can play more than one side. sim/roles.hpp tells how.
  virtual const Roles* roles() const { return nullptr; }
};

/// One value of `world.kind`.
struct WorldKind {
  std::string name;
  /// Each name starts with "world.".
  std::vector<Key> keys;
  /// Reads its files through `inputs`. Throws InputError for settings or files it cannot play.
  std::function<std::unique_ptr<World>(const Settings& settings, Inputs& inputs)> make;
};

}  // namespace evochart::sim

template <>
struct std::tuple_size<evochart::sim::Results> : std::integral_constant<std::size_t, 2> {};
template <std::size_t position>
struct std::tuple_element<position, evochart::sim::Results> {
  using type = std::span<std::int32_t>;
};
