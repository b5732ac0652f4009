// The ways to say what is wall in a Tiled map.
#include "tests/sim/maps/tiled_support.hpp"

namespace evochart::sim {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

TEST(TiledMarks, AnEmptyStringMarksByBeingThere) {
  const std::string text =
      with_tiles({property("p", "value=''"), property("p", "type='bool'"), property("p", "")});
  EXPECT_EQ(top_row(text, {"property:p"}), "#.#.");
  EXPECT_EQ(warnings_of(text, {"property:p"}), "");
  const std::string mixed = with_tiles({property("p", "value=''"), property("p", "value=' Yes'")});
  EXPECT_THAT(warnings_of(mixed, {"property:p"}), HasSubstr(R"(use "property:p=true")"));
  EXPECT_EQ(top_row(mixed, {"property:p=true"}), ".#..");
}

TEST(TiledMarks, AValueThatIsNeitherTrueNorFalseIsReportedAndCanBeNamed) {
  const std::string text =
      with_tiles({property("collides", "value='1'"), property("collides", "value='Top'"),
                  property("collides", "value='0'")});
  EXPECT_EQ(top_row(text), "#...");
  EXPECT_THAT(warnings_of(text), HasSubstr(R"(add "property:collides=top")"));
  EXPECT_EQ(top_row(text, {"property:collides=top"}), ".#..");
  EXPECT_EQ(top_row(text, {"property:collides=false"}), "..#.");
}

TEST(TiledMarks, TheNearestOfTileTilesetLayerAndGroupDecides) {
  const std::string yes = property("collides", "value='true'");
  const std::string no = property("collides", "value='false'");
  const std::string grouped = with_tiles({no}, "<group>" + yes + three_tiles + "</group>");
  EXPECT_EQ(top_row(grouped), ".##.");
  EXPECT_THAT(warnings_of(grouped), HasSubstr("some of its tiles say otherwise"));
  EXPECT_EQ(
      top_row(tmx("<group>" + yes + object_layer("A", no + cell_object(0, "")) +
                  object_layer("B", cell_object(1, "") + cell_object(2, "", no)) + "</group>")),
      ".#..");
  EXPECT_EQ(top_row(tmx("<tileset firstgid='1'/><tileset firstgid='3'>" + yes + "</tileset>" +
                        three_tiles)),
            "..#.");
  EXPECT_EQ(top_row(tmj(R"({"type":"tilelayer","name":"L","data":[0,1,0,0,0,0,0,0,0,0,0,0],
      "properties":[{"name":"collides","type":"string","value":""}]})")),
            ".#..");
}

TEST(TiledMarks, AMarkOnALayerThatFillsTheMapLeavesTheChoiceToItsTiles) {
  const std::string yes = property("collides", "value='true'");
  const std::string text = with_tiles(
      {yes}, "<layer>" + yes + "<data encoding='csv'>1,2,2,2,2,2,2,2,2,2,2,2</data></layer>");
  EXPECT_EQ(drawn(text), "#... .... .... ");
  EXPECT_THAT(warnings_of(text), HasSubstr("would leave no floor"));
}

TEST(TiledMarks, AnEmptyValueOnAllTheFloorIsNoMark) {
  const std::string text =
      with_tiles({property("collides", "value='true'"), property("collides", "value=''")},
                 csv_layer("L", "1,2,2,2, 2,2,2,2, 2,2,2,2"));
  EXPECT_EQ(drawn(text), "#... .... .... ");
  EXPECT_THAT(load_tiled(text).warnings, ElementsAre(HasSubstr("empty values of the property")));
}

TEST(TiledMarks, APropertyIsFoundInsideClassesAndLists) {
  const std::string xml = with_tiles(
      {"<properties><property name='body' type='class' propertytype='Body'>" +
           property("collides", "type='bool' value='true'") + "</property></properties>",
       "<properties><property name='tags' type='list'><item value='wet'/><item value='Hard'/>"
       "</property></properties>"});
  const std::string json = tmj(R"({"type":"tilelayer","data":[1,2,3,0,0,0,0,0,0,0,0,0]})", R"(
      "tilesets":[{"firstgid":1,"tiles":[
      {"id":0,"properties":[{"name":"body","type":"class","propertytype":"Body","value":{"collides":true}}]},
      {"id":1,"properties":[{"name":"tags","type":"list","value":[
        {"type":"string","value":"wet"},{"type":"string","value":"Hard"}]}]}]}],)");
  for (const std::string& text : {xml, json}) {
    EXPECT_EQ(top_row(text), "#...");
    EXPECT_EQ(top_row(text, {"property:body.collides"}), "#...");
    EXPECT_EQ(top_row(text, {"property:tags=hard"}), ".#..");
    EXPECT_THAT(warnings_of(text), HasSubstr("defines the class 'Body'"));
  }
}

constexpr const char* project_of_classes = R"({"folders":["."],"propertyTypes":[
  {"type":"enum","name":"Rock","values":["a"]},
  {"type":"class","name":"Rock","useAs":["tile","object","layer","property"],
   "members":[{"name":"collides","type":"bool","value":true}]},
  {"type":"class","name":"Door","useAs":["object"],
   "members":[{"name":"body","type":"class","propertyType":"Rock","value":{}}]},
  {"type":"class","name":"Loop","members":[{"name":"again","type":"class","propertyType":"Loop"}]}]})";

