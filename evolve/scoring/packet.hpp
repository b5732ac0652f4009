// Packs values into the bytes of a message, and unpacks them. Values are copied as they lie in
// memory, so both processes must run the same build.
#pragma once

#include <cstdint>
#include <cstring>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>

namespace evochart::evolve {

template <typename T>
  requires std::is_trivially_copyable_v<T>
void pack(std::string& packet, const T* values, std::size_t count = 1) {
  if (count > 0) packet.append(reinterpret_cast<const char*>(values), count * sizeof(T));
}

inline void pack_number(std::string& packet, std::uint64_t number) { pack(packet, &number); }

inline void pack_text(std::string& packet, std::string_view text) {
  pack_number(packet, text.size());
  packet += text;
}

/// Takes values out in the order in which they were packed.
class Unpacker {
 public:
  explicit Unpacker(std::string_view packet) : rest_(packet) {}

  bool done() const { return rest_.empty(); }

  template <typename T>
    requires std::is_trivially_copyable_v<T>
  void unpack(T* values, std::size_t count = 1) {
    if (count > 0) std::memcpy(values, take(count * sizeof(T)).data(), count * sizeof(T));
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    unpack(&value);
    return value;
  }

  /// A view of the packet.
  std::string_view text() { return take(number()); }

 private:
  std::string_view take(std::size_t bytes) {
    if (bytes > rest_.size()) {
      throw std::runtime_error("a message was cut short; do all ranks run the same build?");
    }
    const std::string_view taken = rest_.substr(0, bytes);
    rest_.remove_prefix(bytes);
    return taken;
  }

  std::string_view rest_;
};

}  // namespace evochart::evolve
