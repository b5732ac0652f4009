// A transition's domain is the state below which it exits everything, and two transitions conflict
// if one's domain holds the other's. So each domain gets a variable, which names the move that has
// won it. A rule that is selected settles its conflicts with the earlier ones, as a machine does.
#include <algorithm>
#include <map>

#include "hsm/analysis/domains.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/build/compose.hpp"
#include "hsm/formats/lowering/lower.hpp"

namespace evochart::hsm {
namespace {

class TwoStepLowering {
 public:
  explicit TwoStepLowering(const Chart& chart)
      : chart_(chart),
        draft_(chart.draft()),
        phase_(add_variable(chart_, draft_, "when_phase")),
        tick_(when_event(chart)),
        move_(move_event(chart)),
        end_(unused_event(chart, "when_end")) {}

  std::optional<Chart> run() && {
    if (!find_moves() || std::ranges::none_of(moves_, [&](auto& one) { return crosses(one); })) {
      return std::nullopt;
    }
    Transition end{.events = {end_}, .actions = {set(phase_, idle)}};
    for (const Move& move : moves_) {
      if (winners_.contains(move.domain)) continue;
      const std::string winner =
          add_variable(chart_, draft_, "when_" + std::to_string(winners_.size() + 1) + "_winner");
      winners_[move.domain] = winner;
      end.actions.push_back(set(winner, 0));
    }
    for (Transition& each : draft_.transitions) {
      if (each.is_eventless()) compose::require(each.guard, compose::equals(phase_, idle));
      if (!each.when) continue;
      each = {.source = each.source, .events = {tick_}, .guard = each.guard, .origin = each.origin};
    }
    for (const Move& move : moves_) add(move);
    draft_.transitions.push_back(std::move(end));
    return Chart(std::move(draft_));
  }

 private:
  static constexpr std::int64_t idle = 0;
  static constexpr std::int64_t moving = 1;
  static constexpr std::int64_t beaten = 2;  // also moving, but the rule at hand has lost

  // A rule with one of the domains that it may have.
  struct Move {
    std::int64_t number = 0;
    TransitionId rule = none;
    StateId domain = none;
    std::optional<Expression> condition;
  };

  static Action set(const std::string& variable, std::int64_t value) {
    return compose::assignment(variable, compose::integer(value));
  }

  static Action only_if(Expression test, std::vector<Action> actions) {
    return {
        .kind = Action::Kind::branch, .value = std::move(test), .then_actions = std::move(actions)};
  }

  // Returns false for what this form cannot hold. Actions that do not run at their rule's own place
  // could run in another order, and each move may nest a test one level deeper.
  bool find_moves() {
    for (TransitionId id = 0; id < chart_.transitions().size(); ++id) {
      const Transition& rule = chart_.transition(id);
      if (hears_every_event(rule)) return false;
      if (!rule.when) continue;
      const bool stays_in_place = !rule.targets.empty() && standard_kind(chart_, rule);
      if (!rule.actions.empty() && !stays_in_place) return false;
      if (rule.targets.empty()) continue;
      if (history_may_narrow(chart_, rule)) return false;
      const std::vector<StateId> domains = possible_domains(chart_, rule);
      const auto active = [&](std::size_t i) {
        return compose::in_state(chart_.state(domains[i]).name);
      };
      for (std::size_t i = 0; i < domains.size(); ++i) {
        Move move{static_cast<std::int64_t>(moves_.size()) + 1, id, domains[i]};
        if (i + 1 < domains.size()) compose::require(move.condition, active(i));
        if (i > 0) compose::require(move.condition, compose::negation(active(i - 1)));
        if (std::optional<Expression> arrived = arrival(chart_, rule)) {
          compose::require(move.condition, compose::negation(std::move(*arrived)));
        }
        moves_.push_back(std::move(move));
      }
      if (moves_.size() > max_depth - 3) return false;
    }
    return true;
  }

  // Whether a parallel state lies between the move's source and its domain or another's source.
  bool crosses(const Move& move) const {
    const StateId source = chart_.transition(move.rule).source;
    const auto is_below_fork = [&](StateId id) {
      return id != none && chart_.contains(source, id) && forks_between(chart_, source, id);
    };
    return is_below_fork(move.domain) || std::ranges::any_of(moves_, [&](const Move& other) {
             return is_below_fork(chart_.transition(other.rule).source);
           });
  }

  // The earlier of two wins, unless the later one's source lies inside its own.
  std::vector<Action> contest(const Move& move) const {
    const StateId source = chart_.transition(move.rule).source;
    std::vector<Action> actions = {
        only_if(compose::equals(phase_, idle),
                {Action{Action::Kind::raise, move_}, Action{Action::Kind::raise, end_}}),
        set(phase_, moving)};
    std::vector<Action> on_winning;
    for (const auto& [domain, winner] : winners_) {
      if (!encloses(chart_, domain, move.domain) && !encloses(chart_, move.domain, domain))
        continue;
      std::optional<Expression> loses;
      for (const Move& other : moves_) {
        if (other.domain == domain &&
            chart_.contains(chart_.transition(other.rule).source, source)) {
          compose::require(loses, compose::negation(compose::equals(winner, other.number)));
        }
      }
      const Expression taken = compose::negation(compose::equals(winner, 0));
      compose::require(loses, taken);
      actions.push_back(only_if(loses.value_or(taken), {set(phase_, beaten)}));
      on_winning.push_back(set(winner, domain == move.domain ? move.number : 0));
    }
    actions.push_back(only_if(compose::equals(phase_, moving), std::move(on_winning)));
    return actions;
  }

  void add(const Move& move) {
    const Expression always{.value = 1};
    draft_.transitions[move.rule].actions.push_back(
        only_if(move.condition.value_or(always), contest(move)));
    Transition moved = chart_.transition(move.rule);
    moved.when = false;
    moved.events = {move_};
    moved.guard = compose::equals(winners_.at(move.domain), move.number);
    const std::optional<TransitionKind> kind = standard_kind(chart_, chart_.transition(move.rule));
    const bool restarts = move.domain == none;
    if (!kind) moved.source = restarts ? root : move.domain;
    moved.kind = kind.value_or(restarts ? TransitionKind::external : TransitionKind::internal);
    draft_.transitions.push_back(std::move(moved));
  }

  const Chart& chart_;
  Draft draft_;
  std::string phase_;
  std::string tick_;
  std::string move_;
  std::string end_;
  std::vector<Move> moves_;
  std::map<StateId, std::string> winners_;  // by domain
};

}  // namespace

std::string move_event(const Chart& chart) { return unused_event(chart, "when_move"); }

std::optional<Chart> lower_when_rules_in_two_steps(const Chart& chart) {
  return chart.index().has_when ? TwoStepLowering(chart).run() : std::nullopt;
}

}  // namespace evochart::hsm
