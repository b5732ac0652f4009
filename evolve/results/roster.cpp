#include "evolve/results/roster.hpp"

#include <algorithm>

#include "evolve/results/presentation.hpp"

namespace evochart::evolve {

std::vector<ArchiveMember> read_archive(const RunFile& run) {
  const auto checkpoint = run.last_checkpoint();
  if (!checkpoint) return {};
  return read_state(checkpoint->state, run_file_in(run.folder())).archive;
}

std::vector<ArchiveMember> read_holders(const RunFile& run) {
  std::vector<ArchiveMember> members = read_archive(run);
  std::erase_if(members, [](const auto& member) {
    return !is_confirmed(member) || member.individual.shortfall > 0;
  });
  return members;
}

Roster score_holders(std::span<const ArchiveMember> members, const sim::World& world,
                     const Options& options, const Resources& resources,
                     std::span<const Holder> known) {
  const Axes& axes = options.map_elites.value();
  std::vector<Holder> holders;
  for (const ArchiveMember& member : members) {
    // A fork to a smaller grid has its source's cells until it has made a generation.
    if (member.cell[0] >= axes[0].cells || member.cell[1] >= axes[1].cells) continue;
    const hsm::Chart evolved = member.individual.genome.chart();
    const auto same =
        std::ranges::find_if(known, [&](const Holder& one) { return one.evolved == evolved; });
    if (same != known.end()) {
      holders.push_back({member.cell, member.place, same->chart, same->test, evolved});
      continue;
    }
    const hsm::Chart chart = presentation_of(world.palette(), options).readable(evolved);
    holders.push_back(
        {member.cell, member.place, chart, test_chart(chart, world, options, resources), evolved});
  }
  return {axes, std::move(holders)};
}

}  // namespace evochart::evolve
