// A draft whose targets are given by name, so that a state may be named before it is added.
#pragma once

#include <string>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm {

class Outline {
 public:
  /// `file` is the name that errors give.
  explicit Outline(std::string file = {}) { draft_.file = std::move(file); }

  /// These throw InputError as soon as a limit on a chart's size or depth is passed.
  StateId add_state(State state);
  TransitionId add_transition(Transition transition);
  void add_variable(Variable variable);
  void add_sequence(Sequence sequence) { draft_.sequences.push_back(std::move(sequence)); }
  void add_sense(Sense sense) { draft_.senses.push_back(std::move(sense)); }
  void add_number(NamedNumber number) { draft_.numbers.push_back(std::move(number)); }
  /// Throws InputError if there is one already.
  void set_tick(TickLength tick);

  void add_default(StateId state, std::string target, Origin origin = {});
  void add_target(TransitionId transition, std::string target, Origin origin = {});

  State& state(StateId id) { return draft_.states[id]; }
  Transition& transition(TransitionId id) { return draft_.transitions[id]; }

  /// Throws InputError for an unknown name, and for whatever else Chart refuses.
  Chart finish() &&;

 private:
  struct Reference {
    std::uint32_t owner = none;
    std::string name;
    Origin origin;
  };

  Draft draft_;
  Names names_;
  std::vector<Reference> defaults_;
  std::vector<Reference> targets_;
};

}  // namespace evochart::hsm
