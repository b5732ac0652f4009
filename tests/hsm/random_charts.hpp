// Seeded random charts that cover the whole model, and random steps to play on them.
#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <random>
#include <string>
#include <vector>

#include "hsm/analysis/trace.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"
#include "hsm/chart.hpp"

namespace evochart::hsm {

struct RandomChartOptions {
  std::uint32_t most_states = 12;
  bool parallel = true;
  bool history = true;
  bool final = true;
  bool deep_defaults = true;  // below the children, and with actions
  bool several_targets = true;
  bool targetless = true;
  bool wildcards = true;  // "*", dotted events and lists of events
  bool timers = true;
  bool guards = true;
  bool in_state = true;
  bool variables = true;  // with assignments and arithmetic
  bool actions = true;
  bool branches = true;
  bool logs = true;
  bool activities = true;
  /// A chart with any of these three may loop, which a machine reports as an InputError.
  bool eventless = true;
  bool raises = true;
  bool sends = true;
  /// Two declared sequences, which transitions hear. With raises or sends they too may loop.
  bool sequences = false;
  /// Keywords, quotes, blanks, markup and control characters, though always UTF-8.
  bool hostile_names = false;
  /// Numbers at the ends of 64 bits, which a double cannot hold.
  bool extreme_numbers = false;
  /// Senses, fractions, named numbers, `when` rules, arguments and delays in seconds.
  bool numbers = false;
  std::vector<TransitionKind> kinds = {TransitionKind::local, TransitionKind::external,
                                       TransitionKind::internal};
};

/// Draws one call after another, never two in one argument list, so compilers agree on a seed.
class RandomCharts {
 public:
  RandomCharts(std::uint64_t seed, RandomChartOptions options)
      : random_(seed), options_(std::move(options)) {}

  Chart make() && {
    add_states();
    const Chart tree(draft_);
    draft_ = tree.draft();
    for (std::uint32_t i = 0; options_.variables && i < variable_count; ++i) {
      draft_.variables.push_back({name("v", i)});
      if (one_in(2)) draft_.variables.back().initial = whole();
    }
    for (std::uint32_t i = 0; options_.sequences && i < sequence_count; ++i) add_sequence(i);
    if (options_.numbers) declare_numbers();
    for (StateId id = 0; id < draft_.states.size(); ++id) furnish(tree, id);
    return Chart(std::move(draft_));
  }

 private:
  static constexpr std::uint32_t variable_count = 2;
  static constexpr std::uint32_t sense_count = 2;
  static constexpr std::uint32_t event_count = 4;
  static constexpr std::uint32_t sequence_count = 2;

  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  bool one_in(std::size_t odds) { return below(odds) == 0; }

  // One kind and number always give one name, and two numbers of a kind never do.
  std::string name(const std::string& kind, std::uint32_t number) const {
    static const std::vector<std::string> hostile = {
        "after",  "a b",   "\"",  "é\u00A0ü", "init", "#1", "x\ny", "\\n", "if",    "<b>&amp;",
        "7",      "In",    "a-b", "*/ //",    "true", "'",  "log",  "a:",  ">> x",  "日本",
        "\t\x01", "class", "is",  "%s{}",     "on",   "[",  "else", "“q”", "always"};
    if (!options_.hostile_names) return kind + std::to_string(number);
    const std::size_t place = salt_ + std::size_t{7} * static_cast<unsigned char>(kind[0]) + number;
    return hostile[place % hostile.size()] + std::string(number / hostile.size(), '_');
  }

  std::string plain_event() {
    const std::string base = name("e", below(event_count));
    return options_.wildcards && one_in(6) ? base + ".x" : base;
  }

  std::string event() {
    if (options_.sequences && one_in(4)) return name("e", event_count + below(sequence_count));
    return plain_event();
  }

  void add_sequence(std::uint32_t number) {
    Sequence sequence{name("e", event_count + number)};
    for (std::uint32_t left = 1 + below(3); left > 0; --left) {
      sequence.events.push_back(plain_event());
    }
    draft_.sequences.push_back(std::move(sequence));
  }

