// Enumerates the values that a chart's guards may have within one step, so that an analysis can try
// them all without a host.
#pragma once

#include <cstdint>
#include <unordered_map>

#include "hsm/analysis/unknowns.hpp"
#include "hsm/step.hpp"

namespace evochart::hsm {

/// The unknowns are the host's guards, and comparisons of variables, senses or named numbers. So
/// `a && b` has three cases: `!a`, `a && !b` and `a && b`.
class GuardCases {
 public:
  /// `budget` bounds the work of all calls together: the nodes of expressions that are looked at,
  /// plus whatever the caller adds with spend().
  explicit GuardCases(std::uint64_t budget) : budget_(budget) {}

  void spend(std::uint64_t work) { spent_ += work; }
  std::uint64_t spent() const { return spent_; }
  bool exhausted() const { return spent_ >= budget_; }

  /// Calls `found` once for each case, until it returns true; `found` evaluates guards with
  /// holds(). Returns true if it did, and also if the budget ran out first. With no configuration,
  /// In(state) is one more unknown.
  template <typename Found>
  bool any(const Configuration* configuration, const Found& found) {
    configuration_ = configuration;
    unknowns_.forget();
    do {
      if (exhausted() || found()) return true;
    } while (unknowns_.next_case());
    return false;
  }

  bool holds(const Expression& condition);

 private:
  bool ask(const Expression& condition);

  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  const Configuration* configuration_ = nullptr;
  Unknowns unknowns_;
  std::unordered_map<const Expression*, Unknowns::Question> questions_;
};

}  // namespace evochart::hsm
