// Runs generated GDScript on Godot 3 and 4, and holds what it does against our own engine.
#include "hsm/formats/gdscript/gdscript.hpp"

#include <bit>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/godot.hpp"

namespace evochart::exports {
namespace {

using hsm::code::Sort;

std::string gdscript_host(const Case& played) {
  const hsm::code::Identifiers names = hsm::code::gdscript_identifiers(played.chart);
  const hsm::Index& index = played.chart.index();
  std::string text = "extends \"driver.gd\"\n";
  for (hsm::GuardId id = 0; id < index.guards.size(); ++id) {
    text += fmt::format("func {}():\n\treturn _ask({}, {})\n", names.of(Sort::guard, id), id,
                        played.guards.at(index.guards[id]));
  }
  for (hsm::ActionId id = 0; id < index.actions.size(); ++id) {
    text += fmt::format("func {}():\n\t_say('a', {})\n", names.of(Sort::action, id), id);
  }
  for (hsm::SenseId id = 0; id < index.senses.size(); ++id) {
    text += fmt::format("func {}():\n\treturn _senses.get({}, 0)\n", names.of(Sort::sense, id), id);
  }
  const auto parameters = hsm::code::activity_parameters(played.chart);
  for (hsm::ActivityId id = 0; id < index.activities.size(); ++id) {
    std::vector<std::string> declared;
    std::string body;
    while (declared.size() < parameters[id].size()) {
      declared.push_back(fmt::format("p{}", declared.size()));
      body += fmt::format("\t_hear({})\n", declared.back());
    }
    text += fmt::format(
        "func {}({}):\n{}\t_tell(_script.find_activity(_script.ACTIVITY_NAMES[{}]), 'd')\n",
        names.of(Sort::performance, id), fmt::join(declared, ", "), body, id + 1);
  }
  return text;
}

using Gdscript = OnGodot;
INSTANTIATE_TEST_SUITE_P(Godot, Gdscript, testing::Values(3, 4), testing::PrintToStringParamName());

TEST_P(Gdscript, GivesOurTracesAndAsksGuardsInOurOrder) {
  const Cases cases = code_cases(3);
  const Scratch scratch;
  scratch.write("driver.gd", hsm::read_file("tests/exports/driver.gd"));
  // Godot's `print` cuts long lines short.
  std::string body = "\tvar file = Version.create('res://words')\n";
  for (std::size_t i = 0; i < cases.size(); ++i) {
    scratch.write(fmt::format("case{}.gd", i), exported("gdscript", cases[i].chart));
    scratch.write(fmt::format("host{}.gd", i), gdscript_host(cases[i]));
    std::string steps;
    for (const auto& [event, ticks, sense, value] : driver_steps(cases[i])) {
      steps += fmt::format("[{}, {}, {}, {}], ", hsm::code::unicode_string(event), ticks, sense,
                           std::bit_cast<std::int64_t>(value));
    }
    body += fmt::format(
        "\tfile.store_string(load('host{0}.gd').new()._play(load('case{0}.gd'), [{1}]))\n", i,
        steps);
  }
  run_on_godot(scratch, body + "\tfile.close()\n");
  expect_our_words(cases, hsm::read_file(scratch.path() / "words"));
}

TEST_P(Gdscript, QueuesAHostsEventsStopsLoopsAndSavesAsJson) {
  const Scratch scratch;
  scratch.write("bell.gd", exported("gdscript", bell_chart()));
  const std::string body = R"(	chart.send(Bell.Event.PUSH)
	chart.start()
	chart.send(Bell.find_event("push.hard"))
	var saved = Version.through_json(chart.save())
	print(chart.send(Bell.Event.SPIN))
	chart.restore(saved)
	prints(chart.leaf() == Bell.State.QUIET, chart.variables.rings, chart.advance(-1))
	chart.advance(9223372036854775807)
	print(Bell.STATE_NAMES[chart.leaf()] == "Déjà \"vu\"")
	chart.start()
	chart.send(Bell.Event.FLOOD)
	prints(chart.advance(100), Bell.new(Resource.new()).start())
const Bell = preload("bell.gd")
var chart = Bell.new(self)
func stuck(): return true
func glow(): print("glow")
func crack(): print("crack")
func ring():
	chart.send(Bell.Event.PUSH)
	prints("ring", chart.advance())
)";
  EXPECT_EQ(hsm::lower_case(run_on_godot(scratch, body, "The chart's host has no method stuck().")),
            "ring false\nglow\ncrack\nfalse\ntrue 1 false\ntrue\nfalse false\n");
}

TEST_P(Gdscript, FollowsEditedNumbersAndRefusesBadSensesAndSeconds) {
  const Scratch scratch;
  scratch.write("grunt.gd", edited_grunt("gdscript"));
  const std::string body = R"(	chart.start()
	chart.act()
	update(0.15)
	chart.restore(Version.through_json(chart.save()))
	print(int(round(100 * chart.save()["spare_seconds"])))
	life = 2
	for seconds in [0.15, -1, NAN, 1e30]:
		update(seconds)
	for reading in [-INF, null, 0]:
		life = reading
		update(0.1)
const Grunt = preload("grunt.gd")
var chart = Grunt.new(self)
var life = 1
func update(seconds): prints(int(chart.update(seconds)), Grunt.STATE_NAMES[chart.leaf()])
func distance(): return 3
func health(): return life
func do_charge(speed): prints("charge", speed)
)";
  EXPECT_EQ(
      run_on_godot(scratch, body, "The sense 'health' is -inf, but must be a finite number."),
      "charge 0.8\n1 Strike\n5\n1 Chase\n0 Chase\n0 Chase\n0 Chase\n0 Chase\n0 Chase\n1 Strike\n");
}

TEST_P(Gdscript, TheDocumentedEnemyRuns) {
  const Scratch scratch;
  scratch.write("guard_chart.gd",
                exported("gdscript", hsm::read_notation(documented("docs/shipping.md", ""))));
  scratch.write("enemy.gd", documented("docs/shipping.md", "gdscript"));
  EXPECT_EQ(run_on_godot(scratch, R"(	var enemy = load("enemy.gd").new()
	root.add_child(enemy)
	enemy._physics_process(0)
	enemy._on_ann_seen()
	enemy._physics_process(0)
	enemy.free()
)"),
            "standing\nHalt!\nhunting\n");
}

TEST(GdscriptWords, NamesAreInSnakeCaseAndAvoidGodotsOwn) {
  const auto names = hsm::code::gdscript_identifiers(
      hsm::read_notation("Idle:\n  - e / doorOpen, match, free\n  IDLE:\n  pi:\n"));
  std::vector<std::string> words;
  for (const Sort sort : {Sort::state, Sort::action}) {
    for (std::uint32_t id = 0; id < 3; ++id) words.push_back(names.of(sort, id));
  }
  EXPECT_THAT(words, testing::ElementsAre("IDLE_2", "IDLE", "PI_", "door_open", "match_", "free_"));
}

TEST(GdscriptWords, NotesANullCharacterInAName) {
  hsm::Notes notes;
  const std::string script =
      hsm::write_gdscript(hsm::read_notation("\"a\\x00\":\n  \"\\\\u0000\":\n"), notes);
  EXPECT_THAT(script, testing::HasSubstr(R"(["", "a\ufffd", "\\u0000"])"));
  EXPECT_THAT(notes, testing::ElementsAre(testing::HasSubstr("null character")));
}

}  // namespace
}  // namespace evochart::exports
