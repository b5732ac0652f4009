#include "sim/maps/tiled/raster.hpp"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "sim/maps/tiled/shapes.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr double max_raster_steps = 1e8;
// As shares of a cell: a line or an end this near an edge was meant to be on it, and a line whose
// middle is this near may have been.
constexpr double line_tolerance = 1.0 / 5;
constexpr double end_tolerance = 1.0 / 16;
constexpr double doubtful_distance = 1.0 / 3;

// The first of `count` cells from `first` whose centre is at or past a place.
int first_centre_from(double pixels, double cell, int first, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(pixels / cell - 0.5), first, first + count));
}

// These take places in cells.
bool is_on_edge(double from, double to) { return from == to && from == std::floor(from); }
bool runs_on_edge(Pixel from, Pixel to) {
  return is_on_edge(from.x, to.x) || is_on_edge(from.y, to.y);
}

}  // namespace

std::optional<std::size_t> Raster::index(double column, double row) const {
  const Area& area = level_.area;
  const double x = std::floor(column) - area.x;
  const double y = std::floor(row) - area.y;
  if (x < 0 || y < 0 || x >= area.width || y >= area.height) return std::nullopt;
  return static_cast<std::size_t>(y * area.width + x);
}

void Raster::spend(double steps) {
  spent_ += steps;
  if (spent_ <= max_raster_steps) return;
  throw InputError({level_.file},
                   fmt::format("the map's shapes are too many and too large: together they may "
                               "have {:.0f} corners and covered cells; use fewer, or "
                               "draw the walls on a tile layer",
                               max_raster_steps));
}

std::vector<std::size_t> Raster::inside(const std::vector<Pixel>& points) {
  const Area& area = level_.area;
  const Pixel cell = level_.cell;
  const auto [top, bottom] = std::ranges::minmax(points, {}, &Pixel::y);
  const int end_row = first_centre_from(bottom.y, cell.y, area.y, area.height);
  std::vector<std::size_t> cells;
  std::vector<int> crossings;
  for (int row = first_centre_from(top.y, cell.y, area.y, area.height); row < end_row; ++row) {
    const double y = (row + 0.5) * cell.y;
    crossings.clear();
    Pixel from = points.back();
    for (const Pixel to : points) {
      if ((from.y <= y) != (to.y <= y)) {
        const double x = from.x + (y - from.y) / (to.y - from.y) * (to.x - from.x);
        crossings.push_back(first_centre_from(x, cell.x, area.x, area.width));
      }
      from = to;
    }
    std::ranges::sort(crossings);
    const std::size_t before = cells.size();
    for (std::size_t pair = 0; pair + 1 < crossings.size(); pair += 2) {
      for (int column = crossings[pair]; column < crossings[pair + 1]; ++column) {
        cells.push_back(static_cast<std::size_t>((row - area.y) * area.width + column - area.x));
      }
    }
    spend(static_cast<double>(points.size() + 8 * crossings.size() + cells.size() - before));
  }
  return cells;
}

std::pair<Pixel, Pixel> Raster::in_cells(Pixel from, Pixel to, double tolerance) const {
  const auto snapped = [&](double reach) {
    const auto snap = [&](double cells) {
      return std::abs(cells - std::round(cells)) <= reach ? std::round(cells) : cells;
    };
    const Pixel cell = level_.cell;
    return std::pair(Pixel{snap(from.x / cell.x), snap(from.y / cell.y)},
                     Pixel{snap(to.x / cell.x), snap(to.y / cell.y)});
  };
  const auto line = snapped(tolerance);
  return runs_on_edge(line.first, line.second) ? line : snapped(end_tolerance);
}

bool Raster::hugs_an_edge(const Outline& outline) const {
  const auto hugs = [](double from, double to, double length) {
    const double edge = std::round(from);
    return edge == std::round(to) && std::abs((from + to) / 2 - edge) < doubtful_distance &&
           std::abs(length) >= std::max(1.0, 2 * std::abs(to - from));
  };
  for (std::size_t at = 1; !outline.closed && at < outline.points.size(); ++at) {
    const auto [from, to] = in_cells(outline.points[at - 1], outline.points[at], line_tolerance);
    if (runs_on_edge(from, to)) continue;
    if (hugs(from.x, to.x, to.y - from.y) || hugs(from.y, to.y, to.x - from.x)) return true;
  }
  return false;
}

