#include "evolve/duel/plan.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "evolve/options/vary.hpp"
#include "evolve/run/plain_files.hpp"
#include "sim/palette/role_choice.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

constexpr std::string_view start_key = "evolution.start";
constexpr std::string_view episodes_key = "scoring.episodes";

// A *wish* is a key that says what is wanted of the config's own role.
bool is_wish(std::string_view key) {
  constexpr std::array<std::string_view, 9> wishes = {judge_key,
                                                      "objective.",
                                                      "roster.",
                                                      "palette.",
                                                      "sequences.",
                                                      start_key,
                                                      "evolution.locked",
                                                      "evolution.only_numbers",
                                                      "evolution.target_score"};
  return std::ranges::any_of(wishes, [&](std::string_view one) { return key.starts_with(one); });
}

void drop_wishes(sim::Settings& settings) {
  for (const sim::Key& key : settings.keys()) {
    if (!is_wish(key.name)) continue;
    for (const std::string& member : settings.members(key.name)) settings.unset(member);
    if (!key.is_open_table()) settings.set(key.name, key.default_value());
  }
}

std::string pool_key(const std::string& role) {
  return std::string(vary_prefix) + sim::chart_key(role);
}

std::array<std::string, 2> roles_in(const Setup& setup) {
  const sim::Roles* roles = setup.world->roles();
  const std::size_t count = roles != nullptr ? roles->all().size() : 0;
  if (count != 2) {
    throw InputError(setup.settings.where(kind_key),
                     fmt::format("a duel needs a world with two roles, and this one has {}",
                                 count < 2 ? "no roles" : std::to_string(count)));
  }
  return {roles->all()[roles->evolving()].name, roles->all()[1 - roles->evolving()].name};
}

}  // namespace

DuelPlan::DuelPlan(const Setup& setup, std::uint32_t rounds)
    : base_{setup.settings, setup.inputs}, roles_(roles_in(setup)), rounds_(rounds) {
  const std::size_t of_rules =
      sim::scenario_count(*setup.world) / scripts(0).size() / scripts(1).size();
  const std::size_t pool = std::max(scripts(1).size() + rounds - 1, scripts(0).size() + rounds);
  if (of_rules * pool <= max_combinations) return;
  throw InputError({"--rounds"},
                   fmt::format("the last round has {} rivals under each of {} of rules, "
                               "and the limit is {} in all; play fewer rounds, or vary less",
                               pool, counted(of_rules, "combination"), max_combinations));
}

Turn DuelPlan::turn(std::size_t side, std::uint32_t round, bool is_reply) const {
  return {side, round, is_reply,
          fmt::format("{}{}-{}", roles_[side], is_reply ? "-reply" : "", round)};
}

std::vector<Turn> DuelPlan::turns() const {
  std::vector<Turn> all;
  for (std::uint32_t round = 1; round <= rounds_; ++round) {
    all.insert(all.end(), {turn(0, round), turn(1, round)});
  }
  all.insert(all.end(), {turn(1, rounds_, true), turn(0, rounds_, true)});
  return all;
}

void DuelPlan::add_champion(const Turn& turn, std::string text, const Generation& last) {
  if (turn.side == 0 && turn.round == 1 && !turn.is_reply) first_episodes_ = last.episodes;
  champions_.files[file_of(turn)] = std::move(text);
}

std::string DuelPlan::file_of(const Turn& turn) {
  return fmt::format("../{}/{}", turn.name, champion_file);
}

sim::Texts DuelPlan::scripts(std::size_t side) const {
  const sim::Texts pool = files_under(base_.settings, pool_key(roles_[side]));
  return pool.empty() ? sim::Texts{base_.settings.text(sim::chart_key(roles_[side]))} : pool;
}

Ingredients DuelPlan::against(std::size_t side, const sim::Texts& rivals, bool keeps_wishes) const {
  Ingredients made = base_;
  sim::Settings& settings = made.settings;
  if (!keeps_wishes) drop_wishes(settings);
  settings.set(sim::role_key, roles_[side]);
  for (const std::string& role : roles_) {
    settings.unset(pool_key(role));
    settings.set(sim::chart_key(role), std::string(sim::script_word));
  }
  const std::string& other = roles_[1 - side];
  settings.set(sim::chart_key(other), rivals.front());
  if (rivals.size() > 1) settings.set(pool_key(other), rivals);
  for (const std::string& rival : rivals) {
    if (const auto known = champions_.files.find(rival); known != champions_.files.end()) {
      made.inputs.files.insert(*known);
    }
  }
  return made;
}

Ingredients DuelPlan::match_of(std::size_t side, const std::string& rival) const {
  return against(side, {rival}, false);
}

Ingredients DuelPlan::run_of(const Turn& own) const {
  const std::size_t other = 1 - own.side;
  sim::Texts rivals = own.is_reply ? sim::Texts{file_of(turn(other, own.round))} : scripts(other);
  for (std::uint32_t round = 1; !own.is_reply && round < own.round + own.side; ++round) {
    rivals.push_back(file_of(turn(other, round)));
  }
  Ingredients made = against(own.side, rivals, own.side == 0 && !own.is_reply);
  // The other role starts afresh, since it is there to find weaknesses of new kinds.
  if (own.round > 1 && own.side == 0 && !own.is_reply) {
    const Turn last = turn(own.side, own.round - 1);
    made.settings.set(start_key, sim::Texts{file_of(last)});
    made.inputs.files[file_of(last)] = champion(last);
    // Automatic episodes begin with so few that luck would lose the start. Half of what they grew
    // to costs about the same.
    if (made.settings.is_automatic(episodes_key)) {
      made.settings.set(episodes_key, std::int64_t{std::max(first_episodes_ / 2, 1U)});
    }
  }
  // The first run keeps the config's seed, and so is the config's own run.
  if (const auto slot = static_cast<std::uint32_t>(own.side) + (own.is_reply ? 2 : 0);
      own.round > 1 || slot > 0) {
    const auto seed = static_cast<std::uint64_t>(base_.settings.integer("seed"));
    made.settings.set("seed",
                      std::int64_t{sim::Random(seed, sim::Purpose::duel, own.round, slot).next()});
  }
  return made;
}

}  // namespace evochart::evolve
