#include "hsm/formats/code/plan.hpp"

#include <algorithm>
#include <map>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/code/entries.hpp"
#include "hsm/formats/code/event_matching.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::hsm::code {
namespace {

using Result = Function::Result;

void collect_calls(const Term& term, std::set<std::string>& calls) {
  if (term.kind == Term::Kind::call) calls.insert(term.name);
  for (const Term& operand : term.operands) collect_calls(operand, calls);
}

void collect_calls(const Block& block, std::set<std::string>& calls) {
  for (const Statement& statement : block) {
    collect_calls(statement.term, calls);
    collect_calls(statement.body, calls);
    collect_calls(statement.otherwise, calls);
  }
}

class Planner {
 public:
  Planner(const Chart& chart, const Identifiers& names)
      : chart_(chart),
        index_(chart.index()),
        state_code_(chart, names, shared_),
        entries_(chart, state_code_, shared_),
        event_matching_(chart, shared_) {}

  Plan run_all() && {
    find_states();
    plan_handlers("Events. A state takes one, or hands it to its ancestors.", true);
    if (index_.has_eventless) plan_handlers("Transitions that wait for no event.", false);
    plan_timers();
    plan_chosen();
    plan_sequences();
    plan_activities();
    plan_start();
    plan_steps();
    plan_shared();
    for (const Section& section : plan_.sections) {
      for (const Function& function : section.functions) collect_calls(function.body, plan_.calls);
    }
    drop_unused_beginnings();
    plan_steps_by_state();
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
    block.push_back(give(truth(true)));
    return block;
  }

