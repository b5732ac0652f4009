// The whole job on Tiled levels whose walls are marked in each way, and the advice for one with
// none.
#include <regex>

#include <fmt/format.h>

#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;

// Each level has these two walls, and a run on it must be the run on this text.
constexpr const char* marked_level_as_text = "......\n..##..\n......\n......\n";
constexpr const char* marked_cells =
    "<data encoding='csv'>0,0,0,0,0,0, 0,0,1,1,0,0, 0,0,0,0,0,0, 0,0,0,0,0,0</data>";
constexpr const char* marked_among_floor =
    "<layer name='L'><data encoding='csv'>2,2,2,2,2,2, 2,2,1,1,2,2, 2,2,2,2,2,2, 2,2,2,2,2,2</data>"
    "</layer>";

struct MarkedLevel {
  std::string name;
  /// Empty where they are detected.
  std::string walls;
  /// The tileset's <tile> elements.
  std::string tiles;
  std::string layers = marked_among_floor;
};

void PrintTo(const MarkedLevel& level, std::ostream* out) { *out << level.name; }

std::vector<MarkedLevel> marked_levels() {
  const std::string hard = "<properties><property name='hard' value='true'/></properties>";
  const std::string bar = "x='16' y='8' width='16' height='8'";
  return {
      {"EmptyProperty", "property:hard",
       "<tile id='0'><properties><property name='hard' value=''/></properties></tile>"},
      {"LayerProperty", "property:hard", "", "<layer>" + hard + marked_cells + "</layer>"},
      {"GroupProperty", "property:hard", "",
       "<group>" + hard + "<layer>" + marked_cells + "</layer></group>"},
      {"PropertyInAClass", "property:hard",
       "<tile id='0'><properties><property name='body' type='class' propertytype='Body'>" + hard +
           "</property></properties></tile>"},
      {"ClassDefault", "", "<tile id='0' type='Rock'/>"},
      {"ObjectName", "name:rock", "",
       "<objectgroup><object name='rock' " + bar +
           "/><object name='goblin' width='8' height='8'/></objectgroup>"},
      {"TileType", "type:stone", "<tile id='0' type='stone'/>"},
      {"GlobalId", "gid:1,5-9", ""},
      {"TileId", "tiles:cave:0", ""},
      {"TemplateInATilesShape", "",
       "<tile id='0'><objectgroup><object template='square.tx'/></objectgroup></tile>"},
      {"Capsule", "", "",
       "<objectgroup name='Collision'><object " + bar + "><capsule/></object></objectgroup>"},
      {"LayerNamedWalls", "", "", std::string("<layer name='Walls'>") + marked_cells + "</layer>"}};
}

std::string marked_map(std::string_view layers) {
  return fmt::format(
      "<map width='6' height='4' tilewidth='8' tileheight='8'>"
      "<tileset firstgid='1' source='../art/cave.tsx'/>{}</map>",
      layers);
}

class MarkedLevels : public Workspace, public testing::WithParamInterface<MarkedLevel> {};

TEST_P(MarkedLevels, RunResumeElsewhereAndStartAFolder) {
  const MarkedLevel& level = GetParam();
  write("game/maps/level.tmx", marked_map(level.layers));
  write("game/art/cave.tsx", "<tileset name='cave'>" + level.tiles + "</tileset>");
  write("game/art/square.tx", "<template><object width='8' height='8'/></template>");
  write("game/game.tiled-project", R"({"folders":["."],"propertyTypes":[{"type":"class",
      "name":"Rock","useAs":["tile"],"members":[{"name":"collides","type":"bool","value":true}]}]})");
  write("level.txt", marked_level_as_text);
  const std::string walls = "world.walls=" + level.walls;

  run_small("plain", {"--set", "world.maps=level.txt"});
  run_small("half",
            {"--set", "world.maps=game/maps/level.tmx", "--set", walls, "--generations", "2"});
  json_of({"init", "guard", "--map", "game/maps/level.tmx", "--set", walls});
  std::filesystem::remove_all(root() / "game");
  std::filesystem::rename(root() / "half", root() / "moved");

  json_of({"resume", "moved", "--generations", "4"});
  EXPECT_EQ(fingerprints("moved"), fingerprints("plain"));
  EXPECT_THAT(evochart({"check", "guard/evochart.toml"}).out, HasSubstr("22 cells in play"));
}

INSTANTIATE_TEST_SUITE_P(Each, MarkedLevels, testing::ValuesIn(marked_levels()),
                         testing::PrintToStringParamName());

TEST_F(Workspace, EachLikelySelectorWorksInAShellAsPrinted) {
  std::string layers = marked_among_floor;
  for (const char* name : {"it&apos;s $(touch x); `a` é", "[a, b]", "&quot;q&quot;", " lead", "",
                           "two&#10;lines\\", "-x=1 #2"}) {
    layers += fmt::format("<layer name='{}'>{}</layer>", name, marked_cells);
  }
  write("maps/level.tmx",
        marked_map(layers + "<objectgroup name='O'><object name='a!b*' width='8' height='8'/>"
                            "<object type='x,y' y='16' width='24' height='8'/></objectgroup>"));
  write("art/cave.tsx", "<tileset name='my cave'/>");
  const std::string advice = evochart({"check", "maps/level.tmx"}).err;

  const std::regex line("\n  (--set .* # ([0-9]+) cells?: .*)");
  int tried = 0;
  for (std::sregex_iterator at(advice.begin(), advice.end(), line), end; at != end; ++at, ++tried) {
    const Finished pasted = Child(root(), {"check", "maps/level.tmx", "--json"}, "",
                                  {"bash", "-c", R"("$0" "$@" )" + at->str(1)})
                                .wait();
    ASSERT_EQ(pasted.status, 0) << at->str(1) << '\n' << pasted.err;
    EXPECT_EQ(nlohmann::json::parse(pasted.out).at("passable"), 24 - std::stoi(at->str(2)));
  }
  EXPECT_EQ(tried, 11) << advice;
  EXPECT_FALSE(exists("x"));
}

}  // namespace
}  // namespace evochart::app
