// The editor's side of the local server: its page, and the calls that the page makes.
#pragma once

#include "app/editor/calls.hpp"
#include "app/server/admission.hpp"

namespace evochart::app {

/// Paths are relative to wherever the editor is served, and start with "/".
class Editor {
 public:
  explicit Editor(EditorContext context);
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;

  Reply get(const std::string& path) const;
  Reply post(const std::string& path, const std::string& body) const;

 private:
  EditorContext context_;
  Calls calls_;
};

}  // namespace evochart::app
