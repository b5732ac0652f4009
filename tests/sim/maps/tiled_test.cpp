#include <fstream>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/chase/chase.hpp"
#include "sim/maps/load.hpp"
#include "sim/maps/tiled/level.hpp"
#include "tests/sim/maps/tiled_support.hpp"

namespace evochart::sim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

// Python's base64, zlib and gzip, and libzstd, made the packed forms from these ids.
constexpr std::string_view corner_cells = "1,0,0,0, 0,2147483650,0,0, 0,0,268435456,3";
constexpr std::string_view corner_rows = "#... .#.. ...# ";
const std::map<std::string, std::string> packed_corners{
    {"", "AQAAAAAAAAAAAAAAAAAAAAAAAAACAACAAAAAAAAAAAAAAAAAAAAAAAAAABADAAAA"},
    {"zlib", "eJxjZMAETAwMDViEBZiBBAANdACX"},
    {"gzip", "H4sIAAAAAAACA2NkwARMDAwNWIQFmIEEAKysLRMwAAAA"},
    {"zstd", "KLUv/QRYpQAAYAEAAgAAgAAQAwAAAAIAwNMewAI0IRm8"},
};

std::string packed_layer(std::string_view compression, std::string_view data,
                         std::string_view size = "") {
  return fmt::format(
      "<layer name='Collision' {}><data encoding='base64' compression='{}'>\n {}\n</data></layer>",
      size, compression, data);
}

TEST(TiledMaps, EveryEncodingGivesTheSameMap) {
  EXPECT_EQ(drawn(tmx(csv_layer("Collision", corner_cells))), corner_rows);
  EXPECT_EQ(drawn(tmx("<layer name='Collision'><data><tile gid='1'/><tile/><tile/><tile/><tile/>"
                      "<tile gid='2147483650'/><tile/><tile/><tile/><tile gid='0'/><tile/>"
                      "<tile gid='3'/></data></layer>")),
            corner_rows);
  EXPECT_EQ(drawn(tmj(fmt::format(R"({{"type":"tilelayer","name":"Collision","data":[{}]}})",
                                  corner_cells))),
            corner_rows);
  for (const auto& [compression, data] : packed_corners) {
    EXPECT_EQ(drawn(tmx(packed_layer(compression, data))), corner_rows) << compression;
    EXPECT_EQ(drawn(tmj(fmt::format(R"({{"type":"tilelayer","name":"Collision",
        "encoding":"base64","compression":"{}","data":"{}"}})",
                                    compression, data))),
              corner_rows)
        << compression;
  }
  EXPECT_EQ(drawn("\xef\xbb\xbf\r\n" + tmx(csv_layer("collisions", corner_cells))), corner_rows);
}

TEST(TiledMaps, GroupsAddTheirOffsets) {
  const std::string text =
      tmx("<group name='A' offsetx='7'><group name='B' offsetx='4' "
          "offsety='10' visible='0'>" +
          csv_layer("Collision", corner_cells) +
          object_layer("O", "<object name='start' x='20' y='0'/>") + "</group></group>");
  EXPECT_EQ(drawn(text), ".... .#.A ..#. ");
  EXPECT_EQ(load_tiled(text).walls, "the tile layer 'A/B/Collision'");
  EXPECT_EQ(drawn(text, {"A/B/Collision"}), drawn(text));
}

TEST(TiledMaps, AnInfiniteOneIsAsLargeAsItsTiles) {
  const std::string text =
      tmx("<layer name='Collision'><data encoding='csv'>"
          "<chunk x='-2' y='-2' width='2' height='2'>0,0,1,0</chunk>"
          "<chunk x='0' y='0' width='2' height='2'>0,1,0,0</chunk></data></layer>" +
              object_layer("O", "<object type='spawn' x='-5' y='-5'/>"),
          "infinite='1' width='99999' height='99999'");
  EXPECT_EQ(drawn(text), "#A.. ...# ");
  EXPECT_EQ(load_tiled(text).left, -2);
  EXPECT_EQ(load_tiled(text).top, -1);
  EXPECT_EQ(drawn(tmj(R"({"type":"tilelayer","name":"Collision","chunks":[
      {"x":-2,"y":-1,"width":3,"height":1,"data":[1,0,1]}]})",
                      R"("infinite":true,)")),
            "#.# ");
}

