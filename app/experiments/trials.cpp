#include "app/experiments/trials.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/cluster/cluster.hpp"
#include "app/long_step.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/plan_text.hpp"
#include "app/runs/same_settings.hpp"
#include "app/runs/summary.hpp"
#include "app/text.hpp"
#include "evolve/results/finishing.hpp"
#include "evolve/run/fork.hpp"
#include "evolve/scoring/workers.hpp"
#include "platform/files.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view experiment_file = "experiment.toml";

struct Trial {
  const Group& group;
  std::int64_t seed;
  std::filesystem::path folder;
};

// Seed by seed, so that an experiment stopped early has got as far with every group.
std::vector<Trial> trials_of(const ExperimentPlan& plan) {
  std::vector<Trial> trials;
  for (const std::int64_t seed : plan.seeds) {
    for (const Group& group : plan.groups) {
      trials.push_back({group, seed, plan.folder_of(group, seed)});
    }
  }
  return trials;
}

// Empty if it is missing or damaged, as the run can give it again.
Json stored_result(const Trial& trial) {
  const std::filesystem::path file = trial.folder / trial_result_file;
  if (!evolve::holds_run(trial.folder) || !exists(file)) return Json::object();
  const Json result = Json::parse(hsm::read_file(file.string()), nullptr, false);
  return result.is_object() ? result : Json::object();
}

// Returns the test score.
double finish_trial(const Trial& trial, Worlds worlds, const evolve::Resources& resources) {
  const auto shared = std::make_shared<const Setup>(
      set_up(trial.group.with_seed(trial.seed), worlds, trial.group.inputs));
  const Setup& setup = *shared;
  const Json earlier = stored_result(trial);
  evolve::Host host;
  host.resources = resources;
  evolve::Run search = evolve::run_of(
      evolve::holds_run(trial.folder)
          ? evolve::RunFile::open_to_write(trial.folder, host.log())
          : evolve::RunFile::create(trial.folder, evolve::recipe_for(setup), host.log()),
      shared, host);
  const evolve::RunFile& run = evolve::RunParts::of(search).file;
  if (const auto checkpoint = run.last_checkpoint()) {
    if (const auto change =
            evolve::world_change(run, *checkpoint, *setup.world, setup.options, resources)) {
      log_warning(
          fmt::format("the world has changed since {} was begun: {}. The experiment's runs cannot "
                      "be compared; start again with another --out",
                      trial.folder.string(), change->sign));
    }
  }
  // The count of episodes is not in the run file, so a crash loses it.
  Json episodes = run.generations() == 0 ? Json(0) : Json();
  if (earlier.value("generations", Json()) == run.generations()) {
    episodes = earlier.value("episodes", Json());
  }
  std::uint64_t played = 0;
  Outcome outcome;
  outcome.stop = search_on_all_ranks(
      search, [&](const evolve::Progress& progress) { played = progress.episodes_played; });
  if (episodes.is_number_integer()) episodes = episodes.get<std::uint64_t>() + played;
  Json result = {{"generations", run.generations()}, {"episodes", episodes}};
  const auto store = [&] {
    platform::replace_file(trial.folder / trial_result_file, result.dump(2) + "\n");
  };
  store();
  if (outcome.stop == evolve::Stop::interrupt) throw evolve::Interrupted();
  if (run.generations() == 0) {
    throw InputError({trial.folder.string()}, no_generation_text(outcome.stop) +
                                                  ", or raise the limit, and give another --out");
  }

  const hsm::Chart champion = evolve::RunParts::of(search).settle_champion().chart;
  evolve::Options options = evolve::options_to_finish(run, setup.options);
  options.test_episodes =
      evolve::affordable_tests({&champion, 1}, *setup.world, options, resources);
  const evolve::Assessment test = evolve::test_chart(champion, *setup.world, options, resources);
  const Json summary = summary_json(evolve::RunParts::of(search), outcome);
  const Json assessment = assessment_json(test);
  result.update({{"evaluations", summary.at("evaluations")},
                 {"ticks", summary.at("ticks")},
                 {"stopped", summary.at("stopped")},
                 {"fingerprint", summary.at("fingerprint")},
                 {"states", champion.states().size()},
                 {"transitions", champion.transitions().size()},
                 {"score", test.score},
                 {"ci95", assessment.at("ci95")},
                 {"metrics", assessment.at("metrics")}});
  if (!test.scenarios.empty()) {
    result["worst_score"] = std::ranges::min(test.scenarios, {}, &evolve::Assessment::score).score;
  }
  if (!test.limits.empty()) {
    std::vector<std::string> misses;
    for (const evolve::LimitCheck& limit : test.limits) {
      if (limit.miss > 0) misses.push_back(evolve::miss_in_words(limit));
    }
    result["missed_limits"] = fmt::format("{}", fmt::join(misses, "; "));
    for (const std::string& miss : misses) log_warning(trial.folder.string() + ": " + miss);
  }
  store();
  return test.score;
}

}  // namespace

void check_experiment_folder(const ExperimentPlan& plan, Worlds worlds) {
  require_same_or_vacant(plan.folder, experiment_file, plan.common, worlds);
  for (const Trial& trial : trials_of(plan)) {
    require_same_run(trial.folder, trial.group.with_seed(trial.seed), trial.group.inputs, worlds);
  }
}

void run_trials(const ExperimentPlan& plan, Worlds worlds, const evolve::Resources& resources) {
  platform::replace_file(plan.folder / experiment_file, plan.common);
  const std::vector<Trial> all = trials_of(plan);
  std::vector<const Trial*> due;
  for (const Trial& trial : all) {
    if (!stored_result(trial).contains("score")) due.push_back(&trial);
  }
  log_info(fmt::format("{}: {} of {}, {} already finished", plan.folder.string(),
                       counted(plan.groups.size(), "group"), counted(plan.seeds.size(), "seed"),
                       counted(all.size() - due.size(), "run")));

  // Whole runs never wait for each other, so they get a thread each unless most would lie idle.
  evolve::Workers workers(resources.threads);
  const bool side_by_side = !leads_cluster() && 2 * due.size() > workers.threads();
  LongStep step("running the experiment");
  evolve::Resources each = step.counting(resources);
  if (side_by_side) each.threads = 1;
  std::atomic<std::size_t> next = 0;
  std::atomic<std::size_t> finished = all.size() - due.size();
  workers.for_each(side_by_side ? workers.threads() : 1, [&](std::size_t /*lane*/) {
    for (std::size_t i = next++; i < due.size(); i = next++) {
      if (*resources.interrupt) throw evolve::Interrupted();
      const Trial& trial = *due[i];
      try {
        const double score = finish_trial(trial, worlds, each);
        log_info(fmt::format("{}/{}  {}, seed {}: {:.3f}", ++finished, all.size(),
                             trial.group.label, trial.seed, score));
      } catch (const evolve::Interrupted&) {
        throw;
      } catch (const std::exception&) {
        next = due.size();
        if (!*resources.interrupt) log_info(trial.folder.string() + " failed; no more runs start");
        throw;
      }
    }
  });
}

}  // namespace evochart::app
