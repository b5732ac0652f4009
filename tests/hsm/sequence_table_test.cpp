#include "hsm/formats/sequence_table/sequence_table.hpp"

#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

// As "name=event event; ", and then the lines of the notes.
std::string table_as_read(const std::string& text) {
  Notes notes;
  std::string read;
  for (const Sequence& sequence : read_sequence_table(text, "t.csv", notes)) {
    read += sequence.name + "=" + joined(sequence.events) + "; ";
  }
  for (const std::string& note : notes) read += note.substr(0, note.find(' '));
  return read;
}

TEST(SequenceTables, ReadTheSameHoweverTheyWereSaved) {
  for (const char* text : {
           "name\tgestures\nBig Jab\tA-A-b\nDuck\tb\n",
           "Big Jab,A-A-b\nDuck,b",
           "sep=;\nSpell;Gestures;Notes\n;;\nBig Jab;A, A, b;slow, strong\n\nDuck;b;\n",
           "\"Name\",\"Events\"\n\"Big Jab\",\"A,A,b\"\n\"Duck\",\"b\"\n",
           "My moves,,\n\nid,Sequence,Name\n1,A > A > b,Big Jab\nid,Sequence,Name\n2,b,Duck\n",
           "# Note, a comma\n,1, Big\u00A0Jab ,A\u2013A\u2013b,slow\n,2,Duck,b,\"a\nb\"\n",
           "name,events\nBig Jab,A,A,b\nDuck,b\n",
           "Move,Step 1,Step 2,Step 3,Cost\nBig Jab,A,A,b,3\nDuck,b,,,1\n",
           "Big Jab|A A b\nDuck|b\n",
       }) {
    EXPECT_EQ(table_as_read(text), "Big Jab=A A b; Duck=b; ") << text;
  }
}

TEST(SequenceTables, SayWhereTheyGuessed) {
  EXPECT_EQ(table_as_read("Zauber;Gesten\nJab;A-B"), "Jab=A B; t.csv:1:");
  EXPECT_EQ(table_as_read("Alarm;siren\nRaid;noise-shot"),
            "Alarm=siren; Raid=noise shot; t.csv:1:");
  EXPECT_EQ(table_as_read("Jab;low-kick\nRush;low-kick, run"),
            "Jab=low-kick; Rush=low-kick run; t.csv:2:");
  EXPECT_EQ(table_as_read("Jab,A,B\nDuck,B"), "Jab=A B; Duck=B; t.csv:1:");
  EXPECT_EQ(table_as_read("Moves\nJab,AAB"), "Jab=AAB; t.csv:1:t.csv:2:");
}

TEST(SequenceTables, AreRefusedAtTheRowThatIsWrong) {
  for (const std::string& row :
       std::vector<std::string>{"Duck", ",A-B", "Duck,-", "Duck,\"A-B", "Duck,low-kick run",
                                "Duck,*", "Duck,A.x", "Duck," + repeated("A-", 101)}) {
    EXPECT_THAT(error_of([&] { table_as_read("name,events\nJab,A-B\n" + row); }),
                testing::StartsWith("t.csv:3:"))
        << row;
  }
  for (const char* text : {"", "name,events\n", "one column\nonly"}) {
    EXPECT_THAT(error_of([&] { table_as_read(text); }), testing::StartsWith("t.csv:1:"));
  }
  EXPECT_THAT(error_of([] { table_as_read(repeated("Jab,A-B\n", 10'001)); }),
              testing::HasSubstr("at most 10000 rows"));
}

}  // namespace
}  // namespace evochart::hsm::support
