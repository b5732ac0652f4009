#include "app/findings.hpp"

#include <algorithm>
#include <array>
#include <mutex>
#include <set>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::app {
namespace {

using Reason = hsm::DeadTransition::Reason;

// In the order of Reason.
constexpr auto reason_names = std::to_array<std::string_view>(
    {"unreachable_source", "never_sent", "false_guard", "shadowed", "outrun", "finished"});

std::string transition_in_words(const hsm::Chart& chart, hsm::TransitionId id) {
  const hsm::Transition& transition = chart.transition(id);
  return fmt::format("`{}` in '{}'", hsm::write_transition(chart, transition),
                     chart.state(transition.source).name);
}

std::string cause_in_words(const hsm::Chart& chart, const hsm::DeadTransition& dead) {
  if (dead.reason == Reason::never_sent) return "nothing that can happen sends its event";
  if (dead.reason == Reason::false_guard) return "its guard never holds there";
  if (dead.rival == hsm::none) return "the chart has ended by then";
  const int line = chart.transition(dead.rival).origin.line;
  return fmt::format("{}{} {}", transition_in_words(chart, dead.rival),
                     line > 0 ? fmt::format(" (line {})", line) : "",
                     dead.reason == Reason::shadowed ? "takes priority" : "comes sooner");
}

}  // namespace

void warn_once(const std::string& message) {
  static std::mutex mutex;
  static std::set<std::string> given;
  const std::scoped_lock lock(mutex);
  if (given.insert(message).second) log_warning(message);
}

void Findings::add_notes(const std::vector<std::string>& notes) {
  for (const std::string& note : notes) warnings_.push_back({.message = note});
}

void Findings::add(const hsm::Chart& chart, const hsm::AnalysisOptions& options) {
  const hsm::Analysis analysis = hsm::analyse(chart, options);
  exhaustive_ = exhaustive_ && analysis.exhaustive;
  std::vector<Warning> found;
  for (const hsm::GuardArithmetic& each : hsm::find_guard_arithmetic(chart)) {
    found.push_back({each.where, each.message, each.state, each.transition});
  }
  for (const hsm::StateId id : analysis.unreachable) {
    const hsm::State& state = chart.state(id);
    unreachable_.push_back(state.name);
    if (std::ranges::binary_search(analysis.unreachable, state.parent)) continue;
    found.push_back({chart.locate(state.origin),
                     fmt::format("the state '{}' is unreachable: no transition that can fire "
                                 "leads to it",
                                 state.name),
                     id});
  }
  for (const hsm::DeadTransition& dead : analysis.dead) {
    const hsm::Transition& transition = chart.transition(dead.id);
    dead_.push_back({chart.locate(transition.origin), chart.state(transition.source).name,
                     hsm::write_transition(chart, transition),
                     std::string(reason_names[static_cast<std::size_t>(dead.reason)])});
    if (dead.reason == Reason::unreachable_source) continue;
    found.push_back({dead_.back().where,
                     fmt::format("{} can never fire: {}", transition_in_words(chart, dead.id),
                                 cause_in_words(chart, dead)),
                     transition.source, dead.id});
  }
  std::ranges::stable_sort(found, {}, [](const auto& warning) { return warning.where.line; });
  warnings_.insert(warnings_.end(), found.begin(), found.end());
}

void Findings::warn() const {
  for (const Warning& warning : warnings_) warn_once(located(warning.where, warning.message));
  if (exhaustive_) return;
  log_info("there are too many configurations to visit, so each state was checked on its own");
}

Json Findings::added_to(Json result) const {
  result["unreachable"] = unreachable_;
  Json& listed = result["dead_transitions"] = Json::array();
  for (const Dead& dead : dead_) {
    listed.push_back({{"file", dead.where.file},
                      {"line", dead.where.line},
                      {"source", dead.source},
                      {"transition", dead.transition},
                      {"reason", dead.reason}});
  }
  Json& messages = result["warnings"] = Json::array();
  for (const Warning& warning : warnings_) {
    messages.push_back(located(warning.where, warning.message));
  }
  result["exhaustive"] = exhaustive_;
  return result;
}

}  // namespace evochart::app
