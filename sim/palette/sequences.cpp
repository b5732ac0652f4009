#include "sim/palette/sequences.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/build/link.hpp"
#include "sim/palette/names.hpp"

namespace evochart::sim {
namespace {

bool is_heard_in(const hsm::Draft& draft, const std::string& event, bool by_wildcard) {
  for (const hsm::Transition& transition : draft.transitions) {
    for (const std::string& written : transition.events) {
      const std::string_view descriptor = hsm::without_wildcard(written);
      if (descriptor == "*" ? by_wildcard : hears(descriptor, event)) return true;
    }
  }
  return false;
}

}  // namespace

Palette with_sequences(Palette palette, std::span<const hsm::Sequence> sequences) {
  for (const hsm::Sequence& sequence : sequences) {
    palette.events.push_back({sequence.name, fmt::format("{}", fmt::join(sequence.events, ", "))});
    palette.sequences.push_back(sequence);
  }
  return palette;
}

void declare_sequences(const Palette& palette, hsm::Draft& draft) {
  std::vector<hsm::Sequence>& declared = draft.sequences;
  std::erase_if(declared,
                [&](const hsm::Sequence& own) { return !is_heard_in(draft, own.name, true); });
  for (const hsm::Sequence& offered : palette.sequences) {
    if (std::ranges::count(declared, offered.name, &hsm::Sequence::name) > 0) continue;
    if (!is_heard_in(draft, offered.name, false)) continue;
    // Sequences completed together are raised in order, which must not depend on which came first.
    const auto later = [&](const hsm::Sequence& own) { return own.name > offered.name; };
    declared.insert(std::ranges::find_if(declared, later), offered);
  }
}

std::vector<std::string> world_events(const Palette& palette) {
  std::vector<std::string> names = names_of(palette.events);
  for (const hsm::Sequence& sequence : palette.sequences) std::erase(names, sequence.name);
  return names;
}

}  // namespace evochart::sim
