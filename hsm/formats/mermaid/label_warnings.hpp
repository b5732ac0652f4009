// Warns of labels that were read as a plain name or as prose, but look meant as more: a delay, an
// assignment or a test of a variable.
#pragma once

#include "hsm/formats/mermaid/diagram.hpp"

namespace evochart::hsm::mermaid {

/// `draft` is what was made of the diagram.
void warn_of_misread_labels(const Diagram& diagram, const Draft& draft, const Problems& problems);

}  // namespace evochart::hsm::mermaid
