#include "app/terminal/tree.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/kinds.hpp"

namespace evochart::app {
namespace {

class TreeDrawer {
 public:
  TreeDrawer(const hsm::Chart& chart, const TreeMarks& marks, const Paint& paint)
      : chart_(chart), marks_(marks), paint_(paint) {}

  std::vector<std::string> run() && {
    draw(hsm::root, "", "");
    return std::move(lines_);
  }

 private:
  // `branch` leads to the state's own line, and `margin` to those below it.
  void draw(hsm::StateId id, const std::string& branch, const std::string& margin) {
    const hsm::State& state = chart_.state(id);
    const std::vector<hsm::StateId> children = chart_.children(id);
    add(branch, heading(id),
        marks_.difference != nullptr ? marks_.difference->states[id] : hsm::Mark::same,
        is_active(id));
    for (auto t = state.first_transition; t < state.end_transition && !marks_.states_only; ++t) {
      const bool fired = std::ranges::count(marks_.fired, t) > 0;
      add(margin + (children.empty() ? "  " : "│ "),
          paint_(hsm::write_transition(chart_, chart_.transition(t)), fired ? "7" : ""),
          marks_.difference != nullptr ? marks_.difference->transitions[t] : hsm::Mark::same,
          fired);
    }
    for (const hsm::StateId child : children) {
      const bool last = child == children.back();
      draw(child, margin + (last ? "└─ " : "├─ "), margin + (last ? "   " : "│  "));
    }
  }

  std::string heading(hsm::StateId id) const {
    const hsm::State& state = chart_.state(id);
    std::string text = paint_(hsm::state_caption(state), is_active(id) ? "1;7" : "1");
    if (state.kind != hsm::StateKind::normal) {
      text += " " + paint_(hsm::kind_name(state.kind), "35");
    }
    for (const std::string& detail : hsm::state_details(chart_, id)) {
      if (detail != hsm::kind_name(state.kind)) text += "  " + paint_(detail, "36");
    }
    if (!state.initial.empty() && !marks_.states_only) {
      std::vector<std::string> defaults;
      defaults.reserve(state.initial.size());
      for (const hsm::StateId target : state.initial) defaults.push_back(chart_.state(target).name);
      text += "  " + paint_(fmt::format("starts in {}", fmt::join(defaults, ", ")), "2");
    }
    return text;
  }

  bool is_active(hsm::StateId id) const {
    return std::ranges::any_of(
        marks_.active, [&](hsm::StateId leaf) { return leaf == id || chart_.contains(id, leaf); });
  }

  // The sign in the gutter says without colour what the colours say.
  void add(const std::string& lead, const std::string& text, hsm::Mark mark, bool running) {
    const std::string_view style = mark == hsm::Mark::added ? "1;32" : "1;33";
    std::string sign = running ? "*" : " ";
    std::string remark;
    if (mark != hsm::Mark::same) {
      sign = paint_(mark == hsm::Mark::added ? "+" : "~", style);
      remark = "  " + paint_(fmt::format("({})", hsm::mark_name(mark)), style);
    }
    lines_.push_back(sign + " " + paint_(lead, "2") + text + remark);
  }

  const hsm::Chart& chart_;
  const TreeMarks& marks_;
  const Paint& paint_;
  std::vector<std::string> lines_;
};

}  // namespace

std::vector<std::string> draw_tree(const hsm::Chart& chart, const TreeMarks& marks,
                                   const Paint& paint) {
  return TreeDrawer(chart, marks, paint).run();
}

}  // namespace evochart::app
