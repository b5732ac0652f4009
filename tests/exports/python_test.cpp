// Runs generated Python, and holds what it does against our own engine.
#include "hsm/formats/python/python.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/python/layout.hpp"
#include "tests/exports/code_trial.hpp"

namespace evochart::exports {
namespace {

// The fields of driver.py's Case.
std::string python_case(const Case& played, const std::string& file) {
  using hsm::code::python_string;
  using hsm::code::Sort;
  const hsm::code::Identifiers names = hsm::code::python_identifiers(played.chart);
  const hsm::Index& index = played.chart.index();
  const auto each = [](const auto& list, const auto& item) {
    std::string text;
    for (std::uint32_t id = 0; id < list.size(); ++id) text += item(id) + ", ";
    return text;
  };
  const auto spelled = [&](const hsm::Names& list) {
    return each(list, [&](auto id) { return python_string(list[id]); });
  };
  const auto members = [&](Sort sort, const hsm::Names& list) {
    return each(list, [&](auto id) { return python_string(names.of(sort, id)); });
  };
  const auto parameters = hsm::code::activity_parameters(played.chart);
  const std::string activities = each(index.activities, [&](auto id) {
    const auto name_of = [&](auto place) { return python_string(parameters[id][place].name); };
    return python_string(index.activities[id]) + ": [" + each(parameters[id], name_of) + "]";
  });
  const std::string guards = each(index.guards, [&](auto id) {
    return fmt::format("'{}': {:d}", names.of(Sort::guard, id), played.guards.at(index.guards[id]));
  });
  std::string steps;
  for (const auto& [event, ticks, sense, value] : driver_steps(played)) {
    steps += fmt::format("({}, {}, {}, {:.17e}), ", python_string(event), ticks, sense, value);
  }
  return fmt::format("{}, [{}], [{}], {{{}}}, {{{}}}, [{}], [{}], [{}]\n", python_string(file),
                     spelled(index.states), spelled(index.channels), activities, guards,
                     members(Sort::sense, index.senses), members(Sort::action, index.actions),
                     steps);
}

std::string run_python(const Scratch& scratch, std::string_view program) {
  return run_outside(scratch, {"python3", "-SWerror", scratch.write("main.py", program)});
}

// Prints what a call raises.
const std::string python_attempt = R"(
def attempt(call, *arguments, **keywords):
    try:
        call(*arguments, **keywords)
    except Exception as error:
        print(type(error).__name__, error)
)";

TEST(Python, GivesOurTracesAndAsksGuardsInOurOrder) {
  Cases cases = code_cases(5);
  cases.push_back(written_case("python's names", R"(type:
  - sense self, float, "type: int", lambda, l, _unused, host, Host
  - number "mypy: x" = 2
  - var "\xFF" = 1
  - var "\xFE" = 2
  - when self + float + "type: int" > lambda * l + _unused - host * Host / "\xFF" = "\xFE" + 1
  - "\"\"\"" [bool && None] / on_entry, str, __init__, "a#b" >> "\"\"\"\\"
  I:
  "\"\"\"\\":
    - do "{x}"(class = "mypy: x") on "(["
)",
                               {"self=1", "+1", "\"\"\""}, {{"bool", true}, {"None", true}}));
  // More states than one chain of `elif` is given.
  std::string ring = "Ring:\n  - home >> S0\n  - away >> Bare\n";
  for (int i = 0; i < 120; ++i) {
    ring += fmt::format("  S{}:\n    - exit / leave\n    - next >> S{}\n", i, i + 1);
  }
  cases.push_back(written_case("ring", ring + "  S120:\n    - exit / leave\n  Bare:\n",
                               {"next", "next", "home", "away", "home", "next"}));
  const Scratch scratch;
  std::string jobs;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    jobs += python_case(
        cases[i], scratch.write(fmt::format("case{}.py", i), exported("python", cases[i].chart)));
  }
  expect_our_words(cases, run_outside(scratch, {"python3", "-SWerror", "tests/exports/driver.py",
                                                scratch.write("jobs", jobs)}));
}

