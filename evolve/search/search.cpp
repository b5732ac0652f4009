#include "evolve/search/search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "evolve/scoring/process_group.hpp"
#include "evolve/search/ancestry.hpp"
#include "evolve/search/islands.hpp"
#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

// A generation of so few episodes is over before another thread has woken.
constexpr std::uint64_t fewest_episodes_for_threads = 65;
constexpr std::size_t shortest_adapting_stage = 3;
// Many a new rule never wins, and its chart would play every episode as its parent does.
constexpr std::size_t steered_matches_to_lose = 6;
// A champion gains if it brings the shortfall under this share of what it was.
constexpr double closer_share = 0.9;
constexpr double looped = -std::numeric_limits<double>::infinity();

Resources scaled_to(const Options& options, Resources resources) {
  const bool tiny =
      std::uint64_t{options.population} * options.episodes < fewest_episodes_for_threads;
  if (resources.threads == 0 && tiny) resources.threads = 1;
  return resources;
}

double penalty(const Genome& genome, const Pace& pace, const Options& options) {
  return size_penalty_at(pace, options) * static_cast<double>(genome.size());
}

}  // namespace

void judge(Individual& individual, const Pace& pace, const Options& options,
           const sim::Palette& palette) {
  const auto [value, shortfall] = options.objective.standing(individual.tally, palette);
  individual.fitness = value - penalty(individual.genome, pace, options);
  individual.shortfall = shortfall;
}

Search::Search(const sim::World& world, const Options& options, const Resources& resources,
               SearchState state, bool goes_on)
    : world_(world),
      options_(options),
      breeder_(world.palette(), options, resources, state.operator_counts),
      scorer_(world, options, scaled_to(options, resources)),
      validator_(world, options, scorer_),
      state_(std::move(state)) {
  validator_.restore(state_, goes_on);
  conform_islands(state_.islands, options);
  std::erase_if(state_.archive, [&](const ArchiveMember& one) {
    return !options.map_elites || !admits(options, one.individual.genome.chart());
  });
  if (world.deterministic()) rescore_restored();
}

// In a deterministic world survivors keep their scores, which a fork may have made stale.
void Search::rescore_restored() {
  std::vector<RaceEntry> entries;
  for_each_individual(state_, [&](const Individual& one) { entries.push_back({one.genome}); });
  const std::vector<RaceResult> results =
      race(entries, episode_seeds(world_, options_.seed, sim::Split::validation, options_.episodes),
           {}, {}, scorer_);
  std::size_t next = 0;
  for_each_individual(state_, [&](Individual& one) {
    one.signature = results[next].signature;
    one.tally = results[next++].tally;
  });
}

Search::Step Search::step(std::uint64_t most_ticks) {
  Brood brood{state_.islands, state_.pace, state_.operator_counts, state_.evaluations};
  const std::uint64_t before = scorer_.ticks_played();
  for (std::uint32_t round = 0; round < options_.rounds; ++round) play_round(round, brood);
  const std::uint64_t trained = scorer_.ticks_played() - before;
  const Challenge challenge{*brood.best, trained, state_.ticks - state_.validation_ticks + trained};
  Validated validated = validator_.validate(challenge, state_);
  Generation& generation = brood.summary;
  generation.validation = validated.value;
  generation.ticks = state_.ticks + trained + validated.ticks;
  if (generation.ticks > most_ticks) throw OutOfTicks();

  // Nothing below can be interrupted.
  if (state_.champion && validated.champion.shortfall < closer_share * state_.champion->shortfall) {
    brood.pace.gained = brood.evaluations;
  }
  validator_.accept(challenge, std::move(validated), state_);
  generation.evaluations = state_.evaluations = brood.evaluations;
  generation.validation_ticks = state_.validation_ticks;
  generation.champion = state_.champion->generation;
  generation.champion_validation = state_.champion->validation;
  generation.validation_episodes = state_.champion->episodes;
  state_.ticks = generation.ticks;
  state_.islands = std::move(brood.islands);
  if (options_.map_elites) update_archive(brood.scored);
  state_.pace = brood.pace;
  learn_from_champion(generation.champion_validation, generation.evaluations, state_.pace);
  state_.operator_counts = std::move(brood.operator_counts);
  if (options_.rounds > 1) {
    keep_ends_of_lines(brood.births, *brood.best, state_);
  } else {
    state_.unreported.merge(brood.births);
  }
  ++state_.generations;
  return {generation, report_ancestors(generation.best_id, options_.population, state_)};
}

void Search::forget_ticks() {
  state_.ticks = state_.validation_ticks = 0;
  state_.validated.clear();
}

void Search::restart_if_stuck(Brood& brood) const {
  if (!options_.adapting.restart_after) {
    restart_stale(brood.islands, options_.restart_after);
  } else if (world_.deterministic()) {
    restart_stale(brood.islands, patience_at(brood.evaluations, options_));
  } else if (has_stalled(brood.pace, brood.evaluations, options_)) {
    std::ranges::fill(brood.islands, Island());
    brood.pace.founded = brood.evaluations;
  }
}

