#include "app/view/run_view.hpp"

#include <algorithm>

#include "app/runs/advice.hpp"
#include "app/runs/folder.hpp"
#include "app/view/stored_replays.hpp"
#include "evolve/options/toml.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/results/finishing.hpp"
#include "evolve/results/lineage.hpp"
#include "evolve/results/replays.hpp"
#include "evolve/results/stored.hpp"
#include "evolve/run/trust.hpp"
#include "evolve/store/folder_lock.hpp"

namespace evochart::app {
namespace {

std::string name_of_folder(const std::filesystem::path& folder) {
  const std::filesystem::path whole = absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

// Returns the recipe that the rules come from.
evolve::Recipe read_rules(RunView& view, const evolve::RunFile& run) {
  evolve::Recipe recipe = run.recipe();
  view.rules_since = run.recipe_start(run.generations());
  view.presentation = evolve::presentation_of(run);
  view.has_objective = std::ranges::any_of(
      evolve::read_toml(recipe.config, evolve::run_file_in(view.folder)),
      [](const evolve::TomlEntry& entry) {
        return entry.name.starts_with("objective.weights.") ||
               entry.name.starts_with("objective.targets.") ||
               (entry.name == evolve::judge_key && entry.value == sim::Value(std::string("worst")));
      });
  return recipe;
}

void take_setup(RunView& view, std::shared_ptr<const Setup> setup) {
  view.world = setup->settings.text(kind_key);
  view.seed = setup->options.seed;
  view.palette = setup->world->palette();
  view.has_objective = !setup->options.objective.values_mean_score();
  if (evolve::starts_program(setup->settings))
    view.stored_replays = std::make_shared<StoredReplays>();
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
      line.back().changes.push_back(change.description.text());
    }
  }
  return line;
}

// Returns the champion, if there is one yet. The view is left as it was if reading fails.
std::optional<hsm::Chart> read_news(RunView& view, const evolve::RunFile& run) {
  if (run.generations() == 0) return std::nullopt;
  const hsm::Chart champion = evolve::champion_chart(run);
  view.finished = run.final_champion().has_value();
  if (run.generations() == view.history.size()) return champion;
  std::vector<evolve::Generation> history = run.history();
  view.operators = run.operator_counts();
  if (view.history.empty() || history.back().champion != view.history.back().champion) {
    view.ancestry = shown_ancestry(run);
  }
  view.changes = changes_of_best(history);
  view.story = evolve::story_of(history);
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
    const sim::World& world = *view.setup->world;
    evolve::Options options = evolve::options_to_finish(read_run(view.folder), view.setup->options);
    const std::vector<evolve::Baseline> others =
        evolve::baselines(world, options, resources, champion);
    std::vector<hsm::Chart> charts = {champion};
    for (const evolve::Baseline& other : others) charts.push_back(other.chart);
    options.test_episodes = evolve::affordable_tests(charts, world, options, resources);
    take_scores(view, evolve::compare(champion, others, world, options, resources));
  } catch (const InputError& error) {
    view.unscored = "There are no test scores: " + error.message();
    view.contenders = {{"champion", champion}};
  }
}

void score_roster(RunView& view, const evolve::Resources& resources) {
  if (!view.setup->options.map_elites) return;
  const auto holders = evolve::read_holders(read_run(view.folder));
  using Holders = std::span<const evolve::Holder>;
  try {
    view.roster = evolve::score_holders(holders, *view.setup->world, view.setup->options, resources,
                                        view.roster ? Holders(view.roster->holders) : Holders());
  } catch (const InputError& error) {
    view.unscored = "The roster has no test scores: " + error.message();
  }
}

// Returns whether the run had results. A viewer that cannot play also takes what there is to show.
bool take_stored(RunView& view, const evolve::RunFile& run) {
  std::optional<evolve::FullResults> results = evolve::stored_results(run);
  if (run.generations() != view.history.size()) results.reset();
  view.explanation = results ? evolve::stored_explanation(run) : std::nullopt;
  if (results) {
    take_scores(view, results->contenders);
    view.roster = std::move(results->roster);
  }
  if (view.stored_replays && !view.setup) {
    view.palette = evolve::stored_palette(run).value_or(sim::Palette());
    view.stored_replays = std::make_shared<StoredReplays>();
    view.playable = results ? view.stored_replays->load(run) : std::vector<std::string>();
  }
  return results.has_value();
}

void leave_unscored(RunView& view, const hsm::Chart& champion) {
  view.contenders = {{"champion", champion}};
  view.roster.reset();
  if (!view.stored_replays) return;
  view.unscored =
      "A viewer never starts the program that is this run's world. Test scores and replays appear "
      "once ";
  view.unscored += view.finished && !view.live
                       ? "`" + command_line("resume", read_run(view.folder)) + "` has made them."
                       : "the run has finished.";
}

// Picks episodes that the present champion wins and loses.
void choose_sample(RunView& view) {
  const evolve::Options& options = view.setup->options;
  const std::optional<evolve::Assessment>& test = view.contenders.front().test;
  const std::uint32_t tested = test ? test->episodes : options.test_episodes;
  view.sample = {options.test_seed, std::min(view.effort.counted, tested),
                 evolve::choose_episodes(*view.setup->world, view.contenders.front().chart,
                                         options.test_seed, tested, view.effort.replayed)};
}

// Another run has taken the folder, or this one has new rules.
bool is_outdated(const RunView& view) {
  const evolve::RunFile run = read_run(view.folder);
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
  const evolve::Recipe recipe = read_rules(view, read_run(folder));
  try {
    take_setup(view, std::make_shared<Setup>(set_up_from_run(recipe, folder, worlds)));
  } catch (const evolve::Untrusted&) {
    const sim::Settings settings = evolve::settings_of_run(recipe, folder, worlds);
    view.world = settings.text(kind_key);
    view.seed = static_cast<std::uint64_t>(settings.integer("seed"));
    view.playable.emplace();
    view.stored_replays = std::make_shared<StoredReplays>();
  } catch (const InputError& error) {
    view.playable.emplace();
    view.notices.push_back(
        "There are no replays, and only such test scores as the run has stored, as this program "
        "cannot build its world: " +
        error.message());
  }
  refresh(view, worlds, resources);
  return view;
}

RunView view_of_finished_run(const evolve::RunFile& file, std::shared_ptr<const Setup> setup,
                             const Effort& effort) {
  RunView view{.folder = file.folder(),
               .name = name_of_folder(file.folder()),
               .effort = effort,
               .writer = std::make_shared<LentFile>(file)};
  read_rules(view, file);
  take_setup(view, std::move(setup));
  read_news(view, file);
  if (!take_stored(view, file)) throw std::runtime_error("its results cannot be read back");
  choose_sample(view);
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
  const std::optional<hsm::Chart> champion = read_news(view, read_run(view.folder));
  if (!champion) return;
  const bool is_new = view.contenders.empty() || view.contenders.front().chart != *champion;
  const bool grew = view.scored_generations != view.history.size();
  if (!take_stored(view, read_run(view.folder))) {
    if (!view.setup) leave_unscored(view, *champion);
    if (view.setup && is_new) score_champion(view, *champion, resources);
    if (view.setup && grew) score_roster(view, resources);
  }
  view.scored_generations = view.history.size();
  if (view.setup && is_new) choose_sample(view);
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
