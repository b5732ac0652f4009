#include "sim/wrappers/scenarios.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/palette/names.hpp"

namespace evochart::sim {
namespace {

// Null if one chart and one table of results suit both.
const char* first_clash(const Palette& one, const Palette& other) {
  const auto activities = [](const Palette& palette) {
    std::vector<std::string> captions;
    for (const Channel& channel : palette.channels) {
      captions.push_back(channel.name);
      for (const Activity& activity : channel.activities) captions.push_back(caption(activity));
    }
    return captions;
  };
  const auto scaled = [](const Metric& metric) { return std::pair(metric.name, metric.scale); };
  if (names_of(one.events) != names_of(other.events)) return "events";
  if (names_of(one.guards) != names_of(other.guards)) return "guards";
  if (names_of(one.senses) != names_of(other.senses)) return "senses";
  if (names_of(one.actions) != names_of(other.actions)) return "actions";
  if (activities(one) != activities(other)) return "activities";
  if (!std::ranges::equal(one.metrics, other.metrics, {}, scaled, scaled)) return "metrics";
  if (one.score_scale != other.score_scale) return "scales for the score";
  if (one.tick_seconds != other.tick_seconds) return "lengths of a tick";
  return one.states_only != other.states_only ? "rules on timers" : nullptr;
}

class JoinedScenarios final : public World {
 public:
  JoinedScenarios(std::vector<Scenario> scenarios, const Location& where)
      : scenarios_(std::move(scenarios)), palette_(scenarios_.front().world->palette()) {
    for (const auto& [values, world] : scenarios_) {
      const Palette& own = world->palette();
      if (const char* clash = first_clash(palette_, own)) {
        throw InputError(
            where,
            fmt::format("the world has different {} with {} and with {}, so no chart "
                        "could play both; vary only its rules",
                        clash, scenario_label(scenarios_.front().values), scenario_label(values)));
      }
      palette_.longest_timer = std::max(palette_.longest_timer, own.longest_timer);
      for (auto theirs = own.senses.begin(); Sense & sense : palette_.senses) {
        sense.low = std::min(sense.low, theirs->low);
        sense.high = std::max(sense.high, theirs->high);
        sense.whole = theirs++->whole && sense.whole;
      }
      deterministic_ = deterministic_ && world->deterministic();
    }
  }

  std::span<const Scenario> scenarios() const { return scenarios_; }
  const Palette& palette() const override { return palette_; }
  const Roles* roles() const override { return at(0).roles(); }
  bool deterministic() const override { return deterministic_; }
  std::optional<hsm::Chart> hand_designed() const override { return at(0).hand_designed(); }

  // Each scenario gets its episodes as one batch, and so keeps whatever speed batches give it.
  void play(const Batch& batch, const Results& results) const override {
    std::vector<std::vector<std::size_t>> columns(scenarios_.size());
    for (std::size_t column = 0; column < batch.episodes.size(); ++column) {
      columns[batch.episodes[column] % columns.size()].push_back(column);
    }
    for (std::size_t number = 0; number < columns.size(); ++number) {
      if (columns[number].empty() || batch.programs.empty()) continue;
      if (columns[number].size() == batch.episodes.size()) return at(number).play(batch, results);
      play_columns(at(number), columns[number], batch, results);
    }
  }

  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const override {
    return at(seed).record(program, split, seed);
  }
  std::uint32_t locality(Split split, std::uint64_t seed) const override {
    const auto count = static_cast<std::uint32_t>(scenarios_.size());
    return at(seed).locality(split, seed) * count + static_cast<std::uint32_t>(seed % count);
  }
  std::optional<std::uint32_t> sampled_level(Split split, std::uint64_t seed) const override {
    return at(seed).sampled_level(split, seed);
  }

  std::vector<std::string> describe() const override {
    std::vector<std::string> lines;
    for (const Scenario& scenario : scenarios_) {
      for (std::string& line : scenario.world->describe()) {
        if (std::ranges::count(lines, line) == 0) lines.push_back(std::move(line));
      }
    }
    return lines;
  }

 private:
  const World& at(std::uint64_t number) const {
    return *scenarios_[number % scenarios_.size()].world;
  }

  static void play_columns(const World& world, const std::vector<std::size_t>& columns, Batch batch,
                           const Results& results) {
    const std::size_t episodes = batch.episodes.size();
    const std::size_t width = results.metrics.size() / results.scores.size();
    std::vector<std::uint64_t> seeds;
    seeds.reserve(columns.size());
    for (const std::size_t column : columns) seeds.push_back(batch.episodes[column]);
    batch.episodes = seeds;
    std::vector<std::int32_t> scores(batch.programs.size() * seeds.size());
    std::vector<std::int32_t> metrics(scores.size() * width);
    std::vector<Trace> traces(scores.size());
    world.play(batch, {scores, metrics, traces, results.on_ticks});
    for (std::size_t from = 0; from < scores.size(); ++from) {
      const std::size_t to = from / seeds.size() * episodes + columns[from % seeds.size()];
      results.scores[to] = scores[from];
      std::ranges::copy(std::span(metrics).subspan(from * width, width),
                        results.metrics.subspan(to * width).begin());
      results.set_trace(to, traces[from]);
    }
  }

  std::vector<Scenario> scenarios_;
  Palette palette_;
  bool deterministic_ = true;
};

}  // namespace

std::string scenario_label(std::span<const std::pair<std::string, std::string>> values) {
  std::string label;
  for (const auto& [key, value] : values) {
    label += fmt::format("{}{} = {}", label.empty() ? "" : ", ", key, value);
  }
  return label;
}

std::unique_ptr<World> join_scenarios(std::vector<Scenario> scenarios, const Location& where) {
  return std::make_unique<JoinedScenarios>(std::move(scenarios), where);
}

std::span<const Scenario> scenarios_of(const World& world) {
  const auto* joined = dynamic_cast<const JoinedScenarios*>(&world);
  return joined != nullptr ? joined->scenarios() : std::span<const Scenario>();
}

std::uint32_t scenario_count(const World& world) {
  return static_cast<std::uint32_t>(std::max<std::size_t>(scenarios_of(world).size(), 1));
}

const World& scenario_at(const World& world, std::uint64_t number) {
  const std::span<const Scenario> all = scenarios_of(world);
  return all.empty() ? world : *all[number % all.size()].world;
}

std::uint64_t seed_in_scenario(std::uint64_t seed, std::uint64_t number, std::uint32_t count) {
  // Halved, so that it cannot wrap round.
  return count == 1 ? seed : seed / 2 / count * count + number % count;
}

}  // namespace evochart::sim
