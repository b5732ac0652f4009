// Writes a file that the editor's user has named.
#pragma once

#include <filesystem>
#include <system_error>

#include "hsm/error.hpp"
#include "platform/files.hpp"

namespace evochart::app {

/// Makes its folder if need be. A failure is the user's to mend, so it is an InputError.
inline void write_for_user(const std::filesystem::path& file, std::string_view bytes) {
  try {
    create_directories(file.parent_path());
    platform::replace_file(file, bytes);
  } catch (const std::system_error& error) {
    throw InputError(error.what());
  }
}

}  // namespace evochart::app
