#include "app/setup.hpp"

#include "app/findings.hpp"
#include "hsm/formats/text.hpp"

namespace evochart::app {

evolve::Log command_log() {
  return {[](evolve::Severity severity, const std::string& text) {
    severity == evolve::Severity::warning ? warn_once(text) : log_info(text);
  }};
}

sim::Settings config_in(std::string_view bytes, const std::string& file, Worlds worlds,
                        const Overrides& overrides) {
  return evolve::read_config(bytes, file, worlds, overrides, command_log());
}

Setup set_up(sim::Settings settings, Worlds worlds, sim::Inputs inputs) {
  return evolve::set_up(std::move(settings), worlds, std::move(inputs), command_log());
}

Setup set_up_from_file(const std::string& config, Worlds worlds, const Overrides& overrides) {
  return set_up(config_in(hsm::read_file(config), config, worlds, overrides), worlds);
}

Setup set_up_from_run(const evolve::Recipe& recipe, const std::filesystem::path& folder,
                      Worlds worlds, const Overrides& overrides) {
  return evolve::set_up_from_run(recipe, folder, worlds, overrides, command_log());
}

}  // namespace evochart::app
