#include "evolve/search/breeding.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

#include "evolve/scoring/packet.hpp"
#include "evolve/scoring/process_group.hpp"
#include "evolve/variation/crossover.hpp"
#include "hsm/analysis/signature.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// When this many operators have declined, the child stays as it is.
constexpr std::size_t most_declines = 64;
// So does an aimed one after this many changes.
constexpr std::size_t most_idle_changes = 8;

// One place in a generation.
struct Slot {
  std::uint32_t island = 0;
  std::size_t place = 0;
  std::optional<Candidate> candidate;
  PhaseTimes times{};
};

std::string pack_candidate(const Candidate& candidate, const BreedingPool& pool) {
  std::string packet;
  pack_text(packet, candidate.genome.bytes());
  pack_number(packet, candidate.signature);
  const std::int32_t parent =
      candidate.parent != nullptr
          ? static_cast<std::int32_t>(candidate.parent - pool.parents.data())
          : -1;
  pack(packet, &parent);
  pack(packet, &candidate.elite);
  for (const auto* positions : {&candidate.declined, &candidate.applied}) {
    pack_number(packet, positions->size());
    pack(packet, positions->data(), positions->size());
  }
  for (const Change& change : candidate.changes) pack_text(packet, change.description.text());
  return packet;
}

Candidate unpack_candidate(Unpacker packet, const BreedingPool& pool,
                           const std::shared_ptr<const PaletteIds>& ids,
                           std::span<const std::string> names) {
  Candidate candidate{Genome(packet.text(), ids), packet.number()};
  std::int32_t parent = 0;
  packet.unpack(&parent);
  if (parent >= 0) candidate.parent = &pool.parents[static_cast<std::size_t>(parent)];
  packet.unpack(&candidate.elite);
  for (auto* positions : {&candidate.declined, &candidate.applied}) {
    positions->resize(packet.number());
    packet.unpack(positions->data(), positions->size());
  }
  candidate.changes.reserve(candidate.applied.size());
  for (const std::size_t position : candidate.applied) {
    candidate.changes.push_back({names[position], {"{}", packet.text()}});
  }
  return candidate;
}

}  // namespace

Breeder::Breeder(const sim::Palette& palette, const Options& options, const Resources& resources,
                 std::vector<OperatorCount>& counts)
    : palette_(sim::with_sequences(palette, options.sequences)),
      offered_(without(palette_, options.withheld)),
      ids_(std::make_shared<PaletteIds>(palette_)),
      options_(options),
      thresholds_(options.weights) {
  for (const auto& [name, weight] : options.own_weights) {
    const auto code = resources.own_operators.find(name);
    if (code == resources.own_operators.end()) {
      throw InputError(fmt::format(
          "the operator '{0}' is part of the program that began this run; go on from there, or "
          "fork the run with evolution.own_operators.{0}=0",
          name));
    }
    const std::string counted_as = std::string(own_prefix) + name;
    const auto position = static_cast<std::size_t>(
        std::ranges::find(counts, counted_as, &OperatorCount::name) - counts.begin());
    if (position == counts.size()) counts.push_back({counted_as});
    own_.resize(counts.size());
    own_[position] = code->second;
    thresholds_.resize(counts.size());
    thresholds_[position] = weight;
  }
  for (const OperatorCount& count : counts) names_.push_back(count.name);
  std::partial_sum(thresholds_.begin(), thresholds_.end(), thresholds_.begin());
}

