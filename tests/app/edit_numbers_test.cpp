// Senses, when rules, arguments and sliders in the editor's calls and in replays, with no server.
#include <cmath>

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "app/editor/editor.hpp"
#include "app/editor/stored_chart.hpp"
#include "app/view/plays.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/episode_world.hpp"

namespace evochart::app {
namespace {

using testing::HasSubstr;

// A runner who starts 3 cells from a post, and charges at it for four ticks of half a second.
class PostWorld : public sim::EpisodeWorld {
 public:
  PostWorld() {
    const sim::Argument speed{.name = "speed", .low = 0.1, .high = 1, .fallback = 0.5};
    const sim::Activity charge{.name = "charge", .arguments = {speed}};
    palette_.events = {sim::Word{"bell"}};
    palette_.channels = {sim::Channel{"move", {charge, sim::Activity{"rest"}}}};
    palette_.senses = {sim::Sense{"lives", 0, 9, true}, sim::Sense{"distance", 0, 3}};
    palette_.tick_seconds = 0.5;
  }
  const sim::Palette& palette() const override { return palette_; }

  sim::Ending play_episode(sim::Actor& actor, sim::Split /*split*/,
                           std::uint64_t /*seed*/) const override {
    actor.set_scenery({sim::Look{"runner"}}, 4, 1, {0, 0, 0, 0});
    double distance = 3;
    for (int tick = 0; tick <= 4; ++tick) {
      actor.set_sense(1, distance);
      tick == 0 ? actor.start() : actor.advance();
      if (tick > 0 && actor.activity() == 0) distance -= actor.argument(0);
      actor.set_sense(1, distance);
      const double cell = std::round(distance);
      actor.draw({sim::Entity{0, {static_cast<int>(cell), 0}, "", {distance - cell, 0}}});
    }
    return {};
  }

 private:
  sim::Palette palette_;
};

class EditNumbers : public testing::Test {
 protected:
  static std::shared_ptr<app::Setup> post_setup() {
    return std::make_shared<app::Setup>(
        app::Setup{.settings = sim::Settings(std::vector<sim::Key>()),
                   .world = std::make_unique<PostWorld>()});
  }
  nlohmann::json ask(const std::string& call, const nlohmann::json& request) const {
    return nlohmann::json::parse(editor_.post("/api/" + call, request.dump()).body);
  }
  // The new text, or else the refusal.
  std::string after(const std::string& text, const std::string& edit) const {
    const auto answer = ask("edit", {{"text", text}, {"edit", nlohmann::json::parse(edit)}});
    return answer.value("text", answer.value("refused", ""));
  }
  static std::string runner(std::string_view old = "", std::string_view replacement = "") {
    std::string text = R"(R:
  - number pause = 1s in 0.5s..3s # tuned
  - number laps = 2
  Run:
    - do charge(speed = 0.75)
    - when distance < 2.3 && 4 > lives >> Rest # close
  Rest:
    - do rest
    - after pause >> Run
    - after laps >> Run
    - after 0.5s [lives == 3] >> Run
    - bell / send bell after 30
)";
    return text.replace(text.find(old), old.size(), replacement);
  }

 private:
  Editor editor_{{.setup = post_setup()}};
};

TEST_F(EditNumbers, TheWorldsSensesAndTickNeedNoDeclaring) {
  const std::string text = "R:\n A:\n  - when lives > 4 >> B\n B:\n  - after 2s >> A\n";
  const auto checked = ask("check", {{"text", text}});
  EXPECT_EQ(checked["problems"].dump(), "[]");
  EXPECT_EQ(checked["playable"], true);

  const StoredChart file({"r.json"}, std::nullopt);
  const std::string saved = file.with_chart(text, false, PostWorld().palette()).bytes;
  hsm::Reading reading;
  EXPECT_THAT(hsm::write_notation(hsm::read_chart(saved, "r.json", reading)),
              HasSubstr("- sense lives\n  - tick 0.5s\n"));
}

TEST_F(EditNumbers, AMutationAddsNoDeclarations) {
  const std::string edit = R"({"op": "mutate", "operator": "add_state", "seed": 1, "locked": []})";
  const hsm::Chart mutant = hsm::read_notation(after(runner(), edit));
  EXPECT_EQ(mutant.states().size(), 4);
  EXPECT_TRUE(mutant.senses().empty());
  EXPECT_EQ(mutant.tick().seconds, 0);
}

TEST_F(EditNumbers, TriggersReplaceEachOther) {
  const auto changed = [&](int transition, const std::string& fields) {
    return after(runner(), fmt::format(R"({{"op": "change_transition", "transition": {}, {}}})",
                                       transition, fields));
  };
  const std::string rule = "when distance < 2.3 && 4 > lives";
  EXPECT_EQ(changed(0, R"("guard": "lives < laps")"), runner(rule, "when lives < laps"));
  EXPECT_EQ(changed(0, R"("events": ["bell"], "guard": "")"), runner(rule, "bell"));
  EXPECT_EQ(changed(0, R"("delay": "1500 ms", "guard": "")"), runner(rule, "after 1.5s"));
  EXPECT_EQ(changed(1, R"("after": 7)"), runner("after pause", "after 7"));
  EXPECT_EQ(changed(1, R"("delay": "")"), runner("after pause", "always"));
  EXPECT_EQ(changed(3, R"("when": true)"), runner("after 0.5s [lives == 3]", "when lives == 3"));
  EXPECT_EQ(changed(3, R"("target": "Rest")"), runner("3] >> Run", "3] >> Rest"));
  EXPECT_THAT(changed(0, R"("guard": "")"), HasSubstr("needs a condition"));
  EXPECT_THAT(changed(1, R"("delay": "paus")"), HasSubstr("did you mean 'pause'"));
  EXPECT_THAT(changed(1, R"("delay": "2s more")"), HasSubstr("In the delay"));
}

TEST_F(EditNumbers, AnArgumentStaysInItsRangeAndWithItsActivity) {
  const auto with_speed = [&](const std::string& value) {
    return after(runner(), R"({"op": "set_argument", "state": "Run", "activity": "charge",
                               "argument": "speed", "value": ")" +
                               value + "\"}");
  };
  EXPECT_EQ(with_speed(" .2"), runner("0.75", "0.2"));
  EXPECT_EQ(with_speed(""), runner("(speed = 0.75)", ""));
  EXPECT_EQ(with_speed("laps"), "'speed' must be a number from 0.1 to 1.");
  EXPECT_EQ(after(runner(), R"({"op": "set_activity", "state": "Run", "channel": "move",
                                "activity": "charge"})"),
            runner());
  EXPECT_EQ(after(after(runner(), R"({"op": "enclose", "states": ["Run"]})"),
                  R"({"op": "dissolve", "state": "Group"})"),
            runner());
}

