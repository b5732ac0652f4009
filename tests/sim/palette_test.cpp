#include "sim/palette.hpp"

#include <cmath>

#include "sim/binding.hpp"
#include "sim/palette/faults.hpp"
#include "sim/palette/missing_names.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

Palette farm_palette() {
  return {.events = {{"dawn"}, {"door.open"}},
          .guards = {{"tired"}, {"hungry"}},
          .actions = {{"bark"}, {"growl"}},
          .channels = {{"legs", {{"rest"}, {"walk"}}}, {"tail", {{"still"}, {"wag"}}}}};
}

std::vector<std::string> complaints_about(std::string_view notation) {
  std::vector<std::string> lines;
  for (const InputError& error :
       missing_names(farm_palette(), hsm::read_notation(notation, "dog.chart"))) {
    EXPECT_EQ(error.where().file, "dog.chart");
    lines.push_back(std::to_string(error.where().line) + " " + error.message());
  }
  return lines;
}

TEST(Palette, HasAFaultIfASenseOrAnArgumentCouldNotBeUsed) {
  const auto fault = [](std::vector<Sense> senses, std::vector<Argument> arguments) {
    Palette palette = farm_palette();
    palette.senses = std::move(senses);
    palette.channels[1].activities[1].arguments = std::move(arguments);
    return palette_fault(palette).value_or("none");
  };
  using testing::HasSubstr;
  EXPECT_EQ(fault({{"rate", -1, 1}}, {{"rate", 1, 5, 5, true}}), "none");
  EXPECT_EQ(fault({{"heat"}, {"heat"}}, {}), "the sense 'heat' is declared twice");
  EXPECT_THAT(fault({{"tired"}}, {}), HasSubstr("'tired' has the name of a guard"));
  EXPECT_THAT(fault({{"not"}}, {}), HasSubstr("means something else"));
  EXPECT_THAT(fault({{""}}, {}), HasSubstr("has no name"));
  EXPECT_THAT(fault({{"heat", 1, 1}}, {}), HasSubstr("low end must be under"));
  EXPECT_THAT(fault({{"heat", 0, std::nan("")}}, {}), HasSubstr("must lie within"));
  EXPECT_THAT(fault({{"heat", 0, 1.5, true}}, {}), HasSubstr("is whole, but its range"));
  EXPECT_EQ(fault({}, {{"rate"}, {"rate"}}), "the argument 'rate' of 'wag' is declared twice");
  EXPECT_THAT(fault({}, {{"rate", 1, 2}}), HasSubstr("the default 0, outside its range 1..2"));
  EXPECT_THAT(fault({}, {{"rate", 1, 2, 1.5, true}}), HasSubstr("its default 1.5 is not"));
}

TEST(Palette, ReportsEachUnknownNameAtItsLineWithASuggestion) {
  EXPECT_THAT(complaints_about("Dog:\n"
                               "  - dawm >> Dog\n"
                               "  - dawn [!hungy] >> Dog\n"
                               "  - entry / barks\n"
                               "  - do walks\n"
                               "  - done.state.Dogs >> Dog\n"),
              testing::ElementsAre(
                  "2 unknown event 'dawm'; did you mean 'dawn'?",
                  "3 unknown guard 'hungy'; did you mean 'hungry'?",
                  "4 unknown action 'barks'; did you mean 'bark'?",
                  "5 unknown activity 'walks'; did you mean 'walk'?",
                  "6 unknown state 'Dogs' in the event 'done.state.Dogs'; did you mean 'Dog'?"));
}

TEST(Palette, AllowsWildcardsPrefixesAndTheChartsOwnEvents) {
  EXPECT_THAT(complaints_about("Dog:\n"
                               "  - door >> Dog\n"
                               "  - itch >> Dog\n"
                               "  - dawn / raise itch.ear\n"
                               "  - done.state.Dog >> Dog\n"
                               "  - done.state >> Dog\n"
                               "  - * >> Dog\n"),
              testing::IsEmpty());
  EXPECT_THAT(complaints_about("Dog:\n  - doo >> Dog\n  - dawn.early >> Dog\n"),
              testing::SizeIs(2));
}

TEST(Palette, RefusesAWrongChannelAndTwoActivitiesOfOneChannel) {
  EXPECT_THAT(complaints_about("Dog:\n  - do wag on legs\n"),
              testing::ElementsAre("2 the activity 'wag' is on the channel 'tail', not 'legs'"));
  EXPECT_THAT(complaints_about("Dog:\n  - do rest\n  - do walk on legs\n"),
              testing::ElementsAre(testing::StartsWith("3 'Dog' does both 'rest' and 'walk'")));
}

TEST(Palette, AdoptingPutsEachActivityOnItsChannel) {
  EXPECT_EQ(adopt(farm_palette(), hsm::read_notation("Dog:\n  - do wag\n  - do walk on legs\n")),
            hsm::read_notation("Dog:\n  - do wag on tail\n  - do walk\n"));
  EXPECT_THROW(adopt(farm_palette(), hsm::read_notation("Dog:\n  - do fly\n")), InputError);
}

TEST(Binding, TranslatesAChartsIdsToPositionsInThePalette) {
  const hsm::Chart chart = hsm::read_notation(
      "Dog:\n  Asleep:\n    - door [hungry] / growl >> Awake\n  Awake:\n    - do wag on tail\n");
  const Binding binding(farm_palette(), chart);
  EXPECT_EQ(binding.event(0), hsm::any_event);
  EXPECT_EQ(binding.guard(0), 1U);
  EXPECT_EQ(binding.action(0), 1U);

  struct Willing {
    bool guard(hsm::GuardId /*id*/) const { return true; }
    void action(hsm::ActionId /*id*/) const {}
  } host;
  hsm::Machine machine{hsm::Program(chart)};
  machine.start(host);
  EXPECT_EQ(binding.activity(machine, 1), 0U);
  machine.send(host, binding.event(1));
  EXPECT_EQ(binding.activity(machine, 0), 0U);
  EXPECT_EQ(binding.activity(machine, 1), 1U);
}

TEST(Binding, RefusesAChartThatWasNotAdopted) {
  EXPECT_THROW(Binding(farm_palette(), hsm::read_notation("Dog:\n  - do wag\n")),
               std::invalid_argument);
}

}  // namespace
}  // namespace evochart::sim
