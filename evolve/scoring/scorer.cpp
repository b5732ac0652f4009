#include "evolve/scoring/scorer.hpp"

#include <algorithm>
#include <map>
#include <mutex>
#include <numeric>
#include <utility>

#include "evolve/scoring/shared_scoring.hpp"
#include "evolve/scoring/stopwatch.hpp"
#include "hsm/analysis/hash.hpp"
#include "sim/random.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

// A tile is one batch for the world. Its charts share each episode's set-up and cache lines, and
// a large tile keeps vector lanes full.
constexpr std::size_t most_charts_a_tile = 128;
constexpr std::size_t most_jobs_a_tile = 16384;
// A tile of this many still fills the lanes.
constexpr std::size_t fewest_jobs_a_tile = 96;

// Threads take the tiles in order. The last are small, so that no thread waits long for another.
std::vector<Tile> cut_into_tiles(std::size_t charts, std::size_t episodes, std::size_t threads) {
  std::size_t left = charts * episodes;
  const std::size_t shares = threads > 1 ? 2 * threads : 1;
  const std::size_t even = std::clamp<std::size_t>(left / shares, 1, most_jobs_a_tile);
  const std::size_t fewest = threads > 1 ? std::min(even, fewest_jobs_a_tile) : even;
  const std::size_t most_charts = std::min(even, most_charts_a_tile);
  std::vector<Tile> tiles;
  for (std::size_t chart = 0; chart < charts; chart += most_charts) {
    const std::size_t height = std::min(most_charts, charts - chart);
    for (std::size_t episode = 0; episode < episodes; episode += tiles.back().episodes) {
      const std::size_t jobs = std::clamp(2 * left / (3 * threads + 1), fewest, most_jobs_a_tile);
      const std::size_t width = std::min((jobs + height - 1) / height, episodes - episode);
      tiles.push_back({chart, height, episode, width});
      left -= height * width;
    }
  }
  return tiles;
}

Eigen::Index as_index(std::size_t size) { return static_cast<Eigen::Index>(size); }

// `scores` and `metrics` are the tile's.
void add_by_scenario(const Scores::Matrix<std::int32_t>& scores,
                     const Scores::Matrix<std::int32_t>& metrics,
                     std::span<const std::uint64_t> seeds, Eigen::Index top, Scores& into) {
  const Eigen::Index width = 2 + metrics.cols();
  const auto count = static_cast<std::uint64_t>(into.scenario_totals.cols() / width);
  for (Eigen::Index episode = 0; episode < scores.cols(); ++episode) {
    const Eigen::Index first = as_index(seeds[static_cast<std::size_t>(episode)] % count) * width;
    for (Eigen::Index row = 0; row < scores.rows(); ++row) {
      auto totals = into.scenario_totals.row(top + row).segment(first, width);
      totals(0) += 1;
      totals(1) += scores(row, episode);
      totals.tail(metrics.cols()) +=
          metrics.row(row * scores.cols() + episode).cast<std::int64_t>();
    }
  }
}

