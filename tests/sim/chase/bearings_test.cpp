#include <array>
#include <set>

#include "sim/chase/bearing_table.hpp"
#include "sim/chase/level.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim::chase {
namespace {

constexpr Rules short_sighted{.coins = 3,
                              .sight = 5,
                              .near_steps = 6,
                              .start_steps = 12,
                              .range_steps = 4,
                              .crouch_seen_steps = 2};

Map scattered_walls(std::uint64_t seed) {
  Random random(seed, Purpose::map);
  Map map{.width = 12, .height = 9};
  for (int i = 0; i < 12 * 9; ++i) {
    map.tiles.push_back(random.chance(0.25) ? Tile::wall : Tile::floor);
  }
  return map;
}

// Floyd and Warshall's algorithm, which shares nothing with the searches under test.
std::vector<std::vector<int>> all_path_lengths(const Grid& grid) {
  std::vector lengths(grid.size(), std::vector<int>(grid.size(), 9999));
  for (Cell a = 0; a < grid.size(); ++a) {
    for (Cell b = 0; b < grid.size(); ++b) {
      if (grid.open_steps(a, b) <= 1) lengths[a][b] = grid.open_steps(a, b);
    }
  }
  for (Cell via = 0; via < grid.size(); ++via) {
    for (std::vector<int>& from : lengths) {
      for (Cell b = 0; b < grid.size(); ++b) {
        from[b] = std::min(from[b], from[via] + lengths[via][b]);
      }
    }
  }
  return lengths;
}

// Whether the Bresenham line from the lower-numbered cell to the other meets no wall and slips
// between no two that touch at a corner.
bool line_is_clear(const Grid& grid, Cell a, Cell b) {
  Point at = grid.place(std::min(a, b));
  const Point end = grid.place(std::max(a, b));
  const int across = std::abs(end.x - at.x);
  const int down = end.y - at.y;
  const int sideways = end.x < at.x ? -1 : 1;
  const auto is_wall = [&](int x, int y) { return !grid.map().is_passable(x, y); };
  for (int error = across - down; at != end;) {
    const Point from = at;
    const int doubled = 2 * error;
    if (doubled > -down) {
      error -= down;
      at.x += sideways;
    }
    if (doubled < across) {
      error += across;
      ++at.y;
    }
    if (is_wall(at.x, at.y) || (is_wall(from.x, at.y) && is_wall(at.x, from.y))) return false;
  }
  return true;
}

// Its senses, then its steps towards, away and into hiding.
using Bearing = std::array<unsigned, 4>;

std::vector<Bearing> row_by_definition(const Grid& grid, const Rules& rules,
                                       const std::vector<std::vector<int>>& lengths, Cell target) {
  const std::vector<int>& steps = lengths[target];
  const auto visible = [&](Cell cell) {
    const int dx = grid.place(cell).x - grid.place(target).x;
    const int dy = grid.place(cell).y - grid.place(target).y;
    return dx * dx + dy * dy <= rules.sight * rules.sight && line_is_clear(grid, cell, target);
  };
  std::vector<int> to_cover(grid.size(), 9999);
  for (Cell hidden = 0; hidden < grid.size(); ++hidden) {
    if (visible(hidden)) continue;
    for (Cell c = 0; c < grid.size(); ++c) to_cover[c] = std::min(to_cover[c], lengths[hidden][c]);
  }
  std::vector<Bearing> row;
  for (Cell cell = 0; cell < grid.size(); ++cell) {
    const auto first = [&](const std::vector<int>& values, int sign) {
      for (Step step = 1; step < step_count; ++step) {
        if (sign * (values[grid.after(cell, step)] - values[cell]) > 0) return step;
      }
      return stay;
    };
    const unsigned senses =
        (visible(cell) ? visible_bit : 0) | (steps[cell] <= rules.near_steps ? nearby_bit : 0);
    // The rules take this for the length of the path.
    if (visible(cell)) {
      EXPECT_EQ(steps[cell], grid.open_steps(cell, target));
    }
    row.push_back({senses, first(steps, -1), first(steps, 1), first(to_cover, -1)});
  }
  return row;
}

TEST(Bearings, MatchTheirDefinitions) {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    Rules rules = short_sighted;
    // Past the edges of the map.
    if (seed % 3 == 1) rules.sight = 100;
    if (seed % 4 == 1) rules.near_steps = 17;
    const Grid grid(scattered_walls(seed));
    const auto lengths = all_path_lengths(grid);
    const BearingTable table(grid, rules);
    for (Cell target = 0; target < grid.size(); ++target) {
      const std::vector<Bearing> expected = row_by_definition(grid, rules, lengths, target);
      for (Cell cell = 0; cell < grid.size(); ++cell) {
        const Bearing found{table.sense(cell, target), table.towards(cell, target),
                            table.away(cell, target), table.hiding(cell, target)};
        ASSERT_EQ(found, expected[cell]) << cell << " " << target;
        ASSERT_EQ(table.sense(target, cell), table.sense(cell, target));
      }
    }
  }
}

TEST(Bearings, SightIsBlockedByWallsAndByTwoThatTouchAtACorner) {
  const Grid grid(read_map("....\n..#.\n.#..\n....", "m"));
  const BearingTable table(grid, short_sighted);
  const auto clear = [&](Point a, Point b) {
    return (table.sense(grid.cell_at(a.x, a.y), grid.cell_at(b.x, b.y)) & visible_bit) != 0;
  };
  EXPECT_TRUE(clear({0, 0}, {3, 0}));
  EXPECT_TRUE(clear({2, 0}, {3, 1}));
  EXPECT_FALSE(clear({0, 1}, {3, 1}));
  EXPECT_FALSE(clear({0, 0}, {3, 3}));
}

TEST(Bearings, EachExitOfACellIsAboutAsLikely) {
  const Grid grid(read_map("#.###\n.....", "m"));
  std::array<int, step_count> counts{};
  for (std::uint32_t roll = 0; roll < 256; ++roll) {
    ++counts[grid.random_exit(grid.cell_at(1, 1), roll)];
  }
  const auto third = testing::AllOf(testing::Ge(84), testing::Le(88));
  EXPECT_THAT(counts, testing::ElementsAre(0, third, third, 0, third));
}

// The path lengths between Bob and Ann at the start of many episodes.
std::set<int> start_distances(Map map) {
  Allowance allowance;
  const Level level(std::move(map), short_sighted, allowance);
  const auto lengths = all_path_lengths(level.grid());
  std::set<int> distances;
  BearingCache cache(short_sighted);
  Random random(1, Purpose::episode);
  for (int i = 0; i < 500; ++i) {
    const Episode episode = level.draw_episode(random, cache);
    distances.insert(lengths[episode.bob][episode.ann]);
  }
  return distances;
}

TEST(ChaseStarts, AreTwelveStepsApartByPathWhereTheMapAllows) {
  EXPECT_EQ(*start_distances(scattered_walls(1)).begin(), 12);
  EXPECT_THAT(start_distances(read_map(".......\n######.\n.......", "m")),
              testing::ElementsAre(12, 13, 14));
  EXPECT_THAT(start_distances(read_map(".............", "m")), testing::ElementsAre(12));
}

TEST(ChaseStarts, OnASmallMapAreHalfItsLongestPathApart) {
  EXPECT_THAT(start_distances(read_map(".......", "m")), testing::ElementsAre(3, 4, 5, 6));
}

}  // namespace
}  // namespace evochart::sim::chase
