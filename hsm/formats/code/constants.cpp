#include "hsm/formats/code/constants.hpp"

#include <set>

#include <fmt/format.h>

#include "hsm/build/visit.hpp"

namespace evochart::hsm::code {

std::vector<bool> whole_numbers(const Chart& chart) {
  std::vector<bool> whole(chart.numbers().size());
  const auto mark_delay = [&](const auto& part) {
    const std::optional<Constant>& delay = part.written_delay;
    if (!delay || delay->in_seconds || delay->number.empty()) return;
    whole[chart.index().numbers.find(delay->number)] = true;
  };
  const auto mark_term = [&](const Expression& term) {
    if (term.kind == Expression::Kind::number && !term.in_doubles) whole[term.id] = true;
  };
  for (const Transition& transition : chart.transitions()) mark_delay(transition);
  for_each_action(chart.states(), chart.transitions(), mark_delay);
  for_each_expression(chart.states(), chart.transitions(), chart.variables(),
                      [&](const Expression& each, Origin) { for_each_term(each, mark_term); });
  return whole;
}

std::vector<std::optional<Constant>> written_delays(const Chart& chart) {
  std::vector<std::optional<Constant>> delays(chart.index().timers.size());
  std::vector<bool> seen(delays.size());
  for (const Transition& transition : chart.transitions()) {
    if (transition.timer == none) continue;
    std::optional<Constant>& delay = delays[transition.timer];
    if (!seen[transition.timer]) delay = transition.written_delay;
    if (delay != transition.written_delay) delay.reset();
    seen[transition.timer] = true;
  }
  return delays;
}

Term constant_term(const Chart& chart, const Constant& constant) {
  if (constant.number.empty()) return real(constant.value);
  return {Term::Kind::named_real, chart.index().numbers.find(constant.number)};
}

Term delay_term(const Chart& chart, Tick ticks, const std::optional<Constant>& written) {
  if (!written) return number(ticks);
  Term amount = constant_term(chart, *written);
  if (written->in_seconds) return call("in_seconds", {std::move(amount)});
  amount.kind = Term::Kind::named;
  return call("in_ticks", {std::move(amount)});
}

void note_fixed_delays(const Chart& chart, Notes& notes) {
  std::set<std::string> noted;
  const auto note = [&](const std::optional<Constant>& delay, std::string_view where) {
    if (!delay || delay->number.empty() || !noted.insert(delay->number).second) return;
    notes.push_back(fmt::format("editing the number '{}' in this file will not change {}",
                                delay->number, where));
  };
  const std::vector<std::optional<Constant>> delays = written_delays(chart);
  for (const Transition& transition : chart.transitions()) {
    if (transition.timer == none || delays[transition.timer]) continue;
    note(transition.written_delay,
         fmt::format("the timer of '{}', which it shares with another delay of the same length",
                     chart.state(transition.source).name));
  }
  for_each_action(chart.states(), chart.transitions(), [&](const Action& action) {
    if (action.delay == 0) note(action.written_delay, "a send that it delays by 0 ticks");
  });
}

}  // namespace evochart::hsm::code
