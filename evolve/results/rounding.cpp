#include "evolve/results/rounding.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "evolve/variation/likeness.hpp"

namespace evochart::evolve {
namespace {

// Each costs up to three passes over the validation episodes.
constexpr std::size_t most_rounded_numbers = 64;

// The nearest values with fewer digits, the roundest first.
std::vector<double> rounder_values(double value, hsm::Interval range) {
  std::vector<double> values;
  for (const int digits : {1, 2}) {
    const double rounder = rounded(value, digits);
    if (rounder != value && range.contains(rounder) && std::ranges::count(values, rounder) == 0) {
      values.push_back(rounder);
    }
  }
  return values;
}

bool is_in_a_start(const Dial& dial, const sim::Palette& palette, const Options& options) {
  return std::ranges::any_of(options.start, [&](const hsm::Chart& start) {
    return std::ranges::any_of(dials_of(start, palette), [&](const Dial& own) {
      return own.kind == dial.kind && own.name == dial.name && own.value == dial.value;
    });
  });
}

// What to try in place of a dial's value, the best first.
std::vector<double> values_to_try(const Dial& dial, std::size_t at, const sim::Palette& palette,
                                  const Options& options) {
  if (!options.only_numbers) {
    if (is_in_a_start(dial, palette, options)) return {};
    return rounder_values(dial.value, dial.range);
  }
  const Dial& designers = options.tuned[at];
  if (dial.value == designers.value) return {};
  std::vector<double> values = rounder_values(dial.value, designers.range);
  values.insert(values.begin(), designers.value);
  return values;
}

}  // namespace

void round_numbers(hsm::Chart chart, const sim::Palette& palette, const Options& options,
                   const std::function<bool(const hsm::Chart&)>& take) {
  if (options.only_numbers) {
    if (!is_tuning_of(chart, options.start.front(), options.tuned)) {
      throw InputError(
          "this run's champion is not a tuning of its starting chart; run one more generation");
    }
    if (take(options.start.front())) return;
  }
  const std::vector<Dial> dials = dials_of(chart, palette);
  for (std::size_t at = 0; at < std::min(dials.size(), most_rounded_numbers); ++at) {
    for (const double value : values_to_try(dials[at], at, palette, options)) {
      hsm::Chart rounder = with_dial(chart, at, value);
      const auto is_kept = [&](const std::string& name) {
        return variation::share_subtree(chart, rounder, name);
      };
      if (!std::ranges::all_of(options.locked, is_kept) || !take(rounder)) continue;
      chart = std::move(rounder);
      break;
    }
  }
}

}  // namespace evochart::evolve
