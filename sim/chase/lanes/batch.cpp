#include "sim/chase/lanes/batch.hpp"

#include <algorithm>
#include <bit>

#include "sim/chase/lanes/tick.hpp"

namespace evochart::sim::chase {
namespace {

std::int32_t cell_links(const Grid& grid, Cell cell) {
  std::uint32_t links = (cell - grid.after(cell, 1)) | (grid.after(cell, 2) - cell) << east_shift |
                        (grid.after(cell, 3) - cell) << south_shift |
                        (cell - grid.after(cell, 4)) << west_shift;
  constexpr std::uint32_t rolls_a_slot = 22;
  for (std::uint32_t slot = 0; slot < 4; ++slot) {
    links |= (grid.random_exit(cell, slot * rolls_a_slot) - 1) << (exits_shift + 2 * slot);
  }
  return static_cast<std::int32_t>(links);
}

constexpr std::size_t bytes_a_line = 64;

std::size_t lines_of_first_plane(const BearingTable& table) {
  return table.cells() * table.cells() / 2 / bytes_a_line;
}

// Reading a plane in order is many times quicker than meeting its cache lines one by one.
void warm(const BearingTable& table) {
  const volatile std::uint8_t* bytes = table.entries();
  for (std::size_t line = lines_of_first_plane(table); line-- > 0; bytes += bytes_a_line) {
    [[maybe_unused]] const std::uint8_t byte = *bytes;
  }
}

}  // namespace

const std::int32_t* LaneStore::links_of(const Level& level) {
  const std::lock_guard lock(mutex_);
  std::vector<std::int32_t>& links = links_[&level];
  const Grid& grid = level.grid();
  while (links.size() < grid.size()) {
    links.push_back(cell_links(grid, static_cast<Cell>(links.size())));
  }
  return links.data();
}

// Keeps the lanes full: as an episode ends, its lane takes the next job.
class LaneBatch::Pool {
 public:
  Pool(const LaneBatch& work, const LaneEpisodes& episodes, const Results& results)
      : work_(work), episodes_(episodes), results_(results), cache_(work.rules_) {
    state_.counts_conduct = !results.conduct.empty();
    for (const Row& row : work.rows_) {
      if (row.chart->is_sensing()) make_room_for(row.chart->conditions());
    }
  }

  // Levels with tables share the lanes, and a level with patches has them to itself.
  void run() {
    while (next_start_ < episodes_.starts.size()) {
      patches_ = episodes_.starts[next_start_].patches;
      state_.patches = patches_ == nullptr ? nullptr : &cache_.turn_to(*patches_);
      play_jobs();
    }
  }

 private:
  using enum LaneState::Field;

  struct Job {
    std::size_t result = 0;
    const Cell* coins = nullptr;
  };

  void make_room_for(const Conditions& conditions) {
    state_.sensing = &facts_;
    facts_.thresholds.resize(std::max(facts_.thresholds.size(), conditions.thresholds.size()));
    facts_.sums.resize(std::max(facts_.sums.size(), conditions.sums.size()));
    facts_.measures[0] |= conditions.reads(Sense::ann_steps);
    facts_.measures[1] |= conditions.reads(Sense::noise_steps);
  }

  // Gives a lane its chart's thresholds and sums, and has it forget what it did with another.
  void load_conditions(std::size_t lane) {
    const Conditions& conditions = state_.charts[lane]->conditions();
    for (std::size_t slot = 0; slot < conditions.thresholds.size(); ++slot) {
      facts_.thresholds[slot].mask[lane] = conditions.thresholds[slot].mask;
      facts_.thresholds[slot].above[lane] = conditions.thresholds[slot].above;
    }
    for (std::size_t slot = 0; slot < conditions.sums.size(); ++slot) {
      for (std::size_t term = 0; term < 2; ++term) {
        facts_.sums[slot].masks[term][lane] = conditions.sums[slot].masks[term];
        facts_.sums[slot].weights[term][lane] = conditions.sums[slot].weights[term];
      }
      facts_.sums[slot].below[lane] = conditions.sums[slot].below;
    }
    facts_.sum_counts[lane] = static_cast<std::uint8_t>(conditions.sums.size());
    state_.fields[senses_read][lane] = static_cast<std::int32_t>(conditions.senses);
    for (LaneFacts::Reactions& reactions : facts_.reactions) {
      reactions.situation[lane] = reactions.heard[lane] = -1;
    }
    facts_.last_paths[lane] = {};
  }

