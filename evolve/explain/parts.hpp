// What each state, transition and number of a chart is worth, by taking it out or moving it.
#pragma once

#include <vector>

#include "evolve/explain/effects.hpp"

namespace evochart::evolve {

class PartChanges {
 public:
  /// With `widely`, each number also tries values further off than one step.
  PartChanges(const hsm::Chart& chart, const sim::Palette& palette, bool widely);

  /// The changed charts that there are to play.
  std::size_t count() const { return charts_.size(); }
  /// Adds the parts, and warnings and notes on them.
  void measure(const Trials& trials, Explanation& into) const;

 private:
  struct Planned {
    Part part;
    /// A number's own value, and its others. Each of those has a chart, as any other part has one.
    double value = 0;
    std::vector<double> values = {};
  };

  void add_removal(Part part, std::optional<hsm::Chart> smaller);
  void add_number(const hsm::Chart& chart, const Dial& dial, std::size_t at, bool widely);

  std::vector<Planned> planned_;
  std::vector<hsm::Chart> charts_;
  std::vector<std::string> irremovable_;
};

}  // namespace evochart::evolve
