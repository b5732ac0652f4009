// The calls that the editor's page makes, by subject. web/src/editor declares their JSON.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "app/console.hpp"
#include "app/setup.hpp"
#include "evolve/results/assessment.hpp"
#include "hsm/formats/json/json_writer.hpp"

namespace evochart::app {

class GameLink;

/// What an editor was started for.
struct EditorContext {
  /// Canonical. No file outside it is read or written at the page's request.
  std::filesystem::path folder;
  /// The file to show first, relative to `folder`, and its text if it is new.
  std::string path;
  std::optional<std::string> text;
  std::shared_ptr<const Setup> setup;
  Worlds worlds;
  evolve::Resources resources;
  /// Null unless the world is a Godot game.
  std::shared_ptr<GameLink> game = {};
};

/// Writes one object, or throws InputError to refuse. Many threads may be in calls at once.
using Call = std::function<void(const Json& request, hsm::JsonWriter& answer)>;
using Calls = std::map<std::string, Call, std::less<>>;

// A call owns whatever it must remember. The workshop outlives it.
void add_check_calls(Calls& calls, const EditorContext& context);
void add_edit_calls(Calls& calls, const EditorContext& context);
void add_evolve_calls(Calls& calls, const EditorContext& context);
void add_file_calls(Calls& calls, const EditorContext& context);
void add_game_calls(Calls& calls, const EditorContext& context);
void add_play_calls(Calls& calls, const EditorContext& context);
void add_score_calls(Calls& calls, const EditorContext& context);

/// For a text that has been saved. Returns a note if a running game cannot take it.
std::optional<std::string> send_to_game(const std::string& text, const EditorContext& context);

/// Writes what `check` answers for a text.
void write_checked(hsm::JsonWriter& json, const std::string& text, const EditorContext& context);

}  // namespace evochart::app
