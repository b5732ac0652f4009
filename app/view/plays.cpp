#include "app/view/plays.hpp"

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "app/view/chart_json.hpp"
#include "evolve/results/replays.hpp"
#include "sim/replay/agents.hpp"
#include "sim/replay/usage.hpp"

namespace evochart::app {
namespace {

// Gives each distinct text of an episode a number.
class TextTable {
 public:
  std::size_t number(const std::string& text) {
    const auto [place, is_new] = numbers_.try_emplace(text, texts_.size());
    if (is_new) texts_.push_back(text);
    return place->second;
  }
  const std::vector<std::string>& texts() const { return texts_; }

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
  std::vector<std::string> texts_;
};

inline bool same_entity(const sim::Entity& a, const sim::Entity& b) {
  return a.look == b.look && a.at == b.at && a.offset == b.offset && a.label == b.label &&
         a.agent == b.agent;
}

// As x and y, to a hundredth of a cell.
void write_position(hsm::JsonWriter& json, sim::Point at, sim::Offset offset) {
  const auto write = [&](int cell, double shift) {
    shift == 0 ? json.value(cell) : json.value(std::round((cell + shift) * 100) / 100);
  };
  write(at.x, offset.x);
  write(at.y, offset.y);
}

struct FrameStyle {
  const ReplayNumbers& numbers;
  Entities form;
  /// Whether entities say whose they are.
  bool has_agents;
};

void write_frame(hsm::JsonWriter& json, const sim::Frame& frame, const sim::Frame* last,
                 const FrameStyle& style, TextTable& table) {
  const auto text = [&](const std::string& words) { json.value(table.number(words)); };
  json.open('{');
  if (last == nullptr || !std::ranges::equal(frame.entities, last->entities, same_entity)) {
    json.key("entities");
    json.abridged_list(
        frame.entities.size(),
        last != nullptr && style.form == Entities::abridged ? last->entities.size() : 0,
        [&](std::size_t at, std::size_t old) {
          return same_entity(frame.entities[at], last->entities[old]);
        },
        [&](std::size_t at) {
          const sim::Entity& entity = frame.entities[at];
          json.tuple(
              entity.look, [&] { write_position(json, entity.at, entity.offset); },
              table.number(entity.label),
              [&] {
                if (style.has_agents && entity.agent) json.value(*entity.agent);
              });
        });
  }
  if (!frame.lines.empty()) {
    json.list("lines", frame.lines, [&](const sim::Line& line) {
      json.tuple(line.look, [&] {
        write_position(json, line.from, line.from_offset);
        write_position(json, line.to, line.to_offset);
      });
    });
  }
  if (!frame.events.empty()) json.list("events", frame.events, text);
  if (last == nullptr || frame.activities != last->activities) {
    json.list("activities", frame.activities, text);
  }
  if (!frame.fired.empty()) json.members("fired", frame.fired);
  if (last == nullptr || frame.active != last->active) json.members("active", frame.active);
  style.numbers.write_frame_members(json, frame, last);
  json.close('}');
}

void write_frames(hsm::JsonWriter& json, const std::vector<sim::Frame>& frames,
                  const FrameStyle& style, TextTable& table) {
  style.numbers.write_episode_members(json);
  const sim::Frame* last = nullptr;
  json.list("frames", frames, [&](const sim::Frame& frame) {
    write_frame(json, frame, std::exchange(last, &frame), style, table);
  });
}

void write_agents(hsm::JsonWriter& json, const sim::Recording& recording, const FrameStyle& style,
                  TextTable& table) {
  std::vector<const sim::Rival*> rivals;
  const std::vector<std::string> names = sim::agent_names(recording);
  auto name = names.begin();
  json.list("agents", recording.agents, [&](const sim::RecordedAgent& agent) {
    json.open('{');
    json.members("name", *name++, "role", agent.role, "first", agent.first_frame);
    if (const sim::Rival* rival = agent.rival.get()) {
      if (std::ranges::count(rivals, rival) == 0) rivals.push_back(rival);
      json.members("rival", std::ranges::find(rivals, rival) - rivals.begin());
      const ReplayNumbers numbers(rival->palette, {rival->chart}, ShownSenses::read);
      write_frames(json, agent.frames, {numbers, style.form, false}, table);
    } else {
      write_frames(json, agent.frames, style, table);
    }
    json.close('}');
  });
  json.list("rivals", rivals, [&](const sim::Rival* rival) {
    json.object(
        "chart", [&] { write_chart(json, rival->chart); }, "palette",
        [&] { write_palette(json, rival->palette); });
  });
}

std::vector<std::uint32_t> runs_of_cells(const std::vector<std::uint32_t>& grid) {
  std::vector<std::uint32_t> runs;
  for (const std::uint32_t look : grid) {
    if (runs.empty() || runs[runs.size() - 2] != look) runs.insert(runs.end(), {look, 0});
    ++runs.back();
  }
  return runs;
}

}  // namespace

void write_episode(hsm::JsonWriter& json, std::uint32_t number, const sim::Recording& recording,
                   const sim::Palette& palette, const ReplayNumbers& numbers, Entities form) {
  json.open('{');
  json.members("number", number, "outcome", recording.outcome);
  json.members("score", static_cast<double>(recording.score) / palette.score_scale);
  json.list("looks", recording.looks, [&](const sim::Look& look) {
    json.object("name", look.name, "glyph", std::string(1, look.glyph), "colour", look.colour);
  });
  json.members("width", recording.width, "height", recording.height);
  json.members("grid", runs_of_cells(recording.grid));
  TextTable table;
  const FrameStyle style{numbers, form, recording.agents.size() > 1};
  write_frames(json, recording.frames, style, table);
  if (style.has_agents) write_agents(json, recording, style, table);
  json.members("texts", table.texts());
  json.close('}');
}

std::string plays_document(const sim::World& world, const hsm::Chart& chart, const Sample& sample,
                           Entities form) {
  // A table would take longer to build than these few episodes take to play.
  const hsm::Program program(sim::adopt(world.palette(), chart), hsm::Engine::reference);
  const ReplayNumbers numbers(world.palette(), {program.chart()}, ShownSenses::read);
  const auto record = [&](std::uint32_t number) {
    return evolve::record_test_episode(world, program, sample.test_seed, number);
  };
  sim::UsageCount count(chart);
  hsm::JsonWriter json;
  json.open('{');
  json.list("episodes", sample.replayed, [&](std::uint32_t number) {
    const sim::Recording recording = record(number);
    if (number < sample.counted) count.add(recording);
    if (recording.grid.empty() && recording.frames.size() < 2) return;
    write_episode(json, number, recording, world.palette(), numbers, form);
  });
  for (std::uint32_t number = 0; number < sample.counted; ++number) {
    if (std::ranges::count(sample.replayed, number) == 0) count.add(record(number));
  }
  const sim::Usage usage = std::move(count).finish();
  json.key("usage");
  json.object("episodes", usage.episodes, "states", usage.ticks, "transitions", usage.firings);
  json.close('}');
  return std::move(json).finish();
}

}  // namespace evochart::app
