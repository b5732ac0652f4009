#include "tests/app/workspace.hpp"

#include <chrono>
#include <csignal>
#include <fstream>
#include <sstream>
#include <thread>

#include <fcntl.h>
#include <sys/wait.h>
#include <unistd.h>

namespace evochart::app {
namespace {

constexpr const char* small_config = R"(seed = 3
[world]
kind = "chase"
maps = ["yard.txt"]
[evolution]
population = 12
generations = 4
checkpoint_every = 3
[scoring]
episodes = 8
validation_episodes = 16
test_episodes = 32
)";

// 10 by 5 inside, less 6 cells of wall.
constexpr const char* yard_map = R"(############
#..........#
#..##...#..#
#.......#..#
#..##......#
#..........#
############
)";

std::string contents_of(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(path, std::ios::binary).rdbuf();
  return text.str();
}

// Another build of the command can be put through these tests.
std::string command_under_test() {
  const char* other_build = std::getenv("EVOCHART_COMMAND");
  return other_build != nullptr ? other_build : EVOCHART_COMMAND;
}

}  // namespace

Words advised_commands(const std::string& text) {
  Words commands;
  std::istringstream lines(text);
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("  ") && line.find(command_under_test()) <= 3)
      commands.push_back(line.substr(2));
  }
  return commands;
}

Child::Child(const std::filesystem::path& folder, Words words, const std::string& out_path,
             const Words& launcher) {
  static int children = 0;
  out_ = folder / (".out" + std::to_string(++children));
  err_ = folder / (".err" + std::to_string(children));
  words.insert(words.begin(), command_under_test());
  words.insert(words.begin(), launcher.begin(), launcher.end());
  std::vector<char*> argv;
  for (std::string& word : words) argv.push_back(word.data());
  argv.push_back(nullptr);
  id_ = fork();
  if (id_ < 0) throw std::runtime_error("cannot fork");
  if (id_ > 0) return;
  const char* out = out_path.empty() ? out_.c_str() : out_path.c_str();
  dup2(open(out, O_WRONLY | O_CREAT, 0600), STDOUT_FILENO);
  dup2(open(err_.c_str(), O_WRONLY | O_CREAT, 0600), STDERR_FILENO);
  if (chdir(folder.c_str()) == 0) execvp(argv[0], argv.data());
  _exit(127);
}

Child::~Child() {
  if (id_ == 0) return;
  send(SIGKILL);
  waitpid(id_, nullptr, 0);
}

void Child::send(int signal) const {
  if (id_ > 0) kill(id_, signal);
}

Finished Child::wait() {
  int status = 0;
  waitpid(id_, &status, 0);
  id_ = 0;
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), contents_of(out_),
          contents_of(err_)};
}

Workspace::Workspace() {
  std::string pattern = std::filesystem::temp_directory_path() / "evochart-test-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) throw std::runtime_error("cannot make " + pattern);
  root_ = std::filesystem::canonical(pattern);
  write("small.toml", small_config);
  write("yard.txt", yard_map);
}

Workspace::~Workspace() {
  std::error_code ignored;
  std::filesystem::remove_all(root_, ignored);
}

void Workspace::write(const std::string& name, const std::string& text) const {
  std::filesystem::create_directories((root_ / name).parent_path());
  std::ofstream(root_ / name, std::ios::binary) << text;
}

std::string Workspace::read(const std::string& name) const { return contents_of(root_ / name); }

nlohmann::json Workspace::json_of(Words words) const {
  words.emplace_back("--json");
  const Finished finished = evochart(words);
  if (finished.status != 0) {
    throw std::runtime_error("status " + std::to_string(finished.status) + ": " + finished.err);
  }
  return nlohmann::json::parse(finished.out);
}

nlohmann::json Workspace::run_small(const std::string& folder, const Words& more) const {
  Words words = {"run", "small.toml", "--out", folder};
  words.insert(words.end(), more.begin(), more.end());
  return json_of(words);
}

Words Workspace::fingerprints(const std::string& folder) const {
  Words found;
  for (const nlohmann::json& row : json_of({"history", folder})) {
    found.push_back(row.at("fingerprint"));
  }
  return found;
}

void Workspace::await_generations(const std::string& folder, std::size_t count) const {
  const auto give_up = std::chrono::steady_clock::now() + std::chrono::minutes(2);
  while (!exists(folder + "/run.db") || fingerprints(folder).size() < count) {
    if (std::chrono::steady_clock::now() > give_up) throw std::runtime_error("the run is stuck");
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

Finished Workspace::follow_advice(const std::string& text, const std::string& part) const {
  for (const std::string& command : advised_commands(text)) {
    if (command.find(part) == std::string::npos) continue;
    Finished finished = Child(root_, {}, {}, {"bash", "-c", command}).wait();
    EXPECT_EQ(finished.status, 0) << command << "\n" << finished.err;
    return finished;
  }
  throw std::runtime_error("no command with '" + part + "' is advised in: " + text);
}

void Workspace::expect_refusal(const Words& words, const Words& parts) const {
  SCOPED_TRACE(testing::PrintToString(words));
  const Finished finished = evochart(words);
  EXPECT_EQ(finished.status, 2) << finished.err;
  EXPECT_EQ(finished.out, "");
  for (const std::string& part : parts) EXPECT_THAT(finished.err, testing::HasSubstr(part));
}

}  // namespace evochart::app
