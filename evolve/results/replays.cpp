#include "evolve/results/replays.hpp"

#include <algorithm>
#include <numeric>

#include "evolve/scoring/scorer.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

// So many episodes are scored, and so many of those recorded: only a recording tells how one ends.
constexpr std::uint32_t most_ranked_episodes = 64;
constexpr std::uint32_t most_recorded_episodes = 16;

// The best comes first.
std::vector<std::uint32_t> ranked_episodes(const sim::World& world, const hsm::Chart& chart,
                                           std::uint64_t test_seed, std::uint32_t count) {
  const std::uint32_t scenarios = sim::scenario_count(world);
  std::vector<std::vector<std::uint64_t>> seeds(std::min(scenarios, count));
  for (std::uint32_t number = 0; number < count; ++number) {
    seeds[number % scenarios].push_back(TestEpisode(world, test_seed, number).seed);
  }
  std::vector<Scores> scores;
  for (const std::vector<std::uint64_t>& own : seeds) {
    Scorer scorer(sim::scenario_at(world, scores.size()), hsm::Engine::table, {.threads = 1},
                  {.needs_conduct = false});
    scores.push_back(scorer.play({&chart, 1}, sim::Split::test, own));
  }
  std::vector<std::uint32_t> ranking(count);
  std::iota(ranking.begin(), ranking.end(), 0U);
  std::ranges::stable_sort(ranking, std::greater{}, [&](std::uint32_t number) {
    return scores[number % scenarios].by_episode(0, number / scenarios);
  });
  return ranking;
}

// The episodes that end in one way. Some worlds give no outcome, so the score counts too.
struct Ending {
  std::string outcome;
  bool scores_high = false;
  std::vector<std::uint32_t> episodes;
  std::size_t chosen = 1;
};

// Records episodes at even steps from the best to the worst, both of which are among them.
std::vector<Ending> endings_of(const sim::World& world, const hsm::Chart& chart,
                               std::uint64_t test_seed, std::uint32_t among) {
  const std::vector<std::uint32_t> ranking =
      ranked_episodes(world, chart, test_seed, std::min(among, most_ranked_episodes));
  const std::size_t count = std::min(among, most_recorded_episodes);
  const hsm::Program program(chart, hsm::Engine::reference);
  struct Ended {
    std::uint32_t number = 0;
    std::string outcome;
    double score = 0;
  };
  std::vector<Ended> recorded;
  for (std::size_t at = 0; at < count; ++at) {
    const std::uint32_t number = ranking[at * (ranking.size() - 1) / (count - 1)];
    const TestEpisode episode(world, test_seed, number);
    sim::Recording recording = episode.world.record(program, sim::Split::test, episode.seed);
    recorded.push_back(
        {number, std::move(recording.outcome), static_cast<double>(recording.score)});
  }
  const double middle = std::midpoint(recorded.front().score, recorded.back().score);
  std::vector<Ending> endings;
  for (const Ended& ended : recorded) {
    const bool scores_high = ended.score > middle;
    auto ending = std::ranges::find_if(endings, [&](const Ending& known) {
      return known.outcome == ended.outcome && known.scores_high == scores_high;
    });
    if (ending == endings.end()) ending = endings.insert(ending, {ended.outcome, scores_high});
    ending->episodes.push_back(ended.number);
  }
  return endings;
}

}  // namespace

TestEpisode::TestEpisode(const sim::World& whole, std::uint64_t test_seed, std::uint32_t number)
    : world(sim::scenario_at(whole, number)),
      seed(episode_seeds(test_seed, sim::Split::test, 1, 0, number).front()) {
  const std::span<const sim::Scenario> all = sim::scenarios_of(whole);
  if (!all.empty()) remark = " (" + sim::scenario_label(all[number % all.size()].values) + ")";
}

sim::Recording record_test_episode(const sim::World& world, const hsm::Program& program,
                                   std::uint64_t test_seed, std::uint32_t number) {
  const TestEpisode episode(world, test_seed, number);
  sim::Recording recording = episode.world.record(program, sim::Split::test, episode.seed);
  recording.outcome += episode.remark;
  return recording;
}

std::uint32_t good_episode(const sim::World& world, const hsm::Chart& chart,
                           std::uint64_t test_seed) {
  if (world.deterministic()) return 0;
  return ranked_episodes(world, chart, test_seed, most_ranked_episodes)[most_ranked_episodes / 8];
}

std::vector<std::uint32_t> choose_episodes(const sim::World& world, const hsm::Chart& chart,
                                           std::uint64_t test_seed, std::uint32_t among,
                                           std::uint32_t count) {
  if (world.deterministic() || among == 1) {
    std::vector<std::uint32_t> each(std::clamp(count, 1U, sim::scenario_count(world)));
    std::iota(each.begin(), each.end(), 0U);
    return each;
  }
  std::vector<Ending> endings = endings_of(world, chart, test_seed, among);
  count = std::clamp(count, 1U, std::min(among, most_recorded_episodes));
  // If there are too many, a second ending with one outcome goes first, and then the rarest. The
  // best and the worst stay.
  while (endings.size() > count) {
    const auto last = endings.size() > 2 ? endings.end() - 1 : endings.end();
    endings.erase(std::ranges::min_element(endings.begin() + 1, last, {}, [&](const Ending& one) {
      const bool alone = std::ranges::count(endings, one.outcome, &Ending::outcome) == 1;
      return std::pair(alone, one.episodes.size());
    }));
  }
  for (std::size_t seats = endings.size(); seats < count; ++seats) {
    ++std::ranges::max_element(endings, {}, [](const Ending& one) {
        return static_cast<double>(one.episodes.size()) / static_cast<double>(one.chosen);
      })->chosen;
  }
  std::vector<std::uint32_t> chosen;
  for (const Ending& ending : endings) {
    for (std::size_t at = 0; at < ending.chosen; ++at) {
      chosen.push_back(
          ending.episodes[(2 * at + 1) * ending.episodes.size() / (2 * ending.chosen)]);
    }
  }
  return chosen;
}

}  // namespace evochart::evolve
