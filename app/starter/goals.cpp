#include "app/starter/goals.hpp"

#include <algorithm>
#include <array>

#include "evolve/options/vary.hpp"
#include "evolve/run/trust.hpp"

namespace evochart::app {
namespace {

// What a designer is most likely to retune in the chase, and by how much. Few combinations keep a
// run quick.
struct Spread {
  const char* key;
  double step;
};
constexpr std::array usual_spreads = {Spread{"world.bob.crouch_seen_steps", 1},
                                      Spread{"world.ann.hit_chance", -0.1}};

// No statue, and no jitter.
struct Liveliness {
  const char* metric;
  double most;
};
constexpr std::array usual_limits = {Liveliness{"still_share", 0.3},
                                     Liveliness{"longest_still", 20}, Liveliness{"switches", 15}};

bool names_any_key(const Overrides& overrides, std::string_view prefix) {
  return std::ranges::any_of(overrides,
                             [&](const Override& one) { return one.key.starts_with(prefix); });
}

// Its value and a neighbour, or nothing if the world lacks the key or that is out of range.
std::vector<sim::Value> spread_values(const sim::Settings& settings, const Spread& spread) {
  const auto key = std::ranges::find(settings.keys(), spread.key, &sim::Key::name);
  if (key == settings.keys().end()) return {};
  const sim::Value& own = settings.value(spread.key);
  const auto* whole = std::get_if<std::int64_t>(&own);
  const double value = whole != nullptr ? static_cast<double>(*whole) : settings.number(spread.key);
  const double other = evolve::rounded(value + spread.step, 12);
  if (other < key->lowest || other > key->highest) return {};
  return {own, whole != nullptr ? sim::Value(static_cast<std::int64_t>(other)) : other};
}

}  // namespace

sim::Texts add_goals(sim::Settings& settings, const sim::Palette& palette,
                     const Overrides& overrides) {
  sim::Texts added;
  for (const Spread& spread : usual_spreads) {
    std::vector<sim::Value> values = spread_values(settings, spread);
    if (values.empty() || names_any_key(overrides, evolve::vary_prefix)) continue;
    added.push_back(std::string(evolve::vary_prefix) + spread.key);
    evolve::set_varied(settings, added.back(), std::move(values), {});
  }
  // Lexicase takes no limits.
  if (settings.text("evolution.selection") == "lexicase") return added;
  for (const auto& [metric, most] : usual_limits) {
    const std::string key = std::string("objective.at_most.") + metric;
    if (std::ranges::count(palette.metrics, metric, &sim::Metric::name) == 0 ||
        names_any_key(overrides, key) ||
        names_any_key(overrides, std::string("objective.at_least.") + metric)) {
      continue;
    }
    settings.set(added.emplace_back(key), most);
  }
  return added;
}

std::string vary_example(const sim::Settings& settings) {
  if (!settings.members(evolve::vary_table).empty() || !evolve::starts_program(settings)) return {};
  return "\n# To train on a spread of your game's rules, list values for its parameters:\n"
         "# [vary]\n# world.parameters.speed = [4, 5]\n";
}

}  // namespace evochart::app
