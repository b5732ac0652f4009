#include "app/runs/plan_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/text.hpp"
#include "evolve/options/vary.hpp"

namespace evochart::app {

std::string charts_text(const evolve::Options& options) {
  return fmt::format(
      "{}{}{}", options.rounds > 1 ? fmt::format("{} rounds of ", options.rounds) : "",
      options.adapting.population ? "up to " : "", counted(options.population, "chart"));
}

std::string episodes_text(const evolve::Options& options) {
  return (options.adapting.episodes ? "up to " : "") + counted(options.episodes, "episode");
}

std::string budget_text(const evolve::StoppingRules& rules) {
  Row limits;
  if (rules.steps > 0) limits.push_back(rough_count(static_cast<double>(rules.steps)) + " ticks");
  if (rules.seconds > 0) limits.push_back(fmt::format("{:g} s", rules.seconds));
  return limits.empty() ? "" : fmt::format(", for {}", fmt::join(limits, " or "));
}

std::string no_generation_text(evolve::Stop stop) {
  return fmt::format(
      "the first generation takes more than {} allows, so there is no champion. Lower "
      "evolution.population, evolution.rounds or scoring.episodes",
      stop == evolve::Stop::time ? "evolution.seconds" : "evolution.steps");
}

std::string larger_budget(evolve::Stop stop, const evolve::StoppingRules& rules,
                          std::uint64_t factor) {
  if (stop == evolve::Stop::steps)
    return fmt::format(" --set evolution.steps={}", factor * rules.steps);
  return fmt::format(" --set evolution.seconds={:g}",
                     static_cast<double>(factor) * std::max(rules.seconds, 1.0));
}

std::vector<std::string> goal_lines(const evolve::Setup& setup) {
  const evolve::Objective& objective = setup.options.objective;
  Row varied;
  for (const std::string& member : setup.settings.members(evolve::vary_table)) {
    varied.push_back(member.substr(evolve::vary_prefix.size()) + " = " +
                     evolve::toml_text(setup.settings.value(member)));
  }
  Row limits;
  const sim::Texts names = evolve::measure_names(setup.world->palette());
  for (const auto& [measure, is_upper, bound] : objective.limits) {
    limits.push_back(
        fmt::format("{} at {} {}", names[measure], is_upper ? "most" : "least", bound));
  }
  std::vector<std::string> lines;
  if (!varied.empty()) {
    lines.push_back(fmt::format("vary: {}, judged by the {}: {}",
                                counted(objective.scenarios, "combination"),
                                setup.settings.text(evolve::judge_key), fmt::join(varied, ", ")));
  }
  if (!limits.empty()) lines.push_back(fmt::format("limits: {}", fmt::join(limits, ", ")));
  return lines;
}

}  // namespace evochart::app
