// Makes a champion's numbers as round as its score allows.
#pragma once

#include <functional>

#include "evolve/options/options.hpp"

namespace evochart::evolve {

/// Offers `take` the chart with one rounder number after another, each on top of those that it has
/// taken. A tuning first offers the designer's own values. Numbers that a starting chart has, and
/// those of locked states, stay as they are.
void round_numbers(hsm::Chart chart, const sim::Palette& palette, const Options& options,
                   const std::function<bool(const hsm::Chart&)>& take);

}  // namespace evochart::evolve
