#include "evolve/explain/phrases.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/log.hpp"
#include "hsm/ascii.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

using Term = hsm::Expression::Kind;

std::string_view first_word(std::string_view text) {
  return {text.begin(), std::ranges::find_if_not(text, hsm::is_alphanumeric)};
}

// Up to the end of its first sentence, or to a semicolon.
std::string_view first_clause(std::string_view help) {
  help = hsm::trimmed(help.substr(0, std::min(help.find_first_of(";\n"), help.find(". "))));
  if (help.ends_with('.')) help.remove_suffix(1);
  return help;
}

}  // namespace

std::string listed(const std::vector<std::string>& items, std::string_view last_joint) {
  // A clause with a comma of its own needs one after it too.
  const bool has_commas = std::ranges::any_of(
      items, [](const std::string& item) { return item.find(", ") != std::string::npos; });
  std::string text;
  for (std::size_t at = 0; at < items.size(); ++at) {
    const bool is_last = at + 1 == items.size();
    if (at > 0) text += is_last ? fmt::format("{} {} ", has_commas ? "," : "", last_joint) : ", ";
    text += items[at];
  }
  return text;
}

Phrases::Phrases(const hsm::Chart& chart, const sim::Palette& palette)
    : chart_(chart), palette_(palette) {
  const auto learn = [&](const auto& things) {
    for (const auto& thing : things) {
      const std::string_view help = first_clause(thing.help);
      for (std::size_t at = 1; at < help.size(); ++at) {
        if (help[at - 1] == ' ') proper_names_.emplace(first_word(help.substr(at)));
      }
    }
  };
  for (const auto* words : {&palette.events, &palette.guards, &palette.actions}) learn(*words);
  for (const sim::Channel& channel : palette.channels) learn(channel.activities);
  learn(palette.senses);
  learn(palette.metrics);
}

// Empty if it has no help text.
template <typename Named>
std::string Phrases::clause(const std::vector<Named>& things, const std::string& name) const {
  const auto found = std::ranges::find(things, name, &Named::name);
  if (found == things.end()) return {};
  std::string text(first_clause(found->help));
  const std::string_view word = first_word(text);
  if (!word.empty() && !proper_names_.contains(word) &&
      std::ranges::all_of(word.substr(1), hsm::is_small)) {
    text.replace(0, 1, hsm::lower_case(text.substr(0, 1)));
  }
  return text;
}

std::string Phrases::condition(const hsm::Expression& term) const {
  if (term.kind == Term::logical_or && !hsm::is_logical(term.operands[1].kind)) {
    return condition(term.operands[0]) + " or " + condition(term.operands[1]);
  }
  std::string help = term.kind == Term::guard ? clause(palette_.guards, term.name) : "";
  if (!help.empty()) return help;
  std::set<std::string> senses;
  hsm::for_each_term(term, [&](const hsm::Expression& inner) {
    if (inner.kind == Term::sense) senses.insert(inner.name);
  });
  if (senses.size() == 1) help = clause(palette_.senses, *senses.begin());
  return fmt::format("`{}`{}", hsm::write_expression(term), help.empty() ? "" : " (" + help + ")");
}

void Phrases::add_conditions(const hsm::Expression& term, std::vector<std::string>& needed,
                             std::vector<std::string>& barred) const {
  if (term.kind == Term::logical_and) {
    for (const hsm::Expression& side : term.operands) add_conditions(side, needed, barred);
  } else if (term.kind == Term::logical_not) {
    barred.push_back(condition(term.operands.front()));
  } else {
    needed.push_back((term.kind == Term::logical_or ? "either " : "") + condition(term));
  }
}

std::string Phrases::trigger(const hsm::Transition& transition) const {
  std::vector<std::string> events;
  for (const std::string& event : transition.events) {
    const std::string help = event == "*" ? "anything happens" : clause(palette_.events, event);
    events.push_back(help.empty() ? fmt::format("`{}` comes", event) : help);
  }
  std::vector<std::string> needed;
  std::vector<std::string> barred;
  if (transition.guard) add_conditions(*transition.guard, needed, barred);
  std::vector<std::string> pieces;
  if (transition.after > 0) pieces.push_back("after " + counted(transition.after, "tick"));
  if (!events.empty()) pieces.push_back("when " + listed(events, "or"));
  if (!needed.empty()) pieces.push_back((pieces.empty() ? "when " : "if ") + listed(needed));
  if (!barred.empty()) pieces.push_back("unless " + listed(barred, "or"));
  std::string text;
  for (const std::string& piece : pieces) text += (text.empty() ? "" : ", ") + piece;
  return text.empty() ? "at once" : text;
}

std::string Phrases::short_trigger(const hsm::Transition& transition) const {
  hsm::Transition bare = transition;
  bare.actions.clear();
  if (!transition.guard && transition.events.empty()) return trigger(bare);
  if (transition.when && transition.guard)
    return fmt::format("when `{}`", hsm::write_expression(*transition.guard));
  return fmt::format("on `{}`", hsm::transition_label(chart_, bare));
}

std::string Phrases::activity(const hsm::Activity& activity) const {
  const auto place = sim::find_activity(palette_, activity.name);
  std::string text =
      place ? clause(palette_.channels[place->channel].activities, activity.name) : "";
  hsm::Activity bare = activity;
  bare.channel.clear();
  const std::string written = hsm::write_activity(bare);
  return text.empty() ? fmt::format("does `{}`", written) : fmt::format("{} (`{}`)", text, written);
}

std::vector<std::string> Phrases::calls(const std::vector<hsm::Action>& actions) const {
  std::vector<std::string> deeds;
  for (const hsm::Action& action : actions) {
    if (action.kind != hsm::Action::Kind::call) continue;
    const std::string help = clause(palette_.actions, action.name);
    deeds.push_back(help.empty() ? fmt::format("calls `{}`", action.name) : help);
  }
  return deeds;
}

}  // namespace evochart::evolve
