#include "app/chart_size.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/text.hpp"

namespace evochart::app {

std::string size_in_words(const hsm::Chart& chart) {
  return fmt::format("{} and {}", counted(chart.states().size(), "state"),
                     counted(chart.transitions().size(), "transition"));
}

Json size_json(const hsm::Chart& chart) {
  return {{"states", chart.states().size()}, {"transitions", chart.transitions().size()}};
}

}  // namespace evochart::app
