#include "hsm/build/sequence_chart.hpp"

#include <cctype>
#include <cstdlib>
#include <fstream>
#include <random>
#include <set>

#include "hsm/formats/sequence_table/sequence_table.hpp"
#include "tests/hsm/chart_support.hpp"

namespace evochart::hsm::support {
namespace {

constexpr std::string_view gestures = "CDFPSW";

std::vector<Sequence> spells_in(const std::string& file = "configs/spells.tsv") {
  Notes notes;
  std::vector<Sequence> spells = read_sequence_table(read_file(file), file, notes);
  EXPECT_THAT(notes, testing::IsEmpty());
  return spells;
}

Chart one_handed(const std::vector<Sequence>& spells) {
  return sequence_chart(spells, symbols_of(spells, true));
}

std::string lower(char gesture) { return {static_cast<char>(std::tolower(gesture))}; }

// The sequences that the turns end with. A turn lists the events that it counts as.
std::set<std::string> naive_matches(const std::vector<Sequence>& sequences,
                                    const std::vector<std::set<std::string>>& turns) {
  const auto fits = [](const std::string& event, const std::set<std::string>& turn) {
    return turn.contains(event);
  };
  std::set<std::string> names;
  for (const auto& [name, events, origin] : sequences) {
    if (events.size() > turns.size()) continue;
    if (std::equal(events.rbegin(), events.rend(), turns.rbegin(), fits)) names.insert(name);
  }
  return names;
}

std::vector<TraceEntry> walk(const Chart& chart, const std::vector<std::string>& events) {
  std::vector<TraceStep> steps(events.size());
  for (std::size_t i = 0; i < events.size(); ++i) steps[i].event = events[i];
  return trace(Program(chart, Engine::reference), steps);
}

TEST(Spells, ThoseThatStartWithFTakeTwelveStates) {
  std::vector<Sequence> spells = spells_in();
  std::erase_if(spells, [](const Sequence& spell) { return spell.events.front() != "F"; });
  ASSERT_EQ(spells.size(), 3);
  EXPECT_EQ(one_handed(spells).children(root).size(), 12);
}

TEST(Spells, AllTake112StatesOfWhich55CompleteOneAnd13Several) {
  const std::vector<Sequence> spells = spells_in();
  ASSERT_EQ(spells.size(), 41);
  const Chart chart = one_handed(spells);
  std::multiset<std::size_t> completed;
  for (const StateId id : chart.children(root)) completed.insert(chart.state(id).entry.size());
  EXPECT_EQ(completed.size(), 112);
  EXPECT_EQ(completed.size() * symbols_of(spells, true).size(), 672);
  EXPECT_EQ(completed.size() - completed.count(0), 55);
  EXPECT_EQ(completed.size() - completed.count(0) - completed.count(1), 13);
  EXPECT_EQ(*completed.rbegin(), 4);
}

TEST(Spells, OverlapSoThatFourFsCastParalysisTwice) {
  EXPECT_EQ(each(play(one_handed(spells_in()), {"F", "f", "F", "F"}), &TraceEntry::actions),
            " |  |  | Paralysis | Paralysis");
}

TEST(Spells, AsShippedAreThePublishedOnes) {
  const std::string published = "../shared/data/spells.tsv";
  if (!std::filesystem::exists(published)) GTEST_SKIP() << published << " is absent";
  EXPECT_THAT(spells_in(), testing::UnorderedElementsAreArray(spells_in(published)));
}

TEST(SequenceCharts, ReportWhatANaiveMatcherFinds) {
  std::mt19937_64 random(1);
  for (int round = 0; round < 100; ++round) {
    std::vector<Sequence> sequences(1 + random() % 8);
    for (Sequence& sequence : sequences) {
      sequence.name = "s" + std::to_string(random() % 6);
      sequence.events.resize(1 + random() % 5);
      // These events make states' names collide with each other and with the start.
      for (std::string& event : sequence.events) {
        event = std::array{"a", "a_a", "Start"}[random() % 3];
      }
    }
    if (round == 0) sequences = spells_in();
    const std::vector<Symbol> symbols = symbols_of(sequences, false);
    std::vector<std::string> inputs(round == 0 ? 3000 : 60);
    for (std::string& input : inputs) input = symbols[random() % symbols.size()].label;
    const std::vector<TraceEntry> entries = play(sequence_chart(sequences, symbols), inputs);
    std::vector<std::set<std::string>> turns;
    for (const std::string& input : inputs) {
      turns.push_back({input});
      ASSERT_THAT(entries[turns.size()].actions,
                  testing::UnorderedElementsAreArray(naive_matches(sequences, turns)));
    }
  }
}

// A gesture of this hand alone counts as its capital; made with both, as its lower case too.
std::vector<Symbol> symbols_of_hand(const std::string& hand) {
  std::vector<Symbol> symbols;
  for (const char gesture : gestures) {
    const std::string capital(1, gesture);
    symbols.push_back({capital, {std::string(hand).append(".").append(capital)}, {capital}});
  }
  for (const char gesture : gestures) {
    const std::string capital(1, gesture);
    symbols.push_back({lower(gesture), {"both." + capital}, {capital, lower(gesture)}});
  }
  symbols.push_back({"none", {hand + ".none", "both.none"}, {}});
  return symbols;
}

Chart make_caster() {
  Outline outline;
  outline.add_state({.name = "Caster"});
  const StateId casting =
      outline.add_state({.name = "Casting", .kind = StateKind::parallel, .parent = root});
  outline.add_target(outline.add_transition({.source = casting, .events = {"surrender"}}),
                     "Surrendered");
  for (const std::string hand : {"left", "right"}) {
    const StateId region = outline.add_state({.name = hand, .parent = casting});
    add_recogniser(outline, region, spells_in(), symbols_of_hand(hand), hand + ".");
  }
  // A region of its own, as a hand's transition on the same event would beat one on Casting.
  const StateId watch = outline.add_state({.name = "Palms", .parent = casting});
  outline.add_transition({.source = watch,
                          .events = {"both.P"},
                          .actions = {{.kind = Action::Kind::raise, .name = "surrender"}}});
  outline.add_state({.name = "Surrendered",
                     .kind = StateKind::final,
                     .parent = root,
                     .entry = {{.name = "Surrender"}}});
  return std::move(outline).finish();
}

TEST(Caster, AsShippedIsWhatTheSpellsGive) {
  const std::string file = "configs/charts/caster.chart";
  const std::string text =
      "# A two-handed caster for Richard Bartle's game Waving Hands.\n"
      "# Generated from configs/spells.tsv; docs/reference/charts/sequences.md says how.\n" +
      write_notation(make_caster());
  if (std::getenv("EVOCHART_UPDATE_GOLDEN") != nullptr) std::ofstream(file) << text;
  EXPECT_TRUE(read_file(file) == text) << "Run with EVOCHART_UPDATE_GOLDEN=1 to rewrite " << file;
}

TEST(Caster, CountsALowerCaseGestureOnlyFromBothHands) {
  const Chart caster = shipped("caster");
  EXPECT_EQ(joined(walk(caster, {"both.C", "both.W"}).back().actions),
            "left.Magic Mirror right.Magic Mirror");
  EXPECT_EQ(each(walk(caster, {"both.C", "left.W", "right.D"}), &TraceEntry::actions), " |  |  | ");
}

TEST(Caster, SurrendersOnTwoPalmsAndThenCastsNothing) {
  const std::vector<TraceEntry> entries =
      walk(shipped("caster"), {"left.P", "right.S", "both.P", "left.P"});
  EXPECT_EQ(each(entries, &TraceEntry::actions),
            " | left.Shield |  | left.Shield right.Shield Surrender | ");
  EXPECT_EQ(joined(entries.back().active), "Surrendered");
}

TEST(Caster, CastsWithEachHandWhatANaiveMatcherFinds) {
  const std::vector<Sequence> spells = spells_in();
  const std::array<std::string, 2> hands = {"left.", "right."};
  std::mt19937_64 random(1);
  std::array<std::vector<std::set<std::string>>, 2> turns;
  std::vector<std::string> events;
  std::vector<std::set<std::string>> expected;
  for (int turn = 0; turn < 4000; ++turn) {
    std::array<std::string, 2> made;
    for (std::string& one : made) {
      one = random() % 20 == 0 ? "none" : std::string(1, gestures[random() % gestures.size()]);
    }
    if (random() % 3 == 0) made[1] = made[0];
    const bool both = made[0] == made[1];
    if (both && made[0] == "P") continue;
    for (std::size_t hand = 0; hand < 2; ++hand) {
      turns[hand].push_back({made[hand], both ? lower(made[hand][0]) : made[hand]});
      if (!both || hand == 0) {
        events.push_back((both ? "both." : hands[hand]) + made[hand]);
        expected.emplace_back();
      }
      for (const std::string& spell : naive_matches(spells, turns[hand])) {
        expected.back().insert(hands[hand] + spell);
      }
    }
  }
  const std::vector<TraceEntry> entries = walk(shipped("caster"), events);
  for (std::size_t i = 0; i < events.size(); ++i) {
    ASSERT_THAT(entries[i + 1].actions, testing::UnorderedElementsAreArray(expected[i])) << i;
  }
}

}  // namespace
}  // namespace evochart::hsm::support
