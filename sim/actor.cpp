#include "sim/actor.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/actor_state.hpp"
#include "sim/replay/recorder.hpp"

namespace evochart::sim {
namespace {

[[noreturn]] void refuse_position(std::string_view kind, std::size_t position, std::size_t count) {
  throw std::logic_error(
      fmt::format("the world uses {} number {}, but declares only {}", kind, position, count));
}

struct ActorHost {
  bool guard(hsm::GuardId id) const { return guards[binding.guard(id)] != 0; }
  double sense(hsm::SenseId id) const { return senses[binding.sense(id)]; }
  void action(hsm::ActionId id) const { actions.push_back(binding.action(id)); }

  const Binding& binding;
  const std::uint8_t* guards;
  const double* senses;
  std::vector<std::uint32_t>& actions;
};

// A host that observes makes the machine slower, so only a watched actor has one.
struct RecordingHost : ActorHost {
  static void exited(hsm::StateId /*id*/) {}
  void fired(hsm::TransitionId id) const { actor.recorder->note_fired(actor, id); }
  void entered(hsm::StateId id) const { actor.recorder->note_entered(actor, id); }

  const Actor::State& actor;
};

template <typename Step>
void with_host(Actor::State& state, std::vector<std::uint32_t>& actions, Step step) {
  ActorHost host{state.chart->binding, state.guards.data(), state.senses.data(), actions};
  if (state.recorder == nullptr) return step(host);
  RecordingHost recording_host{host, state};
  step(recording_host);
}

Trace joined(const Trace& one, const Trace& other) {
  return {one.ticks + other.ticks, std::max(one.variety, other.variety), one.events | other.events};
}

}  // namespace

void require_position(std::string_view kind, std::size_t position, std::size_t count) {
  if (position >= count) refuse_position(kind, position, count);
}

BoundChart::BoundChart(const Palette& its_palette, hsm::Program its_program)
    : palette(its_palette), program(std::move(its_program)), binding(palette, program.chart()) {
  const hsm::Index& index = program.chart().index();
  if (program.table() == nullptr || !index.activities.all().empty() || index.has_eventless ||
      index.has_when || !program.chart().sequences().empty()) {
    return;
  }
  const hsm::Table& table = *program.table();
  calls_.resize(table.effects.size());
  for (const hsm::Table::Node& node : table.nodes) {
    if (node.guard != nullptr) return;
    for (std::size_t at = node.plain.first; at < node.plain.first + node.plain.size; ++at) {
      if (table.effects[at].kind != hsm::Effect::Kind::call) return;
      calls_[at] = binding.action(table.effects[at].id);
    }
  }

  const std::size_t events = palette.events.size();
  replies_.resize(table.configurations.size() * events);
  const auto replies_in = [&](hsm::Table::Row row) { return replies_.data() + row * events; };
  for (hsm::Table::Row row = 0; row < table.configurations.size(); ++row) {
    for (std::size_t event = 0; event < events; ++event) {
      const hsm::Table::NodeId id =
          table.cells_of(row)[table.column({hsm::Trigger::Kind::event, binding.event(event)})];
      const hsm::Table::Node& node = table.nodes[id];
      replies_in(row)[event] = {std::span(calls_).subspan(node.plain.first, node.plain.size),
                                replies_in(id == hsm::Table::ignored ? row : node.next)};
    }
  }
  first_replies = {replies_in(table.nodes[table.start].next), events};
}

Actor BoundChart::new_actor(std::shared_ptr<const BoundChart> chart) {
  return Actor(std::make_shared<Actor::State>(std::move(chart), nullptr));
}

Actor::State::State(std::shared_ptr<const BoundChart> its_chart, Recorder* its_recorder)
    : chart(std::move(its_chart)),
      machine(chart->program),
      recorder(its_recorder),
      guards(chart->palette.guards.size()),
      senses(chart->palette.senses.size()),
      extents(senses.size()),
      activities(chart->palette.channels.size()),
      clock(chart->palette) {}

void Actor::State::require_start() const {
  if (running) return;
  throw std::logic_error(
      fmt::format("the world must call Actor::start() first in each episode{}",
                  squad ? ", and again before it uses an actor that has stopped" : ""));
}

void Actor::State::require_any_start() const {
  if (!squad) require_start();
}

SquadTotals& Actor::State::totals() {
  if (!squad) squad = std::make_shared<SquadTotals>(chart->palette);
  return *squad;
}

void Actor::State::read_activities() {
  for (std::size_t channel = 0; channel < activities.size(); ++channel) {
    activities[channel] = chart->binding.activity(machine, channel);
  }
}

double Actor::State::argument(std::size_t position, std::size_t channel) const {
  const Activity& activity = chart->palette.channels[channel].activities[activities[channel]];
  require_position("argument", position, activity.arguments.size());
  const Argument& declared = activity.arguments[position];
  for (const hsm::Argument& given : chart->binding.arguments(machine, channel)) {
    if (given.name == declared.name) return given.constant.value;
  }
  return declared.fallback;
}

void Actor::State::send_between_ticks(hsm::EventId event) {
  with_host(*this, held_actions, [&](auto& host) { machine.send(host, event); });
  read_activities();
}

Actor::Actor(const Palette& palette, const hsm::Program& program)
    : Actor(std::make_shared<State>(std::make_shared<BoundChart>(palette, program), nullptr)) {}

Actor::Actor(std::shared_ptr<State> state)
    : state_(std::move(state)),
      guards_(state_->guards),
      senses_(state_->senses),
      extents_(state_->extents),
      watched_(state_->recorder != nullptr) {
  std::ranges::fill(senses_, 0);
  std::ranges::fill(guards_, 0);
  std::ranges::fill(extents_, Extent());
  std::ranges::fill(state_->activities, 0);
  state_->running = false;
  state_->squad.reset();
  state_->clock.reset();
}

Actor& Actor::operator=(Actor&& other) noexcept {
  if (this != &other) {
    std::destroy_at(this);
    std::construct_at(this, std::move(other));
  }
  return *this;
}

// It may outlive its episode, and so must not touch the recorder.
Actor::~Actor() {
  if (state_ && state_->running) stop();
}

Actor Actor::spawn() const {
  Actor fellow(std::make_shared<State>(state_->chart, state_->recorder));
  state_->totals();
  fellow.state_->squad = state_->squad;
  if (watched_) state_->recorder->add_actor(fellow.state_, state_->number);
  return fellow;
}

void Actor::stop() {
  State& state = *state_;
  SquadTotals& totals = state.totals();
  if (!state.running) return;
  state.clock.run_until(ticks_, state.activities);
  totals.clock += state.clock;
  totals.trace = joined(totals.trace, own_trace());
  state.clock.reset();
  state.running = false;
  activities_ = {};
  actions_ = &no_actions;
  quiet_ticks_ = 0;
  reply_count_ = 0;
  ticks_ = 0;
}

std::uint32_t Actor::number() const { return state_->number; }

// Moves the tick's actions into the state's list, where more can be added.
inline void Actor::gather_actions() {
  State& state = *state_;
  if (actions_ == &state.listed_actions) return;
  state.actions.clear();
  if (!actions_->empty()) state.actions.assign(actions_->begin(), actions_->end());
  actions_ = &state.listed_actions;
}

// Has `step` work the machine, and adds what it calls to the tick's actions.
template <typename Step>
void Actor::run(Step step) {
  State& state = *state_;
  gather_actions();
  if (ticks_ > 0) state.clock.run_until(ticks_ - 1, state.activities);
  try {
    with_host(state, state.actions, step);
  } catch (const LoopError& loop) {
    read_machine();  // A world may go on with a chart that has looped.
    if (!state.chart->rival) throw;
    // The chart that is being scored is not to blame.
    throw InputError(loop.where(), "this rival's chart cannot be played: " + loop.message());
  } catch (...) {
    read_machine();
    throw;
  }
  read_machine();
}

inline void Actor::read_machine() {
  State& state = *state_;
  state.read_activities();
  state.listed_actions = state.actions;
  // A watched machine may be replaced between any two ticks, so its clock never falls behind.
  constexpr hsm::Tick longest = std::numeric_limits<std::int64_t>::max();
  const hsm::Tick until_due = std::min(state.machine.next_due() - state.machine.now(), longest);
  quiet_ticks_ = watched_ ? 0 : static_cast<std::int64_t>(std::max<hsm::Tick>(until_due, 1) - 1);
  state.quiet_ticks = quiet_ticks_;
}

void Actor::start() {
  state_->running = state_->has_run_in_frame = true;
  actions_ = &no_actions;
  activities_ = state_->activities;
  replies_ = state_->chart->first_replies.data();
  reply_count_ = watched_ ? 0 : state_->chart->first_replies.size();
  run([this](auto& host) { state_->machine.start(host); });
}

// A chart with `when` rules comes here on every tick, and on most of them has nothing to do.
[[gnu::flatten]] void Actor::advance_machine() {
  State& state = *state_;
  ActorHost host{state.chart->binding, state.guards.data(), state.senses.data(), state.actions};
  const bool is_up_to_date = state.quiet_ticks - quiet_ticks_ == 1;
  if (watched_ || !state.running || !is_up_to_date || !state.machine.passes_idly(host)) {
    return catch_up();
  }
  quiet_ticks_ = state.quiet_ticks = 0;
}

[[gnu::noinline, gnu::flatten]] void Actor::catch_up() {
  State& state = *state_;
  state.require_start();
  const auto ticks = static_cast<hsm::Tick>(state.quiet_ticks - quiet_ticks_);
  run([&](auto& host) {
    if (watched_) state.actions.swap(state.held_actions);
    state.machine.advance(host, ticks);
  });
}

void Actor::check_and_send(std::size_t event) {
  State& state = *state_;
  state.require_start();
  const BoundChart& chart = *state.chart;
  require_position("event", event, chart.palette.events.size());
  if (reply_count_ == 0 && !watched_ && state.machine.surely_ignores(chart.binding.event(event))) {
    return;
  }
  run_event(event);
}

// It stands apart so that an ignored event costs little.
[[gnu::noinline, gnu::flatten]] void Actor::run_event(std::size_t event) {
  State& state = *state_;
  const BoundChart& chart = *state.chart;
  if (watched_) state.recorder->frame_of(state).events.push_back(chart.palette.events[event].name);
  const auto ticks = static_cast<hsm::Tick>(state.quiet_ticks - quiet_ticks_);
  run([&](auto& host) {
    if (ticks > 0) state.machine.advance(host, ticks);
    if (reply_count_ == 0) return state.machine.send(host, chart.binding.event(event));
    std::ranges::copy(replies_[event].actions, std::back_inserter(state.actions));
    replies_ = replies_[event].next;
  });
}

Trace Actor::own_trace() const {
  constexpr double points_a_sense = 8;
  int variety = 2 * (std::popcount(met_.events) + std::popcount(met_.guards));
  for (const std::uint64_t some : met_.situations) variety += std::popcount(some);
  for (std::size_t at = 0; at < extents_.size(); ++at) {
    const Sense& sense = state_->chart->palette.senses[at];
    const double share = (extents_[at].high - extents_[at].low) / (sense.high - sense.low);
    if (share > 0) variety += static_cast<int>(points_a_sense * std::min(share, 1.0));
  }
  return {ticks_, static_cast<std::uint32_t>(variety), met_.events};
}

Trace Actor::trace() const {
  Trace whole = state_->squad ? joined(own_trace(), state_->squad->trace) : own_trace();
  whole.ticks = std::max(whole.ticks, 1U);
  return whole;
}

void Actor::report(const Results& results, std::size_t at) const {
  const Trace whole = trace();
  results.set_trace(at, whole);
  if (results.conduct.empty()) return;
  ActivityClock clock = state_->clock;
  clock.run_until(state_->squad ? ticks_ : whole.ticks, state_->activities);
  if (state_->squad) clock += state_->squad->clock;
  clock.write(conduct_at(results, at));
  // A squad that never came has one tick, of no activity.
  conduct_at(results, at)[ticks_column] = static_cast<std::int32_t>(whole.ticks);
}

void Actor::refuse_guard(std::size_t guard) const {
  refuse_position("guard", guard, guards_.size());
}

void Actor::refuse_sense(std::size_t sense, double value) const {
  require_position("sense", sense, senses_.size());
  throw std::logic_error(fmt::format("the world sets the sense '{}' to {}, but it must be finite",
                                     state_->chart->palette.senses[sense].name, value));
}

double Actor::argument(std::size_t argument, std::size_t channel) const {
  if (channel >= activities_.size()) refuse_channel(channel);
  return state_->argument(argument, channel);
}

void Actor::refuse_channel(std::size_t channel) const {
  state_->require_start();
  refuse_position("channel", channel, activities_.size());
}

void Actor::set_scenery(std::vector<Look> looks, int width, int height,
                        std::vector<std::uint32_t> grid) {
  if (watched_) state_->recorder->set_scenery(std::move(looks), width, height, std::move(grid));
}

void Actor::draw(std::vector<Entity> entities, std::vector<Line> lines) {
  state_->require_any_start();
  if (watched_) state_->recorder->draw(std::move(entities), std::move(lines));
}

}  // namespace evochart::sim
