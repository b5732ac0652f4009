#include "sim/live/live_episode.hpp"

#include <algorithm>
#include <utility>

#include "hsm/analysis/relations.hpp"
#include "hsm/edit/carry_over.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::sim {
namespace {

// A table would take longer to build than one episode takes to play.
hsm::Program program_to_watch(const hsm::Chart& chart) {
  return hsm::Program(chart, hsm::Engine::reference);
}

// All that frames alone tell of what was entered: targets, and whatever has become active.
std::vector<FrameDetail> details_seen_in(const Recording& recording, const hsm::Chart& chart) {
  std::vector<FrameDetail> details;
  std::vector<bool> was_active(chart.states().size());
  for (const Frame& frame : recording.frames) {
    std::vector<hsm::StateId>& entered = details.emplace_back().entered;
    for (const hsm::TransitionId id : frame.fired) {
      std::ranges::copy(chart.transition(id).targets, std::back_inserter(entered));
    }
    std::vector<bool> active(was_active.size());
    for (hsm::StateId id : frame.active) {
      for (; id != hsm::none && !active[id]; id = chart.state(id).parent) {
        active[id] = true;
        if (!was_active[id]) entered.push_back(id);
      }
    }
    was_active = std::move(active);
  }
  return details;
}

// Keeps as much of the actor's states, timers and variables as the new chart has room for.
void move_to_chart(Actor::State& actor, const std::shared_ptr<const BoundChart>& bound) {
  const hsm::Machine before = std::exchange(actor.machine, hsm::Machine(bound->program));
  actor.chart = bound;
  if (!actor.started) return;
  const hsm::Chart& chart = actor.machine.chart();
  actor.machine.restore(hsm::carry_over(before.save(), before.chart(), chart));
  actor.read_activities();
  // Eventless transitions are tried after an event, so one that nothing hears sets off new ones.
  if (std::ranges::none_of(chart.transitions(), hsm::hears_every_event)) {
    actor.send_between_ticks(hsm::any_event);
  }
}

// A recorder that carries out a script at the end of each frame.
class LiveRecorder final : public Recorder {
 public:
  LiveRecorder(const Palette& palette, const hsm::Chart& chart,
               std::span<const Intervention> script)
      : Recorder(palette, program_to_watch(chart)), script_(script) {}

  void note_spawned(const std::shared_ptr<Actor::State>& actor) override {
    actors_.push_back(actor);
  }
  void note_entered(hsm::StateId id) override { detail_.entered.push_back(state_offset + id); }

  std::vector<FrameDetail> details;
  Order order = Order::unsteered;

 private:
  void intervene() override {
    for (; !script_.empty() && script_.front().tick <= details.size();
         script_ = script_.subspan(1)) {
      const auto& what = script_.front().what;
      if (const auto* chart = std::get_if<hsm::Chart>(&what)) {
        replace_chart(*chart);
      } else if (const auto* event = std::get_if<std::string>(&what)) {
        frame.events.push_back(*event);
        first->send_between_ticks(first->machine.chart().find_event(*event));
      } else {
        order = std::get<Order>(what);
      }
    }
    detail_.timers = first->machine.save().timers;
    details.push_back(detail_);
    detail_.entered.clear();
  }

  void replace_chart(const hsm::Chart& chart) {
    const hsm::Chart& before = first->machine.chart();
    ++detail_.version;
    state_offset += static_cast<hsm::StateId>(before.states().size());
    transition_offset += static_cast<hsm::TransitionId>(before.transitions().size());
    if (chart == before) return;
    const auto bound =
        std::make_shared<const BoundChart>(first->chart->palette, program_to_watch(chart));
    for (const std::weak_ptr<Actor::State>& actor : actors_) {
      if (!actor.expired()) move_to_chart(*actor.lock(), bound);
    }
  }

  std::span<const Intervention> script_;  // what is still to come
  std::vector<std::weak_ptr<Actor::State>> actors_{first};
  FrameDetail detail_;  // of the frame under way
};

// The world beneath any wrappers that plays the episode.
template <typename Kind>
const Kind* world_as(const World& world, std::uint64_t seed = 0) {
  return dynamic_cast<const Kind*>(&without_conduct(scenario_at(world, seed)));
}

}  // namespace

LiveEpisode play_live(const World& world, const hsm::Chart& chart,
                      std::span<const Intervention> script, Split split, std::uint64_t seed) {
  LiveRecorder recorder(world.palette(), chart, script);
  std::string fault;
  try {
    if (const auto* episode_world = world_as<EpisodeWorld>(world, seed)) {
      recorder.play(*episode_world, split, seed);
    } else {
      recorder.recording = world.record(program_to_watch(chart), split, seed);
      recorder.details = details_seen_in(recorder.recording, chart);
    }
  } catch (const LoopError& error) {
    fault = error.message();
  }
  // An external episode may end before its chart has started.
  recorder.details.resize(recorder.recording.frames.size());
  return {std::move(recorder.recording), std::move(recorder.details), std::move(fault)};
}

bool takes_interventions(const World& world) { return world_as<EpisodeWorld>(world) != nullptr; }

std::string steered_in(const World& world) {
  const auto* steerable = world_as<SteerableWorld>(world);
  return steerable == nullptr ? "" : steerable->steered();
}

Order current_order(const Actor& actor) {
  const auto* live = dynamic_cast<const LiveRecorder*>(Recorder::of(actor));
  return live == nullptr ? Order::unsteered : live->order;
}

}  // namespace evochart::sim
