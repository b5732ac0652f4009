// `evochart explain`: says why a chart works, and what would break it.

#include <nlohmann/json.hpp>

#include "app/commands/command.hpp"
#include "app/commands/parts/subject.hpp"
#include "app/long_step.hpp"
#include "app/results/explanation.hpp"
#include "evolve/run/trust.hpp"

namespace evochart::app {
namespace {

// Each of dozens of charts and worlds plays them all, and a program is far slower than our own
// code.
constexpr std::uint32_t usual_explaining_episodes = 4000;
constexpr std::uint32_t explaining_episodes_of_a_program = 100;

void perform_explain(const Arguments& arguments, Worlds worlds) {
  const evolve::Resources resources = claim_resources(arguments);
  const auto episodes = arguments.number("--episodes", 1, evolve::max_explaining_episodes);
  const auto seed = arguments.seed();
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  Setup setup = setup_to_play(subject, arguments, worlds);
  subject.run.reset();
  setup.options.test_seed = seed.value_or(setup.options.test_seed);
  const std::uint32_t usual = evolve::starts_program(setup.settings)
                                  ? explaining_episodes_of_a_program
                                  : usual_explaining_episodes;
  const auto count =
      static_cast<std::uint32_t>(episodes.value_or(std::min(usual, setup.options.test_episodes)));
  const evolve::Explanation explanation =
      evolve::explain(sim::adopt(setup.palette(), subject.chart), evolve::stage_of(setup), count,
                      LongStep("trying each part and each rule").counting(resources));
  if (arguments.json) return print_json(Json::parse(evolve::explanation_json(explanation)));
  print(explanation_text(explanation));
}

}  // namespace

Command explain_command() {
  return {
      .name = "explain",
      .summary = "Say why a chart works, and what would break it",
      .parameters = {source_parameter(),
                     generation_parameter(),
                     simplified_parameter(),
                     cell_parameter(),
                     playing_config_parameter(),
                     {"--episodes", "N",
                      "How many each change plays (default: up to 4000, or 100 with a program)"},
                     {"--seed", "N", "Picks the episodes (default: scoring.test_seed)"},
                     threads_parameter(),
                     set_parameter(),
                     trust_parameter()},
      .details = R"(Tells what happens in each state. Then plays the same test episodes without each
state and transition, with each number moved, and with each of the world's
numeric rules nudged by a step.

Examples:
  evochart explain runs/chase-1
  evochart explain configs/charts/ambush.chart --config configs/chase.toml)",
      .perform = perform_explain};
}

}  // namespace evochart::app
