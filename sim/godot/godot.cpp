#include "sim/godot/godot.hpp"

#include <optional>

#include <fmt/format.h>

#include "hsm/formats/gdscript/gdscript.hpp"
#include "sim/external/declaration.hpp"
#include "sim/external/process_pool.hpp"
#include "sim/external/program.hpp"
#include "sim/external/round.hpp"
#include "sim/godot/engine.hpp"
#include "sim/godot/replay.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/costly.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::sim {
namespace godot {
namespace {

using external::as_whole;
using external::Breach;
using external::field;
using external::Json;
using external::Process;
using external::report_loop;
using external::required_field;

constexpr int addon_protocol = 1;
constexpr int usual_ticks_a_second = 60;
constexpr std::int32_t most_count = std::numeric_limits<std::int32_t>::max();

struct Game {
  std::string engine;
  std::string scene;
  /// Empty, or a warning that follows a semicolon.
  std::string remark;
  int ticks_a_second = 0;
  Palette palette;
};

// The trainer answers with an `error` when the game is at fault.
const Json& without_error(const Json& answer) {
  if (field(answer, "error") != nullptr) throw Breach(external::text_field(answer, "error"));
  return answer;
}

void require_method_names(const Palette& palette) {
  std::vector<std::string> methods = names_of(palette.senses);
  for (const Word& guard : palette.guards) methods.push_back(guard.name);
  for (const Word& action : palette.actions) methods.push_back(action.name);
  for (const std::string& activity : activity_names(palette)) methods.push_back("do_" + activity);
  for (const std::string& method : methods) {
    if (std::ranges::count(methods, method) > 1) {
      throw Breach(fmt::format("PALETTE has two uses for the method {}()", method));
    }
    if (hsm::is_gdscript_method_name(method)) continue;
    throw Breach(fmt::format(
        "a chart cannot call {}(); give it a name in snake_case that GDScript and Godot do not use",
        method));
  }
}

Game read_game(const Json& answer) {
  if (required_field(without_error(answer), "protocol") != addon_protocol) {
    throw Breach("its addon is from a later evochart");
  }
  Game game{.engine = external::text_field(answer, "engine"),
            .scene = external::text_field(answer, "scene"),
            .remark = external::text_field(answer, "remark"),
            .ticks_a_second =
                as_whole(required_field(answer, "ticks_a_second"), "ticks_a_second", 1, 100'000)};
  game.palette = external::located(
      [&] {
        return external::read_declaration(required_field(answer, "palette")).roles[0].palette;
      },
      [] { return std::string("in PALETTE"); });
  game.palette.tick_seconds = 1.0 / game.ticks_a_second;
  require_method_names(game.palette);
  return game;
}

Json hello_for(const Settings& settings) {
  std::string scene = settings.text("world.scene");
  if (!scene.empty() && scene.find("://") == std::string::npos) scene.insert(0, "res://");
  return {{"type", "hello"},
          {"protocol", addon_protocol},
          {"scene", scene},
          {"arenas", settings.integer("world.arenas")},
          {"max_ticks", settings.integer("world.max_ticks")},
          {"parameters", external::parameters_in(settings)}};
}

Json play_request(const Batch& batch) {
  Json request = {{"type", "play"}, {"charts", Json::array()}, {"seeds", Json::array()}};
  for (const hsm::Program& program : batch.programs) {
    hsm::Notes unread;
    request["charts"].push_back(hsm::write_gdscript(program.chart(), unread));
  }
  for (const std::uint64_t episode : batch.episodes) {
    request["seeds"].push_back(external::seed_for_program(episode, batch.split));
  }
  return request;
}

void read_episode(const Json& answer, const Palette& palette, const Results& results,
                  std::size_t at) {
  external::located([&] { external::read_result(answer, palette, results, at); },
                    [] { return std::string("finish() takes a number for each of METRICS"); });
  const auto count = [](const Json& holder, std::string_view key) {
    return field(holder, key) != nullptr ? as_whole(*field(holder, key), key, 0, most_count) : 0;
  };
  const std::int32_t ticks = std::max(count(answer, "ticks"), 1);
  Trace trace{.ticks = static_cast<std::uint32_t>(ticks), .events = 0};
  for (const Json& event : external::list_field(answer, "events")) {
    trace.events |= Trace::bit_of(
        external::position_of(external::as_text(event, "event"), palette.events, "event"));
    ++trace.variety;
  }
  results.set_trace(at, trace);
  if (results.on_ticks) results.on_ticks(trace.ticks);
  if (results.conduct.empty()) return;
  const std::span<std::int32_t> row = conduct_at(results, at);
  row[ticks_column] = ticks;
  row[switches_column] = count(answer, "switches");
  for (std::size_t column = first_activity_column;
       const std::string& name : activity_names(palette)) {
    row[column++] = count(required_field(answer, "activities"), name);
  }
}

class Godot final : public World, public GodotGame, public ShowsConduct, public CostlyToMake {
 public:
  explicit Godot(const Settings& settings)
      : engine_(find_engine(settings)), project_(engine_.folder), hello_(hello_for(settings)) {
    engine_.remark =
        "If this never happens in the game itself:\n"
        "  - a class or a texture that Godot's editor has not seen needs godot --headless "
        "--import\n"
        "  - a timer from create_timer() outlives its episode";
    if (hello_["arenas"] != 1) {
      engine_.remark +=
          "\n  - arenas share groups and autoloads, and have no current_scene; try world.arenas = "
          "1";
    }
    // Only the game knows its own rate, and Godot takes the frames' rate only as it starts.
    start(usual_ticks_a_second);
    if (game_.ticks_a_second != usual_ticks_a_second) start(game_.ticks_a_second);
  }

  const Palette& palette() const override { return game_.palette; }
  const std::filesystem::path& project() const override { return project_; }
  std::vector<Metric> conduct_metrics() const override { return {}; }
  std::uint64_t ticks_to_make() const override { return 40'000; }
  std::vector<std::string> describe() const override {
    return {fmt::format("{} in {}, on Godot {}{}", game_.scene, engine_.folder, game_.engine,
                        game_.remark)};
  }

  void play(const Batch& batch, const Results& results) const override {
    if (results.scores.empty()) return;
    const std::string request = message_of(play_request(batch));
    const auto last = static_cast<std::int32_t>(results.scores.size()) - 1;
    const auto listen = [&](Process& process) {
      // The process must play them all, whichever loops, before it can take another request.
      const hsm::Program* looping = nullptr;
      for (std::size_t heard = 0; heard < results.scores.size(); ++heard) {
        const Json answer = external::parse_answer(
            process.ask(heard == 0 ? request : std::string_view(), batch.abandoned));
        const auto at = static_cast<std::size_t>(
            as_whole(required_field(without_error(answer), "episode"), "episode", 0, last));
        if (external::flag_field(answer, "loops")) {
          looping = &batch.programs[at / batch.episodes.size()];
        } else {
          read_episode(answer, palette(), results, at);
        }
      }
      if (looping != nullptr) report_loop(looping->chart());
    };
    try {
      pool_->talk(listen, batch.abandoned);
    } catch (const external::Abandoned&) {
      return;
    }
  }

  Recording record(const hsm::Program& program, Split split, std::uint64_t seed) const override {
    Json request = play_request({{&program, 1}, {&seed, 1}, split});
    request["record"] = true;
    Recording recording;
    pool_->talk([&](Process& process) {
      ReplayReader reader(palette(), program.chart());
      Json answer = external::parse_answer(process.ask(message_of(request)));
      for (std::size_t bytes = 0; field(without_error(answer), "episode") == nullptr;) {
        reader.read(answer);
        const std::string_view line = process.ask({});
        bytes += line.size();
        external::check_recorded_size(bytes);
        answer = external::parse_answer(line);
      }
      if (external::flag_field(answer, "loops")) report_loop(program.chart());
      recording = std::move(reader).finish();
      recording.outcome = external::text_field(answer, "outcome");
      recording.metrics.resize(palette().metrics.size());
      read_episode(answer, palette(), {{&recording.score, 1}, recording.metrics}, 0);
    });
    return recording;
  }

  std::optional<double> show(const hsm::Chart& chart, Split split, std::uint64_t seed,
                             double ticks_a_second) const override {
    const hsm::Program program(chart, hsm::Engine::reference);
    Json request = play_request({{&program, 1}, {&seed, 1}, split});
    request["ticks_a_second"] = ticks_a_second > 0 ? ticks_a_second : game_.ticks_a_second;
    Json hello = hello_;
    hello["arenas"] = 1;
    const external::ProcessPool window(with_trainer(engine_, Display::window, game_.ticks_a_second),
                                       message_of(hello));
    std::optional<double> score;
    window.talk([&](Process& process) {
      try {
        const Json answer = external::parse_answer(process.ask(message_of(request)));
        score = external::as_number(required_field(without_error(answer), "score"), "score");
      } catch (const std::runtime_error&) {
        if (!process.has_quit()) throw;
      }
    });
    return score;
  }

  std::string causes_of_variation() const override {
    const std::string shared =
        "\n  - world.arenas above 1, as arenas share randf() and randi(), groups, autoloads and "
        "the physics server";
    return "In Godot, the usual causes are:" + (hello_["arenas"] != 1 ? shared : "") +
           "\n  - randomize(), or a RandomNumberGenerator that reset() does not seed\n"
           "  - an autoload, a static variable or a resource that one episode changes for the "
           "next\n"
           "  - the clock (Time, or Engine's counts of frames), and create_timer()\n"
           "  - threads, such as the one that builds navigation maps";
  }

 private:
  void start(int ticks_a_second) {
    pool_.reset();
    pool_.emplace(with_trainer(engine_, Display::headless, ticks_a_second), message_of(hello_));
    game_ = pool_->greet(read_game);
  }

  external::Launch engine_;
  std::filesystem::path project_;
  Json hello_;
  std::optional<external::ProcessPool> pool_;
  Game game_;
};

}  // namespace
}  // namespace godot

WorldKind godot_kind() {
  std::vector<Key> keys = {
      {.name = "world.project",
       .fallback = std::string("."),
       .help = "the folder with project.godot",
       .names_files = true,
       .changes_no_result = true},
      {.name = "world.scene",
       .fallback = std::string(),
       .help = "the scene to play, such as \"res://arena.tscn\"; empty for the main scene"},
      {.name = "world.command",
       .fallback = Texts{},
       .help = "Godot and any arguments; empty for the variable GODOT, or else godot on the PATH",
       .names_program = true,
       .changes_no_result = true},
      // Godot's physics keeps one list of new shapes for all its worlds, and takes them in when any
      // body moves. So arenas nudge each other's collisions, and only one alone is the very game.
      {.name = "world.arenas",
       .fallback = std::int64_t{1},
       .help =
           "episodes that a process plays at once; with more than 1 they may disturb each other",
       .lowest = 1,
       .highest = 256,
       .is_rule = false}};
  for (Key& key : external::program_keys()) keys.push_back(std::move(key));
  return {std::string(godot_kind_name), std::move(keys),
          [](const Settings& settings, Inputs& /*inputs*/) {
            return std::make_unique<godot::Godot>(settings);
          }};
}

const GodotGame* godot_game_in(const World& world) {
  return dynamic_cast<const GodotGame*>(&without_conduct(scenario_at(world, 0)));
}

}  // namespace evochart::sim
