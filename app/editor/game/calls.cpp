// `game`, `game_watch` and `game_send` for the page, and `game_report` for the game.
#include "app/editor/calls.hpp"

#include <nlohmann/json.hpp>

#include "app/editor/game/link.hpp"
#include "app/editor/request.hpp"

namespace evochart::app {

void add_game_calls(Calls& calls, const EditorContext& context) {
  if (!context.game) return;
  calls["game_report"] = [&context](const Json& report, hsm::JsonWriter& answer) {
    context.game->hear(report, answer);
  };
  calls["game"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    std::optional<hsm::Chart> chart;
    if (!request.at("text").is_null()) chart = chart_to_play(request["text"], *context.setup);
    context.game->write_view(answer, chart ? &*chart : nullptr,
                             whole_number_in(request, "seen", UINT64_MAX));
  };
  calls["game_watch"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    context.game->watch(request.at("agent"));
    answer.object();
  };
  calls["game_send"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    context.game->send(chart_to_play(request.at("text"), *context.setup));
    answer.object();
  };
}

std::optional<std::string> send_to_game(const std::string& text, const EditorContext& context) {
  if (!context.game) return std::nullopt;
  try {
    context.game->send(chart_to_play(text, *context.setup));
  } catch (const InputError& error) {
    if (context.game->is_connected())
      return "The game keeps the chart that it has: " + error.message();
  }
  return std::nullopt;
}

}  // namespace evochart::app
