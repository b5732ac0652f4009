// The proof is a bisimulation that keeps no clock. Two timers that start in one step with one delay
// are partners, and fire together. Any other running timer may fire at any moment, so it must
// change nothing that can be seen. That covers every real timing, and some that cannot occur.
#include "hsm/simplify/equivalence.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>
#include <utility>

#include "hsm/analysis/unknowns.hpp"
#include "hsm/analysis/work.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/evaluate.hpp"
#include "hsm/walker.hpp"

namespace evochart::hsm {
namespace {

// A timer's entry is its partner's id, or one of these.
constexpr TimerId timer_stopped = none;
constexpr TimerId timer_alone = none - 1;
constexpr TimerId timer_just_started = none - 2;

bool are_host_calls(const std::vector<Action>& actions) {
  return std::ranges::all_of(
      actions, [](const Action& action) { return action.kind == Action::Kind::call; });
}

bool is_quantity_term(const Expression& term) {
  return term.kind == Expression::Kind::sense || term.kind == Expression::Kind::number;
}

// Such a comparison is no one unknown, since two charts may be in different states.
bool compares_quantity_with_state(const Expression& guard) {
  if (is_logical(guard.kind)) {
    return std::ranges::any_of(guard.operands, compares_quantity_with_state);
  }
  return any_term(guard, is_quantity_term) && any_term(guard, [](const Expression& term) {
           return term.kind == Expression::Kind::in_state;
         });
}

class Bisimulation {
 public:
  Bisimulation(const Chart& a, const Chart& b, std::int64_t& budget)
      : sides_{Side(a), Side(b)}, budget_(budget) {
    for (Side& side : sides_) {
      for (const std::string& name : side.chart.index().guards.all()) {
        side.guards.push_back(
            unknowns_.question_for({.kind = Expression::Kind::guard, .name = name}));
      }
    }
  }

  bool holds(const OutsideEvents& outside) {
    std::set<std::array<EventId, 2>> events;
    for (const std::string& name : events_to_try(sides_[0].chart, sides_[1].chart, outside)) {
      events.insert({sides_[0].chart.find_event(name), sides_[1].chart.find_event(name)});
    }
    Place start;
    for (const std::size_t side : both) {
      start.timers[side].assign(sides_[side].chart.index().timers.size(), timer_stopped);
      sides_[side].effects = sides_[side].walker.start();
      start.configurations[side] = sides_[side].walker.configuration();
    }
    if (!arrive(start)) return false;
    const bool has_when = sides_[0].chart.index().has_when || sides_[1].chart.index().has_when;
    // Breadth first, as most differences show within a few steps.
    for (std::size_t next = 0; next < queue_.size();) {
      const Place& place = *queue_[next++];
      step_cost_ = work_to_step(place);
      for (const auto& [in_a, in_b] : events) {
        const Triggers triggers = {Trigger{Trigger::Kind::event, in_a},
                                   Trigger{Trigger::Kind::event, in_b}};
        if (!agree_on(place, triggers)) return false;
      }
      if (!agree_on_timers(place)) return false;
      const Trigger offer{Trigger::Kind::when};
      if (has_when && !agree_on(place, {offer, offer})) return false;
    }
    return true;
  }

 private:
  static constexpr std::array<std::size_t, 2> both = {0, 1};
  using Triggers = std::array<std::optional<Trigger>, 2>;

  struct Side {
    explicit Side(const Chart& stepped)
        : chart(stepped), walker(stepped), offer_work(work_to_offer(stepped)) {}

    const Chart& chart;
    Walker walker;
    std::vector<std::int64_t> offer_work;
    std::vector<Unknowns::Question> guards;
    std::span<const Effect> effects;
    std::vector<std::string_view> calls;
    std::vector<const Activity*> doing;  // in order of channel's name
  };
  struct Place {
    std::array<Configuration, 2> configurations;
    std::array<std::vector<TimerId>, 2> timers;

    // libc++ 16 has no <=> for containers.
    bool operator<(const Place& other) const {
      return std::tie(configurations, timers) < std::tie(other.configurations, other.timers);
    }
  };

