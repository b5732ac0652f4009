// A Mermaid state diagram as it is written: boxes, their nesting, and arrows.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "hsm/formats/losses.hpp"
#include "hsm/formats/mermaid/text.hpp"

namespace evochart::hsm::mermaid {

using NodeId = std::uint32_t;

/// One of the parts that "--" cuts a block into. A block is the inside of "state Name { ... }".
struct Section {
  NodeId block = none;  // `none` at the top level
  std::uint32_t index = 0;

  friend auto operator<=>(Section, Section) = default;
};

enum class Shape : std::uint8_t { state, choice, fork, join, end };

struct Node {
  std::string id;
  std::string name;  // of its state
  Shape shape = Shape::state;
  Section section;
  /// Rises through the text, and orders siblings.
  std::size_t rank = 0;
  /// Set on an extra box that our writer drew in place of a state's own: that state's node.
  NodeId stands_for = none;
  Origin origin;

  bool is_bar() const { return shape == Shape::fork || shape == Shape::join; }
};

/// An arrow or, with no `to`, a description such as "Idle : do / stand". They share a list because
/// their order is the transitions' priority.
struct Statement {
  NodeId from = none;  // `none` for the start of `section`
  NodeId to = none;
  std::string text;  // unescaped
  Section section;
  Origin origin;
};

struct Diagram {
  std::vector<Node> nodes;
  std::vector<Statement> statements;
  /// The box that a comment of ours marks as the chart's root.
  NodeId root = none;
  Dialect dialect;
  Origin origin;
};

/// Reports the errors, notes and losses that come up while one file is read.
struct Problems {
  const std::string& file;
  Reading& reading;
  /// If there is one, it gathers all that is dropped or ignored.
  Losses* losses = nullptr;

  [[noreturn]] void refuse(Origin origin, std::string message) const;
  /// Refuses the file, or under `structure_only` notes that `what` was dropped.
  void drop(Origin origin, std::string_view what, std::string_view hint) const;
  void note(Origin origin, std::string_view message) const;
  /// For what Mermaid shows or keeps, and is no part of a chart.
  void ignore(Origin origin, std::string_view what) const;
};

/// The lines of a diagram that follow its "stateDiagram" line.
struct Body {
  std::string_view text;
  int header_line = 0;
};

/// Looks past front matter, directives and comments, and into Markdown's fenced blocks, of
/// which the reading picks one.
Body find_body(std::string_view text, const Problems& problems);

Diagram parse_diagram(Body body, const Problems& problems);

/// A diagram shows that it has numbers by declaring a named number, a tick length, or a sense that
/// it also compares.
Dialect dialect_shown_by(const Diagram& diagram, const std::string& file);

Chart read_body(Body body, const Problems& problems);

}  // namespace evochart::hsm::mermaid
