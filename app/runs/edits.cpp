#include "app/runs/edits.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/differences.hpp"
#include "app/runs/plain_files.hpp"

namespace evochart::app {
namespace {

// Goes before the config's path among a recipe's files, where every other name is a path.
constexpr std::string_view source_prefix = "source:";

// Nothing for a file that is gone or cannot be read, since a run needs none of them.
std::optional<std::string> input_on_disk(const std::filesystem::path& file) {
  if (std::error_code ignored; !is_regular_file(file, ignored)) return std::nullopt;
  try {
    return hsm::read_file(file);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class EditWarnings {
 public:
  EditWarnings(const evolve::RunFile& run, std::optional<std::uint32_t> generation,
               const Setup& setup, Worlds worlds)
      : run_(run),
        generation_(generation),
        setup_(setup),
        settings_(setup.settings),
        worlds_(worlds) {}

  // `original` is the text before the edit.
  void of_config(const std::string& file, const std::string& original,
                 const std::string& edited) const {
    std::optional<Overrides> wanted;
    try {
      wanted =
          overrides_for(read_config(original, file, worlds_), read_config(edited, file, worlds_));
    } catch (const InputError&) {
      // The warning holds all the same.
    }
    if (wanted && wanted->empty()) return;
    log_warning(fmt::format(
        "{} was edited, but a run keeps the settings that it has stored, so the edit is not used{}",
        file,
        wanted ? advice(*wanted) : "; give changes to resume with --set, and --from to fork"));
  }

  void of_inputs() const {
    sim::Texts edited;
    for (const auto& [path, bytes] : setup_.inputs.files) {
      if (!path.starts_with(source_prefix) && input_on_disk(path).value_or(bytes) != bytes)
        edited.push_back(path);
    }
    if (edited.empty()) return;
    // Naming a key again has its files read again, but not those that they name in turn.
    Overrides wanted;
    for (const sim::Key& key : settings_.keys()) {
      if (!key.names_files || key.is_open_table()) continue;
      const sim::Value& value = settings_.value(key.name);
      if (std::ranges::any_of(edited,
                              [&](const std::string& path) { return names_file(value, path); })) {
        wanted.push_back({key.name, toml_text(value)});
      }
    }
    log_warning(
        fmt::format("{} changed on the disk, but a run keeps the files that it has stored{}",
                    fmt::join(edited, " and "), wanted.empty() ? "" : advice(wanted)));
  }

 private:
  // Empty if the run has all of the edit already. Nothing if flags cannot say what it is.
  std::optional<Overrides> overrides_for(const sim::Settings& original,
                                         const sim::Settings& edited) const {
    if (edited.text(kind_key) != settings_.text(kind_key) ||
        original.text(kind_key) != settings_.text(kind_key))
      return std::nullopt;
    const sim::Texts changed = differing_keys(original, edited);
    if (changed.empty()) return std::nullopt;
    Overrides wanted;
    for (const std::string& name : differing_keys(settings_, edited)) {
      if (std::ranges::count(changed, name) == 0) continue;
      // A file that is left as it is falls behind each time that the run is extended.
      if (name == "evolution.generations" && edited.integer(name) < settings_.integer(name))
        continue;
      const sim::Value* value = value_if_set(edited, name);
      if (value == nullptr) return std::nullopt;
      wanted.push_back({name, toml_text(*value)});
    }
    return wanted;
  }

  std::string advice(const Overrides& wanted) const {
    const auto is_free = [&](const Override& one) { return is_free_to_change(settings_, one.key); };
    if (!generation_ || std::ranges::all_of(wanted, is_free)) {
      return fmt::format(". To use it:\n  {}{}", command_line("resume", run_),
                         override_flags(wanted));
    }
    return ". To use it, fork the run:\n  " + fork_line(run_, *generation_, wanted);
  }

  const evolve::RunFile& run_;
  std::optional<std::uint32_t> generation_;
  const Setup& setup_;
  const sim::Settings& settings_;
  Worlds worlds_;
};

}  // namespace

void remember_source(evolve::Recipe& recipe, const std::string& config, const std::string& bytes) {
  std::error_code failure;
  const std::filesystem::path file = std::filesystem::absolute(config);
  // As for any input, only the folder is resolved.
  const std::filesystem::path path = canonical(file.parent_path(), failure) / file.filename();
  if (failure || !is_regular_file(path, failure) || config.starts_with("/dev/")) return;
  recipe.files[std::string(source_prefix) + path.string()] = bytes;
}

void warn_of_edits(const evolve::RunFile& run, std::optional<std::uint32_t> generation,
                   const Setup& setup, Worlds worlds) {
  const EditWarnings warn(run, generation, setup, worlds);
  const std::filesystem::path own = run.folder() / config_file;
  if (const auto edited = input_on_disk(own); edited && is_edited(run, config_file)) {
    warn.of_config(own.string(), run.recipe().config, *edited);
  }
  for (const auto& [name, bytes] : setup.inputs.files) {
    if (!name.starts_with(source_prefix)) continue;
    const std::string source = name.substr(source_prefix.size());
    if (const auto edited = input_on_disk(source); edited && *edited != bytes)
      warn.of_config(source, bytes, *edited);
  }
  warn.of_inputs();
}

}  // namespace evochart::app