  bool has_jobs() const {
    return next_start_ < episodes_.starts.size() &&
           episodes_.starts[next_start_].patches == patches_;
  }

  void play_jobs() {
    while (state_.live < lane_count && has_jobs()) begin(state_.live++);
    while (state_.live > 0) {
      // From the top down, so that a lane moved into a gap has been seen to already.
      for (LaneSet rest = tick_lanes(work_.rules_, state_); rest != 0;) {
        const auto lane = lane_count - 1 - static_cast<std::size_t>(std::countl_zero(rest));
        rest ^= LaneSet{1} << lane;
        see_to(lane);
      }
    }
  }

  void see_to(std::size_t lane) {
    auto& fields = state_.fields;
    if (static_cast<Outcome>(fields[outcome][lane]) == Outcome::playing) {
      fields[coin][lane] = static_cast<std::int32_t>(jobs_[lane].coins[fields[coins_taken][lane]]);
      return;
    }
    report(lane);
    if (has_jobs()) {
      begin(lane);
      return;
    }
    const std::size_t last = --state_.live;
    for (auto& field : fields) field[lane] = field[last];
    state_.tables[lane] = state_.tables[last];
    state_.links[lane] = state_.links[last];
    state_.charts[lane] = state_.charts[last];
    jobs_[lane] = jobs_[last];
    facts_.lengths[lane] = facts_.lengths[last];
    if (state_.sensing != nullptr) load_conditions(lane);
  }

  void begin(std::size_t lane) {
    const LaneEpisodes::Start& start = episodes_.starts[next_start_];
    if (next_row_ == 0 && start.warms) warm(*start.table);
    const Row& row = work_.rows_[next_row_];
    if (++next_row_ == work_.rows_.size()) {
      next_row_ = 0;
      ++next_start_;
    }
    jobs_[lane] = {row.position * work_.batch_.episodes.size() + start.column,
                   &episodes_.coins[start.first_coin]};
    state_.links[lane] = start.links;
    state_.charts[lane] = row.chart.get();
    if (state_.sensing != nullptr) load_conditions(lane);

    const auto set = [&](LaneState::Field field, auto value) {
      state_.fields[field][lane] = static_cast<std::int32_t>(value);
    };
#pragma GCC unroll 32
    for (std::size_t field = 0; field < luck; ++field) state_.fields[field][lane] = 0;
    set(ann, start.ann);
    set(coin, jobs_[lane].coins[0]);
    for (const LaneState::Field field : {bob, last_seen, last_noise}) set(field, start.bob);
    set(sensed_ann, no_cell);
    set(luck, start.luck);
    if (start.table != nullptr) {
      state_.tables[lane] = start.table->entries();
      set(cells, start.table->cells());
      if (facts_.measures[0] || facts_.measures[1]) facts_.lengths[lane] = start.table->lengths();
    }
    set(across, start.across);
    set(down, start.down);
    set(stance, row.start.stance);
    set(low_timers, row.start.started[0]);
    set(high_timers, row.start.started[1]);
    if (!state_.counts_conduct) return;
    for (std::size_t field = switches; field < field_count; ++field) state_.fields[field][lane] = 0;
    set(doing, row.start.stance & activity_bits);
  }

  void report(std::size_t lane) const {
    const auto& fields = state_.fields;
    const Totals end{.tick = fields[tick][lane],
                     .outcome = static_cast<Outcome>(fields[outcome][lane]),
                     .coins_taken = fields[coins_taken][lane],
                     .ticks_seen = fields[ticks_seen][lane],
                     .distance = fields[distance][lane],
                     .agent_ticks = fields[tick][lane]};
    report_end(end, work_.rules_, results_, jobs_[lane].result);
    if (!state_.counts_conduct) return;
    Conduct conduct{
        .ticks = end.tick,
        .switches = fields[switches][lane],
        .posture_ticks = {end.tick - fields[crouch_ticks][lane], fields[crouch_ticks][lane]},
        .still_ticks = fields[still_ticks][lane],
        .longest_stop = fields[longest_stop][lane]};
    for (std::size_t move = 0; move < move_count; ++move) {
      conduct.move_ticks[move] = fields[move_ticks + move][lane];
    }
    conduct.report(bobs_side, results_, jobs_[lane].result);
  }

