// Compiles generated C++ headers, and holds what they do against our own engine.
#include "hsm/formats/cpp/cpp.hpp"

#include <sstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/code/words.hpp"
#include "hsm/formats/cpp/words.hpp"
#include "hsm/formats/notation.hpp"
#include "tests/exports/code_trial.hpp"
#include "tests/exports/cpp_driver.hpp"
#include "tests/exports/harness.hpp"

namespace evochart::exports {
namespace {

using hsm::code::cpp_string;
using hsm::code::Sort;

std::string header_of(const hsm::Chart& chart) { return exported("cpp", chart); }

std::string compile_and_run(const Scratch& scratch, const std::string& source,
                            const std::vector<std::string>& flags = {}) {
  const std::string program = scratch.path() / "program";
  std::vector<std::string> command = {EVOCHART_CXX,
                                      "-std=c++17",
                                      "-O0",
                                      "-Wall",
                                      "-Wextra",
                                      "-Wpedantic",
                                      "-Wshadow",
                                      "-Wconversion",
                                      "-Wsign-conversion",
                                      "-Werror",
                                      "-fno-exceptions",
                                      "-fno-rtti",
                                      "-D_GLIBCXX_ASSERTIONS",
                                      "-I.",
                                      "-o",
                                      program,
                                      scratch.write("main.cpp", source)};
  command.insert(command.end(), flags.begin(), flags.end());
  run_outside(scratch, command);
  return run_outside(scratch, {program});
}

std::string cpp_host_methods(const Case& played, const hsm::code::Identifiers& names) {
  const hsm::Index& index = played.chart.index();
  std::string text;
  for (hsm::GuardId id = 0; id < index.guards.size(); ++id) {
    text += fmt::format("auto {0}() {{ return loose<{1}>(log_->guard({1}, {2})); }}\n",
                        names.of(Sort::guard, id), id, played.guards.at(index.guards[id]));
  }
  for (hsm::ActionId id = 0; id < index.actions.size(); ++id) {
    text += fmt::format("void {}() {{ log_->action({}, {}); }}\n", names.of(Sort::action, id), id,
                        cpp_string(index.actions[id]));
  }
  for (hsm::SenseId id = 0; id < index.senses.size(); ++id) {
    text +=
        fmt::format("double {}() {{ return log_->senses[{}]; }}\n", names.of(Sort::sense, id), id);
  }
  const auto parameters = hsm::code::activity_parameters(played.chart);
  for (hsm::ActivityId id = 0; id < index.activities.size(); ++id) {
    std::vector<std::string> declared;
    std::string body;
    for (const hsm::code::Parameter& parameter : parameters[id]) {
      body += fmt::format("log_->argument(p{}); ", declared.size());
      declared.push_back(fmt::format(
          "{} p{}", parameter.optional ? "std::optional<double>" : "double", declared.size()));
    }
    text += fmt::format("void {}({}) {{ {}log_->activity({}, name_of(c::find_activity({}))); }}\n",
                        names.of(Sort::performance, id), fmt::join(declared, ", "), body, id,
                        cpp_string(index.activities[id]));
  }
  return text;
}

std::string cpp_description(const hsm::Chart& chart, const hsm::code::Identifiers& names) {
  std::string text = "machine.act(game);\n";
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
    if (!chart.is_leaf(id)) continue;
    text += fmt::format("if (machine.is_active(c::find_state({0}))) add(active, {0});\n",
                        cpp_string(chart.state(id).name));
  }
  for (hsm::VariableId id = 0; id < chart.variables().size(); ++id) {
    text += fmt::format("variable(machine.variables().{});\n", names.of(Sort::variable, id));
  }
  return text;
}

// Random charts share their roots' names, so each header goes in a namespace of its own.
std::string cpp_player(const Case& played, std::size_t number) {
  const hsm::code::Identifiers names = hsm::code::cpp_identifiers(played.chart);
  std::string steps;
  for (const auto& [event, ticks, sense, value] : driver_steps(played)) {
    steps += fmt::format("{{{}, {}, {}, {:a}}}, ", cpp_string(event), ticks, sense, value);
  }
  return fmt::format(
      R"(namespace case{0} {{
#include "case{0}.hpp"
namespace c = {1};
struct Game : c::Host {{
  Log* log_;
  {2}
  void on_entry(c::State s) {{ log_->tell(Log::entered, int(s) - 1, name_of(s)); }}
  void on_exit(c::State s) {{ log_->tell(Log::exited, int(s) - 1, name_of(s)); }}
}};
struct Run : Player {{
  Game game{{{{}}, this}};
  c::Machine<Game> machine;
  bool start() override {{ return machine.start(game); }}
  bool take(const Step& step) override {{
    c::Machine<Game> next;
    next.restore(machine.save());
    machine = next;
    if (!step.event.empty()) return machine.send(game, c::find_event(step.event));
    return {5}machine.advance(game, step.ticks);
  }}
  std::uint64_t act() override {{ machine.act(game); return machine.now(); }}
  void describe() override {{ {3} }}
}};
void run() {{ play(Run(), {{{4}}}); }}
}}
)",
      number, hsm::code::cpp_namespace(played.chart), cpp_host_methods(played, names),
      cpp_description(played.chart, names), steps,
      played.chart.tick().seconds > 0 ? "tossing ? machine.update(game, step.value) : " : "");
}