void play_tile(const sim::World& world, const sim::Batch& whole, const Tile& tile, Scores& into,
               std::mutex& mutex, const Resources& resources) {
  const Eigen::Index episodes = as_index(tile.episodes);
  Scores::Matrix<std::int32_t> scores(as_index(tile.charts), episodes);
  Scores::Matrix<std::int32_t> metrics(scores.size(), into.metric_totals.cols());
  std::vector<sim::Trace> traces(tile.charts * tile.episodes);
  std::uint64_t told = 0;
  const auto tell = [&](std::uint64_t ticks) {
    told += ticks;
    if (resources.on_ticks) resources.on_ticks(ticks);
  };
  try {
    world.play({.programs = whole.programs.subspan(tile.first_chart, tile.charts),
                .episodes = whole.episodes.subspan(tile.first_episode, tile.episodes),
                .split = whole.split,
                .side_by_side = whole.side_by_side,
                .abandoned = whole.abandoned},
               {{scores.data(), static_cast<std::size_t>(scores.size())},
                {metrics.data(), static_cast<std::size_t>(metrics.size())},
                traces,
                tell});
  } catch (const LoopError& loop) {
    if (tile.charts == 1) {
      const std::lock_guard lock(mutex);
      into.loops[tile.first_chart] = loop;
      return;
    }
    for (std::size_t chart = tile.first_chart; chart < tile.first_chart + tile.charts; ++chart) {
      play_tile(world, whole, {chart, 1, tile.first_episode, tile.episodes}, into, mutex,
                resources);
    }
    return;
  }
  const Eigen::Index top = as_index(tile.first_chart);
  into.by_episode.block(top, as_index(tile.first_episode), scores.rows(), episodes) = scores;
  if (into.episode_metrics.rows() > 0) {
    into.episode_metrics.middleRows(as_index(tile.first_episode), episodes) = metrics;
  }
  std::vector<Traces> sums(tile.charts);
  std::uint64_t ticks = 0;
  for (auto trace = traces.begin(); Traces & sum : sums) {
    for (std::size_t episode = 0; episode < tile.episodes; ++episode) sum += *trace++;
    ticks += sum.ticks;
  }
  if (ticks > told) tell(ticks - told);
  const std::lock_guard lock(mutex);
  for (std::size_t row = 0; row < tile.charts; ++row)
    into.traces[tile.first_chart + row] += sums[row];
  for (Eigen::Index row = 0; row < scores.rows(); ++row) {
    into.metric_totals.row(top + row) +=
        metrics.middleRows(row * episodes, episodes).cast<std::int64_t>().colwise().sum();
  }
  if (into.scenario_totals.cols() == 0) return;
  add_by_scenario(scores, metrics, whole.episodes.subspan(tile.first_episode), top, into);
}

// Columns in the order to play them. In longer batches every tile repays loading all the levels.
std::vector<Eigen::Index> order_by_locality(const sim::World& world, sim::Split split,
                                            std::span<const std::uint64_t> episodes) {
  if (episodes.size() < 2 || episodes.size() > most_jobs_a_tile) return {};
  std::vector<std::uint32_t> places(episodes.size());
  std::ranges::transform(episodes, places.begin(),
                         [&](std::uint64_t episode) { return world.locality(split, episode); });
  if (std::ranges::is_sorted(places)) return {};
  std::vector<Eigen::Index> order(episodes.size());
  std::iota(order.begin(), order.end(), Eigen::Index{0});
  std::ranges::stable_sort(
      order, {}, [&](Eigen::Index column) { return places[static_cast<std::size_t>(column)]; });
  return order;
}

sim::Purpose purpose_of(sim::Split split) {
  if (split == sim::Split::training) return sim::Purpose::training;
  return split == sim::Split::validation ? sim::Purpose::validation : sim::Purpose::test;
}

}  // namespace

std::vector<std::uint64_t> episode_seeds(std::uint64_t seed, sim::Split split, std::uint32_t count,
                                         std::uint32_t generation, std::uint32_t first) {
  std::vector<std::uint64_t> seeds(count);
  for (std::uint32_t i = 0; i < count; ++i) {
    seeds[i] = sim::Random(seed, purpose_of(split), generation, first + i).next64();
  }
  return seeds;
}

std::vector<std::uint64_t> episode_seeds(const sim::World& world, std::uint64_t seed,
                                         sim::Split split, std::uint32_t count,
                                         std::uint32_t generation, std::uint32_t first) {
  std::vector<std::uint64_t> seeds = episode_seeds(seed, split, count, generation, first);
  const std::uint32_t scenarios = sim::scenario_count(world);
  for (std::uint64_t& one : seeds) one = sim::seed_in_scenario(one, first++, scenarios);
  return seeds;
}

Tally Scores::tally(std::size_t chart) const {
  Tally found;
  add_to(found, chart);
  return found;
}