TEST(TiledMaps, AnObjectIsWallWhereItHoldsACellsCentre) {
  const auto walls = [](std::string_view object) {
    return drawn(tmx(object_layer("Collisions", object)));
  };
  EXPECT_EQ(walls("<object x='6' y='4' width='20' height='10'/>"), ".##. .... .... ");
  EXPECT_EQ(walls("<object x='-50' y='20' width='500' height='500'/>"), ".... .... #### ");
  EXPECT_EQ(walls("<object x='20' width='30' height='10' rotation='90'/>"), ".#.. .#.. .#.. ");
  EXPECT_EQ(walls("<object width='40' height='30'><ellipse/></object>"), ".##. #### .##. ");
  EXPECT_EQ(walls("<object x='10'><polygon points='0,0 31,0 0,31'/></object>"), ".### .##. .#.. ");
  EXPECT_EQ(walls("<object x='5' y='5'><polyline points='0,0 20,0 20,20'/></object>"),
            "###. ..#. ..#. ");
  EXPECT_EQ(walls("<object gid='1' x='10' y='20' width='20' height='10'/>"), ".... .##. .... ");
  EXPECT_THAT(
      load_tiled(tmx(object_layer("Collision", "<object width='40' height='2'/>"))).warnings,
      testing::Contains(HasSubstr("hold no cell's centre")));
  EXPECT_EQ(drawn(tmj(R"({"type":"objectgroup","name":"Things","objects":[
      {"class":"Collision","width":40,"height":30,"ellipse":true},
      {"type":"collision","polygon":[{"x":0,"y":0},{"x":12,"y":0},{"x":0,"y":12.5}]},
      {"type":"door","width":40,"height":30}]})")),
            "###. #### .##. ");
}

const std::string flagged_tiles =
    "<tile id='0'><properties><property name='collides' type='bool' value='true'/></properties>"
    "</tile><tile id='1'><properties><property name='collides' type='bool' value='false'/>"
    "<property name='Water' value='true'/></properties></tile>";

TEST(TiledMaps, ATilePropertyMakesWallsWhereverTheTilesetIsKept) {
  const std::string layer = csv_layer("Ground", corner_cells);
  const std::string embedded = tmx("<tileset firstgid='1'>" + flagged_tiles + "</tileset>" + layer);
  EXPECT_EQ(drawn(embedded), "#... .... .... ");
  EXPECT_THAT(load_tiled(embedded).wall_rules, ElementsAre("property:collides"));
  EXPECT_EQ(drawn(embedded, {"property:water"}), ".... .#.. .... ");
  EXPECT_EQ(drawn(embedded, {"property:water", "property:collides"}), "#... .#.. .... ");
  EXPECT_EQ(drawn(embedded, {"ground"}), corner_rows);

  const std::string outside = tmx("<tileset firstgid='3' source='..\\sets/t'/>" + layer);
  for (const std::string& tileset : Texts{
           "<tileset>" + flagged_tiles + "</tileset>",
           R"({"tilewidth":10,"tiles":[{"id":0,"properties":[{"name":"collides","value":true}]}]})",
           R"({"tilewidth":10,"tileproperties":{"0":{"collides":true}}})"}) {
    EXPECT_EQ(drawn(outside, {}, {{"sets/t", tileset}}), ".... .... ...# ") << tileset;
    EXPECT_THAT(load_tiled(outside, {}, {{"sets/t", tileset}}).companions, ElementsAre("sets/t"));
  }
}

