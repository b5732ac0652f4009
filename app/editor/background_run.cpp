#include "app/editor/background_run.hpp"

#include <fmt/format.h>

#include "app/editor/chart_folder.hpp"
#include "app/runs/folder.hpp"
#include "app/runs/run_to_end.hpp"
#include "app/text.hpp"
#include "evolve/scoring/scorer.hpp"
#include "platform/files.hpp"

namespace evochart::app {
namespace {

constexpr std::string_view start_file = "start.chart";
// In a slow world, more would hold up the search.
constexpr std::uint32_t most_starting_episodes = 512;

// On a failure it removes the folder of `file`, which is still empty.
Setup set_up_from_start(const EditorContext& context, const BackgroundRun::Start& start,
                        const std::filesystem::path& file) try {
  sim::Settings settings = context.setup->settings;
  sim::Inputs inputs = context.setup->inputs;
  for (const std::string& replaced : settings.texts("evolution.start")) {
    inputs.files.erase(replaced);
  }
  inputs.files[file.generic_string()] = start.text;
  settings.set("evolution.start", sim::Texts{file.generic_string()});
  settings.set("evolution.locked", start.locked);
  settings.set("evolution.generations", start.generations);
  settings.set("evolution.steps", std::int64_t{0});
  return set_up(std::move(settings), context.worlds, std::move(inputs));
} catch (const std::exception&) {
  std::error_code ignored;
  remove(file.parent_path(), ignored);
  throw;
}

}  // namespace

BackgroundRun::BackgroundRun(const EditorContext& context, const Start& start)
    : start_(start),
      folder_(claim_fresh_folder(start.name, ChartFolder(context.folder).inside("runs"))),
      setup_(std::make_shared<Setup>(set_up_from_start(context, start, folder_ / start_file))),
      resources_{
          .threads = context.resources.threads, .interrupt = &stopping_, .log = command_log()} {
  evolve::RunFile run =
      evolve::RunFile::create(folder_, evolve::recipe_for(*setup_), resources_.log);
  platform::replace_file(folder_ / start_file, start.text);
  launch(std::move(run));
}

void BackgroundRun::stop() {
  stopping_ = true;
  if (thread_.joinable()) thread_.join();
}

void BackgroundRun::go_on(std::int64_t generations) {
  stop();
  evolve::RunFile run = evolve::RunFile::open_to_write(folder_, resources_.log);
  if (generations < run.generations()) {
    throw InputError(
        fmt::format("the run already has {}", counted(run.generations(), "generation")));
  }
  setup_->settings.set("evolution.generations", generations);
  setup_->options.stop.generations = static_cast<std::uint32_t>(generations);
  run.replace_config(evolve::stored_config(*setup_));
  launch(std::move(run));
}

BackgroundRun::Status BackgroundRun::status() const {
  const std::scoped_lock lock(mutex_);
  return status_;
}

void BackgroundRun::launch(evolve::RunFile file) {
  evolve::Run run = evolve::run_of(std::move(file), setup_, command_host(resources_));
  stopping_ = false;
  enter("running");
  thread_ = std::thread([this, run = std::move(run)]() mutable {
    // The file is closed before the page hears of the end, so that another writer can take it.
    try {
      const std::string_view phase = work(std::move(run));
      enter(phase);
    } catch (const evolve::Interrupted&) {
      enter("stopped");
    } catch (const std::exception& error) {
      log_error(fmt::format("{}: {}", folder_.string(), error.what()));
      enter("failed", error.what());
    }
  });
}

std::string_view BackgroundRun::work(evolve::Run run) {
  if (!status().start) measure_start();
  const evolve::Stop stop = run.search();
  if (stop == evolve::Stop::interrupt) {
    log_info(fmt::format("{}: stopped, with {} saved", folder_.string(),
                         counted(evolve::RunParts::of(run).file.generations(), "generation")));
    return "stopped";
  }
  enter("finishing");
  finish_with_report(run);
  if (stop == evolve::Stop::generations) return "finished";
  return stop == evolve::Stop::time ? "timed_out" : "on_target";
}

void BackgroundRun::measure_start() {
  const evolve::Options& options = setup_->options;
  evolve::Scorer scorer(*setup_->world, options, resources_);
  const std::uint32_t episodes = options.validation_share > 0
                                     ? std::min(options.validation_episodes, most_starting_episodes)
                                     : options.validation_episodes;
  const evolve::Scores scores = scorer.play(
      options.start, sim::Split::validation,
      evolve::episode_seeds(*setup_->world, options.seed, sim::Split::validation, episodes));
  const std::scoped_lock lock(mutex_);
  status_.start = scorer.standing(scores, 0).value;
}

void BackgroundRun::enter(std::string_view phase, std::string failure) {
  const std::scoped_lock lock(mutex_);
  status_.phase = phase;
  status_.failure = std::move(failure);
}

}  // namespace evochart::app
