// `evochart duel`: evolves two roles against each other, by turns.
#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/duel/results.hpp"
#include "app/long_step.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/same_settings.hpp"
#include "evolve/store/folder_lock.hpp"
#include "platform/files.hpp"

namespace evochart::app {
namespace {

constexpr std::uint32_t usual_rounds = 5;

// Both sides are set up once, so that a config which either could not run leaves no folder.
evolve::DuelPlan read_duel_plan(const Setup& setup, const Arguments& arguments, Worlds worlds) {
  const auto rounds =
      arguments.number("--rounds", 1, evolve::max_duel_rounds).value_or(usual_rounds);
  evolve::DuelPlan plan(setup, static_cast<std::uint32_t>(rounds));
  auto [settings, inputs] = plan.match_of(1, plan.scripts(0).front());
  set_up(std::move(settings), worlds, std::move(inputs));
  return plan;
}

void perform_duel(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const std::string config = *arguments.text("CONFIG");
  const std::filesystem::path folder = arguments.text("--out").value_or(
      fmt::format("runs/{}-duel", std::filesystem::path(config).stem().string()));
  std::string planned;
  evolve::DuelPlan plan = abandonable(setting_up, [&] {
    const Setup setup = set_up_from_file(config, worlds, search_overrides(arguments));
    planned = evolve::write_config(setup.settings);
    return read_duel_plan(setup, arguments, worlds);
  });
  require_same_or_vacant(folder, duel_file, planned, worlds);
  make_folder(folder);
  const evolve::FolderLock lock(folder);
  platform::replace_file(folder / duel_file, planned);
  Json summary;
  try {
    const std::vector<PlayedTurn> played = play_turns(plan, folder, worlds, resources);
    LongStep step("playing every match");
    summary = write_duel_results(plan, played, folder, worlds, step.counting(resources));
  } catch (const evolve::Interrupted&) {
    log_info("Interrupted, with every run saved. The same command goes on from here.");
    throw;
  }
  if (arguments.json) return print_json(summary);
  print(duel_summary_text(summary));
}

}  // namespace

Command duel_command() {
  return {
      .name = "duel",
      .summary = "Evolve two roles against each other",
      .parameters = {{"CONFIG", "", "A TOML file, whose world has two roles", Count::one},
                     {"--rounds", "N",
                      fmt::format("Runs for each role (default: {})", usual_rounds)},
                     {"--out", "DIR", "The duel's folder (default: runs/NAME-duel)"},
                     {"--seed", "N", "Short for --set seed=N"},
                     generations_parameter(),
                     threads_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details = R"(In each round, each role evolves against the other's script and past champions.
Prints how every round does against every other, and what each final chart
loses to a freshly evolved best reply. Writes ROLE.chart for each role,
cross-play.csv and duel.html. Started again, it goes on where it stopped, and
more --rounds add to those that are there.

Examples:
  evochart duel configs/duel.toml
  evochart duel configs/duel.toml --rounds 8 --seed 2 --out runs/long-duel)",
      .perform = perform_duel,
      .searches = true};
}

}  // namespace evochart::app
