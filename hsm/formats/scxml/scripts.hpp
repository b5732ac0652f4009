// Names the parts of ECMAScript that a chart cannot hold, for the refusals of the SCXML reader.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace evochart::hsm::scxml {

/// For code that could not be read: a sentence on the first such part, and on what is supported.
std::optional<std::string> unsupported_construct(std::string_view code);

}  // namespace evochart::hsm::scxml
