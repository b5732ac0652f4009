// Times one event on the combat chart in each engine. The events are random, so that no branch
// predictor learns them, and each engine must run the same actions as the hand-written one.
#include <array>
#include <vector>

#include <benchmark/benchmark.h>
#include <combat.hpp>

#include "bench/combat_msm.hpp"
#include "bench/combat_statechart.hpp"
#include "hsm/analysis/hash.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/machine.hpp"

namespace evochart::bench {
namespace {

constexpr std::size_t event_count = 1 << 20;

// In the orders of Input and Deed.
constexpr std::array input_names = {"spawned_combat", "ability_done", "turn_started",
                                    "ability_selected"};
constexpr std::array deed_names = {"show_world",        "hide_world",     "display_combat_ui",
                                   "hide_combat_ui",    "start_timer",    "run_ai_turn",
                                   "show_player_ui",    "hide_player_ui", "enable_player_ui",
                                   "disable_player_ui", "run_ability"};

template <hsm::Engine Choice>
class Ours {
 public:
  explicit Ours(Game& game)
      : game_(game),
        machine_(hsm::Program(
            hsm::read_chart(hsm::read_file(EVOCHART_COMBAT_CHART), "combat.chart"), Choice)) {
    const hsm::Chart& chart = machine_.chart();
    for (std::size_t i = 0; i < events_.size(); ++i) events_[i] = chart.find_event(input_names[i]);
    for (std::size_t i = 0; i < deeds_.size(); ++i) {
      deeds_.at(chart.index().actions.find(deed_names[i])) = static_cast<Deed>(i);
    }
    machine_.start(*this);
  }

  void send(Input input) { machine_.send(*this, events_[static_cast<std::size_t>(input)]); }
  bool guard(hsm::GuardId /*id*/) const { return game_.players_turn; }
  void action(hsm::ActionId id) { game_.run(deeds_[id]); }

 private:
  Game& game_;
  hsm::Machine machine_;
  std::array<hsm::EventId, input_names.size()> events_{};
  std::array<Deed, deed_names.size()> deeds_{};
};

class Generated {
 public:
  explicit Generated(Game& game) : game_(game) {
    for (std::size_t i = 0; i < events_.size(); ++i) {
      events_[i] = play_chart::find_event(input_names[i]);
    }
    machine_.start(*this);
  }

  void send(Input input) { machine_.send(*this, events_[static_cast<std::size_t>(input)]); }
  bool players_turn() const { return game_.players_turn; }
  void show_world() { game_.run(Deed::show_world); }
  void hide_world() { game_.run(Deed::hide_world); }
  void display_combat_ui() { game_.run(Deed::display_combat_ui); }
  void hide_combat_ui() { game_.run(Deed::hide_combat_ui); }
  void start_timer() { game_.run(Deed::start_timer); }
  void run_ai_turn() { game_.run(Deed::run_ai_turn); }
  void show_player_ui() { game_.run(Deed::show_player_ui); }
  void hide_player_ui() { game_.run(Deed::hide_player_ui); }
  void enable_player_ui() { game_.run(Deed::enable_player_ui); }
  void disable_player_ui() { game_.run(Deed::disable_player_ui); }
  void run_ability() { game_.run(Deed::run_ability); }

 private:
  Game& game_;
  play_chart::Machine<Generated> machine_;
  std::array<play_chart::Event, input_names.size()> events_{};
};

// Two bits of each pick the event, and one is the guard's value.
const std::vector<std::uint8_t>& script() {
  static const std::vector<std::uint8_t> rolls = [] {
    std::vector<std::uint8_t> made(event_count);
    for (std::size_t i = 0; i < made.size(); ++i) made[i] = hsm::Hasher().add(i).digest() & 7U;
    return made;
  }();
  return rolls;
}

template <typename Machine>
std::uint32_t play() {
  Game game;
  Machine machine(game);
  for (const std::uint8_t roll : script()) {
    game.players_turn = (roll & 4U) != 0;
    machine.send(static_cast<Input>(roll & 3U));
  }
  return game.checksum;
}

template <typename Machine>
void dispatch(benchmark::State& state) {
  const std::uint32_t expected = play<HandWritten>();
  while (state.KeepRunningBatch(event_count)) {
    if (play<Machine>() != expected) return state.SkipWithError("ran other actions");
  }
}

BENCHMARK(dispatch<HandWritten>)->Name("hand-written switch");
BENCHMARK(dispatch<Generated>)->Name("generated header");
BENCHMARK(dispatch<Ours<hsm::Engine::table>>)->Name("table");
BENCHMARK(dispatch<Ours<hsm::Engine::reference>>)->Name("reference machine");
BENCHMARK(dispatch<msm::Machine>)->Name("Boost.MSM");
BENCHMARK(dispatch<statechart::Machine>)->Name("Boost.Statechart");

}  // namespace
}  // namespace evochart::bench
