// `files`, `open`, `version`, `save`, `drafts` and `draft`.
#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/shelf.hpp"

namespace evochart::app {
namespace {

std::optional<std::string> text_or_null(const Json& value) {
  if (value.is_null()) return std::nullopt;
  return value.get<std::string>();
}

}  // namespace

void add_file_calls(Calls& calls, const Workshop& workshop) {
  const auto shelf = std::make_shared<Shelf>(workshop.folder);
  calls["files"] = [shelf](const Json& /*request*/, JsonWriter& answer) {
    answer.object("paths", shelf->list());
  };
  calls["open"] = [shelf](const Json& request, JsonWriter& answer) {
    const std::string path = request.at("path");
    const Shelf::Opened opened = shelf->open(path);
    const std::vector<std::string> drafts = shelf->drafts(path).all();
    answer.object("text", opened.text, "version", opened.version, "notes", opened.notes, "draft",
                  drafts.empty() ? std::nullopt : std::optional(drafts.front()));
  };
  calls["version"] = [shelf](const Json& request, JsonWriter& answer) {
    answer.object("version", shelf->version(request.at("path")));
  };
  calls["save"] = [shelf](const Json& request, JsonWriter& answer) {
    const Shelf::Saved saved =
        shelf->save(request.at("path"), request.at("text"), text_or_null(request.at("version")),
                    request.at("agreed").get<std::vector<std::string>>(),
                    text_or_null(request.value("source", Json())));
    if (!saved.question) return answer.object("version", saved.version, "notes", saved.notes);
    answer.object("question", saved.question->text, "key", saved.question->key);
  };
  calls["drafts"] = [shelf](const Json& request, JsonWriter& answer) {
    answer.object("drafts", shelf->drafts(request.at("path")).all());
  };
  calls["draft"] = [shelf](const Json& request, JsonWriter& answer) {
    std::optional<DraftStamp> source;
    if (const Json given = request.value("source", Json()); !given.is_null()) {
      source = DraftStamp{given.at("id").get<std::string>(), given.at("time").get<double>()};
    }
    shelf->keep_draft(request.at("path"), request.value("id", ""),
                      text_or_null(request.at("draft")), source);
    answer.object();
  };
}

}  // namespace evochart::app
