#include "app/commands/parts/serving.hpp"

#include <nlohmann/json.hpp>

#include "app/console.hpp"
#include "platform/process.hpp"
#include "platform/terminal.hpp"

namespace evochart::app {

Parameter port_parameter() {
  return {"--port", "N", "The port on 127.0.0.1 (default: any that is free)"};
}

Parameter no_open_parameter() {
  return {"--no-open", "", "Print the address without opening a browser"};
}

void serve_until_interrupted(Site site, const Arguments& arguments,
                             const evolve::Resources& resources) {
  site.port = static_cast<std::uint16_t>(arguments.number("--port", 0, 65535).value_or(0));
  site.ready = [&, before = site.ready](const std::string& address) {
    if (before) before(address);
    arguments.json ? print_json({{"address", address}}) : print(address + "\n");
    log_info("Serving until Ctrl-C.");
    if (arguments.flag("--no-open") || !platform::is_terminal(platform::Stream::output)) return;
    try {
      platform::open_in_browser(address);
    } catch (const std::runtime_error& error) {
      log_info(std::string(error.what()) + ", so open that address in a browser yourself.");
    }
  };
  serve(site, *resources.interrupt);
  throw evolve::Interrupted();
}

}  // namespace evochart::app
