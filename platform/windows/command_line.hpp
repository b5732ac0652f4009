// Windows gives a program one line in place of a list of arguments, and the program splits it.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace evochart::platform {

/// The line that the C runtime splits into `words`. A batch file's line is read by cmd.exe first,
/// which has no escape for some characters: there is no line for it if a word holds one.
inline std::optional<std::string> command_line(const std::vector<std::string>& words,
                                               bool for_batch_file) {
  std::string line;
  for (const std::string& word : words) {
    if (for_batch_file && word.find_first_of("\"%\r\n") != std::string::npos) return std::nullopt;
    if (!line.empty()) line += ' ';
    if (!word.empty() && word.find_first_of(" \t\n\v\"&|<>^(),;=*?") == std::string::npos) {
      line += word;
      continue;
    }
    line += '"';
    // Backslashes are doubled only where a quote follows them.
    std::size_t backslashes = 0;
    for (const char c : word) {
      if (c == '"') line.append(backslashes + 1, '\\');
      backslashes = c == '\\' ? backslashes + 1 : 0;
      line += c;
    }
    line.append(backslashes, '\\') += '"';
  }
  return line;
}

}  // namespace evochart::platform
