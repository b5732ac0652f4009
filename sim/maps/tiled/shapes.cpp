#include "sim/maps/tiled/shapes.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/maps/tiled/angles.hpp"

namespace evochart::sim::tiled {
namespace {

constexpr int ellipse_sides = 128;

// So that rounding errors do not carry an edge just over a cell's border.
double snapped(double pixels) { return std::round(pixels * 4096) / 4096; }

const Tileset& tileset_of(const TileUse& tile) {
  static const Tileset unknown;
  return tile.tileset != nullptr ? *tile.tileset : unknown;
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
    const auto [cosine, sine] = direction_at(360.0 * side / ellipse_sides);
    outline.points.push_back(
        {corner.x + size.x * (1 + cosine) / 2, corner.y + size.y * (1 + sine) / 2});
  }
  return outline;
}

Outline capsule(Pixel corner, Pixel size) {
  const double radius = std::min(std::abs(size.x), std::abs(size.y)) / 2;
  if (radius == 0) return rectangle(corner, size);
  // A circle, with its halves moved apart along the longer side.
  const Pixel reach{std::abs(size.x) / 2 - radius, std::abs(size.y) / 2 - radius};
  Outline outline{.closed = true};
  for (int quarter = 0; quarter < 4; ++quarter) {
    const Pixel centre{corner.x + size.x / 2 + (quarter % 3 == 0 ? reach.x : -reach.x),
                       corner.y + size.y / 2 + (quarter < 2 ? reach.y : -reach.y)};
    constexpr int corners = ellipse_sides / 4;
    for (int at = 0; at < corners; ++at) {
      const auto [cosine, sine] = direction_at((quarter + at / (corners - 1.0)) * 90);
      outline.points.push_back({centre.x + radius * cosine, centre.y + radius * sine});
    }
  }
  return outline;
}

std::pair<Pixel, Pixel> bounds_of(const Outline& outline) {
  const auto [left, right] = std::ranges::minmax(outline.points, {}, &Pixel::x);
  const auto [top, bottom] = std::ranges::minmax(outline.points, {}, &Pixel::y);
  return {{left.x, top.y}, {right.x, bottom.y}};
}

Outline placed(Outline outline, Pixel position, double degrees) {
  const auto [cosine, sine] = direction_at(degrees);
  for (Pixel& point : outline.points) {
    point = {snapped(position.x + point.x * cosine - point.y * sine),
             snapped(position.y + point.x * sine + point.y * cosine)};
  }
  return outline;
}

TileImage::TileImage(const TileUse& tile, Pixel cell)
    : tileset_(tileset_of(tile)), gid_(tile.gid), native_(cell) {
  if (tile.tileset != nullptr)
    native_ = tile.kind != nullptr ? tile.kind->size : tileset_.tile_size;
  native_ = {std::max(native_.x, 1.0), std::max(native_.y, 1.0)};
}

TileImage TileImage::in_cell(const TileUse& tile, Pixel cell, Pixel corner) {
  TileImage image(tile, cell);
  // An image of any size stands on its cell's bottom left corner.
  const Pixel size = image.tileset_.fills_cell ? cell : image.native_;
  image.fit({corner.x, corner.y + cell.y - size.y}, size);
  return image;
}

TileImage TileImage::of_object(const TileUse& tile, Pixel cell, Pixel size) {
  TileImage image(tile, cell);
  if (size.x == 0) size.x = image.native_.x;
  if (size.y == 0) size.y = image.native_.y;
  const Pixel anchor = image.tileset_.anchor;
  image.fit({-anchor.x * size.x, -anchor.y * size.y}, size);
  return image;
}

void TileImage::fit(Pixel corner, Pixel size) {
  scale_ = {size.x / native_.x, size.y / native_.y};
  if (tileset_.keeps_aspect) scale_.x = scale_.y = std::min(scale_.x, scale_.y);
  // With its sides swapped, the image keeps its bottom left corner.
  const double shift = (gid_ & flipped_diagonally) != 0 ? (size.y - size.x) / 2 : 0;
  middle_ = {corner.x + size.x / 2 + tileset_.offset.x * scale_.x + shift,
             corner.y + size.y / 2 + tileset_.offset.y * scale_.y + shift};
}

Outline TileImage::carry(Outline shape) const {
  for (Pixel& point : shape.points) {
    Pixel away{(point.x - native_.x / 2) * scale_.x, (point.y - native_.y / 2) * scale_.y};
    if ((gid_ & flipped_diagonally) != 0) std::swap(away.x, away.y);
    if ((gid_ & flipped_across) != 0) away.x = -away.x;
    if ((gid_ & flipped_down) != 0) away.y = -away.y;
    point = {snapped(middle_.x + away.x), snapped(middle_.y + away.y)};
  }
  return shape;
}

}  // namespace evochart::sim::tiled
