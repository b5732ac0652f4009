#include "hsm/formats/svg/svg.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>

#include <fmt/format.h>

#include "hsm/formats/svg/label.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::hsm {
namespace {

using svg::column_width;
using svg::Label;
using svg::row_height;

// In pixels.
constexpr int inset = 12;   // from a box's side to what it holds
constexpr int padding = 5;  // from its top or bottom
constexpr int box_gap = 7;  // above a box
constexpr int lane_width = 11;
constexpr int bend = 6;  // the radius of an arrow's corners

constexpr std::string_view ink = "#1f2933";
constexpr std::string_view faint_ink = "#616e7c";

struct Colours {
  std::string_view line;
  std::string_view fill;
};

constexpr Colours plain_colours = {"#616e7c", "#ffffff"};
// A state that arrows lead to shares its colour with them.
constexpr auto target_colours = std::to_array<Colours>({{"#1d63b8", "#eef5fd"},
                                                        {"#b85209", "#fef4ea"},
                                                        {"#1a7a45", "#edf8f1"},
                                                        {"#8a3fb5", "#f8f0fc"},
                                                        {"#c02b4e", "#fdf0f3"},
                                                        {"#0b7580", "#eaf7f8"},
                                                        {"#7d6608", "#faf7e6"}});

// Every row of text has a height of its own, so no two arrows that lead apart share a level
// stretch. Those that lead to one state share a lane. An x counts from the root's text.
class SvgWriter {
 public:
  explicit SvgWriter(const Chart& chart) : chart_(chart), boxes_(chart.states().size()) {
    for (StateId id = 0; id < boxes_.size(); ++id) {
      for (const Transition& transition : chart.transitions_of(id)) expect(transition.targets);
      if (has_default_row(id)) expect(chart.state(id).initial);
    }
    std::size_t count = 0;
    for (const auto& [target, lane] : lanes_) {
      boxes_[target].colours = target_colours[count++ % target_colours.size()];
    }
  }

  std::string run() && {
    add_state(root);
    const int lanes = assign_lanes();
    const int left = lanes == 0 ? -inset : lane_x(lanes - 1) - inset;
    std::string shapes;
    for (StateId id = 0; id < boxes_.size(); ++id) {
      shapes += box(id, id == root ? left : text_x(id) - inset);
    }
    for (const auto& [target, lane] : lanes_) shapes += arrows(target, lane);
    return fmt::format(
        R"(<svg xmlns="http://www.w3.org/2000/svg" width="{1}" height="{2}" )"
        R"(viewBox="{0} -1 {1} {2}" style="max-width:100%;height:auto" font-size="13" )"
        R"(font-family="Menlo,'DejaVu Sans Mono',Consolas,monospace" fill="{3}">)"
        "\n{4}{5}</svg>\n",
        left - 1, right_ - left + 2, y_ + 2, ink, shapes, texts_);
  }

 private:
  struct Box {
    int top = 0;
    int bottom = 0;
    Colours colours = plain_colours;
  };
  struct Tail {
    int x = 0;
    int y = 0;
  };
  struct Lane {
    std::vector<Tail> tails;  // from the top down
    int place = 0;            // 0 is nearest to the boxes
  };

  int text_x(StateId id) const { return static_cast<int>(chart_.state(id).depth) * inset; }
  int name_y(StateId id) const { return boxes_[id].top + padding + row_height / 2; }
  static int lane_x(int place) { return -2 * inset - place * lane_width; }

  void expect(const std::vector<StateId>& targets) {
    for (const StateId target : targets) lanes_.try_emplace(target);
  }

  // Otherwise a dot by the child's name says it all.
  bool has_default_row(StateId id) const {
    const State& state = chart_.state(id);
    return !state.initial.empty() && (!state.initial_actions.empty() || state.initial.size() > 1 ||
                                      chart_.state(state.initial[0]).parent != id);
  }

  // Adds text to the current row of the state, and returns the x at which more may follow.
  int add_text(StateId id, int x, std::string_view text, std::string_view colour,
               bool bold = false) {
    const Label label(text);
    texts_ +=
        label.element(x, y_ + row_height / 2,
                      fmt::format("{}{}", colour == ink ? "" : fmt::format(R"( fill="{}")", colour),
                                  bold ? R"( font-weight="bold")" : ""));
    y_ += label.extra_height();
    right_ = std::max(right_, x + label.width() + text_x(id) + inset);
    return x + label.last_width() + column_width;
  }

  void add_row(StateId id, std::string_view rank, std::string_view caption,
               const std::vector<StateId>& targets, int caption_width = 0) {
    int x = text_x(id);
    for (const StateId target : targets)
      lanes_[target].tails.push_back({x - 5, y_ + row_height / 2});
    if (!rank.empty()) x = add_text(id, x, rank, faint_ink);
    if (!caption.empty()) x = std::max(add_text(id, x, caption, ink), x + caption_width);
    for (const StateId target : targets) {
      const std::string_view colour = boxes_[target].colours.line;
      x = add_text(id, x, target == targets.front() ? "→" : "&", colour);
      x = add_text(id, x, state_caption(chart_.state(target)), colour);
    }
    y_ += row_height;
  }

