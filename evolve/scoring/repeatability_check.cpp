#include "evolve/scoring/repeatability_check.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "evolve/options/objective.hpp"
#include "evolve/scoring/scorer.hpp"
#include "evolve/variation/variation.hpp"

namespace evochart::evolve {
namespace {

constexpr std::size_t checked_charts = 8;
constexpr std::uint32_t checked_seeds = 4;
constexpr sim::Split checked_split = sim::Split::training;

// The score, then the metrics.
using Marks = std::vector<std::int32_t>;

std::vector<Marks> marks_of(const sim::World& world, std::span<const hsm::Program> programs,
                            std::span<const std::uint64_t> seeds) {
  const std::size_t width = world.palette().metrics.size();
  std::vector<std::int32_t> scores(programs.size() * seeds.size());
  std::vector<std::int32_t> metrics(scores.size() * width);
  world.play({programs, seeds, checked_split}, {scores, metrics});
  std::vector<Marks> all;
  for (std::size_t at = 0; at < scores.size(); ++at) {
    Marks& marks = all.emplace_back(Marks{scores[at]});
    std::ranges::copy(std::span(metrics).subspan(at * width, width), std::back_inserter(marks));
  }
  return all;
}

std::vector<hsm::Program> sample_programs(const sim::Palette& palette) {
  sim::Random random(1, sim::Purpose::breeding);
  std::vector<hsm::Program> programs;
  while (programs.size() < checked_charts) {
    programs.emplace_back(sim::adopt(palette, random_chart({palette}, random)));
  }
  return programs;
}

// Empty if there is none.
std::string first_difference(const sim::Palette& palette, std::span<const Marks> expected,
                             std::span<const Marks> found) {
  const auto [one, other] = std::ranges::mismatch(expected, found);
  if (one == expected.end() || other == found.end()) return {};
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(*one, *other).in1 - one->begin());
  const double scale = measure_scale(at, palette);
  return fmt::format("{} {}, then {}", measure_names(palette)[at], (*one)[at] / scale,
                     (*other)[at] / scale);
}

}  // namespace

RepeatabilityCheck check_repeatability(const sim::World& world, const sim::World& twin,
                                       std::uint64_t seed) {
  const std::vector<hsm::Program> programs = sample_programs(world.palette());
  const auto seeds = episode_seeds(seed, checked_split, checked_seeds);
  const std::vector<Marks> first = marks_of(world, programs, seeds);
  RepeatabilityCheck trial{.episodes = first.size()};
  // Only the first fault is told, as it would explain all the others.
  const auto expect_same = [&](const std::vector<Marks>& again, std::string_view when,
                               std::string_view mend) {
    const std::string difference = first_difference(world.palette(), first, again);
    if (difference.empty() || !std::exchange(trial.repeatable, false)) return;
    trial.warnings.push_back(fmt::format(
        "one seed gave two results {} ({}), so runs will not repeat or resume alike; {}", when,
        difference, mend));
  };
  expect_same(marks_of(world, programs, seeds), "when it was played again",
              "draw all chance from the episode's seed, and keep nothing between episodes");
  expect_same(marks_of(twin, programs, seeds), "in two processes",
              "let nothing depend on the clock, on addresses or on the order of a hashed set");
  std::vector<Marks> alone;
  alone.reserve(first.size());
  for (const hsm::Program& program : programs) {
    for (const std::uint64_t& episode : seeds) {
      alone.push_back(marks_of(world, {&program, 1}, {&episode, 1}).front());
    }
  }
  expect_same(alone, "in a batch and alone",
              "give each episode a random generator and a state of its own");
  const sim::Recording recording = world.record(programs.front(), checked_split, seeds.front());
  trial.draws = !recording.grid.empty();
  Marks recorded = recording.metrics;
  recorded.insert(recorded.begin(), recording.score);
  expect_same({recorded}, "with and without recording", "drawing must not change the game");

  bool seeds_matter = false;
  for (std::size_t at = 0; at < first.size(); ++at) {
    seeds_matter = seeds_matter || first[at] != first[at - at % checked_seeds];
  }
  if (world.deterministic() && seeds_matter) {
    trial.warnings.emplace_back(
        "the program declares itself deterministic, but its results vary with the seed; a chart "
        "would be judged on one episode alone");
  }
  return trial;
}

}  // namespace evochart::evolve