  // Guards, variables, senses and numbers share their names, and hostile ones could clash.
  std::string name_of_number(const std::string& kind, std::uint32_t number) const {
    return options_.hostile_names ? name(kind, number) + kind : name(kind, number);
  }

  double fraction_value() { return std::array{0.1, 0.3, -0.7, 1.5, 2.0, 2.25, 1e-7}[below(7)]; }

  // The numbers are a count of ticks, a fraction and a time in seconds.
  void declare_numbers() {
    for (std::uint32_t i = 0; i < sense_count; ++i) {
      draft_.senses.push_back({name_of_number("x", i)});
    }
    draft_.numbers.push_back({name_of_number("n", 0), 1.0 + below(3), Interval{1, 6}});
    draft_.numbers.push_back({name_of_number("n", 1), fraction_value()});
    draft_.numbers.push_back({name_of_number("n", 2), 0.25, Interval{0.05, 1}, true});
    draft_.tick.seconds = one_in(2) ? 0.1 : 1.0 / 6;
  }

  std::optional<Constant> written_delay() {
    if (!options_.numbers || one_in(2)) return std::nullopt;
    if (one_in(2)) return Constant{.number = name_of_number("n", 2 * below(2))};
    return Constant{std::array{0.01, 0.15, 0.3, 0.4}[below(4)], true};
  }

  Expression threshold() {
    using enum Expression::Kind;
    if (one_in(3)) return {Expression::Kind::number, 0, name_of_number("n", below(3))};
    return one_in(3) ? whole() : Expression{.kind = fraction, .real = fraction_value()};
  }

  // Mostly a sense, a weighted one or a sum of such; now and then something stranger.
  Expression reading(int depth) {
    using enum Expression::Kind;
    if (depth == 0 || one_in(2)) {
      if (options_.variables && one_in(10)) return {variable, 0, name("v", below(variable_count))};
      return {sense, 0, name_of_number("x", below(sense_count))};
    }
    Expression result{std::array{negate, multiply, multiply, add, subtract}[below(5)]};
    result.operands.push_back(result.kind == multiply ? threshold() : reading(depth - 1));
    if (result.kind != negate) result.operands.push_back(reading(depth - 1));
    return result;
  }

  void add_states() {
    const auto add = [&](StateKind kind, StateId parent) {
      const auto id = static_cast<StateId>(draft_.states.size());
      draft_.states.push_back({.name = name("S", id), .kind = kind, .parent = parent});
      return id;
    };
    const auto group = [&] {
      return options_.parallel && one_in(4) ? StateKind::parallel : StateKind::normal;
    };
    // Early states are the likelier parents, which keeps trees bushy.
    std::vector<StateId> parents = {add(group(), none)};
    for (std::uint32_t left = below(options_.most_states); left > 0; --left) {
      const StateId parent = parents[below(1 + below(parents.size()))];
      const bool has_child = std::ranges::count(draft_.states, parent, &State::parent) > 0;
      const bool compound = draft_.states[parent].kind == StateKind::normal;
      if (options_.history && has_child && one_in(5)) {
        add(one_in(2) ? StateKind::history : StateKind::deep_history, parent);
      } else if (options_.final && compound && one_in(parent == root ? 20 : 5)) {
        add(StateKind::final, parent);
      } else {
        parents.insert(parents.begin() + 1, add(group(), parent));
      }
    }
  }

  // States from `first` up to `end` that can be entered together.
  std::vector<StateId> targets(const Chart& tree, StateId first, StateId end) {
    std::vector<StateId> chosen = {first + below(end - first)};
    const auto reach = [&](StateId id) {
      return tree.state(id).is_history() ? tree.state(id).parent : id;
    };
    for (int tries = options_.several_targets ? 3 : 0; tries > 0; --tries) {
      const StateId more = first + below(end - first);
      const auto apart = [&](StateId other) {
        const StateId above = tree.common_ancestor(reach(more), reach(other));
        return tree.state(above).kind == StateKind::parallel && above != reach(more) &&
               above != reach(other);
      };
      if (std::ranges::all_of(chosen, apart)) chosen.push_back(more);
    }
    return chosen;
  }