void Scores::add_to(Tally& tally, std::size_t chart) const {
  tally.episodes += by_episode.cols();
  tally.traces += traces[chart];
  tally.totals.resize(static_cast<std::size_t>(metric_totals.cols()) + 1);
  auto sum = tally.totals.begin();
  *sum += total(chart);
  for (const std::int64_t metric : metric_totals.row(as_index(chart))) *++sum += metric;
  if (scenario_totals.cols() == 0) return;
  const auto row = scenario_totals.row(as_index(chart));
  tally.scenarios.resize(static_cast<std::size_t>(row.size()) / (1 + tally.totals.size()));
  for (auto next = row.begin(); Tally & scenario : tally.scenarios) {
    scenario.episodes += *next++;
    scenario.totals.resize(tally.totals.size());
    for (std::int64_t& total : scenario.totals) total += *next++;
  }
}

Scorer::Scorer(const sim::World& world, hsm::Engine engine, const Resources& resources,
               Objective objective)
    : world_(world),
      engine_(engine),
      objective_(std::move(objective)),
      metrics_(objective_.needs_conduct ? world.palette().metrics.size() : own_metric_count(world)),
      resources_(resources),
      workers_(resources.threads, resources.interrupt),
      programs_(engine) {}

std::vector<const Compiled*> Scorer::compile(std::span<const Genome> genomes) {
  const Stopwatch stopwatch(resources_.times, Phase::compiling);
  std::vector<const Compiled*> compiled(genomes.size());
  std::vector<std::size_t> missing;
  for (std::size_t i = 0; i < genomes.size(); ++i) {
    compiled[i] = programs_.find(genomes[i].summary().behaviour);
    if (compiled[i] == nullptr) missing.push_back(i);
  }
  workers_.for_each(missing.size(), [&](std::size_t i) {
    const Genome& genome = genomes[missing[i]];
    compiled[missing[i]] =
        &programs_.get(genome.summary().behaviour, [&] { return genome.chart(); });
  });
  return compiled;
}

Scores Scorer::play(std::span<const hsm::Chart> charts, sim::Split split,
                    std::span<const std::uint64_t> episodes) {
  std::vector<const Compiled*> compiled(charts.size());
  {
    const Stopwatch stopwatch(resources_.times, Phase::compiling);
    programs_.begin_round();
    workers_.for_each(charts.size(), [&](std::size_t i) {
      compiled[i] = &programs_.get(hsm::behaviour_hash(charts[i]), [&] { return charts[i]; });
    });
  }
  std::vector<hsm::Program> distinct;
  std::vector<std::size_t> rows;
  std::map<std::uint64_t, std::size_t> by_signature;
  for (const Compiled* one : compiled) {
    const auto [place, is_new] = by_signature.try_emplace(one->signature, distinct.size());
    rows.push_back(place->second);
    if (is_new) distinct.push_back(one->program);
  }
  episodes_played_ += distinct.size() * episodes.size();
  Scores played =
      counted(play_in_order({.programs = distinct, .episodes = episodes, .split = split}, false));
  if (distinct.size() == charts.size()) return played;
  Scores scores{.by_episode = played.by_episode(rows, Eigen::indexing::all),
                .metric_totals = played.metric_totals(rows, Eigen::indexing::all),
                .scenario_totals = played.scenario_totals(rows, Eigen::indexing::all)};
  for (const std::size_t row : rows) {
    scores.traces.push_back(played.traces[row]);
    scores.loops.push_back(played.loops[row]);
  }
  return scores;
}

Scores Scorer::play_shared(std::span<const Genome> genomes, sim::Split split,
                           std::span<const std::uint64_t> episodes) {
  const auto play_part = [&](std::span<const Genome> some, std::span<const std::uint64_t> seeds) {
    std::vector<hsm::Program> programs;
    programs.reserve(some.size());
    for (const Compiled* one : compile(some)) programs.push_back(one->program);
    return play_in_order({.programs = programs, .episodes = seeds, .split = split}, false);
  };
  episodes_played_ += genomes.size() * episodes.size();
  ProcessGroup* group = resources_.group;
  return counted(group != nullptr ? play_in_group(*group, genomes, episodes, play_part)
                                  : play_part(genomes, episodes));
}

