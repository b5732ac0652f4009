#include "app/server/admission.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "platform/host.hpp"

namespace evochart::app {
namespace {

constexpr std::size_t token_bytes = 16;

bool names_loopback(const std::string& host, std::uint16_t port) {
  constexpr std::uint16_t implied_port = 80;
  return std::ranges::any_of(std::array{"127.0.0.1", "localhost"}, [&](const char* name) {
    return host == fmt::format("{}:{}", name, port) || (port == implied_port && host == name);
  });
}

}  // namespace

std::string fresh_token() {
  std::array<unsigned char, token_bytes> bytes{};
  platform::fill_with_random_bytes(bytes);
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

std::optional<std::string> path_behind(std::string_view token, std::string_view path) {
  const std::size_t end = token.size() + 1;
  if (path.size() <= end || path[0] != '/' || path[end] != '/') return std::nullopt;
  // Every character is compared, so that the time taken does not tell how many were right.
  int wrong = 0;
  for (std::size_t at = 0; at < token.size(); ++at) wrong |= token[at] ^ path[at + 1];
  if (wrong != 0) return std::nullopt;
  return std::string(path.substr(end));
}

std::optional<std::string> path_behind_any_token(std::string_view path) {
  if (path.find_first_not_of("0123456789abcdef", 1) != 2 * token_bytes + 1) return std::nullopt;
  return path_behind(path.substr(1, 2 * token_bytes), path);
}

std::optional<Reply> refuse_stranger(const RequestHead& request, std::uint16_t port) {
  if (request.hosts.size() != 1 || !names_loopback(request.hosts.front(), port)) {
    return Reply{.status = 403,
                 .body = fmt::format("This server answers only at http://127.0.0.1:{}/\n", port)};
  }
  const auto is_own = [&](const std::string& origin) {
    return origin == "http://" + request.hosts.front();
  };
  if (std::ranges::all_of(request.origins, is_own)) return std::nullopt;
  return Reply{.status = 403, .body = "This server answers only its own page.\n"};
}

std::optional<Reply> refuse_writing(const RequestHead& request) {
  if (request.method != "GET") return Reply{.status = 405, .body = "Only GET is served.\n"};
  const auto is_zero = [](const std::string& length) { return length == "0"; };
  if (!request.encoded && std::ranges::all_of(request.lengths, is_zero)) return std::nullopt;
  return Reply{.status = 400, .body = "A request may have no body.\n"};
}

std::optional<Reply> refuse_body(const RequestHead& request) {
  if (request.encoded || request.lengths.size() != 1) {
    return Reply{.status = 411, .body = "A body must be plain, and state its length.\n"};
  }
  const auto length = hsm::parse_number<std::size_t>(request.lengths.front());
  if (!length || *length > max_request_bytes) {
    return Reply{.status = 413,
                 .body = fmt::format("A body may have at most {} MiB.\n", max_request_bytes >> 20)};
  }
  if (request.types.size() == 1 && request.types.front().starts_with("application/json")) {
    return std::nullopt;
  }
  return Reply{.status = 415, .body = "A body must be application/json.\n"};
}

}  // namespace evochart::app
