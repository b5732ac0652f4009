#include "app/starter/starter.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/program_name.hpp"
#include "app/starter/goals.hpp"
#include "evolve/options/vary.hpp"
#include "evolve/run/trust.hpp"
#include "hsm/builder.hpp"
#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/palette/names.hpp"

namespace evochart::app {
namespace {

constexpr const char* start_key = "evolution.start";
constexpr const char* starting_chart_name = "start.chart";

// Where copies of a set of files go. They keep their places relative to each other, as a map names
// its tilesets by them.
class Copies {
 public:
  explicit Copies(const sim::Inputs& inputs) {
    for (const auto& file : inputs.files) {
      const std::filesystem::path folder = normal(file.first).parent_path();
      if (base_.empty()) base_ = folder;
      while (*folder.lexically_relative(base_).begin() == "..") base_ = base_.parent_path();
    }
  }

  std::filesystem::path of(const std::string& file) const {
    return "inputs" / normal(file).lexically_relative(base_);
  }

 private:
  // Without its drive, since no relative path leads from one drive to another.
  static std::filesystem::path normal(const std::string& file) {
    return "/" / std::filesystem::absolute(file).lexically_normal().relative_path();
  }

  std::filesystem::path base_;
};

std::string palette_section(std::string_view title, const std::vector<sim::Word>& words) {
  if (words.empty()) return {};
  std::size_t width = 0;
  for (const sim::Word& word : words) width = std::max(width, word.name.size());
  std::string text = fmt::format("#\n# {}:\n", title);
  for (const sim::Word& word : words) {
    std::string line = fmt::format("#   {:{}}  {}", word.name, width, word.help);
    std::ranges::replace_if(
        line, [](char c) { return c == '\n' || c == '\r'; }, ' ');
    text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  return text;
}

std::vector<sim::Word> sense_entries(const sim::Palette& palette) {
  std::vector<sim::Word> entries;
  entries.reserve(palette.senses.size());
  for (const sim::Sense& sense : palette.senses)
    entries.push_back({sim::caption(sense), sense.help});
  return entries;
}

// Each activity, with its arguments under it.
std::vector<sim::Word> activity_entries(const sim::Channel& channel) {
  std::vector<sim::Word> entries;
  for (const sim::Activity& activity : channel.activities) {
    entries.push_back({activity.name, activity.help});
    for (const sim::Argument& argument : activity.arguments) {
      entries.push_back({"  " + sim::caption(argument), argument.help});
    }
  }
  return entries;
}

std::string starting_chart(const Setup& setup) {
  const sim::Palette palette = setup.palette();
  std::string text = R"(# Evolution starts from this chart, and its champion is compared with it.
# A "Name:" line is a state, and indenting nests it. Under a state, write for instance:
#   - do ACTIVITY
#   - EVENT [GUARD] >> Target
#   - after TICKS >> Target
)";
  if (!palette.senses.empty()) text += "#   - when SENSE < NUMBER >> Target\n";
  text += palette_section("Events", palette.events) + palette_section("Guards", palette.guards) +
          palette_section("Senses", sense_entries(palette)) +
          palette_section("Actions", palette.actions);
  for (const sim::Channel& channel : palette.channels) {
    text += palette_section("Activities of the channel " + channel.name, activity_entries(channel));
  }
  std::optional<hsm::Chart> chart = setup.world->hand_designed();
  if (!chart) {
    hsm::Builder builder("Root");
    hsm::StateBuilder first = builder.state("Start");
    if (!palette.channels.empty()) first.activity(palette.channels[0].activities[0].name);
    chart = builder.build();
  }
  return text + '\n' + hsm::write_notation(*chart);
}

}  // namespace

sim::Texts repoint_files(sim::Settings& settings,
                         const std::function<void(std::string&)>& repoint) {
  sim::Texts changed;
  for (const sim::Key& key : settings.keys()) {
    for (const std::string& name : evolve::names_under(settings, key)) {
      std::optional<sim::Value> value = evolve::with_files_changed(settings, name, repoint);
      if (!value) continue;
      if (*value != settings.value(name)) changed.push_back(name);
      settings.set(name, *std::move(value));
    }
  }
  return changed;
}

std::string starter_config(const sim::Settings& settings, const sim::Texts& in_force) {
  const std::string heading = fmt::format(
      "# Files are relative to this one. A key behind a # shows its default.\n"
      "# `{} check` tests this file, and each run's config.toml lists every key that there is.\n",
      program_name());
  return heading +
         evolve::write_short_config(settings, in_force,
                                    {start_key, "evolution.population", "evolution.generations",
                                     "evolution.steps", "evolution.seconds", "evolution.max_states",
                                     "evolution.locked", "scoring.episodes", "scoring.judge"}) +
         vary_example(settings);
}

std::vector<NewFile> starter_files(const Setup& setup, const Overrides& overrides,
                                   const std::filesystem::path& folder) {
  const Copies copies(setup.inputs);
  sim::Settings settings = setup.settings;
  // A program may need any file around it, so it stays where it is.
  const bool copying = !evolve::starts_program(settings);
  sim::Texts in_force = repoint_files(settings, [&](std::string& file) {
    if (copying && setup.inputs.files.contains(hsm::split_chart_path(file).file)) {
      file = copies.of(file).generic_string();
    }
    if (!copying && !file.empty()) {
      file = proximate(std::filesystem::absolute(file), absolute(folder)).generic_string();
    }
  });
  const bool needs_chart = settings.texts(start_key).empty();
  if (needs_chart) settings.set(start_key, starting_chart_name);

  in_force.insert(in_force.end(), {"seed", std::string(kind_key), start_key});
  for (const Override& given : overrides) in_force.push_back(given.key);
  std::ranges::copy(add_goals(settings, setup.world->palette(), overrides),
                    std::back_inserter(in_force));
  std::vector<NewFile> files;
  files.push_back({starter_config_name, starter_config(settings, in_force)});
  if (needs_chart) files.push_back({starting_chart_name, starting_chart(setup)});
  if (!copying) return files;
  for (const auto& [file, bytes] : setup.inputs.files) {
    const std::filesystem::path path = copies.of(file);
    if (std::ranges::count(files, path, &NewFile::path) == 0) files.push_back({path, bytes});
  }
  return files;
}

}  // namespace evochart::app
