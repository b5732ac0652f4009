#include "evolve/run/new_rules.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/run/differences.hpp"
#include "evolve/run/fork.hpp"

namespace evochart::evolve {
namespace {

bool sets_generations(const Overrides& overrides) {
  return std::ranges::count(overrides, generations_key, &Override::key) > 0;
}

// Under new rules, a run that made no generation would have a champion chosen by the old ones.
void leave_room_to_search(Setup& setup, std::uint32_t kept, const Overrides& overrides,
                          const Host& host) {
  if (setup.options.stop.generations > kept) return;
  if (sets_generations(overrides)) {
    throw InputError({"--generations"},
                     fmt::format("a fork under new rules must search, and this one starts with {}; "
                                 "give --generations {} or more",
                                 counted(kept, "generation"), kept + 1));
  }
  setup.settings.set(generations_key, std::int64_t{2} * kept);
  setup.options.stop.generations = 2 * kept;
  host.log().note(
      fmt::format("the run had all its generations, so the fork goes on to {}; --generations sets "
                  "another number",
                  2 * kept));
}

void leave_ticks_to_search(Setup& setup, std::uint64_t spent, const Overrides& overrides,
                           const Host& host) {
  constexpr std::string_view key = "evolution.steps";
  std::uint64_t& steps = setup.options.stop.steps;
  // A run ends within a generation of its limit, on either side.
  if (steps == 0 || steps - steps / 4 > spent ||
      std::ranges::count(overrides, key, &Override::key) > 0)
    return;
  steps += spent;
  setup.settings.set(key, static_cast<std::int64_t>(steps));
  host.log().note(fmt::format(
      "the run had used most of its ticks, so the fork goes on to {}; --set {} sets another number",
      steps, key));
}

// `before` are the settings that the checkpoint was scored under.
std::optional<WorldChange> warn_of_world_change(const RunFile& run, const Checkpoint& checkpoint,
                                                const sim::Settings& before, const Setup& setup,
                                                const Host& host) {
  Options options = setup.options;
  options.seed = static_cast<std::uint64_t>(before.integer("seed"));
  if (!setup.world->deterministic()) {
    options.validation_episodes = options.objective.evenly(
        static_cast<std::uint32_t>(before.integer("scoring.validation_episodes")));
  }
  std::optional<WorldChange> change =
      host.task("playing the champion again", [&](const Resources& resources) {
        return world_change(run, checkpoint, *setup.world, options, resources);
      });
  if (!change) return change;
  host.log().warn(fmt::format(
      "the world has changed since {} was made, or does not give one result for one seed: {}. "
      "The scores up to generation {} are the old world's, and any later ones are this world's",
      run.folder().string(), change->sign, checkpoint.generation));
  return change;
}

}  // namespace

Increment step_into_new_rules(const RunFile& run, const Checkpoint& checkpoint, Going going,
                              Setup& setup, const Overrides& overrides, Worlds worlds,
                              const Host& host) {
  const std::uint32_t kept = checkpoint.generation + 1;
  const Recipe recipe = run.recipe_of(checkpoint.generation);
  const sim::Settings before = settings_of_run(recipe, run.folder(), worlds);
  const Differences changed = differences(before, recipe, setup);
  if (!changed.names.empty()) leave_room_to_search(setup, kept, overrides, host);
  std::optional<WorldChange> world;
  if (!changed.stale_scores) world = warn_of_world_change(run, checkpoint, before, setup, host);
  if (!world && changed.names.empty()) return {};
  // A fork that is told to end where it begins only cuts the run short.
  if (world && going == Going::as_fork && (!world->charts_fit || !sets_generations(overrides))) {
    leave_room_to_search(setup, kept, overrides, host);
  }
  if (setup.options.stop.generations <= kept) {
    if (going == Going::as_fork) return {};
    const std::string advice = host.advise(
        "To search on in this world", run,
        {.overrides = {{std::string(generations_key), std::to_string(2 * kept), "--generations"}}});
    if (!world->charts_fit) throw InputError("the champion cannot be scored as it is. " + advice);
    host.log().note(advice);
    return {};
  }
  if (going == Going::as_fork)
    leave_ticks_to_search(setup, run.generation(checkpoint.generation).ticks, overrides, host);
  const StoredScores scores =
      world || changed.stale_scores ? StoredScores::stale : StoredScores::valid;
  return host.task(fmt::format("scoring generation {}", kept), [&](const Resources& resources) {
    return first_step(run, checkpoint, scores, *setup.world, setup.options, resources);
  });
}

}  // namespace evochart::evolve
