// The readers of parts.hpp. Its writers are in writer.cpp.
#include "hsm/formats/notation/parts.hpp"

#include <algorithm>
#include <utility>

#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/kinds.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm {

std::string_view keyword_at(const Scanner& scanner) {
  const std::string_view word = scanner.word();
  if (word != "when" && word != "sense" && word != "number" && word != "tick") {
    return is_keyword(word) ? word : std::string_view();
  }
  Scanner next = scanner;
  next.take(word);
  const bool goes_on_as_event = next.at_end() || next.word() == "is" || next.at(",") ||
                                next.at("[") || next.at("/") || next.at(">") || next.at("->") ||
                                next.at("=>") || next.at("\u2192") || next.at(";") ||
                                (next.at(".") && leading_decimal(next.rest()).empty());
  const bool has_only_kind = next.take("(") &&
                             std::ranges::count(transition_kind_names, next.word()) > 0 &&
                             next.take(next.word()) && next.at(")");
  return goes_on_as_event || has_only_kind ? std::string_view() : word;
}

std::vector<Sense> read_senses(Scanner& scanner, Origin origin) {
  std::vector<Sense> senses;
  do {
    senses.push_back({scanner.name("a sense's name"), origin});
  } while (scanner.take(","));
  return senses;
}

NamedNumber read_named_number(Scanner& scanner, Origin origin) {
  std::string name = scanner.name("a number's name");
  scanner.expect("=", "'=' and the number's value");
  NamedNumber number = read_number_value(scanner);
  number.name = std::move(name);
  number.origin = origin;
  return number;
}

Variable read_variable(Scanner& scanner, Origin origin) {
  Variable variable{.name = scanner.name("a variable's name"), .origin = origin};
  if (scanner.take("=")) variable.initial = read_expression(scanner);
  return variable;
}

Sequence read_sequence(Scanner& scanner, Origin origin) {
  Sequence sequence{
      .name = scanner.name("a sequence's name (for an event, write \"sequence\" in quotes)"),
      .origin = origin};
  scanner.expect("=", "'=' and the sequence's events");
  do {
    sequence.events.push_back(scanner.name("an event"));
  } while (scanner.take(","));
  return sequence;
}

Activity read_activity(Scanner& scanner) {
  Activity activity{.origin = scanner.origin()};
  activity.name = scanner.name("an activity");
  if (scanner.take("(") && !scanner.take(")")) {
    do {
      if (scanner.at_digit()) scanner.fail("name each argument, as in 'charge(speed = 0.8)'");
      std::string name = scanner.name("an argument's name");
      if (!scanner.take(":")) scanner.expect("=", "'=' and the argument's value");
      activity.arguments.push_back({std::move(name), read_constant(scanner)});
    } while (scanner.take(","));
    scanner.expect(")", "',' or ')'");
  }
  if (scanner.take_word("on")) activity.channel = scanner.name("a channel after 'on'");
  return activity;
}

}  // namespace evochart::hsm
