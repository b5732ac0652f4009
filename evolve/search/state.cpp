#include "evolve/search/state.hpp"

#include <cmath>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/scoring/workers.hpp"
#include "evolve/variation/crossover.hpp"
#include "hsm/formats/json/exact_json.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

using json = hsm::ExactJson;

json changes_to_json(const std::vector<Change>& changes) {
  json list = json::array();
  for (const Change& change : changes) {
    list.push_back(
        {{"operator", change.operator_name}, {"description", change.description.text()}});
  }
  return list;
}

std::vector<Change> changes_from_json(const json& list) {
  std::vector<Change> changes;
  for (const json& change : list) {
    changes.push_back(
        {change.at("operator"), Description("{}", change.at("description").get<std::string>())});
  }
  return changes;
}

json individual_to_json(const Individual& individual, const SearchState& state) {
  json one = {{"id", individual.id},
              {"fitness", individual.fitness},
              {"episodes", individual.tally.episodes},
              {"totals", individual.tally.totals},
              {"episode_scores", individual.episode_scores}};
  if (!state.unreported.contains(individual.id)) {
    one["chart"] = hsm::write_notation(individual.genome.chart());
  }
  return one;
}

SearchState state_from_json(const json& stored, const std::string& file) {
  const auto chart_in = [&](const json& holder) {
    return hsm::read_notation(holder.at("chart").get<std::string>(), file);
  };
  SearchState state = fresh_state();
  state.generations = stored.at("generations");
  state.evaluations = stored.at("evaluations");
  for (const json& one : stored.at("unreported")) {
    state.unreported.emplace(one.at("id"),
                             Birth{one.at("parent"), one.at("generation"), one.at("score"),
                                   changes_from_json(one.at("changes")), Genome(chart_in(one))});
  }
  const auto individual_in = [&](const json& one) {
    const std::int64_t id = one.at("id");
    const auto born = state.unreported.find(id);
    return Individual{
        id, born != state.unreported.end() ? born->second.genome : Genome(chart_in(one)),
        one.at("fitness"), Tally{one.at("episodes"), one.at("totals")}, one.at("episode_scores")};
  };
  for (const json& one : stored.at("islands")) {
    Island& island = state.islands.emplace_back(Island{.stale_generations = one.at("idle")});
    if (one.contains("record")) island.best_fitness = one.at("record").get<double>();
    for (const json& member : one.at("members")) island.members.push_back(individual_in(member));
  }
  for (const json& one : stored.at("roster")) {
    state.roster.push_back(
        {individual_in(one), one.at("rounds"), one.at("exact"), one.at("place"), one.at("cell")});
  }
  const json& champion = stored.at("champion");
  const json validation = champion.value("validation", json());
  state.champion = {champion.at("generation"), chart_in(champion),
                    validation.is_null() ? std::nan("") : validation.get<double>(),
                    champion.value("totals", json::array())};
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

std::string write_state(const SearchState& state, Workers* workers) {
  std::vector<const std::pair<const std::int64_t, Birth>*> births;
  for (const auto& entry : state.unreported) births.push_back(&entry);
  std::vector<std::string> unreported(births.size());
  Workers alone(1);
  (workers != nullptr ? *workers : alone).for_all(births.size(), [&](std::size_t i) {
    const auto& [id, birth] = *births[i];
    unreported[i] = fmt::format(
        R"({{"id":{},"parent":{},"generation":{},"score":{},"changes":{},"chart":{}}})", id,
        birth.parent, birth.generation, json(birth.score).dump(), write_changes(birth.changes),
        json(hsm::write_notation(birth.genome.chart())).dump());
  });

  json stored = {{"generations", state.generations},
                 {"evaluations", state.evaluations},
                 {"champion",
                  {{"generation", state.champion->generation},
                   {"validation", state.champion->validation},
                   {"totals", state.champion->totals},
                   {"chart", hsm::write_notation(state.champion->chart)}}}};
  for (const Island& island : state.islands) {
    json& one = stored["islands"].emplace_back(
        json{{"idle", island.stale_generations}, {"members", json::array()}});
    if (island.best_fitness) one["record"] = *island.best_fitness;
    for (const Individual& member : island.members) {
      one["members"].push_back(individual_to_json(member, state));
    }
  }
  stored["roster"] = json::array();
  for (const RosterMember& member : state.roster) {
    stored["roster"]
        .emplace_back(individual_to_json(member.individual, state))
        .update({{"rounds", member.rounds},
                 {"exact", member.exact},
                 {"place", member.place},
                 {"cell", member.cell}});
  }
  for (const OperatorCount& count : state.operator_counts) {
    stored["operators"][count.name] = {
        {"tried", count.tried}, {"applied", count.applied}, {"helped", count.helped}};
  }
  std::string text = stored.dump();
  text.pop_back();
  fmt::format_to(std::back_inserter(text), R"(,"unreported":[{}]}})", fmt::join(unreported, ","));
  return text;
}

SearchState read_state(std::string_view text, const std::string& file) {
  return read_stored(text, file, [&](const json& stored) { return state_from_json(stored, file); });
}

std::string write_changes(const std::vector<Change>& changes) {
  return changes_to_json(changes).dump();
}

std::vector<Change> read_changes(std::string_view text, const std::string& file) {
  return read_stored(text, file, changes_from_json);
}

}  // namespace evochart::evolve
