#include "hsm/formats/code/plan.hpp"

#include <algorithm>
#include <map>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/code/calls.hpp"
#include "hsm/formats/code/entries.hpp"
#include "hsm/formats/code/event_matching.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::hsm::code {
namespace {

using Result = Function::Result;

// What the active states are asked, deepest first, for a transition to take.
enum class Question : std::uint8_t { event, eventless, rule };

class Planner {
 public:
  Planner(const Chart& chart, const Identifiers& names, PlanOptions options)
      : chart_(chart),
        index_(chart.index()),
        options_(options),
        state_code_(chart, names, shared_),
        entries_(chart, state_code_, shared_),
        event_matching_(chart, shared_) {}

  Plan run_all() && {
    find_states();
    open("Events. A state takes one, or hands it to its ancestors.");
    plan_handlers(Question::event, "offer", index_.recognisers.empty() ? "handle" : "offer");
    open("Transitions that wait for no event.");
    if (index_.has_eventless) plan_handlers(Question::eventless, "poll", "take_eventless");
    open("When rules. The first that holds wins, and does nothing if its targets are active.");
    if (index_.has_when) plan_handlers(Question::rule, "weigh", "take_rule");
    plan_timers();
    plan_chosen();
    plan_sequences();
    plan_public_bodies();
    plan_steps();
    return std::move(plan_);
  }

 private:
  void find_states() {
    for (StateId id = 0; id < chart_.states().size(); ++id) {
      const State& state = chart_.state(id);
      if (!state.is_history()) states_.push_back(id);
      if (state_code_.has_history(id)) plan_.histories.push_back(id);
      if (id == root) {
        plan_.region_of.push_back(0);
      } else if (chart_.state(state.parent).kind == StateKind::parallel && !state.is_history()) {
        plan_.region_of.push_back(plan_.regions++);
      } else {
        plan_.region_of.push_back(plan_.region_of[state.parent]);
      }
    }
  }

  bool has_regions() const { return plan_.regions > 1; }
  bool holds_regions(StateId id) const {
    const auto first = plan_.region_of.begin();
    return std::any_of(first + id, first + chart_.state(id).end,
                       [&](std::uint32_t region) { return region != plan_.region_of[id]; });
  }
  void open(std::string title) { plan_.sections.push_back({std::move(title)}); }
  void add(Function function) { plan_.sections.back().functions.push_back(std::move(function)); }
  // The body opens with a selection by the last parameter.
  void add_dispatch(Function function, Block options) {
    function.body.insert(function.body.begin(),
                         select(parameter(function.parameters.back()), std::move(options)));
    add(std::move(function));
  }

  Statement mark_fired(const Transition& transition) const {
    const Term text{.kind = Term::Kind::text, .name = write_transition(chart_, transition)};
    return run(call("mark_fired", {state_symbol(transition.source), text}));
  }

  // Without regions a transition is taken on the spot. With them it may yet lose to another.
  Block fire(TransitionId id) const {
    const Transition& transition = chart_.transition(id);
    if (has_regions()) {
      Term choice = call("choose", {symbol(Sort::transition, id), state_symbol(transition.source)});
      if (!transition.targets.empty())
        choice.operands.push_back(state_code_.domain(transition).state);
      return {give(std::move(choice))};
    }
    Block block;
    if (transition.targets.empty()) {
      block = state_code_.actions(transition.actions);
    } else {
      const Domain domain = state_code_.domain(transition);
      block = state_code_.exits(transition, domain);
      append(block, state_code_.actions(transition.actions));
      append(block, entries_.of(transition, domain));
    }
    if (block.size() == 2 && block[0].term.name == "mark_exited" &&
        block[1].term.name == "mark_entered") {
      return {give(call("move", {host(), block[0].term.operands[1], block[1].term.operands[1]}))};
    }
    block.push_back(give(truth(true)));
    return block;
  }

  void attempt(Block& block, TransitionId id) const {
    if (returns(block)) return;
    const Transition& transition = chart_.transition(id);
    const Term arrived = transition.when ? state_code_.has_arrived(transition) : truth(false);
    Block body = arrived.is(true) ? Block{give(truth(false))} : fire(id);
    const bool tells = options_.tells_fired && !has_regions() && !arrived.is(true);
    if (tells) body.insert(body.begin(), mark_fired(transition));
    if (arrived.kind != Term::Kind::truth) {
      body.insert(body.begin(), branch(arrived, {give(truth(false))}));
    }
    // A plain move says all that its comment would, and so does the text that is told.
    if (!tells && (transition.guard || body[0].term.name != "move")) {
      block.push_back(comment(write_transition(chart_, transition)));
    }
    if (!transition.guard) return append(block, std::move(body));
    block.push_back(
        branch({.kind = Term::Kind::condition, .expression = &*transition.guard}, std::move(body)));
  }

