// rewrite_notation(), on random charts in untidy spellings under random edits.
#include <set>
#include <sstream>

#include "hsm/edit/revision.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "tests/hsm/chart_support.hpp"
#include "tests/hsm/random_charts.hpp"

namespace evochart::hsm {
namespace {

std::vector<std::string> lines_of_text(const std::string& text) {
  std::vector<std::string> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(line);
  return lines;
}

class Scribbler {
 public:
  explicit Scribbler(std::uint64_t seed) : random_(seed) {}

  /// Each state's children have an indentation of their own, and each comment a number.
  std::string untidy(const Chart& chart) {
    std::vector<std::string> margins = {one_of({"", " ", "\t"})};
    std::string text;
    std::string declarations;
    std::size_t depth = 0;
    for (std::string line : lines_of_text(write_notation(chart))) {
      const std::size_t indentation = line.find_first_not_of(' ');
      line.erase(0, indentation);
      const bool item = line.starts_with("- ");
      if (item) {
        line = margins[depth] + one_of({"", "  ", "\t"}) + one_of({"- ", "-", "\u2013  "}) +
               line.substr(2);
      } else {
        depth = indentation / 2;
        margins.resize(depth + 1);
        margins.push_back(margins[depth] + one_of({" ", "  ", "    ", "\t"}));
        line.insert(0, margins[depth]);
      }
      while (below(4) == 0) text += below(2) == 0 ? one_of({"\n", "  \n"}) : remark(margins);
      line += one_of({"", "", ";", " "});
      if (below(2) == 0) line += one_of({" ", "    ", "\t"}) + comment();
      // Declarations may stand under any state.
      const bool declares = item && line.find("var ") != std::string::npos && depth == 0;
      (declares ? declarations : text) += line + "\n";
      if (below(6) == 0) text += std::exchange(declarations, "");
    }
    text += declarations + (below(2) == 0 ? remark(margins) : "");
    if (below(4) == 0) text.pop_back();
    return text;
  }

  Revision edit(const Chart& chart, NewNames& new_names) {
    const auto state = [&] { return below(chart.states().size()); };
    const StateId a = state();
    const StateId b = state();
    const std::vector<StateId> some = {a, below(2) == 0 ? a : state()};
    const TransitionId transition = below(chart.transitions().size() + 1);
    switch (below(13)) {
      case 0:
        return revise::add_state(chart, a, {.kind = static_cast<StateKind>(below(5))});
      case 1:
        return revise::add_region(chart, a);
      case 2:
        return revise::enclose(chart, some);
      case 3:
        return revise::move(chart, some, b);
      case 4:
        return revise::set_default(chart, a);
      case 5:
        new_names[chart.state(a).name] = one_of({"New", "a # b", "init", "\"'"});
        return revise::rename(chart, a, new_names.begin()->second);
      case 6:
        return revise::connect(chart, {.source = a, .targets = {{b}}, .guard = one_of({"", "g"})});
      case 7:
        return revise::change_transition(chart, transition, {.source = a, .after = 7});
      case 8:
        return revise::reorder(chart, transition, below(2) == 0);
      case 9:
        return revise::set_actions(chart, a, one_of({"", "p", "p, q"}), std::nullopt);
      case 10:
        return revise::dissolve(chart, a);
      case 11:
        return revise::remove_states(chart, some);
      default:
        return revise::remove_transition(chart, transition);
    }
  }

 private:
  std::uint32_t below(std::size_t bound) { return static_cast<std::uint32_t>(random_() % bound); }
  std::string one_of(const std::vector<std::string>& texts) { return texts[below(texts.size())]; }
  std::string comment() { return "# it's \"note " + std::to_string(++comments_) + "."; }
  std::string remark(const std::vector<std::string>& margins) {
    const std::string margin = one_of(margins);
    return margin + comment() + "\n";
  }

  std::mt19937_64 random_;
  int comments_ = 0;
};

Chart chart_to_scribble(std::uint64_t seed) {
  return random_chart(seed, {.sequences = seed % 3 == 0, .hostile_names = seed % 2 == 0});
}

std::string note_in(const std::string& line) {
  return line.substr(std::min(line.size(), line.find("# it's")));
}

std::multiset<std::string> notes_in(const std::string& text) {
  std::multiset<std::string> notes;
  for (const std::string& line : lines_of_text(text)) notes.insert(note_in(line));
  notes.erase("");
  return notes;
}

TEST(Rewriting, AnUnchangedChartGivesTheSameBytes) {
  for (std::uint64_t seed = 0; seed < 200; ++seed) {
    const std::string text = Scribbler(seed).untidy(chart_to_scribble(seed));
    ASSERT_EQ(rewrite_notation(text, read_notation(text)), text) << seed;
    ASSERT_EQ(rewrite_notation(text, chart_to_scribble(seed)), text) << "with no origins " << seed;
  }
}

TEST(Rewriting, AnyChartCanBeWrittenOverAnyText) {
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    const std::string text = Scribbler(seed).untidy(chart_to_scribble(seed));
    const Chart other = read_notation(write_notation(chart_to_scribble(seed + 2)));
    ASSERT_EQ(read_notation(rewrite_notation(text, other)), other) << seed;
  }
}

TEST(Rewriting, EditsReadBackAndWhatRemainsKeepsItsComment) {
  int made = 0;
  for (std::uint64_t seed = 0; seed < 300; ++seed) {
    Scribbler scribbler(seed);
    std::string text = scribbler.untidy(chart_to_scribble(seed));
    Chart chart = read_notation(text);
    for (int step = 0; step < 10; ++step) {
      NewNames new_names;
      std::optional<Revision> revision;
      try {
        revision = scribbler.edit(chart, new_names);
      } catch (const InputError&) {
        continue;
      }
      ++made;
      const std::string next = rewrite_notation(text, revision->chart, new_names);
      SCOPED_TRACE(::testing::Message() << revision->summary << " in\n"
                                        << text << "\ngave\n"
                                        << next);
      chart = read_notation(next);
      ASSERT_EQ(chart, revision->chart);
      const std::multiset<std::string> notes = notes_in(next);
      ASSERT_TRUE(std::ranges::includes(notes_in(text), notes));

      const std::vector<std::string> old_lines = lines_of_text(text);
      const std::vector<std::string> new_lines = lines_of_text(next);
      const auto note_at = [](const std::vector<std::string>& lines, Origin origin) {
        return origin.line == 0 ? "" : note_in(lines[static_cast<std::size_t>(origin.line - 1)]);
      };
      for (StateId id = 0; id < chart.states().size(); ++id) {
        ASSERT_EQ(note_at(new_lines, chart.state(id).origin),
                  note_at(old_lines, revision->chart.state(id).origin));
      }
      for (const Transition& transition : revision->chart.transitions()) {
        const std::string note = note_at(old_lines, transition.origin);
        ASSERT_TRUE(note.empty() || notes.contains(note)) << note;
      }
      text = next;
    }
  }
  EXPECT_GT(made, 1500);
}

}  // namespace
}  // namespace evochart::hsm
