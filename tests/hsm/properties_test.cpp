#include <rapidcheck.h>

#include "hsm/formats/json/json.hpp"
#include "hsm/machine.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm::support {
namespace {

// Logs each call, and answers guards at random, so that one call too many changes all that follows.
struct LoggingHost {
  // Ends a looping chart long before its machine would, which keeps the properties quick.
  struct Enough {};
  static constexpr std::size_t longest_log = 4'000;

  std::mt19937_64 random;
  std::string log;

  void note(char what, std::int64_t number) {
    log.append(1, what).append(std::to_string(number)).append(" ");
    if (log.size() > longest_log) throw Enough{};
  }
  bool guard(GuardId id) {
    note('?', id);
    return random() % 2 == 0;
  }
  void action(ActionId id) { note('!', id); }
};

struct LoggingObserver : LoggingHost {
  void exited(StateId id) { note('<', id); }
  void fired(TransitionId id) { note('*', id); }
  void entered(StateId id) { note('>', id); }
};

// Calls `inspect` after the start and after each step, until the steps or the log run out.
template <typename H, typename Inspect>
std::string drive(const Program& program, std::uint64_t seed, const Inspect& inspect) {
  H host;
  host.random.seed(seed);
  Machine machine(program);
  try {
    machine.start(host);
    inspect(machine, host);
    for (const TraceStep& step : random_steps(seed, program.chart(), 25)) {
      if (step.event.empty()) {
        machine.advance(host, step.ticks);
      } else {
        machine.send(host, program.chart().find_event(step.event));
      }
      inspect(machine, host);
    }
  } catch (const LoggingHost::Enough&) {
    host.log += "...";
  } catch (const InputError& error) {
    host.log += error.what();
  }
  return host.log;
}

void log_machine(const Machine& machine, LoggingHost& host) {
  const Index& index = machine.chart().index();
  for (const StateId id : machine.active_leaves()) host.note('s', id);
  for (ChannelId id = 0; id < index.channels.size(); ++id) host.note('d', machine.activity(id));
  for (VariableId id = 0; id < index.variables.size(); ++id) host.note('v', machine.variable(id));
}

// The rules of section 3.11 of the SCXML recommendation.
bool is_legal_configuration(const Machine& machine) {
  const Chart& chart = machine.chart();
  for (StateId id = 0; id < chart.states().size(); ++id) {
    int children = 0;
    int active = 0;
    for (const StateId child : chart.children(id)) {
      children += chart.state(child).is_history() ? 0 : 1;
      active += machine.is_active(child) ? 1 : 0;
    }
    const int wanted = chart.is_compound(id) ? 1 : children;
    if (active != (machine.is_active(id) ? wanted : 0)) return false;
    if (machine.is_active(id) && chart.state(id).is_history()) return false;
  }
  return machine.is_active(root);
}

// Follows the marks alone: no state may be entered twice or left without being entered.
struct BalancedObserver : LoggingObserver {
  std::vector<bool> inside = std::vector<bool>(RandomChartOptions{}.most_states);

  void exited(StateId id) { flip(id, true); }
  void entered(StateId id) { flip(id, false); }
  void flip(StateId id, bool was) {
    RC_ASSERT(bool{inside[id]} == was);
    inside[id] = !was;
  }
};

template <typename Property>
bool holds_on_random_charts(const RandomChartOptions& options, const Property& property) {
  return rc::check([&] {
    const auto first =
        *rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>()));
    for (std::uint64_t seed = first; seed != first + 4; ++seed) {
      const Chart chart = random_chart(seed, options);
      RC_LOG() << write_notation(chart);
      property(chart, seed);
    }
  });
}

TEST(RandomCharts, BothEnginesGiveOneTraceWithAndWithoutAnObserver) {
  int compiled = 0;
  int tried = 0;
  EXPECT_TRUE(
      holds_on_random_charts({.sequences = true}, [&](const Chart& chart, std::uint64_t seed) {
        const Program table(chart);
        const Program reference(chart, Engine::reference);
        ++tried;
        compiled += table.table() != nullptr ? 1 : 0;
        const std::string observed = drive<LoggingObserver>(reference, seed, log_machine);
        RC_ASSERT(drive<LoggingObserver>(table, seed, log_machine) == observed);
        // A loop may call the host never, and then only the machine's own bound would end it.
        if (observed.ends_with("...")) return;
        RC_ASSERT(drive<LoggingHost>(table, seed, log_machine) ==
                  drive<LoggingHost>(reference, seed, log_machine));
      }));
  EXPECT_GT(compiled, tried * 9 / 10);
}

TEST(RandomCharts, ConfigurationsAreLegalAndEntriesBalanceExits) {
  EXPECT_TRUE(holds_on_random_charts({}, [](const Chart& chart, std::uint64_t seed) {
    const auto inspect = [&](const Machine& machine, const BalancedObserver& host) {
      RC_ASSERT(is_legal_configuration(machine));
      for (StateId id = 0; id < chart.states().size(); ++id) {
        RC_ASSERT(machine.is_active(id) == host.inside[id]);
      }
    };
    drive<BalancedObserver>(Program(chart, Engine::reference), seed, inspect);
  }));
}

TEST(RandomCharts, SurviveNotationAndJson) {
  for (const bool hostile : {false, true}) {
    EXPECT_TRUE(holds_on_random_charts(
        {.sequences = true, .hostile_names = hostile, .extreme_numbers = true},
        [](const Chart& chart, std::uint64_t /*seed*/) {
          Notes notes;
          RC_ASSERT(read_chart(write_notation(chart), "a.chart") == chart);
          RC_ASSERT(read_chart(write_json(chart, notes), "a.json") == chart);
        }));
  }
}

}  // namespace
}  // namespace evochart::hsm::support