TEST(Python, QueuesAHostsEventsAndRefusesLoopsAndMisuse) {
  const Scratch scratch;
  scratch.write("bell.py", exported("python", bell_chart()));
  EXPECT_EQ(run_python(scratch, python_attempt + R"(
from bell import BellChart, Host

class Ringer(Host):
    stuck = True
    def glow(self): print("glow")
    def crack(self): print("crack")
    def ring(self):
        chart.send("push")
        attempt(chart.advance)

class Mistaken(Host):
    def stuck(self): return False

attempt(BellChart, Mistaken())
chart = BellChart(Ringer())
attempt(chart.send, "push")
chart.start()
chart.send("push.hard")
saved = chart.save()
attempt(chart.send, "spin")
chart.restore(saved)
print(chart.leaf, chart.variables)
attempt(chart.advance, -1)
attempt(chart.is_active, "Lod")
chart.advance(2**64)
print(chart.leaf == 'Déjà "vu"', saved["now"])
chart.start()
chart.send("flood")
attempt(chart.advance, 100)
)"),
            R"(TypeError stuck must be an attribute or a property
RuntimeError call start() or restore() first
RuntimeError inside an action, only send() moves a chart
glow
crack
LoopError the chart took 100000 steps on one event
Quiet {'rings': 1}
ValueError cannot advance by -1 ticks
ValueError the chart has no state 'Lod'
True 0
LoopError over 1000 sends are waiting
)");
}

TEST(Python, FollowsEditedNumbersAndRefusesBadSensesAndSeconds) {
  const Scratch scratch;
  scratch.write("grunt.py", edited_grunt("python"));
  EXPECT_EQ(run_python(scratch, python_attempt + R"(
from grunt import GruntChart

chart = GruntChart()
chart.start()
chart.host.distance, chart.host.health = 3, 1
chart.update(0.15)
print(chart.leaf, round(chart.save()["spare_seconds"], 2))
chart.host.health = 2
chart.update(0.15)
print(chart.leaf)
for seconds in [-1, float("nan"), 1e30]:
    attempt(chart.update, seconds)
attempt(chart.step, distance=3, health=float("-inf"))
print(chart.step(distance=3, health=2, stamina=1))
)"),
            R"(Strike 0.05
Chase
ValueError cannot update by -1 seconds
ValueError cannot update by nan seconds
ValueError cannot update by 1e+30 seconds
ValueError the sense health is -inf, and not finite
Activity(name='charge', arguments={'speed': 0.8})
)");
}

TEST(Python, TheDocumentedExampleAndTheDocstringsRun) {
  const Scratch scratch;
  scratch.write("grunt_chart.py", exported("python", grunt_chart()));
  EXPECT_EQ(run_python(scratch, documented("docs/reference/charts/generated-code.md", "python")),
            "charge {'speed': 0.8}\nretreat {}\n");
  EXPECT_EQ(run_python(scratch, R"(import grunt_chart, textwrap
exec(textwrap.dedent("\n".join(grunt_chart.__doc__.split("\n\n")[1:3])))
print(chart.leaf)
)"),
            "Strike\n");
}

TEST(Python, RefusesBranchesThatAreNestedTooDeeply) {
  const auto nested = [](int depth) {
    std::string actions = "a";
    for (int i = 0; i < depth; ++i) actions = fmt::format("if [g] {{ b, {} }}", actions);
    return hsm::read_notation("R:\n  - e / " + actions + "\n");
  };
  const Scratch scratch;
  EXPECT_EQ(run_python(scratch, exported("python", nested(95))), "");
  EXPECT_THAT([&] { exported("python", nested(96)); },
              testing::ThrowsMessage<InputError>(testing::HasSubstr("than Python can read")));
}

TEST(PythonLayout, BreaksLinesAtTheWeakestOperatorsAndNeverInAString) {
  EXPECT_EQ(hsm::code::lay_out_python(R"(if alpha and (beta or gamma) or f("a or \" b, (c"):
    call(one, two, three, four, five)  # type: a remark that needs two lines
)",
                                      32),
            R"(if (
    alpha and (beta or gamma)
    or f("a or \" b, (c")
):
    # 'type: a remark that needs'
    # two lines
    call(
        one, two, three, four,
        five
    )
)");
}

}  // namespace
}  // namespace evochart::exports
