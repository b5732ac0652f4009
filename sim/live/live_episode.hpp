// A live episode is one that a person changes while it runs, in the editor. It is played from its
// start each time, by a script of what they did and when, so nothing has to be kept running.
#pragma once

#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/episode_world.hpp"

namespace evochart::sim {

/// What the figure that a person can steer does on each tick, until the next order.
enum class Order : std::uint8_t { unsteered, wait, north, east, south, west, shoot };

struct Intervention {
  /// It comes at the end of this frame, which shows its effect on the chart.
  std::size_t tick = 0;
  /// A chart for the whole squad to go on with, which has been through adopt(); an event; or an
  /// order.
  std::variant<hsm::Chart, std::string, Order> what;
  /// The Actor::number() that an event is for. It is lost unless he is of the squad, and running.
  std::uint32_t agent = 0;
};

/// What the editor shows of the chart at the end of a tick, beyond what the frame holds.
struct FrameDetail {
  /// The number of times that the chart has been replaced.
  std::size_t version = 0;
  /// In order, with parents and states that were only passed through.
  std::vector<hsm::StateId> entered;
  std::vector<hsm::Snapshot::Timer> timers;
};

/// Each version's states and transitions are numbered on from those of the one before.
struct LiveEpisode {
  Recording recording;
  /// One for each frame.
  std::vector<FrameDetail> details;
  /// Empty, or how the chart looped. The frames then end before that tick, and there is no score.
  std::string fault;
};

/// `script` is in the order of its ticks. Throws whatever the world does, except LoopError. The
/// details are those of `agent`, if he is of the squad.
LiveEpisode play_live(const World& world, const hsm::Chart& chart,
                      std::span<const Intervention> script, Split split, std::uint64_t seed,
                      std::uint32_t agent = 0);

/// Every EpisodeWorld does. Any other world ignores a script, and its details have no timers.
bool takes_interventions(const World& world);

/// A world with a figure that a person can steer. It asks current_order() on each tick.
class SteerableWorld : public EpisodeWorld {
 public:
  /// The figure's name, or nothing if these settings leave none to steer.
  virtual std::string steered() const = 0;
};

/// The name of the figure that follows orders, or nothing.
std::string steered_in(const World& world);
/// The last order given in the actor's episode: `unsteered`, unless the episode is live.
Order current_order(const Actor& actor);

}  // namespace evochart::sim
