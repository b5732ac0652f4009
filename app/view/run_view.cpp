#include "app/view/run_view.hpp"

#include <algorithm>

#include "app/config/toml.hpp"
#include "app/runs/champion.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/lineage.hpp"
#include "app/trust.hpp"
#include "app/view/exhibits.hpp"
#include "evolve/results/replays.hpp"
#include "evolve/store/folder_lock.hpp"

namespace evochart::app {
namespace {

std::string name_of_folder(const std::filesystem::path& folder) {
  const std::filesystem::path whole = absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

// Returns the recipe that the rules come from.
evolve::Recipe read_rules(RunView& view) {
  const evolve::RunFile run = evolve::RunFile::open_to_read(view.folder);
  evolve::Recipe recipe = run.recipe();
  view.rules_since = run.recipe_start(run.generations());
  view.locked = locked_states(run);
  view.has_objective = std::ranges::any_of(
      read_toml(recipe.config, run_file_in(view.folder)), [](const TomlEntry& entry) {
        return entry.name.starts_with("objective.") && !entry.is_table;
      });
  return recipe;
}

void take_setup(RunView& view, std::shared_ptr<const Setup> setup) {
  view.world = setup->settings.text(kind_key);
  view.seed = setup->options.seed;
  view.palette = setup->world->palette();
  view.has_objective = !setup->options.objective.is_plain_score();
  if (starts_program(setup->settings)) view.kept_plays = std::make_shared<KeptPlays>();
  view.setup = std::move(setup);
}

std::vector<std::uint32_t> changes_of_best(const std::vector<evolve::Generation>& history) {
  std::vector<std::uint32_t> changes;
  for (const evolve::Generation& row : history) {
    if (changes.empty() || row.best_id != history[changes.back()].best_id) {
      changes.push_back(row.number);
    }
  }
  return changes;
}

std::vector<ShownAncestor> shown_ancestry(const evolve::RunFile& run) {
  std::vector<ShownAncestor> line;
  for (const evolve::Ancestor& ancestor : run.ancestry(run.champion().number)) {
    line.push_back({ancestor.generation, ancestor.score, ancestor.chart.states().size()});
    for (const evolve::Change& change : ancestor.changes) {
      line.back().changes.push_back(change.description);
    }
  }
  return line;
}

// Returns the champion, if there is one yet. The view is left as it was if reading fails.
std::optional<hsm::Chart> read_news(RunView& view) {
  const evolve::RunFile run = evolve::RunFile::open_to_read(view.folder);
  if (run.generations() == 0) return std::nullopt;
  const hsm::Chart champion = champion_chart(run);
  view.finished = run.final_champion().has_value();
  if (run.generations() == view.history.size()) return champion;
  std::vector<evolve::Generation> history = run.history();
  view.operators = run.operator_counts();
  if (view.history.empty() || history.back().champion != view.history.back().champion) {
    view.ancestry = shown_ancestry(run);
  }
  view.changes = changes_of_best(history);
  view.story = story_of(history);
  view.history = std::move(history);
  return champion;
}

void take_scores(RunView& view, const std::vector<evolve::Contender>& contenders) {
  view.contenders.clear();
  view.unscored.clear();
  for (const evolve::Contender& contender : contenders) {
    view.contenders.push_back({contender.role, contender.chart, contender.test});
  }
}

void score_champion(RunView& view, const hsm::Chart& champion, const evolve::Resources& resources) {
  try {
    if (view.setup) {
      return take_scores(
          view, evolve::compare(champion, *view.setup->world, view.setup->options, resources));
    }
  } catch (const InputError& error) {
    view.unscored = "There are no test scores: " + error.message();
  }
  view.contenders = {{"champion", champion}};
}

void refresh_roster(RunView& view, const evolve::Resources& resources) {
  if (!view.setup || !view.setup->options.roster) return;
  if (view.roster_generations == view.history.size()) return;
  const auto holders = read_holders(evolve::RunFile::open_to_read(view.folder));
  const std::span<const Holder> known =
      view.roster ? std::span<const Holder>(view.roster->holders) : std::span<const Holder>();
  try {
    view.roster = score_holders(holders, *view.setup, resources, known);
  } catch (const InputError& error) {
    view.unscored = "The roster has no test scores: " + error.message();
  }
  view.roster_generations = view.history.size();
}

void refresh_exhibits(RunView& view, const hsm::Chart& champion) {
  if (view.kept_generations == view.history.size()) return;
  view.playable.emplace();
  view.kept_plays = std::make_shared<KeptPlays>();
  view.roster.reset();
  view.contenders = {{"champion", champion}};
  view.unscored =
      "A viewer never starts the program that is this run's world. Test scores and replays appear "
      "once the run has finished.";
  if (!take_exhibits(view)) return;
  view.kept_generations = view.history.size();
  view.unscored.clear();
}

// Another run has taken the folder, or this one has new rules.
bool is_outdated(const RunView& view) {
  const evolve::RunFile run = evolve::RunFile::open_to_read(view.folder);
  if (run.recipe_start(run.generations()) != view.rules_since) return true;
  if (view.history.empty()) return false;
  const evolve::Generation& last = view.history.back();
  return run.generations() <= last.number ||
         run.generation(last.number).fingerprint != last.fingerprint;
}

}  // namespace

RunView view_of_folder(const std::filesystem::path& folder, Worlds worlds,
                       const evolve::Resources& resources) {
  RunView view{.folder = folder, .name = name_of_folder(folder)};
  const evolve::Recipe recipe = read_rules(view);
  try {
    take_setup(view, std::make_shared<Setup>(set_up_from_run(recipe, folder, worlds)));
  } catch (const Untrusted&) {
    const sim::Settings settings = settings_of_run(recipe, folder, worlds);
    view.world = settings.text(kind_key);
    view.seed = static_cast<std::uint64_t>(settings.integer("seed"));
    view.playable.emplace();
    view.kept_plays = std::make_shared<KeptPlays>();
  } catch (const InputError& error) {
    view.playable.emplace();
    view.notices.push_back(
        "There are no test scores or replays, as this program cannot build the "
        "run's world: " +
        error.message());
  }
  refresh(view, worlds, resources);
  return view;
}

RunView view_of_finished_run(const std::filesystem::path& folder, const Setup& setup,
                             const std::vector<evolve::Contender>& contenders,
                             const std::optional<Roster>& roster, const Effort& effort) {
  RunView view{
      .folder = folder, .name = name_of_folder(folder), .effort = effort, .roster = roster};
  read_rules(view);
  take_setup(view, {&setup, [](const Setup* /*borrowed*/) {}});
  read_news(view);
  take_scores(view, contenders);
  return view;
}

void refresh(RunView& view, Worlds worlds, const evolve::Resources& resources) {
  if (is_outdated(view)) {
    RunView fresh = view_of_folder(view.folder, worlds, resources);
    fresh.name = view.name;
    view = std::move(fresh);
    return;
  }
  // Asked first, so that a run seen to be over has no generation left unread.
  view.live = evolve::FolderLock::is_held(view.folder);
  const std::optional<hsm::Chart> champion = read_news(view);
  if (!champion) return;
  if (view.kept_plays && !view.setup) return refresh_exhibits(view, *champion);
  if (view.contenders.empty() || view.contenders.front().chart != *champion) {
    score_champion(view, *champion, resources);
    choose_sample(view);
  }
  refresh_roster(view, resources);
}

void choose_sample(RunView& view) {
  if (!view.setup) return;
  const evolve::Options& options = view.setup->options;
  view.sample = {
      options.test_seed, std::min(view.effort.counted, options.test_episodes),
      evolve::choose_episodes(*view.setup->world, view.contenders.front().chart, options.test_seed,
                              std::min(view.effort.replayed, options.test_episodes))};
}

std::vector<std::uint32_t> evenly(std::span<const std::uint32_t> items, std::size_t count) {
  count = std::min(count, items.size());
  std::vector<std::uint32_t> chosen;
  for (std::size_t at = 0; at < count; ++at) {
    chosen.push_back(items[at == 0 ? 0 : at * (items.size() - 1) / (count - 1)]);
  }
  return chosen;
}

}  // namespace evochart::app
