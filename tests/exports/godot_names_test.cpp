// Hosts in Godot, for charts whose names are the engine's own.
#include <iterator>
#include <set>
#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "hsm/formats/gdscript/gdscript.hpp"
#include "hsm/formats/gdscript/godot_methods.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/godot.hpp"

namespace evochart::exports {
namespace {

constexpr std::string_view usual_nodes = R"(
func usual_nodes():
	var found = []
	for kind in ["Node", "Node2D", "Node3D", "Spatial", "CharacterBody2D", "CharacterBody3D",
			"KinematicBody2D", "KinematicBody", "RigidBody2D", "RigidBody3D", "RigidBody", "Area2D",
			"Area3D", "Area", "StaticBody2D", "StaticBody3D", "StaticBody"]:
		if ClassDB.class_exists(kind):
			found.append(kind)
	return found
)";

class GodotNames : public OnGodot {
 protected:
  static std::set<std::string> words_printed(const Scratch& scratch, const std::string& body) {
    std::istringstream text(run_on_godot(scratch, body + std::string(usual_nodes)));
    return {std::istream_iterator<std::string>(text), {}};
  }

  static std::string body_class() {
    return GetParam() == 3 ? "KinematicBody2D" : "CharacterBody2D";
  }
};
INSTANTIATE_TEST_SUITE_P(Godot, GodotNames, testing::Values(3, 4),
                         testing::PrintToStringParamName());

TEST_P(GodotNames, AHostOnAnyUsualNodeLoads) {
  const Scratch scratch;
  std::set<std::string> methods = words_printed(scratch, R"(	for kind in usual_nodes():
		for method in ClassDB.class_get_method_list(kind):
			if not method.name.begins_with("_"):
				print(method.name)
)");
  ASSERT_THAT(methods, testing::IsSupersetOf({"is_on_floor", "get_node", "apply_impulse"}));
  std::vector<std::string> missing;
  for (const std::string& method : methods) {
    if (hsm::code::godot_class_with(method).empty()) missing.push_back(method);
  }
  const int minor = std::stoi(run_on_godot(scratch, "\tprint(Engine.get_version_info().minor)\n"));
  if (!missing.empty() && minor > 6) {
    GTEST_SKIP() << fmt::format("this Godot is newer than godot_methods.cpp, which lacks: {}",
                                fmt::join(missing, " "));
  }
  ASSERT_THAT(missing, testing::IsEmpty());

  methods.merge(words_printed(scratch, R"(	for kind in usual_nodes():
		for member in ClassDB.class_get_property_list(kind) + ClassDB.class_get_signal_list(kind):
			if member.name.is_valid_identifier():
				print(member.name)
)"));
  methods.insert({"_ready", "_init", "await", "class_name", "deg2rad", "is_instance_valid", "new",
                  "lerp_angle", "namespace", "preload", "push_error", "self", "super", "trait"});
  const hsm::Chart chart =
      hsm::read_notation(fmt::format("R:\n - entry / \"{}\"\n", fmt::join(methods, "\", \"")));
  hsm::Notes notes;
  scratch.write("chart.gd", hsm::write_gdscript(chart, notes));
  // The host does as the notes advise.
  const std::string advice = fmt::format("{}", fmt::join(notes, "\n"));
  const hsm::code::Identifiers names = hsm::code::gdscript_identifiers(chart);
  std::string host = "var calls_ = 0\n";
  for (hsm::ActionId id = 0; id < methods.size(); ++id) {
    std::string word = names.of(hsm::code::Sort::action, id);
    if (advice.find("defines " + word + "_()") != std::string::npos) word += '_';
    host += fmt::format("func {}(): calls_ += 1\n", word);
  }
  scratch.write("host.gd", host);
  EXPECT_THAT(words_printed(scratch, R"(	for kind in usual_nodes():
		var script = GDScript.new()
		script.source_code = "extends %s\n%s" % [kind, load("host.gd").source_code]
		script.reload()
		var host = script.new()
		load("chart.gd").new(host).start()
		print(host.calls_)
		host.free()
)"),
              testing::ElementsAre(std::to_string(methods.size())));
}

TEST_P(GodotNames, StatesAndEventsMayBeNamedAfterTheEnginesClassesAndConstants) {
  const Scratch scratch;
  std::set<std::string> names =
      words_printed(scratch, R"(	for kind in ClassDB.get_class_list():
		if kind == kind.to_upper():
			print(kind)
)");
  names.insert({"OK", "FAILED", "KEY_A", "TYPE_ARRAY", "NOTIFICATION_PREDELETE", "OS", "RID"});
  std::string notation = "R:\n";
  for (const std::string& name : names) notation += fmt::format(" {0}:\n  - {0} >> OS\n", name);
  scratch.write("chart.gd", exported("gdscript", hsm::read_notation(notation)));
  EXPECT_EQ(run_on_godot(scratch, R"(	var chart = load("chart.gd").new(self)
	chart.start()
	chart.send(chart.find_event(chart.STATE_NAMES[chart.leaf()]))
	print(chart.STATE_NAMES[chart.leaf()])
)"),
            "OS\n");
}

TEST_P(GodotNames, AGuardIsTheHostsUnderEitherNameOrElseGodotsOwn) {
  const Scratch scratch;
  scratch.write("chart.gd",
                exported("gdscript", hsm::read_notation("R:\n - var n = is_on_floor\n")));
  scratch.write("plain.gd", "extends Node\nfunc is_on_floor(): return true\n");
  scratch.write("inherits.gd", "extends " + body_class() + "\n");
  scratch.write("renamed.gd", "extends " + body_class() + "\nfunc is_on_floor_(): return true\n");
  EXPECT_EQ(run_on_godot(scratch, R"(	for file in ["plain.gd", "inherits.gd", "renamed.gd"]:
		var host = load(file).new()
		var chart = load("chart.gd").new(host)
		prints(int(chart.start()), chart.variables.n, chart.HOST_METHODS.keys()[0])
		host.free()
)"),
            "1 1 is_on_floor\n1 0 is_on_floor\n1 1 is_on_floor\n");
}

TEST_P(GodotNames, StartRefusesAHostWhoseOnlyMethodOfThatNameNeedsArguments) {
  const Scratch scratch;
  scratch.write("chart.gd", exported("gdscript", hsm::read_notation("R:\n - e [has_node] / a\n")));
  EXPECT_EQ(run_on_godot(scratch, "\tprint(int(load('chart.gd').new(root).start()))\n",
                         "The chart's host has no method has_node_()."),
            "0\n");
}

TEST(GdscriptWords, OnlyAMethodThatGodotHasIsNoted) {
  hsm::Notes notes;
  hsm::write_gdscript(
      hsm::read_notation("R:\n - e [isOnFloor && is_hungry] / find_child, hide, mass\n"), notes);
  EXPECT_THAT(notes, testing::ElementsAre(testing::ContainsRegex("CharacterBody2D.* is_on_floor_"),
                                          testing::ContainsRegex("Node .* find_child_")));
}

}  // namespace
}  // namespace evochart::exports
