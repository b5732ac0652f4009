// What looks like a wall in a Tiled map is wall or is warned of, and what only seems to is floor.
#include <filesystem>
#include <fstream>

#include "tests/sim/maps/tiled_support.hpp"

namespace evochart::sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

const std::string first_cell_solid = object_layer("Solids", cell_object(0, ""));

Companions project_with(std::string_view types) {
  return {{"p.tiled-project", fmt::format(R"({{"propertyTypes":[{}]}})", types)}};
}

TEST(TiledDoubts, AnUnusedNameForWallsIsOfferedWithTheSelectorThatAddsIt) {
  const std::string second = cell_object(1, "");
  // A layer that fills the map hides none of the others.
  const std::string usual = csv_layer("Wall paper", "1,1,1,1,1,1,1,1,1,1,1,1") + first_cell_solid;
  for (const auto& [selector, layers] : std::map<std::string, std::string>{
           {"Walls", object_layer("Walls", cell_object(1, "name='north'"))},
           {"Barriers", "<group name='Barriers'>" + object_layer("stone", second) + "</group>"},
           {"Inner Walls", object_layer("Inner Walls", second)},
           {"name:wall_left", object_layer("O", cell_object(1, "name='wall_left'"))},
           {"type:StoneWall", object_layer("O", cell_object(1, "type='StoneWall'"))},
           {"property:kind=wall", object_layer("O", property("kind", "value='Wall'") + second)}}) {
    const std::string text = tmx(usual + layers);
    EXPECT_THAT(
        load_tiled(text).warnings,
        ElementsAre(HasSubstr(fmt::format(
            R"(add 1 wall cell; for both, set world.walls = ["Solids", "{}"])", selector))));
    EXPECT_EQ(top_row(text, {"Solids", selector}), "##..");
  }
  EXPECT_EQ(warnings_of(tmx(first_cell_solid + object_layer("No collision", second))), "");
}

TEST(TiledDoubts, NamesTooManyToGuessFromAreStillWarnedOf) {
  std::string objects;
  for (int at = 0; at < 20; ++at) objects += cell_object(1, fmt::format("name='wall {}'", at));
  EXPECT_THAT(
      warnings_of(tmx(object_layer("Collision", cell_object(0, "")) + object_layer("O", objects))),
      HasSubstr("objects named 'wall 0' would add 1"));
}

TEST(TiledDoubts, AGroupsClassAndPathReachAllItsLayers) {
  const std::string text = tmx(
      "<group name='A' class='collision'><group name='B' class='damp'><objectgroup class='mossy'>" +
      cell_object(1, "") + "</objectgroup></group>" + object_layer("Bc", cell_object(2, "")) +
      "</group>");
  EXPECT_EQ(top_row(text), ".##.");
  for (const char* selector : {"type:damp", "type:mossy", "A/B", "a/b"}) {
    EXPECT_EQ(top_row(text, {selector}), ".#..") << selector;
  }
}

TEST(TiledDoubts, AClasssMemberYieldsToOtherMarksWithAWarning) {
  const std::string yes = property("collides", "value='true'");
  const std::string turret =
      object_layer("O", cell_object(1, "",
                                    "<properties><property name='bullet' type='class'>" + yes +
                                        "</property></properties>"));
  const std::string marked = tmx(turret + object_layer("P", cell_object(0, "", yes)));
  for (const auto& [text, walls] : {std::pair(marked, Texts{}),
                                    {marked, Texts{"property:collides"}},
                                    {tmx(turret + first_cell_solid), Texts{}}}) {
    EXPECT_EQ(top_row(text, walls), "#...");
    EXPECT_THAT(load_tiled(text, walls).warnings,
                ElementsAre(HasSubstr(R"("property:bullet.collides")")));
  }
  EXPECT_EQ(top_row(tmx(turret), {"property:collides"}), ".#..");
}

TEST(TiledDoubts, AnUnfilledDefaultAReferenceAndAnUnknownEnumAreNoMarks) {
  const Companions files = project_with(
      R"({"type":"class","name":"Trigger","members":[{"name":"collider","type":"string","value":""}]})");
  const std::string text = tmx(
      first_cell_solid +
      object_layer(
          "O", cell_object(1, "type='Trigger'") +
                   cell_object(2, "", property("wall", "type='object' value='1'")) +
                   cell_object(3, "", property("solid", "type='int' propertytype='E' value='1'"))));
  EXPECT_EQ(top_row(text, {}, files), "#...");
  EXPECT_EQ(top_row(text, {"property:collider=unfilled", "property:solid=1"}, files), ".#.#");
}

