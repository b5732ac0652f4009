// A live episode: one that a person interferes with. It is played from its start each time, by a
// script of what they did and when, so nothing has to be kept running.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "sim/binding.hpp"
#include "sim/world.hpp"

namespace evochart::sim {

/// What the figure that a person can steer does on each tick, until the next order.
enum class Order : std::uint8_t { unsteered, wait, north, east, south, west, shoot };

struct Intervention {
  /// It comes at the end of this frame, which shows its effect on the chart.
  std::size_t tick = 0;
  /// A chart to go on with, which has been through adopt(); an event to send; or an order.
  std::variant<hsm::Chart, std::string, Order> what;
};

/// What a frame leaves unsaid about the chart.
struct Beat {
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
  std::vector<Beat> beats;
  /// Empty, or how the chart looped. The frames then end before that tick, and there is no score.
  std::string fault;
};

/// Carries out a script for a world that is recording an episode.
class Director {
 public:
  Director(const Palette& palette, const hsm::Chart& chart, std::span<const Intervention> script);

  /// The world tells of each state that its machine enters.
  void entered(hsm::StateId id) { beat_.entered.push_back(first_state_ + id); }
  /// The world calls this once for each frame, before the next tick. It may replace the machine and
  /// its binding. `holds` answers for a guard by its position in the palette.
  void end_frame(Frame& frame, hsm::Machine& machine, Binding& binding,
                 const std::function<bool(std::uint32_t)>& holds);

  /// What interventions have made the chart call, by position in the palette. These count as the
  /// first actions of the next tick.
  std::vector<std::uint32_t> take_actions() { return std::exchange(actions_, {}); }
  Order order() const { return order_; }

  /// Throws whatever the world does, except LoopError.
  LiveEpisode run(const World& world, Split split, std::uint64_t seed) &&;

 private:
  struct Stagehand;

  void replace_chart(const hsm::Chart& chart, hsm::Machine& machine, Binding& binding,
                     Stagehand& hand);

  const Palette& palette_;
  hsm::Program first_;
  std::span<const Intervention> script_;  // what is still to come, by tick
  LiveEpisode episode_;
  Beat beat_;
  hsm::StateId first_state_ = 0;
  hsm::TransitionId first_transition_ = 0;
  std::vector<std::uint32_t> actions_;
  Order order_ = Order::unsteered;
};

/// The half of a machine's host that tells a replay what happened. Either pointer may be null.
struct Witness {
  static void exited(hsm::StateId /*id*/) {}
  void fired(hsm::TransitionId id) const {
    if (frame != nullptr) frame->fired.push_back(id);
  }
  void entered(hsm::StateId id) const {
    if (director != nullptr) director->entered(id);
  }

  Frame* frame = nullptr;
  Director* director = nullptr;
};

/// Sets the frame's active states and activities to the machine's.
void note_states(Frame& frame, const Palette& palette, const hsm::Machine& machine,
                 const Binding& binding);

/// A world that takes interventions. An EpisodeWorld does so without being one.
class DirectableWorld : public World {
 public:
  /// Fills in an empty recording. If there is a director, it has a turn after each frame.
  virtual void record_into(Recording& recording, const hsm::Program& program, Director* director,
                           Split split, std::uint64_t seed) const = 0;
  /// The name of the figure that follows orders, or nothing.
  virtual std::string steered() const { return {}; }

  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const final;
};

/// If not, the world ignores a script, and its beats have no timers.
bool takes_interventions(const World& world);
std::string steered_in(const World& world);

}  // namespace evochart::sim
