#include "tests/exports/code_trial.hpp"

#include <bit>
#include <cmath>
#include <cstdlib>
#include <random>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hsm/formats/code/activities.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/machine.hpp"
#include "tests/exports/shapes.hpp"

namespace evochart::exports {
namespace {

struct StoryHost {
  driver::Coin coin;
  std::string story;
  std::vector<double> senses;

  double sense(hsm::SenseId id) const { return senses[id]; }
  bool guard(hsm::GuardId id) {
    story += fmt::format("g{} ", id);
    return coin.toss();
  }
  void action(hsm::ActionId id) { story += fmt::format("a{} ", id); }
  void exited(hsm::StateId id) { story += fmt::format("-{} ", id); }
  void entered(hsm::StateId id) { story += fmt::format("+{} ", id); }
  void fired(hsm::TransitionId /*id*/) {}
};

std::string activity_words(const hsm::Machine& machine,
                           const std::vector<hsm::code::Parameters>& parameters) {
  std::string words;
  for (hsm::ChannelId channel = 0; channel < machine.chart().index().channels.size(); ++channel) {
    const hsm::ActivityId id = machine.activity(channel);
    if (id == hsm::none) continue;
    const std::span<const hsm::Argument> arguments = machine.arguments(channel);
    for (const hsm::code::Parameter& parameter : parameters[id]) {
      const auto given = std::ranges::find(arguments, parameter.name, &hsm::Argument::name);
      words += given == arguments.end()
                   ? "n0 "
                   : fmt::format("p{} ", std::bit_cast<std::int64_t>(given->constant.value));
    }
    words += fmt::format("d{} ", id);
  }
  return words;
}

Cases written_code_cases() {
  return {
      written_case("names", R"(std:
  - var errno = 1
  - var Variables = 2
  - var "a-b" = 3
  - var a_b = 4
  - other, NULL, "a.b", a_b, "$chart$" [min && Host] / min, assert, on_entry, do_x, State >> EOF
  none:
    - do none
    - do x on main
    - "??/" / log "ends in \\", log "??/", "*/", "\xE2\x80\xAE", "\x00z" >> "__LINE__"
  EOF:
    - after 1 / send class after 1 as none >> "a b"
  "__LINE__":
  "a b":
    - class >> a_b
  a_b:
  PRId64:
  M_PIf:
  "日本":
  "\\":
)",
                   {"?\?/", "other", "+1", "+1", "$chart$", "a.b.c", "a_b", "stranger"},
                   {{"min", true}, {"Host", true}}),
      written_case("engines' names", R"(Enter:
  - var script = 1
  - var size = 2
  - var to_string = 3
  - var variable_set = 4
  - event, pi, door_open, doorOpen, DoorOpen [match && visible] / free, update, start, equals >> Chart
  - "é\"\n" [is_ready || isReady] / print, "a\nb", size = size + script >> PI
  Timer:
    - do none
    - do Act on Main
  Chart:
    - after 1 >> tree
  tree:
  Tree:
  PI:
  None:
  "😀 \xE2\x80\xA8":
)",
                   {"doorOpen", "+1", "é\"\n", "pi.half"},
                   {{"match", true}, {"visible", true}, {"isReady", true}}),
      written_case("arithmetic", R"(Sums:
  - var n = 9223372036854775807
  - e [a + b * c > d - a] / n = n + 1, n = -n, n = n * 3 - (a < b)
  - e [n == n && !n == 0 && (a == 2 || n < 1 && n > -2 || n)] / n = n + n + 5, wrapped
)",
                   {"e", "e", "e"}, {{"a", true}}),
      rounding_case(),
      written_case("numbers' names", R"(Numbers:
  - sense update, position, "a\"$b$", double, sense, is_on_floor, on_animator_move
  - number numbers = 2
  - number Numbers = 0.5
  - number std = 3
  - number NULL = 0.25s
  - number "*/ \\" = -1.5
  - number match = 0
  - tick 1/60s
  - var n = numbers * std
  - when update + position * Numbers > "a\"$b$" - -"*/ \\" / n = n + 1, send e after match
  - e [double < sense || is_on_floor != on_animator_move || (a && b) * 0.5 < (b || a) * n] / hit
  A:
    - do move(class = 1, "a b" = numbers, in = NULL)
    - after std >> B
  B:
    - do move(class = -2, a_b = 0.1)
    - after NULL [a] >> A
    - after 15 / send e after NULL >> A
)",
                   {"+1", "update=-2", "e", "+3", "position=9", "+15", "is_on_floor=1", "+20"},
                   {{"b", true}}),
      written_case("when rules", R"(Top: parallel
  - sense x
  - * / heard
  - when x > 4 / above
  Left:
    - when x > 2 >> Back
    - when x > 1 >> Two
    One:
      - after 2 / timed
    Two:
      - when x < 0 >> One
    Back: history
  Right:
    - when x == 3 && g >> Four, Two
    - when x > 1 >> Three
    Three:
      - when x == 5 >> Three
    Four:
)",
                   {"+1", "x=1.5", "+2", "x=3", "+2", "x=5", "+1", "e", "x=-1", "+4", "x=3", "+1"},
                   {{"g", true}}),
      written_case("sequences", R"(Ears:
  - sequence burst = noise, noise, shot
  - sequence echo = noise, noise
  - burst / duck
  - echo / listen
  - noise.far / shrug
)",
                   {"noise", "noise.far", "step", "noise", "shot", "shot", "noise", "noise"}),
      written_case("history from within", R"(Top:
  Work:
    - out >> Away
    Back: deep history
      - init / first_time >> B
    Inner:
      A:
        - back >> Back (external)
        - next >> B
      B:
        - back >> Back (external)
        - next >> C
    C:
      - back >> Back (external)
      - next >> A
  Away:
    - back >> Back
)",
                   {"back", "next", "back", "out", "back", "next", "next", "back", "next", "out",
                    "back", "next", "back"}),
  };
}

