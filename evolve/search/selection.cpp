#include "evolve/search/selection.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <numeric>

namespace evochart::evolve {
namespace {

struct Repeated {
  std::int64_t value = 0;
  std::uint32_t count = 0;
};

// The lower median, with each value counted as often as it is repeated.
std::int64_t median_of(std::span<Repeated> values) {
  const auto total = [](std::span<const Repeated> part) {
    std::size_t sum = 0;
    for (const Repeated& one : part) sum += one.count;
    return sum;
  };
  for (std::size_t rank = (total(values) - 1) / 2; values.size() > 1;) {
    const std::size_t half = values.size() / 2;
    std::ranges::nth_element(values, values.begin() + static_cast<std::ptrdiff_t>(half), {},
                             &Repeated::value);
    const std::size_t below = total(values.first(half));
    values = rank < below ? values.first(half) : values.subspan(half);
    if (rank >= below) rank -= below;
  }
  return values.front().value;
}

}  // namespace

std::size_t tournament(std::size_t ranked, std::uint32_t size, sim::Random& random) {
  std::size_t best = ranked;
  for (std::uint32_t i = 0; i < size; ++i) best = std::min<std::size_t>(best, random.below(ranked));
  return best;
}

Lexicase::Lexicase(std::span<const Individual> ranked)
    : scores_(ranked.front().episode_scores.size()) {
  const auto by_scores = [&](std::uint32_t a, std::uint32_t b) {
    return ranked[a].episode_scores < ranked[b].episode_scores;
  };
  std::map<std::uint32_t, std::size_t, decltype(by_scores)> group_of(by_scores);
  for (std::uint32_t i = 0; i < ranked.size(); ++i) {
    const std::vector<std::int32_t>& own = ranked[i].episode_scores;
    if (own.size() != scores_.size()) continue;
    const auto [place, is_new] = group_of.try_emplace(i, groups_.size());
    if (is_new) {
      groups_.push_back({.best_ranked = i});
      for (std::size_t episode = 0; episode < own.size(); ++episode) {
        scores_[episode].push_back(own[episode]);
      }
    }
    ++groups_[place->second].size;
  }
  Pool everyone(groups_.size());
  std::iota(everyone.begin(), everyone.end(), 0U);
  for (std::size_t episode = 0; episode < scores_.size(); ++episode) {
    Pool pool = everyone;
    keep_best(pool, episode);
    first_pools_.emplace_back(pool.size() < everyone.size() ? pool.begin() : pool.end(),
                              pool.end());
  }
}

void Lexicase::keep_best(Pool& pool, std::size_t episode) const {
  const std::vector<std::int32_t>& scores = scores_[episode];
  const auto score = [&](std::uint32_t group) { return scores[group]; };
  const auto [worst, best] = std::ranges::minmax(pool, {}, score);
  if (score(worst) == score(best)) return;
  std::vector<Repeated> values;
  values.reserve(pool.size());
  for (const std::uint32_t group : pool) values.push_back({score(group), groups_[group].size});
  const std::int64_t median = median_of(values);
  for (Repeated& one : values) one.value = std::abs(one.value - median);
  const std::int64_t good_enough = score(best) - median_of(values);
  std::erase_if(pool, [&](std::uint32_t group) { return score(group) < good_enough; });
}

std::size_t Lexicase::pick(sim::Random& random) const {
  std::vector<std::size_t> episodes(scores_.size());
  std::iota(episodes.begin(), episodes.end(), std::size_t{0});
  Pool pool;  // empty while all are in
  const auto leader = [&] { return groups_[pool.empty() ? 0 : pool.front()]; };
  // Equals go on drawing episodes though none can part them: the rest of the stream depends on it.
  while (!episodes.empty() &&
         ((pool.empty() ? groups_.size() : pool.size()) > 1 || leader().size > 1)) {
    std::swap(random.pick(episodes), episodes.back());
    if (pool.empty()) {
      pool = first_pools_[episodes.back()];
    } else if (pool.size() > 1) {
      keep_best(pool, episodes.back());
    }
    episodes.pop_back();
  }
  return leader().best_ranked;
}

}  // namespace evochart::evolve
