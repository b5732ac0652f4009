#include "sim/palette.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/palette/channels.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::sim {
namespace {

void refuse_redefinition(const Palette& palette, const hsm::Chart& chart) {
  for (const hsm::Sequence& own : chart.sequences()) {
    const auto offered = std::ranges::find(palette.sequences, own.name, &hsm::Sequence::name);
    if (offered == palette.sequences.end() || *offered == own) continue;
    throw InputError(
        chart.locate(own.origin),
        fmt::format("the sequence '{}' is {} in the chart but {} in the config; rename "
                    "or remove one",
                    own.name, fmt::join(own.events, ", "), fmt::join(offered->events, ", ")));
  }
}

}  // namespace

hsm::Chart adopt(const Palette& palette, const hsm::Chart& chart) {
  if (const std::vector<InputError> errors = missing_names(palette, chart); !errors.empty()) {
    throw InputError(errors.front());
  }
  refuse_redefinition(palette, chart);
  hsm::Draft draft = on_palette_channels(palette, chart);
  declare_sequences(palette, draft);
  declare_senses(palette, draft);
  return hsm::Chart(std::move(draft));
}

}  // namespace evochart::sim
