#include "evolve/search/state.hpp"

#include <cmath>

#include <fmt/format.h>

#include "evolve/scoring/process_group.hpp"
#include "evolve/scoring/workers.hpp"
#include "evolve/variation/crossover.hpp"
#include "hsm/formats/json/exact_json.hpp"
#include "hsm/formats/json/json_writer.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

using json = hsm::ExactJson;

// By id.
using ChartTexts = std::map<std::int64_t, std::string>;

void write_change_list(hsm::JsonWriter& out, const std::vector<Change>& changes) {
  out.list(changes, [&](const Change& change) {
    out.object("description", change.description.text(), "operator", change.operator_name);
  });
}

std::vector<Change> changes_from_json(const json& list) {
  std::vector<Change> changes;
  for (const json& change : list) {
    changes.push_back(
        {change.at("operator"), Description("{}", change.at("description").get<std::string>())});
  }
  return changes;
}

// The notation of every chart in the state but the champion.
ChartTexts chart_texts(const SearchState& state, Workers& workers, ProcessGroup* group) {
  ChartTexts texts;
  std::vector<std::pair<const Genome*, std::string*>> tasks;
  const auto add = [&](std::int64_t id, const Genome& genome) {
    if (const auto [place, is_new] = texts.try_emplace(id); is_new) {
      tasks.emplace_back(&genome, &place->second);
    }
  };
  for (const auto& [id, birth] : state.unreported) add(id, birth.genome);
  for_each_individual(state, [&](const Individual& one) { add(one.id, one.genome); });
  share_tasks(
      group, workers, tasks.size(),
      [&](std::size_t i) { *tasks[i].second = hsm::write_notation(tasks[i].first->chart()); },
      [&](std::size_t i) { return *tasks[i].second; },
      [&](std::size_t i, std::string_view text) { *tasks[i].second = text; });
  return texts;
}

SearchState state_from_json(const json& stored, const std::string& file) {
  const auto chart_in = [&](const json& holder) {
    return hsm::read_notation(holder.at("chart").get<std::string>(), file);
  };
  SearchState state = fresh_state();
  state.generations = stored.at("generations");
  state.evaluations = stored.at("evaluations");
  // Format 1 has none of these.
  state.ticks = stored.value("ticks", json(0));
  state.validation_ticks = stored.value("validation_ticks", json(0));
  state.pace.all_tied = false;
  if (const auto pace = stored.find("pace"); pace != stored.end()) {
    state.pace = {
        pace->at("episodes"), pace->at("spread"), pace->at("founded"), pace->at("gained"), {},
        pace->at("all_tied")};
    if (!pace->at("to_pass").is_null())
      state.pace.score_to_pass = pace->at("to_pass").get<double>();
  }
  for (const json& one : stored.value("validated", json::array())) {
    state.validated.insert(static_cast<std::uint64_t>(one.get<std::int64_t>()));
  }
  for (const json& one : stored.at("unreported")) {
    state.unreported.emplace(one.at("id"),
                             Birth{one.at("parent"), one.at("generation"), one.at("score"),
                                   changes_from_json(one.at("changes")), Genome(chart_in(one))});
  }
  const auto individual_in = [&](const json& one) {
    const std::int64_t id = one.at("id");
    const auto born = state.unreported.find(id);
    const Traces traces{
        .events = static_cast<std::uint64_t>(one.value("events", json(-1)).get<std::int64_t>())};
    Tally tally{one.at("episodes"), one.at("totals"), traces};
    for (const json& scenario : one.value("scenarios", json::array())) {
      tally.scenarios.push_back({scenario.at("episodes"), scenario.at("totals")});
    }
    return Individual{
        .id = id,
        .genome = born != state.unreported.end() ? born->second.genome : Genome(chart_in(one)),
        .fitness = one.at("fitness"),
        .tally = std::move(tally),
        .episode_scores = one.at("episode_scores"),
        .shortfall = one.value("shortfall", 0.0)};
  };
  for (const json& one : stored.at("islands")) {
    Island& island = state.islands.emplace_back(Island{.stale_generations = one.at("idle")});
    if (one.contains("record"))
      island.record = {one.at("record").get<double>(), one.value("shortfall", 0.0)};
    for (const json& member : one.at("members")) island.members.push_back(individual_in(member));
  }
  for (const json& one : stored.at("roster")) {
    state.archive.push_back(
        {individual_in(one), one.at("rounds"), one.at("exact"), one.at("place"), one.at("cell")});
  }
  const json& champion = stored.at("champion");
  const json validation = champion.value("validation", json());
  state.champion = {champion.at("generation"),
                    chart_in(champion),
                    validation.is_null() ? std::nan("") : validation.get<double>(),
                    champion.value("totals", json::array()),
                    champion.value("episodes", json(0)),
                    champion.value("shortfall", 0.0)};
  for (const auto& entry : stored.at("operators").items()) {
    if (entry.key().starts_with(own_prefix)) state.operator_counts.push_back({entry.key()});
  }
  // By name, since a later release may have more operators.
  for (OperatorCount& count : state.operator_counts) {
    const auto found = stored.at("operators").find(count.name);
    if (found == stored.at("operators").end()) continue;
    count = {count.name, found->at("tried"), found->at("applied"), found->at("helped")};
  }
  return state;
}

