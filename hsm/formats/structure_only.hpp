// Adds advice to a reader's error if the document would load with --structure-only, which drops
// what a chart cannot hold.
#pragma once

#include "hsm/formats/formats.hpp"

namespace evochart::hsm {

/// The document is refused, but loads with Reading::structure_only.
class PartlyReadable : public InputError {
 public:
  explicit PartlyReadable(const InputError& refusal)
      : InputError(refusal.where(),
                   refusal.message() +
                       "\nWith --structure-only, show and check load the rest for drawing.") {}
};

/// Returns `read(reading)`. Throws PartlyReadable if that fails but the structure alone loads.
template <typename Read>
Chart offering_structure_only(Reading& reading, const Read& read) {
  const auto structure_loads = [&] {
    try {
      Reading trial{.structure_only = true};
      read(trial);
      return true;
    } catch (const InputError&) {
      return false;
    }
  };
  try {
    return read(reading);
  } catch (const InputError& refusal) {
    if (reading.structure_only || !structure_loads()) throw;
    throw PartlyReadable(refusal);
  }
}

}  // namespace evochart::hsm