// Cells that meet at a corner are wall enough, as moves are to four neighbours.
std::vector<std::size_t> Raster::along(const std::vector<Pixel>& points, double tolerance) {
  // Each sample lies a little way into the line, so that none is in a cell that it only touches.
  constexpr double inset = 1e-4;
  std::vector<std::size_t> cells;
  for (std::size_t at = 1; at < points.size(); ++at) {
    const auto [from, to] = in_cells(points[at - 1], points[at], tolerance);
    const Pixel way{to.x - from.x, to.y - from.y};
    const double steps = std::ceil(2 * std::max({std::abs(way.x), std::abs(way.y), 0.5}));
    spend(8 * steps);
    if (runs_on_edge(from, to)) continue;
    for (int step = 0; step <= static_cast<int>(steps); ++step) {
      const double share = std::min(step + inset, steps - inset) / steps;
      const auto cell = index(from.x + way.x * share, from.y + way.y * share);
      if (cell && (cells.empty() || cells.back() != *cell)) cells.push_back(*cell);
    }
  }
  return cells;
}

std::vector<Edge> Raster::edges_under(const Outline& outline) {
  std::vector<Edge> edges;
  for (std::size_t at = 1; !outline.closed && at < outline.points.size(); ++at) {
    const auto [from, to] = in_cells(outline.points[at - 1], outline.points[at], line_tolerance);
    if (!runs_on_edge(from, to)) continue;
    const Pixel way = is_on_edge(from.x, to.x) ? Pixel{0, 1} : Pixel{1, 0};
    const Pixel first{std::floor(std::min(from.x, to.x)), std::floor(std::min(from.y, to.y))};
    const double length = way.x * (std::ceil(std::max(from.x, to.x)) - first.x) +
                          way.y * (std::ceil(std::max(from.y, to.y)) - first.y);
    spend(8 * length);
    for (int step = 0; step < static_cast<int>(length); ++step) {
      const Pixel cell{first.x + way.x * step, first.y + way.y * step};
      const auto before = index(cell.x - way.y, cell.y - way.x);
      const auto after = index(cell.x, cell.y);
      if (before && after) edges.emplace_back(*before, *after);
    }
  }
  return edges;
}

std::vector<std::size_t> Raster::covered(const Outline& outline) {
  spend(static_cast<double>(outline.points.size()));
  return outline.closed ? inside(outline.points) : along(outline.points, line_tolerance);
}

std::vector<std::size_t> Raster::blocked(const Outline& shape) {
  // A line just inside a tile, such as a fence, blocks that tile.
  if (!shape.closed) return along(shape.points, end_tolerance);
  std::vector<std::size_t> cells = covered(shape);
  if (!cells.empty()) return cells;
  // A fence between two rows of centres is widened to the row at its middle; so for columns.
  auto [least, most] = bounds_of(shape);
  const auto widen = [](double& from, double& to, double cell) {
    if (std::ceil(from / cell - 0.5) < std::ceil(to / cell - 0.5)) return false;
    from = std::floor((from + to) / 2 / cell) * cell;
    to = from + cell;
    return true;
  };
  const bool is_narrow = widen(least.x, most.x, level_.cell.x);
  const bool is_low = widen(least.y, most.y, level_.cell.y);
  if (!is_narrow && !is_low) return touched(shape);
  return covered(rectangle(least, {most.x - least.x, most.y - least.y}));
}

std::vector<std::size_t> Raster::touched(const Outline& outline) {
  std::vector<std::size_t> cells = covered(outline);
  if (!cells.empty()) return cells;
  const auto [least, most] = bounds_of(outline);
  if (const auto middle =
          index((least.x + most.x) / 2 / level_.cell.x, (least.y + most.y) / 2 / level_.cell.y)) {
    cells.push_back(*middle);
  }
  return cells;
}

}  // namespace evochart::sim::tiled
