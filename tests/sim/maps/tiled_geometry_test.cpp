// Where walls stand. The rows are worked out by hand from the way that Tiled 1.12 draws a map.
#include "tests/sim/maps/tiled_support.hpp"

namespace evochart::sim {
namespace {

using testing::HasSubstr;

std::string in_collision_layer(std::string_view objects, std::string_view tileset = "") {
  return tmx(std::string(tileset) + object_layer("Collision", objects));
}

// Its first tile has the given collision shapes.
std::string shaped_tileset(std::string_view attributes, std::string_view shapes,
                           std::string_view children = "") {
  return fmt::format(
      "<tileset firstgid='1' {}>{}<tile id='0'><objectgroup>{}</objectgroup></tile></tileset>",
      attributes, children, shapes);
}

// In column 1 of the bottom row.
const std::string one_low_tile = csv_layer("L", "0,0,0,0, 0,0,0,0, 0,1,0,0");

TEST(TiledGeometry, ACapsuleHasRoundEnds) {
  const std::string rows = ".####. ###### ###### .####. ";
  EXPECT_EQ(
      drawn(tmx(object_layer("Collision", "<object width='60' height='40'><capsule/></object>"),
                "width='6' height='4'")),
      rows);
  EXPECT_EQ(drawn(R"({"width":6,"height":4,"tilewidth":10,"tileheight":10,"layers":[
      {"type":"objectgroup","name":"Collision","objects":[
      {"x":60,"width":40,"height":60,"rotation":90,"capsule":true}]}]})"),
            rows);
}

TEST(TiledGeometry, TextsAndPointsAreNoWalls) {
  const std::string block = "<object width='10' height='10'/>";
  const std::string note = "<object width='40' height='30'><text>move this</text></object>";
  EXPECT_EQ(drawn(in_collision_layer(block + note)), "#... .... .... ");
  EXPECT_EQ(warnings_of(in_collision_layer(block + note)), "");
  EXPECT_EQ(drawn(tmj(R"({"type":"objectgroup","name":"Collision","objects":[
      {"width":10,"height":10},{"width":40,"height":30,"text":{"text":"move this"}}]})")),
            "#... .... .... ");
  EXPECT_EQ(drawn(tmx(shaped_tileset("", block + note) + one_low_tile)), ".... .... .#.. ");
  EXPECT_THAT(warnings_of(in_collision_layer(block + "<object x='25' y='5'><point/></object>")),
              HasSubstr("make no wall, and this map has 1"));
}

TEST(TiledGeometry, ATileOnALayerIsDrawnAtItsRenderSizeAndFillMode) {
  const auto walls = [](std::string_view attributes, std::string_view shape) {
    return drawn(tmx(shaped_tileset(attributes, shape) + one_low_tile));
  };
  const std::string square = "<object width='20' height='20'/>";
  EXPECT_EQ(walls("tilewidth='20' tileheight='20'", square), ".... .##. .##. ");
  EXPECT_EQ(walls("tilewidth='20' tileheight='20' tilerendersize='grid'", square),
            ".... .... .#.. ");
  // One image's width to the right of a narrow image: a cell when stretched, a quarter when not.
  const std::string narrow = "tilewidth='10' tileheight='40' tilerendersize='grid'";
  const std::string beside = "<object x='10' width='10' height='40'/>";
  EXPECT_EQ(walls(narrow, beside), ".... .... ..#. ");
  EXPECT_EQ(walls(narrow + " fillmode='preserve-aspect-fit'", beside), ".... .... .#.. ");
}

TEST(TiledGeometry, ATileObjectsOffsetAndFillModeFollowItsScale) {
  const auto walls = [](std::string_view attributes, std::string_view inside,
                        std::string_view size) {
    return drawn(in_collision_layer(
        fmt::format("<object gid='1' y='30' {}/>", size),
        fmt::format("<tileset firstgid='1' {}>{}</tileset>", attributes, inside)));
  };
  EXPECT_EQ(walls("", "<tileoffset x='10' y='-5'/>", "width='20' height='20'"), "..## ..## .... ");
  EXPECT_EQ(walls("fillmode='preserve-aspect-fit'", "", "width='40' height='20'"),
            ".... .##. .##. ");
  EXPECT_EQ(walls("", "", "width='30'"), ".... .... ###. ");
  EXPECT_EQ(
      walls("", "<tile id='0' x='5' width='20' height='10'><image width='90' height='90'/></tile>",
            ""),
      ".... .... ##.. ");
}

TEST(TiledGeometry, ATilesShapeMayComeFromATemplate) {
  const std::string text = tmx("<tileset firstgid='1' source='s/s.tsx'/>" + one_low_tile);
  Companions files{
      {"maps/s/s.tsx",
       "<tileset><tile id='0'><objectgroup><object template='bar.tx' x='10'/></objectgroup></tile>"
       "<tile id='1'><objectgroup><object template='self.tx'/></objectgroup></tile></tileset>"},
      {"maps/s/self.tx",
       "<template><tileset firstgid='1' source='s.tsx'/><object gid='2'/></template>"}};
  EXPECT_THAT(refusal([&] { load_tiled(text, {"tiles:shapes"}, files); }),
              HasSubstr("the template 'maps/s/bar.tx' is missing"));
  files["maps/s/bar.tx"] = R"({"object":{"width":20,"height":10}})";
  EXPECT_EQ(drawn(text, {}, files), ".... .... ..## ");
}

