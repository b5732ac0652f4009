// Makes outlines, and places them where Tiled draws them.
#pragma once

#include <cstdint>
#include <utility>

#include "sim/maps/tiled/level.hpp"

namespace evochart::sim::tiled {

/// Each has its bounds' top left at `corner`. Without a size, it is a point.
Outline rectangle(Pixel corner, Pixel size);
Outline ellipse(Pixel corner, Pixel size);
Outline capsule(Pixel corner, Pixel size);

/// The top left and the bottom right.
std::pair<Pixel, Pixel> bounds_of(const Outline& outline);

/// Turned clockwise about (0, 0), then moved.
Outline placed(Outline outline, Pixel position, double degrees = 0);

/// Where Tiled draws a tile's image: scaled, offset and flipped.
class TileImage {
 public:
  /// On a tile layer, in the cell whose top left is at `corner`.
  static TileImage in_cell(const TileUse& tile, Pixel cell, Pixel corner);
  /// About a tile object's position, and not yet turned. A side of 0 is the tile's own.
  static TileImage of_object(const TileUse& tile, Pixel cell, Pixel size);

  /// Takes a shape from the top left of the image to where it is drawn.
  Outline carry(Outline shape) const;
  Outline outline() const { return carry(rectangle({}, native_)); }

 private:
  TileImage(const TileUse& tile, Pixel cell);
  void fit(Pixel corner, Pixel size);

  const Tileset& tileset_;
  std::uint32_t gid_;
  Pixel native_;
  Pixel middle_;
  Pixel scale_;
};

}  // namespace evochart::sim::tiled
