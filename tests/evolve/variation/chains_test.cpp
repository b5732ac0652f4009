// The promises of every operator, over long chains of random mutations.
#include <map>

#include <gtest/gtest.h>
#include <rapidcheck/gtest.h>

#include "evolve/variation/flow.hpp"
#include "evolve/variation/offspring.hpp"
#include "hsm/machine.hpp"
#include "tests/evolve/variation/support.hpp"

namespace evochart::evolve::variation_test {
namespace {

const Offer full_offer{.events = {"seen", "lost", "shot", "noise"},
                       .guards = {"wounded", "armed"},
                       .actions = {"shout", "duck"},
                       .channels = {{"stand", "hunt", "flee"}, {"upright", "crouch"}},
                       .longest_timer = 100,
                       .has_numbers = true};

const std::vector<Offer> offers = {
    full_offer,
    {.events = {"seen", "lost"}, .channels = {{"stand", "hunt"}}},
    {.events = {"food_ahead", "no_food"}, .actions = {"move", "left", "right"}},
    {.channels = {{"stand"}}, .longest_timer = 1},
    {.channels = {{"left", "right"}}, .has_numbers = true},
    {},
};

const std::vector<SizeLimits> size_limits = {
    {}, {1, 2, 4}, {2, 0, 1}, {5, 10, 1}, {4, 4, 0}, {7, 5, 2}, {12, 20, 3},
};

constexpr const char* designed_chart = R"(
Guard:
  - var hits = 0
  - number pause = 0.4s in 0.1s..2s
  - number pace = 0.5 in 0..3
  - tick 0.1s
  - shot [hits < 3] / hits = hits + 1
  - shot [armed] >> Back
  Patrol: parallel
    - seen >> Chase, Low
    - done.state.Patrol >> Rest
    Resume: deep history
    Legs:
      Walk:
        - do stand
        - noise [In(Low)] / raise alarm >> Chase
        - after 7 >> Tired
      Chase:
        - entry / shout, send ring after 4
        - do hunt(speed = pace)
        - lost >> Walk (external)
        - ring >> Tired
      Tired: final
    Body:
      High:
        - alarm >> Low
        - [wounded] >> Low
      Low:
        - do crouch on posture
        - lost [!wounded] >> High
        - after pause >> Flat
      Flat: final
  Rest:
    - init / duck >> Sit
    - exit / raise alarm
    - noise >> Resume
    - lost [hits > 2] >> Over
    Back: history
    Sit:
      - [armed] >> Aim
    Aim:
      - [!armed] >> Sit
    Count:
      - [hits > 0] / hits = hits - 1
      - seen >> Sit
  Over: final
)";

// Guards hold still during a step, as a world's do.
struct DiceHost {
  std::uint32_t guards = 0;

