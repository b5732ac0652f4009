// How two sets of settings differ, and what that means for a run that goes from one to the other.
#pragma once

#include "evolve/run/setup.hpp"

namespace evochart::evolve {

/// The names whose values differ, with those of open tables' members that only one side has.
sim::Texts differing_keys(const sim::Settings& before, const sim::Settings& after);

/// Whether the key may change with no effect on any result. One that says where something lies may
/// change once nothing lies there: until then it might name another thing.
bool is_immaterial(const sim::Settings& settings, const std::string& name);

/// Whether a run with these settings may change the key, and keep all its generations as they are.
bool is_free_to_change(const sim::Settings& settings, const std::string& name);

/// Whether the value of a key that names files names this one, or a diagram in it.
bool names_file(sim::Value value, const std::string& path);

struct Differences {
  /// The keys and input files whose change makes another run.
  sim::Texts names;
  /// Whether any of them makes the stored scores wrong.
  bool stale_scores = false;
};

/// `before` are the settings of `recipe`.
Differences differences(const sim::Settings& before, const Recipe& recipe, const Setup& after);

}  // namespace evochart::evolve
