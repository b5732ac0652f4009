#include "sim/quoting.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "hsm/formats/utf8.hpp"
#include "platform/system.hpp"

namespace evochart::sim {
namespace {

bool is_control(std::string_view character) {
  const auto last = static_cast<unsigned char>(character.back());
  if (character.size() == 1) return (last < ' ' && last != '\n' && last != '\t') || last == 0x7f;
  return character.front() == '\xc2' && last < 0xa0;
}

}  // namespace

std::string printable(std::string_view text) {
  std::string shown;
  while (!text.empty()) {
    const std::size_t size = hsm::utf8_length(text);
    const std::string_view character = text.substr(0, std::max<std::size_t>(size, 1));
    if (size > 0 && !is_control(character)) {
      shown += character;
    } else {
      for (const unsigned char byte : character) shown += fmt::format("\\x{:02x}", byte);
    }
    text.remove_prefix(character.size());
  }
  return shown;
}

std::string posix_quoted(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+.,/:@%";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  // Within $'...' a shell undoes the escapes that printable() makes.
  const bool needs_escapes = printable(word) != word;
  std::string inside;
  for (const char c : word) {
    if (needs_escapes && (c == '\\' || c == '\'')) inside += '\\';
    inside += c;
    if (!needs_escapes && c == '\'') inside += "\\''";
  }
  return fmt::format("{}'{}'", needs_escapes ? "$" : "", printable(inside));
}

std::string windows_quoted(std::string_view word) {
  constexpr std::string_view plain =
      "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+./:\\";
  if (!word.empty() && word.find_first_not_of(plain) == std::string_view::npos) {
    return std::string(word);
  }
  std::string quoted = "\"";
  // A backslash before a quote would escape it.
  const auto double_backslashes = [&] {
    quoted.append(quoted.size() - 1 - quoted.find_last_not_of('\\'), '\\');
  };
  const std::string shown = printable(word);
  for (std::string_view rest = shown; !rest.empty(); rest.remove_prefix(1)) {
    // PowerShell takes curly quotes for plain ones.
    for (const std::string_view special : {"$", "`", "\u201c", "\u201d", "\u201e"}) {
      if (rest.starts_with(special)) quoted += '`';
    }
    if (rest.front() == '"') {
      double_backslashes();
      quoted += '"';
    }
    quoted += rest.front() == '\n' ? "`n" : rest.substr(0, 1);
  }
  double_backslashes();
  return quoted + '"';
}

std::string shell_quoted(std::string_view word) {
  return platform::is_windows ? windows_quoted(word) : posix_quoted(word);
}

std::string toml_quoted(std::string_view text) {
  std::string quoted = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') quoted += '\\';
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7f') {
      quoted += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      quoted += c;
    }
  }
  return quoted + '"';
}

std::string toml_list(std::span<const std::string> texts) {
  std::string list = "[";
  for (const std::string& text : texts) list += (list.size() > 1 ? ", " : "") + toml_quoted(text);
  return list + ']';
}

}  // namespace evochart::sim