  bool guard(hsm::GuardId id) const { return (guards >> id & 1U) != 0; }
  double sense(hsm::SenseId id) const { return (guards >> (8 + 4 * id) & 15U) / 2.0 - 1; }
  void action(hsm::ActionId /*id*/) const {}
};

// Throws if the chart loops.
void play_at_random(const hsm::Chart& chart, const sim::Palette& palette, sim::Random& random) {
  hsm::Machine machine(hsm::Program(chart, hsm::Engine::reference));
  DiceHost host{random.next()};
  machine.start(host);
  for (int step = 0; step < 12; ++step) {
    host.guards = random.next();
    if (!palette.events.empty()) {
      machine.send(host, chart.find_event(random.pick(palette.events).name));
    }
    machine.advance(host, random.below(6));
  }
}

void check_sound(const hsm::Chart& chart, const Space& space, sim::Random& random) {
  const std::string text = hsm::write_notation(chart);
  RC_ASSERT(chart.states().size() <= space.limits.states);
  RC_ASSERT(chart.transitions().size() <= space.limits.transitions);
  for (const hsm::State& state : chart.states()) RC_ASSERT(state.depth <= space.limits.depth);
  RC_ASSERT(hsm::write_notation(sim::adopt(space.palette, chart)) == text);
  const bool survives = hsm::read_notation(text) == chart;
  RC_ASSERT(survives);
  play_at_random(chart, space.palette, random);
}

// Beside the chart, which is built after each step, an offspring takes three steps in place, and
// then starts again from a genome.
void check_chain(hsm::Chart chart, const Space& space, sim::Random& random, int length) {
  check_sound(chart, space, random);
  const auto ids = std::make_shared<const PaletteIds>(space.palette);
  std::optional<Offspring> offspring(std::in_place, chart, space);
  for (int step = 0; step < length; ++step) {
    const Operator& chosen = operators()[random.below(operators().size())];
    sim::Random twin = random;
    const std::optional<Mutant> mutant = chosen.apply(chart, space, random);
    if (step % 3 == 2) offspring.emplace(Genome(chart, ids), space);
    const Outcome again = chosen.mutate(*offspring, twin);
    RC_ASSERT(mutant.has_value() == again.has_value());
    if (!mutant) continue;
    RC_LOG() << chosen.name << ": " << mutant->description << '\n';
    RC_ASSERT(mutant->description == again->text());
    const bool repeats = mutant->chart == Offspring(*offspring).chart();
    RC_ASSERT(repeats);
    RC_ASSERT(hsm::write_notation(mutant->chart) != hsm::write_notation(chart));
    chart = mutant->chart;
    check_sound(chart, space, random);
  }
}

std::uint64_t any_seed() {
  return *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
}

RC_GTEST_PROP(MutationChains, KeepRandomChartsSound, ()) {
  sim::Random random(any_seed(), sim::Purpose::breeding);
  const sim::Palette palette = palette_of(random.pick(offers));
  const Space space{palette, random.pick(size_limits)};
  check_chain(random_chart(space, random), space, random, 150);
}

RC_GTEST_PROP(MutationChains, KeepADesignersChartSound, ()) {
  sim::Random random(any_seed(), sim::Purpose::breeding);
  const sim::Palette palette = palette_of(full_offer);
  const hsm::Chart chart = hsm::read_notation(designed_chart);
  const SizeLimits tight{chart.states().size(), chart.transitions().size(), 3};
  const Space space{palette, random.chance(0.3) ? tight : SizeLimits{}};
  check_chain(chart, space, random, 40);
}

TEST(MutationChains, DeclareSensesInOneOrderHoweverOftenTheChartIsBuilt) {
  const sim::Palette palette = palette_of(full_offer);
  const Space space{palette};
  const auto after_edits = [&](bool builds_between) {
    Offspring offspring(sim::adopt(palette, chart_of("A:|  - seen|  - lost [heat > 0]")), space);
    const hsm::Chart donor = sim::adopt(palette, chart_of("A:|  - seen [steps > 1]"));
    const std::optional<hsm::Expression> on_heat = offspring.transition(1).guard;
    const auto set_guard = [&](hsm::TransitionId id, const std::optional<hsm::Expression>& guard) {
      offspring.begin_edit().transitions[id].guard = guard;
      EXPECT_TRUE(offspring.end_edit({"changed {}", "a guard"}));
      if (builds_between) offspring.chart();
    };
    set_guard(1, donor.transition(0).guard);
    set_guard(0, on_heat);
    return hsm::write_notation(offspring.chart());
  };
  EXPECT_EQ(after_edits(false), after_edits(true));
}

TEST(MutationChains, ApplyEveryOperatorSometimes) {
  const sim::Palette palette = palette_of(full_offer);
  const Space space{palette};
  sim::Random random(1, sim::Purpose::breeding);
  std::map<std::string_view, int> applied;
  for (int chain = 0; chain < 40; ++chain) {
    hsm::Chart chart = random_chart(space, random);
    for (int step = 0; step < 500; ++step) {
      const Operator& chosen = operators()[random.below(operators().size())];
      if (const auto mutant = chosen.apply(chart, space, random)) {
        chart = mutant->chart;
        ++applied[chosen.name];
      }
    }
  }
  for (const Operator& each : operators()) EXPECT_GT(applied[each.name], 0) << each.name;
}

TEST(RandomChart, IsARootWithOneToFourReachableChildren) {
  const sim::Palette palette = palette_of(full_offer);
  std::set<std::size_t> child_counts;
  for (std::uint64_t seed = 0; seed < 100; ++seed) {
    sim::Random random(seed, sim::Purpose::breeding);
    const hsm::Chart chart = random_chart({palette}, random);
    EXPECT_EQ(chart.state(hsm::root).name, "Root");
    EXPECT_EQ(hsm::reachable_states(chart), variation::Flags(chart.states().size(), 1));
    child_counts.insert(chart.children(hsm::root).size());
  }
  EXPECT_EQ(child_counts, (std::set<std::size_t>{1, 2, 3, 4}));
}

}  // namespace
}  // namespace evochart::evolve::variation_test
