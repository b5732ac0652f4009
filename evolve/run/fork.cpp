#include "evolve/run/fork.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "evolve/search/islands.hpp"
#include "evolve/search/search.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// Why the chart cannot be played as it is, if so.
std::optional<std::string> why_unplayable(const hsm::Chart& chart, const sim::Palette& palette) {
  try {
    const auto activities = &hsm::State::activities;
    const hsm::Chart adopted = sim::adopt(palette, chart);
    if (std::ranges::equal(adopted.states(), chart.states(), {}, activities, activities)) return {};
    return "an activity is on another channel";
  } catch (const InputError& error) {
    return error.message();
  }
}

// A chart with the validation score that it has under the checkpoint's settings. Not every
// checkpoint holds its champion's, and a champion's row may date from before a fork.
Champion chart_with_known_score(const RunFile& file, const SearchState& state) {
  if (!std::isnan(state.champion->validation)) return *state.champion;
  const std::uint32_t last = state.generations - 1;
  if (const Generation row = file.generation(last); row.validation_episodes > 0) {
    return {row.champion,
            file.best_chart(row.champion),
            row.champion_validation,
            {},
            row.validation_episodes};
  }
  const std::uint32_t champions_generation = state.champion->generation;
  const std::uint32_t number =
      champions_generation >= file.recipe_start(last) ? champions_generation : last;
  return {number, file.best_chart(number), file.generation(number).validation};
}

void drop_unplayable(SearchState& state, const sim::Palette& palette) {
  const auto misfits = [&](const Individual& one) {
    return why_unplayable(one.genome.chart(), palette).has_value();
  };
  for (Island& island : state.islands) std::erase_if(island.members, misfits);
  std::erase_if(state.archive, [&](const ArchiveMember& one) { return misfits(one.individual); });
  if (why_unplayable(state.champion->chart, palette)) state.champion.reset();
}

class Rescorer {
 public:
  Rescorer(const sim::World& world, const Options& options, const Pace& pace,
           const Resources& resources)
      : world_(world), options_(options), pace_(pace), scorer_(world, options, resources) {}

  // On the episodes that the old scores came from. An island's best fitness starts afresh.
  void rescore(Island& island, std::uint32_t generation) {
    const auto episodes = episode_seeds(world_, options_.seed, sim::Split::training,
                                        episodes_at(pace_, options_), generation);
    std::vector<Individual> members = scored(island.members, episodes);
    std::ranges::stable_sort(members, std::greater{}, &Individual::standing);
    island = {};
    replace_members(island, std::move(members));
  }

  // On as many fresh episodes as confirm a member, so that the cells have holders at once.
  void rescore(std::vector<ArchiveMember>& archive, std::uint32_t generation) {
    std::vector<Individual> members;
    members.reserve(archive.size());
    for (ArchiveMember& member : archive) members.push_back(std::move(member.individual));
    archive.clear();
    if (!options_.map_elites) return;
    const bool exact = world_.deterministic();
    const std::uint32_t count = (exact ? 1 : rounds_to_confirm - 1) * options_.episodes;
    const auto episodes = episode_seeds(world_, options_.seed, sim::Split::training, count,
                                        generation, options_.episodes);
    for (Individual& member : scored(members, episodes)) {
      archive.push_back({std::move(member), rounds_to_confirm, exact});
      locate(archive.back(), *options_.map_elites, world_.palette());
    }
    thin(archive);
  }

 private:
  // Leaves out those that now loop.
  std::vector<Individual> scored(std::span<const Individual> members,
                                 std::span<const std::uint64_t> episodes) {
    std::vector<RaceEntry> entries;
    for (const Individual& member : members) entries.push_back({member.genome});
    const RaceRules rules{.keep_episode_scores =
                              options_.selection == Selection::lexicase && !world_.deterministic()};
    std::vector<Individual> fresh;
    for (auto member = members.begin();
         RaceResult & result : race(entries, episodes, rules, {}, scorer_)) {
      Individual again{member->id, member->genome, 0, std::move(result.tally),
                       std::move(result.episode_scores)};
      ++member;
      if (result.loop) continue;
      judge(again, pace_, options_, world_.palette());
      fresh.push_back(std::move(again));
    }
    return fresh;
  }

  const sim::World& world_;
  const Options& options_;
  const Pace& pace_;
  Scorer scorer_;
};

template <typename Test>
std::size_t count_charts(const SearchState& state, const Test& test) {
  std::size_t count = 0;
  for_each_individual(state,
                      [&](const Individual& one) { count += test(one.genome.chart()) ? 1 : 0; });
  return count;
}

}  // namespace