  // Transitions on the same events share an option. One whose events only overlap an earlier one's
  // opens a new selection, so that each is written once and they are tried in order.
  Block event_attempts(const State& state) const {
    Block block;
    std::map<std::vector<EventId>, std::size_t> options;
    std::set<EventId> listed;
    for (TransitionId id = state.first_transition; id < state.end_transition; ++id) {
      const std::vector<EventId>& named = chart_.transition(id).event_ids;
      if (named.empty() || returns(block)) continue;
      if (std::ranges::find(named, any_event) != named.end()) {
        options.clear();
        attempt(block, id);
        continue;
      }
      if (event_matching_.is_broad(named)) {
        options.clear();
        block.push_back(branch(event_matching_.hears(named), {}));
        attempt(block.back().body, id);
        continue;
      }
      const std::vector<EventId> events = event_matching_.heard_by(named);
      if (!options.contains(events)) {
        const auto is_listed = [&](EventId event) { return listed.contains(event); };
        if (options.empty() || std::ranges::any_of(events, is_listed)) {
          options.clear();
          listed.clear();
          block.push_back(select(parameter("event"), {}));
        }
        options[events] = block.back().body.size();
        listed.insert(events.begin(), events.end());
        block.back().body.push_back(option(Sort::event, events, {}));
      }
      attempt(block.back().body[options[events]].body, id);
    }
    return block;
  }

  Block attempts(Question question, const State& state) const {
    if (question == Question::event) return event_attempts(state);
    Block block;
    for (TransitionId id = state.first_transition; id < state.end_transition; ++id) {
      const Transition& transition = chart_.transition(id);
      if (question == Question::rule ? transition.when : transition.is_eventless()) {
        attempt(block, id);
      }
    }
    return block;
  }

  // A handler for each state with such transitions, and a function that finds a leaf's nearest.
  // With regions that is called `verb` and is given the leaf; without, it is called `whole`.
  void plan_handlers(Question question, const std::string& verb, const std::string& whole) {
    std::vector<std::string> parameters = {"host"};
    if (question == Question::event) parameters.emplace_back("event");
    std::set<StateId> called;
    const auto hand_to = [&](StateId id) {
      if (id == none) return give(truth(false));
      called.insert(id);
      Term handler = call(state_code_.function_name(verb, id));
      for (const std::string& name : parameters) handler.operands.push_back(parameter(name));
      return give(std::move(handler));
    };
    std::vector<StateId> nearest(chart_.states().size(), none);
    std::map<StateId, Block> handlers;
    std::map<StateId, std::vector<StateId>> leaves;
    for (const StateId id : states_) {
      const State& state = chart_.state(id);
      if (id != root) nearest[id] = nearest[state.parent];
      if (Block body = attempts(question, state); !body.empty()) {
        if (holds_regions(id)) {
          body.insert(body.begin(),
                      branch(negation(call("first_offer", {state_symbol(id)})), {hand_to(none)}));
        }
        if (!returns(body)) body.push_back(hand_to(nearest[id]));
        handlers[id] = std::move(body);
        nearest[id] = id;
      }
      if (chart_.is_leaf(id) && nearest[id] != none && !ends_chart(state)) {
        leaves[nearest[id]].push_back(id);
      }
    }
    Block options;
    for (const auto& [id, ids] : leaves) {
      // In a small chart, a handler that no other calls reads better in place.
      const bool in_place = states_.size() <= longest_in_place && !called.contains(id);
      Block body = in_place ? std::move(handlers.extract(id).mapped()) : Block{hand_to(id)};
      if (body.back().term.is(false)) body.pop_back();
      options.push_back(option(Sort::state, ids, std::move(body)));
    }
    Function first{has_regions() ? verb : whole, Result::truth, parameters};
    if (has_regions()) first.parameters.insert(first.parameters.begin() + 1, "state");
    first.body.push_back(
        select(has_regions() ? parameter("state") : Term{Term::Kind::leaf}, std::move(options)));
    first.body.push_back(hand_to(none));
    add(std::move(first));
    for (auto& [id, body] : handlers) {
      add({state_code_.function_name(verb, id), Result::truth, parameters, std::move(body)});
    }
  }