TEST(TiledMaps, TilesShapesMakeWallsAndFollowTheirFlips) {
  // A fence too thin to hold a centre, and a tree two cells each way with its trunk bottom left.
  const std::string tileset =
      "<tileset firstgid='1' tilewidth='10' tileheight='10'>"
      "<tile id='0'><objectgroup><object width='10' height='2'/></objectgroup></tile>"
      "<tile id='1'><image width='20' height='20'/>"
      "<objectgroup><object y='10' width='10' height='10'/></objectgroup></tile></tileset>";
  const auto with_tree = [&](std::uint32_t flips) {
    return drawn(tmx(tileset + csv_layer("L", fmt::format("1,0,0,3,0,0,0,0,0,{},0,0", 2 | flips))));
  };
  EXPECT_EQ(with_tree(0), "#... .... .#.. ");
  EXPECT_EQ(with_tree(tiled::flipped_across), "#... .... ..#. ");
  EXPECT_EQ(with_tree(tiled::flipped_down), "#... .#.. .... ");
  EXPECT_EQ(with_tree(tiled::flipped_diagonally), "#... ..#. .... ");
  EXPECT_EQ(drawn(tmx(tileset + object_layer("O", "<object gid='2' x='20' y='20'/>"))),
            ".... ..#. .... ");
}

TEST(TiledMaps, TheFirstConventionWinsAndTheOthersAreMentioned) {
  const std::string tiles =
      "<tileset firstgid='1'>" + flagged_tiles + "</tileset>" + csv_layer("L", corner_cells);
  const LoadedMap both = load_tiled(tmx(tiles + csv_layer("Collision", "0,2,0,0,0,0,0,0,0,0,0,0")));
  EXPECT_EQ(both.map.passable(), 11U);
  EXPECT_THAT(both.warnings,
              ElementsAre(HasSubstr(R"(world.walls = ["Collision", "property:collides"])")));
  EXPECT_EQ(drawn(tmx(tiles + object_layer("Collision", ""))), "#... .... .... ");
}

TEST(TiledMaps, AMissingTilesetMattersOnlyWhereItsTilesDecide) {
  const std::string lost = "<tileset firstgid='1' source='lost.tsx'/>";
  EXPECT_EQ(drawn(tmx(lost + csv_layer("Collision", corner_cells))), corner_rows);
  const std::string text = tmx(lost + csv_layer("Rock", corner_cells));
  EXPECT_EQ(drawn(text, {"Rock"}), corner_rows);
  EXPECT_THAT(tiled_refusal(text),
              AllOf(HasSubstr("'maps/lost.tsx' is missing"), HasSubstr("'Rock': 3 tiles")));
  EXPECT_THAT(tiled_refusal(text, {"tiles:shapes"}), HasSubstr("'maps/lost.tsx' is missing"));
}

TEST(TiledMaps, SpawnsAreToldByNameOrType) {
  const auto marks = [](std::string_view objects, const Companions& files = {}) {
    return drawn(tmx(object_layer("Collision", "") + object_layer("O", objects)), {}, files);
  };
  for (const char* ann : {"name='Spawn Point'", "type='start'", "class='SPAWN'",
                          "name='PlayerStart_2'", "name='Ann' type='spawn'"}) {
    EXPECT_EQ(marks(fmt::format("<object {} x='10' y='19'/>", ann)), ".... .A.. .... ") << ann;
  }
  EXPECT_EQ(marks("<object name='Bat' type='spawn' width='20' height='20'/>"
                  "<object name='coin spawn' x='11' y='11' width='2' height='2'/>"
                  "<object name='enemy_spawn' gid='1' x='30' y='30'/>"
                  "<object name='start music' x='30'/><object name='coin' x='20'/>"),
            "BB.. B$.. ...B ");
  const Companions files{
      {"maps/t/bat.tx",
       "<template><tileset firstgid='5' source='../s.tsx'/>"
       "<object name='Bat' gid='5' width='10' height='10'/></template>"},
      {"maps/s.tsx", "<tileset objectalignment='topleft'><tile id='0' type='spawn'/></tileset>"},
      {"maps/start.tj", R"({"object":{"name":"start","point":true}})"}};
  EXPECT_EQ(marks("<object template='t/bat.tx' x='10' y='10'/><object template='start.tj'/>"
                  "<object template='t/bat.tx' name='hero' x='30' y='20'/>",
                  files),
            "A... .B.. ...A ");
}