TEST_F(EditNumbers, EachNumberHasASliderThatChangesItAlone) {
  const auto checked = ask("check", {{"text", runner()}});
  std::vector<std::string> sliders;
  for (const auto& each : checked["chart"]["parts"]["sliders"]) {
    sliders.push_back(fmt::format("{} {}..{}{}", each["label"].get<std::string>(),
                                  each["low"].dump(), each["high"].dump(),
                                  each["whole"].get<bool>() ? " whole" : ""));
  }
  EXPECT_THAT(sliders, testing::ElementsAre("pause 0.5..3", "laps 1..4 whole", "speed = 0.1..1",
                                            "distance < 0..3", "> lives 0..9 whole", "after 0..1",
                                            "lives == 0..9 whole", "bell after 1..60 whole"));
  const auto moved = [&](int slider, std::string_view label, double value) {
    const nlohmann::json edit = {
        {"op", "move_slider"}, {"slider", slider}, {"label", label}, {"value", value}};
    return after(runner(), edit.dump());
  };
  EXPECT_EQ(moved(0, "pause", 2.5), runner("1s in", "2.5s in"));
  EXPECT_EQ(moved(2, "speed =", 1), runner("0.75", "1"));
  EXPECT_EQ(moved(3, "distance <", 2), runner("2.3", "2"));
  EXPECT_EQ(moved(5, "after", 0.8), runner("0.5s [", "0.8s ["));
  EXPECT_EQ(moved(7, "bell after", 12), runner("30", "12"));
  EXPECT_THAT(moved(0, "pause", 4), HasSubstr("outside its range"));
  EXPECT_THAT(moved(1, "pause", 1), HasSubstr("no longer in the chart"));
}

TEST_F(EditNumbers, AReplayHoldsOnlyTheSensesThatItsChartReads) {
  const auto episode_of = [](const std::string& text) {
    const std::string plays = plays_document(PostWorld(), hsm::read_notation(text), {1, 1, {0}});
    return nlohmann::json::parse(plays)["episodes"][0];
  };
  const auto episode = episode_of(
      "R:\n - do charge\n A:\n  - do charge(speed = 0.75)\n  - when distance < 2.3 >> B\n B:\n");
  EXPECT_EQ(episode["senses"].dump(), R"(["distance"])");
  const auto& frames = episode["frames"];
  EXPECT_EQ(frames[0]["arguments"].dump(), R"(["speed = 0.75"])");
  EXPECT_EQ(frames[1].dump(), R"({"entities":[[0,2.25,0,0]],"senses":[2.25]})");
  EXPECT_EQ(frames[2]["readings"].dump(), "[[[0,2.25]]]");
  EXPECT_EQ(frames[2]["senses"].dump(), "[1.75]");
  EXPECT_EQ(frames[2]["arguments"].dump(), R"(["speed = 0.5"])");
  EXPECT_THAT(episode_of("R:\n").dump(), testing::Not(HasSubstr("senses")));
}

TEST_F(EditNumbers, ALiveEpisodeHoldsEverySenseAndFollowsAnEdit) {
  const nlohmann::json edit = {{"tick", 1}, {"text", runner("2.3", "2")}};
  const auto episode = ask("play", {{"episode", 0},
                                    {"text", runner()},
                                    {"interventions", nlohmann::json::array({edit})}})["episode"];
  EXPECT_EQ(episode["senses"].dump(), R"(["lives","distance"])");
  EXPECT_FALSE(episode["frames"][2].contains("fired"));
  EXPECT_EQ(episode["frames"][3]["readings"].dump(), "[[[0,0],[1,1.5]]]");
}

}  // namespace
}  // namespace evochart::app
