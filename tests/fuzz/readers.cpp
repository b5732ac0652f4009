#include "tests/fuzz/readers.hpp"

#include <array>

#include <nlohmann/json.hpp>

#include "evolve/options/config.hpp"
#include "evolve/options/options.hpp"
#include "evolve/search/state.hpp"
#include "hsm/analysis/guard_arithmetic.hpp"
#include "hsm/analysis/trace.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "hsm/formats/sequence_table/sequence_table.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/machine.hpp"
#include "sim/chase/chase.hpp"
#include "sim/external/agents.hpp"
#include "sim/external/declaration.hpp"
#include "sim/external/drawing.hpp"
#include "sim/external/external.hpp"
#include "sim/godot/replay.hpp"
#include "sim/maps/load.hpp"
#include "sim/python/python.hpp"
#include "sim/replay/recorder.hpp"
#include "sim/trail/course.hpp"
#include "sim/trail/trail.hpp"

namespace evochart::fuzz {
namespace {

using Seeds = std::vector<std::string>;

constexpr const char* every_construct = R"(Root: parallel
  - sense x, "y z"
  - number reach = 2.5 in -1..6
  - number pause = 1.5s in 0.5s..3s
  - tick 1/60s
  - var n = 1 + 2 * -3
  - sequence twice = a, a
  Left:
    - init / log "x" as y >> A
    Back: deep history
    A:
      - entry / raise b, send c after 5 as bell
      - exit / if [n > 2 && !g] { cancel bell } else { n = n - 1 }
      - a, b.c [In(C) || g] / act >> End, C (external)
      - after 3 >> Back
      - after pause / send c after 0.25s
    End: final
  "Right é":
    - do walk(speed = 0.8, range = reach) on legs
    - when x + 2 * "y z" < reach && x > 1e-3 >> D
    - done.state.Left / act
    C:
      - [n == 4] >> D
    D:
)";

template <typename Refusal = InputError>
bool unless_refused(const auto& read) {
  try {
    read();
    return true;
  } catch (const Refusal&) {
    return false;
  }
}

void require(bool holds, const char* what) {
  if (!holds) throw std::logic_error(what);
}

// Whatever one format reads, those that lose nothing must write and read back.
bool takes_chart(std::string_view bytes, const std::string& file) {
  std::optional<hsm::Chart> chart;
  hsm::Reading reading{.structure_only = bytes.size() % 2 == 0};
  if (!unless_refused([&] { chart = hsm::read_chart(bytes, file, reading); })) return false;
  const bool runs_alone = unless_refused([&] { hsm::require_declarations(*chart); });
  for (const char* name : {"chart", "json", "scxml", "mermaid"}) {
    if (!runs_alone && std::string_view(name) == "scxml") continue;
    const hsm::Format& format = hsm::format_named(name);
    hsm::Notes notes;
    const std::string text = format.write(*chart, notes);
    require(!notes.empty() || hsm::read_chart(text, "again" + format.extensions[0]) == *chart,
            name);
  }
  return true;
}

// The editor reads a text's lines and comments, to change it into another chart.
bool takes_rewriting(std::string_view bytes) {
  static const hsm::Chart other = hsm::read_notation(every_construct);
  std::string text;
  std::optional<hsm::Chart> own;
  if (!unless_refused([&] { own = hsm::read_notation(text = hsm::decode_text(bytes, "a")); })) {
    return false;
  }
  for (const hsm::Chart& chart : {*own, other}) {
    require(hsm::read_notation(hsm::rewrite_notation(text, chart)) == chart, "rewriting");
  }
  return true;
}

Seeds charts_as(std::string_view format) {
  Seeds seeds;
  for (const std::string& text :
       {std::string(every_construct), hsm::read_file("configs/charts/bob.chart"),
        hsm::read_file("configs/charts/combat.chart")}) {
    hsm::Notes notes;
    seeds.push_back(hsm::format_named(format).write(hsm::read_notation(text), notes));
  }
  return seeds;
}

bool takes_table(std::string_view bytes) {
  hsm::Notes notes;
  return unless_refused(
      [&] { hsm::read_sequence_table(hsm::decode_text(bytes, "t"), "t", notes); });
}

bool loads_map(const std::string& file, sim::Inputs& inputs) {
  return unless_refused([&] {
    sim::MapLoader loader(inputs, {});
    loader.load(file);
    loader.finish();
  });
}

// A stored map takes its tilesets from the inputs alone, so no path in it reaches the disk.
bool takes_map(std::string_view bytes, const std::string& file) {
  sim::Inputs inputs{{{file, std::string(bytes)}}};
  return loads_map(file, inputs);
}

// JSON is also tried as the project of a map that has a class.
bool takes_json_map(std::string_view bytes) {
  sim::Inputs inputs;
  inputs.files["p.tiled-project"] = bytes;
  inputs.files["m"] = R"(<map width="3" height="3" tilewidth="8" tileheight="8">
<objectgroup><object type="Rock" width="8" height="8"/></objectgroup></map>)";
  const bool is_project = loads_map("m", inputs);
  return takes_map(bytes, "a.tmj") || is_project;
}

