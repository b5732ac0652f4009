// Mermaid's text: its escapes, and what the labels of arrows and the descriptions of states mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "hsm/model.hpp"

namespace evochart::hsm::mermaid {

std::string_view trimmed(std::string_view text);

/// Text that Mermaid shows as it is, and takes for neither syntax, Markdown nor HTML.
std::string escape(std::string_view text);
/// Resolves entity codes, turns line breaks into spaces and drops a closing semicolon.
std::string unescape(std::string_view text);

/// Whether prose holds a sign that assigns, such as "=", "/=" or the "++" of "n++".
bool looks_like_assignment(std::string_view text);

/// "event [guard] / actions". A part that is not in the notation becomes one name.
Transition read_label(std::string_view text, Origin origin);
/// The label of an arrow out of a choice, where the text before any slash is a guard.
Transition read_branch_label(std::string_view text, Origin origin);

/// Adds what a description declares to `state` or `draft`, and ignores prose. Returns the
/// transition, if it is one without a target. `is_ours` says that evochart wrote the diagram.
std::optional<Transition> read_description(std::string_view text, Origin origin, bool is_ours,
                                           State& state, Draft& draft);

}  // namespace evochart::hsm::mermaid
