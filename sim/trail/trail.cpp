#include "sim/trail/trail.hpp"

#include <utility>

#include <fmt/format.h>

#include "hsm/formats/notation.hpp"
#include "sim/episode_world.hpp"
#include "sim/trail/ant.hpp"

namespace evochart::sim {
namespace trail {
namespace {

constexpr std::string_view published_prefix = "published:";
constexpr std::int32_t points_a_pellet = 1000;
constexpr double most_steps = 10'000;
// Each frame of a replay marks the pellets eaten so far.
constexpr std::int64_t most_pellet_steps = 1'000'000;

Palette trail_palette() {
  return {.events = {{"no_food", "The cell ahead is empty."},
                     {"food_ahead", "The cell ahead holds a pellet."}},
          .actions = {{"move", "Steps forward, and eats what lies there."},
                      {"left", "Turns left on the spot."},
                      {"right", "Turns right on the spot."}},
          .metrics = {{"food", 1, "Pellets eaten."},
                      {"steps", 1, "Steps taken: all that are allowed, unless the food ran out."}},
          .score_scale = points_a_pellet,
          .states_only = true};
}

// Looks all round, and steps forward if there is nothing.
constexpr std::string_view circling_ant = R"(
Ant:
  - food_ahead / move >> Ahead
  Ahead:
    - no_food / right >> Right
  Right:
    - no_food / right >> Behind
  Behind:
    - no_food / right >> Left
  Left:
    - no_food / right >> AheadAgain
  AheadAgain:
    - no_food / move >> Ahead
)";

Course chosen_course(const Settings& settings, Inputs& inputs) {
  const std::string& name = settings.text("world.trail");
  const Location& where = settings.where("world.trail");
  std::optional<Course> course;
  if (name.starts_with(published_prefix)) {
    course = published_course(std::string_view(name).substr(published_prefix.size()));
  } else if (!name.empty()) {
    course = read_course(inputs.read(name, where), name);
  }
  if (!course) {
    throw InputError(where, fmt::format("unknown trail '{}'; name published:santa-fe, "
                                        "published:john-muir or a file",
                                        name));
  }
  if (const auto steps = settings.integer("world.steps"); steps > 0) {
    course->steps = static_cast<int>(steps);
  }
  if (std::ssize(course->food) * course->steps > most_pellet_steps) {
    throw InputError(
        where, fmt::format("{} pellets times {} steps is over {}; remove food or lower world.steps",
                           course->food.size(), course->steps, most_pellet_steps));
  }
  return std::move(*course);
}

class Trail final : public EpisodeWorld {
 public:
  Trail(const Settings& settings, Inputs& inputs)
      : name_(settings.text("world.trail")),
        course_(chosen_course(settings, inputs)),
        ground_(course_),
        rewards_haste_(settings.flag("world.reward_haste")) {}

  const Palette& palette() const override { return palette_; }
  bool deterministic() const override { return true; }
  std::optional<hsm::Chart> hand_designed() const override {
    return adopt(palette_, hsm::read_notation(circling_ant));
  }
  std::vector<std::string> describe() const override {
    return {fmt::format("{}: {}x{}, {} pellets, {} steps", name_, course_.width, course_.height,
                        ground_.pellets, ground_.steps)};
  }

  Ending play_episode(Actor& actor, Split /*split*/, std::uint64_t /*seed*/) const override {
    if (actor.watched()) return walk_and_draw(actor);
    actor.start();
    Ant ant(ground_);
    while (!ant.done()) take_step(ant, actor);
    return {score_of(ant), {ant.eaten(), ant.steps()}};
  }

 private:
  // Positions in a recording's looks. The ant has one for each heading.
  enum LookId : std::uint32_t { ground_look, eaten_look, food_look, ant_look };

  Ending walk_and_draw(Actor& actor) const {
    Ant ant(ground_);
    draw_course(actor);
    actor.start();
    actor.draw(entities_with(ant));
    while (!ant.done()) {
      take_step(ant, actor);
      actor.draw(entities_with(ant));
    }
    return {score_of(ant),
            {ant.eaten(), ant.steps()},
            fmt::format("The ant ate {} of {} pellets in {} steps", ant.eaten(), ground_.pellets,
                        ant.steps())};
  }

  // The first action of a step is its move; those of the start are no step's.
  static void take_step(Ant& ant, Actor& actor) {
    actor.advance();
    actor.send(ant.sense());
    ant.step(actor.actions().empty() ? Move::wait : static_cast<Move>(actor.actions().front()));
  }

  // Haste is worth less than a pellet, as a meal takes at least one step.
  std::int32_t score_of(const Ant& ant) const {
    const int spare = rewards_haste_ && ant.eaten() > 0 ? ground_.steps - ant.last_meal() : 0;
    return ant.eaten() * points_a_pellet + spare * points_a_pellet / ground_.steps;
  }

  void draw_course(Actor& actor) const {
    std::vector<std::uint32_t> cells;
    cells.reserve(ground_.food.size());
    for (const Sense cell : ground_.food)
      cells.push_back(cell == no_food ? ground_look : food_look);
    actor.set_scenery({{"ground", '.', "#f1f5f9"},
                       {"eaten", ',', "#d9f99d"},
                       {"food", '#', "#4d7c0f"},
                       {"ant_east", '>', "#b91c1c"},
                       {"ant_south", 'v', "#b91c1c"},
                       {"ant_west", '<', "#b91c1c"},
                       {"ant_north", '^', "#b91c1c"}},
                      course_.width, course_.height, std::move(cells));
  }

  std::vector<Entity> entities_with(const Ant& ant) const {
    std::vector<Entity> entities;
    entities.reserve(static_cast<std::size_t>(ant.eaten()) + 1);
    for (const Point pellet : course_.food) {
      const int cell = pellet.y * course_.width + pellet.x;
      if (ant.has_food(static_cast<std::size_t>(cell))) continue;
      entities.push_back({eaten_look, pellet});
    }
    entities.push_back({ant_look + ant.pose() % 4, ground_.place(ant.pose()),
                        fmt::format("{} eaten", ant.eaten())});
    return entities;
  }

  Palette palette_ = trail_palette();
  std::string name_;
  Course course_;
  Ground ground_;
  bool rewards_haste_;
};

}  // namespace
}  // namespace trail

WorldKind trail_kind() {
  return {"trail",
          {{.name = "world.trail",
            .fallback = std::string("published:santa-fe"),
            .help = "published:santa-fe, published:john-muir, or a trail file",
            .names_files = true,
            .built_in_prefix = std::string(trail::published_prefix)},
           {"world.steps", std::int64_t{0},
            "steps allowed; 0 for 200 on the John Muir trail and 600 on any other", 0,
            trail::most_steps},
           {"world.reward_haste", false,
            "adds the share of steps left after the last meal to the score"}},
          [](const Settings& settings, Inputs& inputs) {
            return std::make_unique<trail::Trail>(settings, inputs);
          }};
}

}  // namespace evochart::sim