void expect_headers_agree(const Cases& cases, const std::vector<std::string>& flags = {}) {
  const Scratch scratch;
  // These bring the macros that names must not meet.
  std::string source =
      "#include <cassert>\n#include <cerrno>\n#include <cinttypes>\n#include <cmath>\n"
      "#include \"tests/exports/cpp_driver.hpp\"\n#define min(a, b) ?\nusing namespace driver;\n";
  std::string calls;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    // A compiler takes two files with the same text for one.
    scratch.write(fmt::format("case{}.hpp", i),
                  header_of(cases[i].chart) + fmt::format("// {}\n", i));
    source += cpp_player(cases[i], i);
    calls += fmt::format("case{}::run();\n", i);
  }
  std::istringstream lines(
      compile_and_run(scratch, source + "int main() {\n" + calls + "}\n", flags));
  nlohmann::json traces = nlohmann::json::array();
  for (const Case& played : cases) {
    std::string line;
    std::getline(lines, line);
    const nlohmann::json seen = nlohmann::json::parse(line);
    traces.push_back(seen.at("trace"));
    EXPECT_TRUE(seen.at("story") == our_story(played)) << played.name << " with tossed guards\n"
                                                       << hsm::write_notation(played.chart);
  }
  expect_our_traces(cases, traces);
}

TEST(CppHeader, GivesOurTracesAndAsksGuardsInOurOrder) { expect_headers_agree(code_cases(4)); }

// These let a compiler fuse and reorder sums, and take every double to be finite.
const std::vector<std::string> reckless_flags = {"-O2", "-march=native", "-ffast-math"};

TEST(CppHeader, RoundsAsWeDoWhateverTheFlags) {
  const Case rounding = rounding_case();
  ASSERT_THAT(rounding.expected[3].actions, testing::ElementsAre("unfused"));
  ASSERT_THAT(rounding.expected[4].actions, testing::ElementsAre("in_order"));
  expect_headers_agree({rounding}, reckless_flags);
}

