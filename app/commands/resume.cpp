// `evochart resume`: continues a run, or forks it after one of its generations.
#include "app/commands/command.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/run_to_end.hpp"
#include "evolve/run/reopen.hpp"

namespace evochart::app {
namespace {

void perform_resume(const Arguments& arguments, Worlds worlds) {
  const std::filesystem::path folder = run_folder(*arguments.text("DIR"));
  const std::optional<std::uint32_t> from = arguments.generation("--from");
  const std::optional<std::string> out = arguments.text("--out");
  if (from.has_value() != out.has_value()) {
    throw InputError("a fork needs both --from G, the last generation to keep, and --out NEW");
  }
  const evolve::Host host = command_host(claim_resources(arguments));
  const Overrides overrides = search_overrides(arguments);
  run_to_end(from ? evolve::fork_run(folder, *from, *out, overrides, worlds, host)
                  : evolve::reopen_run(folder, overrides, worlds, host),
             arguments.json);
}

}  // namespace

Command resume_command() {
  return {
      .name = "resume",
      .summary = "Continue a run, or fork it",
      .parameters = {{"DIR", "", "The run's folder", Count::one},
                     {"--generations", "N", "Go on until the run has N generations in all"},
                     {"--from", "G", "Fork: keep generations 0 to G, and go on in --out"},
                     {"--out", "NEW", "A new or empty folder for the fork"},
                     threads_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details = R"(The result is that of a run that never stopped. Without --from, --set may change
only keys that alter no generation, such as the stopping rules and world.timeout.
Files come from the run itself, except those that --set names.

Examples:
  evochart resume runs/chase-1
  evochart resume runs/chase-1 --generations 600
  evochart resume runs/chase-1 --from 100 --out runs/keep --set world.maps=keep.txt)",
      .perform = perform_resume,
      .searches = true};
}

}  // namespace evochart::app
