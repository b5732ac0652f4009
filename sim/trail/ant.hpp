// The rules of the trail: what an ant senses, and what each move does.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/trail/course.hpp"

namespace evochart::sim::trail {

/// Positions in the palette. An event's is also the number of pellets ahead.
enum Sense : std::uint8_t { no_food, food_ahead };
/// All but `wait` are positions in the palette.
enum class Move : std::uint32_t { forward, left, right, wait };

/// A cell's number times four, plus a heading: 0 for east, and one more for each right turn.
using Pose = std::uint32_t;

/// A course with every step forward worked out.
struct Ground {
  explicit Ground(const Course& course);

  Point place(Pose pose) const {
    const auto cell = static_cast<int>(pose / 4);
    return {cell % width, cell / width};
  }

  int width;
  int pellets;
  int steps;
  Pose start;
  std::vector<Sense> food;  // by cell
  std::vector<Pose> ahead;  // by pose
};

class Ant {
 public:
  explicit Ant(const Ground& ground)
      : ahead_(ground.ahead),
        food_(ground.food),
        pellets_(ground.pellets),
        last_step_(ground.steps) {
    take_pose(ground.start);
  }

  bool done() const { return steps_ == last_step_; }
  Sense sense() const { return sense_; }

  void step(Move move) {
    ++steps_;
    if (move == Move::left) return take_pose(pose_ / 4 * 4 + (pose_ + 3) % 4);
    if (move == Move::right) return take_pose(pose_ / 4 * 4 + (pose_ + 1) % 4);
    if (move == Move::wait) return;
    if (sense_ == food_ahead) [[unlikely]] {
      food_[next_pose_ / 4] = no_food;
      last_meal_ = steps_;
      if (++eaten_ == pellets_) last_step_ = steps_;
    }
    take_pose(next_pose_);
  }

  Pose pose() const { return pose_; }
  bool has_food(std::size_t cell) const { return food_[cell] != no_food; }
  int eaten() const { return eaten_; }
  int steps() const { return steps_; }
  /// The step on which it last ate, or 0.
  int last_meal() const { return last_meal_; }

 private:
  void take_pose(Pose pose) {
    pose_ = pose;
    next_pose_ = ahead_[pose];
    sense_ = food_[next_pose_ / 4];
  }

  std::span<const Pose> ahead_;
  std::vector<Sense> food_;
  Pose pose_ = 0;
  Pose next_pose_ = 0;  // after a step forward
  Sense sense_ = no_food;
  int pellets_;
  int last_step_;
  int steps_ = 0;
  int eaten_ = 0;
  int last_meal_ = 0;
};

}  // namespace evochart::sim::trail
