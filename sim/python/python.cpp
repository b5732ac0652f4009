#include "sim/python/python.hpp"

#include <fmt/format.h>

#include "hsm/formats/json/json.hpp"
#include "sim/external/program.hpp"
#include "sim/external/protocol_world.hpp"
#include "sim/external/round.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::sim {
namespace python {
namespace {

using external::Breach;
using external::Json;

constexpr std::size_t most_seeds_a_request = 256;
// Counts begin with a Trace's three, and go on with a row of conduct.
constexpr std::size_t trace_counts = 3;

// Its arguments are world.path, which may be where the package itself is.
constexpr const char* start_worker =
    "import sys; sys.path[:0] = sys.argv[1:]; from evochart._worker import main; main()";

void screen_for_exceptions(std::string_view line) {
  if (!line.starts_with(R"({"traceback")")) return;
  const Json answer = external::parse_answer(line);
  // Both are longer than the protocol's texts may be.
  throw Raised(answer.value("traceback", ""), answer.value("pickle", ""));
}

external::Launch worker_launch(const Settings& settings) {
  if (settings.text("world.pickle").empty()) {
    throw InputError(settings.where("world.pickle"),
                     "this config holds no Python world. evochart.evolve() stores one, but a run "
                     "that was scored by ask and tell can go on only from evochart.Search");
  }
  Texts command = external::command_in(settings);
  if (command.empty()) command = {"python3"};
  const std::string name = command.front();
  command.insert(command.end(), {"-c", start_worker});
  const Texts& path = settings.texts("world.path");
  command.insert(command.end(), path.begin(), path.end());
  return {
      .command = std::move(command),
      .folder = settings.text("world.folder"),
      .timeout_seconds = settings.number("world.timeout"),
      .where = settings.where("world.command"),
      .remark = "world.command must name a Python that has evochart and all that the world uses.",
      .name = name,
      .screen = screen_for_exceptions};
}

std::string line_of(const Json& message) {
  return message.dump(-1, ' ', true, Json::error_handler_t::replace) + '\n';
}

void read_counts(const Json::array_t& counts, const Results& results, std::size_t at) {
  if (counts.size() <= trace_counts || !std::ranges::all_of(counts, &Json::is_number_unsigned)) {
    throw Breach("an episode lacks its 'counts'");
  }
  const Trace trace{counts[0], counts[1], counts[2]};
  results.set_trace(at, trace);
  if (results.on_ticks) results.on_ticks(trace.ticks);
  const std::span<std::int32_t> row = conduct_at(results, at);
  std::copy_n(counts.begin() + trace_counts, std::min(row.size(), counts.size() - trace_counts),
              row.begin());
}

class Python final : public external::ProtocolWorld {
 public:
  Python(const Settings& settings, Inputs& inputs)
      : ProtocolWorld(worker_launch(settings),
                      line_of({{"type", "hello"},
                               {"world", settings.text("world.pickle")},
                               {"max_ticks", settings.integer("world.max_ticks")},
                               {"parameters", external::parameters_in(settings)}}),
                      // A replay has one more report, on which the chart starts.
                      settings.integer("world.max_ticks") + 1, Settings(role_keys({})), inputs) {}

  // As measured for Gymnasium.
  std::uint64_t ticks_to_make() const override { return 30'000; }

  void play(const Batch& batch, const Results& results) const override {
    const auto play_all = [&](external::Process& process) {
      for (std::size_t at = 0; at < results.scores.size();) {
        at += play_some(process, batch, results, at);
      }
    };
    try {
      pool().talk(play_all, batch.abandoned);
    } catch (const external::Abandoned&) {
      return;
    }
  }

 private:
  // A worker answers after a moment with the episodes that it has played so far, so progress shows
  // and the timeout is that of one episode. Returns how many those were.
  std::size_t play_some(external::Process& process, const Batch& batch, const Results& results,
                        std::size_t first) const {
    const hsm::Chart& chart = batch.programs[first / batch.episodes.size()].chart();
    std::vector<std::uint64_t> seeds;
    for (const std::uint64_t episode : batch.episodes.subspan(first % batch.episodes.size())) {
      if (seeds.size() == most_seeds_a_request) break;
      seeds.push_back(external::seed_for_program(episode, batch.split));
    }
    hsm::Notes unread;
    const Json request = {
        {"type", "play"}, {"chart", hsm::write_json(chart, unread)}, {"seeds", seeds}};
    const Json answer = external::parse_answer(process.ask(line_of(request), batch.abandoned));
    if (external::flag_field(answer, "loops")) external::report_loop(chart);
    return read_episodes(answer, seeds.size(), palette(), results, first);
  }
};

}  // namespace

std::vector<std::uint64_t> counts_of(const Actor& actor, const Palette& palette) {
  std::int32_t score = 0;
  Trace trace;
  std::vector<std::int32_t> conduct(first_activity_column + activity_names(palette).size());
  actor.report({.scores = {&score, 1}, .traces = {&trace, 1}, .conduct = conduct}, 0);
  std::vector<std::uint64_t> counts = {trace.ticks, trace.variety, trace.events};
  counts.insert(counts.end(), conduct.begin(), conduct.end());
  return counts;
}

std::size_t read_episodes(const Json& answer, std::size_t most, const Palette& palette,
                          const Results& results, std::size_t first) {
  const Json::array_t& played = external::list_field(answer, "episodes");
  if (played.empty() || played.size() > most) {
    throw Breach(fmt::format("it played {} of {} episodes", played.size(), most));
  }
  for (std::size_t at = first; const Json& episode : played) {
    external::read_result(episode, palette, results, at);
    read_counts(external::list_field(episode, "counts"), results, at++);
  }
  return played.size();
}

}  // namespace python

WorldKind python_kind() {
  std::vector<Key> keys = {
      {.name = "world.command",
       .fallback = Texts{},
       .help = "the Python that plays the world; empty for python3 on the PATH",
       .names_program = true,
       .changes_no_result = true},
      {.name = "world.folder",
       .fallback = std::string("."),
       .help = "where it runs",
       .names_files = true,
       .changes_no_result = true},
      {.name = "world.path",
       .fallback = Texts{},
       .help = "more folders for it to import from",
       .changes_no_result = true},
      {.name = "world.pickle", .fallback = std::string(), .help = "the world, pickled, in base64"}};
  for (Key& key : external::program_keys()) keys.push_back(std::move(key));
  // One answer may take a whole episode, or the import of a large library.
  std::ranges::find(keys, "world.timeout", &Key::name)->fallback = 600.0;
  return {"python", std::move(keys), [](const Settings& settings, Inputs& inputs) {
            return std::make_unique<python::Python>(settings, inputs);
          }};
}

}  // namespace evochart::sim
