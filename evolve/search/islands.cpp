#include "evolve/search/islands.hpp"

#include <algorithm>

namespace evochart::evolve {

// All played the same episodes, so a migrant's fitness ranks it among its hosts.
void migrate(std::vector<Island>& islands) {
  std::vector<std::optional<Individual>> migrants;
  migrants.reserve(islands.size());
  for (const Island& island : islands) {
    migrants.push_back(island.members.empty() ? std::nullopt
                                              : std::optional(island.members.front()));
  }
  for (std::size_t from = 0; from < islands.size(); ++from) {
    std::vector<Individual>& hosts = islands[(from + 1) % islands.size()].members;
    const std::optional<Individual>& migrant = migrants[from];
    if (!migrant || hosts.empty() || std::ranges::count(hosts, migrant->id, &Individual::id) > 0) {
      continue;
    }
    const auto is_worse = [&](const Individual& host) {
      return host.standing() < migrant->standing();
    };
    if (hosts.size() > 1) hosts.pop_back();
    hosts.insert(std::ranges::find_if(hosts, is_worse), *migrant);
  }
}

std::uint32_t island_size(std::uint32_t island, const Options& options) {
  return (options.population + options.islands - 1 - island) / options.islands;
}

void conform_islands(std::vector<Island>& islands, const Options& options) {
  if (islands.size() != options.islands) {
    std::vector<Individual> everyone;
    for (Island& island : islands) std::ranges::move(island.members, std::back_inserter(everyone));
    std::ranges::stable_sort(everyone, std::greater{}, &Individual::standing);
    islands.assign(options.islands, {});
    for (std::size_t i = 0; i < everyone.size(); ++i) {
      islands[i % islands.size()].members.push_back(std::move(everyone[i]));
    }
  }
  for (Island& island : islands) {
    std::erase_if(island.members,
                  [&](const Individual& one) { return !admits(options, one.genome.chart()); });
  }
}

void restart_stale(std::vector<Island>& islands, std::uint32_t patience) {
  for (Island& island : islands) {
    if (patience > 0 && island.stale_generations >= patience) island = {};
  }
}

void replace_members(Island& island, std::vector<Individual> members) {
  island.members = std::move(members);
  ++island.stale_generations;
  if (island.members.empty() ||
      (island.record && island.members.front().standing() <= *island.record)) {
    return;
  }
  island.record = island.members.front().standing();
  island.stale_generations = 0;
}

}  // namespace evochart::evolve
