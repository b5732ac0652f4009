// A duel is a series of ordinary runs. In each round, each of two roles evolves against the other's
// script and past champions. Last, a fresh *best reply* is evolved against each final champion.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "evolve/run/setup.hpp"

namespace evochart::evolve {

inline constexpr std::uint32_t max_duel_rounds = 20;

/// One run of a duel.
struct Turn {
  /// 0 for the config's own role, which goes first, and 1 for the other.
  std::size_t side = 0;
  /// From 1. A best reply has that of the champion that it answers.
  std::uint32_t round = 0;
  bool is_reply = false;
  /// Of its folder and its champion, such as "bob-2" or "ann-reply-3".
  std::string name;
};

/// What set_up() takes.
struct Ingredients {
  sim::Settings settings;
  sim::Inputs inputs;
};

class DuelPlan {
 public:
  /// `setup` is the config's. Throws InputError unless its world has two roles, and if the last
  /// round would have too many combinations.
  DuelPlan(const Setup& setup, std::uint32_t rounds);

  const std::string& role(std::size_t side) const { return roles_[side]; }
  std::uint32_t rounds() const { return rounds_; }
  /// In the order of play. More rounds change none of these, but for the replies.
  std::vector<Turn> turns() const;
  Turn turn(std::size_t side, std::uint32_t round, bool is_reply = false) const;

  /// Each turn's champion must be added, in the notation, before the next is planned. `last` is its
  /// run's last generation.
  void add_champion(const Turn& turn, std::string text, const Generation& last);
  const std::string& champion(const Turn& turn) const { return champions_.files.at(file_of(turn)); }

  Ingredients run_of(const Turn& own) const;
  /// The world in which a side is scored against one value of the other's `world.ROLE.chart`.
  Ingredients match_of(std::size_t side, const std::string& rival) const;

  /// The values that the config itself gives that key: as a rule, just "script".
  sim::Texts scripts(std::size_t side) const;
  /// The value for a turn's champion. It is relative to any run's folder, so a duel may be moved.
  static std::string file_of(const Turn& turn);

 private:
  Ingredients against(std::size_t side, const sim::Texts& rivals, bool keeps_wishes) const;

  Ingredients base_;
  std::array<std::string, 2> roles_;
  std::uint32_t rounds_;
  sim::Inputs champions_;
  /// What each chart played in a round, at the end of the first run.
  std::uint32_t first_episodes_ = 0;
};

}  // namespace evochart::evolve