  void plan_timers() {
    if (index_.timers.empty()) return;
    Block options;
    for (TimerId id = 0; id < index_.timers.size(); ++id) {
      options.push_back(option(Sort::timer, {id}, {}));
    }
    for (TransitionId id = 0; id < chart_.transitions().size(); ++id) {
      const TimerId timer = chart_.transition(id).timer;
      if (timer != none) attempt(options[timer].body, id);
    }
    open("Timers that run out.");
    add_dispatch({"expire", Result::truth, {"host", "timer"}, {give(truth(false))}},
                 std::move(options));
  }

  void plan_chosen() {
    if (!has_regions()) return;
    Block actions;
    Block entries;
    for (TransitionId id = 0; id < chart_.transitions().size(); ++id) {
      const Transition& transition = chart_.transition(id);
      const auto add_option = [&](Block& options, Block body) {
        const bool tells = options_.tells_fired && &options == &actions;
        body.insert(body.begin(),
                    tells ? mark_fired(transition) : comment(write_transition(chart_, transition)));
        options.push_back(option(Sort::transition, {id}, std::move(body)));
      };
      if (options_.tells_fired || !transition.actions.empty()) {
        add_option(actions, state_code_.actions(transition.actions));
      }
      if (transition.targets.empty()) continue;
      add_option(entries, entries_.of(transition, state_code_.domain(transition)));
    }
    open("What a chosen transition does, once states have been left.");
    add_dispatch({"run_actions", Result::nothing, {"host", "transition"}}, std::move(actions));
    add_dispatch({"arrive", Result::nothing, {"host", "transition"}}, std::move(entries));
  }

  void plan_sequences() {
    if (index_.recognisers.empty()) return;
    open("Sequences. A list gives the events matched after this one, by those matched before.");
    add({"recognise", Result::nothing, {"event"}, event_matching_.recognise()});
  }

  void plan_public_bodies() {
    for (VariableId id = 0; id < chart_.variables().size(); ++id) {
      const auto& initial = chart_.variables()[id].initial;
      if (!initial) continue;
      plan_.start.push_back({.kind = Statement::Kind::assign,
                             .term = {.kind = Term::Kind::quantity, .expression = &*initial},
                             .id = id});
    }
    append(plan_.start,
           chart_.is_leaf(root) ? Block{entries_.call_begin(root)} : entries_.begin(root));
    std::vector<Term> endings;
    for (const StateId id : chart_.children(root)) {
      if (ends_chart(chart_.state(id))) endings.push_back(is_active(id));
    }
    plan_.finished = join(Term::Kind::any, std::move(endings));
    plan_.activity = activity_on_channel(chart_);
    if (options_.calls_activities) plan_.act = perform_activities(chart_, shared_);
  }

  // `leave_below` and `resume` come to states that are known only at run time.
  Function step_by_state(const std::string& verb) const {
    Block options;
    for (const StateId id : states_) {
      if (state_code_.is_bare(verb, id)) continue;
      options.push_back(option(Sort::state, {id}, {state_code_.step(verb, id)}));
    }
    Block bare;
    if (options.size() < states_.size()) bare.push_back(mark(verb, parameter("state")));
    Function function{"run_" + verb, Result::nothing, {"host", "state"}};
    function.body.push_back(select(parameter("state"), std::move(options), std::move(bare)));
    return function;
  }

  void plan_steps() {
    Section steps{"Entering and leaving. To begin a state is to enter it and its defaults."};
    for (const StateId id : states_) {
      const auto add_step = [&](std::string_view verb, Block body) {
        steps.functions.push_back(
            {state_code_.function_name(verb, id), Result::nothing, {"host"}, std::move(body)});
      };
      add_step("enter", state_code_.enter(id));
      add_step("exit", state_code_.exit(id));
      if (!chart_.is_leaf(id)) add_step("begin", entries_.begin(id));
    }
    steps.functions.push_back(step_by_state("exit"));
    steps.functions.push_back(step_by_state("enter"));
    std::vector<Section> spare;
    spare.push_back({"Steps and tests that are long or shared.", shared_.take_functions()});
    spare.push_back(std::move(steps));
    add_if_called(plan_, std::move(spare));
  }

  const Chart& chart_;
  const Index& index_;
  PlanOptions options_;
  SharedCode shared_;
  StateCode state_code_;
  Entries entries_;
  EventMatching event_matching_;
  std::vector<StateId> states_;  // all but history states
  Plan plan_;
};

}  // namespace

Plan make_plan(const Chart& chart, const Identifiers& names, PlanOptions options) {
  return Planner(chart, names, options).run_all();
}

}  // namespace evochart::hsm::code
