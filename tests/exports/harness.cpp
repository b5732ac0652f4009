#include "tests/exports/harness.hpp"

#include <cstdlib>
#include <fstream>
#include <iostream>
#include <stdexcept>
#include <system_error>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::exports {
namespace {

nlohmann::json entry_to_json(const hsm::TraceEntry& entry) {
  return {{"active", entry.active},         {"exited", entry.exited},
          {"entered", entry.entered},       {"actions", entry.actions},
          {"activities", entry.activities}, {"variables", entry.variables},
          {"arguments", entry.arguments}};
}

nlohmann::json field_seen(const nlohmann::json& entry, const std::string& field) {
  nlohmann::json values = entry.value(field, nlohmann::json());
  if (field != "variables") return values;
  for (nlohmann::json& value : values) {
    if (value.is_string()) value = std::stoll(value.get<std::string>());
  }
  return values;
}

std::string first_difference(const Case& played, const nlohmann::json& seen,
                             const std::vector<std::string>& fields) {
  if (!seen.is_array() || seen.size() != played.expected.size()) {
    return "no whole trace came back: " + seen.dump();
  }
  std::string inputs = "the start";
  for (std::size_t i = 0; i < seen.size(); ++i) {
    if (i > 0) inputs += ", " + played.expected[i].input;
    const nlohmann::json ours = entry_to_json(played.expected[i]);
    for (const std::string& field : fields) {
      const nlohmann::json theirs = field_seen(seen[i], field);
      if (theirs == ours.at(field)) continue;
      std::ostringstream text;
      text << field << " after " << inputs << "\n  ours:   " << ours.at(field)
           << "\n  theirs: " << theirs;
      return text.str();
    }
  }
  return {};
}

}  // namespace

Scratch::Scratch() {
  std::string pattern = std::filesystem::temp_directory_path() / "evochart-exports-XXXXXX";
  if (mkdtemp(pattern.data()) == nullptr) {
    throw std::system_error(errno, std::generic_category(), pattern);
  }
  path_ = pattern;
}

Scratch::~Scratch() {
  if (testing::Test::HasFailure() || std::uncaught_exceptions() > 0) {
    std::cerr << "The test's files are kept in " << path_.string() << '\n';
    return;
  }
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::string Scratch::write(const std::string& name, std::string_view text) const {
  std::string file = path_ / name;
  if (!(std::ofstream(file, std::ios::binary) << text << std::flush)) {
    throw std::runtime_error("cannot write " + file);
  }
  return file;
}

std::string run_outside(const Scratch& scratch, const std::vector<std::string>& command) {
  const std::string out = scratch.write("stdout", "");
  const std::string err = scratch.write("stderr", "");
  std::vector<std::string> words = command;
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDOUT_FILENO, out.c_str(), O_WRONLY, 0);
  posix_spawn_file_actions_addopen(&files, STDERR_FILENO, err.c_str(), O_WRONLY, 0);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&files);
  if (error != 0) {
    throw std::system_error(error, std::generic_category(),
                            "cannot run " + command[0] + ", which scripts/test installs");
  }
  int status = 0;
  if (waitpid(child, &status, 0) != child || status != 0) {
    throw std::runtime_error(command[0] + " failed:\n" + hsm::read_file(err) +
                             hsm::read_file(out).substr(0, 4000));
  }
  return hsm::read_file(out);
}

nlohmann::json case_to_json(const Case& played) {
  using nlohmann::json;
  json steps = json::array();
  for (const hsm::TraceStep& step : played.steps) {
    if (!step.sense.empty()) {
      steps.push_back({{"sense", step.sense}, {"value", step.value}});
    } else {
      steps.push_back(step.event.empty() ? json{{"ticks", step.ticks}}
                                         : json{{"event", step.event}});
    }
  }
  json states = json::array();
  for (const hsm::State& state : played.chart.states()) states.push_back(state.name);
  json variables = json::array();
  for (const hsm::Variable& variable : played.chart.variables()) variables.push_back(variable.name);
  return {{"name", played.name},     {"steps", steps},
          {"guards", played.guards}, {"senses", played.chart.index().senses.all()},
          {"states", states},        {"variables", variables}};
}

nlohmann::json run_node(const Scratch& scratch, const std::string& script,
                        const nlohmann::json& jobs) {
  if (!std::filesystem::exists("tests/exports/node_modules")) {
    throw std::runtime_error("the Node packages are missing; run scripts/install-node-packages");
  }
  const std::string results = scratch.path() / "results.json";
  run_outside(scratch, {"node", "tests/exports/" + script, scratch.write("jobs.json", jobs.dump()),
                        results});
  return nlohmann::json::parse(std::ifstream(results));
}

std::string difference(const Case& played, const nlohmann::json& seen,
                       const std::vector<std::string>& fields) {
  const std::string found = first_difference(played, seen, fields);
  if (found.empty()) return {};
  return played.name + ": " + found + "\n  guards: " + nlohmann::json(played.guards).dump() + "\n" +
         hsm::write_notation(played.chart);
}

void expect_our_traces(const Cases& cases, const nlohmann::json& seen,
                       const std::vector<std::string>& fields) {
  constexpr std::size_t most_shown = 3;
  ASSERT_FALSE(cases.empty());
  ASSERT_EQ(seen.size(), cases.size());
  std::vector<std::string> differences;
  for (std::size_t i = 0; i < cases.size(); ++i) {
    std::string found = difference(cases[i], seen[i], fields);
    if (!found.empty()) differences.push_back(std::move(found));
  }
  std::ranges::stable_sort(differences, {}, [](const std::string& text) { return text.size(); });
  for (std::size_t i = 0; i < std::min(differences.size(), most_shown); ++i) {
    ADD_FAILURE() << differences.size() << " of " << cases.size() << " traces differ. "
                  << differences[i];
  }
}

}  // namespace evochart::exports
