// Finds the cells of a level's grid that a shape covers, given its outline in pixels.
#pragma once

#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// Two cells of a level that share a side, the left or upper one first.
using Edge = std::pair<std::size_t, std::size_t>;

/// Turns outlines into indices of a level's cells. It counts its work over all calls, and throws
/// InputError past a limit.
class Raster {
 public:
  explicit Raster(const Level& level) : level_(level) {}

  /// Takes Tiled's coordinates. Nothing for a cell outside the map.
  std::optional<std::size_t> index(double column, double row) const;

  /// The cells whose centres a closed outline holds, or that an open one passes through.
  std::vector<std::size_t> covered(const Outline& outline);
  /// The edges that an open outline runs along, where it passes through no cell.
  std::vector<Edge> edges_under(const Outline& outline);
  /// Whether an open outline passes through cells while it keeps close to their edges.
  bool hugs_an_edge(const Outline& outline) const;
  /// What a tile's collision shape covers. A closed one always blocks the cells along its middle.
  std::vector<std::size_t> blocked(const Outline& shape);
  /// What an outline covers, or if that is nothing, the cell at its middle.
  std::vector<std::size_t> touched(const Outline& outline);

 private:
  void spend(double steps);
  /// A line's ends in cells, moved onto the edges that they were meant to be on.
  std::pair<Pixel, Pixel> in_cells(Pixel from, Pixel to, double tolerance) const;
  std::vector<std::size_t> inside(const std::vector<Pixel>& points);
  std::vector<std::size_t> along(const std::vector<Pixel>& points, double tolerance);

  const Level& level_;
  double spent_ = 0;
};

}  // namespace evochart::sim::tiled
