// A roster is the archive of MAP-Elites as users get it: the chart that holds each cell, with a
// score on test episodes.
#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "evolve/results/assessment.hpp"
#include "evolve/store/run_file.hpp"

namespace evochart::evolve {

struct Holder {
  std::array<std::uint32_t, 2> cell{};
  /// Its means on the two axes, over the episodes that confirmed it.
  std::array<double, 2> place{};
  /// Simplified exactly, and named.
  hsm::Chart chart;
  Assessment test;
  /// As the search holds it, unless it was read from stored results.
  std::optional<hsm::Chart> evolved;
};

struct Roster {
  Axes axes;
  std::vector<Holder> holders;
};

/// All that the last generation has in its cells, confirmed or not. It needs no world.
std::vector<ArchiveMember> read_archive(const RunFile& run);

/// Those of them that hold a cell and keep to the limits, in order of x and then y.
std::vector<ArchiveMember> read_holders(const RunFile& run);

/// For options that have a roster. A chart that is among `known` is not played again.
Roster score_holders(std::span<const ArchiveMember> members, const sim::World& world,
                     const Options& options, const Resources& resources,
                     std::span<const Holder> known = {});

}  // namespace evochart::evolve
