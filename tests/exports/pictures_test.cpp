// The real Mermaid and Graphviz, and our own SVG, must show every name, label and arrow of a chart.
#include <set>

#include <gmock/gmock.h>

#include "hsm/formats/dot/dot.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/svg/svg.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "tests/exports/harness.hpp"

namespace evochart::exports {
namespace {

Cases picture_cases(std::size_t each) {
  Cases cases = corpus(each);
  // A sequence is one more line of text, and these charts would only add to the time of layout.
  std::erase_if(cases, [](const Case& drawn) { return drawn.name.starts_with("sequences-"); });
  cases.push_back(written_case("markup", R"chart(
"<img src=x>":
  - "go direction LR" >> note
  note:
    - do "**bold** _it_ `code`"
    - "a;b: c" [x < 1 && y >= 2] / "%%{init: {}}%%" >> "1. [a](b)"
  "1. [a](b)":
    - "$$x$$ #35; &lt;" >> constructor
  constructor:
    - "--> [*] <<fork>> [[join]]" >> "\\N \\l"
  "\\N \\l":
    - "- item" >> root_start
  root_start:
)chart",
                               {}));
  cases.push_back(written_case(
      "loops", "R:\n- a >> R\n- b >> R\n  A:\n- c >> A\n- d >> A\n- e >> A\n- f >> R", {}));
  cases.push_back(written_case("numbers", R"(R:
  - sense x, y
  - number reach = -2.5 in -6..1e-7
  - tick 1/60s
  - when 2 * x + y < reach / send e after 0.5s
  A:
    - do charge(speed = 0.8, range = reach)
    - when x >= 0.1 >> A
)",
                               {}));
  cases.push_back(written_case("alone", "R:\n- a >> R\n- b >> R", {}));
  return cases;
}

TEST(ReadingBack, EvolvedChartsAndThoseWithSequencesComeBackEqual) {
  Cases cases = evolved_cases(50);
  const Cases listening =
      random_cases("sequences", {.raises = false, .sends = false, .sequences = true}, 30);
  cases.insert(cases.end(), listening.begin(), listening.end());
  for (const Case& written : cases) {
    for (const std::string format : {"mermaid", "scxml"}) {
      hsm::Notes notes;
      const std::string text = hsm::format_named(format).write(written.chart, notes);
      ASSERT_TRUE(hsm::read_chart(text, "chart." + format) == written.chart) << text;
    }
  }
}

void expect_all_shown(const Case& drawn, const std::multiset<std::string>& texts) {
  std::multiset<std::string> wanted;
  const hsm::Chart& chart = drawn.chart;
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
    wanted.insert(hsm::state_caption(chart.state(id)));
    for (const std::string& line : hsm::state_details(chart, id)) wanted.insert(line);
    if (!chart.state(id).initial_actions.empty()) wanted.insert(default_caption(chart.state(id)));
  }
  for (const hsm::Transition& transition : chart.transitions()) {
    wanted.insert(hsm::transition_caption(chart, transition));
  }
  std::vector<std::string> missing;
  std::ranges::set_difference(wanted, texts, std::back_inserter(missing));
  EXPECT_THAT(missing, testing::IsEmpty()) << drawn.name;
}

std::size_t arrow_count(const hsm::Chart& chart, bool with_forks) {
  const auto arrows = [&](const std::vector<hsm::StateId>& targets) {
    return targets.size() + (with_forks && targets.size() > 1 ? 1 : 0);
  };
  std::size_t count = 0;
  for (const hsm::State& state : chart.states()) count += arrows(state.initial);
  for (const hsm::Transition& transition : chart.transitions()) count += arrows(transition.targets);
  return count;
}

TEST(Pictures, MermaidShowsEveryNameLabelAndArrow) {
  const Scratch scratch;
  const Cases cases = picture_cases(1);
  nlohmann::json jobs;
  for (const Case& each : cases) {
    hsm::Notes notes;
    jobs.push_back({{"text", hsm::write_mermaid(each.chart, notes)}});
  }
  const nlohmann::json seen = run_node(scratch, "mermaid.js", jobs);
  ASSERT_EQ(seen.size(), cases.size());
  for (std::size_t i = 0; i < cases.size(); ++i) {
    EXPECT_EQ(seen[i].value("error", ""), "") << cases[i].name;
    if (seen[i].contains("error")) continue;
    expect_all_shown(cases[i], seen[i]["texts"].get<std::multiset<std::string>>());
    EXPECT_EQ(seen[i]["arrows"].get<std::size_t>(), arrow_count(cases[i].chart, true))
        << cases[i].name;
  }
}

