// A run folder may come from a stranger, so the program that it names starts only with --trust.
#pragma once

#include <vector>

#include "evolve/options/config.hpp"

namespace evochart::evolve {

/// What errors name as the origin of the keys that `evochart tune` sets.
inline constexpr const char* tuning_origin = "evochart tune";

class Untrusted : public InputError {
 public:
  using InputError::InputError;
};

/// Whether building this world starts a program.
bool starts_program(const sim::Settings& settings);

/// The same kinds, but `make` throws Untrusted in place of starting a program with any setting from
/// a run folder. Commands are given no others unless the user has passed --trust.
std::vector<sim::WorldKind> distrusting(Worlds worlds);

}  // namespace evochart::evolve