TEST(TiledDoubts, AnEnumCountsByTheNamesOfItsValuesAndFlags) {
  const Companions files = project_with(R"(
      {"type":"enum","name":"C","values":["Solid","None"]},
      {"type":"enum","name":"F","values":["Opaque","Hard"],"valuesAsFlags":true},
      {"type":"class","name":"Body","members":[{"name":"collision","type":"int","propertyType":"C","value":1}]})");
  const auto numbered = [](const char* name, const char* type, int value) {
    return property(name, fmt::format("type='int' propertytype='{}' value='{}'", type, value));
  };
  const std::string plain =
      with_tiles({numbered("collision", "C", 1), numbered("collision", "C", 0)});
  EXPECT_EQ(top_row(plain, {}, files), ".#..");
  EXPECT_EQ(warnings_of(plain, {}, files), "");
  EXPECT_EQ(top_row(with_tiles({numbered("f", "F", 1), numbered("f", "F", 3),
                                property("f", "propertytype='F' value='Opaque,Hard'")}),
                    {"property:f=Hard"}, files),
            ".##.");
  EXPECT_EQ(top_row(tmj(R"({"type":"tilelayer","data":[1,2,3,0,0,0,0,0,0,0,0,0]})", R"(
      "tilesets":[{"firstgid":1,"tiles":[
      {"id":0,"properties":[{"name":"b","type":"class","propertytype":"Body","value":{"collision":1}}]},
      {"id":1,"properties":[{"name":"b","type":"class","propertytype":"Body","value":{"collision":0}}]}]}],)"),
                    {}, files),
            ".#..");
}

TEST(TiledDoubts, ALineThatDriftsFromAnEdgeTakesNoFloorOrIsWarnedOf) {
  const auto with_line = [](std::string_view points) {
    return tmx(object_layer(
        "Collision",
        cell_object(3, "") + fmt::format("<object><polyline points='{}'/></object>", points)));
  };
  EXPECT_EQ(drawn(with_line("0,0 1.5,28.5 39,31")), "...# .... .... ");
  EXPECT_EQ(warnings_of(with_line("0,0 1.5,28.5 39,31")), "");
  EXPECT_EQ(drawn(with_line("0,0 4,30")), "#..# #... #... ");
  EXPECT_THAT(warnings_of(with_line("0,0 4,30")), HasSubstr("runs close to the edges"));
  EXPECT_EQ(warnings_of(with_line("4,0 4.5,30")), "");
}

const std::string second_cell_rock = tmx(object_layer(
    "O", cell_object(0, "", property("collides", "value='true'")) + cell_object(1, "type='Rock'")));

TEST(TiledDoubts, ObjectTypesServeWhereThereIsNoProject) {
  EXPECT_EQ(top_row(second_cell_rock, {},
                    {{"maps/objecttypes.xml",
                      "<objecttypes><objecttype name='Rock'><property name='collides' "
                      "default='true'/></objecttype></objecttypes>"}}),
            "##..");
  EXPECT_EQ(top_row(second_cell_rock, {},
                    {{"objecttypes.json",
                      R"([{"name":"Rock","properties":[{"name":"collides","value":true}]}])"}}),
            "##..");
}

TEST(TiledDoubts, AProjectToOneSideIsWarnedOfIfItListsTheMap) {
  namespace fs = std::filesystem;
  std::string name = (fs::temp_directory_path() / "evochart-XXXXXX").string();
  ASSERT_NE(mkdtemp(name.data()), nullptr);
  const fs::path game = fs::path(name) / "game";
  for (const char* folder : {"tiled", "maps", "maps2"}) fs::create_directories(game / folder);
  std::ofstream(game / "tiled/p.tiled-project") << R"({"folders":["../maps"],"propertyTypes":[
      {"type":"class","name":"Rock","members":[{"name":"collides","value":true}]}]})";
  const auto load = [&](const char* file) {
    return load_map_from(second_cell_rock, (game / file).string(), {});
  };
  EXPECT_THAT(load("maps/m").warnings, ElementsAre(HasSubstr("class 'Rock' are left out")));
  EXPECT_THAT(load("maps2/m").warnings, ElementsAre());
  fs::copy(game / "tiled/p.tiled-project", game / "maps");
  EXPECT_THAT(load("maps/m").warnings, ElementsAre());
  EXPECT_EQ(load("maps/m").map.passable(), 10U);
  fs::remove_all(name);
}

}  // namespace
}  // namespace evochart::sim
