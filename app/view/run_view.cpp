#include "app/view/run_view.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/program_name.hpp"
#include "app/runs/champion.hpp"
#include "app/trust.hpp"
#include "app/view/exhibits.hpp"
#include "evolve/folder_lock.hpp"
#include "evolve/replays.hpp"

namespace evochart::app {
namespace {

// A reader keeps a writer from starting or tidying up, so long readings are made in parts.
constexpr std::size_t charts_a_reading = 256;
constexpr std::size_t most_kept_charts = 1024;

std::string name_of_folder(const std::filesystem::path& folder) {
  const std::filesystem::path whole = absolute(folder).lexically_normal();
  return (whole.has_filename() ? whole : whole.parent_path()).filename().string();
}

void take_setup(RunView& view, std::shared_ptr<const Setup> setup) {
  view.world = setup->settings.text(kind_key);
  view.seed = setup->options.seed;
  view.palette = setup->world->palette();
  if (starts_program(setup->settings)) view.kept_plays = std::make_shared<KeptPlays>();
  view.setup = std::move(setup);
}

void find_changes(RunView& view, std::size_t first_new) {
  std::vector<std::uint32_t> candidates;
  for (std::size_t at = first_new; at < view.history.size(); ++at) {
    if (at == 0 || view.history[at].best_id != view.history[at - 1].best_id) {
      candidates.push_back(view.history[at].number);
    }
  }
  if (candidates.size() > view.effort.charts) {
    view.charts_thinned = true;
    candidates = evenly(candidates, view.effort.charts);
  }
  std::optional<hsm::Chart> before;
  if (!view.changes.empty()) before = best_charts(view, {&view.changes.back(), 1}).front();
  for (std::span<const std::uint32_t> rest = candidates; !rest.empty();) {
    const auto part = rest.first(std::min(rest.size(), charts_a_reading));
    const std::vector<hsm::Chart> charts = best_charts(view, part);
    for (std::size_t at = 0; at < part.size(); ++at) {
      if (before == charts[at]) continue;
      before = charts[at];
      view.changes.push_back(part[at]);
      if (view.kept_charts.size() < most_kept_charts) view.kept_charts.emplace(part[at], *before);
    }
    rest = rest.subspan(part.size());
  }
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
  std::optional<hsm::Chart> champion;
  const std::size_t known = view.history.size();
  {
    const evolve::RunFile run = evolve::RunFile::open_to_read(view.folder);
    if (run.generations() == 0) return champion;
    champion = champion_chart(run);
    if (run.generations() == known) return champion;
    std::vector<evolve::Generation> history = run.history();
    view.operators = run.operator_counts();
    if (known == 0 || history.back().champion != view.history.back().champion) {
      view.ancestry = shown_ancestry(run);
    }
    view.history = std::move(history);
  }
  const std::size_t changes = view.changes.size();
  try {
    find_changes(view, known);
  } catch (const std::exception&) {
    view.history.resize(known);
    view.changes.resize(changes);
    throw;
  }
  return champion;
}

void take_scores(RunView& view, const std::vector<evolve::Contender>& contenders) {
  view.contenders.clear();
  view.unscored.clear();
  for (const evolve::Contender& contender : contenders) {
    view.contenders.push_back({contender.role, contender.chart, contender.test});
  }
}

// Once only, so that charts recorded before and after a change of champion can be compared.
void choose_sample(RunView& view) {
  if (!view.setup || !view.sample.replayed.empty()) return;
  const sim::World& world = *view.setup->world;
  const evolve::Options& options = view.setup->options;
  const std::uint32_t replayed = std::min(view.effort.replayed, options.test_episodes);
  view.sample = {options.test_seed, std::min(view.effort.counted, options.test_episodes)};
  view.sample.replayed =
      evolve::choose_episodes(world, view.contenders.front().chart, options.test_seed, replayed);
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
  view.unscored = fmt::format(
      "A viewer never starts the program that is this run's world. Test scores and replays appear "
      "once `{0} run` or `{0} resume --trust` has finished.",
      program_name());
  if (!take_exhibits(view)) return;
  view.kept_generations = view.history.size();
  view.unscored.clear();
}

bool holds_another_run(const RunView& view) {
  if (view.history.empty()) return false;
  const evolve::RunFile run = evolve::RunFile::open_to_read(view.folder);
  const evolve::Generation& last = view.history.back();
  return run.generations() <= last.number ||
         run.generation(last.number).fingerprint != last.fingerprint;
}

}  // namespace

RunView view_of_folder(const std::filesystem::path& folder, Worlds worlds,
                       const evolve::Resources& resources) {
  RunView view{.folder = folder, .name = name_of_folder(folder)};
  const evolve::Recipe recipe = evolve::RunFile::open_to_read(folder).recipe();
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
  take_setup(view, {&setup, [](const Setup* /*borrowed*/) {}});
  read_news(view);
  take_scores(view, contenders);
  choose_sample(view);
  return view;
}

void refresh(RunView& view, Worlds worlds, const evolve::Resources& resources) {
  if (holds_another_run(view)) {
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

std::vector<hsm::Chart> best_charts(const RunView& view,
                                    std::span<const std::uint32_t> generations) {
  std::optional<evolve::RunFile> run;
  std::vector<hsm::Chart> charts;
  for (const std::uint32_t generation : generations) {
    if (const auto kept = view.kept_charts.find(generation); kept != view.kept_charts.end()) {
      charts.push_back(kept->second);
      continue;
    }
    if (!run) run = evolve::RunFile::open_to_read(view.folder);
    charts.push_back(run->best_chart(generation));
  }
  return charts;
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
