#include <csignal>
#include <set>

#include "app/view/chart_json.hpp"
#include "app/view/plays.hpp"
#include "app/view/report.hpp"
#include "evolve/results/stored.hpp"
#include "hsm/formats/json/json_writer.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/chase/chase.hpp"
#include "tests/app/report.hpp"
#include "tests/app/served.hpp"

namespace evochart::app {
namespace {

class View : public Served {
 protected:
  Report report_of(Words folders) const {
    folders.insert(folders.begin(), {"view", "--html", "view.html"});
    json_of(folders);
    return {read("view.html")};
  }

  void start_server(Words folders) {
    folders.insert(folders.begin(), "view");
    serve(folders);
  }

  Document fetch(const std::string& path) const {
    const std::string answer =
        exchange("GET /data/" + path + " HTTP/1.1\r\n" + own_host() +
                 "Accept-Encoding: br, gzip\r\nRange: bytes=9-99999999\r\n\r\n");
    return Document::parse(answer.substr(answer.find("\r\n\r\n")));
  }
};

TEST_F(View, AFinishedRunLeavesAReportThatAgreesWithShowHistoryAndTheSummary) {
  const Document summary = run_small("a");
  const Report report{read("a/report.html")};
  const Document run = report.run();
  EXPECT_EQ(run["name"], "a");
  EXPECT_EQ(run["live"], false);
  EXPECT_EQ(run["finished"], true);
  EXPECT_EQ(run["champion"], summary["champion"]["generation"]);
  EXPECT_EQ(run["contenders"][0]["chart"]["text"], evochart({"show", "a"}).out);
  EXPECT_EQ(run["ancestry"].back()["states"], summary["champion"]["unsimplified"]["states"]);
  for (const char* key : {"score", "ci95", "episodes", "metrics"}) {
    EXPECT_EQ(run["contenders"][0]["test"][key], summary["champion"][key]);
    EXPECT_EQ(run["contenders"][2]["test"][key], summary["baselines"]["hand_designed"][key]);
  }
  EXPECT_EQ(report.at("0/exports/champion")["scxml"]["text"],
            evochart({"show", "a", "--format", "scxml"}).out);

  const Document charts = report.bests_at("0/charts/0");
  EXPECT_TRUE(charts[0]["difference"].is_null());
  std::size_t change = 0;
  for (const Document& row : json_of({"history", "a"})) {
    const std::size_t number = row["generation"];
    for (const char* key : {"best", "mean", "validation", "states", "transitions"}) {
      EXPECT_EQ(run["history"][key][number], row[key]);
    }
    if (change + 1 < charts.size() && run["changes"][change + 1] == number) ++change;
    EXPECT_EQ(charts[change]["chart"]["text"],
              evochart({"show", "a", "--generation", std::to_string(number)}).out);
    EXPECT_EQ(charts[change]["simplified"]["chart"]["text"],
              evochart({"show", "a", "--generation", std::to_string(number), "--simplified"}).out);
  }
}

TEST_F(View, AbridgedChartsAreRestoredToWholeOnes) {
  run_small("a", {"--generations", "40"});
  const Report report{read("a/report.html")};
  for (const Document& best : report.bests_at("0/charts/0")) {
    for (const Document& chart : {best["chart"], best["simplified"]["chart"]}) {
      hsm::JsonWriter json;
      write_chart(json, hsm::read_notation(chart["text"].get<std::string>()));
      EXPECT_EQ(chart, Document::parse(std::move(json).finish()));
    }
  }
}

TEST(AbridgedList, RefersToRunsOfTheEarlierListThoughTheyHaveShifted) {
  const std::string_view earlier = "abcdefg";
  const std::string_view later = "Xabdefga";
  hsm::JsonWriter json;
  json.abridged_list(
      later.size(), earlier.size(),
      [&](std::size_t at, std::size_t old) { return later[at] == earlier[old]; },
      [&](std::size_t at) { json.value(later.substr(at, 1)); });
  EXPECT_EQ(std::move(json).finish(), R"(["X",[0,2],[3,4],"a"])");
}

TEST_F(View, TheServerAndTheFileGiveTheSameDocumentsForSeveralRuns) {
  run_small("x/a");
  run_small("y/a", {"--seed", "4"});
  const Report report = report_of({"x/a", "y/a"});
  start_server({"x/a", "y/a"});
  for (const char* path :
       {"index", "1/charts/0", "1/story", "1/plays/g0", "1/plays/s0", "0/exports/one_state"}) {
    EXPECT_EQ(fetch(path), report.at(path)) << path;
  }
  const Document second = fetch("index")["runs"][1];
  EXPECT_EQ(second["name"], "y/a");
  EXPECT_EQ(second["seed"], 4);
  EXPECT_TRUE(second["playable"].is_null());
}

TEST_F(View, ABriefRunsReportHasEveryChartButOnlySomeReplaysAndSaysSo) {
  run_small("a", {"--generations", "120"});
  const Report report{read("a/report.html")};
  const Document run = report.run();
  EXPECT_EQ(run["history"]["best"].size(), 120U);
  EXPECT_TRUE(run["held"].is_null());
  const std::size_t last = run["changes"].size() - 1;
  EXPECT_EQ(report.bests_at("0/charts/" + std::to_string(last / 32)).at(last % 32)["chart"]["text"],
            evochart({"show", "a", "--generation", "119"}).out);
  EXPECT_THAT(run["notices"].dump(), testing::HasSubstr("Replays and exports are thinned"));
  std::set<std::string> keys = {"champion", "one_state", "hand_designed", "s0",
                                "s" + run["changes"].back().dump()};
  for (const Document& step : run["story"]) keys.insert("s" + step.dump());
  EXPECT_EQ(run["playable"], keys);
  for (const Document& change : run["changes"]) {
    const std::string key = "s" + change.dump();
    EXPECT_EQ(report.has("0/plays/" + key), keys.contains(key)) << key;
    EXPECT_EQ(report.has("0/exports/" + key), keys.contains(key)) << key;
  }
}

TEST_F(View, AReportPastItsLimitSaysWhichChartsItHolds) {
  run_small("a", {"--generations", "400"});
  const std::vector<sim::WorldKind> worlds = {sim::chase_kind()};
  const RunView view = view_of_folder(root() / "a", worlds, {});
  // The page takes three quarters of so small a limit.
  const Report report{report_page({view}, {}, 440'000)};
  const Document run = report.run();
  EXPECT_EQ(run["changes"], view.changes);
  const std::vector<std::uint32_t> held = run["held"];
  ASSERT_GT(held.size(), 2U);
  EXPECT_LT(held.size(), view.changes.size());
  EXPECT_THAT(run["notices"][0].get<std::string>(),
              testing::HasSubstr("room for " + std::to_string(held.size()) + " of "));
  const evolve::RunFile file = evolve::RunFile::open_to_read(root() / "a");
  for (std::size_t at = 0; at < held.size(); ++at) {
    const Document best = report.bests_at("0/charts/" + std::to_string(at / 32)).at(at % 32);
    EXPECT_EQ(best["key"], "g" + std::to_string(held[at]));
    EXPECT_EQ(best["chart"]["text"], hsm::write_notation(file.best_chart(held[at])));
  }
}

TEST_F(View, ThinningKeepsBothEndsAndEvenSteps) {
  const std::vector<std::uint32_t> items = {0, 1, 4, 9, 16, 25, 36};
  EXPECT_THAT(evenly(items, 4), testing::ElementsAre(0, 4, 16, 36));
  EXPECT_EQ(evenly(items, 99), items);
  EXPECT_TRUE(evenly(items, 0).empty());
}

TEST_F(View, HostileNamesStayText) {
  write("start.chart", "\"</script><b>\\\"\":\n  - do hunt\n");
  const std::string folder = "<!--DOCUMENTS--><b>\xff";
  run_small(folder, {"--set", "evolution.start=start.chart"});
  const Report report{read(folder + "/report.html")};
  EXPECT_EQ(report.html.find("</script><b>"), std::string::npos);
  EXPECT_EQ(report.run()["name"], "<!--DOCUMENTS--><b>\uFFFD");
  EXPECT_EQ(report.run()["contenders"][2]["chart"]["states"][0]["name"], "</script><b>\"");

  hsm::JsonWriter json;
  json.tuple("\\\n\x01é:", std::numeric_limits<double>::infinity(), -3);
  EXPECT_EQ(std::move(json).finish(), R"(["\\\n\u0001é:",null,-3])");
}

TEST_F(View, UsageCountsTicksFiringsAndStatesPassedThrough) {
  const std::vector<sim::WorldKind> worlds = {sim::chase_kind()};
  const app::Setup setup = set_up_from_file(root() / "small.toml", worlds, {});
  const auto plays = [&](const std::string& text) {
    return Document::parse(
        plays_document(*setup.world, hsm::read_notation(text, "test"), {1, 1, {0}}));
  };
  const Document played =
      plays("R:\n  A:\n    - after 2 >> B\n  B:\n    - always >> C\n  C:\n  D:\n    - shot >> A\n");
  const std::size_t ticks = played["episodes"][0]["frames"].size() - 1;
  // A is active at the end of tick 1, and C from the end of tick 2.
  EXPECT_EQ(played["usage"]["states"], Document({ticks, 1, 1, ticks - 1, 0}));
  EXPECT_EQ(played["usage"]["transitions"], Document({1, 1, 0}));
  EXPECT_EQ(played["episodes"][0]["frames"][2]["active"], Document({3}));
  EXPECT_FALSE(played["episodes"][0]["frames"][1].contains("active"));
  EXPECT_THROW(plays("R:\n  A:\n    - always >> B\n  B:\n    - always >> A\n"), LoopError);
}

TEST_F(View, TheServerRefusesStrangersWritesAndOtherPaths) {
  run_small("a");
  start_server({"a"});
  const std::string local = "localhost:" + port() + "\r\n";
  EXPECT_EQ(status_of("GET /", own_host()), 200);
  const std::string earlier_token(32, 'a');
  EXPECT_EQ(status_of("GET /" + earlier_token + "/data/index", own_host()), 200);
  EXPECT_EQ(status_of("POST /" + earlier_token + "/api/save", own_host()), 403);
  EXPECT_EQ(status_of("GET /data/index", "Host: " + local + "Origin: http://" + local), 200);
  for (const std::string& headers :
       Words{"", "Host: example.test:" + port() + "\r\n", "Host: 127.0.0.1\r\n",
             own_host() + "Host: example.test\r\n", own_host() + "Origin: null\r\n",
             own_host() + "Origin: http://127.0.0.1:1\r\n"}) {
    EXPECT_EQ(status_of("GET /data/index", headers), 403) << headers;
  }
  for (const std::string method : {"POST", "PUT", "DELETE", "OPTIONS", "HEAD"}) {
    EXPECT_EQ(status_of(method + " /", own_host()), 405) << method;
  }
  for (const char* body : {"Content-Length: 9999999999\r\n", "Transfer-Encoding: chunked\r\n"}) {
    EXPECT_EQ(status_of("GET /", own_host() + body), 400) << body;
  }
  for (const std::string path :
       {"/run.db", "/data/../a/run.db", "/data/%2e%2e/small.toml", "/data/", "/data/1/charts/0",
        "/data/0/charts/1", "/data/0/charts/-1", "/data/0/plays/g4", "/data/0/plays/s4",
        "/data/0/plays/g0/x"}) {
    EXPECT_EQ(status_of("GET " + path, own_host()), 404) << path;
  }
  expect_refusal({"view", "a", "--port", port()}, {"cannot listen on port"});
  server().send(SIGINT);
  EXPECT_EQ(server().wait().status, 130);
}

TEST_F(View, TheServerFollowsARunWithoutChangingIt) {
  run_small("a");
  start_server({"a"});
  const auto run = [&] { return fetch("index")["runs"][0]; };
  EXPECT_EQ(run()["live"], false);
  Child writer(root(), {"resume", "a", "--generations", "1000000"});
  await_condition([&] { return run()["history"]["best"].size() > 4; });
  EXPECT_EQ(run()["live"], true);
  writer.send(SIGINT);
  EXPECT_EQ(writer.wait().status, 130);

  const Document after = run();
  EXPECT_EQ(after["live"], false);
  EXPECT_EQ(after["finished"], false);
  EXPECT_EQ(after["history"]["best"].size(), fingerprints("a").size());
  EXPECT_EQ(after["contenders"][0]["chart"]["text"], evochart({"show", "a"}).out);
  EXPECT_FALSE(exists("a/run.db-wal"));

  std::filesystem::remove_all(root() / "a");
  run_small("a", {"--seed", "9"});
  EXPECT_EQ(run()["seed"], 9);
}

TEST_F(View, TheServerFollowsARunIntoNewRules) {
  run_small("a");
  start_server({"a"});
  EXPECT_EQ(fetch("index")["runs"][0]["has_objective"], false);
  json_of({"resume", "a", "--from", "3", "--out", "b", "--set", "objective.weights.ticks=1"});
  std::filesystem::remove_all(root() / "a");
  std::filesystem::rename(root() / "b", root() / "a");
  const Document run = fetch("index")["runs"][0];
  EXPECT_EQ(run["rules_since"], 4);
  EXPECT_EQ(run["has_objective"], true);
  EXPECT_EQ(run["contenders"], report_of({"a"}).run()["contenders"]);
}

TEST_F(View, AFinishedRunsScoresAreReadAndNotPlayedAgain) {
  run_small("a");
  {
    evolve::RunFile run = evolve::RunFile::open_to_write(root() / "a");
    evolve::FullResults results = evolve::stored_results(run).value();
    results.contenders.back().test.score = 123;
    evolve::store_results(run, results);
  }
  EXPECT_EQ(report_of({"a"}).run()["contenders"].back()["test"]["score"], 123);
  const Document summary = json_of({"resume", "a"});
  EXPECT_EQ(report_of({"a"}).run()["contenders"].back()["test"]["score"],
            summary["baselines"]["hand_designed"]["score"]);
}

TEST_F(View, BadFoldersAndDestinationsAreRefused) {
  run_small("a");
  const std::string before = read("a/run.db");
  std::filesystem::create_symlink("a/run.db", root() / "link.html");
  expect_refusal({"view"}, {"name a run's folder"});
  expect_refusal({"view", "a", "."}, {"not a run folder"});
  for (const char* file : {"a/run.db", "a/run.db-wal", "a/../a/best.chart", "link.html"}) {
    expect_refusal({"view", "a", "--html", file}, {"a run's own data"});
  }
  expect_refusal({"view", "a", "--html", "a"}, {"not a plain file"});
  expect_refusal({"view", "a", "--html", "no/such.html"}, {"does not exist"});
  EXPECT_EQ(read("a/run.db"), before);
}

TEST_F(View, AReportThatCannotBeWrittenIsOnlyAWarning) {
  run_small("a");
  std::filesystem::remove(root() / "a/report.html");
  write("a/report.html/in-the-way", "");
  const Finished finished = evochart({"resume", "a", "--generations", "5"});
  EXPECT_EQ(finished.status, 0);
  EXPECT_THAT(finished.err, testing::HasSubstr("warning: the run is saved, but not its report"));
  EXPECT_EQ(fingerprints("a").size(), 5U);
}

}  // namespace
}  // namespace evochart::app
