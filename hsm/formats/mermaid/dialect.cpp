// Tells whether a diagram has numbers, and reads the descriptions that declare them.
#include <algorithm>

#include "hsm/build/structure.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/mermaid/diagram.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::hsm::mermaid {
namespace {

bool compares_any_of(const Expression& guard, const Names& names) {
  const auto is_listed = [&](const Expression& term) { return names.find(term.name) != none; };
  return any_term(guard, [&](const Expression& term) {
    return is_comparison(term.kind) && any_term(term, is_listed);
  });
}

}  // namespace

bool read_number_declaration(std::string_view text, Origin origin, Draft& draft) {
  const std::string_view keyword = keyword_at(Scanner(text, {}));
  const auto read_rest = [&](const auto& read) {
    return read_whole(text.substr(text.find(keyword) + keyword.size()), origin, read);
  };
  if (keyword == "sense") {
    const auto senses = read_rest([&](Scanner& each) { return read_senses(each, origin); });
    if (senses) draft.senses.insert(draft.senses.end(), senses->begin(), senses->end());
    return senses.has_value();
  }
  if (keyword == "number") {
    const auto number = read_rest([&](Scanner& each) { return read_named_number(each, origin); });
    if (number) draft.numbers.push_back(*number);
    return number.has_value();
  }
  if (keyword != "tick") return false;
  const double seconds = read_rest(read_tick_length).value_or(0);
  if (seconds == 0) return false;
  if (draft.tick.seconds != 0) {
    refuse(draft, origin, "the chart already has a tick length; remove one");
  }
  draft.tick = {seconds, origin};
  return true;
}

Dialect dialect_shown_by(const Diagram& diagram, const std::string& file) {
  Dialect dialect = diagram.dialect;
  if (dialect.has_numbers) return dialect;
  Draft declared{.file = file};
  for (const Statement& each : diagram.statements) {
    if (each.to == none) read_number_declaration(each.text, each.origin, declared);
  }
  Names senses;
  for (const Sense& sense : declared.senses) senses.add(sense.name);
  const auto compares_sense = [&](const Statement& each) {
    const bool branch = each.from != none && diagram.nodes[each.from].shape == Shape::choice;
    const Transition label =
        (branch ? read_branch_label : read_label)(each.text, each.origin, {.has_numbers = true});
    return label.guard && compares_any_of(*label.guard, senses);
  };
  dialect.has_seconds = declared.tick.seconds != 0;
  dialect.has_numbers =
      dialect.has_seconds || !declared.numbers.empty() ||
      (senses.size() > 0 && std::ranges::any_of(diagram.statements, compares_sense));
  return dialect;
}

}  // namespace evochart::hsm::mermaid
