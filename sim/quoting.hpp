// Spells users' text so that a terminal, a shell or a config takes it as it is.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace evochart::sim {

/// Escapes as \xNN all control characters but tab and newline, and bytes that are not UTF-8.
std::string printable(std::string_view text);

/// One word that bash and zsh read back as `word`.
std::string posix_quoted(std::string_view word);
/// One that PowerShell does. So does cmd.exe, but for a word with any of $ ` % and control
/// characters, which it may read as other text, and never as a command.
std::string windows_quoted(std::string_view word);
/// Whichever of those suits this system.
std::string shell_quoted(std::string_view word);

/// A TOML string, and a TOML list of strings.
std::string toml_quoted(std::string_view text);
std::string toml_list(std::span<const std::string> texts);

}  // namespace evochart::sim
