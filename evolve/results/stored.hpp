// A finished run's results, stored in its file so that nobody has to play them again.
#pragma once

#include <optional>
#include <vector>

#include "evolve/explain/explanation.hpp"
#include "evolve/results/roster.hpp"

namespace evochart::evolve {

/// The ticks that finishing a run took.
struct FinishingTicks {
  std::uint64_t pruning = 0;
  std::uint64_t baselines = 0;
  std::uint64_t tests = 0;
  std::uint64_t explaining = 0;
};

struct FullResults {
  /// As compare() gives them: the champion, then the baselines.
  std::vector<Contender> contenders;
  /// Nothing if the config asks for none.
  std::optional<Roster> roster;
  /// The champion as it evolved, on test and validation episodes. These are not stored.
  std::optional<Assessment> unpruned;
  std::optional<double> unpruned_validation;
  FinishingTicks ticks;
  bool never_scored = false;
  /// Of the champion. It is stored as JSON, which stored_explanation() gives.
  std::optional<Explanation> explanation = {};
};

/// Drops the run's other documents, but for its palette.
void store_results(RunFile& run, const FullResults& results);

/// Nothing unless they are of the run's last generation and its present champion. A run of the
/// first release has them only if its world is a program. Throws InputError if they are damaged.
std::optional<FullResults> stored_results(const RunFile& run);

/// It belongs to the stored results, and so holds only while stored_results() gives those.
std::optional<std::string> stored_explanation(const RunFile& run);

/// For readers of the run, which may not know its world, or not start it if it is a program.
void store_palette(RunFile& run, const sim::Palette& palette, bool is_program);

/// Its names, ranges, help texts and colours. Nothing unless the run's world is a program.
std::optional<sim::Palette> stored_palette(const RunFile& run);

/// The same for any world that has activities, unless the run is as the first release left it.
std::optional<sim::Palette> any_stored_palette(const RunFile& run);

}  // namespace evochart::evolve