TEST(TiledMaps, SpawnsThatCannotBeUsedAreLeftOutWithAWarning) {
  const LoadedMap loaded = load_tiled(tmx(
      csv_layer("Collision", "0,0,1,0, 0,0,1,0, 0,0,1,0") +
      object_layer("O",
                   "<object name='start' x='30'/><object name='start' x='20'/>"
                   "<object name='start' x='-1'/><object name='start'/><object template='t'/>")));
  EXPECT_EQ(preview(loaded.map), "A.#.\n..#.\n..#.\n");
  EXPECT_THAT(loaded.warnings,
              ElementsAre(HasSubstr("the template 'maps/t' is missing"), HasSubstr("cut it off"),
                          HasSubstr("(line 2) at column 2, row 0 is not used: it is in a wall"),
                          HasSubstr("outside the map")));
}

TEST(TiledMaps, FaultsAreNamed) {
  const std::string rock =
      tmx(csv_layer("Rock", corner_cells) + object_layer("Doors", "<object/>"));
  EXPECT_THAT(tiled_refusal(rock),
              AllOf(HasSubstr("world.walls"), HasSubstr("'Rock': 3 tiles\n  'Doors': 1 object")));
  EXPECT_THAT(tiled_refusal(rock, {"Rok"}), HasSubstr("did you mean 'Rock'?"));
  EXPECT_THAT(tiled_refusal(rock, {"type:wall"}), HasSubstr("matches nothing"));
  for (const auto& [text, fault] : Companions{
           {tmx("", "orientation='isometric'"), "this map is isometric"},
           {tmx("", "width='-4' height='3'"), "width must be a whole number"},
           {tmx("", "infinite='1'"), "has no tiles"},
           {tmx(csv_layer("L", "1,2")), "m:2: in layer 'L', the width and height call for 12"},
           {tmx(csv_layer("L", "1,-2")), "'-2' is not a tile id"},
           {tmx(packed_layer("", "AA*A")), "not valid base64"},
           {tmx(packed_layer("lzma", "AAAA")), "'lzma' is unknown"},
           {tmx(packed_layer("zlib", packed_corners.at("zlib").substr(0, 16))), "damaged"},
           {tmx(packed_layer("zstd", packed_corners.at("zstd").substr(0, 16))), "damaged"},
           {tmx(object_layer("L", "<object x='nan'/>")), "x must be a number"},
           {tmx("<layer>"), "m:2: malformed XML"},
           {"{\n\"layers\": [,", "m:2: this is not valid JSON"},
           {tmj(R"(3, {"type":"tilelayer","data":{"a":[]},"properties":[1]})"), "not a tile id"},
           {"<tileset/>", "this is a Tiled tileset"},
           {R"({"format":"evochart"})", "not a Tiled map"}}) {
    EXPECT_THAT(tiled_refusal(text), HasSubstr(fault)) << text;
  }
}