void Search::play_round(std::uint32_t round, Brood& brood) {
  restart_if_stuck(brood);
  if (round == 0 && options_.migrate_every > 0 &&
      state_.generations % options_.migrate_every == 0) {
    migrate(brood.islands);
  }
  std::vector<Individual> archive;
  ScoredRound scored = score(breed(round, brood, archive), round, brood.pace);
  brood.evaluations += scored.submitted;
  count_operators(scored, brood.operator_counts);
  std::vector<const Individual*> ranked;
  ranked.reserve(scored.ranking.size());
  for (const std::size_t slot : scored.ranking) ranked.push_back(&scored.individuals[slot]);
  learn_from_round(ranked, options_, world_.palette(), brood.pace);

  // An earlier round's best can be compared only if scores are exact. A restart may have lost it.
  const Individual& leader = scored.individuals[scored.ranking.front()];
  if (!brood.best || !world_.deterministic() || leader.standing() >= brood.best->standing())
    brood.best = leader;
  brood.summary = summarise(scored, *brood.best);
  if (options_.map_elites) brood.scored = scored.individuals;

  std::vector<std::vector<Individual>> members(brood.islands.size());
  for (const std::size_t slot : scored.ranking) {
    Candidate& candidate = scored.candidates[slot];
    Individual& one = scored.individuals[slot];
    if (!candidate.elite) {
      brood.births.emplace(
          one.id,
          Birth{candidate.parent != nullptr ? candidate.parent->id : no_parent, state_.generations,
                value(one.tally), std::move(candidate.changes), one.genome});
    }
    if (options_.selection != Selection::lexicase) one.episode_scores.clear();
    members[candidate.island].push_back(std::move(one));
  }
  for (std::size_t i = 0; i < members.size(); ++i) {
    replace_members(brood.islands[i], std::move(members[i]));
  }
}

std::optional<std::string> Search::checkpoint_if(bool wanted) {
  ProcessGroup* group = scorer_.resources().group;
  if (group != nullptr) wanted = !group->exchange(wanted ? "checkpoint" : "").front().empty();
  if (!wanted) return std::nullopt;
  const Stopwatch stopwatch(scorer_.resources().times, Phase::storing);
  return write_state(state_, &scorer_.workers(), group);
}

// An archive takes the place of the islands as parents, and its elites are the members to score
// again.
std::vector<Candidate> Search::breed(std::uint32_t round, const Brood& brood,
                                     std::vector<Individual>& archive) {
  std::vector<BreedingPool> pools;
  if (state_.archive.empty()) {
    for (const Plot& plot : plots_at(brood.pace, brood.evaluations, options_)) {
      pools.push_back({brood.islands[pools.size()].members, plot.elites, plot.size});
    }
  } else {
    const std::vector<std::size_t> due = due_for_scoring(state_.archive, options_.population / 2);
    for (const std::size_t i : due) archive.push_back(state_.archive[i].individual);
    for (std::size_t i = 0; i < state_.archive.size(); ++i) {
      if (std::ranges::count(due, i) == 0) archive.push_back(state_.archive[i].individual);
    }
    pools.push_back({archive, static_cast<std::uint32_t>(due.size()), options_.population});
  }
  return breeder_.breed(std::move(pools), state_.generations, round * options_.population, scorer_);
}

Search::ScoredRound Search::score(std::vector<Candidate> candidates, std::uint32_t round,
                                  const Pace& pace) {
  const bool exact = world_.deterministic();
  const auto is_submitted = [&](const Candidate& candidate) { return !exact || !candidate.elite; };
  std::vector<RaceEntry> entries;
  entries.reserve(candidates.size());
  std::map<std::uint64_t, Tally> known;
  for (const Candidate& candidate : candidates) {
    if (!is_submitted(candidate)) continue;
    entries.push_back({candidate.genome, candidate.island,
                       penalty(candidate.genome, pace, options_) * world_.palette().score_scale,
                       candidate.elite, candidate.signature});
    if (exact && candidate.parent != nullptr) {
      known.try_emplace(candidate.parent->signature, candidate.parent->tally);
    }
  }
  const std::uint32_t elites = plots_at(pace, 0, options_).front().elites;
  RaceRules rules{.place = options_.racing ? std::max(elites, 1U) : 0,
                  .margin = options_.race_margin,
                  .keep_episode_scores = options_.selection == Selection::lexicase && !exact};
  if (options_.adapting.episodes) {
    rules.shortest_stage = options_.steered ? 1 : shortest_adapting_stage;
    if (options_.steered) rules.matches_to_lose = steered_matches_to_lose;
    rules.keep_episode_scores = true;
  }
  const std::uint32_t episodes = episodes_at(pace, options_);
  std::vector<RaceResult> results =
      race(entries,
           episode_seeds(world_, options_.seed, sim::Split::training, episodes, state_.generations,
                         round * options_.episodes),
           rules, known, scorer_);
  if (std::ranges::all_of(results, [](const RaceResult& one) { return one.loop.has_value(); }) &&
      results.size() == candidates.size()) {
    throw LoopError(*results.front().loop);
  }

  ScoredRound scored{
      .candidates = std::move(candidates), .submitted = entries.size(), .episodes = episodes};
  scored.individuals.reserve(scored.candidates.size());
  auto result = results.begin();
  for (const Candidate& candidate : scored.candidates) {
    if (!is_submitted(candidate)) {
      judge(scored.individuals.emplace_back(*candidate.parent), pace, options_, world_.palette());
      continue;
    }
    const std::int64_t fresh_id = state_.generations * ids_a_generation +
                                  std::int64_t{round} * options_.population +
                                  std::ssize(scored.individuals);
    Individual& individual = scored.individuals.emplace_back(
        Individual{.id = candidate.elite ? candidate.parent->id : fresh_id,
                   .genome = candidate.genome,
                   .tally = std::move(result->tally),
                   .episode_scores = std::move(result->episode_scores),
                   .signature = result->signature});
    individual.fitness = looped;
    if (!result->loop) judge(individual, pace, options_, world_.palette());
    ++result;
  }
  rank(scored);
  return scored;
}