TEST(TiledGeometry, AnInstanceKeepsItsTemplatesSizeUnlessItGivesBothSides) {
  const Companions files{{"maps/t", "<template><object width='20' height='10'/></template>"}};
  EXPECT_EQ(drawn(in_collision_layer("<object template='t' width='40'/>"), {}, files),
            "##.. .... .... ");
  EXPECT_EQ(drawn(in_collision_layer("<object template='t' width='10' height='20'/>"), {}, files),
            "#... #... .... ");
}

TEST(TiledGeometry, ShapesOnAnIsometricGridLieOnItsDiamond) {
  EXPECT_EQ(
      drawn(tmx(shaped_tileset("tilewidth='30' tileheight='30'", "<object width='30' height='30'/>",
                               "<grid orientation='isometric' width='30' height='30'/>") +
                one_low_tile)),
      "..#. .### ..#. ");
}

TEST(TiledGeometry, AThinShapeOnALargeTileBlocksItsWholeLength) {
  EXPECT_EQ(drawn(tmx(shaped_tileset("tilewidth='30' tileheight='20'",
                                     "<object width='30' height='2'/>") +
                      one_low_tile)),
            ".... .### .... ");
}

TEST(TiledGeometry, ALineAlongEdgesTakesNoFloorAndIsReportedWhereItLeavesAWayOpen) {
  const auto with_line = [](std::string_view points) {
    return in_collision_layer(fmt::format(
        "<object width='10' height='10'/><object><polyline points='{}'/></object>", points));
  };
  for (const char* blocks_no_more : {"0,0 0,30 40,30 40,0 0,0", "10,0 10,10 0,10"}) {
    EXPECT_EQ(drawn(with_line(blocks_no_more)), "#... .... .... ") << blocks_no_more;
    EXPECT_EQ(warnings_of(with_line(blocks_no_more)), "") << blocks_no_more;
  }
  for (const char* between : {"20,0 20,30", "20,30 20,0", "19.6,0 20.3,30"}) {
    EXPECT_EQ(drawn(with_line(between)), "#... .... .... ") << between;
    EXPECT_THAT(warnings_of(with_line(between)),
                HasSubstr("3 ways open, such as from column 1, row 0 to column 2, row 0"));
  }
  EXPECT_THAT(warnings_of(with_line("30,20 40,20")),
              HasSubstr("1 way open, such as from column 3, row 1 to column 3, row 2"));
  EXPECT_EQ(drawn(with_line("10,15 30,15")), "#... .##. .... ");
  EXPECT_EQ(drawn(with_line("30,15 10,15")), "#... .##. .... ");
  EXPECT_EQ(drawn(with_line("10,30 40,0")), "#..# ..#. .#.. ");
}

TEST(TiledGeometry, OnATileALineAlongAnEdgeIsLeftOutButALoopIsSolid) {
  const auto with_shape = [](std::string_view shape) {
    return tmx(shaped_tileset("", shape) + one_low_tile);
  };
  for (const char* edge :
       {"<object><polyline points='0,0 10,0'/></object>", "<object x='10' height='10'/>"}) {
    EXPECT_EQ(drawn(with_shape(edge)), ".... .... .... ") << edge;
    EXPECT_THAT(warnings_of(with_shape(edge)), HasSubstr("1 way open")) << edge;
  }
  EXPECT_EQ(drawn(with_shape("<object><polyline points='0,1 10,1'/></object>")), ".... .... .#.. ");
  EXPECT_EQ(drawn(with_shape("<object><polyline points='0,0 10,0 10,10 0,10 0,0'/></object>")),
            ".... .... .#.. ");
}

TEST(TiledGeometry, OnlyATileLayerIsMovedByItsPosition) {
  EXPECT_EQ(drawn(tmx("<layer name='Collision' x='2' y='1' width='1' height='1'>"
                      "<data encoding='csv'>1</data></layer>"
                      "<objectgroup name='Collision' x='1' y='1'><object width='10' height='10'/>"
                      "</objectgroup>")),
            "#... ..#. .... ");
  EXPECT_EQ(load_tiled(tmj(R"({"type":"tilelayer","name":"Collision","startx":-4,"width":3,
      "height":1,"data":[1,0,1]})",
                           R"("infinite":true,)"))
                .left,
            -4);
}

TEST(TiledGeometry, WallsThatAreDrawnElsewhereGetAWarning) {
  const std::string layer = csv_layer("Collision", "0,0,0,0, 0,1,0,0, 0,0,0,0");
  EXPECT_THAT(warnings_of(tmx("<group name='G' parallaxx='0.5'>" + layer + "</group>")),
              HasSubstr("'G/Collision' has parallax"));
  for (const char* tileset : {"<tileset firstgid='1' tileheight='20'/>",
                              "<tileset firstgid='1'><tileoffset x='-10'/></tileset>"}) {
    EXPECT_THAT(warnings_of(tmx(tileset + layer)), HasSubstr("drawn over other cells")) << tileset;
  }
  EXPECT_EQ(
      warnings_of(tmx("<tileset firstgid='1' tileheight='20' tilerendersize='grid'/>" + layer)),
      "");
  EXPECT_THAT(warnings_of(in_collision_layer("<object gid='1' y='10'/>",
                                             "<tileset firstgid='1' source='lost.tsx'/>")),
              HasSubstr("is missing, so its tile objects are taken to be anchored bottom left"));
  EXPECT_THAT(tiled_refusal(tmx("", "orientation='oblique' skewx='4'")), HasSubstr("is oblique"));
}

}  // namespace
}  // namespace evochart::sim