TEST(CppHeader, FollowsEditedNumbersAndRefusesBadSensesAndSeconds) {
  const Scratch scratch;
  scratch.write("grunt.hpp", edited_grunt("cpp"));
  const std::string source = R"(#include "grunt.hpp"
#include <cstdio>
#include <cstdlib>
using namespace grunt_chart;
struct Game {
  double life = 1;
  float distance() { return 3; }
  double health() { return life; }
  void do_charge(double speed) { std::printf("charge %g ", speed); }
  void do_retreat() {}
};
int main() {
  Game game;
  Machine<Game> machine;
  const auto update = [&](double seconds) {
    const bool ended = machine.update(game, seconds);
    std::printf("%d %s ", ended, name_of(machine.leaf()).data());
  };
  machine.start(game);
  machine.act(game);
  update(0.15);
  std::printf("%.2f ", machine.save().spare_seconds);
  game.life = 2;
  update(0.15);
  for (const char* seconds : {"-1", "nan", "1e30"}) update(std::atof(seconds));
  game.life = std::atof("-inf");
  update(0.1);
  std::printf("%s %d", machine.bad_sense().data(), int(machine.now()));
})";
  EXPECT_EQ(compile_and_run(scratch, source, reckless_flags),
            "charge 0.8 1 Strike 0.05 1 Chase 0 Chase 0 Chase 0 Chase 0 Chase health 4");
}

TEST(CppHeader, QueuesAHostsEventsStopsLoopsAndSavesAsBytes) {
  const Scratch scratch;
  scratch.write("bell.hpp", header_of(hsm::read_notation(R"(Bell:
  - spin >> Spin
  - flood / send flood after 1, send flood after 1
  Quiet:
    - push / ring >> Loud
  Loud:
    - entry / glow
    - push / crack >> Quiet
  Spin:
    - [stuck] >> Spin
)")));
  scratch.write("lamp.hpp", header_of(hsm::read_notation("Lamp:\n  - after 2 >> Lamp\n")));
  const std::string output = compile_and_run(scratch, R"(#include "bell.hpp"
#include "lamp.hpp"
#include <cstdio>
#include <type_traits>
using namespace bell_chart;
static_assert(std::is_trivially_copyable_v<lamp_chart::Snapshot>);
static_assert(find_event("push.hard") == Event::push && name_of(State::Loud) == "Loud");
Machine<> machine;
bool Host::stuck() { return true; }
void Host::glow() { std::printf("glow "); }
void Host::crack() { std::printf("crack "); }
void Host::ring() {
  machine.send(*this, Event::push);
  std::printf("ring %d ", machine.advance(*this));
}
int main() {
  Host host;
  machine.send(host, Event::push);
  machine.start(host);
  machine.send(host, Event::push);
  std::printf("%d ", machine.leaf() == State::Quiet);
  std::printf("%d ", machine.send(host, Event::spin));
  std::printf("%d ", machine.start(host));
  machine.send(host, Event::flood);
  std::printf("%d", machine.advance(host, 100));
})");
  EXPECT_EQ(output, "ring 0 glow crack 1 0 1 0");
}

TEST(CppHeader, GrowsInProportionToItsRegions) {
  const auto size_with = [](int regions) {
    std::string notation = "All: parallel\n";
    for (int i = 0; i < regions; ++i) {
      notation += fmt::format(
          "  R{0}:\n    A{0}:\n      - e [g{0}] >> B{0}\n    B{0}:\n      - e >> A{0}\n", i);
    }
    return header_of(hsm::read_notation(notation)).size();
  };
  EXPECT_LT(size_with(80), 2 * size_with(40));
}

TEST(CppWords, NoCommentReachesTheNextLine) {
  EXPECT_EQ(hsm::code::line_comment("//", "a\\ "), "// a\\x5C");
  EXPECT_EQ(hsm::code::line_comment("//", "a?\?/"), "// a?\\x3F/");
  EXPECT_EQ(hsm::code::line_comment("//", "a\r\nb\xFF"), "// a\\x0D\\x0Ab\\xFF");
}

TEST(CppWords, ANameThatIsAnIdentifierKeepsIt) {
  const auto names = hsm::code::cpp_identifiers(
      hsm::read_notation("class:\n  \"a-b\":\n  a_b:\n  IDLE:\n  \"7 é\":\n"));
  std::vector<std::string> words(5);
  for (hsm::StateId id = 0; id < words.size(); ++id) words[id] = names.of(Sort::state, id);
  EXPECT_THAT(words, testing::ElementsAre("class_", "a_b_2", "a_b", "IDLE_", "n7_u00e9"));
}

}  // namespace
}  // namespace evochart::exports
