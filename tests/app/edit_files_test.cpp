// Who may drive the editor's server, and which files it reaches.
#include <csignal>
#include <future>

#include "tests/app/served.hpp"

namespace evochart::app {
namespace {

class EditFiles : public Served {
 protected:
  EditFiles() {
    std::filesystem::create_directories(root() / "art/deep");
    write("art/a.chart", "A:\r\n  B:  # mine\r\n");
    write("secret.chart", "Secret:\n");
    serve({"edit", "art/a.chart", "--config", "small.toml", "--threads", "3"});
  }

  static std::string json_headers(const std::string& body) {
    return "Content-Type: application/json\r\nContent-Length: " + std::to_string(body.size()) +
           "\r\n";
  }
  std::string posted(const std::string& path, const std::string& headers,
                     const std::string& body) const {
    return exchange("POST " + path + " HTTP/1.1\r\n" + headers + "\r\n" + body);
  }
  nlohmann::json ask(const std::string& name, const nlohmann::json& request) const {
    const std::string body = request.dump();
    const std::string answer =
        posted(base() + "api/" + name, own_host() + json_headers(body), body);
    return nlohmann::json::parse(answer.substr(answer.find("\r\n\r\n")));
  }
  nlohmann::json save(const std::string& path, const std::string& text,
                      const nlohmann::json& version = nullptr, const Words& agreed = {}) const {
    return ask("save", {{"path", path}, {"text", text}, {"version", version}, {"agreed", agreed}});
  }
  Words listed() const { return ask("files", nlohmann::json::object())["paths"].get<Words>(); }
  void expect_out_of_reach(const Words& paths) const {
    for (const std::string& path : paths) {
      EXPECT_TRUE(ask("open", {{"path", path}}).contains("refused")) << path;
      EXPECT_TRUE(save(path, "A:").contains("refused")) << path;
      EXPECT_TRUE(ask("draft", {{"path", path}, {"draft", "{}"}}).contains("refused")) << path;
    }
  }
};

TEST_F(EditFiles, OnlyTheOwnPageWithTheTokenAndABoundedBodyIsHeard) {
  const std::string body = R"({"path": "new.chart", "text": "A:", "version": null, "agreed": []})";
  const std::string path = base() + "api/save";
  const std::string sound = own_host() + json_headers(body);
  const auto status = [&](const std::string& to, const std::string& headers) {
    return std::stoi(posted(to, headers, body).substr(9, 3));
  };
  ASSERT_EQ(base().size(), 34);
  std::string near_miss = path;
  near_miss[32] = near_miss[32] == '0' ? '1' : '0';
  EXPECT_EQ(status_of("GET /", own_host()), 403);
  EXPECT_EQ(status("/api/save", sound), 403);
  EXPECT_EQ(status(near_miss, sound), 403);
  EXPECT_EQ(status(path, "Host: example.test:" + port() + "\r\n" + json_headers(body)), 403);
  EXPECT_EQ(status(path, sound + "Origin: http://example.test\r\n"), 403);
  EXPECT_EQ(status(path, sound + "Origin: null\r\n"), 403);
  const std::string chunked = "Transfer-Encoding: chunked\r\n";
  EXPECT_EQ(status(path, own_host() + chunked), 411);
  // With a length as well, newer versions of the library refuse it before we do.
  EXPECT_THAT(status(path, sound + chunked), testing::AnyOf(400, 411));
  EXPECT_EQ(status(path, sound + "Content-Encoding: gzip\r\n"), 411);
  EXPECT_EQ(status(path, own_host() + "Content-Length: 4194305\r\n"), 413);
  EXPECT_EQ(status(path, own_host() + "Content-Length: -1\r\n"), 413);
  EXPECT_EQ(status(path, own_host() + "Content-Type: text/plain\r\nContent-Length: 2\r\n"), 415);
  EXPECT_FALSE(exists("art/new.chart"));

  EXPECT_EQ(status(path, sound + "Origin: http://127.0.0.1:" + port() + "\r\n"), 200);
  EXPECT_EQ(read("art/new.chart"), "A:");
  for (const std::string& nonsense : Words{"", "[]", R"({"text": 1})", std::string(100'000, '[')}) {
    EXPECT_THAT(posted(base() + "api/check", own_host() + json_headers(nonsense), nonsense),
                testing::AnyOf(testing::StartsWith("HTTP/1.1 400"), testing::HasSubstr("refused")));
  }
  server().send(SIGINT);
  EXPECT_EQ(server().wait().status, 130);
}

TEST_F(EditFiles, NoPathLeadsOutOfTheFolderOrToAnotherKindOfFile) {
  expect_out_of_reach({"../secret.chart", (root() / "secret.chart").string(),
                       "deep/../../secret.chart", "../artful/a.chart", "notes.sh", "",
                       std::string("x.sh\0.chart", 11)});
  EXPECT_TRUE(save("deep/é ü.CHART", "B:").contains("version"));
  EXPECT_EQ(read("art/deep/é ü.CHART"), "B:");
  EXPECT_EQ(listed(), (Words{"a.chart", "deep/é ü.CHART"}));
  // These lead out only on Windows, and elsewhere are odd names.
  for (const std::string& path :
       Words{"..\\secret.chart", "Z:" + (root() / "secret.chart").string(), "Z:..\\secret.chart"}) {
    EXPECT_THAT(ask("open", {{"path", path}}).dump(), testing::Not(testing::HasSubstr("Secret")));
    save(path, "A:");
  }
  EXPECT_EQ(read("secret.chart"), "Secret:\n");
}

TEST_F(EditFiles, NoLinkLeadsOutOfTheFolder) {
  std::filesystem::create_symlink("../secret.chart", root() / "art/link.chart");
  std::filesystem::create_symlink("../planted.chart", root() / "art/broken.chart");
  std::filesystem::create_directory_symlink("..", root() / "art/up");
  std::filesystem::create_symlink("../secret.chart", root() / "art/.b.chart.new");
  expect_out_of_reach({"link.chart", "broken.chart", "up/secret.chart", "none/../up/secret.chart"});
  EXPECT_TRUE(save("b.chart", "B:").contains("version"));
  EXPECT_EQ(read("secret.chart"), "Secret:\n");
  EXPECT_FALSE(exists("planted.chart"));
  EXPECT_EQ(listed(), (Words{"a.chart", "b.chart"}));
}

TEST_F(EditFiles, ASaveKeepsLineEndsAndPermissionsAndAsksBeforeItReplacesNews) {
  using std::filesystem::perms;
  permissions(root() / "art/a.chart", perms::owner_read | perms::owner_write);
  const auto opened = ask("open", {{"path", "a.chart"}});
  EXPECT_EQ(opened["text"], "A:\n  B:  # mine\n");
  const auto saved = save("a.chart", "A:\n  C:  # mine\n", opened["version"]);
  EXPECT_EQ(read("art/a.chart"), "A:\r\n  C:  # mine\r\n");
  EXPECT_EQ(status(root() / "art/a.chart").permissions(), perms::owner_read | perms::owner_write);

  write("art/a.chart", "Theirs:\n");
  const std::string first = save("a.chart", "Ours:\n", saved["version"])["key"];
  write("art/a.chart", "Newer:\n");
  const std::string second = save("a.chart", "Ours:\n", saved["version"], {first})["key"];
  EXPECT_THAT(save("a.chart", "Ours:\n")["question"], testing::HasSubstr("exists already"));
  EXPECT_EQ(read("art/a.chart"), "Newer:\n");
  save("a.chart", "Ours:\n", saved["version"], {second});
  EXPECT_EQ(read("art/a.chart"), "Ours:\n");
}

TEST_F(EditFiles, AnotherToolsFileOpensAndIsRewrittenOnlyByConsent) {
  write("art/door.scxml", R"(<scxml xmlns="http://www.w3.org/2005/07/scxml"><!-- theirs -->
    <state id="Shut"><invoke src="x"/></state></scxml>)");
  const auto opened = ask("open", {{"path", "door.scxml"}});
  EXPECT_THAT(opened["text"], testing::HasSubstr("Shut:"));
  EXPECT_THAT(opened["notes"].dump(), testing::HasSubstr("invoke"));
  const std::string key = save("door.scxml", opened["text"], opened["version"])["key"];
  EXPECT_THAT(read("art/door.scxml"), testing::HasSubstr("theirs"));
  const auto saved = save("door.scxml", opened["text"], opened["version"], {key});
  EXPECT_TRUE(save("door.scxml", "Door:\n  Open:\n", saved["version"]).contains("version"));
  EXPECT_TRUE(save("broken.scxml", "Door:\n  - e >> Nowhere\n").contains("refused"));
}

TEST_F(EditFiles, CallsFromManyConnectionsDuringARunGetTheAnswersOfOneAlone) {
  const std::string text = "Bob:\n  - do wander\n";
  const auto answers = [&] {
    const auto played = ask("play", {{"text", text}, {"episode", 0}, {"interventions", Words{}}});
    ask("score", {{"text", text}, {"earlier", Words{}}});
    ask("run", {{"folder", nullptr}, {"known", 0}});
    ask("draft", {{"path", "a.chart"}, {"draft", "{}"}});
    return played.dump() + ask("check", {{"text", text}}).dump();
  };
  const auto begun =
      ask("evolve",
          {{"file", "a.chart"}, {"text", text}, {"locked", Words{}}, {"generations", 100'000}});
  ASSERT_FALSE(begun.contains("refused")) << begun;
  std::vector<std::future<std::string>> callers(4);
  for (auto& caller : callers) caller = std::async(std::launch::async, answers);
  for (auto& caller : callers) caller.wait();
  const std::string alone = answers();
  EXPECT_THAT(alone, testing::HasSubstr("frames"));
  for (auto& caller : callers) EXPECT_EQ(caller.get(), alone);
  await_generations("art/runs/a-1", 2);
  server().send(SIGINT);
  EXPECT_EQ(server().wait().status, 130);
}

TEST_F(EditFiles, ACountOfGenerationsMustBeWhole) {
  for (const double count : {1e100, 2.5}) {
    const auto begun =
        ask("evolve",
            {{"file", "a.chart"}, {"text", "Bob:\n"}, {"locked", Words{}}, {"generations", count}});
    EXPECT_THAT(begun.dump(), testing::HasSubstr("'generations' must be a whole number"));
  }
}

TEST_F(EditFiles, AProblemNamesItsLineItsStateAndItsTransition) {
  auto checked = ask("check", {{"text", "A:\n  B:\n    - nois >> C\n  C:\n    - do hunt\n"}});
  EXPECT_EQ(checked["playable"], false);
  EXPECT_EQ(checked["problems"][0]["line"], 3);
  EXPECT_EQ(checked["problems"][0]["state"], "B");
  EXPECT_EQ(checked["problems"][0]["transition"], 0);
  EXPECT_THAT(checked["problems"][0]["message"], testing::HasSubstr("did you mean 'noise'"));

  checked = ask("check", {{"text", "A:\n  B:\n  C:\n"}});
  EXPECT_EQ(checked["playable"], true);
  EXPECT_EQ(checked["problems"][0]["severity"], "warning");
  EXPECT_EQ(checked["problems"][0]["state"], "C");
}

}  // namespace
}  // namespace evochart::app
