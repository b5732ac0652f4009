#include "evolve/run/stepper.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include <fmt/format.h>

#include "evolve/run/fork.hpp"

namespace evochart::evolve {
namespace {

// With the generation under way, a crash then costs under a second of work, or one generation.
constexpr std::chrono::milliseconds commit_interval(500);
constexpr std::uint32_t episodes_to_confirm_a_target = 256;

SearchState state_at(const RunFile& file, std::uint32_t generation) {
  const std::optional<Checkpoint> checkpoint = file.checkpoint(generation);
  return checkpoint ? read_state(checkpoint->state, file.folder().string()) : fresh_state();
}

void close_with_checkpoint(Increment& increment, Search& search) {
  const SearchState& state = search.state();
  const std::uint32_t last = state.generations - 1;
  if (increment.checkpoints.empty() || increment.checkpoints.back().generation != last) {
    increment.checkpoints.push_back({last, search.checkpoint()});
  }
  increment.operator_counts = state.operator_counts;
}

// Steps up to and including `generation`, which the file already holds.
void retrace(Search& search, const RunFile& file, std::uint32_t generation) {
  while (search.state().generations <= generation) {
    const Generation again = search.step().generation;
    search.checkpoint_if(false);
    const Generation stored = file.generation(again.number);
    // Format 1 counted none, and the count must not depend on where a replay began.
    if (stored.episodes == 0) search.forget_ticks();
    if (again.fingerprint == stored.fingerprint) continue;
    throw ReplayMismatch(
        fmt::format("{}: generation {} came out differently when replayed, so the world has "
                    "changed, or does not give "
                    "one result for one seed",
                    file.folder().string(), again.number));
  }
}

}  // namespace

std::optional<Stop> Stepper::step() {
  std::optional<Stop> stop;
  bool is_mid_generation = false;
  try {
    if (!search_) begin();
    stop = reason_to_stop();
    is_mid_generation = !stop;
    if (!stop) make_generation();
  } catch (const OutOfTicks&) {
    stop = Stop::steps;
  } catch (const Interrupted&) {
    stop = watch_.cause().value_or(Stop::interrupt);
  } catch (...) {
    commit();
    throw;
  }
  if (stop && is_mid_generation && stop != Stop::interrupt) {
    watch_.resources().log.note(
        fmt::format("a generation went too far past the limit, and was dropped after {}",
                    counted(watch_.ticks(), "tick")));
  }
  if (stop) commit();
  return stop;
}

void Stepper::begin() {
  const std::uint32_t stored = file_.generations();
  search_.emplace(world_, options_, watch_.resources(), state_at(file_, stored), /*goes_on=*/true);
  if (stored > 0) retrace(*search_, file_, stored - 1);
  began_ = last_commit_ = Clock::now();
}

// Early in a run a champion has played few episodes, and may owe its score to luck.
bool Stepper::is_on_target(const Champion& champion) {
  const std::uint32_t enough = std::min(options_.objective.evenly(episodes_to_confirm_a_target),
                                        options_.validation_episodes);
  const Standing target{options_.stop.target_score};
  if (champion.standing() < target) return false;
  if (champion.episodes >= enough) return true;
  if (short_of_target_ == champion.generation) return false;
  Resources alone = watch_.resources();
  alone.group = nullptr;
  const auto episodes = episode_seeds(world_, options_.seed, sim::Split::validation, enough);
  const Standing found =
      Scorer(world_, options_, alone).validate({&champion.chart, 1}, episodes).front();
  if (found < target) short_of_target_ = champion.generation;
  return found >= target;
}

std::optional<Stop> Stepper::reason_to_stop() {
  const SearchState& state = search_->state();
  const StoppingRules& rules = options_.stop;
  if (state.champion && is_on_target(*state.champion)) return Stop::target;
  if (state.generations >= rules.generations) return Stop::generations;
  if (rules.steps > 0 && state.ticks >= rules.steps) return Stop::steps;
  if (rules.seconds > 0 && progress_.seconds >= rules.seconds) return Stop::time;
  return std::nullopt;
}

void Stepper::make_generation() {
  const std::uint64_t most_ticks = most_ticks_after(search_->state().generations, options_);
  watch_.begin_generation(most_ticks - search_->state().ticks);
  Search::Step step = search_->step(most_ticks);
  const std::uint32_t number = step.generation.number;
  progress_ = {.latest = step.generation,
               .generations_made = progress_.generations_made + 1,
               .episodes_played = search_->episodes_played(),
               .seconds = std::chrono::duration<double>(Clock::now() - began_).count()};
  waiting_.generations.push_back(step.generation);
  std::ranges::move(step.ancestors, std::back_inserter(waiting_.ancestors));
  const bool commits = number == 0 || Clock::now() - last_commit_ >= commit_interval;
  if (auto state = search_->checkpoint_if(commits || number % options_.checkpoint_every == 0)) {
    waiting_.checkpoints.push_back({number, *std::move(state)});
  }
  if (commits) commit();
}

void Stepper::commit() {
  if (waiting_.generations.empty()) return;
  const Stopwatch stopwatch(watch_.resources().times, Phase::storing);
  close_with_checkpoint(waiting_, *search_);
  file_.append(std::exchange(waiting_, {}), options_.checkpoint_every);
  last_commit_ = Clock::now();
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
  close_with_checkpoint(increment, search);
  return increment;
}

}  // namespace evochart::evolve
