#include "app/starter/starter.hpp"
#include "web/embedded_file.hpp"

namespace evochart::app {

std::vector<NewFile> example_files() {
  const std::vector<web::EmbeddedFile> embedded = {
#include "examples.inc"
  };
  std::vector<NewFile> files;
  files.reserve(embedded.size());
  // Without the configs/ or examples/ that each path starts with.
  for (const web::EmbeddedFile& file : embedded) {
    files.push_back({file.path.substr(file.path.find('/') + 1), file.bytes()});
  }
  return files;
}

}  // namespace evochart::app
