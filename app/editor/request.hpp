// The parts that many of the editor's calls share. Those that read throw InputError to refuse.
#pragma once

#include <cstdint>
#include <string>

#include "app/console.hpp"
#include "app/setup.hpp"

namespace evochart::app {

std::uint64_t whole_number_in(const Json& object, const char* key, std::uint64_t most);

/// The page's text may have any line ends.
hsm::Chart chart_of_text(const std::string& text);

/// The same, ready for the setup's world.
hsm::Chart chart_to_play(const std::string& text, const Setup& setup);

/// The end of a summary, if the lines that a change removed had comments.
std::string comments_gone(const std::string& before, const std::string& after);

}  // namespace evochart::app
