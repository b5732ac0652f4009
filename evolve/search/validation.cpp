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
  champion->validation = again.standing.value;
  champion->shortfall = again.standing.shortfall;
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
  FullScore score{options_.objective.standing(best.tally, world_.palette()), best.tally.totals};
  if (!world_.deterministic()) score = play_all(best.genome, best.signature);
  const Champion challenger{
      state.generations, best.genome.chart(),          score.standing.value,
      score.totals,      options_.validation_episodes, score.standing.shortfall};
  return {challenger.validation,
          dethrones(challenger, state.champion) ? challenger : *state.champion,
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
    episodes_ =
        episode_seeds(world_, options_.seed, sim::Split::validation, options_.validation_episodes);
  }
  const std::uint64_t before = scorer_.ticks_played();
  FullScore score{lowest_standing};
  if (options_.objective.limits.empty()) {
    const Scores scores = scorer_.play_shared({&genome, 1}, sim::Split::validation, episodes_);
    score = {scorer_.standing(scores, 0), scores.tally(0).totals};
  } else {
    try {
      EpisodeLog log(genome.chart(), world_, options_);
      log.play_up_to(options_.validation_episodes, scorer_);
      score = {log.standing(log.played()), log.tally(log.played()).totals};
    } catch (const LoopError&) {
      // It keeps the lowest standing.
    }
  }
  score.ticks = scorer_.ticks_played() - before;
  if (full_scores_.size() == most_validations_cached) full_scores_.clear();
  return full_scores_[signature] = std::move(score);
}

std::uint32_t Validator::episodes_due(const Challenge& challenge, std::uint32_t before) const {
  const std::uint64_t affordable = allowance(Use::pruning, challenge.training_ticks, options_) /
                                   passes_for_pruning / ticks_an_episode(challenge.best.tally);
  // In steps of a quarter, so that the champion's score does not flicker.
  const std::uint64_t due = affordable >= before + before / 4 ? affordable : before;
  return options_.objective.evenly(static_cast<std::uint32_t>(std::min<std::uint64_t>(
      std::max<std::uint64_t>(due, fewest_validation_episodes), options_.validation_episodes)));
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
                                const EpisodeLog& log, std::uint32_t episodes) {
  const auto [value, shortfall] = log.standing(episodes);
  return {generation, chart, value, log.tally(episodes).totals, episodes, shortfall};
}

// As in training, an episode's metric is taken to stray from its mean by about as much as its
// limit.
bool Validator::trails(const EpisodeLog& own, const EpisodeLog& rival,
                       const Champion& holder) const {
  const Objective& objective = options_.objective;
  const double judged = own.played() / (objective.judges_worst ? objective.scenarios : 1.0);
  const double shortfall = objective.standing(own.tally(own.played()), world_.palette()).shortfall;
  if (shortfall > holder.shortfall + 1 / std::sqrt(judged)) return true;
  if (shortfall < holder.shortfall) return false;
  const Mean gain = own.gain_over(rival, own.played());
  return gain.value + losing_margin * gain.margin.value_or(0) < 0;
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
    played = options_.objective.evenly(static_cast<std::uint32_t>(
        std::min<std::uint64_t>(std::max<std::uint64_t>(first, 4), due)));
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
    // Small generations earn too little each for a whole race, so they save up for one.
    const std::uint64_t reserve =
        options_.steered ? (due - played) * ticks_an_episode(challenge.best.tally) : 0;
    if (trails(*own, *rival, *holder) || state.validation_ticks + spent() + reserve > allowed)
      break;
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
  if (challenger.standing() != holder->standing())
    return !(challenger.standing() < holder->standing());
  return size_of(challenger.chart) < size_of(holder->chart);
}

}  // namespace evochart::evolve
