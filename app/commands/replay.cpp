// `evochart replay`: plays one test episode in the terminal.
#include <cctype>
#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include "app/commands/parts/subject.hpp"
#include "app/console.hpp"
#include "app/long_step.hpp"
#include "app/terminal/player.hpp"
#include "app/terminal/scene.hpp"
#include "app/text.hpp"
#include "evolve/results/replays.hpp"
#include "platform/signals.hpp"
#include "sim/godot/godot.hpp"
#include "sim/replay/agents.hpp"

namespace evochart::app {
namespace {

constexpr double least_usual_speed = 8;

double usual_speed(const sim::Palette& palette) {
  return std::max(least_usual_speed, palette.tick_seconds > 0 ? 1 / palette.tick_seconds : 0);
}

Json coordinate(int cell, double offset) { return offset == 0 ? Json(cell) : Json(cell + offset); }

Json replay_frames(const Replay& replay) {
  const auto& [recording, chart, senses] = replay;
  Json frames = Json::array();
  for (const sim::Frame& frame : recording.frames) {
    Json& entry = frames.emplace_back(Json{{"events", frame.events},
                                           {"active", Json::array()},
                                           {"activities", frame.activities},
                                           {"entities", Json::array()}});
    for (const hsm::StateId id : frame.active) entry["active"].push_back(chart.state(id).name);
    for (const auto& [look, at, label, offset, agent] : frame.entities) {
      entry["entities"].push_back({{"name", recording.looks[look].name},
                                   {"x", coordinate(at.x, offset.x)},
                                   {"y", coordinate(at.y, offset.y)},
                                   {"label", label}});
    }
    for (std::size_t at = 0; at < frame.senses.size(); ++at) {
      entry["senses"][senses[at].name] = frame.senses[at];
    }
  }
  return frames;
}

void print_transcript(const Replay& replay) {
  const sim::Recording& recording = replay.recording;
  const auto map = [&](const sim::Frame& frame) {
    return fmt::format("{}\n",
                       fmt::join(draw_map(recording, frame, {100, 50}, Paint(false)), "\n"));
  };
  std::string text = map(recording.frames.front());
  for (std::size_t tick = 0; tick < recording.frames.size(); ++tick) {
    if (const std::string line = log_line(replay, tick); !line.empty()) {
      text += line + "\n";
    }
  }
  print(text + map(recording.frames.back()));
}

// By his name, however it is spaced or capitalised.
std::size_t agent_named(const std::string& typed, const std::vector<std::string>& names) {
  const auto plain = [](const std::string& name) {
    std::string letters;
    for (const unsigned char c : name) {
      if (c != ' ' && c != '_' && c != '-') letters += static_cast<char>(std::tolower(c));
    }
    return letters;
  };
  auto found = std::ranges::find(names, typed);
  if (found == names.end()) found = std::ranges::find(names, plain(typed), plain);
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  throw InputError({"--agent"},
                   names.empty() ? "only one chart plays in this episode, so there is none to pick"
                                 : fmt::format("no chart plays '{}' in this episode, which has {}",
                                               typed, fmt::join(names, ", ")));
}

void play_in_window(const evolve::TestEpisode& episode, const hsm::Chart& chart,
                    std::uint64_t speed, double expected) {
  const platform::ExitOnInterrupt exit;
  const std::optional<double> score =
      sim::godot_game_in(episode.world)
          ->show(chart, sim::Split::test, episode.seed, static_cast<double>(speed));
  if (!score || std::abs(*score - expected) * episode.world.palette().score_scale < 1) return;
  log_warning(fmt::format(
      "in the window it scored {:.3f}, so the game plays differently there; it may depend on what "
      "is on screen, or on the mouse",
      *score));
}

void perform_replay(const Arguments& arguments, Worlds worlds) {
  const auto asked = arguments.number("--episode", 0, evolve::max_test_episodes - 1);
  const auto seed = arguments.seed();
  const auto speed = arguments.number("--speed", 1, 1000);
  Subject subject = open_subject(*arguments.text("SOURCE"), arguments);
  const Setup setup = setup_to_play(subject, arguments, worlds);
  subject.run.reset();

  const sim::World& world = *setup.world;
  const hsm::Chart chart = sim::adopt(setup.palette(), subject.chart);
  const bool in_window = arguments.flag("--window");
  if (in_window && sim::godot_game_in(world) == nullptr) {
    throw InputError({"--window"}, "only a Godot game has a window of its own");
  }
  const std::uint64_t test_seed = seed.value_or(setup.options.test_seed);
  std::optional<LongStep> step("playing the episode");
  const std::uint32_t number =
      asked ? static_cast<std::uint32_t>(*asked) : evolve::good_episode(world, chart, test_seed);
  sim::Recording recording =
      evolve::record_test_episode(world, hsm::Program(chart), test_seed, number);
  step.reset();
  if (recording.frames.empty()) throw InputError("this world records no frames to replay");
  const double score = static_cast<double>(recording.score) / world.palette().score_scale;
  const std::vector<std::string> names = sim::agent_names(recording);
  const std::optional<std::string> typed = arguments.text("--agent");
  const std::size_t agent = typed ? agent_named(*typed, names) : 0;
  recording = sim::seen_by(std::move(recording), agent);
  const sim::Rival* rival = agent > 0 ? recording.agents[agent].rival.get() : nullptr;
  const Replay replay{recording, rival != nullptr ? rival->chart : chart,
                      (rival != nullptr ? rival->palette : world.palette()).senses};
  if (in_window) {
    play_in_window({world, test_seed, number}, chart, speed.value_or(0), score);
  }
  if (arguments.json) {
    Json told = {{"episode", number}, {"outcome", recording.outcome}, {"score", score}};
    if (names.size() > 1) told.update({{"agents", names}, {"agent", names[agent]}});
    told["frames"] = replay_frames(replay);
    return print_json(told);
  }
  if (!in_window && output_is_terminal()) {
    play_in_terminal(replay, speed ? static_cast<double>(*speed) : usual_speed(world.palette()));
  } else if (!in_window) {
    print_transcript(replay);
  }
  print(fmt::format("Test episode {}: {} after {}, for a score of {:.3f}.\n", number,
                    recording.outcome, counted(recording.frames.size() - 1, "tick"), score));
  if (names.size() < 2 || in_window) return;
  print(wrapped("",
                fmt::format("That was the chart of {}. --agent picks one of: {}.", names[agent],
                            fmt::join(names, ", ")),
                0));
}

}  // namespace

Command replay_command() {
  return {
      .name = "replay",
      .summary = "Watch an episode in the terminal, or in Godot",
      .parameters = {source_parameter(),
                     generation_parameter(),
                     simplified_parameter(),
                     cell_parameter(),
                     playing_config_parameter(),
                     {"--episode", "N",
                      "Which test episode, from 0 (default: one of the chart's better ones)"},
                     {"--agent", "NAME", "Whose chart to show, where several play: bob2, or ann"},
                     {"--seed", "N", "Picks the test episodes (default: scoring.test_seed)"},
                     {"--speed", "N",
                      fmt::format("Ticks a second (default: {}, or the game's own if that is more)",
                                  least_usual_speed)},
                     {"--window", "", "For a Godot game: play it in Godot's own window"},
                     set_parameter(),
                     trust_parameter()},
      .details = R"(Space pauses, the arrow keys step, + and - change the speed, and q quits.
In a pipe it prints the first frame, the events and the last frame.

Examples:
  evochart replay runs/chase-1
  evochart replay runs/chase-1 --generation 0 --episode 7
  evochart replay configs/charts/bob.chart --speed 30)",
      .perform = perform_replay};
}

}  // namespace evochart::app
