// Counts through the answers that a host could give within one step, for analyses and proofs.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "hsm/names.hpp"

namespace evochart::hsm {

/// An unknown is a condition whose value an analysis cannot work out, and a case gives each one a
/// value. Only those that are asked about are varied. They are taken to be independent, except that
/// a comparison excludes its opposite, and that the thresholds of one sense keep their order: no
/// case has both `x < 2` and `x > 3`.
class Unknowns {
 public:
  struct Question {
    std::uint32_t unknown = none;
    bool denied = false;
  };

  /// Conditions that are written alike, in any chart, are one unknown.
  Question question_for(const Expression& condition);

  /// Its answer in the case at hand. The first is no, unless the answers so far say otherwise.
  bool ask(Question question) {
    if (answers_[question.unknown] == Answer::open) settle(question.unknown);
    return (answers_[question.unknown] == Answer::yes) != question.denied;
  }

  /// Moves on to a case that differs in what was asked. After the last, nothing has been asked.
  bool next_case();
  void forget();

 private:
  enum class Answer : std::uint8_t { open, no, yes };
  /// Stands for `sense < limit`, or with `or_equal` for `sense <= limit`.
  struct Threshold {
    std::uint32_t sense = none;  // in `senses_`
    double limit = 0;
    bool or_equal = false;
  };
  /// Of one sense's thresholds, the highest that was answered no and the lowest answered yes.
  struct Bounds {
    std::optional<Threshold> floor;
    std::optional<Threshold> ceiling;
  };
  struct Asked {
    std::uint32_t unknown = none;
    bool is_forced = false;
    Bounds before = {};
  };

  std::uint32_t enrol(std::string_view text, std::optional<Threshold> threshold = {});
  void settle(std::uint32_t unknown);
  void set_answer(const Asked& asked, Answer answer);

  Names texts_;
  Names senses_;
  std::vector<Bounds> bounds_;  // by sense
  // By unknown.
  std::vector<Answer> answers_;
  std::vector<std::optional<Threshold>> thresholds_;
  std::vector<Asked> asked_;  // in the order they got their answers
};

}  // namespace evochart::hsm
