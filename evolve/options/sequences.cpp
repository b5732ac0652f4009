#include "evolve/options/sequences.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/palette/names.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

bool hears_one_of(const std::string& descriptor, const sim::Texts& events) {
  return std::ranges::any_of(
      events, [&](const std::string& event) { return sim::hears(descriptor, event); });
}

std::string unknown_event_hint(const std::string& event, const sim::Texts& known) {
  if (known.empty()) return "; this world has none, so remove the sequence";
  if (event.find_first_of(", ") != std::string::npos) return R"(; write a list: ["a", "b"])";
  return suggestion(event, known);
}

}  // namespace

sim::Key sequences_key() {
  return {"sequences.*", sim::Texts{},
          "a list of the world's events, which in that order make one more event for charts"};
}

std::vector<hsm::Sequence> read_sequences(const sim::Settings& settings,
                                          const sim::Palette& palette) {
  const sim::Texts known = sim::world_events(palette);
  std::vector<hsm::Sequence> sequences;
  for (const std::string& key : settings.members(sequences_key().name)) {
    hsm::Sequence sequence{key.substr(key.find('.') + 1), settings.texts(key)};
    const Location& where = settings.where(key);
    if (sequences.size() == hsm::max_sequences) {
      throw InputError(where, fmt::format("a config holds at most {} sequences; remove some",
                                          hsm::max_sequences));
    }
    if (sequence.events.empty() || sequence.events.size() > hsm::max_sequences) {
      throw InputError(where, fmt::format("{} must list from 1 to {} events, not {}", key,
                                          hsm::max_sequences, sequence.events.size()));
    }
    if (hears_one_of(sequence.name, known)) {
      throw InputError(where, fmt::format("'{}' is already an event of this world; rename the "
                                          "sequence",
                                          sequence.name));
    }
    for (std::size_t i = 0; i < sequence.events.size(); ++i) {
      const std::string& event = sequence.events[i];
      if (hears_one_of(event, known)) continue;
      throw InputError(settings.where(key, i), fmt::format("unknown event '{}' in {}{}", event, key,
                                                           unknown_event_hint(event, known)));
    }
    sequences.push_back(std::move(sequence));
  }
  return sequences;
}

}  // namespace evochart::evolve
