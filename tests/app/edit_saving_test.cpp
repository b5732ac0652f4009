// What a save in the editor asks and writes, and which drafts it keeps.
#include "app/editor/chart_folder.hpp"
#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

class EditSaving : public Workspace {
 protected:
  ChartFolder& chart_folder() { return chart_folder_; }

  // Agrees to everything, and returns what was asked.
  Words save(const std::string& path, const std::string& text,
             const std::optional<std::string>& version,
             const std::optional<std::string>& source = std::nullopt) {
    Words keys;
    Words asked;
    while (const auto question = chart_folder_.save(path, text, version, keys, source).question) {
      keys.push_back(question->key);
      asked.push_back(question->text);
    }
    return asked;
  }
  Words save_again(const std::string& path) {
    const ChartFolder::Opened opened = chart_folder_.open(path);
    return save(path, opened.text, opened.version);
  }
  // The one question that a file's first save asks. Its second asks none.
  std::string losses_of(const std::string& path, const std::string& bytes) {
    write(path, bytes);
    const Words asked = save_again(path);
    EXPECT_LE(asked.size(), 1);
    EXPECT_EQ(save_again(path), Words());
    return asked.empty() ? "" : asked.front();
  }
  static auto says(const auto&... parts) { return testing::AllOf(testing::HasSubstr(parts)...); }

 private:
  ChartFolder chart_folder_{canonical(root())};
};

TEST_F(EditSaving, OnlyTheDiagramOfADocumentChanges) {
  const std::vector<std::array<std::string, 3>> documents = {
      {"\xEF\xBB\xBF# T\r\n\r\n```mermaid\r\n", "stateDiagram-v2\r\nA\r\n", "```\r\nMixed.\nEnd"},
      {"1. Item\n\n   ~~~mermaid\n   ---\n   title: T\n   ---\n", "   stateDiagram\n   A\n",
       "   ~~~\n"},
      {"Caf\xE9\n```mermaid\npie\n```\n````mermaid\n", "stateDiagram-v2\nA\n", "````\n\xA9\n"}};
  for (const auto& [above, diagram, below] : documents) {
    write("doc.md", std::string(above).append(diagram).append(below));
    save("doc.md", "R:\n  B:\n", chart_folder().open("doc.md").version);
    EXPECT_THAT(read("doc.md"), testing::StartsWith(above + diagram.substr(0, 12)));
    EXPECT_THAT(read("doc.md"), testing::EndsWith(diagram.substr(diagram.rfind('A') + 1) + below));
    EXPECT_EQ(chart_folder().open("doc.md").text, "R:\n  B:\n");
  }
}

TEST_F(EditSaving, ProseMayChangeMeanwhileButAChangedDiagramIsAskedAbout) {
  EXPECT_EQ(save("doc.md", "R:\n  A:\n", std::nullopt), Words());
  EXPECT_THAT(read("doc.md"), testing::StartsWith("```mermaid\n"));
  const auto version = chart_folder().open("doc.md").version;
  write("doc.md", "# News\n" + read("doc.md"));
  EXPECT_EQ(save("doc.md", "R:\n  B:\n", version), Words());
  EXPECT_THAT(save("doc.md", "R:\n  C:\n", version),
              testing::ElementsAre(says("has changed on disk", "its diagram at line 3")));
  EXPECT_THAT(read("doc.md"), testing::StartsWith("# News\n"));
}

TEST_F(EditSaving, WithNoPickADocumentsFirstDiagramIsEdited) {
  const std::string second = "```mermaid\nstateDiagram-v2\nB\n```\n";
  write("doc.md", "```mermaid\nstateDiagram-v2\nA\n```\n" + second);
  EXPECT_THAT(chart_folder().open("doc.md").notes, testing::ElementsAre(says("first", "doc.md#2")));
  EXPECT_THAT(save("doc.md", "R:\n", std::nullopt),
              testing::ElementsAre(says("exists already", "its diagram at line 2")));
  EXPECT_THAT(read("doc.md"), testing::EndsWith("R is the root\n```\n" + second));
}

TEST_F(EditSaving, ADocumentWithNoDiagramGainsOne) {
  write("doc.md", "# Mine");
  EXPECT_THAT(save("doc.md", "R:\n", std::nullopt), testing::ElementsAre(says("Add", "its end")));
  EXPECT_THAT(read("doc.md"), testing::StartsWith("# Mine\n\n```mermaid\n"));
  write("doc.md", "```\nnever closed\n");
  EXPECT_THROW(save("doc.md", "R:\n", std::nullopt), InputError);
}

