#include "evolve/search/search.hpp"

#include <algorithm>
#include <bit>
#include <tuple>

#include "evolve/scoring/process_group.hpp"
#include "evolve/search/islands.hpp"
#include "hsm/analysis/hash.hpp"

namespace evochart::evolve {
namespace {

constexpr std::size_t most_validations_cached = 4096;
// Past this many unreported charts for each living one, all are reported, to keep checkpoints
// small.
constexpr std::size_t longest_unreported_lines = 32;
// A generation of so few episodes is over before another thread has woken.
constexpr std::uint64_t fewest_episodes_for_threads = 65;
constexpr double looped = -std::numeric_limits<double>::infinity();

Resources scaled_to(const Options& options, Resources resources) {
  const bool tiny =
      std::uint64_t{options.population} * options.episodes < fewest_episodes_for_threads;
  if (resources.threads == 0 && tiny) resources.threads = 1;
  return resources;
}

double penalty(const Genome& genome, const Options& options) {
  return options.size_penalty * static_cast<double>(genome.size());
}

}  // namespace

double fitness_of(const Individual& individual, const Options& options,
                  const sim::Palette& palette) {
  return options.objective.value(individual.tally, palette) - penalty(individual.genome, options);
}

Search::Search(const sim::World& world, const Options& options, const Resources& resources,
               SearchState state, bool goes_on)
    : world_(world),
      options_(options),
      breeder_(world.palette(), options),
      scorer_(world, options.engine, scaled_to(options, resources)),
      state_(std::move(state)),
      validation_episodes_(
          episode_seeds(options.seed, sim::Split::validation, options.validation_episodes)) {
  if (std::optional<Champion>& champion = state_.champion) {
    const Genome genome(champion->chart);
    const std::uint64_t signature = scorer_.compile({&genome, 1}).front()->signature;
    // Not every checkpoint holds its champion's results.
    if (goes_on && !champion->totals.empty()) {
      validated_[signature] = {champion->validation, champion->totals};
    }
    Validation again = validate(genome, signature);
    champion->validation = again.value;
    champion->totals = std::move(again.totals);
  }
  conform_islands(state_.islands, options);
  std::erase_if(state_.roster, [&](const RosterMember& one) {
    return !options.roster || !admits(options, one.individual.genome.chart());
  });
  if (world.deterministic()) rescore_restored();
}

// In a deterministic world survivors keep their scores, which a fork may have made stale.
void Search::rescore_restored() {
  std::vector<RaceEntry> entries;
  for_each_individual(state_, [&](const Individual& one) { entries.push_back({one.genome}); });
  const std::vector<RaceResult> results = race(entries, validation_episodes_, {}, {}, scorer_);
  std::size_t next = 0;
  for_each_individual(state_, [&](Individual& one) {
    one.signature = results[next].signature;
    one.tally = results[next++].tally;
  });
}

Search::Step Search::step() {
  std::vector<Island> islands = prepare_islands(state_.islands, state_.generations, options_);
  std::vector<Individual> roster;
  ScoredGeneration scored = score(breed(islands, roster));
  const Individual& best = scored.individuals[scored.ranking.front()];
  const Validation validation = world_.deterministic()
                                    ? Validation{value(best.tally), best.tally.totals}
                                    : validate(best.genome, best.signature);

  // Nothing below can be interrupted.
  count_operators(scored);
  update_champion(best.genome, validation);
  record_ancestry(scored);
  if (options_.roster) update_roster(scored);
  const Generation generation = summarise(scored, validation.value);
  std::vector<std::vector<Individual>> members(islands.size());
  for (const std::size_t slot : scored.ranking) {
    members[scored.candidates[slot].island].push_back(std::move(scored.individuals[slot]));
  }
  for (std::size_t i = 0; i < islands.size(); ++i) {
    replace_members(islands[i], std::move(members[i]));
  }
  state_.islands = std::move(islands);
  state_.evaluations = generation.evaluations;
  ++state_.generations;
  return {generation, report_ancestors(generation.best_id)};
}

std::optional<std::string> Search::checkpoint_if(bool wanted) {
  ProcessGroup* group = scorer_.resources().group;
  if (group != nullptr) wanted = !group->exchange(wanted ? "checkpoint" : "").front().empty();
  if (!wanted) return std::nullopt;
  const Stopwatch stopwatch(scorer_.resources().times, Phase::storing);
  return write_state(state_, &scorer_.workers(), group);
}

// A roster takes the place of the islands as parents, and its elites are the members to score
// again.
std::vector<Candidate> Search::breed(const std::vector<Island>& islands,
                                     std::vector<Individual>& roster) {
  std::vector<BreedingPool> pools;
  if (state_.roster.empty()) {
    for (std::uint32_t i = 0; i < islands.size(); ++i) {
      pools.push_back({islands[i].members, options_.elites, island_size(i, options_)});
    }
  } else {
    const std::vector<std::size_t> due = due_for_scoring(state_.roster, options_.population / 2);
    for (const std::size_t i : due) roster.push_back(state_.roster[i].individual);
    for (std::size_t i = 0; i < state_.roster.size(); ++i) {
      if (std::ranges::count(due, i) == 0) roster.push_back(state_.roster[i].individual);
    }
    pools.push_back({roster, static_cast<std::uint32_t>(due.size()), options_.population});
  }
  return breeder_.breed(std::move(pools), state_.generations, scorer_);
}

Search::ScoredGeneration Search::score(std::vector<Candidate> candidates) {
  const bool exact = world_.deterministic();
  const auto is_submitted = [&](const Candidate& candidate) { return !exact || !candidate.elite; };
  std::vector<RaceEntry> entries;
  entries.reserve(candidates.size());
  std::map<std::uint64_t, Tally> known;
  for (const Candidate& candidate : candidates) {
    if (!is_submitted(candidate)) continue;
    entries.push_back({candidate.genome, candidate.island,
                       penalty(candidate.genome, options_) * world_.palette().score_scale,
                       candidate.elite, candidate.signature});
    if (exact && candidate.parent != nullptr) {
      known.try_emplace(candidate.parent->signature, candidate.parent->tally);
    }
  }
  const RaceRules rules{.place = options_.racing ? std::max(options_.elites, 1U) : 0,
                        .margin = options_.race_margin,
                        .keep_episode_scores = options_.selection == Selection::lexicase && !exact};
  std::vector<RaceResult> results = race(
      entries,
      episode_seeds(options_.seed, sim::Split::training, options_.episodes, state_.generations),
      rules, known, scorer_);
  if (std::ranges::all_of(results, [](const RaceResult& one) { return one.loop.has_value(); }) &&
      results.size() == candidates.size()) {
    throw LoopError(*results.front().loop);
  }

  ScoredGeneration scored{.candidates = std::move(candidates), .submitted = entries.size()};
  scored.individuals.reserve(scored.candidates.size());
  auto result = results.begin();
  for (const Candidate& candidate : scored.candidates) {
    if (!is_submitted(candidate)) {
      Individual& kept = scored.individuals.emplace_back(*candidate.parent);
      kept.fitness = fitness(kept);
      continue;
    }
    const std::int64_t fresh_id =
        state_.generations * ids_a_generation + std::ssize(scored.individuals);
    Individual& individual = scored.individuals.emplace_back(
        Individual{.id = candidate.elite ? candidate.parent->id : fresh_id,
                   .genome = candidate.genome,
                   .tally = std::move(result->tally),
                   .episode_scores = std::move(result->episode_scores),
                   .signature = result->signature});
    individual.fitness = result->loop ? looped : fitness(individual);
    ++result;
  }
  rank(scored);
  return scored;
}

// Those that raced further come first. Among equals it is children, if equal scores are accepted.
void Search::rank(ScoredGeneration& scored) const {
  for (std::size_t slot = 0; slot < scored.individuals.size(); ++slot) {
    if (scored.individuals[slot].fitness != looped) scored.ranking.push_back(slot);
  }
  std::ranges::stable_sort(scored.ranking, std::greater{}, [&](std::size_t slot) {
    const Individual& individual = scored.individuals[slot];
    return std::tuple(individual.tally.episodes, individual.fitness,
                      scored.candidates[slot].elite != options_.accept_equal);
  });
}

Search::Validation Search::validate(const Genome& genome, std::uint64_t signature) {
  if (const auto known = validated_.find(signature); known != validated_.end())
    return known->second;
  const Scores scores =
      scorer_.play_shared({&genome, 1}, sim::Split::validation, validation_episodes_);
  if (validated_.size() == most_validations_cached) validated_.clear();
  return validated_[signature] = {scorer_.value(scores, 0, options_.objective),
                                  scores.tally(0).totals};
}

Generation Search::summarise(const ScoredGeneration& scored, double validation) const {
  hsm::Hasher fingerprint;
  double total = 0;
  for (const std::size_t slot : scored.ranking) {
    const Individual& individual = scored.individuals[slot];
    total += individual.fitness;
    fingerprint.add(individual.genome.summary().behaviour);
    fingerprint.add(std::bit_cast<std::uint64_t>(individual.fitness));
  }
  const Individual& best = scored.individuals[scored.ranking.front()];
  return {.number = state_.generations,
          .best = best.fitness,
          // Rounding can lift the mean of equal scores above them.
          .mean = std::min(total / static_cast<double>(scored.ranking.size()), best.fitness),
          .training = value(best.tally),
          .validation = validation,
          .states = best.genome.summary().states,
          .transitions = best.genome.summary().transitions,
          .best_id = best.id,
          .champion = state_.champion->generation,
          .evaluations = state_.evaluations + scored.submitted,
          .fingerprint = fingerprint.digest()};
}

// A child helped if it beat every elite of its island, which played these same episodes. Where
// there is none, it has only its parent's last score to beat.
void Search::count_operators(const ScoredGeneration& scored) {
  std::map<std::uint32_t, double> best_elite;
  for (const std::size_t slot : scored.ranking) {
    const Candidate& candidate = scored.candidates[slot];
    if (candidate.elite) best_elite.try_emplace(candidate.island, scored.individuals[slot].fitness);
  }
  for (std::size_t slot = 0; slot < scored.candidates.size(); ++slot) {
    const Candidate& child = scored.candidates[slot];
    const Individual& outcome = scored.individuals[slot];
    const auto rival = best_elite.find(child.island);
    const bool helped =
        child.parent != nullptr && outcome.tally.episodes == options_.episodes &&
        outcome.fitness > (rival != best_elite.end() ? rival->second : child.parent->fitness);
    for (const std::size_t position : child.declined) ++state_.operator_counts[position].tried;
    for (const std::size_t position : child.applied) {
      OperatorCount& count = state_.operator_counts[position];
      ++count.tried;
      ++count.applied;
      count.helped += helped ? 1 : 0;
    }
  }
}

void Search::update_champion(const Genome& best, const Validation& validation) {
  if (const auto& holder = state_.champion; holder && admits(options_, holder->chart)) {
    if (validation.value < holder->validation) return;
    if (validation.value == holder->validation && best.size() >= size_of(holder->chart)) return;
  }
  state_.champion = {state_.generations, best.chart(), validation.value, validation.totals};
}

void Search::record_ancestry(ScoredGeneration& scored) {
  for (const std::size_t slot : scored.ranking) {
    Candidate& child = scored.candidates[slot];
    if (child.elite) continue;
    const Individual& born = scored.individuals[slot];
    state_.unreported.emplace(
        born.id, Birth{child.parent != nullptr ? child.parent->id : no_parent, state_.generations,
                       value(born.tally), std::move(child.changes), born.genome});
  }
}

void Search::update_roster(const ScoredGeneration& scored) {
  std::vector<RosterMember>& roster = state_.roster;
  for (const Individual& fresh : scored.individuals) {
    const auto member = std::ranges::find(
        roster, fresh.id, [](const RosterMember& one) { return one.individual.id; });
    if (member == roster.end()) {
      if (fresh.fitness != looped) {
        roster.push_back({.individual = fresh, .exact = world_.deterministic()});
      }
    } else if (fresh.fitness == looped) {
      roster.erase(member);
    } else {
      if (member->rounds++ == 1) member->individual.tally = {};
      member->individual.tally += fresh.tally;
    }
  }
  for (RosterMember& member : roster) {
    member.individual.fitness = fitness(member.individual);
    locate(member, *options_.roster, world_.palette());
  }
  thin(roster);
}

// Hands over the best's line, and forgets the lines that have died out.
std::vector<Ancestor> Search::report_ancestors(std::int64_t best) {
  const auto take_line = [&](std::int64_t id, const auto& keep) {
    for (auto node = state_.unreported.extract(id); !node.empty();
         node = state_.unreported.extract(id)) {
      id = node.mapped().parent;
      keep(std::move(node));
    }
  };
  std::vector<Ancestor> reported;
  const auto report = [&](auto node) {
    Birth& birth = node.mapped();
    reported.push_back({node.key(), birth.parent, birth.generation, birth.score,
                        std::move(birth.changes), birth.genome.chart()});
  };
  take_line(best, report);
  std::map<std::int64_t, Birth> living;
  for_each_individual(state_, [&](const Individual& one) {
    take_line(one.id, [&](auto node) { living.insert(std::move(node)); });
  });
  if (living.size() > longest_unreported_lines * (options_.population + state_.roster.size())) {
    while (!living.empty()) report(living.extract(living.begin()));
  }
  state_.unreported = std::move(living);
  return reported;
}

}  // namespace evochart::evolve
