#include <algorithm>
#include <array>
#include <map>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/diagram.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm::mermaid {
namespace {

// Every transition may bring a fork, or a box that stands for its target.
constexpr std::size_t max_nodes = 2 * max_states + 2 * max_transitions;
constexpr auto style_words = std::to_array<std::string_view>(
    {"class", "classdef", "click", "direction", "hide", "scale", "style", "title"});

class DiagramParser {
 public:
  DiagramParser(Body body, const Problems& problems)
      : text_(body.text), origin_{body.header_line}, problems_(problems) {
    diagram_.origin = origin_;
  }

  Diagram run() && {
    while (next_line()) {
      if (take("%%{")) {
        ignore("a directive");
        skip_past("}%%", "directive");
      } else if (take("%%")) {
        if (take("evochart") && take(":")) {
          marks_.emplace_back(line_, origin_);
        } else {
          ignore("a comment");
        }
      } else if (line_.starts_with('#')) {
        ignore("a comment");
      } else {
        if (line_.find("%%") != std::string_view::npos) ignore("a comment");
        line_ = trimmed(line_.substr(0, line_.find("%%")));
        while (!line_.empty()) read_statement();
      }
    }
    if (open_.size() > 1) {
      problems_.refuse(open_.back().origin, "this '{' is never closed; add '}'");
    }
    for (const auto& [mark, origin] : marks_) read_mark(mark, origin);
    return std::move(diagram_);
  }

 private:
  struct OpenBlock {
    Section section;
    Origin origin;
  };

  void ignore(std::string_view what) const { problems_.ignore(origin_, what); }

  bool next_line() {
    if (text_.empty()) return false;
    line_ = trimmed(take_line(text_));
    ++origin_.line;
    return true;
  }

  void skip(std::size_t bytes) { line_ = trimmed(line_.substr(std::min(bytes, line_.size()))); }

  bool take(std::string_view symbol) {
    if (!line_.starts_with(symbol)) return false;
    skip(symbol.size());
    return true;
  }

  void skip_past(std::string_view closer, std::string_view what) {
    const Origin start = origin_;
    while (lower_case(line_).find(closer) == std::string::npos) {
      if (next_line()) continue;
      problems_.refuse(start, fmt::format("this {} is never closed; add '{}'", what, closer));
    }
    line_ = {};
  }

  std::string_view word() const {
    std::size_t end = 0;
    for (; end < line_.size(); ++end) {
      const std::string_view rest = line_.substr(end);
      if (blank_length(rest) > 0 || rest.starts_with("<<") || rest.starts_with("[[") ||
          std::string_view(":-{};\"").find(rest[0]) != std::string_view::npos) {
        break;
      }
    }
    return line_.substr(0, end);
  }

  void read_statement() {
    if (take(";")) return;
    if (take("}")) {
      if (open_.size() == 1) problems_.refuse(origin_, "this '}' closes nothing; remove it");
      open_.pop_back();
    } else if (!line_.starts_with("-->") && take("--")) {
      if (open_.size() == 1) {
        problems_.refuse(origin_, "'--' parts regions, and belongs inside 'state Name { }'");
      }
      while (take("-")) continue;
      ++open_.back().section.index;
    } else if (!read_keyword()) {
      read_arrow_or_description();
    }
  }

  // A keyword followed by an arrow, a colon or nothing is a state's name.
  bool read_keyword() {
    const std::string keyword = lower_case(word());
    const std::string_view rest = trimmed(line_.substr(keyword.size()));
    if (keyword == "acctitle" || keyword == "accdescr") {
      ignore("a text for screen readers");
      if (rest.starts_with('{')) skip_past("}", "description");
      line_ = {};
      return true;
    }
    if (rest.empty() || rest[0] == '-' || rest[0] == ':') return false;
    if (keyword == "state") {
      line_ = rest;
      read_declaration();
      return true;
    }
    if (keyword == "note") {
      ignore("a note");
      if (rest[0] != '"' && rest.find(':') == std::string_view::npos) skip_past("end note", "note");
    } else if (std::ranges::find(style_words, keyword) == style_words.end()) {
      return false;
    } else {
      ignore("styling");
    }
    line_ = {};
    return true;
  }

  bool take_as() { return lower_case(word()) == "as" && take(word()); }

  bool take_caption() {
    for (const auto& [open, close] :
         {std::pair<std::string_view, std::string_view>{"\"", "\""}, {"\u201C", "\u201D"}}) {
      if (!take(open)) continue;
      const std::size_t end = line_.find(close);
      if (end == std::string_view::npos) {
        problems_.refuse(origin_, fmt::format("this quote is never closed; add {}", close));
      }
      ignore("a caption");
      skip(end + close.size());
      return true;
    }
    return false;
  }

  void read_declaration() {
    if (take_caption() && !take_as()) {
      problems_.refuse(origin_, "expected 'as' and an id, as in: state \"Long name\" as id");
    }
    const NodeId id = take_node(Shape::state);
    if (take_as() && !take_caption()) {
      problems_.refuse(origin_, "the quoted name comes first, as in: state \"Long name\" as id");
    }
    if (take("<<") || take("[[")) read_shape(id);
    if (take(":")) add_statement(id, none);
    if (line_.empty() && trimmed_start().starts_with('{')) {
      while (line_.empty()) next_line();
    }
    if (take("{")) {
      if (open_.size() > max_depth + 1) too_deep();
      open_.push_back({{id}, origin_});
    } else {
      finish_statement();
    }
  }

