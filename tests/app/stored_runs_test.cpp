#include "tests/app/workspace.hpp"

namespace evochart::app {
namespace {

// These runs and the values below stand for every run that users have made. Never update them.
template <int version>
class StoredFormat : public Workspace {
 protected:
  StoredFormat() {
    std::filesystem::copy("tests/app/runs/format-" + std::to_string(version), root(),
                          std::filesystem::copy_options::recursive);
  }

  void expect_readable(const std::string& run, const std::string& last_fingerprint) const {
    const std::string before = read(run + "/run.db");
    EXPECT_EQ(fingerprints(run).back(), last_fingerprint);
    EXPECT_EQ(evochart({"show", run}).out, read(run + "/best.chart"));
    for (const Words& words : {Words{"show", run, "--generation", "1", "--tree"},
                               {"trace", run, "+1"},
                               {"score", run, "--episodes", "2", "--trust"},
                               {"replay", run, "--trust"},
                               {"simplify", run, "--trust"},
                               {"view", run, "--html", "view.html"},
                               {"copy", run, "copy"}}) {
      const Finished finished = evochart(words);
      EXPECT_EQ(finished.status, 0) << words.front() << ": " << finished.err;
      EXPECT_THAT(finished.err, testing::Not(testing::HasSubstr("warning")));
    }
    EXPECT_EQ(fingerprints("copy"), fingerprints(run));
    EXPECT_EQ(read(run + "/run.db"), before);
  }
};

using FormatOne = StoredFormat<1>;
using FormatTwo = StoredFormat<2>;

TEST_F(FormatOne, AForkWithARosterIsReadAndResumed) {
  expect_readable("chase", "c9689b2b8083f739");
  EXPECT_THAT(evochart({"show", "chase", "--cell", "0,0"}).out,
              testing::HasSubstr("after 7 >> Root"));
  EXPECT_EQ(json_of({"resume", "chase", "--generations", "14"})["fingerprint"], "9c199c6dc45b182d");
  EXPECT_EQ(json_of({"resume", "chase", "--from", "5", "--out", "fork"})["fingerprint"],
            "9c199c6dc45b182d");
}

TEST_F(FormatOne, ARunOfAnExternalWorldIsReadAndResumed) {
  expect_readable("forager", "9dfc3c2d3b906ec5");
  EXPECT_THAT(read("view.html"), testing::HasSubstr("data-path=\"0/plays/"));
  EXPECT_EQ(json_of({"resume", "forager", "--generations", "5", "--trust"})["fingerprint"],
            "8bb663ab8f6abd0d");
}

TEST_F(FormatOne, ResumingKeepsEveryOldRowAndCountsTicksFromThere) {
  const nlohmann::json before = json_of({"history", "chase"});
  const Finished resumed = evochart({"resume", "chase", "--generations", "14"});
  EXPECT_THAT(resumed.err, testing::Not(testing::HasSubstr("edit")));
  nlohmann::json after = json_of({"history", "chase"});
  for (std::size_t at = 0; at < before.size(); ++at) {
    EXPECT_EQ(after[at]["ticks"], 0);
    after[at].erase("ticks");
    EXPECT_EQ(after[at], before[at]);
  }
  EXPECT_GT(after.back()["ticks"], 0);
  EXPECT_THAT(read("chase/history.csv"), testing::HasSubstr(",fingerprint,ticks\n"));
}

TEST_F(FormatOne, AReplayedForkCountsOnlyTheTicksOfItsNewGenerations) {
  json_of({"resume", "chase", "--from", "1", "--out", "fork", "--generations", "3"});
  // With the replayed generation, it would be 13,156.
  const nlohmann::json history = json_of({"history", "fork"});
  EXPECT_EQ(history[1]["ticks"], 0);
  EXPECT_LT(history[2]["ticks"], 10'000);
}

TEST_F(FormatTwo, AForkWithARosterIsReadAndResumed) {
  expect_readable("chase", "c9689b2b8083f739");
  const nlohmann::json resumed = json_of({"resume", "chase", "--generations", "14"});
  EXPECT_EQ(resumed["fingerprint"], "9c199c6dc45b182d");
  EXPECT_EQ(resumed["ticks"], 106'244);
}

TEST_F(FormatTwo, ARunOfTheSecondEditionIsReadAndResumed) {
  expect_readable("forager", "0604f6a2367d56b3");
  EXPECT_EQ(json_of({"resume", "forager", "--generations", "5", "--trust"})["fingerprint"],
            "6322ab7ade34edd3");
}

TEST_F(FormatTwo, ASquadAgainstAPoolOfRivalsIsReadAndResumed) {
  expect_readable("squad", "fa4556b154e61a93");
  const nlohmann::json scored = json_of({"score", "squad"});
  EXPECT_EQ(scored["score"], 0.9542236328125);
  EXPECT_EQ(scored["objective"], -0.5);
  EXPECT_EQ(scored["scenarios"].size(), 4U);
  EXPECT_EQ(scored["limits"].size(), 2U);
  const nlohmann::json resumed = json_of({"resume", "squad", "--generations", "10"});
  EXPECT_EQ(resumed["fingerprint"], "684df344a022f26f");
  EXPECT_EQ(resumed["ticks"], 76'681);
  EXPECT_EQ(json_of({"resume", "squad", "--from", "2", "--out", "fork"})["fingerprint"],
            "684df344a022f26f");
}

TEST_F(FormatTwo, ATuningWithARosterIsReadAndResumed) {
  expect_readable("tuned", "e81cea0487a0b765");
  EXPECT_EQ(json_of({"score", "tuned"})["score"], -0.10028076171875);
  EXPECT_THAT(evochart({"show", "tuned", "--cell", "1,0"}).out,
              testing::HasSubstr("number reach = 19.3 in 1..20"));
  const nlohmann::json resumed = json_of({"resume", "tuned", "--generations", "10"});
  EXPECT_EQ(resumed["fingerprint"], "ed220b1e02fceb2a");
  EXPECT_EQ(resumed["ticks"], 37'314);
  EXPECT_EQ(resumed["roster"]["holders"].size(), 2U);
  EXPECT_EQ(json_of({"resume", "tuned", "--from", "2", "--out", "fork"})["fingerprint"],
            "ed220b1e02fceb2a");
}

using Journals = Workspace;

TEST_F(Journals, ARollbackJournalIsUsedWhenAskedForAndChangesNoResult) {
  const Child run(root(), {"run", "small.toml", "--out", "a", "--generations", "1000000"}, {},
                  {"env", "EVOCHART_JOURNAL=rollback"});
  await_generations("a", 4);
  EXPECT_FALSE(exists("a/run.db-wal"));
  run_small("b");
  Words made = fingerprints("a");
  made.resize(4);
  EXPECT_EQ(made, fingerprints("b"));
}

TEST_F(Journals, AnUnknownOneIsRefused) {
  const Finished finished =
      Child(root(), {"run", "small.toml"}, {}, {"env", "EVOCHART_JOURNAL=nfs"}).wait();
  EXPECT_EQ(finished.status, 2);
  EXPECT_THAT(finished.err, testing::HasSubstr("must be auto, wal or rollback, not 'nfs'"));
  EXPECT_FALSE(exists("runs/small-1"));
}

}  // namespace
}  // namespace evochart::app
