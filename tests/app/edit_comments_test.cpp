// What becomes of comments under each of the editor's edits.
#include <random>
#include <set>
#include <sstream>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "app/editor/editor.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/chase/chase.hpp"

namespace evochart::app {
namespace {

class EditComments : public testing::Test {
 protected:
  nlohmann::json answer_to(const std::string& text, const nlohmann::json& edit) const {
    const nlohmann::json request = {{"text", text}, {"edit", edit}};
    return nlohmann::json::parse(editor_.post("/api/edit", request.dump()).body);
  }
  std::string with_entry(const std::string& text, const std::string& entry) const {
    return answer_to(text, {{"op", "set_actions"}, {"state", "R"}, {"entry", entry}}).at("text");
  }

 private:
  std::array<sim::WorldKind, 1> worlds_{sim::chase_kind()};
  Editor editor_{
      {.setup = std::make_shared<app::Setup>(set_up_from_file("configs/chase.toml", worlds_, {}))}};
};

TEST_F(EditComments, AnActionTakesItsCommentWhereverItGoes) {
  const std::string text =
      "R:\n  - entry / a, b # 1\n  # above\n  - entry / c # 2\n  - entry / d # 3\n";
  EXPECT_EQ(with_entry(text, "c"), "R:\n  # above\n  - entry / c # 2\n");
  EXPECT_EQ(with_entry(text, "d, x, a, c, b"),
            "R:\n  - entry / d, x # 3\n  - entry / a # 1\n  # above\n  - entry / c # 2\n"
            "  - entry / b\n");
}

TEST_F(EditComments, ADefaultTakesItsCommentIntoANewRegion) {
  EXPECT_EQ(answer_to("R:\n  # above\n  - init >> A # why\n  A:\n  B:\n",
                      {{"op", "add_region"}, {"state", "R"}})["text"],
            "R: parallel\n  Region:\n    # above\n    - init >> A # why\n    A:\n    B:\n"
            "  Region2:\n");
}

TEST_F(EditComments, DissolvingKeepsAllButThoseOfTheActionsAndSaysSo) {
  const nlohmann::json answer = answer_to(R"(R:
  - init >> P # start
  # Above P.
  P: # on P
    - init >> B # then B
    - entry / shout # loudly
    - do hunt # both hunt
    - shot >> R # as the children do
    A:
      - shot >> R
    B:
      - shot >> R
)",
                                          {{"op", "dissolve"}, {"state", "P"}});
  EXPECT_EQ(answer["text"], R"(R:
  # then B
  - init >> B # start
  # Above P.
  # on P

  A:
    - do hunt # both hunt
    # as the children do
    - shot >> R
  B:
    - do hunt
    - shot >> R
)");
  EXPECT_THAT(answer["summary"], testing::EndsWith("; the comment “# loudly” went too"));
}

// Each line gets a comment on it and one above it, all different.
std::string commented_throughout(const std::string& text) {
  std::istringstream stream(text);
  std::string result;
  int number = 0;
  for (std::string line; std::getline(stream, line); ++number) {
    line = line.substr(0, line.find('#'));
    if (line.find_first_not_of(' ') == std::string::npos) continue;
    line.erase(line.find_last_not_of(' ') + 1);
    const std::string margin = line.substr(0, line.find_first_not_of(' '));
    result += margin + "# above " + std::to_string(number) + ".\n";
    result += line + " # on " + std::to_string(number) + ".\n";
  }
  return result;
}

// What a line says, each action of a list apart, so that it can be counted wherever it stands.
std::vector<std::string> things_said(std::string line) {
  line = line.substr(0, line.find('#'));
  std::erase(line, ' ');
  if (!line.starts_with("-entry/") && !line.starts_with("-exit/")) return {line};
  const std::string keyword = line.substr(0, line.find('/') + 1);
  std::istringstream list(line.substr(keyword.size()));
  std::vector<std::string> things;
  for (std::string action; std::getline(list, action, ',');) things.push_back(keyword + action);
  return things;
}

std::multiset<std::string> all_things_said(const std::string& text) {
  std::multiset<std::string> all;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) {
    for (std::string& thing : things_said(line)) all.insert(std::move(thing));
  }
  return all;
}

