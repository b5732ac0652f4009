// JSON whose integers are read exactly or not at all. nlohmann::json casts any number to any other.
#pragma once

#include <limits>
#include <map>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace evochart::hsm {

/// Caught wherever the library's own errors are.
struct InexactNumber : nlohmann::json::exception {
  explicit InexactNumber(const std::string& problem) : exception(0, problem.c_str()) {}
};

template <typename Value, typename = void>
struct ExactSerializer : nlohmann::adl_serializer<Value> {};

template <typename Integer>
struct ExactSerializer<
    Integer, std::enable_if_t<std::is_integral_v<Integer> && !std::is_same_v<Integer, bool>>>
    : nlohmann::adl_serializer<Integer> {
  static void from_json(const auto& json, Integer& integer) {
    const auto take = [&](auto number) {
      integer = static_cast<Integer>(number);
      return std::in_range<Integer>(number);
    };
    if (json.is_number_unsigned()
            ? take(json.template get_ref<const std::uint64_t&>())
            : json.is_number_integer() && take(json.template get_ref<const std::int64_t&>())) {
      return;
    }
    throw InexactNumber(fmt::format(
        "expected a whole number from {} to {}, not {}", std::numeric_limits<Integer>::min(),
        std::numeric_limits<Integer>::max(), json.is_number() ? json.dump() : json.type_name()));
  }
};

/// Reading an integer throws InexactNumber unless its type holds the value.
using ExactJson = nlohmann::basic_json<std::map, std::vector, std::string, bool, std::int64_t,
                                       std::uint64_t, double, std::allocator, ExactSerializer>;

}  // namespace evochart::hsm
