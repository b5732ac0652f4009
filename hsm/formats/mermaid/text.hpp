// Mermaid's text: its escapes, and what the labels of arrows and the descriptions of states mean.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>

#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/model.hpp"

namespace evochart::hsm::mermaid {

/// How much of the notation a diagram's text is taken to be. In most diagrams "when ready" is an
/// event and "sense danger" is prose, so a diagram must show that it means more.
struct Dialect {
  /// evochart wrote the diagram.
  bool is_ours = false;
  /// It may hold senses, named numbers, fractions, arguments and `when` rules.
  bool has_numbers = false;
  /// "500ms" is a length of time, where otherwise it is 500 ticks.
  bool has_seconds = false;
};

std::string_view trimmed(std::string_view text);

/// Text that Mermaid shows as it is, and takes for neither syntax, Markdown nor HTML.
std::string escape(std::string_view text);
/// Resolves entity codes, turns line breaks into spaces and drops a closing semicolon.
std::string unescape(std::string_view text);

/// What `read` makes of the text, if all of it is in the notation.
template <typename Read>
auto read_whole(std::string_view text, Origin origin, const Read& read)
    -> std::optional<decltype(read(std::declval<Scanner&>()))> {
  try {
    Scanner scanner(text, {"", origin.line});
    auto result = read(scanner);
    if (scanner.rest().empty()) return result;
    return std::nullopt;
  } catch (const InputError&) {
    return std::nullopt;
  }
}

/// Whether prose holds a sign that assigns, such as "=", "/=" or the "++" of "n++".
bool looks_like_assignment(std::string_view text);

/// "event [guard] / actions". A part that is not in the notation becomes one name.
Transition read_label(std::string_view text, Origin origin, Dialect dialect);
/// The label of an arrow out of a choice, where the text before any slash is a guard.
Transition read_branch_label(std::string_view text, Origin origin, Dialect dialect);

/// Adds what a description declares to `state` or `draft`, and ignores prose. Returns the
/// transition, if it is one without a target.
std::optional<Transition> read_description(std::string_view text, Origin origin, Dialect dialect,
                                           State& state, Draft& draft);

/// Adds to `draft` the senses, the named number or the tick length that a description declares,
/// and returns whether it is such a declaration.
bool read_number_declaration(std::string_view text, Origin origin, Draft& draft);

}  // namespace evochart::hsm::mermaid
