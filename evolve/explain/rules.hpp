// Which of the world's rules a chart leans on, by nudging each numeric key a step up and down.
#pragma once

#include <string>
#include <vector>

#include "evolve/explain/effects.hpp"

namespace evochart::evolve {

struct Nudge {
  std::string key;
  double value = 0;
  std::vector<sim::Value> others;
};

/// A key at 0 is left alone, since that often means "off" or "automatic".
std::vector<Nudge> nudges_of(const sim::Settings& settings);

/// Adds the rules, and warnings and notes on them. Every world plays the first `episodes` test
/// episodes that fall on its first `levels` drawn levels, and prepares for no more. With 0
/// they fall on any.
void measure_rules(const hsm::Chart& chart, const Stage& stage, std::uint32_t episodes,
                   std::size_t levels, const Resources& resources, Explanation& into);

}  // namespace evochart::evolve
