// A world small enough to work out by hand, and a search set up on it.
#pragma once

#include <cstdlib>
#include <filesystem>
#include <mutex>
#include <set>

#include "evolve/run/stepper.hpp"
#include "hsm/machine.hpp"
#include "sim/random.hpp"

namespace evochart::evolve::testing {

// Each of 16 ticks calls "left" (one time in four) or "right", and a chart earns a point for doing
// the activity of that name. One state can earn 0.75, and two can earn 1.
class EchoWorld : public sim::World {
 public:
  static constexpr int ticks = 16;

  const sim::Palette& palette() const override { return palette_; }

  void play(const sim::Batch& batch, const sim::Results& results) const override {
    std::size_t job = 0;
    for (const hsm::Program& program : batch.programs) {
      for (const std::uint64_t episode : batch.episodes) {
        results.scores[job] = results.metrics[job] = points(program, episode);
        ++job;
      }
    }
    const std::lock_guard lock(mutex_);
    seen_[batch.split].insert(batch.episodes.begin(), batch.episodes.end());
  }

  sim::Recording record(const hsm::Program& program, sim::Split /*split*/,
                        std::uint64_t episode) const override {
    return {.score = points(program, episode)};
  }

  std::set<std::uint64_t> episodes_seen(sim::Split split) const { return seen_[split]; }

  static int points(const hsm::Program& program, std::uint64_t episode) {
    struct {
      static bool guard(hsm::GuardId /*id*/) { return false; }
      static void action(hsm::ActionId /*id*/) {}
    } host;
    const hsm::Chart& chart = program.chart();
    sim::Random random(episode, sim::Purpose::episode);
    hsm::Machine machine(program);
    machine.start(host);
    int earned = 0;
    for (int tick = 0; tick < ticks; ++tick) {
      const std::string call = random.below(4) == 0 ? "left" : "right";
      machine.advance(host);
      machine.send(host, chart.find_event(call));
      const hsm::ActivityId done = machine.activity(0);
      earned += (done == hsm::none ? "left" : chart.index().activities[done]) == call ? 1 : 0;
    }
    return earned;
  }

 private:
  sim::Palette palette_{.events = {{"left"}, {"right"}},
                        .channels = {{"hand", {{"left"}, {"right"}}}},
                        .metrics = {{"points"}},
                        .score_scale = ticks,
                        .longest_timer = 4};
  mutable std::mutex mutex_;
  mutable std::map<sim::Split, std::set<std::uint64_t>> seen_;
};

inline const char* const perfect_echo = R"(
Root:
  - left >> Left
  - right >> Right
  Left:
    - do left
  Right:
    - do right
)";

inline Options small_search(const sim::World& world, std::uint32_t generations = 12) {
  sim::Settings settings(option_keys());
  settings.set("evolution.population", std::int64_t{24});
  settings.set("evolution.generations", std::int64_t{generations});
  settings.set("evolution.checkpoint_every", std::int64_t{5});
  settings.set("scoring.episodes", std::int64_t{4});
  settings.set("scoring.validation_episodes", std::int64_t{8});
  settings.set("scoring.test_episodes", std::int64_t{200});
  sim::Inputs inputs;
  return read_options(settings, world, inputs);
}

inline Stop evolve(RunFile& file, const sim::World& world, const Options& options,
                   const Resources& resources,
                   const std::function<void(const Progress&)>& report = {}) {
  Stepper stepper(file, world, options, resources);
  while (true) {
    if (const std::optional<Stop> stop = stepper.step()) return *stop;
    if (report) report(stepper.progress());
  }
}

// A folder that is removed with all that it holds.
struct ScratchFolder {
  ScratchFolder() {
    std::string pattern = (std::filesystem::temp_directory_path() / "evochart-XXXXXX").string();
    path = mkdtemp(pattern.data());
  }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() { std::filesystem::remove_all(path); }

  std::filesystem::path path;
};

}  // namespace evochart::evolve::testing