bool takes_grid(std::string_view bytes) {
  const bool is_trail = unless_refused([&] { sim::trail::read_course(bytes, "grid"); });
  return unless_refused([&] { sim::read_map(bytes, "grid"); }) || is_trail;
}

Seeds xml_maps() {
  return {
      R"(<map orientation="orthogonal" width="4" height="3" tilewidth="8" tileheight="8" infinite="1">
<tileset firstgid="1" name="t"><tile id="1"><properties><property name="collides" type="bool" value="true"/>
</properties><objectgroup><object x="0" y="0" width="8" height="8"/></objectgroup></tile></tileset>
<group name="g" offsetx="8"><layer name="Floor"><data encoding="csv">
<chunk x="-4" y="0" width="4" height="3">1,1,1,2,1,1,1,1,1,1,1,1</chunk></data></layer></group>
<objectgroup name="Things"><object name="spawn" x="-20" y="12"><point/></object>
<object type="collision" x="-24" y="16" width="8" height="8" rotation="10"><ellipse/></object>
<object class="collision" x="0" y="0"><polygon points="0,0 3,0 3,3"/></object></objectgroup></map>)",
      R"(<map orientation="orthogonal" width="3" height="3" tilewidth="8" tileheight="8">
<layer name="Collision" width="3" height="3"><data encoding="base64" compression="zlib">eJxjZCAMAABIAAI=</data></layer></map>)",
      R"(<map width="4" height="3" tilewidth="8" tileheight="8"><tileset firstgid="1" name="t"
tilewidth="16" tilerendersize="grid" fillmode="preserve-aspect-fit"><tileoffset x="2" y="1"/>
<grid orientation="isometric" width="8" height="4"/><tile id="0" type="wall"><objectgroup><object width="8"
height="8"><capsule/></object></objectgroup></tile></tileset><objectgroup name="Obstacles" parallaxx="2">
<properties><property name="body" type="class" propertytype="B"><properties><property name="solid"
type="list"><item value=""/></property></properties></property></properties><object gid="1" y="8"/>
<object name="wall"><polyline points="8,0 8,16 12,20"/></object><object><text>a</text></object>
</objectgroup></map>)",
      hsm::read_file("configs/maps/cellar.tmx")};
}

Seeds json_maps() {
  return {
      R"({"type": "map", "orientation": "orthogonal", "width": 3, "height": 3, "tilewidth": 8,
"tileheight": 8, "tilesets": [{"firstgid": 1, "tiles": [{"id": 0, "properties": [{"name": "collides",
"type": "bool", "value": true}]}]}], "layers": [{"type": "group", "name": "g", "offsety": 0, "layers": [
{"type": "tilelayer", "name": "Collision", "width": 3, "height": 3, "data": [1,0,0,0,0,0,0,0,0]}]},
{"type": "tilelayer", "name": "z", "width": 3, "height": 3, "encoding": "base64", "compression": "zlib",
"data": "eJxjZCAMAABIAAI="}, {"type": "objectgroup", "name": "o", "objects": [{"name": "start", "x": 12,
"y": 20, "gid": 1, "width": 8, "height": 8}, {"type": "collision", "x": 0, "y": 0, "rotation": 5,
"polygon": [{"x": 0, "y": 0}, {"x": 3, "y": 0}, {"x": 3, "y": 3}]}]}]})",
      R"({"folders": ["."], "propertyTypes": [{"type": "class", "name": "Rock", "useAs": ["object"],
"members": [{"name": "body", "type": "class", "propertyType": "Body", "value": {"collides": true}}]},
{"type": "class", "name": "Body", "members": [{"name": "tags", "type": "list", "value": [{"value": 1}]}]}]})"};
}

// No world is made from it: that would open the files that it names, or start its program.
bool takes_config(std::string_view bytes) {
  static const std::array worlds = {sim::chase_kind(), sim::trail_kind(), sim::external_kind()};
  const std::size_t equals = bytes.find('=');
  if (equals != std::string_view::npos) {
    const evolve::Overrides set = {
        {std::string(bytes.substr(0, equals)), std::string(bytes.substr(equals + 1))}};
    unless_refused([&] { evolve::read_config("", "", worlds, set); });
  }
  std::string text;
  const auto read = [&] { text = evolve::write_config(evolve::read_config(bytes, "", worlds)); };
  if (!unless_refused(read)) return false;
  require(evolve::write_config(evolve::read_resolved_config(text, "again", worlds)) == text,
          "config");
  return true;
}

