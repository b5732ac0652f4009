// A scratch folder with a small config in it, and the real evochart command run there.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <sys/types.h>

namespace evochart::app {

using Words = std::vector<std::string>;

/// The lines of a message that are commands to type.
Words advised_commands(const std::string& text);

struct Finished {
  /// Minus the signal's number, if one killed it.
  int status = 0;
  std::string out;
  std::string err;
};

/// The command, running in a folder. It is killed if nobody waits for it.
class Child {
 public:
  /// Standard output goes to `out_path`, if there is one. `launcher` goes before the command.
  Child(const std::filesystem::path& folder, Words words, const std::string& out_path = {},
        const Words& launcher = {});
  Child(const Child&) = delete;
  Child& operator=(const Child&) = delete;
  ~Child();

  void send(int signal) const;
  Finished wait();

 private:
  std::filesystem::path out_;
  std::filesystem::path err_;
  pid_t id_ = 0;
};

/// Holds small.toml, which plays four generations on yard.txt.
class Workspace : public testing::Test {
 protected:
  Workspace();
  ~Workspace() override;

  const std::filesystem::path& root() const { return root_; }
  void write(const std::string& name, const std::string& text) const;
  std::string read(const std::string& name) const;
  bool exists(const std::string& name) const { return std::filesystem::exists(root_ / name); }

  Finished evochart(const Words& words) const { return Child(root_, words).wait(); }
  /// Adds --json, and throws unless the command succeeds.
  nlohmann::json json_of(Words words) const;
  /// Runs small.toml into `folder`, and returns the summary.
  nlohmann::json run_small(const std::string& folder, const Words& more = {}) const;
  Words fingerprints(const std::string& folder) const;
  /// Returns once another process has committed that many.
  void await_generations(const std::string& folder, std::size_t count) const;
  /// Runs, in a shell and as printed, the first command in `text` that holds `part`.
  Finished follow_advice(const std::string& text, const std::string& part) const;
  /// Expects status 2, no result, and a message that holds each of `parts`.
  void expect_refusal(const Words& words, const Words& parts) const;

 private:
  std::filesystem::path root_;
};

}  // namespace evochart::app
