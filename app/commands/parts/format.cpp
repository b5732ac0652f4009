#include "app/commands/parts/format.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/long_step.hpp"

namespace evochart::app {

Parameter format_parameter() {
  std::vector<std::string> names;
  for (const hsm::Format& format : hsm::formats()) names.push_back(format.name);
  return {"--format", "NAME", fmt::format("One of: {} (default: chart)", fmt::join(names, ", "))};
}

const hsm::Format& chosen_format(const Arguments& arguments) {
  return hsm::format_named(arguments.text("--format").value_or("chart"));
}

std::string chart_text(const hsm::Chart& chart, const hsm::Format& format) {
  hsm::Notes notes;
  std::string text = abandonable("writing the chart", [&] { return format.write(chart, notes); });
  for (const std::string& note : notes) log_warning(note);
  return text;
}

}  // namespace evochart::app
