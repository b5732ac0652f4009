#include "hsm/formats/losses.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/notation/lines.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {

Losses losses_in(std::string_view text, const std::string& file, const std::string& diagram) {
  const std::string& format = format_of_file(file)->name;
  Losses losses;
  if (format == "mermaid") {
    losses = mermaid_losses(text, file, diagram);
  } else if (format == "scxml") {
    losses = scxml_losses(text, file);
  } else {
    read_chart(text, file);
  }
  if (format == "chart") {
    for (const Comment& comment : comments_in(text)) {
      losses.push_back({comment.line, fmt::format("the comment {}", excerpt(comment.text))});
    }
  }
  std::ranges::stable_sort(losses, {}, &Loss::line);
  return losses;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  text = trimmed(text);
  std::size_t length = std::min({text.size(), text.find('\n'), longest});
  while (length < text.size() && is_continuation(text[length])) ++length;
  return std::string(text.substr(0, length)) + (length < text.size() ? "..." : "");
}

}  // namespace evochart::hsm
