#include "evolve/run/parts.hpp"

#include <fmt/format.h>

#include "evolve/results/finishing.hpp"
#include "evolve/run/edits.hpp"
#include "evolve/run/trust.hpp"
#include "evolve/scoring/allowance.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::evolve {
namespace {

// Throws InputError if the world can no longer play it.
hsm::Chart evolved_champion(const RunFile& file, const Setup& setup) {
  return sim::adopt(setup.palette(), file.best_chart(file.champion().number));
}

Pruned pruned_champion(const RunFile& file, const Setup& setup, const Resources& resources) {
  const Options options = options_to_finish(file, setup.options);
  Pruned pruned = prune(evolved_champion(file, setup), *setup.world, options, resources);
  // Cuts that cost nothing in a world that has since changed could ruin a good chart.
  if (const auto settled = file.final_champion();
      settled && pruned.before != file.champion_validation()) {
    pruned.chart = sim::adopt(setup.palette(), settled->chart);
    const auto episodes = episode_seeds(*setup.world, options.seed, sim::Split::validation,
                                        options.validation_episodes);
    pruned.after = Scorer(*setup.world, options, resources)
                       .validate({&pruned.chart, 1}, episodes)
                       .front()
                       .value;
  }
  return pruned;
}

std::string advice_on_no_score(const RunFile& file, const Options& options) {
  return fmt::format(
      "nothing scored: every chart did as well as every other ({:g}), so the search had nothing to "
      "go by, and the champion means nothing. Things to try:\n"
      "  - have the world give a little score for each step towards its goal\n"
      "  - check that a chart of your own can score, and name it in evolution.start\n"
      "  - {}",
      file.champion_validation(),
      options.curiosity
          ? "search for longer, or make the task shorter or the palette smaller"
          : "put `edition = 2` at the top of the config: it explores while scores tie");
}

// Empty if the champion keeps to them all.
std::string missed_limits(const Assessment& test, bool kept_on_validation) {
  std::string lines;
  for (const LimitCheck& limit : test.limits) {
    if (limit.miss > 0) lines += "\n  - " + miss_in_words(limit);
  }
  if (lines.empty()) return lines;
  return (kept_on_validation
              ? "the champion kept to the limits on its validation episodes, but not in its tests:"
              : "no chart was found that keeps to all the limits. The champion comes closest:") +
         lines;
}

}  // namespace

RunParts::RunParts(RunFile opened, std::shared_ptr<const Setup> its_setup, Host its_host)
    : file(std::move(opened)),
      setup(std::move(its_setup)),
      host(std::move(its_host)),
      plain_files(file, host.log()) {
  host.resources.times = &times;
  if (host.resources.interrupt == nullptr) host.resources.interrupt = &stopping;
}

RunParts::~RunParts() { rest_or_warn(); }

void RunParts::rest() {
  if (!stepper) return;
  try {
    stepper->commit();
  } catch (...) {
    stepper.reset();
    throw;
  }
  stepper.reset();
  plain_files.write();
}

void RunParts::rest_or_warn() noexcept {
  try {
    rest();
  } catch (const std::exception& error) {
    host.log().warn(error.what());
  }
}

const RunFile& RunParts::committed() {
  if (stepper) stepper->commit();
  return file;
}

Pruned RunParts::settle_champion() {
  rest();
  std::atomic<std::uint64_t> ticks = 0;
  Pruned pruned = host.task("pruning the champion", [&](const Resources& resources) {
    return pruned_champion(file, *setup, counting_ticks(resources, ticks));
  });
  pruned.ticks = ticks;
  file.store_final_champion({pruned.chart, pruned.after});
  plain_files.write();
  return pruned;
}

FullResults RunParts::finish() {
  const sim::World& world = *setup->world;
  const Pruned pruned = settle_champion();
  Options options = options_to_finish(file, setup->options);
  FullResults results{.unpruned_validation = pruned.before};
  std::atomic<std::uint64_t> seeking = 0;
  std::atomic<std::uint64_t> testing = 0;
  host.task("scoring the champion and the baselines", [&](const Resources& resources) {
    const std::vector<Baseline> others =
        baselines(world, options, counting_ticks(resources, seeking), pruned.chart);
    std::vector<hsm::Chart> charts = {evolved_champion(file, *setup), pruned.chart};
    for (const Baseline& other : others) charts.push_back(other.chart);
    const Resources counted = counting_ticks(resources, testing);
    options.test_episodes = affordable_tests(charts, world, options, counted);
    results.unpruned = test_chart(charts.front(), world, options, counted);
    results.contenders = compare(pruned.chart, others, world, options, counted);
  });
  results.ticks = {pruned.ticks, seeking, testing};
  results.never_scored = never_scored(file);
  if (results.never_scored) host.log().warn(advice_on_no_score(file, options));
  const std::string misses = missed_limits(results.contenders.front().test, pruned.within_limits);
  if (!misses.empty()) host.log().warn(misses);
  results.explanation = host.task("explaining the champion", [&](const Resources& resources) {
    return explain_within(explaining_allowance(options), pruned.chart, stage_of(*setup), resources);
  });
  results.ticks.explaining = results.explanation->ticks;
  if (options.map_elites) {
    results.roster = host.task("scoring the roster", [&](const Resources& resources) {
      return score_holders(read_holders(file), world, options, resources);
    });
  }
  store_results(file, results);
  return results;
}

Run run_of(RunFile file, std::shared_ptr<const Setup> setup, const Host& host) {
  auto parts = std::make_unique<RunParts>(std::move(file), std::move(setup), host);
  store_palette(parts->file, parts->setup->world->palette(),
                starts_program(parts->setup->settings));
  parts->plain_files.write();
  return RunParts::into_run(std::move(parts));
}

CheckedConfig check_config(const std::string& file, const std::string& text, Worlds worlds,
                           const Overrides& overrides, const Host& host) {
  CheckedConfig config = host.uninterruptible_task(setting_up, [&] {
    const std::string bytes = file.empty() ? text : hsm::read_file(file);
    auto setup = std::make_shared<const Setup>(
        set_up(read_config(bytes, file, worlds, overrides, host.log()), worlds, {}, host.log()));
    Recipe recipe = recipe_for(*setup);
    if (!file.empty()) remember_source(recipe, file, bytes);
    return CheckedConfig{std::move(setup), std::move(recipe)};
  });
  heed_interrupt(host.resources.interrupt);
  return config;
}

Run start_run(const CheckedConfig& config, const std::filesystem::path& folder, const Host& host) {
  return run_of(RunFile::create(folder, config.recipe, host.log()), config.setup, host);
}

}  // namespace evochart::evolve
