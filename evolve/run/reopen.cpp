#include "evolve/run/reopen.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/run/differences.hpp"
#include "evolve/run/edits.hpp"
#include "evolve/run/fork.hpp"
#include "evolve/run/new_rules.hpp"
#include "evolve/run/plain_files.hpp"
#include "evolve/run/stepper.hpp"
#include "evolve/run/trust.hpp"

namespace evochart::evolve {
namespace {

// A run that is damaged, or that another process is writing, can often be forked.
RunFile open_or_advise_fork(const std::filesystem::path& folder, const Host& host) {
  try {
    return host.uninterruptible_task("checking the run",
                                     [&] { return RunFile::open_to_write(folder, host.log()); });
  } catch (const InputError& error) {
    if (error.where().file.empty()) throw;
    std::string advice;
    try {
      const RunFile run = RunFile::open_to_read(folder, host.log());
      if (const auto last = run.last_sound_generation()) {
        run.checkpoint(*last);  // throws if there is none to replay from
        advice =
            host.advise(fmt::format("\nOr go on from generation {} in a fork", *last), run, {last});
      }
    } catch (const std::exception&) {
      // Then there is no fork to advise.
    }
    throw InputError(error.where(), error.message() + advice);
  }
}

Setup set_up_stored(const Recipe& recipe, const std::filesystem::path& folder, Worlds worlds,
                    const Overrides& overrides, const Host& host) {
  return host.uninterruptible_task(
      setting_up, [&] { return set_up_from_run(recipe, folder, worlds, overrides, host.log()); });
}

Differences differences_from(const RunFile& run, std::uint32_t generation, const Setup& after,
                             Worlds worlds) {
  const Recipe recipe = run.recipe_of(generation);
  return differences(settings_of_run(recipe, run.folder(), worlds), recipe, after);
}

// What the source made its next generation from, under its latest stopping rules. So a fork with
// no overrides repeats its source, even where that is a fork itself.
Recipe recipe_after(const RunFile& source, std::uint32_t generation, Worlds worlds) {
  if (generation + 1 == source.generations()) return source.recipe();
  Recipe recipe = source.recipe_of(generation + 1);
  sim::Settings settings = settings_of_run(recipe, source.folder(), worlds);
  const sim::Settings latest = settings_of_run(source.recipe(), source.folder(), worlds);
  for (const sim::Key& key : latest.keys()) {
    if (is_stopping_rule(key.name)) settings.set(key.name, latest.value(key.name));
  }
  recipe.config = write_config(settings);
  return recipe;
}

// The population's charts carry their declarations, so a name would come to mean two things.
void require_same_sequences(const sim::Settings& before, const sim::Settings& after) {
  for (const std::string& key : before.members("sequences.*")) {
    const sim::Value* now = value_if_set(after, key);
    if (now == nullptr || *now == before.value(key)) continue;
    throw InputError({"--set"}, fmt::format("this run's charts may use the sequence '{}' as it is; "
                                            "give the new one another name",
                                            key.substr(key.find('.') + 1)));
  }
}

Increment state_after(const RunFile& source, std::uint32_t generation, Overrides overrides,
                      Worlds worlds, const Host& host) {
  if (const auto stored = stored_at(source, generation)) return *stored;
  // A longer timeout, say, is as much needed for the replay as for what follows it.
  const Recipe recipe = source.recipe_of(generation);
  const sim::Settings settings = settings_of_run(recipe, source.folder(), worlds);
  std::erase_if(overrides,
                [&](const Override& given) { return !is_free_to_change(settings, given.key); });
  const Setup before = set_up_stored(recipe, source.folder(), worlds, overrides, host);
  try {
    return host.task(
        fmt::format("replaying up to generation {}", generation), [&](const Resources& resources) {
          return replay_to(source, generation, *before.world, before.options, resources);
        });
  } catch (const ReplayMismatch& mismatch) {
    host.log().warn(
        fmt::format("{}. The fork starts from the best chart of generation {}, and the population "
                    "of the checkpoint before it",
                    mismatch.what(), generation));
    return pieced_together(source, generation);
  }
}

void require_same_run(const RunFile& run, const Setup& setup, Overrides overrides, Worlds worlds,
                      const Host& host) {
  const std::uint32_t kept = run.generations();
  const sim::Texts changed = differences_from(run, kept, setup, worlds).names;
  if (changed.empty()) return;
  require_same_sequences(settings_of_run(run.recipe(), run.folder(), worlds), setup.settings);
  if (setup.options.stop.generations <= kept) {
    std::erase_if(overrides, [](const Override& given) { return given.key == generations_key; });
  }
  throw InputError({"--set"},
                   fmt::format("a change of {} makes another run{}", fmt::join(changed, " and "),
                               host.advise(". To fork this one", run, {kept - 1, overrides})));
}

// Nothing is ever taken from a run, so its goal stays as it was.
void refuse_to_go_back(const RunFile& run, Setup& setup, Worlds worlds, const Host& host) {
  const std::uint32_t asked = setup.options.stop.generations;
  if (asked >= run.generations()) return;
  const Override goal{std::string(generations_key), std::to_string(asked), "--generations"};
  host.log().warn(fmt::format("the run already has {}, and keeps them all{}",
                              counted(run.generations(), "generation"),
                              host.advise(". To go back", run, {asked - 1, {goal}})));
  setup.settings.set(generations_key,
                     settings_of_run(run.recipe(), run.folder(), worlds).value(generations_key));
}

// Results hold only for the keys that they were pruned and tested under.
void drop_outdated_results(RunFile& run, const Setup& setup, Worlds worlds) {
  const sim::Settings before = settings_of_run(run.recipe(), run.folder(), worlds);
  const auto changes_results = [](const std::string& key) {
    return acts_after_generations(key) && !is_stopping_rule(key);
  };
  if (std::ranges::none_of(differing_keys(before, setup.settings), changes_results)) return;
  run.store_documents({});
  store_palette(run, setup.world->palette(), starts_program(setup.settings));
}

}  // namespace

Run reopen_run(const std::filesystem::path& folder, const Overrides& overrides, Worlds worlds,
               const Host& host) {
  RunFile run = open_or_advise_fork(folder, host);
  Setup setup = set_up_stored(run.recipe(), folder, worlds, overrides, host);
  const std::optional<Checkpoint> checkpoint = run.last_checkpoint();
  if (checkpoint) require_same_run(run, setup, overrides, worlds, host);
  warn_of_edits(run, checkpoint ? std::optional(checkpoint->generation) : std::nullopt, setup,
                worlds, host);
  // While the stored config is still the one that config.toml was written from.
  PlainFiles(run, {}).write();
  if (!checkpoint) {
    // With no generation yet, any key may change.
    if (!overrides.empty()) run.branch(recipe_for(setup));
    return run_of(std::move(run), std::make_shared<Setup>(std::move(setup)), host);
  }
  refuse_to_go_back(run, setup, worlds, host);
  if (!overrides.empty()) {
    drop_outdated_results(run, setup, worlds);
    run.replace_config(stored_config(setup));
  }
  try {
    const Increment first =
        step_into_new_rules(run, *checkpoint, Going::in_place, setup, overrides, worlds, host);
    if (!first.generations.empty()) run.branch(recipe_for(setup), first);
  } catch (const InputError&) {
    throw;  // the same command would be refused again
  } catch (const std::exception& error) {
    if (host.on_failure) host.on_failure(run, setup.settings, error);
    throw;
  }
  return run_of(std::move(run), std::make_shared<Setup>(std::move(setup)), host);
}

Run fork_run(const std::filesystem::path& folder, std::uint32_t generation,
             const std::filesystem::path& out, const Overrides& overrides, Worlds worlds,
             const Host& host) {
  const RunFile source = RunFile::open_to_read(folder, host.log());
  source.generation(generation);  // throws if the run has no such generation
  RunFile::require_vacant(out);
  Setup setup =
      set_up_stored(recipe_after(source, generation, worlds), folder, worlds, overrides, host);
  require_same_sequences(settings_of_run(source.recipe_of(generation), folder, worlds),
                         setup.settings);
  warn_of_edits(source, generation, setup, worlds, host);
  const Increment at = state_after(source, generation, overrides, worlds, host);
  const Increment first = step_into_new_rules(source, at.checkpoints.back(), Going::as_fork, setup,
                                              overrides, worlds, host);
  RunFile fork = RunFile::fork(out, source, at, recipe_for(setup), first);
  return run_of(std::move(fork), std::make_shared<Setup>(std::move(setup)), host);
}

}  // namespace evochart::evolve
