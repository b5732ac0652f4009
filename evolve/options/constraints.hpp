// What a designer rules out: changes to locked states, and parts of the palette.
#pragma once

#include <span>
#include <vector>

#include "hsm/chart.hpp"
#include "sim/palette.hpp"
#include "sim/settings.hpp"

namespace evochart::evolve {

struct Options;

/// The parts of a palette that evolution may not use.
struct Withheld {
  sim::Texts events;
  sim::Texts guards;
  sim::Texts activities;
  sim::Texts actions;
  bool timers = false;
  sim::Texts senses = {};
};

sim::Key lock_key();
std::vector<sim::Key> palette_keys();

/// Throws InputError for a name that the palette, which has the config's sequences, lacks.
Withheld read_withheld(const sim::Settings& settings, const sim::Palette& palette);

/// Throws InputError unless each locked state is in every starting chart, and alike in all.
sim::Texts read_locked(const sim::Settings& settings, std::span<const hsm::Chart> start);

/// Also withholds each sense whose name one of the charts has for a variable or a number.
Withheld hiding_senses(Withheld withheld, std::span<const hsm::Chart> charts);

/// Channels keep their places, even if emptied, unless no activity is left at all.
sim::Palette without(sim::Palette palette, const Withheld& withheld);

/// Whether anything is locked or withheld.
bool has_constraints(const Options& options);

/// Whether the chart has the locked states as the starting charts do.
bool keeps_locked(const Options& options, const hsm::Chart& chart);

/// Whether a run may hold the chart: it is within the size limits, has the locked states as the
/// starting charts do, and uses no withheld part more often than one of them. Where only numbers
/// change, it must instead be the starting chart with other numbers.
bool admits(const Options& options, const hsm::Chart& chart);

}  // namespace evochart::evolve
