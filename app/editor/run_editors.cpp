#include "app/editor/run_editors.hpp"

#include <charconv>

namespace evochart::app {
namespace {

struct EditorAddress {
  std::size_t run = 0;
  /// As the editor sees it.
  std::string path;
};

std::optional<EditorAddress> editor_address(std::string_view path) {
  if (!path.starts_with(RunEditors::prefix)) return std::nullopt;
  const char* last = path.data() + path.size();
  std::size_t run = 0;
  const auto [end, failure] = std::from_chars(path.data() + RunEditors::prefix.size(), last, run);
  if (failure != std::errc()) return std::nullopt;
  return EditorAddress{run, {end, last}};
}

Reply no_editor() { return {.status = 404, .body = "There is no editor for such a run.\n"}; }

}  // namespace

// Another run may have taken the folder, so each opening of the page asks for the setup afresh.
Reply RunEditors::get(const std::string& path) {
  const std::optional<EditorAddress> address = editor_address(path);
  if (!address) return no_editor();
  const std::shared_ptr<const Editor> editor = mount(address->run);
  return editor ? editor->get(address->path) : no_editor();
}

Reply RunEditors::post(const std::string& path, const std::string& body) {
  const std::optional<EditorAddress> address = editor_address(path);
  if (!address) return {.status = 405, .body = "Only GET is served here.\n"};
  std::shared_ptr<const Editor> editor = mounted(address->run);
  if (!editor) editor = mount(address->run);
  return editor ? editor->post(address->path, body) : no_editor();
}

std::shared_ptr<const Editor> RunEditors::mounted(std::size_t run) {
  const std::scoped_lock lock(mutex_);
  const auto found = editors_.find(run);
  return found != editors_.end() ? found->second.editor : nullptr;
}

std::shared_ptr<const Editor> RunEditors::mount(std::size_t run) {
  const std::shared_ptr<const Setup> setup = setup_of_(run);
  if (!setup) return nullptr;
  const std::scoped_lock lock(mutex_);
  Mounted& place = editors_[run];
  if (place.setup != setup) {
    place = {setup, std::make_shared<Editor>(
                        EditorContext{.folder = canonical(std::filesystem::current_path()),
                                      .path = "untitled.chart",
                                      .setup = setup,
                                      .worlds = worlds_,
                                      .resources = resources_})};
  }
  return place.editor;
}

}  // namespace evochart::app
