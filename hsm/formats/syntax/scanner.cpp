#include "hsm/formats/syntax/scanner.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdint>
#include <system_error>

#include <fmt/format.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

constexpr auto notation_keywords = std::to_array<std::string_view>(
    {"In",    "after", "always", "and",  "as",       "cancel", "do",  "else",
     "entry", "exit",  "false",  "if",   "init",     "is",     "log", "not",
     "on",    "or",    "raise",  "send", "sequence", "true",   "var"});

struct QuotePair {
  std::string_view open;
  std::string_view close;
};
constexpr std::array<QuotePair, 4> quote_pairs = {
    {{"\"", "\""}, {"'", "'"}, {"\u201C", "\u201D"}, {"\u2018", "\u2019"}}};

constexpr std::string_view escape_letters = "ntr\\\"'";
constexpr std::string_view escaped_bytes = "\n\t\r\\\"'";
constexpr std::size_t longest_word_shown = 60;

constexpr bool is_ascii_letter(char c) { return is_alphanumeric(c) || c == '_'; }

// Anything past ASCII is a letter, but for blanks and for the block of dashes, quotes and
// invisible marks (U+2000 to U+203F), which word processors slip in.
std::size_t letter_length(std::string_view text) {
  if (text.empty()) return 0;
  if (static_cast<unsigned char>(text.front()) < 0x80) return is_ascii_letter(text.front()) ? 1 : 0;
  return blank_length(text) > 0 || text.starts_with("\xE2\x80") ? 0 : utf8_length(text);
}

std::string_view leading_word(std::string_view text) {
  std::size_t end = 0;
  while (end < text.size() && is_ascii_letter(text[end])) ++end;
  while (end < text.size()) {
    while (const std::size_t length = letter_length(text.substr(end))) end += length;
    const std::string_view rest = text.substr(end);
    if (end == 0 || !rest.starts_with('.')) break;
    if (rest.starts_with(".*")) return text.substr(0, end + 2);
    if (letter_length(rest.substr(1)) == 0) break;
    ++end;
  }
  return text.substr(0, end);
}

bool is_one_word(std::string_view name) {
  return !name.empty() && leading_word(name).size() == name.size() && !is_digit(name[0]);
}

}  // namespace

bool is_keyword(std::string_view word) {
  // Few names start as a keyword of their length does. By first byte, a bit for each such length.
  static constexpr auto lengths = [] {
    std::array<std::uint32_t, 256> bits{};
    for (const std::string_view keyword : notation_keywords) {
      bits[static_cast<unsigned char>(keyword[0])] |= 1U << keyword.size();
    }
    return bits;
  }();
  return !word.empty() &&
         (lengths[static_cast<unsigned char>(word[0])] >> word.size() % 32 & 1) != 0 &&
         std::ranges::binary_search(notation_keywords, word);
}

std::size_t blank_length(std::string_view text) {
  if (text.empty()) return 0;
  if (text.front() == ' ' || (text.front() >= '\t' && text.front() <= '\r')) return 1;
  if (static_cast<unsigned char>(text.front()) < 0x80) return 0;
  for (const std::string_view blank : {"\u00A0", "\u200B", "\u202F", "\u3000", "\uFEFF"}) {
    if (text.starts_with(blank)) return blank.size();
  }
  return 0;
}

std::string_view take_line(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(text.size(), line.size() + 1));
  return line;
}

Scanner::Scanner(std::string_view text, Location start) : rest_(text), where_(std::move(start)) {
  skip(0);
}

void Scanner::skip(std::size_t bytes) {
  while (const std::size_t blank = blank_length(rest_.substr(bytes))) bytes += blank;
  if (where_.column > 0) {
    for (const char byte : rest_.substr(0, bytes)) where_.column += is_continuation(byte) ? 0 : 1;
  }
  rest_.remove_prefix(bytes);
}

bool Scanner::at_quote() const {
  return std::ranges::any_of(quote_pairs, [&](const QuotePair& pair) { return at(pair.open); });
}

std::string_view Scanner::word() const { return leading_word(rest_); }

bool Scanner::take(std::string_view symbol) {
  if (!at(symbol)) return false;
  skip(symbol.size());
  return true;
}

bool Scanner::take_word(std::string_view keyword) {
  return at(keyword) && word() == keyword && take(keyword);
}

