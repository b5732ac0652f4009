#include "evolve/run/trust.hpp"

#include <algorithm>
#include <filesystem>

#include <fmt/format.h>

#include "evolve/options/vary.hpp"
#include "evolve/store/run_file.hpp"
#include "sim/quoting.hpp"

namespace evochart::evolve {
namespace {

// A default, a flag, or a file outside any run folder. Whatever else there may be is a stranger's.
bool is_users_own(const Location& origin) {
  if (origin.file.empty() || origin.file == "--set" || origin.file == "--vary" ||
      origin.file == "--seed" || origin.file == "--generations" || origin.file == tuning_origin) {
    return true;
  }
  std::error_code ignored;
  const auto lies_in_run = [](const std::filesystem::path& file) {
    return !file.empty() && holds_run(file.parent_path());
  };
  const std::filesystem::path file = origin.file;
  return exists(file, ignored) && !lies_in_run(file) && !lies_in_run(canonical(file, ignored));
}

// On one line, so that no argument can pass for a part of our message.
std::string words_on_a_line(const sim::Texts& words) {
  std::string line;
  for (const std::string& word : words) {
    const bool breaks = word.find('\n') != std::string::npos;
    line += " " + (breaks ? toml_text(word) : sim::shell_quoted(word));
  }
  return line;
}

[[noreturn]] void refuse_program(const sim::Settings& settings, const Location& origin) {
  std::string command;
  std::string files;
  for (const sim::Key& key : settings.keys()) {
    if (key.names_program) {
      const sim::Texts& words = settings.texts(key.name);
      command +=
          "\n " + words_on_a_line(words.empty() ? sim::Texts{settings.text(kind_key)} : words);
    }
    if (!key.names_files || !key.name.starts_with("world.")) continue;
    for (const std::string& name : names_under(settings, key)) {
      files += fmt::format("\n  {} = {}", name, toml_text(settings.value(name)));
    }
  }
  for (const std::string& member : settings.members(vary_table)) {
    files += fmt::format("\n  {} = {}", member, toml_text(settings.value(member)));
  }
  throw Untrusted({origin.file},
                  fmt::format("this run's world is a program, which could do anything that you "
                              "can:{}{}\nIf you made this run, or trust whoever did, add --trust.",
                              command, files));
}

// Not the command alone: a run also chooses the folder, the files and the parameters.
void require_users_own(const sim::Settings& settings) {
  for (const sim::Key& key : settings.keys()) {
    for (const std::string& name : names_under(settings, key)) {
      if (!is_users_own(settings.where(name))) refuse_program(settings, settings.where(name));
    }
  }
}

}  // namespace

bool starts_program(const sim::Settings& settings) {
  return std::ranges::any_of(settings.keys(), &sim::Key::names_program);
}

std::vector<sim::WorldKind> distrusting(Worlds worlds) {
  std::vector<sim::WorldKind> guarded(worlds.begin(), worlds.end());
  for (sim::WorldKind& kind : guarded) {
    kind.make = [make = kind.make](const sim::Settings& settings, sim::Inputs& inputs) {
      if (starts_program(settings)) require_users_own(settings);
      return make(settings, inputs);
    };
  }
  return guarded;
}

}  // namespace evochart::evolve
