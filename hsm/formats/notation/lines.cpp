#include "hsm/formats/notation/lines.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm {
namespace {

LineKind kind_of_item(std::string_view first_word) {
  constexpr auto keywords = std::to_array<std::pair<std::string_view, LineKind>>({
      {"sense", LineKind::sense},
      {"number", LineKind::number},
      {"tick", LineKind::tick},
      {"var", LineKind::variable},
      {"sequence", LineKind::sequence},
      {"init", LineKind::init},
      {"entry", LineKind::entry},
      {"exit", LineKind::exit},
      {"do", LineKind::activity},
  });
  for (const auto& [keyword, kind] : keywords) {
    if (keyword == first_word) return kind;
  }
  return LineKind::transition;
}

// The body is empty for a comment or a blank line.
SourceLine split_source_line(std::string_view whole, int number) {
  SourceLine line{.number = number, .margin = margin_of(whole)};
  Scanner scanner(whole, {});
  const auto place = [&] { return whole.size() - scanner.rest().size(); };
  if (scanner.take_bullet()) {
    line.kind = kind_of_item(keyword_at(scanner));
  }
  const std::size_t start = place();
  line.bullet = whole.substr(line.margin.size(), start - line.margin.size());
  while (!scanner.at_end()) {
    line.has_arrow = line.has_arrow || scanner.at(">>");
    if (scanner.at_name()) {
      scanner.name("a name");
    } else {
      scanner.take(scanner.rest().substr(0, 1));
    }
  }
  line.comment = scanner.rest();
  line.body = whole.substr(start, place() - start);
  line.body = line.body.substr(0, line.body.find_last_not_of(" \t\r") + 1);
  line.gap = whole.substr(start + line.body.size(), place() - start - line.body.size());
  return line;
}

// Takes the first remarks, for as long as their comments lie deeper than both margins.
Remarks take_tail(Remarks& remarks, std::string_view above, std::string_view below) {
  auto end = remarks.begin();
  for (auto remark = remarks.begin(); remark != remarks.end(); ++remark) {
    if (is_blank_line(*remark)) continue;
    if (margin_of(*remark).size() <= std::max(above.size(), below.size())) break;
    end = remark + 1;
  }
  Remarks tail(remarks.begin(), end);
  remarks.erase(remarks.begin(), end);
  return tail;
}

}  // namespace

std::string_view margin_of(std::string_view line) {
  std::size_t length = 0;
  while (const std::size_t blank = blank_length(line.substr(length))) length += blank;
  return line.substr(0, length);
}

std::vector<Comment> comments_in(std::string_view text) {
  std::vector<Comment> comments;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view comment = split_source_line(take_line(text), number).comment;
    if (!comment.empty()) comments.push_back({number, comment});
  }
  return comments;
}

SplitText split_notation(std::string_view text) {
  SplitText source;
  Remarks remarks;
  for (int number = 1; !text.empty(); ++number) {
    const std::string_view whole = take_line(text);
    SourceLine line = split_source_line(whole, number);
    if (line.body.empty()) {
      remarks.push_back(whole);
      continue;
    }
    if (source.states.empty()) {
      source.header = std::exchange(remarks, {});
    } else if (line.kind == LineKind::heading) {
      SourceState& last = source.states.back();
      last.tail = take_tail(remarks, last.heading.margin, line.margin);
    }
    const auto caption = std::find_if(remarks.rbegin(), remarks.rend(), is_blank_line).base();
    line.spacing.assign(remarks.begin(), caption);
    line.caption.assign(caption, remarks.end());
    remarks.clear();
    if (line.kind == LineKind::heading) source.states.emplace_back();
    line.owner = static_cast<StateId>(source.states.size() - 1);
    if (line.kind == LineKind::heading) {
      source.states.back().heading = std::move(line);
    } else {
      source.states.back().items.push_back(std::move(line));
    }
  }
  SourceState& last = source.states.back();
  last.tail = take_tail(remarks, last.heading.margin, {});
  source.footer = std::move(remarks);
  return source;
}

}  // namespace evochart::hsm
