// The notation's tokenizer: reads names, numbers and symbols off a line. It also quotes names.
#pragma once

#include <string>
#include <string_view>

#include "hsm/ascii.hpp"
#include "hsm/error.hpp"
#include "hsm/model.hpp"

namespace evochart::hsm {

/// A cursor that always stands at the start of a word or symbol. Its text must outlive it.
class Scanner {
 public:
  /// `start` is where the text begins. If its column is 0, only the line is reported.
  Scanner(std::string_view text, Location start);

  /// Whether nothing but a comment is left.
  bool at_end() const { return rest_.empty() || rest_.front() == '#'; }
  std::string_view rest() const { return rest_; }
  Origin origin() const { return {where_.line, where_.column}; }

  bool at(std::string_view symbol) const { return rest_.starts_with(symbol); }
  bool at_digit() const { return !rest_.empty() && is_digit(rest_.front()); }
  bool at_quote() const;
  bool at_name() const { return at_quote() || !word().empty(); }
  /// The bare word ahead, dots included; empty if there is none.
  std::string_view word() const;

  /// Each of these moves past its argument if that comes next, and returns whether it did.
  bool take(std::string_view symbol);
  bool take_word(std::string_view keyword);
  /// Likewise for the "-" that starts a line, or the dash that a word processor turns it into.
  bool take_bullet();
  /// Moves past "()". Any other bracket is left, as it may open "(external)".
  void skip_empty_brackets();

  /// Each of these moves past what it names, or fails with "expected `what`".
  void expect(std::string_view symbol, std::string_view what);
  std::string name(std::string_view what);
  std::uint64_t number(std::string_view what);

  [[noreturn]] void fail(std::string message) const { fail_at(origin(), std::move(message)); }
  [[noreturn]] void fail_at(Origin origin, std::string message) const;
  [[noreturn]] void expected(std::string_view what) const;

 private:
  void skip(std::size_t bytes);
  std::string quoted_name();

  std::string_view rest_;
  Location where_;
};

/// What `read` makes of `text`. Fails if it leaves any over.
template <typename Read>
auto scan_all(std::string_view text, const Location& start, const Read& read) {
  Scanner scanner(text, start);
  auto result = read(scanner);
  if (!scanner.rest().empty()) scanner.expected("nothing more");
  return result;
}

/// The length of the blank that `text` starts with, or 0. No-break spaces count as blanks.
std::size_t blank_length(std::string_view text);

/// Removes the first line from `text`, and returns it without its end.
std::string_view take_line(std::string_view& text);

inline constexpr std::size_t max_words = 2'000'000;

/// Refuses a chart's text of over `max_words` words and signs. Each takes hundreds of bytes once
/// read, so the bound on a file's size alone would not keep memory in check.
void check_word_count(std::string_view text, const std::string& file);

/// Whether the notation reserves the word, so that a name which is spelt so needs quotes.
bool is_keyword(std::string_view word);

/// In double quotes, with escapes.
std::string quote(std::string_view text);
/// Bare if it is one word and no keyword, else quoted.
std::string spell_name(std::string_view name);
/// Likewise, but keywords stay bare: none can stand where a state does.
std::string spell_state(std::string_view name);

}  // namespace evochart::hsm
