// The reference engine: it finds each step by walking the tree, following the algorithm in
// appendix D of the W3C's SCXML recommendation, with local transitions and timers added.
//
// Not API: it is installed only because API headers include it, and may change in any version.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "hsm/chart.hpp"
#include "hsm/step.hpp"

namespace evochart::hsm {

/// Whether the chart has come to a final child of its root, after which it ignores everything.
bool is_finished(const Chart& chart, const Configuration& configuration);

/// The activity of the deepest active state that names one on the channel, or null.
const Activity* find_activity(const Chart& chart, const Configuration& configuration,
                              ChannelId channel);

/// The same for each channel, as an id or `none`.
void find_activities(const Chart& chart, const Configuration& configuration,
                     std::span<ActivityId> by_channel);

/// Whether the transition answers to the trigger, whatever its guard says.
bool is_triggered(const Chart& chart, const Transition& transition, Trigger trigger);

/// Runs no action and keeps no time: it lists effects for a Machine to carry out. The lists that
/// it returns last until its next call, and it allocates only until they have reached their size.
class Walker {
 public:
  using GuardTest = std::function<bool(const Expression&)>;

  explicit Walker(Chart chart);

  const Configuration& configuration() const { return configuration_; }
  void set_configuration(const Configuration& configuration) { configuration_ = configuration; }

  /// Leaves no state active and nothing remembered, as in a new walker.
  void clear() { configuration_.assign(configuration_.size(), 0); }
  /// Enters the root's defaults, from a clear configuration.
  std::span<const Effect> start();
  /// Chooses the transitions that the trigger fires, and returns whether there are any.
  bool select(Trigger trigger, const GuardTest& holds);
  /// The `when` rules that won in the last select(), and were not chosen as their targets are all
  /// active. A history state counts as active while its parent is.
  std::span<const TransitionId> staying() const { return staying_; }
  /// Takes the chosen transitions.
  std::span<const Effect> take();

 private:
  struct Choice {
    TransitionId transition = none;
    StateId domain = none;
  };
  struct Entry {
    StateId state = none;
    bool by_default = false;
  };

  void offer(StateId leaf, Trigger trigger, const GuardTest& holds);
  void choose(TransitionId id);
  bool conflict(const Choice& a, const Choice& b) const;

  void exit_states();
  void remember(StateId id);

  void plan_targets(std::span<const StateId> targets, StateId domain);
  void plan_descendants(StateId id);
  void plan_regions(StateId parallel);
  bool is_planned_within(StateId id) const;
  void enter_states();
  void announce_completion(StateId final_state);
  bool is_complete(StateId id) const;

  void add_actions(const std::vector<Action>& actions);

  Chart chart_;
  Configuration configuration_;
  std::vector<StateId> offered_;
  std::vector<Choice> chosen_;
  std::vector<TransitionId> staying_;
  std::vector<StateId> exits_;
  std::vector<Entry> entries_;
  std::vector<StateId> unvisited_histories_;
  std::vector<Effect> effects_;
};

}  // namespace evochart::hsm
