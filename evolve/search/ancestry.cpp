#include "evolve/search/ancestry.hpp"

#include <algorithm>

namespace evochart::evolve {
namespace {

// Past this many unreported charts for each living one, all are reported, to keep checkpoints
// small.
constexpr std::size_t longest_unreported_lines = 32;

}  // namespace

void keep_ends_of_lines(const std::map<std::int64_t, Birth>& births, const Individual& best,
                        SearchState& state) {
  const auto keep = [&](const Individual& one) {
    const auto born = births.find(one.id);
    if (born == births.end()) return;
    Birth birth = born->second;
    birth.changes.clear();
    for (auto link = born; link != births.end(); link = births.find(birth.parent)) {
      birth.changes.insert(birth.changes.end(), link->second.changes.rbegin(),
                           link->second.changes.rend());
      birth.parent = link->second.parent;
    }
    std::ranges::reverse(birth.changes);
    state.unreported.emplace(one.id, std::move(birth));
  };
  for_each_individual(state, keep);
  keep(best);
}

std::vector<Ancestor> report_ancestors(std::int64_t best, std::uint32_t population,
                                       SearchState& state) {
  const auto take_line = [&](std::int64_t id, const auto& keep) {
    for (auto node = state.unreported.extract(id); !node.empty();
         node = state.unreported.extract(id)) {
      id = node.mapped().parent;
      keep(std::move(node));
    }
  };
  std::vector<Ancestor> reported;
  const auto report = [&](auto node) {
    Birth& birth = node.mapped();
    reported.push_back({node.key(), birth.parent, birth.generation, birth.score,
                        std::move(birth.changes), birth.genome.chart()});
  };
  take_line(best, report);
  std::map<std::int64_t, Birth> living;
  for_each_individual(state, [&](const Individual& one) {
    take_line(one.id, [&](auto node) { living.insert(std::move(node)); });
  });
  if (living.size() > longest_unreported_lines * (population + state.archive.size())) {
    while (!living.empty()) report(living.extract(living.begin()));
  }
  state.unreported = std::move(living);
  return reported;
}

}  // namespace evochart::evolve
