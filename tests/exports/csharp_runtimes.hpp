// Builds and runs C#, with warnings as errors. Overflow is checked, as some projects have it.
#pragma once

#include <string>
#include <vector>

#include <gtest/gtest.h>

#include "tests/exports/harness.hpp"

namespace evochart::exports {

/// As C# 6. `arguments` are the files, and any more options for mcs.
std::string run_on_mono(const Scratch& scratch, const std::vector<std::string>& arguments);

/// A test is skipped unless the variable DOTNET names the program of a .NET SDK.
class OnDotnet : public testing::Test {
 protected:
  void SetUp() override;

  /// As the SDK's latest C#, with nullable references on. The project has no package source.
  static std::string run_on_dotnet(const Scratch& scratch, const std::vector<std::string>& files);
};

}  // namespace evochart::exports
