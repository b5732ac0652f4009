// Runs scripts on Godot 3, and on the Godot 4 that the variable GODOT names.
#pragma once

#include <string>

#include <gtest/gtest.h>

#include "tests/exports/harness.hpp"

namespace evochart::exports {

/// The parameter is the major version. A test is skipped where there is no Godot 4.
class OnGodot : public testing::TestWithParam<int> {
 protected:
  void SetUp() override;

  /// Runs `body` once the scene tree stands, and returns what it printed. `Version` is godot3.gd or
  /// godot4.gd. Godot goes on after an error in a script and exits with 0, so errors are looked for
  /// in what it writes.
  static std::string run_on_godot(const Scratch& scratch, const std::string& body,
                                  const std::string& expected_error = "");
};

}  // namespace evochart::exports