  void choose_default(const Chart& tree, StateId id) {
    State& state = draft_.states[id];
    const StateId owner = state.is_history() ? state.parent : id;
    std::vector<StateId> chosen = targets(tree, owner + 1, tree.state(owner).end);
    const auto unfit = [&](StateId target) {
      const State& other = tree.state(target);
      if (other.parent != owner) return !options_.deep_defaults;
      return other.is_history() && (state.is_history() || !options_.deep_defaults);
    };
    if (std::ranges::none_of(chosen, unfit)) state.initial = std::move(chosen);
    if (options_.deep_defaults && one_in(2)) state.initial_actions = actions(0);
  }

  void furnish(const Chart& tree, StateId id) {
    State& state = draft_.states[id];
    if (state.is_history() || tree.is_compound(id)) choose_default(tree, id);
    if (state.is_history()) return;
    state.entry = actions(0);
    state.exit = actions(0);
    while (options_.activities && one_in(3)) {
      const std::uint32_t number = below(5);
      state.activities.push_back({name("d", number), number < 3 ? "" : name("c", 0)});
      for (std::uint32_t i = 0; options_.numbers && i < 2 && one_in(2); ++i) {
        const Constant value = one_in(3) ? Constant{.number = name_of_number("n", below(2))}
                                         : Constant{fraction_value()};
        state.activities.back().arguments.push_back({name("p", i), value});
      }
    }
    if (state.kind == StateKind::final) return;
    for (std::uint32_t left = below(4); left > 0; --left) add_transition(tree, id);
  }

  void add_transition(const Chart& tree, StateId source) {
    Transition transition{.source = source, .kind = options_.kinds[below(options_.kinds.size())]};
    if (options_.numbers && one_in(4)) {
      transition.when = true;
      transition.guard = condition(1);
    } else if (options_.timers && one_in(5)) {
      transition.after = 1 + below(4);
      transition.written_delay = written_delay();
    } else if (options_.final && !tree.is_leaf(source) && one_in(6)) {
      transition.events = {"done.state." + tree.state(source).name};
    } else if (!options_.eventless || !one_in(20)) {
      do {
        transition.events.push_back(options_.wildcards && one_in(30) ? "*" : event());
        if (options_.wildcards && transition.events.back() != "*" && one_in(12)) {
          transition.events.back() += ".*";
        }
      } while (options_.wildcards && one_in(6));
    }
    if (options_.guards && (transition.is_eventless() || one_in(3)))
      transition.guard = condition(2);
    transition.actions = actions(0);
    if (!options_.targetless || transition.is_eventless() || !one_in(8)) {
      transition.targets = targets(tree, root, tree.state(root).end);
    }
    draft_.transitions.push_back(std::move(transition));
  }

  Expression whole() {
    using Limits = std::numeric_limits<std::int64_t>;
    if (options_.extreme_numbers && one_in(4)) {
      return {Expression::Kind::integer, one_in(2) ? Limits::min() : Limits::max()};
    }
    return {Expression::Kind::integer, std::int64_t{below(6)} - 2};
  }

  // One factor of a product is a constant, so that values stay small for longer.
  Expression quantity(int depth) {
    using enum Expression::Kind;
    if (depth == 0 || one_in(2)) {
      return one_in(3) ? whole() : Expression{variable, 0, name("v", below(variable_count))};
    }
    Expression result{std::array{negate, multiply, add, subtract}[below(4)]};
    result.operands.push_back(quantity(depth - 1));
    if (result.kind == negate) return result;
    result.operands.push_back(result.kind == multiply ? whole() : quantity(depth - 1));
    return result;
  }

