// A workspace with a Godot project in it, and the Godot that the variable GODOT names.
#pragma once

#include <cstdlib>
#include <fstream>

#include "hsm/formats/text.hpp"
#include "tests/app/served.hpp"

namespace evochart::app {

class GodotProject : public Workspace {
 protected:
  void SetUp() override {
    ASSERT_NE(std::getenv("GODOT"), nullptr) << "scripts/test-engines runs these tests";
    // Godot writes its settings and the games' logs there.
    for (const char* name : {"XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME"}) {
      setenv(name, (root() / ".home").c_str(), 1);
    }
  }

  /// Has `evochart` on its PATH, and stops at the first failure.
  Finished shell(const std::string& commands) const {
    return Child(root(), {}, {}, {"bash", "-euc", "PATH=${0%/*}:$PATH\n" + commands}).wait();
  }

  void change(const std::string& file, const std::string& old, const std::string& with) const {
    std::string text = read(file);
    ASSERT_THAT(text, testing::HasSubstr(old));
    write(file, text.replace(text.find(old), old.size(), with));
  }

  /// Of those whose command line names this workspace.
  std::size_t running_processes() const {
    std::size_t count = 0;
    for (const auto& process : std::filesystem::directory_iterator("/proc")) {
      std::string words;
      std::ifstream file(process.path() / "cmdline");
      std::getline(file, words);
      count += words.find(root().string()) != std::string::npos ? 1 : 0;
    }
    return count;
  }
};

}  // namespace evochart::app
