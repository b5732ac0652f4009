#include <algorithm>
#include <array>
#include <charconv>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm::mermaid {
namespace {

// `before` is 0 at the start, where Markdown looks for lists and quotations.
bool shows_as_is(char before, std::string_view rest, char32_t code) {
  // Mermaid hides entities behind the first three, and JavaScript ends lines at the next two.
  constexpr std::u32string_view reserved = U"\uFB02\u00B0\u00B6\u2028\u2029";
  if (code >= 0x80) return blank_length(rest) == 0 && reserved.find(code) == std::string_view::npos;
  const char c = rest[0];
  const char after = rest.size() > 1 ? rest[1] : '\0';
  // Any line with "direction TB" in it is taken for that statement.
  if (c == 'd' || c == 'D') return lower_case(rest.substr(0, 9)) != "direction";
  if (before == '\0' && is_digit(c)) return false;
  if (is_alphanumeric(c)) return true;
  switch (c) {
    case '_':
      return is_alphanumeric(before) && is_alphanumeric(after);
    case '<':
      return after == ' ' || after == '=';
    case '&':
      // Before a code, it would be read as part of that.
      return after == ' ' || rest.starts_with("&& ");
    case '(':
      return before != ']';
    case '[':
      return before != '[';
    case ' ':
    case '>':
    case '-':
    case '+':
      return before != '\0';
    default:
      return std::string_view(")],.!?/=|'").find(c) != std::string_view::npos;
  }
}

// Appends what the "#35;", "#quot;" or "&lt;" at the start of `text` means, and returns its length.
std::size_t take_entity(std::string_view text, std::string& result) {
  constexpr std::size_t longest = 11;
  constexpr std::array<std::string_view, 6> names = {"lt", "gt", "amp", "quot", "apos", "nbsp"};
  constexpr std::string_view meanings = "<>&\"' ";
  if (text[0] != '#' && text[0] != '&') return 0;
  const std::size_t end = text.substr(0, longest).find(';');
  if (end == std::string_view::npos) return 0;
  std::string_view name = text.substr(1, end - 1);
  if (const auto found = std::ranges::find(names, name); found != names.end()) {
    result += meanings[static_cast<std::size_t>(found - names.begin())];
    return end + 1;
  }
  if (name.starts_with('#')) name.remove_prefix(1);
  std::uint32_t code = 0;
  const char* const last = name.data() + name.size();
  if (std::from_chars(name.data(), last, code).ptr != last) return 0;
  if (code == 0 || code > 0x10FFFF || (code >= 0xD800 && code < 0xE000)) return 0;
  append_utf8(result, code);
  return end + 1;
}

std::size_t take_line_break(std::string_view text, std::string& result) {
  if (text[0] != '<' && text[0] != '\\') return 0;
  for (const std::string_view mark : {"<br>", "<br/>", "<br />", "\\n"}) {
    if (lower_case(text.substr(0, mark.size())) != mark) continue;
    if (!result.ends_with(' ')) result += ' ';
    return mark.size();
  }
  return 0;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  while (const std::size_t blank = blank_length(text)) text.remove_prefix(blank);
  while (!text.empty()) {
    std::size_t last = text.size() - 1;
    while (last > 0 && is_continuation(text[last])) --last;
    if (blank_length(text.substr(last)) == 0) break;
    text = text.substr(0, last);
  }
  return text;
}

std::string escape(std::string_view text) {
  std::string result;
  for (char before = '\0'; !text.empty();) {
    const std::string_view character = first_character(text);
    const char32_t code = code_point_of(character);
    if (shows_as_is(before, text, code)) {
      result += character;
    } else {
      result += code == '"' ? "#quot;" : fmt::format("#{};", std::uint32_t{code});
    }
    before = character.back();
    text.remove_prefix(character.size());
  }
  return result;
}

std::string unescape(std::string_view text) {
  std::string result;
  for (text = trimmed(text); !text.empty() && text != ";";) {
    std::size_t length = take_entity(text, result);
    if (length == 0) length = take_line_break(text, result);
    if (length == 0) result += text[0];
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return std::string(trimmed(result));
}

}  // namespace evochart::hsm::mermaid