nlohmann::json random_edit(const hsm::Chart& chart, std::mt19937_64& random) {
  const auto state = [&] { return chart.states()[random() % chart.states().size()].name; };
  const auto one_of = [&](const std::vector<std::string>& all) {
    return all[random() % all.size()];
  };
  const auto actions = [&] {
    std::string list;
    for (auto count = random() % 5; count > 0; --count) {
      list += "raise " + one_of({"a", "b", "c", "d", "e"}) + (count > 1 ? ", " : "");
    }
    return list;
  };
  return {{"op", one_of({"add_state",    "add_region",
                         "enclose",      "dissolve",
                         "dissolve",     "move",
                         "set_default",  "rename",
                         "set_activity", "set_actions",
                         "set_actions",  "remove_states",
                         "connect",      "change_transition",
                         "reorder",      "remove_transition",
                         "mutate",       "mutate",
                         "mutate",       "mutate"})},
          {"state", state()},
          {"states", nlohmann::json::array({state()})},
          {"parent", state()},
          {"source", state()},
          {"target", state()},
          {"name", "N" + std::to_string(random() % 1000)},
          {"channel", "move"},
          {"activity", one_of({"hunt", "flee", "stand"})},
          {"entry", actions()},
          {"exit", actions()},
          {"events", nlohmann::json::array({one_of({"noise", "shot"})})},
          {"transition", random() % (chart.transitions().size() + 1)},
          {"by", random() % 2 == 0 ? -1 : 1},
          {"operator", evolve::operators()[random() % evolve::operators().size()].name},
          {"seed", random() % 1000},
          {"locked", nlohmann::json::array()}};
}

// Any other edit only adds, moves or rewrites lines.
bool may_remove_lines(const nlohmann::json& edit) {
  const std::string name = edit.at(edit["op"] == "mutate" ? "operator" : "op");
  return name.starts_with("remove_") || name.starts_with("dissolve") || name == "move" ||
         name.starts_with("move_state") || name == "set_actions" || name.starts_with("change_act");
}

TEST_F(EditComments, OnlyALineThatGoesLosesItsCommentsAndTheSummarySaysSo) {
  const std::string start = R"(Bob:
  - var n = 0
  - init >> Calm
  - shot >> Flee
  - noise [wounded] >> Flee
  - noise >> Calm
  Flee:
    - entry / raise a, raise b
    - entry / raise c
    - exit / raise d
    - do flee
    - after 10 >> Calm
  Calm:
    - init >> Roam
    - entry / raise e
    - do crouch on posture
    - ann_seen >> Hunt
    Stand:
      - do stand
      - ann_seen >> Hunt
    Roam:
      - init >> Far
      - do wander
      - noise >> Stand
      Near:
      Far:
        - arrived >> Near
  Hunt:
    - do hunt
    - ann_lost >> Calm
)";
  std::set<std::string> made;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    std::mt19937_64 random(seed);
    std::string text = commented_throughout(start);
    for (int step = 0; step < 6; ++step) {
      const nlohmann::json edit = random_edit(hsm::read_notation(text), random);
      const nlohmann::json answer = answer_to(text, edit);
      if (answer.contains("refused")) continue;
      made.insert(edit["op"].get<std::string>());
      const std::string next = answer["text"];
      const std::string summary = answer["summary"];
      SCOPED_TRACE(testing::Message() << summary << " in\n" << text << "gave\n" << next);
      const std::multiset<std::string> before = all_things_said(text);
      const std::multiset<std::string> after = all_things_said(next);
      bool lost = false;
      std::istringstream stream(text);
      for (std::string above, line; std::getline(stream, above) && std::getline(stream, line);) {
        const bool kept = next.find(line.substr(line.find('#'))) != std::string::npos;
        ASSERT_EQ(next.find(above.substr(above.find('#'))) != std::string::npos, kept) << line;
        if (kept) continue;
        lost = true;
        ASSERT_TRUE(may_remove_lines(edit)) << line;
        for (const std::string& thing : things_said(line)) {
          ASSERT_LT(after.count(thing), before.count(thing)) << line;
        }
      }
      ASSERT_EQ(summary.find("went too") != std::string::npos, lost);
      text = commented_throughout(next);
    }
  }
  EXPECT_EQ(made.size(), 15);
}

}  // namespace
}  // namespace evochart::app
