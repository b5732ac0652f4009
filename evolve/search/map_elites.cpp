#include "evolve/search/map_elites.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

#include <fmt/format.h>

#include "evolve/variation/variation.hpp"

namespace evochart::evolve {
namespace {

constexpr std::array<std::string_view, 2> axis_names = {"x", "y"};

std::string axis_key(std::string_view axis, std::string_view key) {
  return fmt::format("roster.{}.{}", axis, key);
}

Axis read_axis(const sim::Settings& settings, std::string_view name, const sim::Palette& palette) {
  const std::string metric_key = axis_key(name, "metric");
  Axis axis{settings.text(metric_key), settings.number(axis_key(name, "low")),
            settings.number(axis_key(name, "high")),
            static_cast<std::uint32_t>(settings.integer(axis_key(name, "cells")))};
  sim::Texts known = measure_names(palette);
  known.insert(known.end(), {"states", "size"});
  if (axis.metric.empty()) {
    throw InputError(settings.where(axis_key(name == "x" ? "y" : "x", "metric")),
                     fmt::format("a roster has two axes; set {} as well", metric_key));
  }
  if (std::ranges::count(known, axis.metric) == 0) {
    throw InputError(settings.where(metric_key),
                     fmt::format("this world has no metric '{}'{}", axis.metric,
                                 suggestion(axis.metric, known)));
  }
  if (axis.low >= axis.high) {
    throw InputError(
        settings.where(metric_key),
        fmt::format("{} must be below {}", axis_key(name, "low"), axis_key(name, "high")));
  }
  return axis;
}

double place_on(const Axis& axis, const Individual& individual, const sim::Palette& palette) {
  const sim::Texts names = measure_names(palette);
  if (const auto found = std::ranges::find(names, axis.metric); found != names.end()) {
    return individual.tally.mean(static_cast<std::size_t>(found - names.begin()), palette);
  }
  const Genome& genome = individual.genome;
  return static_cast<double>(axis.metric == "size" ? genome.size() : genome.summary().states);
}

}  // namespace

std::vector<sim::Key> map_elites_keys() {
  std::vector<sim::Key> keys;
  for (const std::string_view axis : axis_names) {
    keys.push_back({axis_key(axis, "metric"), std::string(),
                    "a metric, `score`, `states` or `size`; naming both axes asks for a roster"});
    keys.push_back({axis_key(axis, "low"), 0.0, "where the first cell starts", -1e9, 1e9});
    keys.push_back({axis_key(axis, "high"), 1.0, "where the last cell ends", -1e9, 1e9});
    keys.push_back({axis_key(axis, "cells"), std::int64_t{6}, "cells along this axis", 1, 32});
  }
  return keys;
}

std::optional<Axes> read_map_elites(const sim::Settings& settings, const sim::Palette& palette) {
  if (settings.text("roster.x.metric").empty() && settings.text("roster.y.metric").empty()) {
    return std::nullopt;
  }
  return Axes{read_axis(settings, "x", palette), read_axis(settings, "y", palette)};
}

bool is_confirmed(const ArchiveMember& member) {
  return member.exact || member.rounds >= rounds_to_confirm;
}

std::vector<std::size_t> due_for_scoring(const std::vector<ArchiveMember>& archive,
                                         std::size_t count) {
  std::vector<std::size_t> challengers;
  std::vector<std::size_t> holders;
  for (std::size_t i = 0; i < archive.size(); ++i) {
    if (!archive[i].exact) (is_confirmed(archive[i]) ? holders : challengers).push_back(i);
  }
  // The challengers nearest to a verdict, and the holders that are least certain.
  const auto rounds = [&](std::size_t i) { return archive[i].rounds; };
  std::ranges::stable_sort(challengers, std::greater{}, rounds);
  std::ranges::stable_sort(holders, std::less{}, rounds);
  std::vector<std::size_t> due;
  for (std::size_t i = 0; i < std::max(challengers.size(), holders.size()); ++i) {
    if (i < challengers.size()) due.push_back(challengers[i]);
    if (i < holders.size()) due.push_back(holders[i]);
  }
  due.resize(std::min(due.size(), count));
  return due;
}

void locate(ArchiveMember& member, const Axes& axes, const sim::Palette& palette) {
  for (std::size_t i = 0; i < axes.size(); ++i) {
    const Axis& axis = axes[i];
    member.place[i] = place_on(axis, member.individual, palette);
    const double cell =
        std::floor((member.place[i] - axis.low) * axis.cells / (axis.high - axis.low));
    member.cell[i] = static_cast<std::uint32_t>(std::clamp(cell, 0.0, axis.cells - 1.0));
  }
}

void thin(std::vector<ArchiveMember>& archive) {
  // In each cell the confirmed come first, best first. A challenger under way comes before a fresh
  // one, which would otherwise keep pushing it out by luck.
  std::ranges::stable_sort(archive, {}, [](const ArchiveMember& member) {
    const std::uint32_t to_go = is_confirmed(member) ? 0 : rounds_to_confirm - member.rounds;
    return std::tuple(member.cell, to_go, member.individual.shortfall, -member.individual.fitness);
  });
  std::vector<ArchiveMember> kept;
  for (ArchiveMember& member : archive) {
    if (!kept.empty() && kept.back().cell == member.cell) {
      const ArchiveMember& rival = kept.back();
      if (!is_confirmed(rival) || member.individual.standing() <= rival.individual.standing())
        continue;
    }
    kept.push_back(std::move(member));
  }
  archive = std::move(kept);
}

}  // namespace evochart::evolve