  void attempt(Block& block, TransitionId id) const {
    if (returns(block)) return;
    const Transition& transition = chart_.transition(id);
    block.push_back(comment(write_transition(chart_, transition)));
    if (transition.guard) {
      block.push_back(
          branch({.kind = Term::Kind::condition, .expression = &*transition.guard}, fire(id)));
    } else {
      append(block, fire(id));
    }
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

  Block eventless_attempts(const State& state) const {
    Block block;
    for (TransitionId id = state.first_transition; id < state.end_transition; ++id) {
      if (chart_.transition(id).is_eventless()) attempt(block, id);
    }
    return block;
  }

  // A function for each state with such transitions, and one that finds a leaf's nearest.
  void plan_handlers(std::string title, bool for_events) {
    const std::string verb = for_events ? "offer" : "poll";
    std::vector<std::string> parameters = {"host"};
    if (for_events) parameters.emplace_back("event");
    const auto hand_to = [&](StateId id) {
      if (id == none) return give(truth(false));
      Term handler = call(state_code_.function_name(verb, id));
      for (const std::string& name : parameters) handler.operands.push_back(parameter(name));
      return give(std::move(handler));
    };
    open(std::move(title));
    add({verb, Result::truth, parameters});
    std::vector<StateId> nearest(chart_.states().size(), none);
    std::map<StateId, std::vector<StateId>> leaves;
    for (const StateId id : states_) {
      const State& state = chart_.state(id);
      if (id != root) nearest[id] = nearest[state.parent];
      Block body = for_events ? event_attempts(state) : eventless_attempts(state);
      if (!body.empty()) {
        if (holds_regions(id)) {
          body.insert(body.begin(),
                      branch(negation(call("first_offer", {state_symbol(id)})), {hand_to(none)}));
        }
        if (!returns(body)) body.push_back(hand_to(nearest[id]));
        add({state_code_.function_name(verb, id), Result::truth, parameters, std::move(body)});
        nearest[id] = id;
      }
      if (chart_.is_leaf(id) && nearest[id] != none && !ends_chart(chart_.state(id))) {
        leaves[nearest[id]].push_back(id);
      }
    }
    Block options;
    for (const auto& [id, ids] : leaves) options.push_back(option(Sort::state, ids, {hand_to(id)}));
    Function& first = plan_.sections.back().functions.front();
    first.parameters.insert(first.parameters.begin() + 1, "state");
    first.body = {select(parameter("state"), std::move(options)), hand_to(none)};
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
        body.insert(body.begin(), comment(write_transition(chart_, transition)));
        options.push_back(option(Sort::transition, {id}, std::move(body)));
      };
      if (!transition.actions.empty()) add_option(actions, state_code_.actions(transition.actions));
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

  void plan_activities() {
    if (index_.activities.size() == 0) return;
    std::vector<StateId> deepest_first = states_;
    std::ranges::stable_sort(deepest_first, std::greater{},
                             [&](StateId id) { return chart_.state(id).depth; });
    std::map<ChannelId, Block> tests;
    for (const StateId id : deepest_first) {
      std::set<ChannelId> named;
      for (const Activity& activity : chart_.state(id).activities) {
        if (!named.insert(activity.channel_id).second) continue;
        tests[activity.channel_id].push_back(
            branch(is_active(id), {give(symbol(Sort::activity, activity.id))}));
      }
    }
    Block channels;
    for (auto& [id, body] : tests) channels.push_back(option(Sort::channel, {id}, std::move(body)));
    Block calls;
    for (ActivityId id = 0; id < index_.activities.size(); ++id) {
      calls.push_back(
          option(Sort::activity, {id}, {run({Term::Kind::host_call, id, Sort::performance})}));
    }
    open("Activities. The deepest active state that names one wins.");
    add_dispatch(
        {"activity_on", Result::activity, {"channel"}, {give(symbol(Sort::activity, none))}},
        std::move(channels));
    add_dispatch({"perform", Result::nothing, {"host", "activity"}}, std::move(calls));
  }

  void plan_start() {
    Block body;
    for (VariableId id = 0; id < chart_.variables().size(); ++id) {
      const auto& initial = chart_.variables()[id].initial;
      if (!initial) continue;
      body.push_back({.kind = Statement::Kind::assign,
                      .term = {.kind = Term::Kind::quantity, .expression = &*initial},
                      .id = id});
    }
    body.push_back(entries_.call_begin(root));
    std::vector<Term> endings;
    for (const StateId id : chart_.children(root)) {
      if (ends_chart(chart_.state(id))) endings.push_back(is_active(id));
    }
    open("The start and the end.");
    add({"initialise", Result::nothing, {"host"}, std::move(body)});
    add({"has_ended", Result::truth, {}, {give(join(Term::Kind::any, std::move(endings)))}});
  }

  void plan_steps() {
    open("Entering and leaving. To begin a state is to enter it and its defaults.");
    for (const StateId id : states_) {
      add({state_code_.function_name("enter", id),
           Result::nothing,
           {"host"},
           state_code_.enter(id)});
      add({state_code_.function_name("exit", id), Result::nothing, {"host"}, state_code_.exit(id)});
      if (chart_.is_leaf(id)) continue;
      add({state_code_.function_name("begin", id), Result::nothing, {"host"}, entries_.begin(id)});
    }
  }

  // It stands before the last section, which is still to be finished.
  void plan_shared() {
    Section section{"Long steps and tests, which are shared.", shared_.take_functions()};
    if (section.functions.empty()) return;
    plan_.sections.insert(plan_.sections.end() - 1, std::move(section));
  }

  void drop_unused_beginnings() {
    std::erase_if(plan_.sections.back().functions, [&](const Function& function) {
      return function.name.starts_with("begin_") && !plan_.calls.contains(function.name);
    });
  }

  // `leave_below` and `resume` come to states that are known only at run time.
  void plan_steps_by_state() {
    if (has_regions()) plan_.calls.insert("leave_below");
    for (const auto& [user, verb] : {std::pair{"leave_below", "exit"}, {"resume", "enter"}}) {
      if (!plan_.calls.contains(user)) continue;
      Block options;
      for (const StateId id : states_) {
        options.push_back(option(Sort::state, {id}, {state_code_.step(verb, id)}));
      }
      add_dispatch({std::string("run_") + verb, Result::nothing, {"host", "state"}},
                   std::move(options));
    }
  }

  const Chart& chart_;
  const Index& index_;
  SharedCode shared_;
  StateCode state_code_;
  Entries entries_;
  EventMatching event_matching_;
  std::vector<StateId> states_;  // all but history states
  Plan plan_;
};

}  // namespace

Plan make_plan(const Chart& chart, const Identifiers& names) {
  return Planner(chart, names).run_all();
}

}  // namespace evochart::hsm::code