  std::string_view trimmed_start() const {
    return text_.substr(std::min(text_.find_first_not_of(" \t\n"), text_.size()));
  }

  void read_shape(NodeId id) {
    const std::size_t end = std::min(line_.find_first_of(">]"), line_.size());
    const std::string shape = lower_case(trimmed(line_.substr(0, end)));
    skip(end + 2);
    if (shape == "choice" || shape == "join") ignore("the shape of a " + shape);
    if (shape == "choice") {
      diagram_.nodes[id].shape = Shape::choice;
    } else if (shape == "fork" || shape == "join") {
      diagram_.nodes[id].shape = shape == "fork" ? Shape::fork : Shape::join;
    } else {
      problems_.drop(origin_, fmt::format("the mark <<{}>>", shape), "use choice, fork or join");
    }
  }

  void read_arrow_or_description() {
    const bool start = take("[*]");
    const NodeId from = start ? none : take_node(Shape::state);
    if (take("-->")) {
      const NodeId to = take_node(take("[*]") ? Shape::end : Shape::state);
      if (take(":")) {
        add_statement(from, to);
        return;
      }
      diagram_.statements.push_back({from, to, "", open_.back().section, origin_});
    } else if (!start && take(":")) {
      add_statement(from, none);
    }
    finish_statement();
  }

  void add_statement(NodeId from, NodeId to) {
    diagram_.statements.push_back({from, to, unescape(line_), open_.back().section, origin_});
    line_ = {};
  }

  void finish_statement() {
    if (line_.empty() || line_[0] == ';' || line_[0] == '}') return;
    problems_.refuse(origin_,
                     "expected '-->', ':' or the end of the line; an id is one word without '-', "
                     "and a longer name is given as: state \"Long name\" as id");
  }

  NodeId take_node(Shape shape) {
    const Section section = open_.back().section;
    // No id has a blank in it, so an end's key is its own.
    std::string id = fmt::format("end {} {}", section.block, section.index);
    if (shape != Shape::end) {
      id = word();
      if (id.empty()) problems_.refuse(origin_, "expected a state's id, as in: Idle --> Hunt");
      skip(id.size());
    }
    if (take(":::")) {
      ignore("styling");
      skip(word().size());
      while (!line_.starts_with("--") && take("-")) skip(word().size());
    }
    const auto [place, fresh] = ids_.try_emplace(id, static_cast<NodeId>(diagram_.nodes.size()));
    if (fresh) {
      if (ids_.size() > max_nodes) {
        problems_.refuse(origin_, fmt::format("a chart may have at most {} states", max_states));
      }
      diagram_.nodes.push_back({id, id, shape, section, ++rank_, none, origin_});
    } else {
      move_into(section, place->second);
    }
    return place->second;
  }

  // Mermaid draws a state in the last block that mentions it. A mention further out than the state
  // already is, or from within it, only refers to it.
  void move_into(Section section, NodeId id) {
    Node& node = diagram_.nodes[id];
    if (lies_in(node.section.block, section.block) || lies_in(section.block, id)) return;
    node.section = section;
    node.rank = ++rank_;
  }

  bool lies_in(NodeId inner, NodeId outer) const {
    for (std::uint32_t depth = 0; inner != outer && inner != none; ++depth) {
      if (depth > max_depth) too_deep();
      inner = diagram_.nodes[inner].section.block;
    }
    return inner == outer;
  }

  [[noreturn]] void too_deep() const {
    problems_.refuse(origin_, fmt::format("states may nest at most {} deep", max_depth));
  }

  // A mark on a box, other than the root, that has since been deleted is harmless.
  void read_mark(std::string_view mark, Origin origin) {
    Scanner scanner(mark, {problems_.file, origin.line});
    if (Scanner ahead = scanner; ahead.take_word("uses") && ahead.take_word("numbers")) {
      diagram_.dialect.has_numbers = diagram_.dialect.has_seconds = true;
      return;
    }
    const auto box = ids_.find(scanner.name("a state's id"));
    const bool is = scanner.take_word("is");
    if (is && scanner.take_word("the") && scanner.take_word("root")) {
      if (box == ids_.end()) scanner.fail("no state has the root's id; rename it here too");
      diagram_.root = box->second;
      diagram_.dialect.is_ours = true;
      return;
    }
    if (is ? !scanner.take_word("named")
           : !scanner.take_word("stands") || !scanner.take_word("for")) {
      scanner.expected("'is the root', 'is named' or 'stands for'");
    }
    if (box == ids_.end()) return;
    Node& node = diagram_.nodes[box->second];
    if (is) {
      const std::string name = unescape(scanner.rest());
      node.name = Scanner(name, {problems_.file, origin.line}).name("a name");
    } else {
      const std::string id = scanner.name("a state's id");
      const auto other = ids_.find(id);
      if (other == ids_.end()) scanner.fail(fmt::format("no state has the id '{}'", id));
      node.stands_for = other->second;
    }
  }

  std::string_view text_;  // the lines still to come
  std::string_view line_;  // what is left of this one
  Origin origin_;
  const Problems& problems_;
  Diagram diagram_;
  std::map<std::string, NodeId> ids_;
  std::vector<OpenBlock> open_{1};
  std::vector<std::pair<std::string_view, Origin>> marks_;
  std::size_t rank_ = 0;
};

}  // namespace

Diagram parse_diagram(Body body, const Problems& problems) {
  return DiagramParser(body, problems).run();
}

}  // namespace evochart::hsm::mermaid
