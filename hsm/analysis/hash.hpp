// Hashes that are the same on every machine and in every release: run files store them.
#pragma once

#include <algorithm>
#include <bit>
#include <concepts>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

#include "hsm/chart.hpp"

namespace evochart::hsm {

template <typename Value>
concept Whole = std::is_integral_v<Value> || std::is_enum_v<Value>;

std::uint64_t hash_bytes(std::string_view bytes);

/// Hashes a sequence of numbers and texts, which it first lays out as bytes. A number takes seven
/// bits a byte, lowest first, so small ones are short. A text is its length and its bytes. A double
/// is the number that its bits spell.
class Hasher {
 public:
  template <typename... Items>
  Hasher& add(const Items&... items) {
    const std::size_t most = (most_bytes(items) + ...);
    if (used_ + most > bytes_.size()) make_room(most);
    char* next = bytes_.data() + used_;
    ((next = lay_out(next, items)), ...);
    used_ = static_cast<std::size_t>(next - bytes_.data());
    return *this;
  }

  std::string_view bytes() const { return {bytes_.data(), used_}; }
  std::uint64_t digest() const { return hash_bytes(bytes()); }

 private:
  static constexpr std::size_t longest_number = 10;

  static std::size_t most_bytes(Whole auto /*number*/) { return longest_number; }
  static std::size_t most_bytes(std::same_as<double> auto /*number*/) { return longest_number; }
  static std::size_t most_bytes(std::string_view text) { return longest_number + text.size(); }

  static char* lay_out(char* at, Whole auto number) {
    auto rest = static_cast<std::uint64_t>(number);
    for (; rest >= 0x80; rest >>= 7) *at++ = static_cast<char>(rest | 0x80);
    *at = static_cast<char>(rest);
    return at + 1;
  }
  static char* lay_out(char* at, std::same_as<double> auto number) {
    return lay_out(at, std::bit_cast<std::uint64_t>(number));
  }
  static char* lay_out(char* at, std::string_view text) {
    return std::ranges::copy(text, lay_out(at, text.size())).out;
  }

  void make_room(std::size_t count);

  std::string bytes_;
  std::size_t used_ = 0;
};

/// Equal for charts that differ only in the names of their states.
std::uint64_t behaviour_hash(const Chart& chart);

}  // namespace evochart::hsm
