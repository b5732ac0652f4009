#include "hsm/formats/python/layout.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/error.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm::code {
namespace {

constexpr std::size_t python_indent = 4;
// Python's own limits are 99 and 200, but its parser may run out of stack before the second.
constexpr std::size_t deepest_block = 99;
constexpr std::size_t deepest_bracket = 150;

// A piece of code, as seen from outside its brackets and strings.
struct Outline {
  std::string bare;             // up to any comment, with '_' for each character inside
  std::size_t longest_at = 0;   // where the longest pair of brackets opens
  std::size_t longest_end = 0;  // and closes
  std::size_t depth = 0;
};

Outline outline_of(std::string_view code) {
  Outline outline;
  std::size_t depth = 0;
  std::size_t opened = 0;
  bool quoted = false;
  for (std::size_t i = 0; i < code.size() && (quoted || code[i] != '#'); ++i) {
    const char c = code[i];
    outline.bare += quoted || depth > 0 ? '_' : c;
    if (c == '"') quoted = !quoted;
    if (quoted && c == '\\') outline.bare += code.substr(++i, 1);
    if (quoted) continue;
    if ((c == '(' || c == '[' || c == '{') && depth++ == 0) opened = i;
    outline.depth = std::max(outline.depth, depth);
    const bool closes = (c == ')' || c == ']' || c == '}') && depth > 0 && --depth == 0;
    if (closes && i - opened > outline.longest_end - outline.longest_at) {
      outline.longest_at = opened;
      outline.longest_end = i;
    }
  }
  return outline;
}

// The spaces before the operators that bind least, or after the commas.
std::vector<std::size_t> weakest_joints(std::string_view bare) {
  static constexpr auto joints = std::to_array<std::string_view>(
      {", ", " else ", " if ", " or ", " and ", " == ", " != ", " <", " >", " + ", " - ", " * "});
  std::vector<std::size_t> places;
  for (const std::string_view joint : joints) {
    for (std::size_t at = 0; (at = bare.find(joint, at)) != std::string_view::npos; ++at) {
      places.push_back(at + joint.find(' '));
    }
    if (!places.empty()) break;
  }
  return places;
}

class PythonLayout {
 public:
  explicit PythonLayout(std::size_t columns) : columns_(columns) {}

  std::string run(std::string_view code) && {
    while (!code.empty()) add_line(take_line(code));
    return std::move(text_);
  }

 private:
  bool fits(std::size_t margin, std::string_view code) const {
    return margin + code.size() <= columns_;
  }
  void put(std::size_t margin, std::string_view code) {
    text_.append(margin, ' ').append(code) += '\n';
  }

  void add_line(std::string_view line) {
    const std::size_t margin = std::min(line.find_first_not_of(' '), line.size());
    line.remove_prefix(margin);
    const Outline outline = outline_of(line);
    if (margin > deepest_block * python_indent || outline.depth > deepest_bracket) {
      throw InputError("this chart nests branches or expressions more deeply than Python can read");
    }
    const std::string_view code = trimmed(line.substr(0, outline.bare.size()));
    const std::string_view comment = line.substr(outline.bare.size());
    if (fits(margin, line) && !is_directive(comment)) return put(margin, line);
    if (!comment.empty()) add_comment(margin, comment.substr(2));
    if (!code.empty()) add_statement(margin, code);
  }

  // Tools obey a comment such as "# type: int", which a chart's name could spell.
  static bool is_directive(std::string_view comment) {
    comment.remove_prefix(std::min(comment.find_first_not_of("# "), comment.size()));
    const auto end = std::ranges::find_if_not(comment, is_alphanumeric);
    return end != comment.end() && *end == ':';
  }

  void add_comment(std::size_t margin, std::string_view words) {
    while (!words.empty()) {
      std::size_t end = words.size();
      if (!fits(margin + 2, words) && margin + 2 < columns_) {
        end = words.rfind(' ', columns_ - margin - 2);
        if (end == std::string_view::npos) end = std::min(words.find(' '), words.size());
      }
      const std::string_view piece = trimmed(words.substr(0, end));
      put(margin, fmt::format(fmt::runtime(is_directive(piece) ? "# '{}'" : "# {}"), piece));
      words = trimmed(words.substr(end));
    }
  }

  // A condition or a result gains brackets, since only there may a line be broken.
  void add_statement(std::size_t margin, std::string_view code) {
    const bool is_test = code.starts_with("if ") || code.starts_with("elif ");
    if (fits(margin, code) || (!is_test && !code.starts_with("return "))) {
      return open_brackets(margin, code);
    }
    const std::size_t start = code.find(' ') + 1;
    const std::string_view value = code.substr(start, code.size() - start - (is_test ? 1 : 0));
    if (weakest_joints(outline_of(value).bare).empty()) return open_brackets(margin, code);
    put(margin, std::string(code.substr(0, start)) + "(");
    add_bracketed(margin + python_indent, value);
    put(margin, is_test ? "):" : ")");
  }

  void open_brackets(std::size_t margin, std::string_view code) {
    if (fits(margin, code) || margin > columns_ / 2) return put(margin, code);
    const Outline outline = outline_of(code);
    const std::size_t inside = outline.longest_at + 1;
    if (outline.longest_end <= inside) return put(margin, code);
    put(margin, code.substr(0, inside));
    add_bracketed(margin + python_indent, code.substr(inside, outline.longest_end - inside));
    put(margin, code.substr(outline.longest_end));
  }

  // Items fill their lines, and operands have one each.
  void add_bracketed(std::size_t margin, std::string_view code) {
    if (fits(margin, code)) return put(margin, code);
    std::vector<std::size_t> ends = weakest_joints(outline_of(code).bare);
    if (ends.empty()) return open_brackets(margin, code);
    const bool fills = code[ends[0] - 1] == ',';
    ends.push_back(code.size());
    for (std::size_t i = 0, start = 0; i < ends.size(); start = ends[i++] + 1) {
      while (fills && i + 1 < ends.size() && margin + ends[i + 1] - start <= columns_) ++i;
      add_bracketed(margin, code.substr(start, ends[i] - start));
    }
  }

  std::size_t columns_;
  std::string text_;
};

}  // namespace

std::string lay_out_python(std::string_view code, std::size_t columns) {
  return PythonLayout(columns).run(code);
}

}  // namespace evochart::hsm::code
