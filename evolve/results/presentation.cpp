#include "evolve/results/presentation.hpp"

#include <algorithm>
#include <utility>

#include "evolve/options/toml.hpp"
#include "evolve/results/stored.hpp"
#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/detection.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/rewriter.hpp"
#include "hsm/formats/text.hpp"
#include "sim/palette/channels.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

std::vector<hsm::Activity> default_activities(const sim::Palette& palette) {
  std::vector<hsm::Activity> defaults;
  for (std::size_t channel = 0; channel < palette.channels.size(); ++channel) {
    const std::vector<sim::Activity>& offered = palette.channels[channel].activities;
    if (offered.empty()) continue;
    hsm::Activity& usual = defaults.emplace_back(sim::activity_of(palette, channel, 0));
    for (const sim::Argument& argument : offered.front().arguments) {
      usual.arguments.push_back({argument.name, hsm::Constant{argument.fallback}});
    }
  }
  return defaults;
}

template <typename Value>
Value value_in(const std::vector<TomlEntry>& config, std::string_view key) {
  const auto entry = std::ranges::find(config, key, &TomlEntry::name);
  if (entry == config.end() || !entry->value) return {};
  const Value* value = std::get_if<Value>(&*entry->value);
  return value != nullptr ? *value : Value();
}

// The rewriter finds a line's comment by where its part was written.
hsm::Chart placed_as(const hsm::Chart& tuned, const hsm::Chart& written) {
  hsm::Draft draft = tuned.draft();
  const std::size_t shared = std::min(draft.transitions.size(), written.transitions().size());
  for (hsm::TransitionId id = 0; id < shared; ++id) {
    draft.transitions[id].origin = written.transition(id).origin;
  }
  return hsm::Chart(std::move(draft));
}

}  // namespace

std::vector<hsm::Chart> Presentation::simplified(std::span<const hsm::Chart> charts,
                                                 std::int64_t budget) const {
  if (as_designed) return {charts.begin(), charts.end()};
  return hsm::simplify_all(charts, {.locked = naming.locked, .rename = false, .budget = budget});
}

hsm::Chart Presentation::named(const hsm::Chart& chart) const {
  return as_designed ? chart : hsm::name_states(chart, naming);
}

hsm::Chart Presentation::readable(const hsm::Chart& chart, std::int64_t budget) const {
  return named(simplified({&chart, 1}, budget).front());
}

std::string Presentation::text(const hsm::Chart& chart) const {
  if (designers_text.empty()) return hsm::write_notation(chart);
  std::string tuned =
      hsm::rewrite_notation(designers_text, placed_as(chart, naming.originals.front()));
  return tuned.ends_with('\n') ? tuned : tuned + '\n';
}

std::string Presentation::file_text(const hsm::Chart& chart) const {
  std::string bytes;
  for (const char byte : text(chart)) {
    if (byte == '\n' && has_windows_line_ends) bytes += '\r';
    bytes += byte;
  }
  return bytes;
}

Presentation presentation_of(const sim::Palette& palette, const Options& options) {
  return {hsm::Naming{options.locked, default_activities(palette), options.start},
          options.only_numbers};
}

Presentation presentation_of(const RunFile& run) {
  const Recipe recipe = run.recipe();
  const std::vector<TomlEntry> config = read_toml(recipe.config, run_file_in(run.folder()));
  const sim::Palette palette = any_stored_palette(run).value_or(sim::Palette());
  Presentation found{
      hsm::Naming{value_in<sim::Texts>(config, "evolution.locked"), default_activities(palette)},
      value_in<bool>(config, "evolution.only_numbers")};
  // Without the world's channels, a designer's chart cannot be compared with an evolved one.
  if (palette.channels.empty() && !found.as_designed) return found;
  for (const std::string& path : value_in<sim::Texts>(config, "evolution.start")) {
    const auto [file, diagram] =
        recipe.files.contains(path) ? hsm::ChartPath{path} : hsm::split_chart_path(path);
    const auto stored = recipe.files.find(file);
    if (stored == recipe.files.end()) continue;
    hsm::Reading reading{.diagram = diagram};
    const hsm::Chart original = hsm::read_chart(stored->second, file, reading);
    found.naming.originals.emplace_back(sim::on_palette_channels(palette, original));
    std::string text = hsm::decode_text(stored->second, file);
    if (found.as_designed && hsm::format_to_read(text, file).name == "chart") {
      found.designers_text = std::move(text);
      found.has_windows_line_ends = stored->second.find('\r') != std::string::npos;
    }
  }
  return found;
}

}  // namespace evochart::evolve
