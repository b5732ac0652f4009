// A chart's conditions in the form that the lanes ask them. Each comparison of senses becomes a
// *fact*: one bit, which vectors work out on every tick. A condition is then a few questions about
// facts, which are asked only when its trigger comes.
#pragma once

#include <array>
#include <cstdint>
#include <limits>
#include <optional>
#include <vector>

#include "hsm/step.hpp"
#include "sim/binding.hpp"
#include "sim/chase/vocabulary.hpp"

namespace evochart::sim::chase {

/// A word of facts has a bit for each Guard, then for each Threshold, then for each WeightedSum.
inline constexpr std::size_t most_thresholds = 16;
inline constexpr std::size_t most_sums = 12;
inline constexpr std::int32_t first_threshold_fact = 1 << guard_count;
inline constexpr std::int32_t first_sum_fact = first_threshold_fact << most_thresholds;

/// A lane's senses lie in two words, three in each.
inline constexpr int sense_bits = 10;
inline constexpr int senses_a_word = 3;

constexpr int shift_of(Sense sense) { return static_cast<int>(sense) % senses_a_word * sense_bits; }

/// A sense's bits in its word, and the sign bit if that is the second word.
constexpr std::int32_t mask_of(Sense sense) {
  const bool in_second = static_cast<int>(sense) >= senses_a_word;
  return ((1 << sense_bits) - 1) << shift_of(sense) |
         (in_second ? std::numeric_limits<std::int32_t>::min() : 0);
}

/// In these two, a sense is read by its mask and is not shifted down. The numbers allow for that.
struct Threshold {
  std::int32_t mask = 0;
  std::int32_t above = 0;

  friend bool operator==(const Threshold&, const Threshold&) = default;
};

/// It is worked out in doubles, since their rounding decides a sum that lies on its bound.
struct WeightedSum {
  std::array<std::int32_t, 2> masks{};
  std::array<double, 2> weights{};
  double below = 0;

  friend bool operator==(const WeightedSum&, const WeightedSum&) = default;
};

/// A question from Conditions::first_question up, and below that an answer of the caller's.
using Choice = std::uint16_t;

struct Conditions {
  struct Question {
    std::int32_t fact = 0;
    std::array<Choice, 2> next{};  // if the fact is false, and if it is true
  };

  /// Follows questions to an answer, and adds the facts that they ask about to `asked`.
  Choice answer(Choice choice, std::int32_t facts, std::int32_t& asked) const {
    while (choice >= first_question) {
      const Question& question = questions[choice - first_question];
      asked |= question.fact;
      choice = question.next[(facts & question.fact) != 0 ? 1 : 0];
    }
    return choice;
  }

  bool reads(Sense sense) const { return (senses & bit_of(sense)) != 0; }

  std::size_t first_question = 0;
  std::vector<Question> questions;
  std::vector<Threshold> thresholds;
  std::vector<WeightedSum> sums;
  std::uint32_t senses = 0;  // a bit for each Sense that those read
};

/// Adds one chart's conditions to a Conditions.
class ConditionWriter {
 public:
  ConditionWriter(const Binding& binding, Conditions& conditions)
      : binding_(binding), conditions_(conditions) {}

  /// The choice that leads to `yes` if the condition holds in these states, and else to `no`.
  Choice add(const hsm::Expression& condition, const hsm::Configuration& states, Choice yes,
             Choice no);

  /// Whether there was room for all, and each comparison of senses had one of the forms that a fact
  /// can take: a sum of up to two terms against a constant, or one term against another. A term is
  /// a constant, a sense, or the product of the two.
  bool succeeded() const { return succeeded_; }

 private:
  struct Term {
    double weight = 0;
    std::optional<Sense> sense;  // none for a constant
  };
  using Sum = std::array<Term, 2>;

  // It holds if a fact is as `when_set` says. The fact 0 is never set.
  struct Test {
    std::int32_t fact = 0;
    bool when_set = true;
  };
  struct Known {
    const hsm::Expression* comparison = nullptr;
    bool is_less = false;
    Test test;
  };

  Choice ask(Test test, Choice yes, Choice no);
  Choice add_guards(const hsm::Expression& condition, const hsm::Configuration& states,
                    std::array<Choice, 2> next, std::size_t guard, std::int32_t holding);
  Choice add_comparison(const hsm::Expression& comparison, Choice yes, Choice no);
  Test test_of(const hsm::Expression& comparison, bool is_less);
  Test test_below(Sum sum, double bound);
  Term term_of(const hsm::Expression& expression);
  Sum sum_of(const hsm::Expression& expression);
  template <typename Fact>
  std::int32_t fact_for(const Fact& fact, std::vector<Fact>& facts, std::size_t most);

  const Binding& binding_;
  Conditions& conditions_;
  std::vector<Known> known_;  // a comparison is met once for each row that asks it
  bool succeeded_ = true;
};

}  // namespace evochart::sim::chase
