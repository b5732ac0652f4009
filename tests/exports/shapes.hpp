// Charts of any size, in the shapes whose exports could grow with the square of it.
#pragma once

#include <map>
#include <string>

namespace evochart::exports {

/// Notations by name, each with `size` children, regions, events or levels of one kind.
std::map<std::string, std::string> shapes(int size);

}  // namespace evochart::exports