  void add_heading(StateId id) {
    const State& state = chart_.state(id);
    int x = text_x(id);
    if (id != root && chart_.state(state.parent).initial == std::vector{id}) {
      texts_ += fmt::format("<circle cx=\"{}\" cy=\"{}\" r=\"4\"/>\n", x + 4, name_y(id));
      x += 2 * column_width;
    }
    const Colours& colours = boxes_[id].colours;
    x = add_text(id, x, state_caption(state), lanes_.contains(id) ? colours.line : ink, true);
    const std::string kind = "(" + kind_name(state.kind) + ")";
    if (state.kind != StateKind::normal) add_text(id, x, kind, faint_ink);
    y_ += row_height;
    for (const std::string& detail : state_details(chart_, id)) {
      if (detail == kind) continue;
      add_text(id, text_x(id), detail, detail.starts_with("do / ") ? ink : faint_ink);
      y_ += row_height;
    }
  }

  // They are numbered if there are several, and their targets stand in a column.
  void add_transitions(StateId id) {
    const std::span<const Transition> transitions = chart_.transitions_of(id);
    int widest = 0;
    for (const Transition& each : transitions) {
      if (each.targets.empty()) continue;
      widest = std::max(widest, Label(transition_caption(chart_, each)).last_width());
    }
    const std::size_t digits = std::to_string(transitions.size()).size();
    for (std::size_t i = 0; i < transitions.size(); ++i) {
      add_row(id, transitions.size() > 1 ? fmt::format("{:0{}}", i + 1, digits) : "",
              transition_caption(chart_, transitions[i]), transitions[i].targets,
              widest + column_width);
    }
  }

  void add_state(StateId id) {
    const State& state = chart_.state(id);
    boxes_[id].top = y_;
    y_ += padding;
    add_heading(id);
    if (has_default_row(id)) add_row(id, "init", default_caption(state), state.initial);
    add_transitions(id);
    for (const StateId child : chart_.children(id)) {
      y_ += box_gap;
      add_state(child);
    }
    y_ += chart_.is_leaf(id) ? padding : inset;
    boxes_[id].bottom = y_;
  }

  // Short lanes lie nearest, where they cross least, and those that do not overlap share a place.
  // Returns the number of places.
  int assign_lanes() {
    std::vector<std::tuple<int, int, StateId>> spans;  // length, top and target
    for (const auto& [target, lane] : lanes_) {
      const int top = std::min(lane.tails.front().y, name_y(target));
      spans.emplace_back(std::max(lane.tails.back().y, name_y(target)) - top, top, target);
    }
    std::ranges::sort(spans);
    std::vector<std::map<int, int>> taken;  // by place: the top of each lane, by its bottom
    for (const auto& [length, top, target] : spans) {
      std::size_t place = 0;
      for (; place < taken.size(); ++place) {
        const auto below = taken[place].lower_bound(top);
        if (below == taken[place].end() || below->second > top + length) break;
      }
      if (place == taken.size()) taken.emplace_back();
      taken[place][top + length] = top;
      lanes_[target].place = static_cast<int>(place);
    }
    return static_cast<int>(taken.size());
  }

  std::string box(StateId id, int left) const {
    const State& state = chart_.state(id);
    const Box& placed = boxes_[id];
    const bool is_region =
        id != root && !state.is_history() && chart_.state(state.parent).kind == StateKind::parallel;
    const auto outline = [&](int within) {
      return fmt::format(
          R"(<rect x="{}" y="{}" width="{}" height="{}" rx="{}" fill="{}" stroke="{}"{}/>)"
          "\n",
          left + within, placed.top + within, right_ - text_x(id) - left - 2 * within,
          placed.bottom - placed.top - 2 * within, state.is_history() ? 14 : 7 - within,
          placed.colours.fill, placed.colours.line, is_region ? R"( stroke-dasharray="5 3")" : "");
    };
    return outline(0) + (state.kind == StateKind::final ? outline(3) : "");
  }

  // The root's box holds the lanes, so its arrows end at its name.
  std::string arrows(StateId target, const Lane& lane) const {
    const std::string_view colour = boxes_[target].colours.line;
    const int tip = target == root ? -4 : text_x(target) - inset;
    const int x = lane_x(lane.place);
    const int y = name_y(target);
    std::string text =
        fmt::format("<g fill=\"none\" stroke=\"{}\" stroke-width=\"1.5\">\n", colour);
    for (const Tail& tail : lane.tails) {
      const int turn = tail.y < y ? bend : -bend;
      text += fmt::format("<path d=\"M{} {}H{}q-{} 0 -{} {}V{}q0 {} {} {}H{}\"/>\n", tail.x, tail.y,
                          x + bend, bend, bend, turn, y - turn, turn, bend, turn, tip - 6);
    }
    return text + fmt::format("</g>\n<polygon points=\"{0},{1} {2},{3} {2},{4}\" fill=\"{5}\"/>\n",
                              tip, y, tip - 8, y - 4, y + 4, colour);
  }

  const Chart& chart_;
  std::vector<Box> boxes_;
  std::map<StateId, Lane> lanes_;  // by target
  std::string texts_;
  int y_ = 0;      // the top of the current row
  int right_ = 0;  // of the root's box
};

}  // namespace

std::string write_svg(const Chart& chart) { return SvgWriter(chart).run(); }

}  // namespace evochart::hsm