TEST(TiledMarks, TheNearestProjectGivesTheDefaultsOfClasses) {
  const Companions files{{"p.tiled-project", project_of_classes}};
  const std::string tiles =
      tmx("<tileset firstgid='1'><tile id='0' type='Rock'/><tile id='1' type='Rock'>" +
          property("collides", "value='false'") + "</tile><tile id='2' type='Door'/></tileset>" +
          three_tiles);
  EXPECT_EQ(top_row(tiles, {}, files), "#...");
  EXPECT_THAT(load_tiled(tiles, {}, files).companions, ElementsAre("p.tiled-project"));
  const std::string opened = "<properties><property name='body' type='class' propertytype='Rock'>" +
                             property("collides", "value='false'") + "</property></properties>";
  const std::string objects = tmx(
      object_layer("O", cell_object(0, "type='Door'") + cell_object(1, "type='Door'", opened) +
                            cell_object(2, "", property("b", "type='class' propertytype='Rock'"))) +
      "<objectgroup class='Rock'>" + cell_object(3, "") + "</objectgroup>");
  EXPECT_EQ(top_row(objects, {"property:collides", "property:body.collides", "property:b.collides"},
                    files),
            "#.##");

  const auto beside = [&](const Companions& more) {
    Companions all = files;
    all.insert(more.begin(), more.end());
    return refusal([&] { load_tiled(tiles, {"property:collides"}, all); });
  };
  EXPECT_THAT(beside({{"maps/q.tiled-project", R"({"folders":[]})"}}), HasSubstr("makes no wall"));
  EXPECT_THAT(beside({{"maps/q.tiled-project", "{"}}),
              HasSubstr("'maps/q.tiled-project' is unreadable"));
  EXPECT_THAT(beside({{"a.tiled-project", R"({"folders":[]})"}}), HasSubstr("is a project too"));
  EXPECT_THAT(refusal([&] { load_tiled(tmx("<group class='Loop'/>"), {}, files); }),
              HasSubstr("may nest at most 16 deep"));
  EXPECT_EQ(top_row(tiles, {},
                    {{"p.tiled-project", R"({"folders":[],"objectTypesFile":"types.xml"})"},
                     {"types.xml",
                      "<objecttypes><objecttype name='Door'><property name='collides' type='bool' "
                      "default='true'/></objecttype></objecttypes>"}}),
            "..#.");
}

TEST(TiledMarks, NamesAndTypesSelectObjectsTilesAndLayers) {
  const std::string text = tmx(
      "<tileset firstgid='1'><tile id='0' class='Rock'/></tileset>" + three_tiles +
      object_layer("O", cell_object(1, "name='Tree'") + cell_object(2, "name='Elf' type='rock'")) +
      "<group class='Hill'>" + object_layer("P", cell_object(3, "")) + "</group>");
  EXPECT_EQ(top_row(text, {"name:tree"}), ".#..");
  EXPECT_EQ(top_row(text, {"type:rock"}), "#.#.");
  EXPECT_EQ(top_row(text, {"class:hill"}), "...#");
  EXPECT_EQ(drawn(text, {"not:L"}), "...# #### #### ");
  EXPECT_EQ(load_tiled(text, {"type:rock"}).walls, "tiles and objects of type 'rock'");
}

TEST(TiledMarks, TilesAreNamedByGlobalIdOrByTilesetAndId) {
  const auto with_names = [](std::string_view second) {
    return tmx(
        fmt::format("<tileset firstgid='1' name='a'/><tileset firstgid='3' name='{}'/>", second) +
        csv_layer("L", "1,2,2147483651,0, 0,0,0,0, 0,0,0,0") +
        object_layer("O", "<object gid='4' x='30' y='10'/>"));
  };
  const std::string text = with_names("b: c");
  EXPECT_EQ(top_row(text, {"gid:1"}), "#...");
  EXPECT_EQ(top_row(text, {"gid:1, 3-4"}), "#.##");
  EXPECT_EQ(top_row(text, {"tiles:A:1-9"}), ".#..");
  EXPECT_EQ(top_row(text, {"tiles:b: c:0,1"}), "..##");
  EXPECT_THAT(tiled_refusal(text, {"tiles:1"}), HasSubstr("numbered in two ways: write gid:1"));
  EXPECT_THAT(tiled_refusal(with_names("A"), {"tiles:a:0"}), HasSubstr("several tilesets"));
  for (const char* malformed : {"gid:3-1", "gid:1,", "gid:-1", "gid:x", "tiles:a:"}) {
    EXPECT_THAT(tiled_refusal(text, {malformed}), HasSubstr("as in 3,8-12")) << malformed;
  }
}

