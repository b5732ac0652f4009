// How a run's charts are made readable: simplified exactly, with names that tell what states do.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "evolve/options/options.hpp"
#include "evolve/store/run_file.hpp"
#include "hsm/edit/naming.hpp"
#include "hsm/simplify/simplify.hpp"

namespace evochart::evolve {

struct Presentation {
  hsm::Naming naming;
  /// Set for a tuning, whose charts are their designer's and are shown as they are.
  bool as_designed = false;
  /// In a tuning, the designer's text if that is in the notation.
  std::string designers_text = {};
  bool has_windows_line_ends = false;

  /// Without new names. `budget` bounds the work on each.
  std::vector<hsm::Chart> simplified(std::span<const hsm::Chart> charts, std::int64_t budget) const;
  hsm::Chart named(const hsm::Chart& chart) const;
  hsm::Chart readable(const hsm::Chart& chart,
                      std::int64_t budget = hsm::SimplifyOptions().budget) const;
  /// In the notation. A tuned chart keeps its designer's layout and comments.
  std::string text(const hsm::Chart& chart) const;
  /// The same with the designer's line ends.
  std::string file_text(const hsm::Chart& chart) const;
};

Presentation presentation_of(const sim::Palette& palette, const Options& options);

/// From what the run has stored, as this program may not know its world.
Presentation presentation_of(const RunFile& run);

}  // namespace evochart::evolve
