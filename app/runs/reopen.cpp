#include "app/runs/reopen.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/long_step.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/differences.hpp"
#include "app/runs/edits.hpp"
#include "app/runs/new_rules.hpp"
#include "app/runs/plain_files.hpp"
#include "app/text.hpp"
#include "evolve/run/fork.hpp"
#include "evolve/run/stepper.hpp"

namespace evochart::app {
namespace {

// A run that is damaged, or that another process is writing, can often be forked.
evolve::RunFile open_or_advise_fork(const std::filesystem::path& folder) {
  try {
    return abandonable("checking the run", [&] { return evolve::RunFile::open_to_write(folder); });
  } catch (const InputError& error) {
    if (error.where().file.empty()) throw;
    std::string advice;
    try {
      const evolve::RunFile run = evolve::RunFile::open_to_read(folder);
      if (const auto last = run.last_sound_generation()) {
        run.checkpoint(*last);  // throws if there is none to replay from
        advice = fmt::format("\nOr go on from generation {} in a fork:\n  {}", *last,
                             fork_line(run, *last));
      }
    } catch (const std::exception&) {
      // Then there is no fork to advise.
    }
    throw InputError(error.where(), error.message() + advice);
  }
}

Setup set_up_abandonably(const evolve::Recipe& recipe, const std::filesystem::path& folder,
                         Worlds worlds, const Overrides& overrides) {
  return abandonable(setting_up,
                     [&] { return set_up_from_run(recipe, folder, worlds, overrides); });
}

Differences differences_from(const evolve::RunFile& run, std::uint32_t generation,
                             const Setup& after, Worlds worlds) {
  const evolve::Recipe recipe = run.recipe_of(generation);
  return differences(settings_of_run(recipe, run.folder(), worlds), recipe, after);
}

// What the source made its next generation from, under its latest stopping rules. So a fork with
// no overrides repeats its source, even where that is a fork itself.
evolve::Recipe recipe_after(const evolve::RunFile& source, std::uint32_t generation,
                            Worlds worlds) {
  if (generation + 1 == source.generations()) return source.recipe();
  evolve::Recipe recipe = source.recipe_of(generation + 1);
  sim::Settings settings = settings_of_run(recipe, source.folder(), worlds);
  const sim::Settings latest = settings_of_run(source.recipe(), source.folder(), worlds);
  for (const sim::Key& key : latest.keys()) {
    if (evolve::is_stopping_rule(key.name)) settings.set(key.name, latest.value(key.name));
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

evolve::Increment state_after(const evolve::RunFile& source, std::uint32_t generation,
                              Overrides overrides, Worlds worlds,
                              const evolve::Resources& resources) {
  if (const auto stored = evolve::stored_at(source, generation)) return *stored;
  // A longer timeout, say, is as much needed for the replay as for what follows it.
  const evolve::Recipe recipe = source.recipe_of(generation);
  const sim::Settings settings = settings_of_run(recipe, source.folder(), worlds);
  std::erase_if(overrides,
                [&](const Override& given) { return !is_free_to_change(settings, given.key); });
  const Setup before = set_up_abandonably(recipe, source.folder(), worlds, overrides);
  try {
    return evolve::replay_to(
        source, generation, *before.world, before.options,
        LongStep(fmt::format("replaying up to generation {}", generation)).counting(resources));
  } catch (const evolve::ReplayMismatch& mismatch) {
    log_warning(
        fmt::format("{}. The fork starts from the best chart of generation {}, and the population "
                    "of the checkpoint before it",
                    mismatch.what(), generation));
    return evolve::pieced_together(source, generation);
  }
}

void require_same_run(const evolve::RunFile& run, const Setup& setup, Overrides overrides,
                      Worlds worlds) {
  const std::uint32_t kept = run.generations();
  const sim::Texts changed = differences_from(run, kept, setup, worlds).names;
  if (changed.empty()) return;
  require_same_sequences(settings_of_run(run.recipe(), run.folder(), worlds), setup.settings);
  if (setup.options.stop.generations <= kept) {
    std::erase_if(overrides, [](const Override& given) { return given.key == generations_key; });
  }
  throw InputError({"--set"},
                   fmt::format("a change of {} makes another run. To fork this one:\n  {}",
                               fmt::join(changed, " and "), fork_line(run, kept - 1, overrides)));
}

// Nothing is ever taken from a run, so its goal stays as it was.
void refuse_to_go_back(const evolve::RunFile& run, Setup& setup, Worlds worlds) {
  const std::uint32_t asked = setup.options.stop.generations;
  if (asked >= run.generations()) return;
  log_warning(fmt::format(
      "the run already has {}, and keeps them all. To go back:\n  {}",
      counted(run.generations(), "generation"),
      fork_line(run, asked - 1,
                {{std::string(generations_key), std::to_string(asked), "--generations"}})));
  setup.settings.set(generations_key,
                     settings_of_run(run.recipe(), run.folder(), worlds).value(generations_key));
}

}  // namespace

Reopened reopen_run(const std::filesystem::path& folder, const Overrides& overrides, Worlds worlds,
                    const evolve::Resources& resources) {
  evolve::RunFile run = open_or_advise_fork(folder);
  Setup setup = set_up_abandonably(run.recipe(), folder, worlds, overrides);
  const std::optional<evolve::Checkpoint> checkpoint = run.last_checkpoint();
  if (checkpoint) require_same_run(run, setup, overrides, worlds);
  warn_of_edits(run, checkpoint ? std::optional(checkpoint->generation) : std::nullopt, setup,
                worlds);
  // While the stored config is still the one that config.toml was written from.
  write_plain_files(run);
  if (!checkpoint) {
    // With no generation yet, any key may change.
    if (!overrides.empty()) run.branch(recipe_for(setup));
    return {std::move(run), std::move(setup)};
  }
  refuse_to_go_back(run, setup, worlds);
  if (!overrides.empty()) run.replace_config(write_config(setup.settings));
  try {
    const evolve::Increment first =
        step_into_new_rules(run, *checkpoint, Going::in_place, setup, overrides, worlds, resources);
    if (!first.generations.empty()) run.branch(recipe_for(setup), first);
  } catch (const InputError&) {
    throw;  // the same command would be refused again
  } catch (const std::exception& error) {
    tell_how_to_go_on(run, setup.settings, error);
    throw;
  }
  return {std::move(run), std::move(setup)};
}

Reopened fork_run(const std::filesystem::path& folder, std::uint32_t generation,
                  const std::filesystem::path& out, const Overrides& overrides, Worlds worlds,
                  const evolve::Resources& resources) {
  const evolve::RunFile source = evolve::RunFile::open_to_read(folder);
  source.generation(generation);  // throws if the run has no such generation
  evolve::RunFile::require_vacant(out);
  Setup setup =
      set_up_abandonably(recipe_after(source, generation, worlds), folder, worlds, overrides);
  require_same_sequences(settings_of_run(source.recipe_of(generation), folder, worlds),
                         setup.settings);
  warn_of_edits(source, generation, setup, worlds);
  const evolve::Increment at = state_after(source, generation, overrides, worlds, resources);
  const evolve::Increment first = step_into_new_rules(source, at.checkpoints.back(), Going::as_fork,
                                                      setup, overrides, worlds, resources);
  return {evolve::RunFile::fork(out, source, at, recipe_for(setup), first), std::move(setup)};
}

}  // namespace evochart::app