TEST(TiledMaps, WhatPassesALimitIsRefused) {
  const auto repeated = [](std::string_view part, std::size_t count) {
    return fmt::format("{}", fmt::join(std::vector(count, part), ""));
  };
  EXPECT_THAT(tiled_refusal(tmx("", "width='1025' height='1024'")), HasSubstr("1025x1024"));
  EXPECT_THAT(
      tiled_refusal(tmx("<layer><data encoding='csv'>"
                        "<chunk x='-9000' y='0' width='1' height='1'>1</chunk>"
                        "<chunk x='0' y='9000' width='1' height='1'>1</chunk></data></layer>",
                        "infinite='1'")),
      HasSubstr("9001x9001"));
  for (const char* compression : {"zlib", "gzip", "zstd"}) {
    EXPECT_THAT(tiled_refusal(tmx(packed_layer(compression, packed_corners.at(compression),
                                               "width='1' height='2'"))),
                HasSubstr("call for 2 tiles, but the data has more"));
  }
  EXPECT_THAT(tiled_refusal(tmx(repeated("<group>", 50'000) + repeated("</group>", 50'000))),
              HasSubstr("nest at most 64"));
  EXPECT_THAT(tiled_refusal(tmj(repeated("[", 50'000))), HasSubstr("nest at most"));
  EXPECT_THAT(tiled_refusal(tmx(
                  object_layer("Collision", "<object><polyline points='-1e8,0 1e8,0'/></object>"))),
              HasSubstr("too many and too large"));
}

TEST(TiledMaps, TheCellarIsConnectedAndItsWorldSaysWhereTheWallsAreFrom) {
  const std::string file = "configs/maps/cellar.tmx";
  Inputs inputs;
  const LoadedMap cellar = load_map(file, inputs);
  EXPECT_EQ(play_area(cellar.map).size(), cellar.map.passable());
  EXPECT_THAT(cellar.warnings, IsEmpty());
  EXPECT_THAT(make_world(chase_kind(), {{"maps", file}})->describe(),
              ElementsAre(HasSubstr("walls from the tile layer 'Collision'")));
  EXPECT_THAT(refusal([&] {
                make_world(chase_kind(), {{"maps", file}, {"walls", Texts{"X"}}});
              }),
              testing::StartsWith("run.toml:7: world.walls names 'X'"));
}

// A layer's row of tiled.tsv, without the file, the declared size and the encoding.
std::string layer_facts(const tiled::Level& level, const std::string& name) {
  const auto layer = std::ranges::find_if(
      level.layers, [&](const tiled::Layer& one) { return one.names.back() == name; });
  if (layer == level.layers.end()) return "no such layer";
  std::vector<int> columns;
  std::vector<int> rows;
  std::size_t flipped = 0;
  std::size_t sum = 0;
  layer->each_tile([&](int x, int y, std::uint32_t gid) {
    columns.push_back(x);
    rows.push_back(y);
    flipped += gid > tiled::id_bits ? 1 : 0;
    sum += gid & tiled::id_bits;
  });
  std::size_t objects = 0;
  for (const tiled::Layer& one : level.layers) objects += one.objects.size();
  if (columns.empty()) return "no tiles";
  return fmt::format("{} {} {} {} {},{}..{},{}", objects, columns.size(), flipped, sum,
                     std::ranges::min(columns), std::ranges::min(rows), std::ranges::max(columns),
                     std::ranges::max(rows));
}

TEST(TiledMaps, OutsideOnesHaveTheirKnownLayers) {
  std::ifstream table(outside_maps / "tiled.tsv");
  if (!table) GTEST_SKIP() << outside_maps << " is absent";
  int checked = 0;
  std::string line;
  for (std::getline(table, line); std::getline(table, line); ++checked) {
    Texts known;
    std::istringstream cells(line);
    for (std::string cell; std::getline(cells, cell, '\t');) known.push_back(cell);
    ASSERT_EQ(known.size(), 12U);
    const std::string file = outside_maps / known[0];
    Inputs inputs;
    if (known[1] != "orthogonal") {
      EXPECT_THAT(refusal([&] { load_map(file, inputs); }), HasSubstr("is " + known[1]));
      continue;
    }
    const tiled::Level level =
        tiled::read_level(hsm::decode_text(hsm::read_file(file), file), file, {inputs});
    EXPECT_EQ(layer_facts(level, known[6]),
              fmt::format("{} {}", known[5], fmt::join(std::span(known).subspan(8), " ")))
        << line;
    if (known[4] == "1") continue;
    const Map map = load_map(file, inputs, {{known[6]}}).map;
    EXPECT_EQ(fmt::format("{} {} {}", map.width, map.height, map.tiles.size() - map.passable()),
              fmt::format("{} {} {}", known[2], known[3], known[8]))
        << line;
  }
  EXPECT_GT(checked, 0);
}

TEST(TiledMaps, OutsideOnesHaveTheirKnownWalls) {
  if (!std::filesystem::exists(outside_maps)) GTEST_SKIP() << outside_maps << " is absent";
  Inputs inputs;
  const LoadedMap cave = load_map(outside_maps / "tiled/manaworld/maps/011-3.tmx", inputs);
  EXPECT_EQ(cave.map.passable(), 385U);
  EXPECT_EQ(cave.companions.size(), 3U);
  const Map town = load_map(outside_maps / "tiled/phaser/tuxemon-town.tmx", inputs).map;
  EXPECT_EQ(town.passable(), 1600U - 689 - 2);
  EXPECT_EQ(town.tiles[town.index(352 / 32, 1216 / 32)], Tile::ann);
}

}  // namespace
}  // namespace evochart::sim
