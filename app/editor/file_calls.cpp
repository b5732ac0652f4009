// `files`, `open`, `version`, `save`, `drafts` and `draft`.
#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/chart_folder.hpp"

namespace evochart::app {
namespace {

std::optional<std::string> text_or_null(const Json& value) {
  if (value.is_null()) return std::nullopt;
  return value.get<std::string>();
}

}  // namespace

void add_file_calls(Calls& calls, const EditorContext& context) {
  const auto chart_folder = std::make_shared<ChartFolder>(context.folder, context.setup->palette());
  calls["files"] = [chart_folder](const Json& /*request*/, hsm::JsonWriter& answer) {
    answer.object("paths", chart_folder->list());
  };
  calls["open"] = [chart_folder](const Json& request, hsm::JsonWriter& answer) {
    const std::string path = request.at("path");
    const ChartFolder::Opened opened = chart_folder->open(path);
    const std::vector<std::string> drafts = chart_folder->drafts(path).all();
    answer.object("text", opened.text, "version", opened.version, "notes", opened.notes, "draft",
                  drafts.empty() ? std::nullopt : std::optional(drafts.front()));
  };
  calls["version"] = [chart_folder](const Json& request, hsm::JsonWriter& answer) {
    answer.object("version", chart_folder->version(request.at("path")));
  };
  calls["save"] = [chart_folder, &context](const Json& request, hsm::JsonWriter& answer) {
    ChartFolder::Saved saved = chart_folder->save(
        request.at("path"), request.at("text"), text_or_null(request.at("version")),
        request.at("agreed").get<std::vector<std::string>>(),
        text_or_null(request.value("source", Json())));
    if (saved.question) {
      return answer.object("question", saved.question->text, "key", saved.question->key);
    }
    if (auto note = send_to_game(request["text"], context)) saved.notes.push_back(*std::move(note));
    answer.object("version", saved.version, "notes", saved.notes);
  };
  calls["drafts"] = [chart_folder](const Json& request, hsm::JsonWriter& answer) {
    answer.object("drafts", chart_folder->drafts(request.at("path")).all());
  };
  calls["draft"] = [chart_folder](const Json& request, hsm::JsonWriter& answer) {
    std::optional<DraftStamp> source;
    if (const Json given = request.value("source", Json()); !given.is_null()) {
      source = DraftStamp{given.at("id").get<std::string>(), given.at("time").get<double>()};
    }
    chart_folder->keep_draft(request.at("path"), request.value("id", ""),
                             text_or_null(request.at("draft")), source);
    answer.object();
  };
}

}  // namespace evochart::app