TEST(TiledMarks, ASelectorThatMakesNoWallIsAnError) {
  const std::string text =
      with_tiles({property("p", "value='false'")},
                 three_tiles + object_layer("Empty", "") +
                     object_layer("Edge", "<object><polyline points='10,10 10,30'/></object>"));
  for (const char* idle : {"property:p", "Empty", "Edge"}) {
    EXPECT_THAT(tiled_refusal(text, {"L", idle}),
                AllOf(HasSubstr(fmt::format("'{}', which makes no wall", idle)),
                      HasSubstr("--set world.walls=L ")));
  }
  EXPECT_THAT(tiled_refusal(text, {"Edge"}), HasSubstr("lines along the edges"));
  for (const char* absent : {"name:x", "type:x", "gid:9", "tiles:set:9", "not:x", "property:"}) {
    EXPECT_THAT(tiled_refusal(text, {absent}), HasSubstr("matches nothing")) << absent;
  }
}

TEST(TiledMarks, AmongSeveralMapsEachSelectorMustWallOneAndEachMapNeedsAWall) {
  Inputs inputs{
      {{"a", tmx(three_tiles)}, {"b", tmx(three_tiles + object_layer("O", cell_object(3, "")))}}};
  MapLoader loader(inputs, {Texts{"L", "O"}});
  EXPECT_THAT(loader.load("a").warnings, ElementsAre(HasSubstr("'O', which makes no wall here")));
  EXPECT_THAT(refusal([&] { loader.finish(); }), HasSubstr("'O', which matches nothing in a"));
  EXPECT_EQ(loader.load("b").map.passable(), 8U);
  EXPECT_NO_THROW(loader.finish());
  EXPECT_THAT(refusal([&] { MapLoader(inputs, {Texts{"O"}}).load("a"); }),
              HasSubstr("nothing in a"));
}

TEST(TiledMarks, AStoredRunOpensThoughItsSelectorMakesNoWall) {
  Inputs inputs{{{"a", tmx(object_layer("Empty", ""))}}};
  const LoadedMap loaded = load_map("a", inputs, {Texts{"Empty"}, Location{"run.db", 7}});
  EXPECT_EQ(loaded.map.passable(), 12U);
  EXPECT_THAT(loaded.warnings, ElementsAre(HasSubstr("makes no wall")));
}

TEST(TiledMarks, NamesThatPlainlyMeanWallsAreDetected) {
  const std::string one_cell = "0,1,0,0, 0,0,0,0, 0,0,0,0";
  for (const std::string& text :
       Texts{tmx(csv_layer("Walls", one_cell)), tmx(csv_layer("collision_layer 2", one_cell)),
             tmx(object_layer("Obstacles", cell_object(1, ""))),
             tmx(object_layer("Obstacles",
                              cell_object(1, "name='wall'") + cell_object(2, "name='zombie'"))),
             tmx(object_layer("O", cell_object(1, "type='Solid'"))),
             with_tiles({"", property("isBlocked", "")}),
             with_tiles(
                 {property("walkable", "value='true'"), property("walkable", "value='false'")})}) {
    EXPECT_EQ(top_row(text), ".#..") << text;
    EXPECT_EQ(drawn(text, load_tiled(text).wall_rules), drawn(text)) << text;
  }
  for (const std::string& text :
       Texts{tmx(csv_layer("Wall shadows", one_cell)),
             tmx(csv_layer("Walls", "1,1,1,1,1,1,1,1,1,1,1,1")),
             tmx(object_layer("Obstacles", cell_object(1, "") + cell_object(2, "name='zombie'"))),
             with_tiles({property("non_solid", "")})}) {
    EXPECT_THAT(tiled_refusal(text), HasSubstr("no walls were found")) << text;
  }
  const std::string both =
      tmx(csv_layer("Walls", one_cell) + object_layer("Solids", cell_object(0, "")));
  EXPECT_THAT(
      warnings_of(tmx(object_layer("Obstacles", cell_object(0, "name='wall'") + cell_object(1, "") +
                                                    cell_object(2, "name='zombie'")))),
      HasSubstr("the object layer 'Obstacles' would add 2"));
  EXPECT_EQ(top_row(both), "#...");
  EXPECT_THAT(warnings_of(both), HasSubstr(R"(set world.walls = ["Solids", "Walls"])"));
}

TEST(TiledMarks, WhereNoWallIsFoundTheLikelySelectorsAreListed) {
  const std::string text = with_tiles({}, csv_layer("Tile Layer 1", "1,1,3,2, 2,2,2,2, 2,2,2,2") +
                                              object_layer("O", cell_object(0, "name='rock'")));
  EXPECT_THAT(tiled_refusal(text),
              AllOf(testing::ContainsRegex("--set world.walls=name:rock +# 1 cell:"),
                    testing::ContainsRegex("--set world.walls=tiles:set:0 +# 2 cells:"),
                    testing::ContainsRegex("--set world.walls=tiles:set:0,2 +# 3 cells:"),
                    Not(HasSubstr("world.walls='Tile Layer 1'"))));
  EXPECT_THAT(refusal([&] { require_room(load_tiled(text, {"Tile Layer 1"})); }),
              AllOf(HasSubstr("no room to play"), HasSubstr("world.walls=tiles:set:0 ")));
}

}  // namespace
}  // namespace evochart::sim
