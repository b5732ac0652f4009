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
  // One who has just stopped still has a part in this frame, whose ids are the new chart's.
  if (!actor.has_run_in_frame) return;
  const hsm::Chart& chart = actor.machine.chart();
  actor.machine.restore(hsm::carry_over(before.save(), before.chart(), chart));
  actor.read_activities();
  // Eventless transitions are tried after an event, so one that nothing hears sets off new ones.
  if (actor.running && std::ranges::none_of(chart.transitions(), hsm::hears_every_event)) {
    actor.send_between_ticks(hsm::any_event);
  }
}

// A recorder that carries out a script at the end of each frame.
class LiveRecorder final : public Recorder {
 public:
  LiveRecorder(const Palette& palette, const hsm::Chart& chart,
               std::span<const Intervention> script, std::uint32_t followed)
      : Recorder(palette, program_to_watch(chart)), script_(script), followed_(followed) {}

  void note_entered(const Actor::State& actor, hsm::StateId id) override {
    if (&actor == member(followed_)) detail_.entered.push_back(state_offset + id);
  }

  std::vector<FrameDetail> details;
  Order order = Order::unsteered;

 private:
  // Null unless he runs the chart that is being edited.
  Actor::State* member(std::uint32_t number) const {
    Actor::State* actor = number < tracks.size() ? tracks[number].actor.get() : nullptr;
    return actor != nullptr && actor->running && !actor->chart->rival ? actor : nullptr;
  }

  void send(const std::string& event, Actor::State* actor) {
    if (actor == nullptr) return;
    frame_of(*actor).events.push_back(event);
    actor->send_between_ticks(actor->machine.chart().find_event(event));
  }

  void intervene() override {
    for (; !script_.empty() && script_.front().tick <= details.size();
         script_ = script_.subspan(1)) {
      const auto& what = script_.front().what;
      if (const auto* chart = std::get_if<hsm::Chart>(&what)) {
        replace_chart(*chart);
      } else if (const auto* event = std::get_if<std::string>(&what)) {
        send(*event, member(script_.front().agent));
      } else {
        order = std::get<Order>(what);
      }
    }
    detail_.timers.clear();
    if (const Actor::State* actor = member(followed_))
      detail_.timers = actor->machine.save().timers;
    details.push_back(detail_);
    detail_.entered.clear();
  }

  void replace_chart(const hsm::Chart& chart) {
    const BoundChart& running = *tracks.front().actor->chart;
    const hsm::Chart& before = running.program.chart();
    ++detail_.version;
    state_offset += static_cast<hsm::StateId>(before.states().size());
    transition_offset += static_cast<hsm::TransitionId>(before.transitions().size());
    if (chart == before) return;
    const auto bound = std::make_shared<const BoundChart>(running.palette, program_to_watch(chart));
    for (const Track& track : tracks) {
      if (!track.actor->chart->rival) move_to_chart(*track.actor, bound);
    }
  }

  std::span<const Intervention> script_;  // what is still to come
  std::uint32_t followed_;
  FrameDetail detail_;  // of the frame under way
};

// The world beneath any wrappers that plays the episode.
template <typename Kind>
const Kind* world_as(const World& world, std::uint64_t seed = 0) {
  return dynamic_cast<const Kind*>(&without_conduct(scenario_at(world, seed)));
}

}  // namespace

LiveEpisode play_live(const World& world, const hsm::Chart& chart,
                      std::span<const Intervention> script, Split split, std::uint64_t seed,
                      std::uint32_t agent) {
  LiveRecorder recorder(world.palette(), chart, script, agent);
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