nlohmann::json trace_of_words(const hsm::Chart& chart, const std::string& line) {
  nlohmann::json blank;
  for (const std::string& field : trace_fields) blank[field] = nlohmann::json::array();
  nlohmann::json trace = nlohmann::json::array();
  nlohmann::json entry = blank;
  std::istringstream words(line);
  for (std::string word; words >> word;) {
    const char mark = word[0];
    const auto id = [&] { return static_cast<std::uint32_t>(std::stoul(word.substr(1))); };
    if (mark == '|') trace.push_back(std::exchange(entry, blank));
    if (mark == '+') entry["entered"].push_back(chart.state(id()).name);
    if (mark == '-') entry["exited"].push_back(chart.state(id()).name);
    if (mark == 's' && chart.is_leaf(id())) entry["active"].push_back(chart.state(id()).name);
    if (mark == 'a') entry["actions"].push_back(chart.index().actions[id()]);
    if (mark == 'd') entry["activities"].push_back(chart.index().activities[id()]);
    if (mark == 'v') entry["variables"].push_back(word.substr(1));
  }
  return trace;
}

}  // namespace

Cases code_cases(std::size_t each) {
  if (const char* const asked = std::getenv("EVOCHART_CODE_CASES")) each = std::stoul(asked);
  Cases cases = corpus(each);
  const Cases large = random_cases("large", {.most_states = 30, .extreme_numbers = true}, each);
  cases.insert(cases.end(), large.begin(), large.end());
  for (const bool hostile : {false, true}) {
    // Half are trees, whose code differs most from that of charts with regions.
    const Cases more =
        random_cases(hostile ? "hostile-numbers" : "numbers",
                     {.parallel = hostile, .hostile_names = hostile, .numbers = true}, each);
    cases.insert(cases.end(), more.begin(), more.end());
  }
  for (const Case& written : written_code_cases()) cases.push_back(written);
  // Just large enough for their long steps to become shared functions.
  for (const auto& [name, notation] : shapes(20)) {
    cases.push_back(random_case(name, hsm::read_notation(notation), 1).value());
  }
  return cases;
}

