// Spells users' text so that a terminal, a shell or a config takes it as it is.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace evochart::sim {

/// Escapes as \xNN all control characters but tab and newline, and bytes that are not UTF-8.
std::string printable(std::string_view text);

/// One word that a shell reads back as `word`.
std::string shell_quoted(std::string_view word);

/// A TOML string, and a TOML list of strings.
std::string toml_quoted(std::string_view text);
std::string toml_list(std::span<const std::string> texts);

}  // namespace evochart::sim
