// Hashes that are the same on every machine and in every release: run files store them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hsm/chart.hpp"

namespace evochart::hsm {

std::uint64_t hash_bytes(std::string_view bytes);

/// Hashes a sequence of numbers and texts.
class Hasher {
 public:
  Hasher& add(std::uint64_t number) {
    if (number >= 0x80 || used_ == bytes_.size()) return add_any(number);
    bytes_[used_++] = static_cast<char>(number);
    return *this;
  }
  Hasher& add(std::string_view text);
  std::uint64_t digest() const { return hash_bytes({bytes_.data(), used_}); }

 private:
  Hasher& add_any(std::uint64_t number);
  void make_room(std::size_t count);

  std::string bytes_;
  std::size_t used_ = 0;
};

/// Equal for charts that differ only in the names of their states.
std::uint64_t behaviour_hash(const Chart& chart);

}  // namespace evochart::hsm
