#include "hsm/formats/json/json.hpp"

#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

std::string json_with_root(const std::string& state) {
  return "{\"format\": \"evochart\", \"version\": 1, \"root\":\n" + state + "}";
}

TEST(Json, ReadsVersionOne) {
  EXPECT_EQ(read_json(R"({"format": "evochart", "version": 1,
    "variables": [{"name": "n", "initial": "2"}],
    "root": {"name": "T", "initial": ["B"], "initial_actions": ["hello"], "children": [
      {"name": "A", "kind": "final"},
      {"name": "B", "entry": ["n = n + 1"], "exit": ["bye"],
       "activities": [{"name": "crouch", "channel": "posture"}],
       "transitions": [
         {"events": ["e"], "guard": "n > 2", "actions": ["x"], "targets": ["A"], "kind": "external"},
         {"after": 20.0, "guard": null, "targets": "B"}]}]}})"),
            read_notation("T:\n- var n = 2\n- init / hello >> B\n A: final\n B:\n"
                          "- entry / n = n + 1\n- exit / bye\n- do crouch on posture\n"
                          "- e [n > 2] / x >> A (external)\n- after 20 >> B"));
}

TEST(Json, ErrorsGiveLineColumnAndMend) {
  const std::vector<std::pair<std::string, std::string>> cases = {
      {"", "f:1:1: this is not valid JSON"},
      {"[1]", "f:1:1: this JSON is not a chart"},
      {R"({"format": "evochart", "version": 2})", "f:1:35: this evochart reads version 1"},
      {json_with_root(R"({"name": "T",})"), "f:2:14: this is not valid JSON"},
      {json_with_root("{}"), "f:2:1: the key 'name' is missing"},
      {json_with_root(R"({"name": 3})"), "f:2:10: expected a string"},
      {json_with_root(R"({"nmae": "T"})"), "f:2:10: unknown key 'nmae' in a state; did you mean"},
      {json_with_root(R"({"name": "T", "name": "U"})"), "f:2:23: the key 'name' is given twice"},
      {json_with_root(R"({"name": "T", "initial": ["U"]})"), "f:2:27: unknown state 'U'"},
      {json_with_root(R"({"name": "T", "transitions": [{"guard": "a &&"}]})"), "f:2: expected a"},
      {json_with_root(R"({"name": "T", "transitions": [{"after": -1}]})"), "f:2: expected a whole"},
      {json_with_root(R"({"name": "T", "transitions": [{"after": null}]})"), "f:2:41: 'after' is"},
      {repeated("[", 100'000), "f:1:211: JSON may nest at most"},
  };
  for (const auto& each_case : cases) {
    EXPECT_THAT(error_of([&] { read_json(each_case.first, "f"); }),
                ::testing::StartsWith(each_case.second));
  }
}

TEST(Json, HoldsTheDeepestChartAndNotesBytesThatItCannot) {
  std::string text;
  for (std::size_t i = 0; i <= max_depth; ++i) text += repeated(" ", i) + std::to_string(i) + ":\n";
  const Chart deepest = read_notation(text + "- e / x >> 0");
  Notes notes;
  EXPECT_EQ(read_json(write_json(deepest, notes)), deepest);
  EXPECT_TRUE(notes.empty());
  write_json(read_notation(R"("\xFF":)"), notes);
  EXPECT_EQ(notes.size(), 1);
}

TEST(Formats, AreFoundByExtensionElseByContent) {
  EXPECT_EQ(format_of_file("a.b/BOB.Json"), &format_named("json"));
  EXPECT_EQ(format_of_file("bob.chart.bak"), nullptr);
  EXPECT_EQ(read_chart(json_with_root(R"({"name": "T"})"), "pipe"), read_chart("T:", "pipe"));
  EXPECT_EQ(error_of([] { format_named("jsno"); }), "unknown format 'jsno'; did you mean 'json'?");
}

}  // namespace
}  // namespace evochart::hsm::support
