// `play`: one test episode, with all that the user has done to it.
#include <array>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/request.hpp"
#include "app/view/plays.hpp"
#include "evolve/results/replays.hpp"
#include "sim/live/live_episode.hpp"

namespace evochart::app {
namespace {

constexpr std::size_t most_interventions = 10'000;
constexpr std::uint64_t latest_tick_or_episode = 1'000'000'000;
constexpr std::size_t most_live_edits = 200;
constexpr std::array<std::string_view, 7> order_names = {"unsteered", "wait", "north", "east",
                                                         "south",     "west", "shoot"};

std::uint32_t agent_in(const Json& object) {
  if (!object.contains("agent")) return 0;
  return static_cast<std::uint32_t>(whole_number_in(object, "agent", latest_tick_or_episode));
}

sim::Intervention read_intervention(const Json& entry, const sim::Palette& palette,
                                    const Setup& setup) {
  const std::size_t tick = whole_number_in(entry, "tick", latest_tick_or_episode);
  if (entry.contains("text")) return {tick, chart_to_play(entry.at("text"), setup)};
  if (entry.contains("event")) {
    const std::string event = entry.at("event");
    if (std::ranges::count(palette.events, event, &sim::Word::name) == 0) {
      throw InputError(fmt::format("this world has no event '{}'", event));
    }
    return {tick, event, agent_in(entry)};
  }
  const std::string order = entry.at("order");
  const auto position = std::ranges::find(order_names, order) - order_names.begin();
  if (position == std::ssize(order_names) || sim::steered_in(*setup.world).empty()) {
    throw InputError(fmt::format("nobody in this world takes the order '{}'", order));
  }
  return {tick, static_cast<sim::Order>(position)};
}

std::vector<sim::Intervention> read_script(const Json& entries, const sim::Palette& palette,
                                           const Setup& setup) {
  const auto is_edit = [](const Json& entry) { return entry.contains("text"); };
  if (entries.size() > most_interventions ||
      std::cmp_greater(std::count_if(entries.begin(), entries.end(), is_edit), most_live_edits)) {
    throw InputError(fmt::format("an episode takes {} interventions, {} of them edits; restart it",
                                 most_interventions, most_live_edits));
  }
  if (!entries.empty() && !sim::takes_interventions(*setup.world)) {
    throw InputError("this world's episodes cannot be changed while they run");
  }
  std::vector<sim::Intervention> script;
  for (const Json& entry : entries) script.push_back(read_intervention(entry, palette, setup));
  if (!std::ranges::is_sorted(script, {}, &sim::Intervention::tick)) {
    throw InputError("interventions must be in the order of their ticks");
  }
  return script;
}

std::vector<hsm::Chart> versions_played(const hsm::Chart& first,
                                        const std::vector<sim::Intervention>& script) {
  std::vector<hsm::Chart> charts = {first};
  for (const sim::Intervention& each : script) {
    if (const auto* chart = std::get_if<hsm::Chart>(&each.what)) charts.push_back(*chart);
  }
  return charts;
}

void write_detail(hsm::JsonWriter& json, const sim::FrameDetail& detail) {
  json.open('{');
  json.members("version", detail.version, "entered", detail.entered);
  json.list("timers", detail.timers, [&](const hsm::Snapshot::Timer& timer) {
    json.object("state", timer.state, "after", timer.after, "remaining", timer.remaining);
  });
  json.close('}');
}

}  // namespace

void add_play_calls(Calls& calls, const EditorContext& context) {
  calls["play"] = [&context](const Json& request, hsm::JsonWriter& answer) {
    const Setup& setup = *context.setup;
    const sim::Palette palette = setup.palette();
    const auto number =
        static_cast<std::uint32_t>(whole_number_in(request, "episode", latest_tick_or_episode));
    const auto script = read_script(request.at("interventions"), palette, setup);
    const evolve::TestEpisode episode(*setup.world, setup.options.test_seed, number);
    const hsm::Chart first = chart_to_play(request.at("text"), setup);
    sim::LiveEpisode live = sim::play_live(episode.world, first, script, sim::Split::test,
                                           episode.seed, agent_in(request));
    if (live.fault.empty()) live.recording.outcome += episode.remark;
    const ReplayNumbers numbers(palette, versions_played(first, script), ShownSenses::all);

    answer.open('{');
    answer.members("episode",
                   [&] { write_episode(answer, number, live.recording, palette, numbers); });
    answer.list("beats", live.details,
                [&](const sim::FrameDetail& detail) { write_detail(answer, detail); });
    answer.members("fault", live.fault, "live", sim::takes_interventions(episode.world));
    answer.members("steered", sim::steered_in(episode.world), "deterministic",
                   setup.world->deterministic() && setup.options.objective.scenarios == 1);
    answer.close('}');
  };
}

}  // namespace evochart::app
