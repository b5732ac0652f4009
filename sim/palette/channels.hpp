// Edits to activities. A chart may leave out an activity's channel, or name the main one, so these
// work on the palette's channels and then go back to the chart's own spelling.
#pragma once

#include <optional>
#include <string>

#include "hsm/edit/revision.hpp"
#include "sim/palette.hpp"

namespace evochart::sim {

/// Activities that the palette lacks stay where they are.
hsm::Draft on_palette_channels(const Palette& palette, const hsm::Chart& chart);

/// Gives each activity the channel that `model` has for it, if it has the activity.
hsm::Chart with_channels_of(const hsm::Chart& model, hsm::Draft draft);

/// The `do` for an activity of the palette, with the channel that the chart has for it, if any.
/// Throws InputError for any other.
hsm::Activity activity_for(const Palette& palette, const hsm::Chart& chart,
                           const std::string& name);

/// `channel` is the palette's name for it. With no `activity`, the state has none on that channel.
hsm::Revision set_activity(const Palette& palette, const hsm::Chart& chart, hsm::StateId id,
                           const std::string& channel, const std::optional<std::string>& activity);

/// As hsm::revise::set_argument(), but it refuses a value that the palette does not allow.
hsm::Revision set_argument(const Palette& palette, const hsm::Chart& chart, hsm::StateId id,
                           const std::string& activity, const std::string& argument,
                           const std::string& value);

/// Null if the palette has no such activity, or that has no such argument.
const Argument* find_argument(const Palette& palette, const std::string& activity,
                              const std::string& argument);

/// As hsm::revise::dissolve(), with activities inherited by the palette's channels.
hsm::Revision dissolve(const Palette& palette, const hsm::Chart& chart, hsm::StateId id);

}  // namespace evochart::sim