std::optional<WorldChange> palette_change(const SearchState& state, const sim::World& world,
                                          const Options& options) {
  const sim::Palette palette = sim::with_sequences(world.palette(), options.sequences);
  std::optional<std::string> cause;
  if (state.champion) cause = why_unplayable(state.champion->chart, palette);
  bool same_metrics = true;
  const std::size_t own_measures = own_metric_count(world) + 1;
  for_each_individual(state, [&](const Individual& one) {
    if (!cause) cause = why_unplayable(one.genome.chart(), palette);
    const std::size_t measures = one.tally.totals.size();
    same_metrics = same_metrics && (measures == palette.metrics.size() + 1 ||
                                    (!options.objective.needs_conduct && measures == own_measures));
  });
  if (cause)
    return WorldChange{fmt::format("its palette no longer suits the run's charts ({})", *cause),
                       false};
  if (!same_metrics) return WorldChange{"the run's stored scores do not match its metrics"};
  return std::nullopt;
}

std::optional<WorldChange> world_change(const RunFile& file, const Checkpoint& checkpoint,
                                        const sim::World& world, const Options& options,
                                        const Resources& resources) {
  const SearchState state = read_state(checkpoint.state, file.folder().string());
  std::optional<WorldChange> change = palette_change(state, world, options);
  if (change && !change->charts_fit) return change;

  const Champion known = chart_with_known_score(file, state);
  const std::string name = fmt::format(
      "the {} of generation {}",
      known.generation == state.champion->generation ? "champion" : "best chart", known.generation);
  Objective objective = options.objective;
  objective.needs_conduct |= known.totals.size() > own_metric_count(world) + 1;
  Scorer scorer(world, options.engine, resources, objective);
  const Scores scores =
      scorer.play({&known.chart, 1}, sim::Split::validation,
                  episode_seeds(world, options.seed, sim::Split::validation,
                                known.episodes > 0 ? known.episodes : options.validation_episodes));
  if (const double now = scorer.standing(scores, 0).value; now != known.validation) {
    const bool look_alike = fmt::format("{:.4f}", now) == fmt::format("{:.4f}", known.validation);
    return WorldChange{
        fmt::format("{0} scored {1:.{3}f} on the validation episodes, and now scores {2:.{3}f}",
                    name, known.validation, now, look_alike ? 10 : 4)};
  }
  if (!known.totals.empty() && known.totals != scores.tally(0).totals) {
    return WorldChange{name + " has other metrics on the validation episodes than it had"};
  }
  return change;
}

Increment pieced_together(const RunFile& file, std::uint32_t generation) {
  const std::optional<Checkpoint> earlier = file.checkpoint(generation);
  SearchState state = earlier ? read_state(earlier->state, file.folder().string()) : fresh_state();
  const Generation row = file.generation(generation);
  state.generations = generation + 1;
  state.evaluations = row.evaluations;
  state.ticks = row.ticks;
  state.validation_ticks = row.validation_ticks;
  state.champion = {
      row.champion, file.best_chart(row.champion), std::nan(""), {}, row.validation_episodes};
  if (state.islands.empty()) state.islands.emplace_back();
  std::vector<Individual>& members = state.islands.front().members;
  std::erase_if(members, [&](const Individual& one) { return one.id == row.best_id; });
  // It has no tally, by which palette_change() knows that this state must be scored again.
  members.push_back({row.best_id, Genome(file.best_chart(generation))});
  return {.generations = {row},
          .checkpoints = {Checkpoint{generation, write_state(state)}},
          .operator_counts = state.operator_counts};
}

Increment first_step(const RunFile& file, const Checkpoint& checkpoint, StoredScores scores,
                     const sim::World& world, const Options& options, const Resources& resources) {
  SearchState state = read_state(checkpoint.state, file.folder().string());
  const std::size_t held = count_charts(state, [](const hsm::Chart& /*any*/) { return true; });
  const bool stale = scores == StoredScores::stale;
  if (stale) drop_unplayable(state, sim::with_sequences(world.palette(), options.sequences));
  // The search itself drops the charts that break a limit, a lock or the config's palette.
  const auto is_admitted = [&](const hsm::Chart& chart) { return admits(options, chart); };
  const std::size_t dropped = held - count_charts(state, is_admitted);
  const bool dethroned = !state.champion || !is_admitted(state.champion->chart);
  if (dropped > 0 || dethroned) {
    resources.log.note(fmt::format("the new rules leave out {} of the {} charts carried over{}",
                                   dropped, held, dethroned ? ", and the champion" : ""));
  }
  if (stale) {
    state.validated.clear();
    state.pace.score_to_pass.reset();
    Rescorer rescorer(world, options, state.pace, resources);
    for (Island& island : state.islands) rescorer.rescore(island, checkpoint.generation);
    rescorer.rescore(state.archive, checkpoint.generation);
  }

  Search search(world, options, resources, std::move(state));
  Search::Step step = search.step();
  return {.generations = {step.generation},
          .ancestors = std::move(step.ancestors),
          .checkpoints = {Checkpoint{step.generation.number, search.checkpoint()}},
          .operator_counts = search.state().operator_counts};
}

}  // namespace evochart::evolve