struct IdleHost {
  static bool guard(hsm::GuardId /*id*/) { return false; }
  static double sense(hsm::SenseId /*id*/) { return 0; }
  static void action(hsm::ActionId /*id*/) {}
};

hsm::Machine started_machine() {
  static const hsm::Program program(hsm::read_notation(every_construct));
  hsm::Machine machine(program);
  IdleHost host;
  machine.start(host);
  machine.update(host, 0.01);
  return machine;
}

bool takes_snapshot(std::string_view bytes) {
  return unless_refused([&] {
    hsm::Machine machine = started_machine();
    machine.restore(hsm::read_snapshot(bytes));
    IdleHost host;
    machine.advance(host, 10);
    machine.update(host, 0.1);
  });
}

// Each line is a step of `evochart trace`. Waits are cut short, as every tick has its work.
bool takes_steps(std::string_view bytes) {
  static const hsm::Program program(hsm::read_notation(every_construct));
  return unless_refused([&] {
    std::vector<hsm::TraceStep> steps;
    while (!bytes.empty()) {
      hsm::TraceStep step = hsm::parse_step(hsm::take_line(bytes), program.chart());
      const hsm::TraceStep again = hsm::parse_step(hsm::write_step(step), program.chart());
      require(again.event == step.event && again.ticks == step.ticks && again.sense == step.sense &&
                  again.value == step.value,
              "step");
      step.ticks %= 200;
      steps.push_back(std::move(step));
    }
    hsm::trace(program, steps);
  });
}

Seeds checkpoints() {
  const hsm::Chart chart = hsm::read_notation("A:\n  - e >> A\n");
  const evolve::Genome genome(chart);
  const evolve::Individual one{
      .id = 1, .genome = genome, .tally = {.episodes = 2, .totals = {3, 4}}};
  evolve::SearchState state = evolve::fresh_state();
  state.islands = {{.members = {one}, .record = evolve::Standing{0.5}}};
  state.archive = {{.individual = one}};
  state.champion = {.chart = chart};
  const evolve::Change change{"add_state", evolve::Description("added B")};
  state.unreported.emplace(1, evolve::Birth{0, 0, 0.5, {change}, genome});
  return {evolve::write_state(state)};
}

// The first line is a program's declaration, and each further one a report on a recorded episode.
bool takes_answers(std::string_view bytes) {
  using namespace sim::external;
  const auto next_line = [&] {
    const std::string_view line = bytes.substr(0, bytes.find('\n'));
    bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
    return parse_answer(line);
  };
  return unless_refused<Breach>([&] {
    const Declaration declared = read_declaration(next_line());
    const hsm::Program program(hsm::read_notation("A:\n"));
    sim::Inputs inputs;
    const sim::Roles roles(declared.roles, sim::Settings(sim::role_keys({})), inputs);
    sim::Recorder recorder(roles.palette(), program);
    recorder.recording.looks = declared.looks;
    sim::Actor actor = recorder.first_actor();
    Agents agents(roles, declared.agents, actor);
    for (std::string orders; !bytes.empty(); agents.write_orders(orders)) {
      const Json report = next_line();
      expect_object(report, "a report",
                    {"events", "guards", "senses", "agents", "grid", "entities", "lines"});
      agents.follow(report);
      read_drawing(
          report, [&](const Json& id) { return agents.number_of(id); }, recorder.recording,
          recorder.next_frame());
      agents.take_turn(orders.empty());
    }
  });
}

Seeds answers() {
  return {
      R"({"protocol":1,"events":["e"],"guards":[{"name":"g","help":"h"}],"actions":["a"],)"
      R"("activities":[{"name":"x","channel":"c","colour":"#102030"}],"score_scale":10,)"
      R"("metrics":[{"name":"m","scale":2}],"longest_timer":3,"looks":[{"name":"l","glyph":"."}]}
{"events":["e"],"guards":["g"],"grid":["..",".."],"entities":[{"look":"l","at":[1,1],"label":"t"}]}
{"lines":[{"look":"l","from":[0,0],"to":[1,0]}]})",
      R"({"protocol":1,"senses":[{"name":"s","low":-1,"high":9,"whole":true}],"tick_seconds":0.5,)"
      R"("activities":[{"name":"x","arguments":[{"name":"a","low":0,"high":2,"default":0.5}]}],)"
      R"("looks":[{"name":"l","glyph":"."}]}
{"senses":{"s":2.5e3},"grid":[".."],"entities":[{"look":"l","at":[0.75,-0.5]}]})",
      R"({"protocol":1,"agents":3,"roles":[{"name":"r","events":["e"],"actions":["a"]},)"
      R"({"name":"s","activities":["x"]}],"looks":[{"name":"l","glyph":"."}]}
{"agents":[{"id":1,"role":"r","events":["e"]},{"id":"b","role":"s"}],"grid":["."]}
{"agents":[{"id":2,"role":"r"},{"id":1}],"entities":[{"look":"l","at":[0,0],"agent":2}]})"};
}

