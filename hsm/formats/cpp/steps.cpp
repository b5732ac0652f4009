#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view cpp_steps() {
  return R"skeleton(  // ---- The rest is machinery, which does not depend on the chart's states.

  // Marks the machine busy, and leaves it ready for the next event however the scope ends.
  struct Turn {
@if senses
    explicit Turn(Machine& owner) : machine(owner) {
      machine.busy_ = true;
      machine.bad_sense_ = {};
    }
@else
    explicit Turn(Machine& owner) : machine(owner) { machine.busy_ = true; }
@end
    ~Turn() {
      machine.busy_ = false;
      machine.posted_.clear();
@if raise_event follow
      machine.raised_.clear();
@end
@if schedule
      machine.overflowed_ = false;
@end
@if regions
      machine.chosen_count_ = 0;
@end
@if first_offer
      machine.offered_.reset();
@end
    }
    Machine& machine;
  };
@if post raise_event follow

@end
@if post
  void post(Event event) { posted_.push_back(event); }
@end
@if raise_event follow
  void raise_event(Event event) { raised_.push_back(event); }
@end
@if regions follow

  // Returns whether a transition fired.
  EVOCHART_CHART_INLINE bool handle(H& host, Event event) {
@if regions
    for (const State state : data_.active) offer(host, state, event);
    const bool fired = take_chosen(host);
@else
    const bool fired = offer(host, event);
@end
@if follow
    recognise(event);
@end
    return fired;
  }
@end
@if regions
@if eventless

  bool take_eventless(H& host) {
    for (const State state : data_.active) poll(host, state);
    return take_chosen(host);
  }
@end
@if when

  bool take_rule(H& host) {
    for (const State state : data_.active) weigh(host, state);
    return take_chosen(host);
  }
@end
@end

  // Runs to completion, after a first step that `fired` or not.
  bool settle(H& host, bool fired) {
@if raise_event follow
    std::size_t next_raised = 0;
@end
    std::size_t next_posted = 0;
    for (std::size_t steps = 0;;) {
      if (fired && ++steps > max_steps) return false;
@if schedule
      if (overflowed_) return false;
@end
@if senses
      if (!bad_sense_.empty()) return false;
@end
@if eventless
      fired = take_eventless(host);
@if senses
      if (!bad_sense_.empty()) return false;
@end
      if (fired) continue;
@end
@if raise_event follow
      if (next_raised < raised_.size()) {
        fired = handle(host, raised_[next_raised++]);
        continue;
      }
@end
      if (next_posted == posted_.size()) return true;
      fired = handle(host, posted_[next_posted++]);
    }
  }

  static bool holds(const Snapshot::Active& active, State state) {
@if regions
    const State deepest = active[detail::info(state).region];
    return deepest == state || detail::contains(state, deepest);
@else
    return active == state || detail::contains(state, active);
@end
  }

  void mark_entered(H& host, State state) {
@if regions
    data_.active[detail::info(state).region] = state;
@else
    data_.active = state;
@end
    tell_entry(&host, state);
  }

  void mark_exited(H& host, State state) {
    tell_exit(&host, state);
@if regions
    const detail::StateInfo& left = detail::info(state);
    const bool opens_region = detail::info(left.parent).region != left.region;
    data_.active[left.region] = opens_region ? State::none : left.parent;
@else
    data_.active = detail::info(state).parent;
@end
  }
@if move

  bool move(H& host, State from, State to) {
    mark_exited(host, from);
    mark_entered(host, to);
    return true;
  }
@end

  // Each pair calls the host's observer if it has one, and else does nothing.
  template <typename T>
  static auto tell_entry(T* host, State state) -> decltype(void(host->on_entry(state))) {
    host->on_entry(state);
  }
  static void tell_entry(const void*, State) {}
  template <typename T>
  static auto tell_exit(T* host, State state) -> decltype(void(host->on_exit(state))) {
    host->on_exit(state);
  }
  static void tell_exit(const void*, State) {}
@if leave_below

  void leave_below(H& host, State outer) {
@if remember
    leaving_ = data_.active;
@end
@if regions
    for (std::size_t i = detail::index(detail::info(outer).last); i > detail::index(outer); --i) {
      if (is_active(static_cast<State>(i))) run_exit(host, static_cast<State>(i));
    }
@else
    while (detail::contains(outer, data_.active)) run_exit(host, data_.active);
@end
  }
@end
@if remember

  void remember(History history) { data_.history[detail::index(history)] = leaving_; }
  bool was_active(History history, State state) const {
    return holds(data_.history[detail::index(history)], state);
  }
@end
@if resume

  // Enters all that a deep history remembers below `outer`.
  void resume(H& host, History history, State outer) {
    const std::size_t last = detail::index(detail::info(outer).last);
    for (std::size_t i = detail::index(outer) + 1; i <= last; ++i) {
      const auto state = static_cast<State>(i);
      if (was_active(history, state) && !is_active(state)) run_enter(host, state);
    }
  }
@end
@if regions

  // A transition that waits to be taken. If it `moves`, it exits and enters below `domain`.
  struct Choice {
    Transition transition;
    State source;
    State domain;
    bool moves;
  };

  static bool conflict(const Choice& a, const Choice& b) {
    return a.moves && b.moves &&
           (a.domain == b.domain || detail::contains(a.domain, b.domain) ||
            detail::contains(b.domain, a.domain));
  }

  bool choose(Transition transition, State source) {
    chosen_[chosen_count_++] = {transition, source, State::none, false};
    return true;
  }

  // Of two transitions that would exit the same state the earlier wins, unless the later one's
  // source lies inside its own.
  bool choose(Transition transition, State source, State domain) {
    const Choice choice{transition, source, domain, true};
    for (std::size_t i = 0; i < chosen_count_; ++i) {
      if (conflict(chosen_[i], choice) && !detail::contains(chosen_[i].source, source)) return true;
    }
    std::size_t kept = 0;
    for (std::size_t i = 0; i < chosen_count_; ++i) {
      if (!conflict(chosen_[i], choice)) chosen_[kept++] = chosen_[i];
    }
    chosen_[kept] = choice;
    chosen_count_ = kept + 1;
    return true;
  }

  // All exits come first, in reverse order of the chart, then all actions, then all entries.
  bool take_chosen(H& host) {
@if first_offer
    offered_.reset();
@end
    if (chosen_count_ == 0) return false;
    std::array<const Choice*, $regions$> moving{};
    std::size_t count = 0;
    for (std::size_t i = 0; i < chosen_count_; ++i) {
      if (!chosen_[i].moves) continue;
      std::size_t place = count++;
      for (; place > 0 && moving[place - 1]->domain > chosen_[i].domain; --place) {
        moving[place] = moving[place - 1];
      }
      moving[place] = &chosen_[i];
    }
    for (std::size_t i = count; i > 0; --i) leave_below(host, moving[i - 1]->domain);
    for (std::size_t i = 0; i < chosen_count_; ++i) run_actions(host, chosen_[i].transition);
    for (std::size_t i = 0; i < count; ++i) arrive(host, moving[i]->transition);
    chosen_count_ = 0;
    return true;
  }
@end
@if first_offer

  // A state above several regions answers only the first that hands it an event.
  bool first_offer(State state) {
    if (offered_[detail::index(state)]) return false;
    offered_[detail::index(state)] = true;
    return true;
  }
@end
)skeleton";
}

}  // namespace evochart::hsm::code
