// The sides of a game that charts can play, such as a guard and a thief. The config's `world.role`
// names the one that evolves, and `world.ROLE.chart` gives another a fixed chart: a *rival*.
//
//   std::optional<Actor> guard = roles.actor_for(guard_role, actor);
//   std::optional<Actor> thief = roles.actor_for(thief_role, actor);
//   ...  // drive each that there is, and play the others by the world's own script
//   return {.score = roles.evolving() == guard_role ? kept : stolen};
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sim/actor.hpp"
#include "sim/inputs.hpp"
#include "sim/settings.hpp"

namespace evochart::sim {

struct BoundChart;

struct Role {
  /// A bare word, as it is part of keys and of files' names.
  std::string name;
  Palette palette;
  /// Plays the role when the config gives it no chart. With none, the world's own code does.
  std::optional<hsm::Chart> script = {};
};

/// The keys to add to the WorldKind's own. The first role evolves by default. With no names they
/// take any, for a world that learns of its roles only as it is made.
std::vector<Key> role_keys(const Texts& names);

/// A world holds one, returns it from World::roles(), and its palette() from World::palette().
class Roles {
 public:
  /// Throws InputError for an unknown role, and for a chart that its role cannot play.
  Roles(std::vector<Role> roles, const Settings& settings, Inputs& inputs);

  std::span<const Role> all() const { return roles_; }
  /// A position in all(). Episodes return that role's score.
  std::size_t evolving() const { return evolving_; }
  const Palette& palette() const { return roles_[evolving_].palette; }

  /// One more actor for the episode that `first` was given to, or nothing if the world's own code
  /// is to play that role. It has not started. Use `first` itself only to draw.
  std::optional<Actor> actor_for(std::size_t role, const Actor& first) const;
  /// Null for the evolving role, and for one that the world's own code plays.
  const hsm::Chart* rival(std::size_t role) const;

  /// For World::describe(): a line for each chart that the config gives.
  const std::vector<std::string>& description() const { return description_; }

 private:
  std::optional<hsm::Chart> given_chart(std::size_t position, const Settings& settings,
                                        Inputs& inputs);

  std::vector<Role> roles_;
  std::size_t evolving_ = 0;
  std::vector<std::shared_ptr<const BoundChart>> rivals_;  // by role
  std::vector<std::string> description_;
};

}  // namespace evochart::sim
