// Text on its way to a terminal or a shell.
#include <gmock/gmock.h>

#include "app/runs/progress.hpp"
#include "app/text.hpp"

namespace evochart::app {
namespace {

TEST(Terminal, ControlCharactersAndStrayBytesAreEscaped) {
  EXPECT_EQ(printable("é\t漢😀\n"), "é\t漢😀\n");
  EXPECT_EQ(printable("\x1b[2J\r\x7f"), R"(\x1b[2J\x0d\x7f)");
  EXPECT_EQ(printable("\xc2\x9b"), R"(\xc2\x9b)");
  EXPECT_EQ(printable("\xc0\x9b \xed\xa0\x80 \xe6"), R"(\xc0\x9b \xed\xa0\x80 \xe6)");
}

TEST(Terminal, AQuotedWordIsOneWordToAShell) {
  EXPECT_EQ(sim::windows_quoted(R"(C:\runs\chase-1)"), R"(C:\runs\chase-1)");
  EXPECT_EQ(sim::windows_quoted(R"(it's a,b & c\)"), R"("it's a,b & c\\")");
  EXPECT_EQ(sim::windows_quoted("\"$(x)\u201d`\n"), "\"\"\"`$(x)`\u201d```n\"");
  EXPECT_EQ(shell_quoted("runs/chase-1"), "runs/chase-1");
  EXPECT_EQ(shell_quoted(""), "''");
  EXPECT_EQ(shell_quoted("my $run"), "'my $run'");
  EXPECT_EQ(shell_quoted("it's"), R"('it'\''s')");
  EXPECT_EQ(shell_quoted("it's\\\x1b"), R"($'it\'s\\\x1b')");
}

TEST(Terminal, TheProgressBarGivesItsFiguresAndFitsAnyWidth) {
  // 50 generations took 10 seconds, so the other 50 will too.
  const evolve::Progress progress = {.latest = {.number = 49, .best = 0.25},
                                     .generations_made = 50,
                                     .episodes_played = 2'000'000,
                                     .seconds = 10};
  EXPECT_EQ(progress_bar(progress, {.generations = 100}, 70),
            "[########--------]  50/100  best 0.250  0:10 left  200k episodes/s");
  EXPECT_THAT(progress_bar(progress, {.generations = 100, .seconds = 13}, 70),
              testing::HasSubstr("0:03 left"));
  for (std::size_t width = 0; width < 200; ++width) {
    EXPECT_LE(progress_bar(progress, {.generations = 100}, width).size(), width);
  }
}

}  // namespace
}  // namespace evochart::app