template <typename Read>
auto read_stored(std::string_view text, const std::string& file, Read read) {
  try {
    return read(json::parse(text));
  } catch (const json::exception& error) {
    throw InputError({file}, fmt::format("the run is damaged: {}", error.what()));
  }
}

}  // namespace

SearchState fresh_state() {
  SearchState state;
  for (const Operator& mutation : operators()) {
    state.operator_counts.push_back({.name = std::string(mutation.name)});
  }
  state.operator_counts.push_back({.name = std::string(crossover_name)});
  return state;
}

std::string write_state(const SearchState& state, Workers* workers, ProcessGroup* group) {
  Workers alone(1);
  const ChartTexts texts = chart_texts(state, workers != nullptr ? *workers : alone, group);
  hsm::JsonWriter out;
  const auto write_individual = [&](const Individual& one, const auto&... more) {
    out.open('{');
    out.members("id", one.id, "fitness", one.fitness, "episodes", one.tally.episodes, "totals",
                one.tally.totals, "episode_scores", one.episode_scores, "events",
                static_cast<std::int64_t>(one.tally.traces.events), more...);
    if (one.shortfall > 0) out.members("shortfall", one.shortfall);
    if (!one.tally.scenarios.empty()) {
      out.list("scenarios", one.tally.scenarios, [&](const Tally& scenario) {
        out.object("episodes", scenario.episodes, "totals", scenario.totals);
      });
    }
    if (!state.unreported.contains(one.id)) out.members("chart", texts.at(one.id));
    out.close('}');
  };
  const Champion& champion = *state.champion;
  out.open('{');
  out.members("generations", state.generations, "evaluations", state.evaluations, "ticks",
              state.ticks, "validation_ticks", state.validation_ticks, "validated",
              std::vector<std::int64_t>(state.validated.begin(), state.validated.end()));
  const Pace& pace = state.pace;
  out.key("pace");
  out.object("episodes", pace.episodes, "spread", pace.spread, "founded", pace.founded, "gained",
             pace.gained, "to_pass", pace.score_to_pass, "all_tied", pace.all_tied);
  out.key("champion");
  out.object("generation", champion.generation, "validation", champion.validation, "totals",
             champion.totals, "episodes", champion.episodes, "shortfall", champion.shortfall,
             "chart", hsm::write_notation(champion.chart));
  out.list("unreported", state.unreported, [&](const auto& entry) {
    const Birth& birth = entry.second;
    out.object("id", entry.first, "parent", birth.parent, "generation", birth.generation, "score",
               birth.score, "chart", texts.at(entry.first), "changes",
               [&] { write_change_list(out, birth.changes); });
  });
  out.list("islands", state.islands, [&](const Island& island) {
    out.open('{');
    out.members("idle", island.stale_generations);
    if (const auto& best = island.record)
      out.members("record", best->value, "shortfall", best->shortfall);
    out.list("members", island.members, write_individual);
    out.close('}');
  });
  out.list("roster", state.archive, [&](const ArchiveMember& member) {
    write_individual(
        member.individual, "rounds", member.rounds, "exact", member.exact, "place",
        [&] { out.tuple(member.place[0], member.place[1]); }, "cell",
        [&] { out.tuple(member.cell[0], member.cell[1]); });
  });
  out.key("operators");
  out.open('{');
  for (const OperatorCount& count : state.operator_counts) {
    out.key(count.name);
    out.object("tried", count.tried, "applied", count.applied, "helped", count.helped);
  }
  out.close('}');
  out.close('}');
  return std::move(out).finish();
}

SearchState read_state(std::string_view text, const std::string& file) {
  return read_stored(text, file, [&](const json& stored) { return state_from_json(stored, file); });
}

std::string write_changes(const std::vector<Change>& changes) {
  hsm::JsonWriter out;
  write_change_list(out, changes);
  return std::move(out).finish();
}

std::vector<Change> read_changes(std::string_view text, const std::string& file) {
  return read_stored(text, file, changes_from_json);
}

}  // namespace evochart::evolve
