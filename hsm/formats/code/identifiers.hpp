// Turns each name in a chart into a unique ASCII identifier that the target language allows.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/chart.hpp"

namespace evochart::hsm::code {

/// The kinds of thing that generated code names. Ids are the chart's, except where noted.
enum class Sort : std::uint8_t {
  state,
  event,
  activity,
  channel,
  timer,
  transition,
  label,
  sequence,
  history,  // what a state with history children remembers; the id is that state's
  variable,
  number,
  argument,  // of an activity; these go by name
  // The host's methods, which share one scope.
  guard,
  sense,
  action,
  performance,  // of an activity
};

class Identifiers {
 public:
  /// Whether the language, or the rest of the generated file, reserves the word. It must be false
  /// for any word that ends in an underscore.
  using IsReserved = bool (*)(std::string_view word, Sort sort);

  /// Puts a plain word in the case that a language is used to.
  using Spell = std::string (*)(std::string_view word, Sort sort);

  Identifiers(const Chart& chart, IsReserved is_reserved, Spell spell);

  /// The state and the activity `none` are called "none", as the language spells it.
  const std::string& of(Sort sort, std::uint32_t id) const;
  const std::string& of_argument(std::string_view name) const;

 private:
  std::map<Sort, std::vector<std::string>> words_;
  Names arguments_;
  std::string none_;
};

/// Letters, digits and single inner underscores, starting with a letter.
std::string plain_word(std::string_view name);

/// The root's name, then "Chart".
std::string class_name(const Chart& chart);

}  // namespace evochart::hsm::code
