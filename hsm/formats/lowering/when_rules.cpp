#include <algorithm>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/formats/lowering/lower.hpp"

namespace evochart::hsm {
namespace {

class WhenLowering {
 public:
  explicit WhenLowering(const Chart& chart)
      : chart_(chart),
        draft_(chart.draft()),
        tick_(when_event(chart)),
        offer_(tick_),
        has_wildcard_(std::ranges::any_of(chart.transitions(), hears_every_event)),
        last_rule_(chart.states().size()) {
    for (const Transition& transition : chart.transitions()) {
      if (transition.when) last_rule_[transition.source] = &transition;
    }
  }

  Chart run() && {
    draft_.transitions.clear();
    if (has_wildcard_) add_relay();
    for (const Transition& transition : chart_.transitions()) {
      if (transition.when) {
        lower(transition);
        continue;
      }
      Transition& kept = draft_.transitions.emplace_back(transition);
      if (has_wildcard_ && (hears_every_event(kept) || kept.is_eventless())) {
        compose::require(kept.guard, compose::equals(phase_, 0));
      }
    }
    return Chart(std::move(draft_));
  }

 private:
  // Any state that would hear the tick's event as "*" only notes it. The root then raises the offer
  // and its end, and in between no wildcard or eventless transition may fire.
  void add_relay() {
    phase_ = add_variable(chart_, draft_, "when_phase");
    offer_ = unused_event(chart_, "when_offer");
    const std::string end = unused_event(chart_, "when_end");
    const auto enter_phase = [&](std::int64_t phase) {
      return compose::assignment(phase_, compose::integer(phase));
    };
    for (StateId id = 0; id < chart_.states().size(); ++id) {
      if (id != root && std::ranges::none_of(chart_.transitions_of(id), hears_every_event))
        continue;
      draft_.transitions.push_back({.source = id, .events = {tick_}, .actions = {enter_phase(1)}});
    }
    draft_.transitions.push_back({.guard = compose::equals(phase_, 1),
                                  .actions = {enter_phase(2), Action{Action::Kind::raise, offer_},
                                              Action{Action::Kind::raise, end}}});
    draft_.transitions.push_back({.events = {end}, .actions = {enter_phase(0)}});
  }

  // Whether the offer could go on to another rule, if this one were passed over.
  bool has_follower(const Transition& rule) const {
    for (StateId id = rule.source; id != none; id = chart_.state(id).parent) {
      if (last_rule_[id] != nullptr && last_rule_[id] != &rule) return true;
    }
    return false;
  }

  void lower(const Transition& rule) {
    Transition plain = rule;
    plain.when = false;
    plain.events = {offer_};
    if (std::optional<Expression> arrived = arrival(chart_, rule); arrived && has_follower(rule)) {
      Transition stay{
          .source = rule.source, .events = {offer_}, .guard = rule.guard, .origin = rule.origin};
      compose::require(stay.guard, std::move(*arrived));
      draft_.transitions.push_back(std::move(stay));
    } else if (arrived) {
      compose::require(plain.guard, compose::negation(std::move(*arrived)));
    }
    draft_.transitions.push_back(std::move(plain));
  }

  const Chart& chart_;
  Draft draft_;
  std::string tick_;
  std::string offer_;
  std::string phase_;
  bool has_wildcard_;
  std::vector<const Transition*> last_rule_;  // by state
};

}  // namespace

std::string unused_event(const Chart& chart, const std::string& wanted) {
  Names first_parts;
  for (const std::string_view event : chart.index().events.all()) {
    if (event.starts_with(wanted)) first_parts.add(event.substr(0, event.find('.')));
  }
  return compose::fresh_name(
      wanted, [&](const std::string& name) { return first_parts.find(name) != none; });
}

std::optional<Expression> arrival(const Chart& chart, const Transition& rule) {
  std::optional<Expression> all;
  for (StateId target : rule.targets) {
    if (chart.state(target).is_history()) target = chart.state(target).parent;
    const StateId above = chart.common_ancestor(rule.source, target);
    if (above != rule.source && above != target && chart.is_compound(above)) return std::nullopt;
    compose::require(all, compose::in_state(chart.state(target).name));
  }
  return all;
}

std::string when_event(const Chart& chart) { return unused_event(chart, "when_tick"); }

Chart lower_when_rules(const Chart& chart) {
  return chart.index().has_when ? WhenLowering(chart).run() : chart;
}

}  // namespace evochart::hsm