Scores Scorer::play_alone(const hsm::Program& program, std::uint64_t seed, sim::Split split,
                          std::uint32_t first, std::uint32_t count) {
  const std::vector<std::uint64_t> episodes = episode_seeds(world_, seed, split, count, 0, first);
  episodes_played_ += count;
  Scores scores =
      play_in_order({.programs = {&program, 1}, .episodes = episodes, .split = split}, true);
  if (scores.loops.front()) throw LoopError(*scores.loops.front());
  return counted(std::move(scores));
}

Scores Scorer::counted(Scores scores) {
  for (std::size_t chart = 0; chart < scores.loops.size(); ++chart) {
    if (!scores.loops[chart]) ticks_played_ += scores.traces[chart].ticks;
  }
  return scores;
}

// A split's last ordering is kept, since every generation validates on the same episodes.
const Scorer::Ordering& Scorer::order(sim::Split split, std::span<const std::uint64_t> episodes) {
  Ordering& last = last_orderings_[split];
  if (std::ranges::equal(last.given, episodes)) return last;
  last = {.columns = order_by_locality(world_, split, episodes)};
  last.given.assign(episodes.begin(), episodes.end());
  for (const Eigen::Index column : last.columns) {
    last.sorted.push_back(episodes[static_cast<std::size_t>(column)]);
  }
  return last;
}

Scores Scorer::play_in_order(sim::Batch batch, bool keep_metrics) {
  const Stopwatch stopwatch(resources_.times, Phase::simulating);
  const Ordering& ordering = order(batch.split, batch.episodes);
  const std::vector<Eigen::Index>& columns = ordering.columns;
  if (!columns.empty()) batch.episodes = ordering.sorted;
  Scores scores = play_here(batch, keep_metrics);
  if (!columns.empty()) {
    using Matrix = Scores::Matrix<std::int32_t>;
    using Eigen::indexing::all;
    scores.by_episode(all, columns) = Matrix(scores.by_episode);
    if (keep_metrics) scores.episode_metrics(columns, all) = Matrix(scores.episode_metrics);
  }
  return scores;
}

Scores Scorer::play_here(const sim::Batch& batch, bool keep_metrics) {
  const std::size_t charts = batch.programs.size();
  Scores scores;
  scores.by_episode.setZero(as_index(charts), as_index(batch.episodes.size()));
  scores.metric_totals.setZero(as_index(charts), as_index(metrics_));
  const std::size_t scenarios = objective_.judges_worst ? objective_.scenarios : 0;
  scores.scenario_totals.setZero(as_index(charts), as_index(scenarios * (2 + metrics_)));
  if (keep_metrics) {
    scores.episode_metrics.setZero(scores.by_episode.cols(), scores.metric_totals.cols());
  }
  scores.traces.resize(charts);
  scores.loops.resize(charts);
  const std::vector<Tile> tiles = cut_into_tiles(charts, batch.episodes.size(), workers_.threads());
  sim::Batch whole = batch;
  whole.side_by_side = engine_ == hsm::Engine::automatic;
  whole.abandoned = resources_.interrupt;
  std::mutex mutex;
  workers_.for_each(tiles.size(), [&](std::size_t i) {
    play_tile(world_, whole, tiles[i], scores, mutex, resources_);
    heed_interrupt(resources_.interrupt);
    if (resources_.episodes_played != nullptr) {
      *resources_.episodes_played += tiles[i].charts * tiles[i].episodes;
    }
  });
  return scores;
}

Standing Scorer::standing(const Scores& scores, std::size_t chart) const {
  if (scores.loops[chart]) return lowest_standing;
  return objective_.standing(scores.tally(chart), world_.palette());
}

std::vector<Standing> Scorer::validate(std::span<const hsm::Chart> charts,
                                       std::span<const std::uint64_t> episodes) {
  const Scores scores = play(charts, sim::Split::validation, episodes);
  std::vector<Standing> standings(charts.size());
  for (std::size_t i = 0; i < standings.size(); ++i) standings[i] = standing(scores, i);
  return standings;
}

}  // namespace evochart::evolve
