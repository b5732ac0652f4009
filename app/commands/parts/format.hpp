// The `--format` option of the commands that print a chart.
#pragma once

#include "app/commands/command.hpp"
#include "hsm/formats/formats.hpp"

namespace evochart::app {

Parameter format_parameter();

/// The notation, unless `--format` names another. Throws InputError for an unknown name.
const hsm::Format& chosen_format(const Arguments& arguments);

/// Warns of what the format could not hold.
std::string chart_text(const hsm::Chart& chart, const hsm::Format& format);

}  // namespace evochart::app
