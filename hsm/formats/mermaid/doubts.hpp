// Warns where a label was probably meant as more than the name or the prose that it was read as.
#pragma once

#include "hsm/formats/mermaid/diagram.hpp"

namespace evochart::hsm::mermaid {

/// `draft` is what was made of the diagram.
void note_doubts(const Diagram& diagram, const Draft& draft, const Problems& problems);

}  // namespace evochart::hsm::mermaid
