#include "sim/godot/replay.hpp"

#include <array>

#include "hsm/ascii.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/external/drawing.hpp"

namespace evochart::sim::godot {
namespace {

using external::as_text;
using external::field;
using external::Json;
using external::list_field;
using external::required_field;

constexpr std::array<const char*, 6> look_colours = {"#2563eb", "#dc2626", "#d97706",
                                                     "#059669", "#9333ea", "#0891b2"};

std::vector<double> sense_values(const Json& told, const Palette& palette) {
  std::vector<double> values;
  values.reserve(palette.senses.size());
  for (const Sense& sense : palette.senses) {
    const Json* value = field(required_field(told, "senses"), sense.name);
    values.push_back(value != nullptr ? external::as_number(*value, sense.name) : 0);
  }
  return values;
}

std::vector<std::string> texts_of(const Json& told, std::string_view key) {
  std::vector<std::string> texts;
  for (const Json& text : list_field(told, key)) texts.push_back(as_text(text, key));
  return texts;
}

}  // namespace

std::optional<hsm::TransitionId> find_transition(const hsm::Chart& chart, std::string_view state,
                                                 std::string_view text) {
  if (chart.find_state(state) == hsm::none) return std::nullopt;
  const hsm::State& source = chart.state(chart.find_state(state));
  for (hsm::TransitionId id = source.first_transition; id < source.end_transition; ++id) {
    if (hsm::write_transition(chart, chart.transition(id)) == text) return id;
  }
  return std::nullopt;
}

ReplayReader::ReplayReader(const Palette& palette, const hsm::Chart& chart)
    : palette_(palette), chart_(chart) {}

void ReplayReader::read_map(const Json& line) {
  std::vector<Look>& looks = recording_.looks;
  for (std::string& name : texts_of(line, "looks")) {
    const char glyph = hsm::is_alphanumeric(name[0]) ? hsm::upper_case(name)[0] : '?';
    looks.push_back({std::move(name), glyph, look_colours[looks.size() % look_colours.size()]});
  }
  looks.insert(looks.end(), {{"floor", '.', "#f1f5f9"}, {"wall", '#', "#475569"}});
  for (std::string& name : texts_of(line, "names")) {
    recording_.agents.push_back({.name = std::move(name)});
  }
  Frame unused;
  external::read_drawing(
      line, [](const Json& /*id*/) { return std::nullopt; }, recording_, unused);
}

Frame ReplayReader::frame_of_agent(const Json& told) const {
  Frame frame{.events = texts_of(told, "events"),
              .activities = texts_of(told, "activities"),
              .senses = sense_values(told, palette_)};
  for (const std::string& name : texts_of(told, "active")) {
    const hsm::StateId id = chart_.find_state(name);
    if (id != hsm::none && chart_.is_leaf(id)) frame.active.push_back(id);
  }
  for (const Json& fired : list_field(told, "fired")) {
    const std::optional<hsm::TransitionId> id =
        find_transition(chart_, as_text(required_field(fired, "state"), "state"),
                        as_text(required_field(fired, "text"), "text"));
    if (!id) continue;
    frame.fired.push_back(*id);
    if (!palette_.senses.empty()) frame.senses_when_fired.push_back(sense_values(fired, palette_));
  }
  return frame;
}

void ReplayReader::read(const Json& line) {
  if (recording_.looks.empty()) return read_map(line);
  const auto number_of = [&](const Json& number) {
    const auto last = static_cast<std::int32_t>(recording_.agents.size()) - 1;
    return static_cast<std::uint32_t>(external::as_whole(number, "agent", 0, last));
  };
  const std::size_t tick = recording_.frames.size();
  Frame& first = recording_.frames.emplace_back();
  for (const Json& told : list_field(line, "agents")) {
    const std::uint32_t number = number_of(required_field(told, "number"));
    if (number == 0) {
      first = frame_of_agent(told);
      continue;
    }
    RecordedAgent& agent = recording_.agents[number];
    if (agent.frames.empty()) agent.first_frame = tick;
    agent.frames.resize(tick - agent.first_frame);
    agent.frames.push_back(frame_of_agent(told));
  }
  external::read_drawing(line, number_of, recording_, first);
}

Recording ReplayReader::finish() && {
  if (recording_.agents.size() == 1) recording_.agents.clear();
  return std::move(recording_);
}

}  // namespace evochart::sim::godot