bool Scanner::take_bullet() { return take("-") || take("\u2013") || take("\u2014"); }

void Scanner::skip_empty_brackets() {
  if (!at("(")) return;
  Scanner ahead = *this;
  if (ahead.take("(") && ahead.take(")")) *this = ahead;
}

void Scanner::expect(std::string_view symbol, std::string_view what) {
  if (!take(symbol)) expected(what);
}

std::string Scanner::name(std::string_view what) {
  if (at_quote()) return quoted_name();
  const std::string_view bare = word();
  if (bare.empty()) expected(what);
  skip(bare.size());
  return std::string(bare);
}

std::string Scanner::quoted_name() {
  const auto& [open, close] =
      *std::ranges::find_if(quote_pairs, [&](const QuotePair& pair) { return at(pair.open); });
  std::string text;
  std::string_view ahead = rest_.substr(open.size());
  while (!ahead.starts_with(close)) {
    if (ahead.empty()) fail(fmt::format("this quote is never closed; add {}", close));
    std::size_t length = 1;
    unsigned code = 0;
    if (ahead.front() != '\\' || ahead.size() == 1) {
      text += ahead.front();
    } else if (const std::size_t i = escape_letters.find(ahead[1]); i != std::string_view::npos) {
      text += escaped_bytes[i];
      length = 2;
    } else if (ahead[1] == 'x' && ahead.size() >= 4 &&
               std::from_chars(&ahead[2], ahead.data() + 4, code, 16).ptr == ahead.data() + 4) {
      text += static_cast<char>(code);
      length = 4;
    } else {
      fail(R"(unknown escape in this quoted name; write \\, \", \n, \r, \t or \xHH)");
    }
    ahead.remove_prefix(length);
  }
  skip(rest_.size() - ahead.size() + close.size());
  return text;
}

std::uint64_t Scanner::number(std::string_view what) {
  const std::string_view digits = word();
  std::uint64_t value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  if (digits.empty() || end != digits.data() + digits.size()) expected(what);
  if (error != std::errc{}) fail("this number does not fit in 64 bits; use a smaller one");
  skip(digits.size());
  return value;
}

void Scanner::fail_at(Origin origin, std::string message) const {
  throw InputError({where_.file, origin.line, origin.column}, std::move(message));
}

void Scanner::expected(std::string_view what) const {
  if (at_end()) fail(fmt::format("expected {}, but nothing follows", what));
  std::size_t length = std::clamp<std::size_t>(word().size(), 1, longest_word_shown);
  while (length < rest_.size() && is_continuation(rest_[length])) ++length;
  const std::string found = quote(rest_.substr(0, length));
  fail(fmt::format("expected {}, but found '{}'", what,
                   at("\"") ? "\"" : found.substr(1, found.size() - 2)));
}

void check_word_count(std::string_view text, const std::string& file) {
  if (text.size() <= max_words) return;
  std::size_t words = 0;
  for (int line = 1; !text.empty();) {
    const std::size_t length = leading_word(text).size();
    const char first = text.front();
    line += first == '\n' ? 1 : 0;
    // A comma stands for the name after it, which may be quoted and hold no word.
    const bool sign = std::string_view("!-*+,<=&|").find(first) != std::string_view::npos;
    if ((length > 0 || sign) && ++words > max_words) {
      throw InputError({file, line},
                       fmt::format("a chart may hold at most {} words and signs", max_words));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
}

std::string quote(std::string_view text) {
  std::string result = "\"";
  while (!text.empty()) {
    const std::size_t length = utf8_length(text);
    const auto byte = static_cast<unsigned char>(text.front());
    if (const std::size_t i = escaped_bytes.find(text.front());
        i != std::string_view::npos && byte != '\'') {
      result += {'\\', escape_letters[i]};
    } else if (length == 0 || byte < 0x20 || byte == 0x7F) {
      result += fmt::format("\\x{:02X}", byte);
    } else {
      result.append(text.substr(0, length));
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result + '"';
}

std::string spell_state(std::string_view name) {
  return is_one_word(name) ? std::string(name) : quote(name);
}

std::string spell_name(std::string_view name) {
  // After "when" or "sense", an arrow would make that word an event.
  const bool is_bare = is_one_word(name) && !is_keyword(name) && !name.starts_with("\u2192");
  return is_bare ? std::string(name) : quote(name);
}

}  // namespace evochart::hsm
