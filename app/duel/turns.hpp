// Makes a duel's runs in its folder, or goes on with those that are there.
#pragma once

#include <filesystem>
#include <vector>

#include "app/setup.hpp"
#include "evolve/duel/plan.hpp"

namespace evochart::app {

struct PlayedTurn {
  evolve::Turn turn;
  evolve::Generation last;
  /// Of its champion, against its own rivals.
  evolve::Assessment test;
};

/// Adds each champion to the plan. Throws evolve::Interrupted, once the run under way is safe, and
/// InputError if a run that is there was made with other settings.
std::vector<PlayedTurn> play_turns(evolve::DuelPlan& plan, const std::filesystem::path& folder,
                                   Worlds worlds, const evolve::Resources& resources);

}  // namespace evochart::app
