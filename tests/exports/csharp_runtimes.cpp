#include "tests/exports/csharp_runtimes.hpp"

#include <cstdlib>

#include <fmt/format.h>

namespace evochart::exports {

std::string run_on_mono(const Scratch& scratch, const std::vector<std::string>& arguments) {
  const std::string program = scratch.path() / "program.exe";
  std::vector<std::string> command = {"mcs",          "-langversion:6", "-warn:4",
                                      "-warnaserror", "-checked",       "-out:" + program};
  command.insert(command.end(), arguments.begin(), arguments.end());
  run_outside(scratch, command);
  return run_outside(scratch, {"mono", "--optimize=-all", program});
}

void OnDotnet::SetUp() {
  if (std::getenv("DOTNET") == nullptr) {
    GTEST_SKIP() << "DOTNET names no .NET SDK; scripts/test-engines finds one and runs this test";
  }
}

std::string OnDotnet::run_on_dotnet(const Scratch& scratch, const std::vector<std::string>& files) {
  std::string items;
  for (const std::string& file : files) items += fmt::format("<Compile Include=\"{}\"/>\n", file);
  scratch.write("nuget.config",
                "<configuration><packageSources><clear/></packageSources></configuration>\n");
  const std::string project = scratch.write("program.csproj", R"(<Project Sdk="Microsoft.NET.Sdk">
<PropertyGroup>
  <OutputType>Exe</OutputType>
  <TargetFramework>net$(NETCoreAppMaximumVersion)</TargetFramework>
  <Nullable>enable</Nullable>
  <ImplicitUsings>enable</ImplicitUsings>
  <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
  <CheckForOverflowUnderflow>true</CheckForOverflowUnderflow>
  <EnableDefaultCompileItems>false</EnableDefaultCompileItems>
  <UseAppHost>false</UseAppHost>
  <NuGetAudit>false</NuGetAudit>
</PropertyGroup>
<ItemGroup>
)" + items + "</ItemGroup></Project>\n");
  const std::string folder = scratch.path();
  const auto dotnet = [&](const std::vector<std::string>& arguments) {
    std::vector<std::string> command = {"env",
                                        "HOME=" + folder,
                                        "DOTNET_CLI_HOME=" + folder,
                                        "DOTNET_CLI_TELEMETRY_OPTOUT=1",
                                        "DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1",
                                        "DOTNET_GENERATE_ASPNET_CERTIFICATE=0",
                                        "DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1",
                                        std::getenv("DOTNET")};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return run_outside(scratch, command);
  };
  dotnet({"build", project, "--disable-build-servers", "--output", folder + "/out"});
  return dotnet({folder + "/out/program.dll"});
}

}  // namespace evochart::exports
