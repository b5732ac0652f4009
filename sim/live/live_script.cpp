#include "sim/live/live_script.hpp"

#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/edit/carry_over.hpp"
#include "sim/episode_world.hpp"

namespace evochart::sim {
namespace {

// A table would take longer to build than one episode takes to play.
hsm::Program program_to_watch(const hsm::Chart& chart) {
  return hsm::Program(chart, hsm::Engine::reference);
}

// All that frames alone tell of what was entered: targets, and whatever has become active.
std::vector<Beat> beats_seen_in(const Recording& recording, const hsm::Chart& chart) {
  std::vector<Beat> beats;
  std::vector<bool> was_active(chart.states().size());
  for (const Frame& frame : recording.frames) {
    std::vector<hsm::StateId>& entered = beats.emplace_back().entered;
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
  return beats;
}

}  // namespace

// The machine's host between two ticks.
struct Director::Stagehand {
  bool guard(hsm::GuardId id) const { return holds(binding.guard(id)); }
  void action(hsm::ActionId id) { director.actions_.push_back(binding.action(id)); }
  static void exited(hsm::StateId /*id*/) {}
  void fired(hsm::TransitionId id) { frame.fired.push_back(director.first_transition_ + id); }
  void entered(hsm::StateId id) { director.entered(id); }

  Director& director;
  Frame& frame;
  const Binding& binding;
  const std::function<bool(std::uint32_t)>& holds;
};

Director::Director(const Palette& palette, const hsm::Chart& chart,
                   std::span<const Intervention> script)
    : palette_(palette), first_(program_to_watch(chart)), script_(script) {}

void Director::end_frame(Frame& frame, hsm::Machine& machine, Binding& binding,
                         const std::function<bool(std::uint32_t)>& holds) {
  for (hsm::TransitionId& id : frame.fired) id += first_transition_;
  Stagehand hand{*this, frame, binding, holds};
  for (; !script_.empty() && script_.front().tick <= episode_.beats.size();
       script_ = script_.subspan(1)) {
    const auto& what = script_.front().what;
    if (const auto* chart = std::get_if<hsm::Chart>(&what)) {
      replace_chart(*chart, machine, binding, hand);
    } else if (const auto* event = std::get_if<std::string>(&what)) {
      frame.events.push_back(*event);
      machine.send(hand, machine.chart().find_event(*event));
    } else {
      order_ = std::get<Order>(what);
    }
  }

  note_states(frame, palette_, machine, binding);
  for (hsm::StateId& id : frame.active) id += first_state_;
  beat_.timers = machine.save().timers;
  episode_.beats.push_back(beat_);
  beat_.entered.clear();
}

void Director::replace_chart(const hsm::Chart& chart, hsm::Machine& machine, Binding& binding,
                             Stagehand& hand) {
  const hsm::Chart before = machine.chart();
  ++beat_.version;
  first_state_ += static_cast<hsm::StateId>(before.states().size());
  first_transition_ += static_cast<hsm::TransitionId>(before.transitions().size());
  if (chart == before) return;

  const hsm::Snapshot carried = hsm::carry_over(machine.save(), before, chart);
  machine = hsm::Machine(program_to_watch(chart));
  machine.restore(carried);
  binding = Binding(palette_, chart);
  // Eventless transitions are tried after an event, so one that nothing hears sets off new ones.
  if (std::ranges::none_of(chart.transitions(), hsm::hears_every_event)) {
    machine.send(hand, hsm::any_event);
  }
}

LiveEpisode Director::run(const World& world, Split split, std::uint64_t seed) && {
  Recording& recording = episode_.recording;
  try {
    if (const auto* directable = dynamic_cast<const DirectableWorld*>(&world)) {
      directable->record_into(recording, first_, this, split, seed);
    } else if (const auto* simple = dynamic_cast<const EpisodeWorld*>(&world)) {
      simple->record_into(recording, first_, this, split, seed);
    } else {
      recording = world.record(first_, split, seed);
      episode_.beats = beats_seen_in(recording, first_.chart());
    }
    // An external episode may end before its chart has started.
    episode_.beats.resize(recording.frames.size());
  } catch (const LoopError& error) {
    episode_.fault = error.message();
    recording.frames.resize(episode_.beats.size());
  }
  return std::move(episode_);
}

void note_states(Frame& frame, const Palette& palette, const hsm::Machine& machine,
                 const Binding& binding) {
  frame.active = machine.active_leaves();
  frame.activities.clear();
  for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
    const std::uint32_t running = binding.activity(machine, channel);
    frame.activities.push_back(palette.channels[channel].activities[running].name);
  }
}

Recording DirectableWorld::record(const hsm::Program& program, Split split,
                                  std::uint64_t seed) const {
  Recording recording;
  record_into(recording, program, nullptr, split, seed);
  return recording;
}

bool takes_interventions(const World& world) {
  return dynamic_cast<const DirectableWorld*>(&world) != nullptr ||
         dynamic_cast<const EpisodeWorld*>(&world) != nullptr;
}

std::string steered_in(const World& world) {
  const auto* directable = dynamic_cast<const DirectableWorld*>(&world);
  return directable == nullptr ? "" : directable->steered();
}

}  // namespace evochart::sim