Case rounding_case() {
  std::string notation = R"(Rounding:
  - sense x, y
  - number third = 0.3333333333333333
  - product [x * 0.1 + y == 0 && -y - 0.1 * x == 0 && x * third - 1 == 0] / unfused
  - sum [x + 1e17 - 1e17 == 0 && x * 0.1 * 10 != x] / in_order
)";
  std::vector<std::string> steps = {"x=3", "y=-0.30000000000000004", "product", "sum"};
  std::mt19937_64 random(1);
  for (int i = 0; i < 12; ++i) {
    const double value = std::ldexp(static_cast<double>(random() >> 11), 20 * i - 200);
    notation += fmt::format("  - e{} [x == {:e}] / rough\n  - e{} [x == {:.16e}] / same\n", i,
                            value, i, value);
    steps.insert(steps.end(), {fmt::format("x={}", value), fmt::format("e{}", i)});
  }
  return written_case("rounding", notation, steps);
}

std::vector<driver::Step> driver_steps(const Case& played) {
  std::vector<driver::Step> steps;
  for (const hsm::TraceStep& step : played.steps) {
    if (!step.sense.empty()) {
      steps.push_back(
          {"", 0, static_cast<int>(played.chart.index().senses.find(step.sense)), step.value});
      continue;
    }
    const double share = std::array{1.0, 0.7, 0.3, 1.5}[steps.size() % 4];
    const double seconds = static_cast<double>(step.ticks) * played.chart.tick().seconds;
    steps.push_back({step.event, step.ticks, -1, share * seconds});
  }
  return steps;
}

std::string our_story(const Case& played) {
  hsm::Machine machine(hsm::Program(played.chart, hsm::Engine::reference));
  const std::vector<hsm::code::Parameters> parameters =
      hsm::code::activity_parameters(played.chart);
  StoryHost host;
  host.senses.resize(played.chart.senses().size());
  try {
    machine.start(host);
    for (int round = 0; round < driver::coin_rounds; ++round) {
      for (const auto& [event, ticks, sense, value] : driver_steps(played)) {
        if (sense >= 0) {
          host.senses[static_cast<std::size_t>(sense)] = value;
          continue;
        }
        if (!event.empty()) {
          machine.send(host, played.chart.find_event(event));
        } else if (played.chart.tick().seconds > 0) {
          machine.update(host, value);
        } else {
          machine.advance(host, ticks);
        }
        host.story += fmt::format("{}t{} ", activity_words(machine, parameters), machine.now());
      }
    }
  } catch (const LoopError&) {
    return "loop";
  }
  return host.story;
}

void expect_our_words(const Cases& cases, const std::string& output) {
  std::istringstream lines(output);
  nlohmann::json traces = nlohmann::json::array();
  for (const Case& played : cases) {
    std::string trace;
    std::string story;
    std::getline(std::getline(lines, trace), story);
    traces.push_back(trace_of_words(played.chart, trace));
    EXPECT_TRUE(story == our_story(played)) << played.name << " with tossed guards\n"
                                            << hsm::write_notation(played.chart);
  }
  expect_our_traces(cases, traces);
}

std::string exported(std::string_view format, const hsm::Chart& chart) {
  hsm::Notes notes;
  return hsm::format_named(format).write(chart, notes);
}

std::string documented(const std::string& page, const std::string& language) {
  const std::string text = hsm::read_file(page);
  const std::string fence = "```" + language + "\n";
  const std::string rest = text.substr(text.find(fence)).substr(fence.size());
  return rest.substr(0, rest.find("```"));
}

hsm::Chart bell_chart() {
  return hsm::read_notation(R"(Bell:
  - var rings = 0
  - spin >> Spin
  - flood / send flood after 1, send flood after 1
  - sequence twice = push, push
  Quiet:
    - push / ring, rings = rings + 1 >> Loud
    - after 5 >> "Déjà \"vu\""
  Loud:
    - entry / glow
    - push / crack >> Quiet
  Spin:
    - [stuck] >> Spin
  "Déjà \"vu\"":
)");
}

hsm::Chart grunt_chart() {
  const std::string page = hsm::read_file("docs/reference/charts/numbers.md");
  const std::string rest = page.substr(page.find("Grunt:\n"));
  return hsm::read_notation(rest.substr(0, rest.find("```")));
}

std::string edited_grunt(std::string_view format) {
  std::string text = exported(format, grunt_chart());
  // The first of each is in the chart, which the file repeats as a comment.
  text.replace(text.rfind("= 2.5"), 5, "= 5.5");
  text.replace(text.rfind("= 1.5"), 5, "= 0.2");
  return text;
}

}  // namespace evochart::exports
