#include "app/duel/turns.hpp"

#include <fmt/format.h>

#include "app/long_step.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/plan_text.hpp"
#include "app/runs/run_to_end.hpp"
#include "app/runs/same_settings.hpp"
#include "app/runs/summary.hpp"
#include "app/text.hpp"
#include "evolve/results/champion.hpp"
#include "sim/palette/role_choice.hpp"

namespace evochart::app {
namespace {

std::string turn_in_words(const evolve::DuelPlan& plan, const evolve::Turn& turn) {
  const std::size_t other = 1 - turn.side;
  if (turn.is_reply) return "a fresh best reply to " + plan.turn(other, turn.round).name;
  const std::size_t past = turn.round + turn.side - 1;
  std::string words = fmt::format("round {} of {}, against ", turn.round, plan.rounds());
  words += plan.scripts(other) == sim::Texts{std::string(sim::script_word)}
               ? "the script"
               : "the config's " + plan.role(other);
  return past == 0 ? words : fmt::format("{} and {}", words, counted(past, "past champion"));
}

// One that has its results is not searched again, which a time limit would allow.
void finish_turn(const evolve::Ingredients& wanted, const std::filesystem::path& folder,
                 Worlds worlds, const evolve::Resources& resources) {
  const auto setup = abandonable(setting_up, [&] {
    return std::make_shared<const Setup>(set_up(wanted.settings, worlds, wanted.inputs));
  });
  const evolve::Host host = command_host(resources);
  evolve::Run run =
      evolve::run_of(evolve::holds_run(folder)
                         ? evolve::RunFile::open_to_write(folder, host.log())
                         : evolve::RunFile::create(folder, evolve::recipe_for(*setup), host.log()),
                     setup, host);
  if (!run.results()) {
    Outcome outcome;
    search_with_progress(run, outcome);
    if (outcome.stop == evolve::Stop::interrupt) throw evolve::Interrupted();
    if (evolve::RunParts::of(run).file.generations() == 0) {
      throw InputError({folder.string()}, no_generation_text(outcome.stop) +
                                              ", or raise the limit, and give another --out");
    }
  }
  finish_with_report(run);
}

bool is_finished_turn(const std::filesystem::path& folder) {
  return evolve::holds_run(folder) && exists(folder / evolve::report_file) &&
         evolve::stored_results(read_run(folder));
}

}  // namespace

std::vector<PlayedTurn> play_turns(evolve::DuelPlan& plan, const std::filesystem::path& folder,
                                   Worlds worlds, const evolve::Resources& resources) {
  std::vector<PlayedTurn> played;
  for (const evolve::Turn& turn : plan.turns()) {
    if (*resources.interrupt) throw evolve::Interrupted();
    const std::filesystem::path own = folder / turn.name;
    const evolve::Ingredients wanted = plan.run_of(turn);
    require_same_run(own, wanted.settings, wanted.inputs, worlds);
    const bool was_finished = is_finished_turn(own);
    log_info(fmt::format("{}: {}{}", own.string(), turn_in_words(plan, turn),
                         was_finished ? "; already finished" : ""));
    if (!was_finished) finish_turn(wanted, own, worlds, resources);
    const evolve::RunFile run = read_run(own);
    const std::optional<evolve::FullResults> results = evolve::stored_results(run);
    if (!results)
      throw InputError({own.string()}, "another command has changed this run meanwhile");
    const evolve::Contender& champion = results->contenders.front();
    played.push_back({turn, run.generation(run.generations() - 1), champion.test});
    plan.add_champion(turn, evolve::champion_text(run), played.back().last);
    if (was_finished) continue;
    log_info(fmt::format("  scores {:.3f}, with {}", champion.test.score,
                         counted(champion.chart.states().size(), "state")));
  }
  return played;
}

}  // namespace evochart::app
