// A workspace for scripts/test-windows, in which the command under test is evochart.exe under Wine.
#pragma once

#include "tests/app/served.hpp"

namespace evochart::app {

class Wine : public Served {
 protected:
  /// What Linux's own command gives for these words and --json.
  nlohmann::json linux_json(Words words) const {
    words.emplace_back("--json");
    const Words in_its_place = {"bash", "-c", R"(exec "$0" "${@:2}")", EVOCHART_COMMAND};
    const Finished finished = Child(root(), words, {}, in_its_place).wait();
    if (finished.status != 0) throw std::runtime_error(finished.err);
    return nlohmann::json::parse(finished.out);
  }

  /// A path in the workspace, as Windows spells it. Wine's drive Z: is the root.
  std::string windows_path(const std::string& name) const {
    std::string path = "Z:" + (root() / name).string();
    std::ranges::replace(path, '/', '\\');
    return path;
  }

  /// Begins a run on each system, removes `inputs`, and expects each to end on the other system as
  /// a run that Linux made alone.
  void expect_to_cross(const std::string& config, const Words& inputs) const {
    linux_json({"run", config, "--generations", "4", "--out", "whole"});
    linux_json({"run", config, "--generations", "2", "--out", "from linux"});
    json_of({"run", config, "--generations", "2", "--out", "from windows"});
    for (const std::string& input : inputs) std::filesystem::remove_all(root() / input);
    json_of({"resume", "from linux", "--generations", "4", "--trust"});
    linux_json({"resume", "from windows", "--generations", "4", "--trust"});
    for (const std::string run : {"from linux", "from windows"}) {
      EXPECT_EQ(read(run + "/history.csv"), read("whole/history.csv")) << run;
      EXPECT_EQ(read(run + "/best.chart"), read("whole/best.chart")) << run;
    }
  }
};

}  // namespace evochart::app
