// Recognises files in other tools' formats, such as PlantUML or LDtk, so that the error can name
// the format and need not be just a syntax error at the first odd character.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "hsm/error.hpp"

namespace evochart::hsm {

/// What a file was given as.
enum class Wanted : std::uint8_t { anything, chart, map, config };

/// Throws InputError if the file's format is a known one that cannot be read as `wanted`. The
/// message names it, and tells the way forward and the formats that are read. For text with one of
/// our extensions, that follows the reader's `refusal`, since the guess may be wrong.
void refuse_foreign_format(std::string_view bytes, const std::string& file, Wanted wanted,
                           const InputError& refusal);

/// Returns what `read` does. The format is guessed only once that has refused the file, so a wrong
/// guess cannot keep a file from opening.
template <typename Read>
auto naming_foreign_formats(std::string_view bytes, const std::string& file, Wanted wanted,
                            const Read& read) {
  try {
    return read();
  } catch (const InputError& refusal) {
    // The fault may lie in a flag, or in a file that this one names.
    if (refusal.where().file == file) refuse_foreign_format(bytes, file, wanted, refusal);
    throw;
  }
}

}  // namespace evochart::hsm
