// Puts a chart's triggers, conditions and deeds into the words of the palette's help texts. What
// has no help text stays as the notation has it, in backquotes.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "hsm/chart.hpp"
#include "sim/palette.hpp"

namespace evochart::evolve {

/// "a", "a and b", or "a, b and c", with another word for "and" if need be.
std::string listed(const std::vector<std::string>& items, std::string_view last_joint = "and");

/// Each result can stand inside a sentence. The chart and the palette must outlive it.
class Phrases {
 public:
  Phrases(const hsm::Chart& chart, const sim::Palette& palette);

  /// Such as "when a shot hit Bob, unless Ann is reloading", or "after 20 ticks".
  std::string trigger(const hsm::Transition& transition) const;
  /// The same in the notation: "on `shot [!ann_unarmed]`".
  std::string short_trigger(const hsm::Transition& transition) const;
  /// Such as "walks to the last noise (`investigate`)".
  std::string activity(const hsm::Activity& activity) const;
  /// One for each call of the host, such as "turns left on the spot".
  std::vector<std::string> calls(const std::vector<hsm::Action>& actions) const;

 private:
  template <typename Named>
  std::string clause(const std::vector<Named>& things, const std::string& name) const;
  void add_conditions(const hsm::Expression& term, std::vector<std::string>& needed,
                      std::vector<std::string>& barred) const;
  std::string condition(const hsm::Expression& term) const;

  const hsm::Chart& chart_;
  const sim::Palette& palette_;
  /// Words that the help texts capitalise within a sentence.
  std::set<std::string, std::less<>> proper_names_;
};

}  // namespace evochart::evolve
