#include "app/editor/editor.hpp"

#include <nlohmann/json.hpp>

#include "app/view/chart_json.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/syntax/actions.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

// The key that founds the config's own runs, and which the editor's chart takes the place of.
std::optional<std::string> founders_key(const evolve::Options& options) {
  if (!options.start.empty()) return "evolution.start";
  if (options.founder_states > 0) return "evolution.founder_states";
  return std::nullopt;
}

void write_session(hsm::JsonWriter& json, const EditorContext& context) {
  const sim::Palette palette = context.setup->palette();
  json.open('{');
  json.members("folder", context.folder.string(), "path", context.path, "text", context.text);
  json.members("world", context.setup->settings.text(kind_key));
  json.members("palette", [&] { write_palette(json, palette); });
  json.list("guard_texts", palette.guards, [&](const sim::Word& guard) {
    json.value(hsm::write_expression({.kind = hsm::Expression::Kind::guard, .name = guard.name}));
  });
  json.list("sense_texts", palette.senses,
            [&](const sim::Sense& sense) { json.value(hsm::spell_name(sense.name)); });
  json.list("action_texts", palette.actions,
            [&](const sim::Word& action) { json.value(hsm::write_action({.name = action.name})); });
  json.members("timers", palette.longest_timer > 0, "has_game", context.game != nullptr);
  const evolve::Options& options = context.setup->options;
  json.members("locked", options.locked, "founders_key", founders_key(options));
  json.list("operators", evolve::operators(), [&](const evolve::Operator& mutation) {
    json.object("name", mutation.name, "help", mutation.help);
  });
  json.list("extensions", hsm::formats(), [&](const hsm::Format& format) {
    if (format.read == nullptr) return;
    for (const std::string& extension : format.extensions) json.value(extension);
  });
  json.close('}');
}

Json parse_request(const std::string& body) {
  return Json::parse(body, [](int depth, Json::parse_event_t /*event*/, Json& /*value*/) {
    constexpr int deepest_request = 8;
    if (depth > deepest_request) {
      throw InputError("a request may nest at most " + std::to_string(deepest_request) + " deep");
    }
    return true;
  });
}

}  // namespace

Editor::Editor(EditorContext context) : context_(std::move(context)) {
  calls_["session"] = [this](const Json& /*request*/, hsm::JsonWriter& answer) {
    write_session(answer, context_);
  };
  add_check_calls(calls_, context_);
  add_edit_calls(calls_, context_);
  add_evolve_calls(calls_, context_);
  add_file_calls(calls_, context_);
  add_game_calls(calls_, context_);
  add_play_calls(calls_, context_);
  add_score_calls(calls_, context_);
}

Reply Editor::get(const std::string& path) const {
  if (path == "/") return {.type = "text/html", .body = web::editor_page()};
  return {.status = 404, .body = "There is no such page.\n"};
}

Reply Editor::post(const std::string& path, const std::string& body) const {
  constexpr std::string_view api = "/api/";
  const auto call = path.starts_with(api) ? calls_.find(path.substr(api.size())) : calls_.end();
  if (call == calls_.end()) return {.status = 404, .body = "There is no such call.\n"};
  hsm::JsonWriter answer;
  try {
    call->second(parse_request(body), answer);
  } catch (const Json::exception& error) {
    return {.status = 400, .body = error.what()};
  } catch (const InputError& error) {
    answer = {};
    answer.object("refused", error.what());
  }
  return {.type = "application/json", .body = std::move(answer).finish()};
}

}  // namespace evochart::app
