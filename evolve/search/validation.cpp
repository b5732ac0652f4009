#include "evolve/search/validation.hpp"

#include <algorithm>
#include <cmath>

#include "evolve/scoring/allowance.hpp"

namespace evochart::evolve {
namespace {

constexpr std::size_t most_validations_cached = 4096;
constexpr std::uint32_t fewest_validation_episodes = 8;
// The champion has so few episodes that pruning can afford to play them this often.
constexpr std::uint64_t passes_for_pruning = 24;
// A challenger gives up when it trails by this share of the 95% margin: about one standard error.
constexpr double losing_margin = 0.5;

std::uint64_t ticks_an_episode(const Tally& tally) {
  return std::max<std::uint64_t>(1,
                                 tally.traces.ticks / static_cast<std::uint64_t>(tally.episodes));
}

}  // namespace

void Validator::restore(SearchState& state, bool goes_on) {
  std::optional<Champion>& champion = state.champion;
  if (!champion) return;
  // Not every checkpoint holds its champion's results.
  const bool is_known = goes_on && !champion->totals.empty();
  if (is_known && champion->episodes > 0) return;
  if (races()) {
    champion->episodes = std::min(std::max(champion->episodes, fewest_validation_episodes),
                                  options_.validation_episodes);
    champion =
        as_champion(champion->generation, champion->chart, log_of(*champion), champion->episodes);
    return;
  }
  champion->episodes = options_.validation_episodes;
  if (is_known) return;
  const Genome genome(champion->chart);
  const FullScore& again = play_all(genome, scorer_.compile({&genome, 1}).front()->signature);
  champion->validation = again.value;
  champion->totals = again.totals;
}

Validated Validator::validate(const Challenge& challenge, const SearchState& state) {
  if (races()) {
    const std::uint64_t before = scorer_.ticks_played();
    try {
      return race_champion(challenge, state);
    } catch (const LoopError&) {
      if (!state.champion) throw;
      return {-HUGE_VAL, *state.champion, scorer_.ticks_played() - before};
    }
  }
  const Individual& best = challenge.best;
  FullScore score{options_.objective.value(best.tally, world_.palette()), best.tally.totals};
  if (!world_.deterministic()) score = play_all(best.genome, best.signature);
  const Champion challenger{state.generations, best.genome.chart(), score.value, score.totals,
                            options_.validation_episodes};
  return {score.value, dethrones(challenger, state.champion) ? challenger : *state.champion,
          state.validated.contains(best.signature) ? 0 : score.ticks};
}

void Validator::accept(const Challenge& challenge, Validated validated, SearchState& state) const {
  state.champion = std::move(validated.champion);
  state.validation_ticks += validated.ticks;
  if (races() || world_.deterministic()) return;
  if (state.validated.size() == most_validations_cached) state.validated.clear();
  state.validated.insert(challenge.best.signature);
}

const Validator::FullScore& Validator::play_all(const Genome& genome, std::uint64_t signature) {
  if (const auto known = full_scores_.find(signature); known != full_scores_.end())
    return known->second;
  if (episodes_.empty()) {
    episodes_ = episode_seeds(options_.seed, sim::Split::validation, options_.validation_episodes);
  }
  const std::uint64_t before = scorer_.ticks_played();
  const Scores scores = scorer_.play_shared({&genome, 1}, sim::Split::validation, episodes_);
  if (full_scores_.size() == most_validations_cached) full_scores_.clear();
  return full_scores_[signature] = {scorer_.value(scores, 0, options_.objective),
                                    scores.tally(0).totals, scorer_.ticks_played() - before};
}

std::uint32_t Validator::episodes_due(const Challenge& challenge, std::uint32_t before) const {
  const std::uint64_t affordable = allowance(Use::pruning, challenge.training_ticks, options_) /
                                   passes_for_pruning / ticks_an_episode(challenge.best.tally);
  // In steps of a quarter, so that the champion's score does not flicker.
  const std::uint64_t due = affordable >= before + before / 4 ? affordable : before;
  return static_cast<std::uint32_t>(std::min<std::uint64_t>(
      std::max<std::uint64_t>(due, fewest_validation_episodes), options_.validation_episodes));
}

// After a resume, this plays the champion's episodes again. They have been counted already.
EpisodeLog& Validator::log_of(const Champion& champion) {
  if (!log_ || logged_generation_ != champion.generation || log_->played() > champion.episodes) {
    log_ = std::make_unique<EpisodeLog>(champion.chart, world_, options_);
    logged_generation_ = champion.generation;
  }
  log_->play_up_to(champion.episodes, scorer_);
  return *log_;
}

Champion Validator::as_champion(std::uint32_t generation, const hsm::Chart& chart,
                                const EpisodeLog& log, std::uint32_t episodes) const {
  Tally tally = log.tally(episodes);
  return {generation, chart, options_.objective.value(tally, world_.palette()),
          std::move(tally.totals), episodes};
}

Validated Validator::race_champion(const Challenge& challenge, const SearchState& state) {
  std::optional<Champion> holder = state.champion;
  if (holder && !admits(options_, holder->chart)) holder.reset();
  const std::uint32_t due = episodes_due(challenge, holder ? holder->episodes : 0);
  const hsm::Chart chart = challenge.best.genome.chart();
  auto own = std::make_unique<EpisodeLog>(chart, world_, options_);
  EpisodeLog* rival = holder ? &log_of(*holder) : nullptr;
  const std::uint64_t before = scorer_.ticks_played();
  const auto spent = [&] { return scorer_.ticks_played() - before; };

  std::uint32_t played = due;
  if (rival != nullptr) {
    rival->play_up_to(due, scorer_);
    holder = as_champion(holder->generation, holder->chart, *rival, due);
    // The first stage takes a third of what this generation has earned.
    const std::uint64_t first = allowance(Use::validation, challenge.recent_ticks, options_) / 3 /
                                ticks_an_episode(challenge.best.tally);
    played =
        static_cast<std::uint32_t>(std::min<std::uint64_t>(std::max<std::uint64_t>(first, 4), due));
  }
  if (rival != nullptr && rival->signature() == own->signature()) {
    const Champion twin = as_champion(state.generations, chart, *rival, due);
    if (dethrones(twin, holder)) logged_generation_ = state.generations;
    return {twin.validation, dethrones(twin, holder) ? twin : *holder, spent()};
  }
  const std::uint64_t allowed = allowance(Use::validation, challenge.training_ticks, options_);
  for (;; played = std::min(2 * played, due)) {
    own->play_up_to(played, scorer_);
    if (played == due) break;
    const Mean gain = own->against(*rival, played).gain;
    const bool trails = gain.value + losing_margin * gain.margin.value_or(0) < 0;
    if (trails || state.validation_ticks + spent() > allowed) break;
  }
  const Champion challenger = as_champion(state.generations, chart, *own, played);
  if (played < due || !dethrones(challenger, holder))
    return {challenger.validation, *holder, spent()};
  log_ = std::move(own);
  logged_generation_ = state.generations;
  return {challenger.validation, challenger, spent()};
}

bool Validator::dethrones(const Champion& challenger, const std::optional<Champion>& holder) const {
  if (!holder || !admits(options_, holder->chart)) return true;
  if (challenger.validation != holder->validation)
    return !(challenger.validation < holder->validation);
  return size_of(challenger.chart) < size_of(holder->chart);
}

}  // namespace evochart::evolve
