#include "sim/maps/generate.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim {
namespace {

// A grid of rooms with a door in some of the walls between them.
struct Plan {
  int pitch = 0;  // from one wall to the next
  int door_width = 0;
  std::uint32_t spare_door_percent = 0;  // of the doors that are not needed to join the rooms
};

constexpr Plan rooms_plan{.pitch = 8, .door_width = 2, .spare_door_percent = 80};
constexpr Plan maze_plan{.pitch = 2, .door_width = 1, .spare_door_percent = 0};
constexpr std::uint32_t pillar_percent = 20;  // of the places that touch no wall
constexpr std::uint64_t shortest_side = 3;

// Where the walls stand along a side: at both ends, and evenly between, about `pitch` apart.
std::vector<int> wall_places(int side, int pitch) {
  const std::int64_t rooms = std::max(1, (side - 1 + (pitch - 1) / 2) / pitch);
  std::vector<int> places;
  for (std::int64_t i = 0; i <= rooms; ++i) {
    places.push_back(static_cast<int>(i * (side - 1) / rooms));
  }
  return places;
}

void clear_between(Map& map, int left, int top, int right, int bottom) {
  for (int y = top + 1; y < bottom; ++y) {
    for (int x = left + 1; x < right; ++x) map.tiles[map.index(x, y)] = Tile::floor;
  }
}

struct Door {
  std::size_t tile = 0;
  std::size_t stride = 0;  // to its next tile
  std::size_t room = 0;
  std::size_t other_room = 0;
};

// Kruskal's algorithm in random order joins all the rooms; spare doors then add loops.
void open_doors(Map& map, std::vector<Door> doors, std::size_t rooms, const Plan& plan,
                Random& random) {
  std::vector<std::size_t> leaders(rooms);
  std::iota(leaders.begin(), leaders.end(), std::size_t{0});
  const auto leader_of = [&](std::size_t room) {
    while (leaders[room] != room) room = leaders[room] = leaders[leaders[room]];
    return room;
  };
  for (; !doors.empty(); doors.pop_back()) {
    std::swap(random.pick(doors), doors.back());
    const std::size_t one = leader_of(doors.back().room);
    const std::size_t other = leader_of(doors.back().other_room);
    leaders[one] = other;
    if (one == other && random.below(100) >= plan.spare_door_percent) continue;
    for (std::size_t i = 0; i < static_cast<std::size_t>(plan.door_width); ++i) {
      map.tiles[doors.back().tile + i * doors.back().stride] = Tile::floor;
    }
  }
}

void build_rooms(Map& map, Plan plan, Random& random) {
  const std::vector<int> xs = wall_places(map.width, plan.pitch);
  const std::vector<int> ys = wall_places(map.height, plan.pitch);
  const int narrowest = std::min(map.width, map.height) - 2;
  plan.door_width = std::min(plan.door_width, narrowest);
  const auto between = [&](int low, int high) {
    const int places = high - low - plan.door_width;
    return low + 1 + static_cast<int>(random.below(static_cast<std::size_t>(places)));
  };
  const auto row = static_cast<std::size_t>(map.width);
  const std::size_t columns = xs.size() - 1;
  const std::size_t rooms = columns * (ys.size() - 1);
  std::vector<Door> doors;
  for (std::size_t room = 0; room < rooms; ++room) {
    const std::size_t i = room % columns;
    const std::size_t j = room / columns;
    clear_between(map, xs[i], ys[j], xs[i + 1], ys[j + 1]);
    if (i > 0) doors.push_back({map.index(xs[i], between(ys[j], ys[j + 1])), row, room, room - 1});
    if (j > 0) {
      doors.push_back({map.index(between(xs[i], xs[i + 1]), ys[j]), 1, room, room - columns});
    }
  }
  open_doors(map, std::move(doors), rooms, plan, random);
}

// A pillar touches no other wall, even at a corner, so none can cut the floor in two.
void build_pillars(Map& map, Random& random) {
  clear_between(map, 0, 0, map.width - 1, map.height - 1);
  for (int y = 2; y < map.height - 2; ++y) {
    for (int x = 2; x < map.width - 2; ++x) {
      const bool apart = map.is_passable(x - 1, y) && map.is_passable(x - 1, y - 1) &&
                         map.is_passable(x, y - 1) && map.is_passable(x + 1, y - 1);
      if (apart && random.below(100) < pillar_percent) map.tiles[map.index(x, y)] = Tile::wall;
    }
  }
}

Map solid_map(std::string_view size, const Location& where) {
  const std::size_t cross = size.find_first_of("xX");
  const auto width = hsm::parse_number<std::uint64_t>(size.substr(0, cross));
  const auto height = hsm::parse_number<std::uint64_t>(
      cross == std::string_view::npos ? "" : size.substr(cross + 1));
  if (!width || !height) {
    throw InputError(where,
                     "a generated map needs a width and a height, as in "
                     "'generate:rooms:32x32'");
  }
  if (std::min(*width, *height) < shortest_side) {
    throw InputError(where, fmt::format("no room to play in {}: each side of a generated map must "
                                        "be at least {}, since walls surround it",
                                        size, shortest_side));
  }
  require_map_within_limit(*width, *height, where);
  return {static_cast<int>(*width), static_cast<int>(*height),
          std::vector<Tile>(*width * *height, Tile::wall), where};
}

}  // namespace

Map generate_map(std::string_view recipe, Random random, const Location& where) {
  if (recipe.starts_with(recipe_prefix)) recipe.remove_prefix(recipe_prefix.size());
  const std::string_view style = recipe.substr(0, recipe.find(':'));
  const std::vector<std::string> styles{"rooms", "maze", "pillars"};
  if (std::ranges::count(styles, style) == 0) {
    throw InputError(where,
                     fmt::format("unknown map style '{}'{}", style, suggestion(style, styles)));
  }
  Map map = solid_map(recipe.substr(std::min(style.size() + 1, recipe.size())), where);
  if (style == "rooms") build_rooms(map, rooms_plan, random);
  if (style == "maze") build_rooms(map, maze_plan, random);
  if (style == "pillars") build_pillars(map, random);
  return map;
}

}  // namespace evochart::sim
