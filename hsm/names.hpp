// A list of distinct names, numbered in the order they were added.
#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/model.hpp"

namespace evochart::hsm {

class Names {
 public:
  /// Returns the name's id, adding the name if it is new.
  std::uint32_t add(std::string_view name) {
    if (slots_.empty()) grow();
    std::uint32_t& id = slots_[slot_of(name)];
    if (id != none) return id;
    names_.emplace_back(name);
    id = size() - 1;
    if (2 * names_.size() > slots_.size()) grow();
    return size() - 1;
  }

  /// Returns the name's id, or `none`.
  std::uint32_t find(std::string_view name) const {
    return slots_.empty() ? none : slots_[slot_of(name)];
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(names_.size()); }
  const std::string& operator[](std::uint32_t id) const { return names_[id]; }
  std::span<const std::string> all() const { return names_; }

 private:
  // The slot that holds the name's id, or else the free one where that belongs.
  std::size_t slot_of(std::string_view name) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t slot = std::hash<std::string_view>()(name) & mask;
    while (slots_[slot] != none && names_[slots_[slot]] != name) slot = (slot + 1) & mask;
    return slot;
  }

  void grow() {
    slots_.assign(std::max<std::size_t>(8, 4 * slots_.size()), none);
    names_.reserve(slots_.size() / 2 + 1);
    for (std::uint32_t id = 0; id < size(); ++id) slots_[slot_of(names_[id])] = id;
  }

  std::vector<std::string> names_;
  /// A hash table of ids. Its size is a power of two, and it is at most half full.
  std::vector<std::uint32_t> slots_;
};

}  // namespace evochart::hsm
