#include "app/terminal/scene.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/terminal/tree.hpp"
#include "hsm/build/terms.hpp"
#include "hsm/build/visit.hpp"

namespace evochart::app {
namespace {

constexpr int panel_columns = 44;
constexpr std::size_t logged_ticks = 4;

// The cells that are shown. A cell is two columns wide where there is room, and so about square.
struct Window {
  sim::Point corner;
  int width = 0;
  int height = 0;
  int cell_columns = 1;
};

// Centres on all the entities if they fit, else on the last, which is drawn on top.
int window_start(const sim::Frame& frame, int sim::Point::*axis, int shown, int size) {
  if (frame.entities.empty()) return 0;
  const int focus = frame.entities.back().at.*axis;
  int low = focus;
  int high = focus;
  for (std::size_t i = frame.entities.size(); i-- > 0;) {
    const int at = frame.entities[i].at.*axis;
    if (std::max(high, at) - std::min(low, at) >= shown) break;
    low = std::min(low, at);
    high = std::max(high, at);
  }
  return std::clamp((low + high + 1 - shown) / 2, 0, size - shown);
}

Window window_on(const sim::Recording& recording, const sim::Frame& frame, Extent room) {
  Window window{.width = std::clamp(room.columns, 0, recording.width),
                .height = std::clamp(room.rows, 0, recording.height),
                .cell_columns = 2 * recording.width <= room.columns ? 2 : 1};
  window.corner = {window_start(frame, &sim::Point::x, window.width, recording.width),
                   window_start(frame, &sim::Point::y, window.height, recording.height)};
  return window;
}

std::string sense_in_words(const sim::Sense& sense, double value) {
  const bool is_plain = hsm::is_whole(value) && std::abs(value) <= hsm::max_number;
  return is_plain ? fmt::format("{} = {}", sense.name, static_cast<std::int64_t>(value))
                  : fmt::format("{} = {:.6g}", sense.name, value);
}

// As many to a line as fit.
void add_senses(std::span<const sim::Sense> senses, const sim::Frame& frame, const Paint& paint,
                std::vector<std::string>& lines) {
  std::string line;
  for (std::size_t at = 0; at < frame.senses.size(); ++at) {
    const std::string entry = "  " + sense_in_words(senses[at], frame.senses[at]);
    if (!line.empty() && line.size() + entry.size() >= panel_columns) {
      lines.push_back(paint(std::exchange(line, {})));
    }
    line += entry;
  }
  if (!line.empty()) lines.push_back(paint(line));
}

// Those that the conditions of the frame's transitions read, as they were when each fired.
std::vector<std::string> senses_that_fired(const Replay& replay, const sim::Frame& frame) {
  std::vector<std::string> found;
  for (std::size_t fired = 0; fired < frame.senses_when_fired.size(); ++fired) {
    const std::optional<hsm::Expression>& guard = replay.chart.transition(frame.fired[fired]).guard;
    if (!guard) continue;
    hsm::for_each_term(*guard, [&](const hsm::Expression& term) {
      if (term.kind != hsm::Expression::Kind::sense) return;
      const auto sense = std::ranges::find(replay.senses, term.name, &sim::Sense::name);
      const auto at = static_cast<std::size_t>(sense - replay.senses.begin());
      std::string entry = sense_in_words(*sense, frame.senses_when_fired[fired][at]);
      if (std::ranges::count(found, entry) == 0) found.push_back(std::move(entry));
    });
  }
  return found;
}

std::vector<std::string> draw_panel(const Replay& replay, std::size_t tick, int rows,
                                    const Paint& paint) {
  const auto& [recording, chart, senses] = replay;
  const sim::Frame& frame = recording.frames[tick];
  std::vector<std::string> lines;
  for (const sim::Entity& entity : frame.entities) {
    if (entity.label.empty()) continue;
    const sim::Look& look = recording.looks[entity.look];
    lines.push_back(fmt::format("  {} {}",
                                paint({&look.glyph, 1}, "1;" + style_of_colour(look.colour)),
                                paint(look.name + "  " + entity.label)));
  }
  add_senses(senses, frame, paint, lines);
  lines.emplace_back();
  const std::size_t whole = lines.size() + chart.states().size() + chart.transitions().size();
  const TreeMarks marks{.active = frame.active,
                        .fired = frame.fired,
                        .states_only = static_cast<int>(whole + 1 + logged_ticks) > rows};
  for (std::string& line : draw_tree(chart, marks, paint)) lines.push_back(std::move(line));
  lines.emplace_back();
  const std::size_t log_start = lines.size();
  for (std::size_t past = tick + 1; past-- > 0 && lines.size() < log_start + logged_ticks;) {
    const std::string line = log_line(replay, past);
    if (!line.empty()) lines.push_back(paint(line, past == tick ? "1" : "2"));
  }
  return lines;
}

}  // namespace

std::vector<std::string> draw_map(const sim::Recording& recording, const sim::Frame& frame,
                                  Extent room, const Paint& paint) {
  const Window window = window_on(recording, frame, room);
  std::vector<std::vector<std::string>> cells(
      static_cast<std::size_t>(window.height),
      std::vector<std::string>(static_cast<std::size_t>(window.width)));
  // The grid is left in the terminal's own colours, which are right on a dark or a light ground.
  const auto put = [&](sim::Point at, std::uint32_t look_id, bool is_grid) {
    const int x = at.x - window.corner.x;
    const int y = at.y - window.corner.y;
    if (x < 0 || y < 0 || x >= window.width || y >= window.height) return;
    const sim::Look& look = recording.looks[look_id];
    cells[static_cast<std::size_t>(y)][static_cast<std::size_t>(x)] =
        paint({&look.glyph, 1}, is_grid ? "2" : "1;" + style_of_colour(look.colour));
  };
  for (int y = window.corner.y; y < window.corner.y + window.height; ++y) {
    for (int x = window.corner.x; x < window.corner.x + window.width; ++x) {
      const int cell = y * recording.width + x;
      put({x, y}, recording.grid[static_cast<std::size_t>(cell)], true);
    }
  }
  for (const sim::Line& line : frame.lines) {
    const sim::Point from = line.from;
    const sim::Point to = line.to;
    const int steps = std::max(std::abs(to.x - from.x), std::abs(to.y - from.y));
    for (int step = 1; step < steps; ++step) {
      const auto between = [&](int a, int b) {
        return static_cast<int>(std::lround(std::lerp(a, b, static_cast<double>(step) / steps)));
      };
      put({between(from.x, to.x), between(from.y, to.y)}, line.look, false);
    }
  }
  for (const sim::Entity& entity : frame.entities) put(entity.at, entity.look, false);

  std::vector<std::string> lines;
  const std::string_view gap = window.cell_columns == 2 ? " " : "";
  lines.reserve(cells.size());
  for (const auto& row : cells) lines.push_back(fmt::format("{}{}", fmt::join(row, gap), gap));
  return lines;
}

std::vector<std::string> draw_scene(const Replay& replay, std::size_t tick, Extent room,
                                    const Paint& paint) {
  const sim::Recording& recording = replay.recording;
  const Extent map_room{std::max(room.columns / 2, room.columns - panel_columns), room.rows};
  const Window window = window_on(recording, recording.frames[tick], map_room);
  std::vector<std::string> lines = draw_map(recording, recording.frames[tick], map_room, paint);
  const std::vector<std::string> panel = draw_panel(replay, tick, room.rows, paint);
  const int map_columns = window.width * window.cell_columns;
  for (std::size_t row = 0; row < panel.size() && static_cast<int>(row) < room.rows; ++row) {
    if (row == lines.size()) lines.emplace_back(static_cast<std::size_t>(map_columns), ' ');
    lines[row] += " " + panel[row];
  }
  return lines;
}

std::string log_line(const Replay& replay, std::size_t tick) {
  const hsm::Chart& chart = replay.chart;
  const sim::Frame& frame = replay.recording.frames[tick];
  std::vector<std::string> causes = frame.events;
  const bool was_out = tick == 0 || replay.recording.frames[tick - 1].active.empty();
  const bool starts =
      replay.recording.agents.empty() ? tick == 0 : was_out && !frame.active.empty();
  if (starts) causes.emplace_back("start");
  const auto is_when_rule = [&](hsm::TransitionId id) { return chart.transition(id).when; };
  if (std::ranges::any_of(frame.fired, is_when_rule)) causes.insert(causes.begin(), "when");
  for (const hsm::TransitionId id : frame.fired) {
    const hsm::Tick after = chart.transition(id).after;
    if (after > 0) causes.insert(causes.begin(), fmt::format("after {}", after));
  }
  if (causes.empty()) return {};
  std::string line = fmt::format("{:5}  {}", tick, fmt::join(causes, ", "));
  if (const std::vector<std::string> senses = senses_that_fired(replay, frame); !senses.empty()) {
    line += fmt::format("; {}", fmt::join(senses, ", "));
  }
  if (!starts && frame.fired.empty()) return line;
  std::vector<std::string> active;
  active.reserve(frame.active.size());
  for (const hsm::StateId id : frame.active) active.push_back(chart.state(id).name);
  line += fmt::format(" -> {}", fmt::join(active, ", "));
  if (!frame.activities.empty()) line += fmt::format(" ({})", fmt::join(frame.activities, ", "));
  return line;
}

}  // namespace evochart::app
