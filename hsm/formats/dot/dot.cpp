#include "hsm/formats/dot/dot.hpp"

#include <fmt/format.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

// Graphviz reads backslashes and HTML entities in labels. It refuses a string of over 16 KiB and a
// node wider than 65,535 points, so long lines are broken and their pieces joined by "+".
std::string dot_string(std::string_view text) {
  constexpr std::size_t longest_line = 1000;
  constexpr std::size_t longest_piece = 8000;
  std::string result = "\"";
  std::size_t line_start = 0;
  std::size_t piece_start = 0;
  for (const char c : text) {
    if (!is_continuation(c) && result.size() - piece_start > longest_piece) {
      result += "\" + \"";
      piece_start = result.size();
    }
    if (c == '\n' || (!is_continuation(c) && result.size() - line_start > longest_line)) {
      result += "\\n";
      line_start = result.size();
    }
    if (c == '"' || c == '\\') result += '\\';
    if (c != '\n') result += c;
    if (c == '&') result += "amp;";
  }
  return result + '"';
}

// Edges join nodes, not clusters, so each cluster holds a node for its state. It is hidden unless
// an arrow joins the state to itself or to something inside it, which cannot end on the border.
class DotWriter {
 public:
  explicit DotWriter(const Chart& chart) : chart_(chart), shown_(chart.states().size()) {
    for (const Transition& transition : chart.transitions()) {
      for (const StateId target : transition.targets) {
        if (encloses(chart_, transition.source, target)) shown_[transition.source] = true;
        if (encloses(chart_, target, transition.source)) shown_[target] = true;
      }
    }
  }

  std::string run() && {
    text_ =
        "digraph chart {\n"
        "  graph [compound=true, newrank=true, nodesep=0.4, fontname=Helvetica, fontsize=12];\n"
        "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=12];\n"
        "  edge [fontname=Helvetica, fontsize=10, arrowsize=0.7];\n";
    write_state(root);
    for (StateId id = 0; id < chart_.states().size(); ++id) write_arrows(id);
    return std::move(text_) + "}\n";
  }

 private:
  void line(std::uint32_t depth, std::string_view content) {
    text_.append(std::size_t{2} * (depth + 1), ' ').append(content) += '\n';
  }

  std::string label_of(StateId id) const {
    std::string label = state_caption(chart_.state(id));
    for (const std::string& detail : state_details(chart_, id)) label += '\n' + detail;
    for (const Transition& transition : chart_.transitions_of(id)) {
      if (transition.targets.empty()) label += '\n' + transition_caption(chart_, transition);
    }
    return dot_string(label);
  }

  void write_state(StateId id) {
    const State& state = chart_.state(id);
    const bool region =
        id != root && !state.is_history() && chart_.state(state.parent).kind == StateKind::parallel;
    if (chart_.is_leaf(id)) {
      line(state.depth, fmt::format("s{} [label={}{}{}{}];", id, label_of(id),
                                    region ? ", style=\"rounded,dashed\"" : "",
                                    state.kind == StateKind::final ? ", peripheries=2" : "",
                                    state.is_history() ? ", shape=ellipse" : ""));
      return;
    }
    const std::uint32_t inside = state.depth + 1;
    line(state.depth, fmt::format("subgraph cluster_{} {{", id));
    line(inside, fmt::format("graph [label={}, style=\"rounded,{}\"];", label_of(id),
                             region ? "dashed" : "solid"));
    if (shown_[id]) {
      line(inside, fmt::format("s{} [label={}, style=\"rounded,dotted\"];", id,
                               dot_string("(" + state_caption(state) + ")")));
    } else {
      line(inside, fmt::format("s{} [shape=point, style=invis];", id));
    }
    if (chart_.is_compound(id)) {
      line(inside, fmt::format("d{} [shape=point, style=filled, width=0.12];", id));
    }
    for (const StateId child : chart_.children(id)) write_state(child);
    line(state.depth, "}");
  }

  void write_arrows(StateId id) {
    const State& state = chart_.state(id);
    const std::string node = fmt::format("s{}", id);
    for (const StateId target : state.initial) {
      write_edge(state.is_history() ? node : fmt::format("d{}", id), id, target,
                 default_caption(state), state.is_history() ? ", style=dashed" : "");
    }
    for (const Transition& transition : chart_.transitions_of(id)) {
      const std::string caption = transition_caption(chart_, transition);
      for (const StateId target : transition.targets) {
        std::string more = transition.targets.size() > 1 ? ", arrowhead=normalnormal" : "";
        if (!chart_.is_leaf(id) && !encloses(chart_, id, target)) {
          more += fmt::format(", ltail=cluster_{}", id);
        }
        write_edge(node, id, target, caption, more);
      }
    }
  }

  void write_edge(std::string_view tail, StateId source, StateId target, std::string_view caption,
                  std::string_view more) {
    const bool to_border = !chart_.is_leaf(target) && !encloses(chart_, target, source);
    // The default's dot is at the top of its cluster, which keeps the arrow's label outside.
    const char head = to_border && chart_.is_compound(target) ? 'd' : 's';
    line(0, fmt::format("{} -> {}{} [label={}{}{}];", tail, head, target, dot_string(caption), more,
                        to_border ? fmt::format(", lhead=cluster_{}", target) : ""));
  }

  const Chart& chart_;
  std::vector<bool> shown_;
  std::string text_;
};

}  // namespace

std::string write_dot(const Chart& chart) { return DotWriter(chart).run(); }

}  // namespace evochart::hsm