  LaneState state_;
  LaneFacts facts_;
  std::array<Job, lane_count> jobs_;
  const LaneBatch& work_;
  const LaneEpisodes& episodes_;
  const Results& results_;
  BearingCache cache_;
  PatchStore* patches_ = nullptr;
  std::size_t next_start_ = 0;
  std::size_t next_row_ = 0;
};

LaneBatch::LaneBatch(const Rules& rules, const Batch& batch, LaneStore& store)
    : rules_(rules), batch_(batch), store_(store) {}

bool LaneBatch::take_chart(std::size_t row, const Palette& palette) {
  // With fewer, most of a vector is idle, and flattening is not repaid.
  constexpr std::size_t fewest_jobs = 8;
  if (!batch_.side_by_side || batch_.programs.size() * batch_.episodes.size() < fewest_jobs) {
    return false;
  }
  const hsm::Program& program = batch_.programs[row];
  std::shared_ptr<const FlatChart> chart = store_.charts.find(program.table());
  if (!chart) {
    std::optional<FlatChart> flat = FlatChart::flatten(palette, program, rules_.ticks);
    if (!flat) return false;
    chart = std::make_shared<const FlatChart>(std::move(*flat));
    store_.charts.add(program.table(), chart);
  }
  rows_.reserve(batch_.programs.size());
  rows_.push_back({row, chart->start(), std::move(chart)});
  return true;
}

bool LaneBatch::take_episode(std::size_t column, const Level& level, const Episode& episode) {
  const Grid& grid = level.grid();
  // A cell is numbered at most a map's width from the one above it.
  if (rows_.empty() || grid.map().width >= 1 << link_bits) return false;
  const BearingTable* table = level.table();
  PatchStore* patches = table == nullptr ? &level.patches() : nullptr;
  auto& [starts, coins] = taken_;
  starts.reserve(batch_.episodes.size());
  coins.reserve(batch_.episodes.size() * static_cast<std::size_t>(rules_.coins));
  const bool same_level =
      !starts.empty() && starts.back().table == table && starts.back().patches == patches;
  starts.push_back({.table = table,
                    .patches = patches,
                    .links = same_level ? starts.back().links : store_.links_of(level),
                    .column = column,
                    .first_coin = coins.size(),
                    .bob = episode.bob,
                    .ann = episode.ann,
                    .across = grid.place(episode.ann).x - grid.place(episode.bob).x,
                    .down = grid.place(episode.ann).y - grid.place(episode.bob).y,
                    .luck = episode.luck});
  coins.insert(coins.end(), episode.coins.begin(), episode.coins.begin() + rules_.coins);
  return true;
}

bool LaneBatch::play_from_store(const Results& results) const {
  if (batch_.split != Split::validation || rows_.empty() || rows_.size() < batch_.programs.size()) {
    return false;
  }
  const std::shared_ptr<const LaneEpisodes> episodes = store_.validation.find(seeds());
  if (episodes) Pool(*this, *episodes, results).run();
  return episodes != nullptr;
}

void LaneBatch::play(const Results& results) {
  std::vector<LaneEpisodes::Start>& starts = taken_.starts;
  if (starts.empty()) return;
  // Level by level, so that the lanes share one table in the cache. No result depends on the order.
  constexpr auto level_of = &LaneEpisodes::Start::links;
  if (!std::ranges::is_sorted(starts, {}, level_of)) std::ranges::stable_sort(starts, {}, level_of);
  for (auto first = starts.begin(); first != starts.end();) {
    const auto last = std::ranges::upper_bound(starts, first->links, {}, level_of);
    // About what an episode's own misses would cost, in lines read in order.
    constexpr std::size_t lines_repaid_an_episode = 256;
    first->warms = first->table != nullptr &&
                   lines_of_first_plane(*first->table) <
                       static_cast<std::size_t>(last - first) * lines_repaid_an_episode;
    first = last;
  }
  Pool(*this, taken_, results).run();
  if (batch_.split == Split::validation && starts.size() == batch_.episodes.size()) {
    store_.validation.add(seeds(), std::make_shared<const LaneEpisodes>(std::move(taken_)));
  }
}

}  // namespace evochart::sim::chase
