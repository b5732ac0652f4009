#include "sim/maps/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include <fmt/format.h>

namespace evochart::sim::tiled {
namespace {

constexpr int ellipse_sides = 128;
constexpr double max_raster_steps = 1e8;

// Hides the last bits of sin and cos, which differ between machines and miss right angles.
double snapped(double pixels) { return std::round(pixels * 4096) / 4096; }

// The first of `count` cells from `first` whose centre is at or past a place.
int first_centre_from(double pixels, double cell, int first, int count) {
  return static_cast<int>(std::clamp<double>(std::ceil(pixels / cell - 0.5), first, first + count));
}

}  // namespace

Outline rectangle(Pixel corner, Pixel size) {
  if (size.x == 0 && size.y == 0) return {{corner}};
  const Pixel far{corner.x + size.x, corner.y + size.y};
  return {{corner, {far.x, corner.y}, far, {corner.x, far.y}}, true};
}

Outline ellipse(Pixel corner, Pixel size) {
  if (size.x == 0 && size.y == 0) return {{corner}};
  Outline outline{.closed = true};
  for (int side = 0; side < ellipse_sides; ++side) {
    const double angle = 2 * std::numbers::pi * side / ellipse_sides;
    outline.points.push_back({corner.x + size.x * (1 + std::cos(angle)) / 2,
                              corner.y + size.y * (1 + std::sin(angle)) / 2});
  }
  return outline;
}

Outline placed(Outline outline, Pixel position, double degrees) {
  const double sine = std::sin(degrees * std::numbers::pi / 180);
  const double cosine = std::cos(degrees * std::numbers::pi / 180);
  for (Pixel& point : outline.points) {
    point = {snapped(position.x + point.x * cosine - point.y * sine),
             snapped(position.y + point.x * sine + point.y * cosine)};
  }
  return outline;
}

Outline in_image(Outline shape, std::uint32_t gid, Pixel native, Pixel corner, Pixel size) {
  for (Pixel& point : shape.points) {
    Pixel share{point.x / std::max(native.x, 1.0), point.y / std::max(native.y, 1.0)};
    if ((gid & flipped_diagonally) != 0) std::swap(share.x, share.y);
    if ((gid & flipped_across) != 0) share.x = 1 - share.x;
    if ((gid & flipped_down) != 0) share.y = 1 - share.y;
    point = {snapped(corner.x + share.x * size.x), snapped(corner.y + share.y * size.y)};
  }
  return shape;
}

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

// Cells that meet at a corner are wall enough, as moves are to four neighbours.
std::vector<std::size_t> Raster::along(const std::vector<Pixel>& points) {
  std::vector<std::size_t> cells;
  for (std::size_t at = 1; at < points.size(); ++at) {
    const Pixel from{points[at - 1].x / level_.cell.x, points[at - 1].y / level_.cell.y};
    const Pixel way{points[at].x / level_.cell.x - from.x, points[at].y / level_.cell.y - from.y};
    const double steps = std::ceil(2 * std::max({std::abs(way.x), std::abs(way.y), 0.5}));
    spend(8 * steps);
    for (int step = 0; step <= static_cast<int>(steps); ++step) {
      const auto cell = index(from.x + way.x * step / steps, from.y + way.y * step / steps);
      if (cell && (cells.empty() || cells.back() != *cell)) cells.push_back(*cell);
    }
  }
  return cells;
}

std::vector<std::size_t> Raster::covered(const Outline& outline) {
  spend(static_cast<double>(outline.points.size()));
  return outline.closed ? inside(outline.points) : along(outline.points);
}

std::vector<std::size_t> Raster::touched(const Outline& outline) {
  std::vector<std::size_t> cells = covered(outline);
  if (!cells.empty()) return cells;
  const auto [left, right] = std::ranges::minmax(outline.points, {}, &Pixel::x);
  const auto [top, bottom] = std::ranges::minmax(outline.points, {}, &Pixel::y);
  if (const auto middle =
          index((left.x + right.x) / 2 / level_.cell.x, (top.y + bottom.y) / 2 / level_.cell.y)) {
    cells.push_back(*middle);
  }
  return cells;
}

}  // namespace evochart::sim::tiled
