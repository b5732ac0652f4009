#include "sim/wrappers/conduct.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/episode_world.hpp"
#include "sim/palette/names.hpp"

namespace evochart::sim {
namespace {

// For a world whose own play() does not call Actor::report(). It stays 0 if the frames name no
// activities.
void count_in_frames(const Recording& recording, const Palette& palette,
                     std::span<std::int32_t> row) {
  ActivityClock clock(palette);
  std::vector<std::uint32_t> running(palette.channels.size());
  for (std::uint32_t tick = 1; tick < recording.frames.size(); ++tick) {
    const std::vector<std::string>& names = recording.frames[tick].activities;
    if (names.size() != running.size()) continue;
    for (const std::string& name : names) {
      if (const auto place = find_activity(palette, name))
        running[place->channel] = place->activity;
    }
    clock.run_until(tick, running);
  }
  clock.write(row);
}

class WithConduct final : public World {
 public:
  explicit WithConduct(std::unique_ptr<World> world)
      : world_(std::move(world)), palette_(world_->palette()) {
    add({"switches", share_scale / 100, "Changes of activity in 100 ticks."});
    for (const std::string& name : activity_names(palette_)) {
      add({"share_" + name, share_scale, fmt::format("The share of ticks spent on {}.", name)});
    }
    first_ready_column_ = width_;
    if (const auto* more = dynamic_cast<const ShowsConduct*>(world_.get())) {
      for (Metric& metric : more->conduct_metrics()) add(std::move(metric));
    }
  }

  const World& inner() const { return *world_; }
  std::unique_ptr<World> release() { return std::move(world_); }

  // A world that is no EpisodeWorld may have no actors, and record nothing.
  bool can_measure() const {
    if (dynamic_cast<const EpisodeWorld*>(world_.get()) != nullptr) return true;
    if (dynamic_cast<const ShowsConduct*>(world_.get()) != nullptr) return true;
    const hsm::Program idle(adopt(world_->palette(), hsm::Chart({.states = {{.name = "Idle"}}})));
    const std::uint64_t seed = 0;
    std::int32_t score = 0;
    std::vector<std::int32_t> own(world_->palette().metrics.size());
    try {
      return measure({{&idle, 1}, {&seed, 1}}, {{&score, 1}, own})[ticks_column] > 0;
    } catch (const std::exception&) {
      return false;
    }
  }

  const Palette& palette() const override { return palette_; }

  void play(const Batch& batch, const Results& results) const override {
    const std::size_t jobs = results.scores.size();
    const std::size_t count = world_->palette().metrics.size();
    if (results.metrics.size() == jobs * count) return world_->play(batch, results);
    std::vector<std::int32_t> own(jobs * count);
    const std::vector<std::int32_t> rows =
        measure(batch, {results.scores, own, results.traces, results.on_ticks});
    auto next = results.metrics.begin();
    for (std::size_t at = 0; at < jobs; ++at) {
      next = std::ranges::copy(std::span(own).subspan(at * count, count), next).out;
      next = write_metrics(std::span(rows).subspan(at * width_, width_), next);
    }
  }

  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const override {
    return world_->record(program, split, seed);
  }
  std::uint32_t locality(Split split, std::uint64_t seed) const override {
    return world_->locality(split, seed);
  }
  const Roles* roles() const override { return world_->roles(); }
  bool deterministic() const override { return world_->deterministic(); }
  std::optional<hsm::Chart> hand_designed() const override { return world_->hand_designed(); }
  std::vector<std::string> describe() const override { return world_->describe(); }
  std::optional<std::uint32_t> sampled_level(Split split, std::uint64_t seed) const override {
    return world_->sampled_level(split, seed);
  }

 private:
  // The world's own metric keeps a name that both have.
  void add(Metric metric) {
    if (std::ranges::count(palette_.metrics, metric.name, &Metric::name) == 0) {
      palette_.metrics.push_back(std::move(metric));
      columns_.push_back(width_);
    }
    ++width_;
  }

  std::span<std::int32_t>::iterator write_metrics(std::span<const std::int32_t> row,
                                                  std::span<std::int32_t>::iterator next) const {
    const std::int32_t ticks = std::max(row[ticks_column], 1);
    for (const std::size_t column : columns_) {
      *next++ = column < first_ready_column_ ? share_of(row[column], ticks) : row[column];
    }
    return next;
  }

  std::vector<std::int32_t> measure(const Batch& batch, Results results) const {
    std::vector<std::int32_t> rows(results.scores.size() * width_);
    results.conduct = rows;
    world_->play(batch, results);
    for (std::size_t at = 0; at < results.scores.size(); ++at) {
      const std::span<std::int32_t> row = conduct_at(results, at);
      if (row[ticks_column] > 0 || (batch.abandoned != nullptr && *batch.abandoned)) continue;
      measure_again(batch.programs[at / batch.episodes.size()], batch.split,
                    batch.episodes[at % batch.episodes.size()], row);
    }
    return rows;
  }

  void measure_again(const hsm::Program& program, Split split, std::uint64_t seed,
                     std::span<std::int32_t> row) const {
    const auto* with_actors = dynamic_cast<const EpisodeWorld*>(world_.get());
    if (with_actors == nullptr) return count_in_frames(record(program, split, seed), palette_, row);
    std::int32_t score = 0;
    std::vector<std::int32_t> own(world_->palette().metrics.size());
    // The world's own play() is what left the row empty.
    with_actors->EpisodeWorld::play({{&program, 1}, {&seed, 1}, split},
                                    {.scores = {&score, 1}, .metrics = own, .conduct = row});
  }

  std::unique_ptr<World> world_;
  Palette palette_;
  std::size_t width_ = switches_column;
  std::size_t first_ready_column_ = 0;  // those before it are counts of ticks
  std::vector<std::size_t> columns_;    // of the added metrics
};

}  // namespace

ActivityClock::ActivityClock(const Palette& palette) {
  for (const Channel& channel : palette.channels) {
    channels_.push_back({ticks_.size()});
    ticks_.resize(ticks_.size() + std::max<std::size_t>(channel.activities.size(), 1));
  }
}

void ActivityClock::reset() {
  std::ranges::fill(ticks_, 0);
  counted_ = switches_ = 0;
}

ActivityClock& ActivityClock::operator+=(const ActivityClock& other) {
  std::ranges::transform(ticks_, other.ticks_, ticks_.begin(), std::plus{});
  counted_ += other.counted_;
  switches_ += other.switches_;
  return *this;
}

void ActivityClock::write(std::span<std::int32_t> row) const {
  row[ticks_column] = static_cast<std::int32_t>(counted_);
  row[switches_column] = static_cast<std::int32_t>(switches_);
  std::ranges::copy(ticks_, row.begin() + first_activity_column);
}

std::unique_ptr<World> with_conduct(std::unique_ptr<World> world) {
  const std::vector<Channel>& channels = world->palette().channels;
  const auto is_empty = [](const Channel& channel) { return channel.activities.empty(); };
  if (channels.empty() || std::ranges::any_of(channels, is_empty)) return world;
  auto wrapped = std::make_unique<WithConduct>(std::move(world));
  if (wrapped->can_measure()) return wrapped;
  return wrapped->release();
}

const World& without_conduct(const World& world) {
  const auto* wrapped = dynamic_cast<const WithConduct*>(&world);
  return wrapped != nullptr ? wrapped->inner() : world;
}

}  // namespace evochart::sim
