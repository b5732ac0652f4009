#include "app/runs/advice.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/console.hpp"
#include "app/program_name.hpp"
#include "app/text.hpp"
#include "evolve/results/stored.hpp"

namespace evochart::app {
namespace {

bool needs_trust(const evolve::RunFile& run) {
  try {
    return evolve::stored_palette(run).has_value();
  } catch (const InputError&) {
    return true;  // there is something in that table to be damaged
  }
}

std::filesystem::path free_folder_beside(const std::filesystem::path& folder) {
  std::filesystem::path named = folder.lexically_normal();
  if (named.filename() == "." || named.filename() == ".." || named == "../")
    named = canonical(folder);
  if (!named.has_filename()) named = named.parent_path();
  std::error_code ignored;
  std::filesystem::path free = named.string() + "-fork";
  for (int number = 2; exists(free, ignored); ++number) {
    free = fmt::format("{}-fork-{}", named.string(), number);
  }
  return free;
}

Overrides raised_limits(const sim::Settings& settings, std::string_view error) {
  constexpr int factor = 10;
  Overrides raised;
  for (const sim::Key& key : settings.keys()) {
    if (!key.changes_no_result || error.find("raise " + key.name) == std::string_view::npos)
      continue;
    const sim::Value& value = settings.value(key.name);
    const auto* whole = std::get_if<std::int64_t>(&value);
    if (whole == nullptr && !std::holds_alternative<double>(value)) continue;
    const double limit = whole != nullptr ? static_cast<double>(*whole) : std::get<double>(value);
    raised.push_back({key.name, fmt::format("{:.10g}", std::min(factor * limit, key.highest))});
  }
  return raised;
}

std::string override_flags(const Overrides& overrides) {
  std::string flags;
  for (const auto& [key, value, flag] : overrides) {
    const std::string name = flag == "--set" ? shell_quoted(key) + "=" : "";
    flags += fmt::format(" {} {}{}", flag, name, shell_quoted(value));
  }
  return flags;
}

}  // namespace

std::string command_line(std::string_view subcommand, const evolve::RunFile& run) {
  const bool plays = subcommand == "resume" || subcommand == "score" || subcommand == "explain";
  return fmt::format("{} {} {}{}", program_path(), subcommand, shell_path(run.folder().string()),
                     plays && needs_trust(run) ? " --trust" : "");
}

std::string advised_command(const evolve::RunFile& run, const evolve::Advice& advice) {
  std::string line = command_line("resume", run);
  if (advice.fork_after) {
    line += fmt::format(" --from {} --out {}", *advice.fork_after,
                        shell_path(free_folder_beside(run.folder()).string()));
  }
  return line + override_flags(advice.overrides);
}

void tell_how_to_go_on(const evolve::RunFile& run, const sim::Settings& settings,
                       const std::exception& cause) {
  try {
    const std::string saved = counted(run.generations(), "generation");
    const std::string line =
        advised_command(run, {.overrides = raised_limits(settings, cause.what())});
    log_info(dynamic_cast<const evolve::Interrupted*>(&cause) != nullptr
                 ? fmt::format("Interrupted, with {} saved. To go on:\n  {}", saved, line)
                 : fmt::format("Stopped by the error below, with {} saved. To go on:\n  {}", saved,
                               line));
  } catch (const std::exception& also) {
    log_warning(also.what());
  }
}

}  // namespace evochart::app