  std::int64_t work_to_step(const Place& place) const {
    constexpr std::int64_t overhead = 10;
    std::int64_t work = 0;
    for (const std::size_t side : both) {
      const Configuration& configuration = place.configurations[side];
      work += overhead + std::ssize(configuration) + std::ssize(place.timers[side]);
      for (StateId id = 0; id < sides_[side].offer_work.size(); ++id) {
        if (configuration[id] != 0) work += sides_[side].offer_work[id];
      }
    }
    return work;
  }

  bool agree_on_timers(const Place& place) {
    for (const std::size_t side : both) {
      for (TimerId id = 0; id < place.timers[side].size(); ++id) {
        const TimerId partner = place.timers[side][id];
        if (partner == timer_stopped || (side == 1 && partner != timer_alone)) continue;
        Triggers triggers;
        triggers[side] = {Trigger::Kind::timer, id};
        if (partner != timer_alone) triggers[1] = {Trigger::Kind::timer, partner};
        if (!agree_on(place, triggers)) return false;
      }
    }
    return true;
  }

  bool agree_on(const Place& place, const Triggers& triggers) {
    do {
      budget_ -= step_cost_;
      if (budget_ < 0 || !step(place, triggers)) return false;
    } while (unknowns_.next_case());
    return true;
  }

  // Trying only some values of a sense would prove nothing, so what compares one is an unknown.
  bool guard_holds(const Expression& condition, const Side& side) {
    using enum Expression::Kind;
    const auto operand = [&](std::size_t at) { return guard_holds(condition.operands[at], side); };
    if (condition.kind == logical_not) return !operand(0);
    if (condition.kind == logical_and) return operand(0) && operand(1);
    if (condition.kind == logical_or) return operand(0) || operand(1);
    if (any_term(condition, is_quantity_term)) {
      const auto [known, is_new] = comparisons_.try_emplace(&condition);
      if (is_new) known->second = unknowns_.question_for(condition);
      return unknowns_.ask(known->second);
    }
    const auto look_up = [&](const Expression& leaf) -> std::int64_t {
      if (leaf.kind == in_state) return side.walker.configuration()[leaf.id];
      return unknowns_.ask(side.guards[leaf.id]) ? 1 : 0;
    };
    return evaluate(condition, look_up) != 0;
  }

  bool step(const Place& place, const Triggers& triggers) {
    bool moved = false;
    for (const std::size_t side : both) {
      Walker& walker = sides_[side].walker;
      const auto test = [this, side](const Expression& guard) {
        return guard_holds(guard, sides_[side]);
      };
      walker.set_configuration(place.configurations[side]);
      const std::optional<Trigger>& trigger = triggers[side];
      const bool fires = trigger && walker.select(*trigger, test);
      sides_[side].effects = fires ? walker.take() : std::span<const Effect>();
      moved = moved || fires;
    }
    // A timer that fires nothing leaves less that can happen, so nothing new to prove.
    if (!moved) return true;
    next_.timers = place.timers;
    for (const std::size_t side : both) {
      next_.configurations[side] = sides_[side].walker.configuration();
      const std::optional<Trigger>& trigger = triggers[side];
      if (trigger && trigger->kind == Trigger::Kind::timer) stop(next_, side, trigger->id);
    }
    return arrive(next_);
  }

  static void stop(Place& place, std::size_t side, TimerId id) {
    const TimerId partner = std::exchange(place.timers[side][id], timer_stopped);
    if (partner < timer_just_started) place.timers[1 - side][partner] = timer_alone;
  }

  // Carries out both sides' effects, and compares all that a host can see.
  bool arrive(Place& place) {
    for (const std::size_t side : both) {
      sides_[side].calls.clear();
      budget_ -= std::ssize(sides_[side].effects) + work_to_order(sides_[side].effects);
      for (const Effect& effect : sides_[side].effects) {
        if (effect.kind == Effect::Kind::call) {
          sides_[side].calls.emplace_back(sides_[side].chart.index().actions[effect.id]);
        } else if (effect.kind == Effect::Kind::stop_timer) {
          stop(place, side, effect.id);
        } else if (effect.kind == Effect::Kind::start_timer) {
          place.timers[side][effect.id] = timer_just_started;
        }
      }
    }
    if (sides_[0].calls != sides_[1].calls) return false;
    pair_new_timers(place);
    const auto [stored, is_new] = seen_.insert(place);
    if (!is_new) return true;
    queue_.push_back(&*stored);
    return do_the_same(place) && partners_keep_order(place);
  }

