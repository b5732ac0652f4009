// Writes JSON straight to text. Reports and checkpoints hold too many values to build a tree of.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>

namespace evochart::hsm {

/// Puts in the commas. A function given as a value is called to write that value.
class JsonWriter {
 public:
  /// Bytes that are not UTF-8 become U+FFFD.
  void value(std::string_view text);
  /// Null unless it is finite.
  void value(double number);
  void value(std::nullopt_t /*nothing*/) { verbatim("null"); }

  template <std::integral Integer>
  void value(Integer number) {
    if constexpr (std::is_same_v<Integer, bool>) {
      verbatim(number ? "true" : "false");
    } else {
      integer(static_cast<std::int64_t>(number));
    }
  }
  template <typename T>
  void value(const std::optional<T>& maybe) {
    maybe ? value(*maybe) : value(std::nullopt);
  }
  template <typename T>
  void value(const std::vector<T>& items) {
    list(items, [this](const T& item) { value(item); });
  }
  void value(const std::invocable auto& write) { write(); }

  /// Takes names and values in turn.
  void members() {}
  void members(std::string_view name, const auto& content, const auto&... rest) {
    key(name);
    value(content);
    members(rest...);
  }
  void object(const auto&... names_and_values) {
    open('{');
    members(names_and_values...);
    close('}');
  }
  void tuple(const auto&... items) {
    open('[');
    (value(items), ...);
    close(']');
  }
  void list(const auto& items, const auto& write_item) {
    open('[');
    for (const auto& item : items) write_item(item);
    close(']');
  }
  /// A member that is a list.
  void list(std::string_view name, const auto& items, const auto& write_item) {
    key(name);
    list(items, write_item);
  }

  /// Writes `items`, which are likely to be much as the `earlier` ones. A run of them that is
  /// there too, at about the same place, becomes the pair of its first place there and its length.
  /// Both are given as counts; the functions take places.
  void abridged_list(std::size_t items, std::size_t earlier, const auto& is_same,
                     const auto& write_item) {
    open('[');
    for (std::size_t at = 0, expected = 0; at < items;) {
      // Looks 0, 1, -1, 2, -2 and so on from the expected place. One below 0 wraps round.
      constexpr std::size_t tries = 9;
      std::size_t from = expected;
      std::size_t length = 0;
      for (std::size_t tried = 0; length == 0 && tried < tries; ++tried) {
        from = tried % 2 == 1 ? from + tried : from - tried;
        while (at + length < items && from + length < earlier &&
               is_same(at + length, from + length)) {
          ++length;
        }
      }
      length > 0 ? tuple(from, length) : write_item(at);
      expected = length > 0 ? from + length : expected + 1;
      at += std::max<std::size_t>(length, 1);
    }
    close(']');
  }

  void key(std::string_view name) {
    value(name);
    text_.push_back(':');
    wants_comma_ = false;
  }
  void open(char bracket) {
    if (std::exchange(wants_comma_, false)) text_.push_back(',');
    text_.push_back(bracket);
  }
  void close(char bracket) {
    text_.push_back(bracket);
    wants_comma_ = true;
  }

  std::string finish() && { return fmt::to_string(text_); }

 private:
  /// Returns where to write a value of at most so many bytes, up to the place given to end_value().
  char* begin_value(std::size_t most_bytes);
  void end_value(const char* end) { text_.resize(static_cast<std::size_t>(end - text_.data())); }
  void integer(std::int64_t number);
  void verbatim(std::string_view text);

  fmt::memory_buffer text_;
  bool wants_comma_ = false;
};

}  // namespace evochart::hsm
