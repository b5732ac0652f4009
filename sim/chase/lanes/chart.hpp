// A chart's table flattened for the lanes: one look-up for a row, a trigger and the guards' values.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

#include "hsm/program.hpp"
#include "sim/binding.hpp"
#include "sim/chase/lanes/conditions.hpp"

namespace evochart::sim::chase {

/// Timers count down in slots of 16 bits, two a word. A slot at 0 is stopped.
inline constexpr int timer_words = 2;
inline constexpr int timer_slots = 2 * timer_words;
/// A tick's triggers are bits, in the order they fire: the timer slots, the offer to the `when`
/// rules, then each Event.
inline constexpr int when_trigger = timer_slots;
inline constexpr int first_event_trigger = when_trigger + 1;
inline constexpr int trigger_count = first_event_trigger + 8;
inline constexpr std::int32_t all_triggers = (1 << trigger_count) - 1;
/// One for each way that the three guards can stand.
inline constexpr int guard_cases = 8;

/// A stance is all of a row in one word: the triggers that it hears, then these.
inline constexpr int move_shift = trigger_count;
inline constexpr int posture_shift = move_shift + 3;
inline constexpr int row_shift = posture_shift + 1;
inline constexpr std::int32_t activity_bits = (1 << row_shift) - (1 << move_shift);

struct FlatStep {
  std::int32_t stance = 0;
  /// Clears the triggers of the timers that the step stops or restarts.
  std::int32_t spared = all_triggers;
  /// A word of timers becomes `word & kept | started`.
  std::array<std::int32_t, timer_words> kept{-1, -1};
  std::array<std::int32_t, timer_words> started{};
};

/// Threads may share it.
class FlatChart {
 public:
  /// Nothing if the chart has no table, does more than change states and timers, is very large,
  /// needs more timer slots than there are, or has a condition that ConditionWriter cannot take.
  /// `ticks` is the length of the longest episode.
  static std::optional<FlatChart> flatten(const Palette& palette, const hsm::Program& program,
                                          std::int32_t ticks);

  /// Roughly, with the program that it holds.
  std::size_t bytes() const;

  const FlatStep& start() const { return steps_[table_->start]; }

  /// Whether it has senses or `when` rules.
  bool is_sensing() const { return !first_choices_.empty(); }
  const Conditions& conditions() const { return conditions_; }

  /// For a chart that is not sensing. `guards` has a bit for each Guard.
  const FlatStep& step(std::int32_t stance, int trigger, std::int32_t guards) const {
    return steps_[choose(stance, trigger, guards)];
  }
  /// For any chart. The facts that may have decided the step are added to `asked`.
  const FlatStep& step(std::int32_t stance, int trigger, std::int32_t facts,
                       std::int32_t& asked) const {
    if (!is_sensing()) {
      asked |= guard_cases - 1;
      return step(stance, trigger, facts & (guard_cases - 1));
    }
    const int cell = (stance >> row_shift) * trigger_count + trigger;
    return steps_[conditions_.answer(first_choices_[static_cast<std::size_t>(cell)], facts, asked)];
  }

 private:
  using Choices = std::array<std::atomic<Choice>, std::size_t{trigger_count} * guard_cases>;

  static constexpr Choice undecided = hsm::Table::ignored;

  // A short batch meets few cases, so each is decided on first use. Threads that meet one at once
  // decide it alike.
  Choice choose(std::int32_t stance, int trigger, std::int32_t guards) const {
    const auto row = static_cast<hsm::Table::Row>(stance >> row_shift);
    const int column = trigger * guard_cases + guards;
    std::atomic<Choice>& kept = choices_[row][static_cast<std::size_t>(column)];
    Choice choice = kept.load(std::memory_order_relaxed);
    if (choice == undecided) [[unlikely]] {
      choice = decide(row, trigger, guards);
      kept.store(choice, std::memory_order_relaxed);
    }
    return choice;
  }

  FlatChart(const Palette& palette, const hsm::Program& program)
      : program_(program),
        index_(&program.chart().index()),
        table_(program.table()),
        binding_(palette, program.chart()) {}

  bool assign_slots();
  bool add_steps(std::int32_t ticks);
  bool add_conditions();
  Choice add_choice(hsm::Table::NodeId id, hsm::Table::Row row, ConditionWriter& writer) const;
  Choice step_at(hsm::Table::NodeId id, hsm::Table::Row row) const;
  bool runs_in(hsm::Table::Row row, hsm::TimerId timer) const;
  std::int32_t stance_of(hsm::Table::Row row) const;
  hsm::Table::NodeId cell_of(hsm::Table::Row row, int trigger) const;
  Choice decide(hsm::Table::Row row, int trigger, std::int32_t guards) const;

  hsm::Program program_;
  const hsm::Index* index_;
  const hsm::Table* table_;
  Binding binding_;
  std::vector<int> slots_;  // by timer
  // One for each of the table's nodes, then for each row one that stays there.
  std::vector<FlatStep> steps_;
  mutable std::vector<Choices> choices_;  // by row, for a chart that is not sensing
  std::vector<Choice> first_choices_;     // by row and trigger, for one that is
  Conditions conditions_;
};

}  // namespace evochart::sim::chase