// Those that raced further come first. Among equals it is the most curious, and then children, if
// equal scores are accepted.
void Search::rank(ScoredRound& scored) const {
  for (std::size_t slot = 0; slot < scored.individuals.size(); ++slot) {
    if (scored.individuals[slot].fitness != looped) scored.ranking.push_back(slot);
  }
  std::ranges::stable_sort(scored.ranking, std::greater{}, [&](std::size_t slot) {
    const Individual& individual = scored.individuals[slot];
    return std::tuple(individual.tally.episodes, individual.standing(),
                      options_.curiosity ? individual.tally.traces.variety : 0,
                      scored.candidates[slot].elite != options_.accept_equal);
  });
}

Generation Search::summarise(const ScoredRound& scored, const Individual& best) const {
  hsm::Hasher fingerprint;
  double total = 0;
  for (const std::size_t slot : scored.ranking) {
    const Individual& individual = scored.individuals[slot];
    total += individual.fitness;
    fingerprint.add(individual.genome.summary().behaviour);
    fingerprint.add(std::bit_cast<std::uint64_t>(individual.fitness));
  }
  const double mean = total / static_cast<double>(scored.ranking.size());
  return {.number = state_.generations,
          .best = best.fitness,
          // Rounding can lift the mean of equal scores above them. Charts past a limit truly can.
          .mean = options_.objective.limits.empty() ? std::min(mean, best.fitness) : mean,
          .training = value(best.tally),
          .states = best.genome.summary().states,
          .transitions = best.genome.summary().transitions,
          .best_id = best.id,
          .fingerprint = fingerprint.digest(),
          .episodes = scored.episodes};
}

// A child helped if it beat every elite of its island, which played these same episodes. Where
// there is none, it has only its parent's last score to beat.
void Search::count_operators(const ScoredRound& scored, std::span<OperatorCount> counts) {
  std::map<std::uint32_t, Standing> best_elite;
  for (const std::size_t slot : scored.ranking) {
    const Candidate& candidate = scored.candidates[slot];
    if (candidate.elite)
      best_elite.try_emplace(candidate.island, scored.individuals[slot].standing());
  }
  for (std::size_t slot = 0; slot < scored.candidates.size(); ++slot) {
    const Candidate& child = scored.candidates[slot];
    const Individual& outcome = scored.individuals[slot];
    const auto rival = best_elite.find(child.island);
    const bool helped =
        child.parent != nullptr && outcome.tally.episodes == scored.episodes &&
        outcome.fitness != looped &&
        outcome.standing() > (rival != best_elite.end() ? rival->second : child.parent->standing());
    for (const std::size_t position : child.declined) ++counts[position].tried;
    for (const std::size_t position : child.applied) {
      OperatorCount& count = counts[position];
      ++count.tried;
      ++count.applied;
      count.helped += helped ? 1 : 0;
    }
  }
}

void Search::update_archive(std::span<const Individual> scored) {
  std::vector<ArchiveMember>& archive = state_.archive;
  for (const Individual& fresh : scored) {
    const auto member = std::ranges::find(
        archive, fresh.id, [](const ArchiveMember& one) { return one.individual.id; });
    if (member == archive.end()) {
      if (fresh.fitness != looped) {
        archive.push_back({.individual = fresh, .exact = world_.deterministic()});
      }
    } else if (fresh.fitness == looped) {
      archive.erase(member);
    } else {
      if (member->rounds++ == 1) member->individual.tally = {};
      member->individual.tally += fresh.tally;
    }
  }
  for (ArchiveMember& member : archive) {
    judge(member.individual, state_.pace, options_, world_.palette());
    locate(member, *options_.map_elites, world_.palette());
  }
  thin(archive);
}

}  // namespace evochart::evolve
