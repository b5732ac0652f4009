#include "app/server/server.hpp"

#include <chrono>
#include <future>
#include <system_error>
#include <thread>

#include <fmt/format.h>
#include <httplib.h>

#include "hsm/error.hpp"
#include "platform/host.hpp"

namespace evochart::app {
namespace {

constexpr const char* loopback = "127.0.0.1";

RequestHead head_of(const httplib::Request& request) {
  const auto values = [&](const char* name) {
    std::vector<std::string> found;
    const auto [first, last] = request.headers.equal_range(name);
    for (auto header = first; header != last; ++header) found.push_back(header->second);
    return found;
  };
  return {
      .method = request.method,
      .hosts = values("Host"),
      .origins = values("Origin"),
      .lengths = values("Content-Length"),
      .types = values("Content-Type"),
      .encoded = request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding")};
}

Reply whatever_happens(const std::function<Reply()>& handle) {
  try {
    return handle();
  } catch (const std::exception& error) {
    return {.status = 500, .body = error.what()};
  }
}

// Nothing for a POST that has been admitted, and whose body is yet to be read.
std::optional<Reply> reply_to_head(const httplib::Request& request, const Site& site,
                                   std::uint16_t port, const std::string& token) {
  const RequestHead head = head_of(request);
  if (auto refusal = refuse_stranger(head, port)) return refusal;
  const std::optional<std::string> path = path_behind(token, request.path);
  const std::optional<std::string> stale = path_behind_any_token(request.path);
  if (!path && (!site.get_without_token || (stale && head.method == "POST"))) {
    return Reply{.status = 403, .body = "Open the whole address that the command printed.\n"};
  }
  if (path && site.post && head.method == "POST") return refuse_body(head);
  if (auto refusal = refuse_writing(head)) return refusal;
  return whatever_happens([&] {
    return path ? site.get(*path) : site.get_without_token(stale.value_or(request.path));
  });
}

void respond(httplib::Response& response, const Reply& reply) {
  response.status = reply.status;
  if (reply.status == 405) response.set_header("Allow", "GET");
  response.set_content(reply.body, reply.type + "; charset=utf-8");
}

// The library would spend seconds on Brotli for the page, and it trusts a range's bounds. It has no
// setting for either, but looks at the request, which is not itself const, only after the handler.
void ask_for_plain_whole_body(const httplib::Request& request) {
  auto& own = const_cast<httplib::Request&>(request);
  own.headers.erase("Accept-Encoding");
  own.ranges.clear();
}

void configure(httplib::Server& server) {
  // The library's default, SO_REUSEPORT, would let a second server share the port.
  server.set_socket_options(platform::keep_port_exclusive);
  // One request a connection, so that a refused body is never read as the next request.
  server.set_keep_alive_max_count(1);
  // Browsers open connections ahead of need, and each holds a thread and delays stopping.
  server.set_keep_alive_timeout(1);
  server.set_tcp_nodelay(true);
  server.set_default_headers({{"Cache-Control", "no-store"},
                              {"Content-Security-Policy", "frame-ancestors 'none'"},
                              {"Cross-Origin-Resource-Policy", "same-origin"},
                              {"Referrer-Policy", "same-origin"},
                              {"X-Content-Type-Options", "nosniff"}});
}

std::uint16_t bind_loopback(httplib::Server& server, std::uint16_t port) {
  if (port == 0) {
    const int given = server.bind_to_any_port(loopback);
    if (given > 0) return static_cast<std::uint16_t>(given);
    throw std::system_error(platform::last_socket_error(), "cannot listen on loopback");
  }
  if (server.bind_to_port(loopback, port)) return port;
  throw InputError(fmt::format("cannot listen on port {} ({}); give another --port, or none", port,
                               platform::last_socket_error().message()));
}

}  // namespace

void serve(const Site& site, const std::atomic<bool>& stop) {
  httplib::Server server;
  configure(server);
  const std::uint16_t port = bind_loopback(server, site.port);
  const std::string token = fresh_token();
  // Admission comes before routing, which is where the library reads a body.
  server.set_pre_routing_handler([&](const httplib::Request& request, httplib::Response& response) {
    ask_for_plain_whole_body(request);
    const std::optional<Reply> reply = reply_to_head(request, site, port, token);
    if (!reply) return httplib::Server::HandlerResponse::Unhandled;
    respond(response, *reply);
    return httplib::Server::HandlerResponse::Handled;
  });
  server.Post(".*", [&](const httplib::Request& request, httplib::Response& response) {
    respond(response, whatever_happens([&] {
              return site.post(request.path.substr(token.size() + 1), request.body);
            }));
  });
  site.ready(fmt::format("http://{}:{}/{}/", loopback, port, token));

  std::atomic<bool> ended = false;
  // The future waits for its thread when it is destroyed.
  const std::future<void> listener = std::async(std::launch::async, [&] {
    server.listen_after_bind();
    ended = true;
  });
  // A server that has not begun to run would miss stop().
  while (!ended && !(stop && server.is_running())) {
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
  }
  if (ended) throw std::runtime_error("the server can no longer accept connections");
  server.stop();
}

}  // namespace evochart::app