TEST_F(EditSaving, AnScxmlFileIsToldWhatItLosesAndWhetherThatMatters) {
  EXPECT_EQ(losses_of("a.scxml", "<scxml><state id='A'><transition event='e'/></state></scxml>"),
            "");
  EXPECT_THAT(losses_of("a.scxml",
                        "<scxml xmlns:qt='urn:qt'>\n<!-- Mine -->\n<state id='A'><qt:editorinfo/>"
                        "</state>\n<state id='B'><qt:editorinfo/></state></scxml>"),
              says("will still behave the same", "line 2: the comment \"Mine\"",
                   "lines 3, 4: an editor's data"));
  EXPECT_THAT(losses_of("a.scxml", "<scxml><state id='A' colour='red'/></scxml>"),
              says("may not behave", "'colour'"));
  EXPECT_THAT(losses_of("a.scxml", "<scxml><state id='A'>\n<invoke src='x'/></state></scxml>"),
              says("will not behave", "line 2: dropped: <invoke>"));
  EXPECT_THAT(losses_of("a.scxml",
                        "<scxml><state id='A'><transition event='e' cond='armed()'>"
                        "<script>shout()</script><log expr='_event.name'/></transition></state>"
                        "</scxml>"),
              says("will not behave", "armed()", "shout()", "_event.name"));
}

TEST_F(EditSaving, ADiagramIsToldWhatItLosesAndKeepsItsFrontMatter) {
  EXPECT_THAT(losses_of("a.mmd",
                        "---\ntitle: T\n---\nstateDiagram-v2\n%% mine\nstate \"Long\" as A\n"
                        "A : waits here\nA : do / hunt\nnote left of A : hi\ndirection LR\n"),
              testing::AllOf(says("will still show", "line 5: a comment", "line 6: a caption",
                                  "line 7: a description", "line 9: a note", "line 10: styling"),
                             testing::Not(testing::HasSubstr("line 8"))));
  EXPECT_THAT(read("a.mmd"), testing::StartsWith("---\ntitle: T\n---\n"));
  EXPECT_THAT(losses_of("a.mmd", "stateDiagram-v2\nstate A <<odd>>\n"),
              says("will not show", "<<odd>>"));
}

TEST_F(EditSaving, OurOwnExportsLoseNothing) {
  const std::string chart =
      "R:\n  - var n\n  - sequence s = a, b\n  - after 5 / shout >> A\n  - s [g] >> B\n  A:\n"
      "    - do hunt on move\n    - after 5 / n = 1, log \"x y\" >> B\n  B: parallel\n    C:\n"
      "    D:\n";
  for (const char* path : {"a.scxml", "a.mmd", "a.md", "a.json", "a.chart"}) {
    EXPECT_EQ(save(path, chart, std::nullopt), Words()) << path;
    EXPECT_EQ(save_again(path), Words()) << path;
  }
}

TEST_F(EditSaving, EachQuestionIsAskedAndAnAnswerCoversOnlyWhatItListed) {
  write("a.scxml", "<scxml><state id='A'/></scxml>");
  const auto version = chart_folder().open("a.scxml").version;
  const std::string key = chart_folder().save("a.scxml", "R: # one\n", version, {}).question->key;
  EXPECT_TRUE(chart_folder().save("a.scxml", "R: # two\n", version, {&key, 1}).question);
  write("a.scxml", "<scxml><!-- theirs --><state id='A'/></scxml>");
  EXPECT_THAT(
      save("a.scxml", "R: # one\n", version),
      testing::ElementsAre(says("has changed on disk", "Replace"), says("theirs", "# one")));
}

TEST_F(EditSaving, ACopyIsToldWhatStaysBehind) {
  write("a.scxml",
        "<scxml><state id='A'><invoke/><onexit><script>f()</script></onexit></state></scxml>");
  EXPECT_THAT(save("b.chart", chart_folder().open("a.scxml").text, std::nullopt, "a.scxml"),
              testing::ElementsAre(testing::AllOf(says("Left behind in a.scxml", "<invoke>"),
                                                  testing::Not(testing::HasSubstr("f()")))));
}

TEST_F(EditSaving, AnotherEncodingIsGivenUpOnlyByConsent) {
  EXPECT_THAT(losses_of("a.chart", std::string("\xFF\xFER\0:\0\r\0\n\0", 10)),
              testing::HasSubstr("becomes UTF-8"));
  EXPECT_EQ(read("a.chart"), "R:\r\n");
}

TEST_F(EditSaving, EachPageHasItsOwnDraftAndReplacesOnlyWhatItHasSeen) {
  const std::string older = R"({"text": "Old:", "time": 1})";
  const std::string first = R"({"id": "a", "text": "A:", "time": 3})";
  write(".x.chart.draft", older);
  chart_folder().keep_draft("x.chart", "a", first, std::nullopt);
  chart_folder().keep_draft("x.chart", "b", std::nullopt, DraftStamp{"a", 2});
  EXPECT_EQ(chart_folder().drafts("x.chart").all(), (Words{older, first}));
  chart_folder().keep_draft("x.chart", "b", std::nullopt, DraftStamp{"", 1});
  EXPECT_EQ(read(".x.chart.2.draft"), first);
  EXPECT_FALSE(exists(".x.chart.draft"));
  EXPECT_THAT(chart_folder().list(), testing::Contains("x.chart"));
}

}  // namespace
}  // namespace evochart::app