  void pair_new_timers(Place& place) {
    const Index& left = sides_[0].chart.index();
    const Index& right = sides_[1].chart.index();
    for (const TimerId id : left.timer_order) {
      if (place.timers[0][id] != timer_just_started) continue;
      const auto partner = std::ranges::find_if(right.timer_order, [&](TimerId other) {
        return place.timers[1][other] == timer_just_started &&
               right.timers[other].delay == left.timers[id].delay;
      });
      budget_ -= (partner - right.timer_order.begin()) / 4;
      if (partner == right.timer_order.end()) continue;
      place.timers[0][id] = *partner;
      place.timers[1][*partner] = id;
    }
    for (auto& timers : place.timers) std::ranges::replace(timers, timer_just_started, timer_alone);
  }

  // Timers that fall due together must fire in one order on both sides.
  bool partners_keep_order(const Place& place) const {
    const std::vector<TimerId>& order = sides_[1].chart.index().timer_order;
    auto reached = order.begin();
    for (const TimerId id : sides_[0].chart.index().timer_order) {
      if (place.timers[0][id] >= timer_just_started) continue;
      reached = std::find(reached, order.end(), place.timers[0][id]);
      if (reached == order.end()) return false;
    }
    return true;
  }

  bool do_the_same(const Place& place) {
    for (const std::size_t at : both) {
      Side& side = sides_[at];
      const Index& index = side.chart.index();
      const std::int64_t channels = index.channels.size();
      budget_ -= channels * index.states.size() + channels * index.activities.size() / 4;
      side.doing.clear();
      for (ChannelId channel = 0; channel < channels; ++channel) {
        const Activity* running = find_activity(side.chart, place.configurations[at], channel);
        if (running != nullptr) side.doing.push_back(running);
      }
      std::ranges::sort(side.doing, {}, &Activity::channel);
    }
    const auto is_same = [](const Activity* a, const Activity* b) { return same_by_names(*a, *b); };
    return std::ranges::equal(sides_[0].doing, sides_[1].doing, is_same) &&
           is_finished(sides_[0].chart, place.configurations[0]) ==
               is_finished(sides_[1].chart, place.configurations[1]);
  }

  std::array<Side, 2> sides_;
  std::int64_t& budget_;
  std::int64_t step_cost_ = 0;  // in the place at hand
  Unknowns unknowns_;
  std::map<const Expression*, Unknowns::Question> comparisons_;
  std::set<Place> seen_;
  std::vector<const Place*> queue_;
  Place next_;
};

}  // namespace

std::set<std::string> events_to_try(const Chart& a, const Chart& b, const OutsideEvents& outside) {
  std::set<std::string> names;
  if (outside) names.insert(outside->begin(), outside->end());
  for (const Chart* chart : {&a, &b}) {
    for (const Sequence& sequence : chart->sequences()) names.insert(sequence.name);
    const std::span<const std::string> known = chart->index().events.all();
    if (!outside) names.insert(known.begin(), known.end());
  }
  return names;
}

bool is_provable(const Chart& chart) {
  const auto is_plain_state = [](const State& state) {
    return are_host_calls(state.entry) && are_host_calls(state.exit) &&
           are_host_calls(state.initial_actions) &&
           (state.kind != StateKind::final || state.parent == root);
  };
  const auto is_plain_transition = [](const Transition& transition) {
    return are_host_calls(transition.actions) &&
           !(transition.guard && compares_quantity_with_state(*transition.guard));
  };
  return chart.variables().empty() && !chart.index().has_eventless &&
         std::ranges::all_of(chart.states(), is_plain_state) &&
         std::ranges::all_of(chart.transitions(), is_plain_transition);
}

bool prove_equivalent(const Chart& a, const Chart& b, const OutsideEvents& events,
                      std::int64_t& budget) {
  // A sequence follows the events whatever the states do, so the same ones complete together.
  return is_provable(a) && is_provable(b) && std::ranges::equal(a.sequences(), b.sequences()) &&
         Bisimulation(a, b, budget).holds(events);
}

}  // namespace evochart::hsm
