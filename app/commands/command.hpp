// What a subcommand is: the parameters that it declares, and the arguments that it is given.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "app/setup.hpp"
#include "evolve/results/assessment.hpp"

namespace evochart::app {

enum class Count : std::uint8_t { optional, one, any };

struct Parameter {
  /// "--out" for an option, "DIR" for a positional argument.
  std::string name;
  /// How the help shows an option's value. Empty for a flag, which takes none.
  std::string value_name;
  std::string help;
  Count count = Count::optional;
};

class Arguments {
 public:
  bool json = false;

  /// Throws InputError for a value that is empty or is the next option, as after an unset variable.
  void add(const std::string& name, const std::string& value);

  bool flag(const std::string& name) const { return values_.contains(name); }
  std::vector<std::string> all(const std::string& name) const;
  std::optional<std::string> text(const std::string& name) const;
  /// Decimal digits only. Throws InputError for anything else, or outside the bounds.
  std::optional<std::uint64_t> number(const std::string& name, std::uint64_t lowest,
                                      std::uint64_t highest) const;
  std::optional<std::uint32_t> generation(const std::string& name) const;
  /// `--seed`, which is at most what a config can hold.
  std::optional<std::uint64_t> seed() const;
  /// Each `--set key=value`.
  Overrides assignments() const;

 private:
  std::map<std::string, std::vector<std::string>> values_;
};

struct Command {
  std::string name;
  std::string summary;
  std::vector<Parameter> parameters;
  /// The end of its help: what else to know, and examples, which call the program "evochart".
  std::string details;
  /// Reports failure by throwing.
  void (*perform)(const Arguments& arguments, Worlds worlds) = nullptr;
  /// Whether it evolves charts, so that under a launcher the other ranks stay to help.
  bool searches = false;
};

/// In the order of the help.
std::vector<Command> commands();

Command init_command();
Command run_command();
Command tune_command();
Command resume_command();
Command copy_command();
Command history_command();
Command show_command();
Command view_command();
Command edit_command();
Command replay_command();
Command score_command();
Command explain_command();
Command simplify_command();
Command trace_command();
Command check_command();
Command sequences_command();
Command experiment_command();
Command duel_command();
Command completion_command();

Parameter generations_parameter();
Parameter threads_parameter();
Parameter set_parameter();
/// A command without it can never start the program of a run's world.
Parameter trust_parameter();

/// Takes `--threads`, and starts watching for Ctrl-C.
evolve::Resources claim_resources(const Arguments& arguments);

/// Each `--set`, then `--seed` and `--generations` as the keys that they are short for.
Overrides search_overrides(const Arguments& arguments);

}  // namespace evochart::app
