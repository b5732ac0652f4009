#include "sim/roles.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "hsm/formats/chart_path.hpp"
#include "hsm/formats/formats.hpp"
#include "sim/palette/faults.hpp"
#include "sim/palette/names.hpp"
#include "sim/palette/role_choice.hpp"
#include "sim/replay/recorder.hpp"

namespace evochart::sim {
namespace {

constexpr std::string_view any_role = "*";

std::size_t role_named(const std::string& name, const std::vector<Role>& roles,
                       const Location& where) {
  const auto found = std::ranges::find(roles, name, &Role::name);
  if (found != roles.end()) return static_cast<std::size_t>(found - roles.begin());
  throw InputError(where,
                   fmt::format("unknown role '{}'{}", name,
                               roles.front().name.empty() ? "; this world declares no roles"
                                                          : suggestion(name, names_of(roles))));
}

// Keys that name a role are known only by their form, where roles are declared late.
void refuse_unknown_roles(const std::vector<Role>& roles, const Settings& settings) {
  for (const std::string& key : settings.members(chart_key(any_role))) {
    const std::size_t first = key.find('.') + 1;
    role_named(key.substr(first, key.rfind('.') - first), roles, settings.where(key));
  }
}

std::shared_ptr<const BoundChart> bind_rival(const Palette& palette, const hsm::Chart& chart) {
  auto rival = std::make_shared<const Rival>(Rival{palette, adopt(palette, chart)});
  auto bound = std::make_shared<BoundChart>(rival->palette, hsm::Program(rival->chart));
  bound->rival = std::move(rival);
  return bound;
}

}  // namespace

std::vector<Key> role_keys(const Texts& names) {
  std::vector<Key> keys = {{.name = std::string(role_key),
                            .fallback = names.empty() ? "" : names.front(),
                            .help = names.empty() ? "the role that evolves; \"\" for the first"
                                                  : "the role that evolves",
                            .choices = names,
                            .picks_role = true}};
  for (const std::string& name : names.empty() ? Texts{std::string(any_role)} : names) {
    keys.push_back({.name = chart_key(name),
                    .fallback = std::string(script_word),
                    .help = "a chart to play this role while another evolves, or \"script\"",
                    .names_files = true,
                    .built_in_word = std::string(script_word)});
  }
  return keys;
}

Roles::Roles(std::vector<Role> roles, const Settings& settings, Inputs& inputs)
    : roles_(std::move(roles)), rivals_(roles_.size()) {
  if (roles_.empty()) throw std::logic_error("the world must give Roles at least one role");
  if (const std::string& name = settings.text(role_key); !name.empty()) {
    evolving_ = role_named(name, roles_, settings.where(role_key));
  }
  refuse_unknown_roles(roles_, settings);
  for (std::size_t at = 0; at < roles_.size(); ++at) {
    const Role& role = roles_[at];
    if (const auto fault = palette_fault(role.palette); fault && at != evolving_) {
      throw std::logic_error(fmt::format("in the palette of the role '{}', {}", role.name, *fault));
    }
    std::optional<hsm::Chart> chart = given_chart(at, settings, inputs);
    if (!chart) chart = role.script;
    if (chart && at != evolving_) rivals_[at] = bind_rival(role.palette, *chart);
  }
}

std::optional<hsm::Chart> Roles::given_chart(std::size_t position, const Settings& settings,
                                             Inputs& inputs) {
  const Role& role = roles_[position];
  if (role.name.empty()) return std::nullopt;
  const std::string key = chart_key(role.name);
  const std::string& path = settings.text(key);
  const Location& where = settings.where(key);
  if (path == script_word) return std::nullopt;
  if (path.empty()) {
    throw InputError(where, fmt::format("{} is empty; name a chart, or write \"script\"", key));
  }
  const auto [file, diagram] =
      inputs.files.contains(path) ? hsm::ChartPath{path} : hsm::split_chart_path(path);
  hsm::Reading reading{.diagram = diagram};
  const hsm::Chart chart = hsm::read_chart(inputs.read(file, where), file, reading);
  if (const Role* other = other_role_for(*this, chart, position)) {
    throw InputError(where, fmt::format("{} is a chart for the role '{}', so it cannot be {}", path,
                                        other->name, key));
  }
  description_.push_back(
      position == evolving_
          ? fmt::format("{} is not used, since that is the role that evolves", key)
          : fmt::format("a rival in the role {}: {}", role.name, path));
  description_.insert(description_.end(), reading.notes.begin(), reading.notes.end());
  return adopt(role.palette, chart);
}

const hsm::Chart* Roles::rival(std::size_t role) const {
  require_position("role", role, roles_.size());
  return rivals_[role] ? &rivals_[role]->program.chart() : nullptr;
}

std::optional<Actor> Roles::actor_for(std::size_t role, const Actor& first) const {
  Actor::State& firsts = *first.state_;
  Recorder* recorder = firsts.recorder;
  SquadTotals& totals = firsts.totals();
  if (rival(role) == nullptr && role != evolving_) return std::nullopt;
  if (role != evolving_) {
    Actor actor(std::make_shared<Actor::State>(rivals_[role], recorder));
    actor.state_->totals();
    if (recorder == nullptr) return actor;
    recorder->add_actor(actor.state_, 0);
    recorder->agent(0).role = roles_[evolving_].name;
    recorder->agent(actor.number()).role = roles_[role].name;
    return actor;
  }
  if (std::exchange(totals.first_is_taken, true)) {
    if (recorder != nullptr) recorder->agent(0).role = roles_[evolving_].name;
    return first.spawn();
  }
  // A second handle on the first actor, whose ticks reach `first` as a fellow's do.
  const std::shared_ptr<SquadTotals> squad = firsts.squad;
  Actor actor(first.state_);
  firsts.squad = squad;
  return actor;
}

}  // namespace evochart::sim
