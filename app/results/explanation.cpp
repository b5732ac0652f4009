#include "app/results/explanation.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/text.hpp"

namespace evochart::app {
namespace {

constexpr std::size_t most_brief_states = 8;
constexpr std::size_t most_brief_warnings = 5;
constexpr std::size_t most_rules_listed = 8;

std::string sentences_text(std::span<const evolve::StateAccount> states) {
  std::string text;
  for (const evolve::StateAccount& state : states) {
    const std::string share = state.share > 0 && state.share < 0.005
                                  ? "under 1"
                                  : fmt::format("{:.0f}", 100 * state.share);
    text += wrapped(
        "  ", printable(fmt::format("{} ({}% of the time): {}", state.name, share, state.sentence)),
        4);
  }
  return text;
}

std::string remarks_text(std::string_view heading, std::span<const std::string> remarks) {
  std::string text = remarks.empty() ? "" : fmt::format("\n{}\n", heading);
  for (const std::string& remark : remarks) text += wrapped("  - ", printable(remark) + ".", 4);
  return text;
}

std::string warnings_text(std::string_view heading, const evolve::Explanation& explanation,
                          std::size_t most) {
  const std::span<const std::string> all = explanation.warnings;
  std::string text = remarks_text(heading, all.first(std::min(all.size(), most)));
  if (explanation.advice.empty()) return text;
  return text + wrapped("  ", printable(explanation.advice) + ".", 2);
}

// A difference of 0 has no sign.
std::string points(double score) {
  const std::string text = fmt::format("{:.3f}", score);
  return text == "-0.000" ? text.substr(1) : text;
}

std::string loss_interval_text(const evolve::Effect& effect) {
  if (!effect.ci95 || effect.ci95->low == effect.ci95->high) return {};
  return fmt::format("{} to {:>6}", points(effect.ci95->low), points(effect.ci95->high));
}

std::string verdict_on(const evolve::Effect& effect) {
  if (!effect.breaks.empty())
    return fmt::format("  (keeps {} in its limit)", fmt::join(effect.breaks, ", "));
  if (effect.is_clear()) return {};
  return effect.loss == 0 ? "  (no effect)" : "  (no clear effect)";
}

// The names are long and uneven, so they follow the figures.
std::string named_rows(const std::vector<Row>& figures, const std::vector<std::string>& names) {
  const std::string table = tabulate(figures, 0);
  std::string text;
  std::size_t width = 0;
  for (std::size_t at = 0; const std::string& name : names) {
    const std::size_t end = table.find('\n', at);
    width = std::max(width, end - at);
    text += fmt::format("  {:{}}  {}\n", table.substr(at, end - at), width, printable(name));
    at = end + 1;
  }
  return text;
}

std::string worths_text(const evolve::Explanation& explanation) {
  std::vector<const evolve::Part*> parts;
  for (const evolve::Part& part : explanation.parts) {
    if (!part.sweep) parts.push_back(&part);
  }
  if (parts.empty()) return {};
  std::ranges::stable_sort(parts, std::greater{},
                           [](const evolve::Part* part) { return part->effect.loss; });
  std::vector<Row> rows = {{"worth", "95% interval"}};
  std::vector<std::string> names = {"part"};
  for (const evolve::Part* part : parts) {
    rows.push_back({points(part->effect.loss), loss_interval_text(part->effect)});
    names.push_back((part->kind == evolve::Part::Kind::state ? "state " : "") + part->name +
                    verdict_on(part->effect));
  }
  return fmt::format("\nWhat each part is worth: the score lost without it, of {} on {}\n{}",
                     points(explanation.score), counted(explanation.episodes, "episode"),
                     named_rows(rows, names));
}

std::string numbers_text(const evolve::Explanation& explanation) {
  std::string text;
  for (const evolve::Part& part : explanation.parts) {
    if (!part.sweep) continue;
    std::vector<evolve::Trial> trials = part.sweep->trials;
    trials.push_back({part.sweep->value, {explanation.score}});
    std::ranges::stable_sort(trials, {}, &evolve::Trial::value);
    std::vector<Row> rows = {{"    value"}, {"    score"}};
    for (const auto& [value, effect] : trials) {
      rows[0].push_back(value == part.sweep->value ? fmt::format("[{}]", value)
                                                   : fmt::format("{}", value));
      rows[1].push_back(points(effect.score) + (effect.breaks.empty() ? "" : "!"));
    }
    text += fmt::format("  {}{}\n{}", printable(part.name),
                        part.sweep->is_knife_edge ? "  (knife edge)" : "", tabulate(rows, 1));
  }
  if (text.empty()) return text;
  const bool marks = text.find("!\n") != std::string::npos || text.find("!  ") != std::string::npos;
  return fmt::format("\nThe score as each number moves{}\n{}", marks ? " (! is past a limit)" : "",
                     text);
}

std::string rules_text(const evolve::Explanation& explanation) {
  if (explanation.rules.empty()) return {};
  std::vector<Row> rows = {{"loss", "95% interval"}};
  std::vector<std::string> names = {"rule"};
  for (const evolve::RuleSweep& rule : explanation.rules) {
    const auto& [value, effect] = rule.sweep.worst_step;
    if (effect.loss <= 0 || !effect.is_clear() || names.size() > most_rules_listed) continue;
    rows.push_back({points(effect.loss), loss_interval_text(effect)});
    names.push_back(fmt::format("{} from {} to {}", rule.key, rule.sweep.value, value));
  }
  const std::string nudged = counted(explanation.rules.size(), "rule");
  if (rows.size() == 1)
    return fmt::format("\nOf {} nudged by a step, none clearly costs it anything.\n", nudged);
  return fmt::format("\nWhat it leans on most, of {} nudged by a step from a score of {}\n{}{}",
                     nudged, points(explanation.rule_score),
                     explanation.rule_scenario.empty()
                         ? ""
                         : wrapped("  ", "with " + printable(explanation.rule_scenario), 2),
                     named_rows(rows, names));
}

}  // namespace

std::string explanation_text(const evolve::Explanation& explanation) {
  return fmt::format("What it does, in {}\n",
                     counted(explanation.recorded_episodes, "test episode")) +
         sentences_text(explanation.states) + worths_text(explanation) + numbers_text(explanation) +
         rules_text(explanation) + remarks_text("Not measured:", explanation.notes) +
         warnings_text("Fragile:", explanation, explanation.warnings.size());
}

std::string brief_explanation_text(const evolve::Explanation& explanation) {
  std::vector<evolve::StateAccount> states = explanation.states;
  while (states.size() > most_brief_states) {
    states.erase(std::ranges::min_element(states, {}, &evolve::StateAccount::share));
  }
  std::string text = states.empty()
                         ? ""
                         : fmt::format("\nWhat the champion does, in {}:\n{}",
                                       counted(explanation.recorded_episodes, "test episode"),
                                       sentences_text(states));
  if (const std::size_t more = explanation.states.size() - states.size(); more > 0) {
    text += fmt::format("  It spends less time in {}.\n", counted(more, "other state"));
  }
  text += warnings_text("Warning: the champion is fragile.", explanation, most_brief_warnings);
  if (explanation.episodes == 0 && explanation.rule_episodes == 0) {
    text += "\nNo test of fragility fitted into this run; `explain` makes one.\n";
  }
  return text + remarks_text("Not measured:",
                             std::span(explanation.notes)
                                 .first(std::min(explanation.notes.size(), most_brief_warnings)));
}

}  // namespace evochart::app
