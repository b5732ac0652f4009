// Enumerates the values that a chart's guards may have within one step, so that an analysis can try
// them all without a host.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "hsm/step.hpp"

namespace evochart::hsm {

/// An unknown is a host's guard or a comparison of variables, and a case gives each one a value,
/// true or false. Only the unknowns that are asked about are varied, so `a && b` has three cases:
/// `!a`, `a && !b` and `a && b`.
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
    forget();
    do {
      if (exhausted() || found()) return true;
    } while (next_case());
    return false;
  }

  bool holds(const Expression& condition);

 private:
  enum class Answer : std::uint8_t { open, no, yes };
  struct Literal {
    std::uint32_t unknown = none;
    bool denied = false;
  };

  bool ask(const Expression& question);
  Literal literal_of(const Expression& question);
  bool next_case();
  void forget();

  std::uint64_t budget_;
  std::uint64_t spent_ = 0;
  const Configuration* configuration_ = nullptr;
  std::map<std::string, std::uint32_t> unknowns_;
  std::unordered_map<const Expression*, Literal> literals_;
  std::vector<Answer> answers_;       // by unknown
  std::vector<std::uint32_t> asked_;  // the unknowns with an answer, in the order they got it
};

}  // namespace evochart::hsm
