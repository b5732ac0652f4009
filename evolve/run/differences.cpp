#include "evolve/run/differences.hpp"

#include <algorithm>
#include <set>

#include "hsm/formats/chart_path.hpp"

namespace evochart::evolve {

sim::Texts differing_keys(const sim::Settings& before, const sim::Settings& after) {
  sim::Texts differing;
  for (const sim::Key& key : after.keys()) {
    std::set<std::string> names;
    for (const sim::Settings* side : {&before, &after}) {
      for (std::string& name : names_under(*side, key)) names.insert(std::move(name));
    }
    for (const std::string& name : names) {
      const sim::Value* old = value_if_set(before, name);
      const sim::Value* now = value_if_set(after, name);
      if (old == nullptr || now == nullptr || *old != *now) differing.push_back(name);
    }
  }
  return differing;
}

bool is_immaterial(const sim::Settings& settings, const std::string& name) {
  const sim::Key& key = settings.key(name);
  if (!key.changes_no_result || !key.names_files) return key.changes_no_result;
  sim::Value value = settings.value(name);
  return std::ranges::none_of(texts_in(value), [](const std::string& path) {
    std::error_code ignored;
    return std::filesystem::exists(path, ignored);
  });
}

bool is_free_to_change(const sim::Settings& settings, const std::string& name) {
  return is_immaterial(settings, name) || acts_after_generations(name);
}

bool names_file(sim::Value value, const std::string& path) {
  return std::ranges::any_of(texts_in(value), [&](const std::string& entry) {
    return entry == path || hsm::split_chart_path(entry).file == path;
  });
}

Differences differences(const sim::Settings& before, const Recipe& recipe, const Setup& after) {
  Differences found;
  for (const std::string& name : differing_keys(before, after.settings)) {
    if (is_free_to_change(before, name)) continue;
    found.names.push_back(name);
    // The stored tallies may lack a metric of conduct that a new axis names.
    const bool needs_conduct = name.starts_with("roster.") && name.ends_with(".metric") &&
                               after.options.objective.needs_conduct;
    found.stale_scores = found.stale_scores || changes_scores(name) || needs_conduct;
  }
  // Every input but the starting charts belongs to the world.
  const sim::Value& starts = after.settings.value("evolution.start");
  const bool keys_differ = !found.names.empty();
  for (const auto& [path, bytes] : after.inputs.files) {
    const auto stored = recipe.files.find(path);
    if (stored != recipe.files.end() && stored->second == bytes) continue;
    if (stored != recipe.files.end() || !keys_differ) found.names.push_back(path);
    found.stale_scores = found.stale_scores || !names_file(starts, path);
  }
  return found;
}

}  // namespace evochart::evolve
