#include "tests/exports/godot.hpp"

#include <cstdlib>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hsm/formats/text.hpp"

namespace evochart::exports {

void OnGodot::SetUp() {
  if (GetParam() == 4 && std::getenv("GODOT") == nullptr) {
    GTEST_SKIP() << "GODOT names no Godot 4; scripts/test-engines finds one and runs this test";
  }
}

std::string OnGodot::run_on_godot(const Scratch& scratch, const std::string& body,
                                  const std::string& expected_error) {
  const bool old = GetParam() == 3;
  scratch.write("project.godot", fmt::format("config_version={}\n", old ? 4 : 5));
  scratch.write("version.gd", hsm::read_file(fmt::format("tests/exports/godot{}.gd", GetParam())));
  scratch.write("main.gd", fmt::format(R"(extends SceneTree
const Version = preload("version.gd")
func {}(_delta):
	print("<<")
	run()
	print(">>")
	quit()
func run():
{})",
                                       old ? "_idle" : "_process", body));
  const std::string folder = scratch.path();
  const std::string output = run_outside(
      scratch, {"env", "-u", "XDG_DATA_HOME", "-u", "XDG_CONFIG_HOME", "-u", "XDG_CACHE_HOME",
                "HOME=" + folder, "timeout", "300", old ? "godot3-server" : std::getenv("GODOT"),
                old ? "--no-window" : "--headless", "--path", folder, "--script", "main.gd"});
  const std::string errors = hsm::read_file(scratch.path() / "stderr");
  EXPECT_THAT(errors, testing::Not(testing::HasSubstr("SCRIPT ERROR")));
  EXPECT_THAT(errors, testing::HasSubstr(expected_error));
  const std::string rest = output.substr(output.find("<<\n")).substr(3);
  return rest.substr(0, rest.rfind(">>\n"));
}

}  // namespace evochart::exports
