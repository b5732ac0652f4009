#include "hsm/formats/code/activities.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include <fmt/format.h>

#include "hsm/formats/code/constants.hpp"

namespace evochart::hsm::code {
namespace {

Statement performance(const Chart& chart, const Activity& activity, const Parameters& parameters) {
  Term method{Term::Kind::host_call, activity.id, Sort::performance};
  for (const Parameter& wanted : parameters) {
    const auto given = std::ranges::find(activity.arguments, wanted.name, &Argument::name);
    method.operands.push_back(given == activity.arguments.end()
                                  ? Term{Term::Kind::absent}
                                  : constant_term(chart, given->constant));
  }
  return run(std::move(method));
}

// For the uses of one activity, one of which is known to be running.
Statement perform_running(const Chart& chart, const std::vector<ActivityUse>& uses,
                          const Parameters& parameters, SharedCode& shared) {
  const Activity& last = *uses.back().activity;
  const auto differs = [&](const ActivityUse& use) {
    return use.activity->arguments != last.arguments;
  };
  if (std::ranges::none_of(uses, differs)) return performance(chart, last, parameters);
  return shared.steps("perform", {last.id}, [&] {
    Block body;
    for (std::size_t i = 0; i + 1 < uses.size(); ++i) {
      body.push_back(branch(
          is_active(uses[i].state),
          {performance(chart, *uses[i].activity, parameters), Statement{Statement::Kind::stop}}));
    }
    body.push_back(performance(chart, last, parameters));
    return body;
  });
}

}  // namespace

std::vector<ActivityUse> uses_by_rank(const Chart& chart) {
  std::vector<StateId> states(chart.states().size());
  std::iota(states.begin(), states.end(), root);
  std::ranges::stable_sort(states, std::greater{},
                           [&](StateId id) { return chart.state(id).depth; });
  std::vector<ActivityUse> uses;
  for (const StateId id : states) {
    std::set<ChannelId> named;
    for (const Activity& activity : chart.state(id).activities) {
      if (named.insert(activity.channel_id).second) uses.push_back({id, &activity});
    }
  }
  return uses;
}

std::vector<Parameters> activity_parameters(const Chart& chart) {
  std::vector<std::size_t> uses(chart.index().activities.size());
  std::vector<std::map<std::string, std::size_t>> given(uses.size());
  for (const State& state : chart.states()) {
    for (const Activity& activity : state.activities) {
      ++uses[activity.id];
      for (const Argument& argument : activity.arguments) ++given[activity.id][argument.name];
      if (given[activity.id].size() <= max_arguments) continue;
      throw InputError(chart.locate(activity.origin),
                       fmt::format("in generated code, the activity '{}' may have at most {} "
                                   "arguments over all its states",
                                   activity.name, max_arguments));
    }
  }
  std::vector<Parameters> parameters(uses.size());
  for (ActivityId id = 0; id < uses.size(); ++id) {
    for (const auto& [name, count] : given[id]) parameters[id].push_back({name, count < uses[id]});
  }
  return parameters;
}

Block activity_on_channel(const Chart& chart) {
  std::map<ChannelId, Block> tests;
  for (const auto& [state, activity] : uses_by_rank(chart)) {
    tests[activity->channel_id].push_back(
        branch(is_active(state), {give(symbol(Sort::activity, activity->id))}));
  }
  Block channels;
  for (auto& [id, body] : tests) channels.push_back(option(Sort::channel, {id}, std::move(body)));
  return {select(parameter("channel"), std::move(channels)), give(symbol(Sort::activity, none))};
}

Block perform_activities(const Chart& chart, SharedCode& shared) {
  std::map<ActivityId, std::vector<ActivityUse>> by_activity;
  for (const ActivityUse& use : uses_by_rank(chart)) by_activity[use.activity->id].push_back(use);
  const std::vector<Parameters> parameters = activity_parameters(chart);
  std::map<ChannelId, Block> by_channel;
  for (const auto& [id, uses] : by_activity) {
    by_channel[chart.index().channel_of[id]].push_back(
        option(Sort::activity, {id}, {perform_running(chart, uses, parameters[id], shared)}));
  }
  Block body;
  for (auto& [id, options] : by_channel) {
    body.push_back(select(call("get_activity", {symbol(Sort::channel, id)}), std::move(options)));
  }
  return body;
}

}  // namespace evochart::hsm::code
