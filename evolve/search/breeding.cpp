#include "evolve/search/breeding.hpp"

#include <algorithm>
#include <numeric>

#include "evolve/variation/crossover.hpp"
#include "hsm/analysis/hash.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// When this many operators have declined, the child stays as it is.
constexpr std::size_t most_declines = 64;

}  // namespace

Breeder::Breeder(const sim::Palette& palette, const Options& options)
    : palette_(sim::with_sequences(palette, options.sequences)),
      offered_(without(palette_, options.withheld)),
      options_(options),
      thresholds_(options.weights.size()) {
  std::partial_sum(options.weights.begin(), options.weights.end(), thresholds_.begin());
}

std::vector<Candidate> Breeder::breed(std::vector<BreedingPool> broods, std::uint32_t generation,
                                      Workers& workers) const {
  if (options_.selection == Selection::lexicase) {
    workers.for_each(broods.size(), [&](std::size_t i) {
      if (!broods[i].parents.empty()) broods[i].lexicase.emplace(broods[i].parents);
    });
  }
  struct Slot {
    std::uint32_t island = 0;
    std::size_t place = 0;
    std::optional<Candidate> candidate;
  };
  std::vector<Slot> slots;
  for (std::uint32_t island = 0; island < broods.size(); ++island) {
    for (std::size_t place = 0; place < broods[island].size; ++place) {
      slots.push_back({island, place});
    }
  }
  workers.for_each(slots.size(), [&](std::size_t i) {
    Slot& slot = slots[i];
    const BreedingPool& brood = broods[slot.island];
    sim::Random random(options_.seed, sim::Purpose::breeding, generation,
                       static_cast<std::uint32_t>(i));
    slot.candidate =
        brood.parents.empty() ? found(slot.place, random) : descend(brood, slot.place, random);
    slot.candidate->island = slot.island;
    slot.candidate->behaviour = hsm::behaviour_hash(slot.candidate->chart);
  });
  std::vector<Candidate> candidates;
  candidates.reserve(slots.size());
  for (Slot& slot : slots) candidates.push_back(std::move(*slot.candidate));
  return candidates;
}

Candidate Breeder::found(std::size_t place, sim::Random& random) const {
  if (options_.start.empty() && options_.founder_states > 0) {
    return {.chart = complete_chart(space(), options_.founder_states, random)};
  }
  if (options_.start.empty()) return {.chart = random_chart(space(), random)};
  Candidate founder{.chart = options_.start[place % options_.start.size()]};
  if (place >= options_.start.size()) vary(founder, nullptr, random);
  return founder;
}

Candidate Breeder::descend(const BreedingPool& brood, std::size_t place,
                           sim::Random& random) const {
  if (place < brood.elites && place < brood.parents.size()) {
    return {.chart = brood.parents[place].chart, .parent = &brood.parents[place], .elite = true};
  }
  if (random.chance(options_.newcomers)) return found(options_.start.size() + place, random);
  const Individual& parent = select(brood, random);
  Candidate child{.chart = parent.chart, .parent = &parent};
  const bool crosses = options_.crossover > 0 && random.chance(options_.crossover);
  vary(child, crosses ? &select(brood, random).chart : nullptr, random);
  return child;
}

const Individual& Breeder::select(const BreedingPool& brood, sim::Random& random) const {
  const std::span<const Individual> parents = brood.parents;
  if (options_.roster) return random.pick(parents);
  if (brood.lexicase) return parents[brood.lexicase->pick(random)];
  return parents[tournament(parents.size(), options_.tournament, random)];
}

void Breeder::vary(Candidate& child, const hsm::Chart* donor, sim::Random& random) const {
  Genome genome(child.chart, space());
  const bool constrained = has_constraints(options_);
  // Every change passes through here. Returns whether the child is complete.
  const auto record = [&](std::size_t position, std::string_view name, Outcome outcome) {
    if (outcome && constrained) {
      if (admits(options_, genome.chart())) {
        child.chart = genome.chart();
      } else {
        genome.reset(child.chart);
        outcome.reset();
      }
    }
    (outcome ? child.applied : child.declined).push_back(position);
    if (!outcome) return child.declined.size() == most_declines;
    child.changes.push_back({std::string(name), std::move(*outcome)});
    return !random.chance(options_.further_mutation);
  };
  bool complete = donor != nullptr &&
                  record(operators().size(), crossover_name, crossover(genome, *donor, random));
  while (!complete) {
    const auto drawn = std::ranges::upper_bound(thresholds_, random.unit() * thresholds_.back());
    const auto position = static_cast<std::size_t>(drawn - thresholds_.begin());
    const Operator& mutation = operators()[position];
    complete = record(position, mutation.name, mutation.mutate(genome, random));
  }
  child.chart = genome.chart();
}

}  // namespace evochart::evolve