std::vector<Candidate> Breeder::breed(std::vector<BreedingPool> pools, std::uint32_t generation,
                                      std::uint32_t first_slot, Scorer& scorer) const {
  Workers& workers = scorer.workers();
  if (options_.selection == Selection::lexicase) {
    const Stopwatch stopwatch(scorer.resources().times, Phase::breeding);
    workers.for_each(pools.size(), [&](std::size_t i) {
      if (!pools[i].parents.empty()) pools[i].lexicase.emplace(pools[i].parents);
    });
  }
  std::vector<Slot> slots;
  for (std::uint32_t island = 0; island < pools.size(); ++island) {
    for (std::size_t place = 0; place < pools[island].size; ++place) {
      slots.push_back({island, place});
    }
  }
  const auto make = [&](std::size_t number) {
    heed_interrupt(scorer.resources().interrupt);
    Slot& slot = slots[number];
    const BreedingPool& pool = pools[slot.island];
    std::optional<Stopwatch> stopwatch(std::in_place, &slot.times, Phase::breeding);
    sim::Random random(options_.seed, sim::Purpose::breeding, generation,
                       first_slot + static_cast<std::uint32_t>(number));
    Newborn born = pool.parents.empty() ? found(slot.place, random)
                                        : descend(pool, slot.place, scorer.programs(), random);
    stopwatch.emplace(&slot.times, Phase::compiling);
    const Genome& genome = born.candidate.genome;
    const auto chart = [&] { return born.chart ? *born.chart : genome.chart(); };
    born.candidate.signature = scorer.programs().get(genome.summary().behaviour, chart).signature;
    slot.candidate = std::move(born.candidate);
  };
  scorer.programs().begin_round();
  share_tasks(
      scorer.resources().group, workers, slots.size(), make,
      [&](std::size_t i) { return pack_candidate(*slots[i].candidate, pools[slots[i].island]); },
      [&](std::size_t i, std::string_view packet) {
        slots[i].candidate =
            unpack_candidate(Unpacker(packet), pools[slots[i].island], ids_, names_);
      });

  std::vector<Candidate> candidates;
  candidates.reserve(slots.size());
  for (Slot& slot : slots) {
    candidates.push_back(std::move(*slot.candidate));
    candidates.back().island = slot.island;
    add_share(scorer.resources().times, slot.times, std::min(workers.threads(), slots.size()));
  }
  return candidates;
}

Breeder::Newborn Breeder::found(std::size_t place, sim::Random& random) const {
  if (options_.start.empty() && options_.founder_states > 0) {
    return newborn(complete_chart(space(), options_.founder_states, random));
  }
  if (options_.start.empty()) {
    // A chart that acts by actions alone does nothing at all on an event that it does not answer.
    const bool wired = options_.wired_founders > 0 &&
                       (offered_.channels.empty() || random.chance(options_.wired_founders));
    if (wired && is_steered(offered_)) return newborn(rule_list(space(), random));
    return newborn(wired ? wired_chart(space(), random) : random_chart(space(), random));
  }
  const hsm::Chart& start = options_.start[place % options_.start.size()];
  return place < options_.start.size() ? newborn(start)
                                       : vary({start, space()}, nullptr, nullptr, random);
}

Breeder::Newborn Breeder::descend(const BreedingPool& pool, std::size_t place,
                                  ProgramCache& programs, sim::Random& random) const {
  if (place < pool.elites && place < pool.parents.size()) {
    const Individual& elite = pool.parents[place];
    return {Candidate{.genome = elite.genome, .parent = &elite, .elite = true}};
  }
  if (random.chance(options_.newcomers)) return found(options_.start.size() + place, random);
  const Individual& parent = select(pool, random);
  const bool crosses = options_.crossover > 0 && random.chance(options_.crossover);
  const Genome* donor = crosses ? &select(pool, random).genome : nullptr;
  const Aim aim{parent, programs};
  Newborn child = vary({parent.genome, space()}, donor, options_.aim ? &aim : nullptr, random);
  child.candidate.parent = &parent;
  return child;
}

const Individual& Breeder::select(const BreedingPool& pool, sim::Random& random) const {
  const std::span<const Individual> parents = pool.parents;
  if (options_.map_elites) return random.pick(parents);
  if (pool.lexicase) return parents[pool.lexicase->pick(random)];
  return parents[tournament(parents.size(), options_.tournament, random)];
}