// The lines of the Godot addon's recording of an episode.
bool takes_godot_replay(std::string_view bytes) {
  const sim::Palette palette{.senses = {{.name = "s"}}};
  const hsm::Chart chart = hsm::read_notation("A:\n  B:\n    - e >> C\n  C:\n");
  return unless_refused<sim::external::Breach>([&] {
    sim::godot::ReplayReader reader(palette, chart);
    while (!bytes.empty()) {
      const std::string_view line = bytes.substr(0, bytes.find('\n'));
      bytes.remove_prefix(std::min(line.size() + 1, bytes.size()));
      reader.read(sim::external::parse_answer(line));
    }
  });
}

// A Python worker's answer to a chart and its seeds.
bool takes_played_episodes(std::string_view bytes) {
  std::array<std::int32_t, 2> scores{};
  std::array<std::int32_t, 2> metrics{};
  std::array<sim::Trace, 2> traces{};
  std::array<std::int32_t, 6> conduct{};
  return unless_refused<sim::external::Breach>([&] {
    sim::python::read_episodes(sim::external::parse_answer(bytes), 2, {.metrics = {{"m"}}},
                               {scores, metrics, traces, {}, conduct}, 0);
  });
}

Seeds played_episodes() {
  return {R"({"episodes":[{"score":-1.5,"metrics":{"m":2},"counts":[9,4,1,9,0,9]}]})"};
}

Seeds godot_replays() {
  return {R"({"grid":["#.",".."],"looks":["bat"],"names":["One",""]}
{"agents":[{"number":0,"active":["A","B"],"activities":["x"],"senses":{"s":1.5}}],"entities":[]}
{"agents":[{"number":1,"events":["e"],"senses":{},"active":["A","C"],)"
          R"("fired":[{"state":"B","text":"e >> C","senses":{"s":2}}]}],)"
          R"("entities":[{"look":"bat","at":[0.25,1],"agent":1,"label":"t"}]})"};
}

}  // namespace

std::span<const Reader> readers() {
  using Bytes = std::string_view;
  static const std::vector<Reader> all = {
      {"notation", [](Bytes bytes) { return takes_chart(bytes, "a.chart"); },
       [] { return charts_as("chart"); }},
      {"rewriting", takes_rewriting, [] { return charts_as("chart"); }},
      {"json", [](Bytes bytes) { return takes_chart(bytes, "a.json"); },
       [] { return charts_as("json"); }},
      {"scxml", [](Bytes bytes) { return takes_chart(bytes, "a.scxml"); },
       [] { return charts_as("scxml"); }},
      {"mermaid", [](Bytes bytes) { return takes_chart(bytes, "a.mmd"); },
       [] { return charts_as("mermaid"); }},
      {"table", takes_table,
       [] {
         return Seeds{hsm::read_file("configs/spells.tsv"), "name;events\n\"A;\";x y\n"};
       }},
      {"grid", takes_grid,
       [] {
         return Seeds{hsm::read_file("configs/maps/keep.txt"), "S.#\n.#.\n",
                      "type octile\nheight 2\nwidth 4\nmap\n..G@\n.S..\n"};
       }},
      {"tmx", [](Bytes bytes) { return takes_map(bytes, "a.tmx"); }, xml_maps},
      {"tmj", takes_json_map, json_maps},
      {"config", takes_config,
       [] {
         return Seeds{hsm::read_file("configs/roster.toml"),
                      hsm::read_file("configs/santa-fe.toml"),
                      hsm::read_file("examples/forager/forager.toml"), "world.coins=3"};
       }},
      {"snapshot", takes_snapshot,
       [] { return Seeds{hsm::write_snapshot(started_machine().save())}; }},
      {"steps", takes_steps, [] { return Seeds{"x=0.5\n+100\ny z = -1e3\na\nb.c\n+1\n"}; }},
      {"checkpoint",
       [](Bytes bytes) { return unless_refused([&] { evolve::read_state(bytes, "run.db"); }); },
       checkpoints},
      {"answers", takes_answers, answers},
      {"godot-replay", takes_godot_replay, godot_replays},
      {"python-episodes", takes_played_episodes, played_episodes},
  };
  return all;
}

}  // namespace evochart::fuzz
