// `evochart copy`: a checked copy of a run, which may still be going.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/console.hpp"
#include "app/long_step.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "evolve/run/plain_files.hpp"

namespace evochart::app {
namespace {

void perform_copy(const Arguments& arguments, Worlds /*worlds*/) {
  const std::string folder = *arguments.text("NEW");
  const LongStep step("checking and copying the run");
  const evolve::RunFile run =
      evolve::RunFile::copy(folder, read_run(run_folder(*arguments.text("DIR"))));
  evolve::PlainFiles(run, command_log()).write();
  if (arguments.json) return print_json({{"run", folder}, {"generations", run.generations()}});
  print(fmt::format("{} holds {}.\n", folder, counted(run.generations(), "generation")));
}

}  // namespace

Command copy_command() {
  return {.name = "copy",
          .summary = "Copy a run safely, even while it is going",
          .parameters = {{"DIR", "", "The run's folder", Count::one},
                         {"NEW", "", "A new or empty folder", Count::one}},
          .details = R"(The copy is the run as of its last commit, and resumes to the same result.
Every row is checked first, so a damaged run is refused.

Examples:
  evochart copy runs/chase-1 backups/chase-1-monday)",
          .perform = perform_copy};
}

}  // namespace evochart::app
