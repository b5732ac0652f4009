#include "evolve/run.hpp"

#include <fmt/format.h>

#include "evolve/results/champion.hpp"
#include "evolve/run/parts.hpp"
#include "evolve/run/reopen.hpp"
#include "evolve/run/trust.hpp"

namespace evochart::evolve {
namespace {

Host host_for(const RunOptions& options) {
  if (options.threads > max_threads) {
    throw InputError(fmt::format("a run takes at most {} threads", max_threads));
  }
  Host host;
  host.resources.threads = options.threads;
  host.resources.log.sink = options.on_message;
  host.resources.own_operators = options.own_operators;
  host.on_generation = options.on_generation;
  return host;
}

std::vector<sim::WorldKind> allowed_worlds(Worlds worlds, const RunOptions& options) {
  return options.trust ? std::vector(worlds.begin(), worlds.end()) : distrusting(worlds);
}

Overrides overrides_of(const KeyValues& values) {
  Overrides overrides;
  for (const auto& [key, value] : values) overrides.push_back({key, value, ""});
  return overrides;
}

// The program may change its current folder while the run goes on.
std::filesystem::path absolute_unless_empty(const std::filesystem::path& folder) {
  return folder.empty() ? folder : absolute(folder);
}

Results public_part(const FullResults& results) {
  Results part{.champion = results.contenders.front()};
  part.baselines.assign(results.contenders.begin() + 1, results.contenders.end());
  return part;
}

}  // namespace

Run Run::start(const Config& config, Worlds worlds, const std::filesystem::path& folder,
               const RunOptions& options) {
  if (!config.file.empty() && !config.text.empty()) {
    throw InputError("a config is a file or a text; to change a file's keys, give values");
  }
  const Host host = host_for(options);
  std::vector<sim::WorldKind> kinds = allowed_worlds(worlds, options);
  Run run = start_run(
      check_config(config.file.string(), config.text, kinds, overrides_of(config.values), host),
      absolute_unless_empty(folder), host);
  run.parts_->kinds = std::move(kinds);
  return run;
}

Run Run::open(const std::filesystem::path& folder, Worlds worlds, const KeyValues& values,
              const RunOptions& options) {
  std::vector<sim::WorldKind> kinds = allowed_worlds(worlds, options);
  Run run =
      reopen_run(absolute_unless_empty(folder), overrides_of(values), kinds, host_for(options));
  run.parts_->kinds = std::move(kinds);
  return run;
}

Run::Run(std::unique_ptr<RunParts> parts) : parts_(std::move(parts)) {}
Run::Run(Run&&) noexcept = default;
Run& Run::operator=(Run&&) noexcept = default;
Run::~Run() = default;

std::optional<Stop> Run::step() {
  RunParts& run = *parts_;
  if (!run.stepper) {
    run.stepper.emplace(run.file, *run.setup->world, run.setup->options, run.host.resources);
  }
  std::optional<Stop> stop;
  try {
    stop = run.stepper->step();
  } catch (...) {
    run.rest_or_warn();
    throw;
  }
  if (stop) {
    run.stopping = false;
    run.rest();
    return stop;
  }
  const Progress progress = run.stepper->progress();
  if (run.stepper->is_committed()) run.plain_files.follow();
  if (run.host.on_generation) run.host.on_generation(progress);
  return std::nullopt;
}

Stop Run::search() {
  std::optional<Stop> stop;
  while (!stop) stop = step();
  return *stop;
}

Results Run::finish() {
  // Storing them again would drop the replays that the command stored with them.
  if (std::optional<Results> stored = results()) return *std::move(stored);
  try {
    return public_part(parts_->finish());
  } catch (const Interrupted&) {
    parts_->stopping = false;
    throw;
  }
}

void Run::stop() { parts_->stopping = true; }

std::vector<Generation> Run::history() const { return parts_->committed().history(); }

hsm::Chart Run::best_chart(std::uint32_t generation) const {
  return parts_->committed().best_chart(generation);
}

hsm::Chart Run::champion() const { return champion_chart(parts_->committed()); }

std::optional<Results> Run::results() const {
  const std::optional<FullResults> stored = stored_results(parts_->committed());
  return stored ? std::optional(public_part(*stored)) : std::nullopt;
}

}  // namespace evochart::evolve