  Expression condition(int depth) {
    using enum Expression::Kind;
    if (depth > 0 && one_in(2)) {
      Expression result{std::array{logical_not, logical_and, logical_or}[below(3)]};
      result.operands.push_back(condition(depth - 1));
      if (result.kind != logical_not) result.operands.push_back(condition(depth - 1));
      return result;
    }
    if (options_.numbers && one_in(2)) {
      if (one_in(20)) return reading(1);
      return {std::array{less, less_equal, greater, greater_equal, equal, not_equal}[below(6)],
              0,
              "",
              {reading(2), threshold()}};
    }
    if (options_.variables && one_in(4)) {
      return {std::array{less, less_equal, greater, greater_equal, equal, not_equal}[below(6)],
              0,
              "",
              {quantity(2), quantity(1)}};
    }
    if (options_.in_state && one_in(4))
      return {in_state, 0, name("S", below(draft_.states.size()))};
    if (!options_.guards || one_in(12)) return {boolean, below(2)};
    return {guard, 0, name("g", below(3))};
  }

  std::vector<Action> actions(int depth) {
    using enum Action::Kind;
    std::vector<Action> list;
    while (options_.actions && one_in(2)) {
      const std::uint32_t pick = below(20);
      if (pick == 0 && options_.raises) {
        list.push_back({raise, event()});
      } else if (pick <= 2 && options_.sends) {
        list.push_back({send, event(), one_in(2) ? name("l", below(2)) : "", below(5)});
        list.back().written_delay = written_delay();
      } else if (pick == 3 && options_.sends) {
        list.push_back({cancel, name("l", below(2))});
      } else if (pick <= 6 && options_.variables) {
        list.push_back({assign, name("v", below(variable_count)), "", 0, quantity(2)});
      } else if (pick <= 8 && options_.branches && depth < 2) {
        list.push_back({branch, "", "", 0, condition(1), actions(depth + 1), actions(depth + 1)});
      } else if (pick == 9 && options_.logs) {
        list.push_back({log, one_in(2) ? name("l", 0) : "", one_in(4) ? "" : name("t", below(9))});
      } else {
        list.push_back({call, name("a", below(6))});
      }
    }
    return list;
  }

  std::mt19937_64 random_;
  RandomChartOptions options_;
  std::uint32_t salt_ = below(1000);
  Draft draft_;
};

inline Chart random_chart(std::uint64_t seed, const RandomChartOptions& options = {}) {
  return RandomCharts(seed, options).make();
}

/// Values at and just beside each constant that the chart compares, and a few others.
inline std::vector<double> telling_values(const Chart& chart) {
  std::vector<double> values = {0, 1, -1, 0.2, 3};
  const auto add_constant = [&](const Expression& term) {
    if (!is_numeral(term.kind) && term.kind != Expression::Kind::number) return;
    const double value = constant_value(term);
    if (value == 0 || std::abs(value) > max_number) return;
    values.insert(values.end(),
                  {value, std::nextafter(value, -max_number), std::nextafter(value, max_number)});
  };
  for_each_expression(chart.states(), chart.transitions(), chart.variables(),
                      [&](const Expression& whole, Origin) { for_each_term(whole, add_constant); });
  return values;
}

/// Short waits, the chart's own events, now and then one that it does not name, and telling values
/// for its senses.
inline std::vector<TraceStep> random_steps(std::uint64_t seed, const Chart& chart,
                                           std::size_t count) {
  const std::vector<double> values = telling_values(chart);
  std::mt19937_64 random(seed);
  const Names& events = chart.index().events;
  std::vector<TraceStep> steps(count);
  for (TraceStep& step : steps) {
    const auto id = static_cast<EventId>(random() % events.size());
    if (!chart.senses().empty() && random() % 3 == 0) {
      step.sense = chart.senses()[random() % chart.senses().size()].name;
      step.value = values[random() % values.size()];
    } else if (random() % (chart.index().has_when ? 2 : 4) == 0) {
      step.ticks = 1 + random() % 3;
    } else {
      step.event = id == any_event ? "unheard_of" : events[id];
    }
  }
  return steps;
}

}  // namespace evochart::hsm
