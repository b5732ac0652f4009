#include "evolve/variation/single_mutation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/variation/likeness.hpp"
#include "hsm/analysis/difference.hpp"
#include "sim/palette/channels.hpp"
#include "sim/palette/missing_names.hpp"
#include "sim/palette/senses.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

// No run holds a larger chart, and some operators weigh every pair of parts.
constexpr SizeLimits largest_to_mutate{1000, 10'000, hsm::max_depth};

const Operator& operator_named(const std::string& name) {
  std::vector<std::string> known;
  for (const Operator& each : operators()) {
    if (each.name == name) return each;
    known.emplace_back(each.name);
  }
  throw InputError(fmt::format("there is no operator '{}'{}", name, suggestion(name, known)));
}

SizeLimits widened_for(const hsm::Chart& chart, SizeLimits limits) {
  const auto widen = [](std::size_t& limit, std::size_t size) {
    if (size > limit) limit = 2 * size;
  };
  widen(limits.states, chart.states().size());
  widen(limits.transitions, chart.transitions().size());
  widen(limits.depth, depth_of(chart));
  return limits;
}

// Operators decline a chart with an event that the palette lacks.
sim::Palette tolerating(sim::Palette palette, const hsm::Chart& chart) {
  if (sim::missing_names(palette, chart).empty()) return palette;
  for (const std::string& event : chart.index().events.all()) palette.events.push_back({event});
  return palette;
}

hsm::Revision marking_changes(const hsm::Chart& before, const hsm::Chart& after,
                              std::string summary) {
  const hsm::Difference changes = hsm::difference(before, after);
  hsm::Revision revision{after, std::move(summary)};
  for (hsm::StateId id = 0; id < changes.states.size(); ++id) {
    if (changes.states[id] != hsm::Mark::same) revision.states.push_back(after.state(id).name);
  }
  for (hsm::TransitionId id = 0; id < changes.transitions.size(); ++id) {
    if (changes.transitions[id] == hsm::Mark::same) continue;
    revision.transition = id;
    break;
  }
  if (revision.states.empty() && revision.transition == hsm::none) {
    for (const auto& removed : changes.removed_transitions) {
      if (after.find_state(removed.source) == hsm::none) continue;
      if (std::ranges::count(revision.states, removed.source) == 0) {
        revision.states.push_back(removed.source);
      }
    }
  }
  return revision;
}

}  // namespace

hsm::Revision try_mutation(const hsm::Chart& chart, const std::string& operator_name,
                           std::uint64_t seed, std::span<const std::string> locked,
                           const sim::Palette& palette, const Options& options) {
  const Operator& mutation = operator_named(operator_name);
  if (!fits(chart, largest_to_mutate)) {
    throw InputError(fmt::format("only a chart of up to {} states and {} transitions can mutate",
                                 largest_to_mutate.states, largest_to_mutate.transitions));
  }
  hsm::Draft adopted = sim::on_palette_channels(palette, chart);
  sim::declare_sequences(palette, adopted);
  sim::declare_senses(palette, adopted);
  const hsm::Chart parent(std::move(adopted));
  const sim::Palette offered = without(palette, hiding_senses(options.withheld, {&parent, 1}));
  const sim::Palette whole = tolerating(palette, parent);
  const Space space{offered, widened_for(parent, options.limits), &whole};

  // Locks may leave few places, so a small chart gets many streams.
  const std::size_t streams = std::clamp<std::size_t>(1000 / parent.states().size(), 4, 200);
  bool hit_lock = false;
  for (std::uint32_t stream = 0; stream < streams; ++stream) {
    sim::Random random(seed, sim::Purpose::breeding, 0, stream);
    const std::optional<Mutant> mutant = mutation.apply(parent, space, random);
    if (!mutant) continue;
    const auto is_spared = [&](const std::string& name) {
      return parent.find_state(name) == hsm::none ||
             variation::share_subtree(parent, mutant->chart, name);
    };
    if (!std::ranges::all_of(locked, is_spared)) {
      hit_lock = true;
      continue;
    }
    hsm::Draft draft = mutant->chart.draft();
    draft.sequences.assign(chart.sequences().begin(), chart.sequences().end());
    return marking_changes(chart, sim::with_channels_of(chart, std::move(draft)),
                           mutant->description);
  }
  std::string_view reason = hit_lock ? " outside the locked states" : " here";
  if (!hit_lock && (parent.states().size() == space.limits.states ||
                    parent.transitions().size() == space.limits.transitions)) {
    reason = " within evolution.max_states and evolution.max_transitions";
  }
  throw InputError(fmt::format("{} finds nothing to change{}", mutation.name, reason));
}

}  // namespace evochart::evolve
