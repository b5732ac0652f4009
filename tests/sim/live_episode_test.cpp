// Each intervention, on a map small enough to play by hand. The suite for any world has the rest.
#include "sim/live/live_episode.hpp"

#include "sim/chase/chase.hpp"
#include "tests/sim/support.hpp"

namespace evochart::sim {
namespace {

class LiveChase : public testing::Test {
 protected:
  hsm::Chart chart(std::string_view text) const { return program_for(*world_, text).chart(); }

  LiveEpisode live(std::string_view text, const std::vector<Intervention>& script) const {
    return play_live(*world_, chart(text), script, Split::test, 1);
  }
  const World& world() const { return *world_; }

  // The column of Ann or Bob in the first frames.
  static std::vector<int> columns(const LiveEpisode& episode, char glyph, std::size_t frames) {
    std::vector<int> found;
    for (std::size_t tick = 0; tick < frames; ++tick) {
      for (const Entity& entity : episode.recording.frames.at(tick).entities) {
        if (episode.recording.looks[entity.look].glyph == glyph) found.push_back(entity.at.x);
      }
    }
    return found;
  }

 private:
  // Bob is 9 steps from Ann: in her sight, and 2 beyond her range.
  std::unique_ptr<World> world_ =
      make_world(chase_kind(), {{"maps", "tiny"}, {"ann.hit_chance", 1}},
                 {.files = {{"tiny", "B........A...$"}}});
};

const std::string standing_bob = "Bob:\n Wait:\n - after 9 >> Wait\n";

TEST_F(LiveChase, AnEditTakesEffectAtItsTickAndTheTimerRunsOn) {
  const LiveEpisode episode =
      live(standing_bob,
           {{0, Order::wait}, {2, chart("Bob:\n Wait:\n - after 4 >> Hunt\n Hunt:\n - do hunt")}});
  EXPECT_THAT(columns(episode, 'B', 6), testing::ElementsAre(0, 0, 0, 0, 1, 2));
  EXPECT_THAT(episode.details[1].timers, testing::ElementsAre(hsm::Snapshot::Timer{"Wait", 9, 8}));
  EXPECT_THAT(episode.details[2].timers, testing::ElementsAre(hsm::Snapshot::Timer{"Wait", 4, 2}));
  EXPECT_EQ(episode.details[2].version, 1U);
  // The first version has two states and one transition.
  EXPECT_THAT(episode.recording.frames[4].fired, testing::ElementsAre(1));
  EXPECT_THAT(episode.recording.frames[4].active, testing::ElementsAre(4));
}

TEST_F(LiveChase, AnEventByHandShowsInItsOwnFrameWithAllThatItEntered) {
  const LiveEpisode episode =
      live("Bob:\n Wait:\n - shot >> Via\n Via:\n - always >> Hunt\n Out:\n  Hunt:\n  - do hunt",
           {{0, Order::wait}, {2, std::string("shot")}});
  EXPECT_THAT(episode.details[2].entered, testing::ElementsAre(2, 3, 4));
  EXPECT_EQ(episode.recording.frames[2].activities.front(), "hunt");
  EXPECT_THAT(columns(episode, 'B', 4), testing::ElementsAre(0, 0, 0, 1));
}

TEST_F(LiveChase, AnnObeysUntilSheIsHandedBack) {
  const LiveEpisode episode = live(
      standing_bob, {{0, Order::west}, {1, Order::north}, {2, Order::wait}, {3, Order::unsteered}});
  EXPECT_THAT(columns(episode, 'A', 6), testing::ElementsAre(9, 8, 8, 8, 9, 10));
  EXPECT_EQ(columns(live(standing_bob, {{0, Order::west}}), 'A', 12).back(), 1);
}

TEST_F(LiveChase, HerShotsHitOnlyInRange) {
  EXPECT_EQ(live(standing_bob, {{0, Order::shoot}}).recording.outcome, "Time ran out");
  const LiveEpisode near = live(standing_bob, {{0, Order::west}, {2, Order::shoot}});
  EXPECT_EQ(near.recording.outcome, "Ann shot Bob down");
  EXPECT_EQ(near.recording.frames.size(), 8U);  // she hits on ticks 3, 5 and 7
}

TEST_F(LiveChase, ALoopKeepsTheFramesBeforeIt) {
  const std::string looping = "Bob:\n Wait:\n - always >> Wait";
  const LiveEpisode episode = live(standing_bob, {{3, chart(looping)}});
  EXPECT_THAT(episode.fault, testing::HasSubstr("a loop of eventless transitions through Wait"));
  EXPECT_EQ(episode.recording.frames.size(), 3U);
  EXPECT_EQ(live(looping, {}).recording.frames.size(), 0U);
}

class OnlyRecords final : public World {
 public:
  explicit OnlyRecords(const World& inner) : inner_(inner) {}

  const Palette& palette() const override { return inner_.palette(); }
  void play(const Batch& batch, const Results& results) const override {
    inner_.play(batch, results);
  }
  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const override {
    return inner_.record(program, split, seed);
  }

 private:
  const World& inner_;
};

TEST_F(LiveChase, AWorldThatOnlyRecordsStillPlaysAndTellsWhatWasEntered) {
  const OnlyRecords plain(world());
  EXPECT_FALSE(takes_interventions(plain));
  EXPECT_EQ(steered_in(plain), "");
  const LiveEpisode episode =
      play_live(plain, chart("Bob:\n A:\n - after 2 >> B\n P:\n  B:"), {}, Split::test, 1);
  ASSERT_EQ(episode.details.size(), episode.recording.frames.size());
  EXPECT_THAT(episode.details[1].entered, testing::IsEmpty());
  EXPECT_THAT(episode.details[2].entered, testing::IsSupersetOf({2, 3}));
}

}  // namespace
}  // namespace evochart::sim
