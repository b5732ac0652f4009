#include "evolve/results/lineage.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

namespace evochart::evolve {
namespace {

// In work as hsm/analysis/work.hpp counts it. An evolved chart of a dozen states takes under a
// tenth.
constexpr std::int64_t budget_for_a_best_chart = 2'000'000;
constexpr std::size_t most_story_steps = 12;

// One best chart is often the ancestor of the next, and is then read once.
std::vector<Descent> read_descents(const RunFile& run, std::span<const Generation> generations,
                                   const auto& choose_ancestor) {
  std::vector<Descent> descents;
  descents.reserve(generations.size());
  for (const Generation& generation : generations) {
    Descent descent{run.ancestor(generation.best_id)};
    const Ancestor* before = descents.empty() ? nullptr : &descents.back().descendant;
    if (const std::int64_t id = choose_ancestor(descent.descendant, before); id != no_parent) {
      descent.ancestor = before != nullptr && before->id == id ? *before : run.ancestor(id);
    }
    descents.push_back(std::move(descent));
  }
  return descents;
}

}  // namespace

std::vector<Descent> bests_with_parents(const RunFile& run,
                                        std::span<const Generation> generations) {
  return read_descents(
      run, generations,
      [](const Ancestor& descendant, const Ancestor* /*before*/) { return descendant.parent; });
}

std::vector<Descent> bests_with_common_ancestors(const RunFile& run,
                                                 std::span<const Generation> generations) {
  return read_descents(run, generations, [&](const Ancestor& descendant, const Ancestor* before) {
    return before != nullptr ? run.common_ancestor(descendant.id, before->id) : no_parent;
  });
}

hsm::Chart simplified_best(const hsm::Chart& chart, const Presentation& presentation) {
  return presentation.readable(chart, budget_for_a_best_chart);
}

std::vector<Descent> simplified_descents(std::vector<Descent> descents,
                                         const Presentation& presentation) {
  if (presentation.as_designed) return descents;
  std::vector<hsm::Chart> charts;
  std::map<std::int64_t, std::size_t> place_of;
  const auto list = [&](const Ancestor& one) {
    if (place_of.emplace(one.id, charts.size()).second) charts.push_back(one.chart);
  };
  for (const auto& [descendant, ancestor] : descents) {
    if (ancestor) list(*ancestor);
    list(descendant);
  }
  // States keep their names so far, by which those of a parent and its child can be matched.
  charts = presentation.simplified(charts, budget_for_a_best_chart);
  const Ancestor* before = nullptr;
  for (auto& [descendant, ancestor] : descents) {
    const hsm::Chart& chart = charts[place_of.at(descendant.id)];
    if (ancestor && charts[place_of.at(ancestor->id)] != chart) {
      std::tie(descendant.chart, ancestor->chart) =
          hsm::name_states_alike(chart, charts[place_of.at(ancestor->id)], presentation.naming);
    } else {
      const bool is_named = before != nullptr && charts[place_of.at(before->id)] == chart;
      descendant.chart = is_named ? before->chart : presentation.named(chart);
      if (ancestor) ancestor->chart = descendant.chart;
    }
    before = &descendant;
  }
  return descents;
}

// Dropping a step adds its gain to the next one's, so many small gains still make a step.
std::vector<std::uint32_t> story_of(std::span<const Generation> history) {
  std::vector<std::uint32_t> steps;
  for (const Generation& row : history) {
    if (row.champion == row.number) steps.push_back(row.number);
  }
  const auto gain = [&](std::size_t at) {
    return std::abs(history[steps[at]].validation - history[steps[at - 1]].validation);
  };
  while (steps.size() > 2) {
    std::size_t least = 1;
    for (std::size_t at = 2; at + 1 < steps.size(); ++at) {
      if (gain(at) < gain(least)) least = at;
    }
    // A champion that only ties with the one before is merely smaller.
    if (steps.size() <= most_story_steps && gain(least) > 0) break;
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(least));
  }
  return steps;
}

}  // namespace evochart::evolve
