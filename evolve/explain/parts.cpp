#include "evolve/explain/parts.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/formats/notation/parts.hpp"
#include "hsm/simplify/cuts.hpp"

namespace evochart::evolve {
namespace {

constexpr double number_edge_share = 0.1;

// A state that is gone is never active, so each question about it is answered no.
std::optional<hsm::Chart> without_state(const hsm::Chart& chart, hsm::StateId id) {
  hsm::Draft draft = chart.draft();
  hsm::for_each_question(draft.states, draft.transitions, draft.variables,
                         [&](hsm::Expression& question) {
                           if (hsm::encloses(chart, id, chart.find_state(question.name))) {
                             question = hsm::Expression();
                           }
                         });
  return hsm::make_cut(hsm::Chart(std::move(draft)), {hsm::Cut::Kind::state, id}, {});
}

// Such as "Idle: ann_near >> Alert".
std::string transition_name(const hsm::Chart& chart, const hsm::Transition& transition) {
  std::string name = chart.state(transition.source).name + ":";
  const std::string label = hsm::transition_label(chart, transition);
  if (!label.empty()) name += " " + label;
  if (transition.targets.empty()) return name;
  return fmt::format("{} >> {}", name, fmt::join(hsm::names_of(chart, transition.targets), ", "));
}

// The parts that change with the dial.
void find_places(const hsm::Chart& chart, const hsm::Chart& turned, Part& part) {
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
    if (chart.state(id) != turned.state(id)) part.states.push_back(id);
  }
  for (hsm::TransitionId id = 0; id < chart.transitions().size(); ++id) {
    if (chart.transition(id) != turned.transition(id)) part.transitions.push_back(id);
  }
}

std::set<double> values_around(const Dial& dial, double least_step, bool widely) {
  const double step =
      std::max(step_for(dial.value, dial.whole, dial.span > 0 ? dial.span / 2 : 1), least_step);
  std::set<double> values = {stepped(dial.value, step, -1), stepped(dial.value, step, 1)};
  if (widely) {
    values.insert({stepped(dial.value, step, -2), stepped(dial.value, step, 2)});
    for (const double far : {dial.value / 2, dial.value * 2}) {
      if (std::abs(far - dial.value) > 2 * step) values.insert(dial.whole ? std::round(far) : far);
    }
  }
  std::erase_if(values, [&](double one) { return one == dial.value || !dial.range.contains(one); });
  return values;
}

}  // namespace

PartChanges::PartChanges(const hsm::Chart& chart, const sim::Palette& palette, bool widely) {
  for (hsm::StateId id = 1; id < chart.states().size(); ++id) {
    add_removal({Part::Kind::state, chart.state(id).name, {id}}, without_state(chart, id));
  }
  for (hsm::TransitionId id = 0; id < chart.transitions().size(); ++id) {
    add_removal({Part::Kind::transition, transition_name(chart, chart.transition(id)), {}, {id}},
                hsm::make_cut(chart, {hsm::Cut::Kind::transition, id}, {}));
  }
  const std::vector<Dial> dials = dials_of(chart, palette);
  for (std::size_t at = 0; at < dials.size(); ++at) add_number(chart, dials[at], at, widely);
}

void PartChanges::add_removal(Part part, std::optional<hsm::Chart> smaller) {
  if (!smaller) return irremovable_.push_back(part.name);
  planned_.push_back({std::move(part)});
  charts_.push_back(*std::move(smaller));
}

void PartChanges::add_number(const hsm::Chart& chart, const Dial& dial, std::size_t at,
                             bool widely) {
  const bool is_named = dial.kind == Dial::Kind::named;
  const bool in_seconds =
      is_named ? chart.numbers()[at].in_seconds : dial.kind == Dial::Kind::seconds;
  Planned plan{Part{Part::Kind::number, dial_label(chart, dial)}, dial.value};
  if (!is_named && dial.transition != hsm::none) {
    plan.part.name = fmt::format("{} in {}", dial.value,
                                 transition_name(chart, chart.transition(dial.transition)));
  }
  for (const double value : values_around(dial, in_seconds ? chart.tick().seconds : 0, widely)) {
    try {
      charts_.push_back(with_dial(chart, at, value));
    } catch (const InputError&) {
      continue;  // some other use of the number rules this value out
    }
    plan.values.push_back(value);
  }
  if (plan.values.empty()) return;
  find_places(chart, charts_.back(), plan.part);
  planned_.push_back(std::move(plan));
}

void PartChanges::measure(const Trials& trials, Explanation& into) const {
  for (const std::string& name : irremovable_) {
    into.notes.push_back(
        fmt::format("`{}` has no worth, as the chart is not valid without it", name));
  }
  const std::vector<std::optional<Effect>> effects = trials.effects_of(charts_);
  auto next = effects.begin();
  for (const Planned& plan : planned_) {
    Part part = plan.part;
    std::vector<Trial> tried;
    for (const double value : plan.values) {
      if (const std::optional<Effect>& effect = *next++) tried.push_back({value, *effect});
    }
    part.sweep = trials.sweep_of(plan.value, std::move(tried), number_edge_share);
    std::optional<Effect> effect = plan.values.empty() ? *next++ : std::nullopt;
    if (part.sweep) effect = part.sweep->worst_step.effect;
    if (!effect) {
      into.notes.push_back(
          fmt::format("`{}` has no worth, as the chart loops once it is changed", part.name));
      continue;
    }
    part.effect = *std::move(effect);
    if (part.sweep && part.sweep->is_knife_edge) {
      into.warnings.push_back(
          fmt::format("`{}` is on a knife edge: {} in place of {} costs it {} in score", part.name,
                      part.sweep->worst_step.value, plan.value, rounded(part.effect.loss, 2)));
    }
    into.parts.push_back(std::move(part));
  }
}

}  // namespace evochart::evolve
