#include "tests/exports/code_trial.hpp"

#include <cstdlib>
#include <sstream>

#include <fmt/format.h>
#include <gmock/gmock.h>

#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "hsm/machine.hpp"
#include "tests/exports/cpp_driver.hpp"
#include "tests/exports/shapes.hpp"

namespace evochart::exports {
namespace {

struct StoryHost {
  driver::Coin coin;
  std::string story;

  bool guard(hsm::GuardId id) {
    story += fmt::format("g{} ", id);
    return coin.toss();
  }
  void action(hsm::ActionId id) { story += fmt::format("a{} ", id); }
  void exited(hsm::StateId id) { story += fmt::format("-{} ", id); }
  void entered(hsm::StateId id) { story += fmt::format("+{} ", id); }
  void fired(hsm::TransitionId /*id*/) {}
};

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
  for (const Case& written : written_code_cases()) cases.push_back(written);
  // Just large enough for their long steps to become shared functions.
  for (const auto& [name, notation] : shapes(20)) {
    cases.push_back(random_case(name, hsm::read_notation(notation), 1).value());
  }
  return cases;
}

std::string our_story(const Case& played) {
  hsm::Machine machine(hsm::Program(played.chart, hsm::Engine::reference));
  StoryHost host;
  try {
    machine.start(host);
    for (int round = 0; round < driver::coin_rounds; ++round) {
      for (const auto& [event, ticks] : played.steps) {
        if (event.empty()) {
          machine.advance(host, ticks);
        } else {
          machine.send(host, played.chart.find_event(event));
        }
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

}  // namespace evochart::exports
