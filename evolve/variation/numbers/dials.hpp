// Lists the numbers in a chart that can be changed without changing its structure.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "hsm/chart.hpp"
#include "sim/palette.hpp"

namespace evochart::evolve {

/// A dial is one such number: a named one, or a literal that is a threshold, the weight of a term
/// in a comparison, a delay or an argument.
struct Dial {
  enum class Kind : std::uint8_t { named, threshold, weight, ticks, seconds, argument };

  Kind kind = Kind::named;
  /// Of a named number or an argument.
  std::string name;
  /// Where a literal stands. One in a state's own actions or activities has no transition.
  hsm::StateId state = hsm::root;
  hsm::TransitionId transition = hsm::none;
  double value = 0;
  /// The values that leave a valid chart, and that its designer allows.
  hsm::Interval range{-hsm::max_number, hsm::max_number};
  bool whole = false;
  /// How widely the senses vary that it is compared with, or its own range does. 0 if unknown.
  double span = 0;

  void pin() {
    range = {value, value};
    span = 0;
  }
};

/// The dials of a draft of a Chart, which must outlive this and keep its structure. Their order
/// depends on that structure alone; the palette only tells their limits.
class Dials {
 public:
  Dials(hsm::Draft& draft, const sim::Palette& palette);

  std::span<const Dial> all() const { return dials_; }
  void set(std::size_t dial, double value);

 private:
  using Place = std::variant<double*, hsm::Tick*, hsm::Expression*>;
  class Finder;

  std::vector<Dial> dials_;
  std::vector<Place> places_;
};

std::vector<Dial> dials_of(const hsm::Chart& chart, const sim::Palette& palette);

/// The dials as `evochart tune` turns them. If the chart has named numbers, the literals are fixed:
/// the range of each is its value. Any dial that was given no range has half to double its value.
std::vector<Dial> dials_to_tune(const hsm::Chart& chart, const sim::Palette& palette);

/// The chart with one dial set. Throws InputError if the value is not one that the dial allows.
hsm::Chart with_dial(const hsm::Chart& chart, std::size_t dial, double value);

/// Whether `tuned` is `chart` with its dials turned as `allowed`, which is its dials_to_tune().
bool is_tuning_of(const hsm::Chart& tuned, const hsm::Chart& chart, std::span<const Dial> allowed);

/// Such as "reach" or "the delay of `after 20` in Stand".
std::string dial_label(const hsm::Chart& chart, const Dial& dial);

/// The nearest number of so many significant digits.
double rounded(double value, int digits);

}  // namespace evochart::evolve
