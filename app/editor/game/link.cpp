#include "app/editor/game/link.hpp"

#include <algorithm>

#include <nlohmann/json.hpp>

#include "app/server/admission.hpp"
#include "hsm/formats/gdscript/gdscript.hpp"
#include "hsm/formats/text.hpp"
#include "platform/files.hpp"
#include "sim/godot/replay.hpp"
#include "sim/palette/names.hpp"

namespace evochart::app {
namespace {

constexpr std::chrono::seconds longest_silence{2};
constexpr std::size_t most_firings_kept = 40;

std::string script_of(const hsm::Chart& chart) {
  hsm::Notes unread;
  return hsm::write_gdscript(chart, unread);
}

}  // namespace

GameLink::GameLink(const std::filesystem::path& project, sim::Palette palette)
    : invitation_file_(project / ".godot/evochart/editor.json"),
      palette_(std::move(palette)),
      secret_(fresh_token()) {}

GameLink::~GameLink() {
  // A later editor may have put its own there.
  if (platform::LockFile::read(invitation_file_, invitation_.size() + 1) != invitation_) return;
  std::error_code ignored;
  remove(invitation_file_, ignored);
}

void GameLink::invite(const std::string& address) {
  const std::size_t port = address.rfind(':') + 1;
  const std::scoped_lock lock(mutex_);
  invitation_ = Json{
      {"port", std::stoi(address.substr(port))},
      {"path", address.substr(address.find('/', port)) + "api/game_report"},
      {"secret",
       secret_}}.dump();
  create_directories(invitation_file_.parent_path());
  permissions(invitation_file_.parent_path(), std::filesystem::perms::owner_all);
  platform::replace_file(invitation_file_, invitation_);
}

bool GameLink::is_recent() const {
  return heard_at_ && Clock::now() - *heard_at_ < longest_silence;
}

bool GameLink::is_connected() const {
  const std::scoped_lock lock(mutex_);
  return is_recent();
}

void GameLink::take_agents(const Json& agents) {
  agents_.clear();
  for (const Json& agent : agents) {
    agents_.push_back({agent.at("id"), agent.at("name"), agent.at("takes_saved")});
  }
  if (agents_.empty() || std::ranges::count(agents_, wanted_, &Agent::id) > 0) return;
  const auto first = std::ranges::find(agents_, true, &Agent::takes_saved);
  wanted_ = (first != agents_.end() ? first : agents_.begin())->id;
}

void GameLink::take_watched(const Json& told) {
  if (told.at("id") != watched_.id) watched_ = {told.at("id")};
  watched_.heading = hsm::decode_text(told.at("heading").get<std::string>(), {});
  watched_.active = told.at("active");
  watched_.activities = told.at("activities");
  watched_.senses.clear();
  const Json& senses = told.at("senses");
  for (const sim::Sense& sense : palette_.senses) {
    std::optional<double>& value = watched_.senses.emplace_back();
    if (senses.contains(sense.name)) value = senses[sense.name].get<double>();
  }
  for (const Json& fired : told.at("fired")) {
    watched_.firings.push_back({++firings_, fired.at("tick"), fired.at("state"), fired.at("text")});
    if (watched_.firings.size() > most_firings_kept) watched_.firings.pop_front();
  }
}

void GameLink::hear(const Json& report, hsm::JsonWriter& answer) {
  const std::scoped_lock lock(mutex_);
  if (report.at("game") != game_ && !is_recent()) {
    game_ = report.at("game");
    watched_ = {};
  }
  if (report.at("game") == game_) {
    heard_at_ = Clock::now();
    games_version_ = report.at("version");
    take_agents(report.at("agents"));
    if (report.contains("watched")) take_watched(report["watched"]);
  }
  answer.open('{');
  answer.members("secret", secret_, "watch", wanted_, "activities", sim::activity_names(palette_));
  if (!version_.empty() && report.at("version") != version_) {
    answer.members("version", version_, "source", source_);
  }
  answer.close('}');
}

void GameLink::send(const hsm::Chart& chart) {
  std::string source = script_of(chart);
  const std::scoped_lock lock(mutex_);
  source_ = std::move(source);
  version_ = fresh_token();
}

void GameLink::watch(const std::string& agent) {
  const std::scoped_lock lock(mutex_);
  wanted_ = agent;
}

void GameLink::write_view(hsm::JsonWriter& json, const hsm::Chart* chart, std::uint64_t seen) {
  const std::string script = chart != nullptr ? script_of(*chart) : "";
  const std::scoped_lock lock(mutex_);
  if (!is_recent()) return json.object("connected", false);
  json.open('{');
  json.members("connected", true, "has_saved", !version_.empty() && games_version_ == version_);
  json.list("agents", agents_, [&](const Agent& agent) {
    json.object("id", agent.id, "name", agent.name, "takes_saved", agent.takes_saved);
  });
  const Watched nobody;
  const Watched& shown =
      watched_.id == wanted_ && std::ranges::count(agents_, wanted_, &Agent::id) > 0 ? watched_
                                                                                     : nobody;
  json.members("watched", wanted_, "active", shown.active, "activities", shown.activities);
  json.members("senses", shown.senses, "differs",
               !shown.id.empty() && !script.starts_with(shown.heading + "\n\n"));
  std::vector<hsm::TransitionId> fired;
  json.list("log", shown.firings, [&](const Firing& firing) {
    json.object("number", firing.number, "tick", firing.tick, "state", firing.state, "text",
                firing.text);
    if (chart == nullptr || firing.number <= seen) return;
    if (const auto id = sim::godot::find_transition(*chart, firing.state, firing.text)) {
      fired.push_back(*id);
    }
  });
  json.members("fired", fired);
  json.close('}');
}

}  // namespace evochart::app
