// Hands exported charts to an outside program, all in one process, and compares what it saw.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/exports/corpus.hpp"

namespace evochart::exports {

/// A fresh temporary folder. It is kept, and named in the output, if the test has failed.
class Scratch {
 public:
  Scratch();
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;
  ~Scratch();

  const std::filesystem::path& path() const { return path_; }
  /// Returns the file's path.
  std::string write(const std::string& name, std::string_view text) const;

 private:
  std::filesystem::path path_;
};

/// Runs a program found on PATH, without a shell, and returns its standard output. Throws, with
/// what it wrote, if it fails.
std::string run_outside(const Scratch& scratch, const std::vector<std::string>& command);

/// {name, steps: [{event}, {ticks} or {sense, value}], guards: {name: value}, senses: [names],
/// states: [names in document order], variables: [names]}
nlohmann::json case_to_json(const Case& played);

/// Runs `node tests/exports/SCRIPT` on a list of jobs and returns one result for each. The script
/// calls `serve` of harness.js.
nlohmann::json run_node(const Scratch& scratch, const std::string& script,
                        const nlohmann::json& jobs);

/// The members of a TraceEntry that an outside engine can be asked for.
inline const std::vector<std::string> trace_fields = {"active",  "exited",     "entered",
                                                      "actions", "activities", "variables"};

/// Empty if `seen`, a list with one object for the start and one a step, agrees with our trace in
/// `fields`. Else the first difference, or the `error` that came in place of a list, and the chart.
/// Variables may come as numbers or, to keep all 64 bits, as decimal strings.
std::string difference(const Case& played, const nlohmann::json& seen,
                       const std::vector<std::string>& fields = trace_fields);

/// Fails the test if any of `seen` differs from its case, showing the smallest few charts that do.
void expect_our_traces(const Cases& cases, const nlohmann::json& seen,
                       const std::vector<std::string>& fields = trace_fields);

}  // namespace evochart::exports
