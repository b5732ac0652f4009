// Palettes and checks that the tests of variation share.
#pragma once

#include <algorithm>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

#include "evolve/variation/variation.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve::variation_test {

using Words = std::vector<std::string>;

struct Offer {
  Words events;
  Words guards;
  Words actions;
  /// The activities of each channel. The second is called "posture".
  std::vector<Words> channels;
  hsm::Tick longest_timer = 0;
  /// Two senses, and an argument for the second activity.
  bool has_numbers = false;
};

inline sim::Palette palette_of(const Offer& offer) {
  sim::Palette palette{.longest_timer = offer.longest_timer};
  for (const std::string& name : offer.events) palette.events.push_back({name});
  for (const std::string& name : offer.guards) palette.guards.push_back({name});
  for (const std::string& name : offer.actions) palette.actions.push_back({name});
  for (const Words& activities : offer.channels) {
    palette.channels.push_back({palette.channels.empty() ? "move" : "posture"});
    for (const std::string& name : activities) palette.channels.back().activities.push_back({name});
  }
  if (offer.has_numbers) {
    palette.senses = {sim::Sense{"steps", 0, 20, true}, sim::Sense{"heat", -1, 1}};
    palette.channels.at(0).activities.at(1).arguments = {sim::Argument{"speed", 0, 1, 0.5}};
  }
  return palette;
}

inline const Operator& operator_named(std::string_view name) {
  const auto found = std::ranges::find(operators(), name, &Operator::name);
  if (found == operators().end()) throw std::invalid_argument(std::string(name));
  return *found;
}

/// Reads notation in which "|" also ends a line, so that a small chart fits on one.
inline hsm::Chart chart_of(std::string text) {
  std::ranges::replace(text, '|', '\n');
  return hsm::read_notation(text);
}

using Charts = std::set<std::string>;

inline Charts charts(const Words& texts) {
  Charts written;
  for (const std::string& text : texts) written.insert(hsm::write_notation(chart_of(text)));
  return written;
}

/// Every chart that the operator makes of `before`, over many seeds.
inline Charts outcomes(std::string_view name, const std::string& before, const Offer& offer,
                       SizeLimits limits = {}) {
  const sim::Palette palette = palette_of(offer);
  const hsm::Chart chart = chart_of(before);
  Charts found;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    sim::Random random(seed, sim::Purpose::breeding);
    if (const auto mutant = operator_named(name).apply(chart, {palette, limits}, random)) {
      found.insert(hsm::write_notation(mutant->chart));
    }
  }
  return found;
}

}  // namespace evochart::evolve::variation_test
