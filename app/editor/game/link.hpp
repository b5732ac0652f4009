// The editor's link with a Godot game that is running from Godot's editor. The addon's live.gd
// reports what one agent's chart does, and is answered with any chart that has been saved since.
#pragma once

#include <chrono>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "app/console.hpp"
#include "hsm/formats/json/json_writer.hpp"
#include "sim/palette.hpp"

namespace evochart::app {

/// Many threads may call it at once.
class GameLink {
 public:
  GameLink(const std::filesystem::path& project, sim::Palette palette);
  GameLink(const GameLink&) = delete;
  GameLink& operator=(const GameLink&) = delete;
  /// Takes the invitation back.
  ~GameLink();

  /// Leaves the editor's address where the project's games look for it, for this user alone to
  /// read. Throws std::system_error.
  void invite(const std::string& address);

  /// Takes a game's report, and writes the answer.
  void hear(const Json& report, hsm::JsonWriter& answer);
  /// For the running game and any that starts later. The chart has been through adopt().
  void send(const hsm::Chart& chart);
  bool is_connected() const;

  /// From now on the game reports on the agent with this id.
  void watch(const std::string& agent);
  /// What the page shows of the game, as web/src/editor/game/api.ts declares it. `chart` is the
  /// page's, if it has one, and `seen` the number of the last firing that it was told of.
  void write_view(hsm::JsonWriter& json, const hsm::Chart* chart, std::uint64_t seen);

 private:
  using Clock = std::chrono::steady_clock;

  struct Agent {
    std::string id;
    std::string name;
    bool takes_saved = false;
  };

  struct Firing {
    std::uint64_t number = 0;
    std::int64_t tick = 0;
    std::string state;
    std::string text;
  };

  /// The watched agent, as last reported.
  struct Watched {
    std::string id;
    std::string heading;
    std::vector<std::string> active;
    std::vector<std::string> activities;
    std::vector<std::optional<double>> senses;
    std::deque<Firing> firings;
  };

  bool is_recent() const;
  void take_agents(const Json& agents);
  void take_watched(const Json& told);

  std::filesystem::path invitation_file_;
  sim::Palette palette_;
  std::string secret_;

  mutable std::mutex mutex_;
  std::string invitation_;
  /// Of the saved chart. Both are empty until there is one.
  std::string version_;
  std::string source_;
  /// One game is followed at a time: its process id, and the version that it has.
  std::int64_t game_ = 0;
  std::string games_version_;
  std::optional<Clock::time_point> heard_at_;
  std::vector<Agent> agents_;
  std::string wanted_;
  Watched watched_;
  std::uint64_t firings_ = 0;
};

}  // namespace evochart::app
