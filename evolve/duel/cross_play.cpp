#include "evolve/duel/cross_play.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "evolve/scoring/scorer.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

std::vector<CrossPlay::Row> rows_of(const DuelPlan& plan, std::size_t side, const Setup& setup) {
  std::vector<CrossPlay::Row> rows;
  if (const std::optional<hsm::Chart> chart = setup.world->hand_designed()) {
    rows.push_back({"hand-designed", sim::adopt(setup.palette(), *chart)});
  }
  for (std::uint32_t round = 1; round <= plan.rounds(); ++round) {
    const Turn turn = plan.turn(side, round);
    rows.push_back(
        {turn.name, sim::adopt(setup.palette(), hsm::read_notation(plan.champion(turn)))});
  }
  return rows;
}

// Every run calls its champion best.chart, so a name takes in as many folders as tell all apart.
sim::Texts distinct_names(const sim::Texts& files) {
  std::vector<std::filesystem::path> rests(files.begin(), files.end());
  sim::Texts names(files.size());
  const auto has_more = [](const std::filesystem::path& rest) { return rest.has_filename(); };
  while (std::ranges::any_of(rests, has_more)) {
    for (std::size_t at = 0; at < names.size(); ++at) {
      if (!has_more(rests[at])) continue;
      names[at].insert(0, rests[at].filename().string() + (names[at].empty() ? "" : "/"));
      rests[at] = rests[at].parent_path();
    }
    if (std::set(names.begin(), names.end()).size() == names.size()) break;
  }
  return names;
}

// `losses` are by episode, and summed over the scenarios.
void add_loss(const std::vector<double>& losses, const Setup& setup, CrossPlay& table) {
  const sim::World& first = sim::scenario_at(*setup.world, 0);
  const std::vector<std::uint64_t> seeds = episode_seeds(setup.options.test_seed, sim::Split::test,
                                                         static_cast<std::uint32_t>(losses.size()));
  const double scale =
      first.palette().score_scale * static_cast<double>(sim::scenario_count(*setup.world));
  RunningMean loss;
  for (std::size_t at = 0; at < losses.size(); ++at) {
    loss.add(losses[at] / scale, first.sampled_level(sim::Split::test, seeds[at]));
  }
  table.loss = loss.value();
  if (const std::optional<double> margin = margin_in(*setup.world, loss)) {
    table.loss_ci95 = {table.loss - *margin, table.loss + *margin};
  }
}

}  // namespace

CrossPlay cross_play(const DuelPlan& plan, std::size_t side, std::uint32_t episodes, Worlds worlds,
                     const Resources& resources, const OnMatch& on_match) {
  CrossPlay table;
  sim::Texts files = plan.scripts(1 - side);
  table.rivals = distinct_names(files);
  for (const Turn& turn : plan.turns()) {
    if (turn.side == side) continue;
    files.push_back(DuelPlan::file_of(turn));
    table.rivals.push_back(turn.name);
  }
  std::vector<double> losses;
  // Worlds share their maps' tables while one holds them, so the first is kept throughout.
  std::shared_ptr<const Setup> first;
  for (std::size_t rival = 0; rival < files.size(); ++rival) {
    auto [settings, inputs] = plan.match_of(side, files[rival]);
    const auto setup =
        std::make_shared<const Setup>(set_up(std::move(settings), worlds, std::move(inputs), {}));
    if (rival == 0) {
      first = setup;
      table.palette = setup->palette();
      table.rows = rows_of(plan, side, *setup);
    }
    const double sign = rival == 0 ? 1 : (rival + 1 == files.size() ? -1 : 0);
    const OnEpisode add_to_losses = [&](std::uint32_t number, std::uint32_t /*scenario*/,
                                        const Tally& results) {
      if (number == losses.size()) losses.push_back(0);
      losses[number] += sign * static_cast<double>(results.totals[0]);
    };
    for (std::size_t at = 0; at < table.rows.size(); ++at) {
      CrossPlay::Row& row = table.rows[at];
      const Options& options = setup->options;
      row.tests.push_back(assess(row.chart, *setup->world, episodes, options.test_seed,
                                 options.engine, resources, {},
                                 at + 1 == table.rows.size() ? add_to_losses : nullptr));
      on_match(*setup, row.chart, at, rival);
    }
  }
  add_loss(losses, *first, table);
  return table;
}

}  // namespace evochart::evolve
