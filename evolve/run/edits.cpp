#include "evolve/run/edits.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/options/editions.hpp"
#include "evolve/options/vary.hpp"
#include "evolve/run/differences.hpp"
#include "evolve/run/plain_files.hpp"

namespace evochart::evolve {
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

// Warns of each edit, and gathers the overrides that would take them all in.
class EditWarnings {
 public:
  EditWarnings(const Setup& setup, Worlds worlds, const Host& host)
      : setup_(setup), settings_(setup.settings), worlds_(worlds), host_(host) {}

  // `original` is the text before the edit. A run cannot go back to `made` generations or fewer.
  void of_config(const std::string& file, const std::string& original, const std::string& edited,
                 std::int64_t made) {
    bool understood = false;
    const std::size_t known = wanted_.size();
    try {
      understood =
          take_edit(read_config(original, file, worlds_), read_config(edited, file, worlds_), made);
    } catch (const InputError&) {
      // The warning holds all the same.
    }
    if (understood && wanted_.size() == known) return;
    host_.log().warn(fmt::format(
        "{} was edited, but is not read: a run keeps the settings that it has stored{}", file,
        wanted_.size() > known ? "" : "; resume takes changes by --set, and forks with --from"));
  }

  void of_inputs(const std::filesystem::path& folder) {
    for (const auto& [path, bytes] : setup_.inputs.files) {
      // Only a duel's paths are relative: to the run's folder, and so of no use in a flag.
      const std::filesystem::path file = folder / path;
      if (path.starts_with(source_prefix) || input_on_disk(file).value_or(bytes) == bytes) continue;
      // Naming a key again has its files read again, but not those that they name in turn.
      const std::size_t known = wanted_.size();
      for (const sim::Key& key : settings_.keys()) {
        for (const std::string& name : names_under(settings_, key)) {
          if (file != path || !names_file(files_under(settings_, name), path)) continue;
          wanted_.insert(wanted_.begin(), {name, toml_text(settings_.value(name))});
          keep_varied(name, settings_, wanted_);
        }
      }
      host_.log().warn(fmt::format(
          "{} changed on the disk, but a run keeps the files that it has stored{}", file.string(),
          wanted_.size() > known ? "" : "; only a new run reads this one"));
    }
  }

  void advise(const RunFile& run, std::optional<std::uint32_t> generation) const {
    Overrides flags;
    for (const Override& one : wanted_) {
      std::erase_if(flags, [&](const Override& earlier) { return earlier.key == one.key; });
      flags.push_back(one);
    }
    if (flags.empty()) return;
    const auto is_free = [&](const Override& one) { return is_free_to_change(settings_, one.key); };
    const bool forks = generation && !std::ranges::all_of(flags, is_free);
    host_.log().note(
        host_.advise(forks ? "To use what was edited, fork the run" : "To use what was edited", run,
                     {forks ? generation : std::nullopt, flags}));
  }

 private:
  // A flag for a key would otherwise end its varying.
  static void keep_varied(const std::string& name, const sim::Settings& settings,
                          Overrides& flags) {
    const std::string member = std::string(vary_prefix) + name;
    if (const sim::Value* values = value_if_set(settings, member))
      flags.push_back({member, toml_text(*values)});
  }

  // Returns whether the edit is one of values that flags can give.
  bool take_edit(const sim::Settings& original, const sim::Settings& edited, std::int64_t made) {
    const std::string& kind = settings_.text(kind_key);
    if (edited.text(kind_key) != kind || original.text(kind_key) != kind) return false;
    if (edited.value(edition_key) != original.value(edition_key)) return false;
    const sim::Texts changed = differing_keys(original, edited);
    Overrides wanted;
    for (const std::string& name : differing_keys(settings_, edited)) {
      if (std::ranges::count(changed, name) == 0) continue;
      const sim::Value* value = value_if_set(edited, name);
      if (value == nullptr && !name.starts_with(vary_prefix)) return false;
      if (name != generations_key || edited.integer(name) > made)
        wanted.push_back({name, value != nullptr ? toml_text(*value) : "[]"});
      keep_varied(name, edited, wanted);
    }
    wanted_.insert(wanted_.end(), wanted.begin(), wanted.end());
    const auto is_in_force = [&](const std::string& name) {
      return name != generations_key || edited.value(name) == settings_.value(name);
    };
    return !changed.empty() && std::ranges::all_of(changed, is_in_force);
  }

  const Setup& setup_;
  const sim::Settings& settings_;
  Worlds worlds_;
  const Host& host_;
  /// Of two for one key, the later counts.
  Overrides wanted_;
};

}  // namespace

void remember_source(Recipe& recipe, const std::string& config, const std::string& bytes) {
  std::error_code failure;
  const std::filesystem::path file = std::filesystem::absolute(config);
  // As for any input, only the folder is resolved.
  const std::filesystem::path path = canonical(file.parent_path(), failure) / file.filename();
  if (failure || !is_regular_file(path, failure) || config.starts_with("/dev/")) return;
  recipe.files[std::string(source_prefix) + path.generic_string()] = bytes;
}

void warn_of_edits(const RunFile& run, std::optional<std::uint32_t> generation, const Setup& setup,
                   Worlds worlds, const Host& host) {
  EditWarnings warn(setup, worlds, host);
  const std::int64_t made = generation ? *generation + 1 : 0;
  for (const auto& [name, bytes] : setup.inputs.files) {
    if (!name.starts_with(source_prefix)) continue;
    const std::string source = name.substr(source_prefix.size());
    if (const auto edited = input_on_disk(source); edited && *edited != bytes) {
      warn.of_config(source, bytes, *edited, made);
    }
  }
  const std::filesystem::path own = run.folder() / config_file;
  if (const auto edited = input_on_disk(own); edited && is_edited(run, config_file)) {
    warn.of_config(own.string(), run.recipe().config, *edited, made);
  }
  warn.of_inputs(run.folder());
  warn.advise(run, generation);
}

}  // namespace evochart::evolve