// Graphviz writes these few entities, and puts each line in an element of its own.
std::multiset<std::string> svg_texts(std::string_view svg) {
  static const std::map<std::string_view, std::string_view> entities = {
      {"&amp;", "&"}, {"&lt;", "<"},  {"&gt;", ">"},  {"&quot;", "\""},
      {"&#39;", "'"}, {"&#45;", "-"}, {"&#160;", " "}};
  std::multiset<std::string> texts;
  for (std::size_t at = 0; (at = svg.find("<text ", at)) != std::string_view::npos;) {
    std::string text;
    for (at = svg.find('>', at) + 1; svg[at] != '<';) {
      const std::string_view piece =
          svg.substr(at, svg[at] == '&' ? svg.find(';', at) + 1 - at : 1);
      text += piece.size() > 1 ? entities.at(piece) : piece;
      at += piece.size();
    }
    texts.insert(text);
  }
  return texts;
}

TEST(Pictures, GraphvizShowsEveryNameLabelAndArrow) {
  const Scratch scratch;
  for (const Case& each : picture_cases(5)) {
    const std::string file = scratch.write(each.name + ".dot", hsm::write_dot(each.chart));
    const std::string svg = run_outside(scratch, {"dot", "-Tsvg", file});
    expect_all_shown(each, svg_texts(svg));
    std::size_t arrows = 0;
    for (std::size_t at = 0; (at = svg.find("class=\"edge\"", at)) != std::string::npos; ++at) {
      ++arrows;
    }
    EXPECT_EQ(arrows, arrow_count(each.chart, false)) << each.name;
  }
}

TEST(Pictures, GraphvizTakesANameLongerThanItsLongestString) {
  const Scratch scratch;
  const Case long_name = written_case("long", "R:\n  " + std::string(40'000, 'x') + ":", {});
  const std::string file = scratch.write("long.dot", hsm::write_dot(long_name.chart));
  std::size_t shown = 0;
  for (const std::string& text : svg_texts(run_outside(scratch, {"dot", "-Tsvg", file}))) {
    shown += static_cast<std::size_t>(std::ranges::count(text, 'x'));
  }
  EXPECT_EQ(shown, 40'000);
}

// What svg.py finds in each chart's image.
nlohmann::json read_our_svgs(const Cases& cases) {
  const Scratch scratch;
  std::vector<std::string> command = {"python3", "-S", "tests/exports/svg.py"};
  for (const Case& each : cases) {
    command.push_back(
        scratch.write(std::to_string(command.size()) + ".svg", hsm::write_svg(each.chart)));
  }
  return nlohmann::json::parse(run_outside(scratch, command));
}

TEST(Pictures, SvgShowsEveryNameAndLabelAndJoinsEachSourceToItsTargets) {
  const Cases cases = picture_cases(5);
  const nlohmann::json seen = read_our_svgs(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const hsm::Chart& chart = cases[i].chart;
    expect_all_shown(cases[i], seen[i]["texts"].get<std::multiset<std::string>>());
    std::multiset<std::pair<std::string, std::string>> wanted;
    const auto want = [&](const hsm::State& source, const std::vector<hsm::StateId>& targets) {
      for (const hsm::StateId target : targets) {
        wanted.emplace(hsm::state_caption(source), hsm::state_caption(chart.state(target)));
      }
    };
    for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
      const hsm::State& state = chart.state(id);
      for (const hsm::Transition& each : chart.transitions_of(id)) want(state, each.targets);
      const bool is_dot = state.initial.size() == 1 && state.initial_actions.empty() &&
                          chart.state(state.initial[0]).parent == id;
      if (!is_dot) want(state, state.initial);
    }
    EXPECT_EQ(seen[i]["arrows"].get<decltype(wanted)>(), wanted) << cases[i].name;
  }
}

TEST(Pictures, SvgSpellsOutWhatXmlCannotHold) {
  const Case odd = written_case("odd", R"("a\xEF\xBF\xBF ]]> &":
  "\x00\xFF":
)",
                                {});
  EXPECT_THAT(read_our_svgs({odd})[0]["texts"].get<std::vector<std::string>>(),
              testing::ElementsAre(R"(a\xEF\xBF\xBF ]]> &)", testing::HasSubstr(R"(\x00\x)")));
}

}  // namespace
}  // namespace evochart::exports
