// The search of bench/tuned/santa-fe.toml on a bare table of states, to show what charts cost. It
// has the same ant, sizes, mutations and odds, but nothing to check, compile, store or report.
//
// `flat_ant SEED` searches until the whole trail is eaten, and prints its evaluations as JSON.
#include <array>
#include <cstdint>
#include <cstdio>
#include <optional>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "sim/random.hpp"
#include "sim/trail/ant.hpp"

namespace evochart::sim::trail {
namespace {

constexpr std::size_t flat_states = 12;
constexpr int founders = 5;
constexpr int children = 4;
constexpr int restart_after = 40;
constexpr double further_mutation = 0.6;
constexpr double copy_weight = 3;
constexpr double redirect_weight = 2;
constexpr double start_weight = 0.5;

struct Reaction {
  Move move;
  std::uint8_t target;

  bool operator==(const Reaction&) const = default;
};

struct FlatMachine {
  std::array<std::array<Reaction, 2>, flat_states> reactions{};  // by state, then by sense
  std::uint8_t start = 0;
  int eaten = 0;
};

std::uint8_t other_state(std::size_t state, Random& random) {
  return static_cast<std::uint8_t>((state + 1 + random.below(flat_states - 1)) % flat_states);
}

FlatMachine random_machine(Random& random) {
  FlatMachine machine;
  for (auto& state : machine.reactions) {
    for (Reaction& reaction : state) {
      reaction = {.move = static_cast<Move>(random.below(3)),
                  .target = static_cast<std::uint8_t>(random.below(flat_states))};
    }
  }
  return machine;
}

// False if the machine is as it was.
bool mutate_once(FlatMachine& machine, Random& random) {
  const double draw = random.unit() * (copy_weight + redirect_weight + start_weight);
  if (draw < start_weight) {
    machine.start = other_state(machine.start, random);
    return true;
  }
  const std::uint32_t state = random.below(flat_states);
  const std::uint32_t sense = random.below(2);
  Reaction& reaction = machine.reactions[state][sense];
  const Reaction before = reaction;
  if (draw < start_weight + redirect_weight) {
    reaction.target = other_state(reaction.target, random);
  } else {
    reaction = machine.reactions[other_state(state, random)][sense];
  }
  return reaction != before;
}

FlatMachine mutant_of(FlatMachine machine, Random& random) {
  while (!mutate_once(machine, random) || random.chance(further_mutation)) {
  }
  return machine;
}

int pellets_eaten(const FlatMachine& machine, const Ground& ground) {
  Ant ant(ground);
  for (std::uint8_t state = machine.start; !ant.done();) {
    const Reaction reaction = machine.reactions[state][ant.sense()];
    ant.step(reaction.move);
    state = reaction.target;
  }
  return ant.eaten();
}

int evaluations_to_solve(const Ground& ground, Random random) {
  int evaluations = 0;
  FlatMachine best;
  const auto enter = [&](FlatMachine machine) {
    ++evaluations;
    machine.eaten = pellets_eaten(machine, ground);
    if (machine.eaten >= best.eaten) best = machine;
  };
  while (best.eaten < ground.pellets) {
    best = {};
    for (int i = 0; i < founders; ++i) enter(random_machine(random));
    for (int idle = 0; idle < restart_after && best.eaten < ground.pellets;) {
      const FlatMachine parent = best;
      for (int i = 0; i < children; ++i) enter(mutant_of(parent, random));
      idle = best.eaten > parent.eaten ? 0 : idle + 1;
    }
  }
  return evaluations;
}

}  // namespace
}  // namespace evochart::sim::trail

int main(int argc, char** argv) {
  using namespace evochart;
  const auto seed = argc == 2 ? hsm::parse_number<std::uint64_t>(argv[1]) : std::nullopt;
  if (!seed) {
    fmt::print(stderr, "usage: flat_ant SEED\n");
    return 2;
  }
  const sim::trail::Ground ground(sim::trail::published_course("santa-fe").value());
  fmt::print("{{\"evaluations\": {}}}\n",
             sim::trail::evaluations_to_solve(ground, {*seed, sim::Purpose::breeding}));
}
