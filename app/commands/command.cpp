#include "app/commands/command.hpp"

#include <limits>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "platform/signals.hpp"

namespace evochart::app {

std::vector<Command> commands() {
  return {
      init_command(),       run_command(),     tune_command(),       resume_command(),
      copy_command(),       history_command(), show_command(),       view_command(),
      edit_command(),       replay_command(),  score_command(),      explain_command(),
      simplify_command(),   trace_command(),   check_command(),      sequences_command(),
      experiment_command(), duel_command(),    completion_command(),
  };
}

void Arguments::add(const std::string& name, const std::string& value) {
  if (value.empty()) throw InputError(fmt::format("{} needs a value, but is empty", name));
  if (name.starts_with("--") && value.starts_with("--")) {
    throw InputError(fmt::format("{} needs a value before {}", name, value));
  }
  values_[name].push_back(value);
}

std::vector<std::string> Arguments::all(const std::string& name) const {
  const auto found = values_.find(name);
  return found != values_.end() ? found->second : std::vector<std::string>{};
}

std::optional<std::string> Arguments::text(const std::string& name) const {
  const auto found = values_.find(name);
  if (found == values_.end()) return std::nullopt;
  return found->second.back();
}

std::optional<std::uint64_t> Arguments::number(const std::string& name, std::uint64_t lowest,
                                               std::uint64_t highest) const {
  const std::optional<std::string> digits = text(name);
  if (!digits) return std::nullopt;
  const auto value = hsm::parse_number<std::uint64_t>(*digits);
  if (value && *value >= lowest && *value <= highest) return value;
  throw InputError(fmt::format("{} must be a whole number from {} to {}, not '{}'", name, lowest,
                               highest, *digits));
}

std::optional<std::uint32_t> Arguments::generation(const std::string& name) const {
  return number(name, 0, std::numeric_limits<std::uint32_t>::max());
}

std::optional<std::uint64_t> Arguments::seed() const {
  return number("--seed", 0, std::numeric_limits<std::int64_t>::max());
}

Overrides Arguments::assignments() const {
  Overrides overrides;
  for (const std::string& assignment : all("--set")) {
    const std::size_t equals = assignment.find('=');
    if (equals == std::string::npos) {
      throw InputError(fmt::format("--set takes key=value, with no spaces, not '{}'", assignment));
    }
    overrides.push_back({.key = std::string(hsm::trimmed(assignment.substr(0, equals))),
                         .value = assignment.substr(equals + 1)});
  }
  return overrides;
}

Parameter generations_parameter() {
  return {"--generations", "N", "Short for --set evolution.generations=N"};
}

Parameter threads_parameter() {
  return {"--threads", "N", "Threads to use (default: one a core); results do not depend on it"};
}

Parameter trust_parameter() {
  return {"--trust", "", "Let a run's folder start its world's program, as only your own should"};
}

Parameter set_parameter() {
  return {"--set", "KEY=VALUE", "Set a config key to a TOML value or a bare word; repeatable",
          Count::any};
}

evolve::Resources claim_resources(const Arguments& arguments) {
  const std::uint64_t threads = arguments.number("--threads", 0, evolve::max_threads).value_or(0);
  return {.threads = static_cast<std::uint32_t>(threads),
          .interrupt = &platform::watch_for_interrupt(),
          .log = command_log()};
}

Overrides search_overrides(const Arguments& arguments) {
  Overrides overrides = arguments.assignments();
  if (const auto seed = arguments.seed()) {
    overrides.push_back({"seed", std::to_string(*seed), "--seed"});
  }
  if (const auto generations = arguments.text("--generations")) {
    overrides.push_back({"evolution.generations", *generations, "--generations"});
  }
  return overrides;
}

}  // namespace evochart::app
