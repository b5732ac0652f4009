#include "evolve/run/stepper.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>
#include <spdlog/spdlog.h>

#include "evolve/run/fork.hpp"
#include "evolve/scoring/stopwatch.hpp"
#include "evolve/search/search.hpp"

namespace evochart::evolve {
namespace {

using Clock = std::chrono::steady_clock;

// With the generation under way, a crash then costs under a second of work, or one generation.
constexpr std::chrono::milliseconds commit_interval(500);

SearchState state_at(const RunFile& file, std::uint32_t generation) {
  const std::optional<Checkpoint> checkpoint = file.checkpoint(generation);
  return checkpoint ? read_state(checkpoint->state, file.folder().string()) : fresh_state();
}

void close_with_checkpoint(Increment& increment, const SearchState& state) {
  const std::uint32_t last = state.generations - 1;
  if (increment.checkpoints.empty() || increment.checkpoints.back().generation != last) {
    increment.checkpoints.push_back({last, write_state(state)});
  }
  increment.operator_counts = state.operator_counts;
}

// Steps up to and including `generation`, which the file already holds.
void retrace(Search& search, const RunFile& file, std::uint32_t generation) {
  while (search.state().generations <= generation) {
    const Generation again = search.step().generation;
    if (again.fingerprint == file.generation(again.number).fingerprint) continue;
    throw ReplayMismatch(
        fmt::format("{}: generation {} came out differently when replayed, so the world has "
                    "changed, or does not give "
                    "one result for one seed",
                    file.folder().string(), again.number));
  }
}

std::optional<Stop> reason_to_stop(const SearchState& state, const StoppingRules& rules,
                                   const Progress& progress) {
  if (state.champion && state.champion->validation >= rules.target_score) return Stop::target;
  if (state.generations >= rules.generations) return Stop::generations;
  if (rules.seconds > 0 && progress.seconds >= rules.seconds) return Stop::time;
  return std::nullopt;
}

// Gathers generations, and commits them in batches.
class Journal {
 public:
  Journal(RunFile& file, std::uint32_t checkpoint_every)
      : file_(file), checkpoint_every_(checkpoint_every) {}

  void add(Search::Step step, const SearchState& state) {
    const std::uint32_t number = step.generation.number;
    waiting_.generations.push_back(step.generation);
    std::ranges::move(step.ancestors, std::back_inserter(waiting_.ancestors));
    if (number % checkpoint_every_ == 0) close_with_checkpoint(waiting_, state);
    if (number == 0 || Clock::now() - last_commit_ >= commit_interval) commit(state);
  }

  bool is_empty() const { return waiting_.generations.empty(); }

  void commit(const SearchState& state) {
    const Stopwatch stopwatch(Phase::storing);
    if (is_empty()) return;
    close_with_checkpoint(waiting_, state);
    file_.append(std::exchange(waiting_, {}), checkpoint_every_);
    last_commit_ = Clock::now();
    spdlog::debug("committed up to generation {}", state.generations - 1);
  }

 private:
  RunFile& file_;
  std::uint32_t checkpoint_every_;
  Increment waiting_;
  Clock::time_point last_commit_ = Clock::now();
};

Stop drive(Search& search, Journal& journal, const StoppingRules& rules,
           const std::function<void(const Progress&)>& report) {
  const Clock::time_point began = Clock::now();
  Progress progress;
  while (true) {
    if (const std::optional<Stop> stop = reason_to_stop(search.state(), rules, progress)) {
      return *stop;
    }
    Search::Step step = search.step();
    progress = {.latest = step.generation,
                .champion = search.state().champion->validation,
                .generations_made = progress.generations_made + 1,
                .episodes_played = search.episodes_played(),
                .seconds = std::chrono::duration<double>(Clock::now() - began).count()};
    journal.add(std::move(step), search.state());
    progress.committed = journal.is_empty();
    if (report) report(progress);
  }
}

}  // namespace

Stop evolve(RunFile& file, const sim::World& world, const Options& options,
            const Resources& resources, const std::function<void(const Progress&)>& report) {
  const std::uint32_t stored = file.generations();
  Journal journal(file, options.checkpoint_every);
  std::optional<Search> search;
  try {
    search.emplace(world, options, resources, state_at(file, stored));
    if (stored > 0) retrace(*search, file, stored - 1);
    const Stop stop = drive(*search, journal, options.stop, report);
    journal.commit(search->state());
    return stop;
  } catch (const Interrupted&) {
    if (search) journal.commit(search->state());
    return Stop::interrupt;
  } catch (...) {
    if (search) journal.commit(search->state());
    throw;
  }
}

std::optional<Increment> stored_at(const RunFile& file, std::uint32_t generation) {
  const std::optional<Checkpoint> checkpoint = file.checkpoint_at(generation);
  if (!checkpoint) return std::nullopt;
  return Increment{
      .generations = {file.generation(generation)},
      .checkpoints = {*checkpoint},
      .operator_counts = read_state(checkpoint->state, file.folder().string()).operator_counts};
}

Increment replay_to(const RunFile& file, std::uint32_t generation, const sim::World& world,
                    const Options& options, const Resources& resources) {
  Increment increment{.generations = {file.generation(generation)}};
  SearchState state = state_at(file, generation);
  if (const std::optional<WorldChange> change = palette_change(state, world, options)) {
    throw ReplayMismatch(
        fmt::format("{}: the world has changed: {}", file.folder().string(), change->sign));
  }
  Search search(world, options, resources, std::move(state));
  retrace(search, file, generation);
  close_with_checkpoint(increment, search.state());
  return increment;
}

}  // namespace evochart::evolve