Outcome Breeder::mutate(std::size_t position, Offspring& offspring, sim::Random& random) const {
  if (position < operators().size()) return operators()[position].mutate(offspring, random);
  const std::string name = names_[position].substr(own_prefix.size());
  const std::optional<hsm::Chart> child = own_[position](offspring.chart(), random.next64());
  if (!child) return std::nullopt;
  try {
    return offspring.replace(sim::adopt(palette_, *child).draft(), {"applied {}", name});
  } catch (const InputError& error) {
    throw InputError(fmt::format("the operator '{}' made a chart that does not suit the world: {}",
                                 name, error.message()));
  }
}

bool Breeder::compares_too_much(const hsm::Chart& child, const hsm::Chart& parent) const {
  const std::size_t most = options_.max_comparisons;
  return most > 0 && comparisons_in(child) > std::max(most, comparisons_in(parent));
}

// Whether the child would play its parent's last episodes alike, and is no smaller where that
// counts.
bool Breeder::is_idle_change(const Newborn& child, const Aim& aim) const {
  const Genome& before = aim.parent.genome;
  const Genome& after = child.candidate.genome;
  const bool size_counts = options_.adapting.size_penalty || options_.size_penalty > 0;
  if (size_counts && after.size() < before.size()) return false;
  const Compiled& old =
      aim.programs.get(before.summary().behaviour, [&] { return before.chart(); });
  const Compiled& own = aim.programs.get(
      after.summary().behaviour, [&] { return child.chart ? *child.chart : after.chart(); });
  if (own.signature == old.signature) return true;
  std::vector<std::string> unsent;
  for (std::size_t at = 0; at < palette_.events.size() - palette_.sequences.size(); ++at) {
    if ((aim.parent.tally.traces.events & sim::Trace::bit_of(at)) == 0)
      unsent.push_back(palette_.events[at].name);
  }
  return !unsent.empty() &&
         hsm::signature(own.tabled, unsent) == hsm::signature(old.tabled, unsent);
}

Breeder::Newborn Breeder::vary(Offspring offspring, const Genome* donor, const Aim* aim,
                               sim::Random& random) const {
  std::vector<Change> changes;
  std::vector<std::size_t> declined;
  std::vector<std::size_t> applied;
  std::optional<hsm::Chart> last_admitted;
  if (has_constraints(options_) || options_.max_comparisons > 0) last_admitted = offspring.chart();
  // Every change passes through here. Returns whether the child is complete.
  const auto record = [&](std::size_t position, Outcome outcome) {
    if (outcome && last_admitted) {
      if (admits(options_, offspring.chart()) &&
          !compares_too_much(offspring.chart(), *last_admitted)) {
        last_admitted = offspring.chart();
      } else {
        offspring.reset(*last_admitted);
        outcome.reset();
      }
    }
    (outcome ? applied : declined).push_back(position);
    if (!outcome) return declined.size() == most_declines;
    changes.push_back({names_[position], std::move(*outcome)});
    return !random.chance(options_.further_mutation);
  };
  bool complete =
      donor != nullptr && record(operators().size(), crossover(offspring, donor->chart(), random));
  const auto mutate_on = [&] {
    while (!complete) {
      const auto drawn = std::ranges::upper_bound(thresholds_, random.unit() * thresholds_.back());
      const auto position = static_cast<std::size_t>(drawn - thresholds_.begin());
      complete = record(position, mutate(position, offspring, random));
    }
    return newborn(offspring.chart());
  };
  Newborn child = mutate_on();
  while (aim != nullptr && changes.size() < most_idle_changes && declined.size() < most_declines &&
         is_idle_change(child, *aim)) {
    complete = false;
    child = mutate_on();
  }
  child.candidate.changes = std::move(changes);
  child.candidate.declined = std::move(declined);
  child.candidate.applied = std::move(applied);
  return child;
}

}  // namespace evochart::evolve
