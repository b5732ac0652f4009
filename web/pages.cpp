#include "web/pages.hpp"

#include <algorithm>

#include "web/embedded_file.hpp"

namespace evochart::web {
namespace {

std::string page_named(std::string_view name) {
  static const std::vector<EmbeddedFile> pages = {
#include "pages.inc"
  };
  return std::ranges::find(pages, name, &EmbeddedFile::path)->bytes();
}

}  // namespace

std::string viewer_page() { return page_named("viewer.html"); }

std::string experiment_page() { return page_named("experiment.html"); }

std::string duel_page() { return page_named("duel.html"); }

std::string editor_page() { return page_named("editor.html"); }

}  // namespace evochart::web
