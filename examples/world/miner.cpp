// A game of one's own, with all of evochart's commands. A miner digs ore and hauls it to the cart.
// Now and then the roof rumbles, and soon after it falls on him unless he stands by a prop.
#include <algorithm>
#include <array>
#include <cstdlib>

#include "app/cli.hpp"
#include "sim/episode_world.hpp"

namespace sim = evochart::sim;

namespace {

// Positions in the lists of the palette, and of the looks.
enum Event : std::uint8_t { bag_full, bag_empty, rumble, rockfall };
enum Guard : std::uint8_t { loaded };
enum Sense : std::uint8_t { prop_steps };
enum Activity : std::uint8_t { dig, haul, shelter };
enum Look : std::uint8_t { floor_look, cart_look, prop_look, vein_look, miner_look };

sim::Palette mine_palette() {
  return {.events = {{"bag_full", "He can carry no more."},
                     {"bag_empty", "He has unloaded, or lost his load."},
                     {"rumble", "The roof is about to fall."},
                     {"rockfall", "It has fallen."}},
          .guards = {{"loaded", "His bag is full."}},
          .channels = {{"work",
                        {{"dig", "#ca8a04", "Walks to the vein, and digs a lump a tick."},
                         {"haul", "#16a34a", "Walks to the cart, and unloads."},
                         {"shelter", "#2563eb", "Walks to the nearest prop."}}}},
          .metrics = {{"delivered", 1, "Lumps in the cart."}, {"hits", 1, "Times he was hit."}},
          .score_scale = 10,
          .longest_timer = 20,
          .senses = {{"prop_steps", 0, 8, true, "Steps to the nearest prop."}}};
}

constexpr int width = 15;
constexpr int height = 9;
constexpr int shift_ticks = 200;
constexpr int stun_ticks = 20;
constexpr sim::Point cart{0, 4};
constexpr std::array<sim::Point, 3> props = {{{4, 4}, {10, 2}, {10, 6}}};

int distance(sim::Point a, sim::Point b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

sim::Point step_towards(sim::Point from, sim::Point to) {
  if (from.x != to.x) return {from.x + (from.x < to.x ? 1 : -1), from.y};
  return {from.x, from.y + std::clamp(to.y - from.y, -1, 1)};
}

struct Shift {
  sim::Point miner = cart;
  sim::Point vein;
  int bag = 0;
  int dug = 0;
  int delivered = 0;
  int hits = 0;
  int stunned = 0;     // ticks left
  int until_fall = 0;  // likewise; 0 while the roof is quiet

  sim::Point nearest_prop() const {
    return std::ranges::min(props, {}, [this](sim::Point prop) { return distance(miner, prop); });
  }

  void work(std::uint32_t activity, int capacity) {
    const sim::Point goal = activity == dig ? vein : activity == haul ? cart : nearest_prop();
    if (stunned > 0) {
      --stunned;
    } else if (miner != goal) {
      miner = step_towards(miner, goal);
    } else if (activity == dig && bag < capacity) {
      ++bag;
      ++dug;
    } else if (activity == haul) {
      delivered += bag;
      bag = 0;
    }
  }
};

void draw_scenery(sim::Actor& actor, const Shift& shift) {
  std::vector<std::uint32_t> grid(std::size_t{width} * height, floor_look);
  const auto put = [&grid](sim::Point at, Look look) { grid[at.y * width + at.x] = look; };
  for (const sim::Point prop : props) put(prop, prop_look);
  put(cart, cart_look);
  put(shift.vein, vein_look);
  actor.set_scenery({{"floor", '.', "#e7e5e4"},
                     {"cart", 'U', "#16a34a"},
                     {"prop", 'I', "#92400e"},
                     {"vein", '$', "#ca8a04"},
                     {"miner", '@', "#2563eb"}},
                    width, height, std::move(grid));
}

void draw_frame(sim::Actor& actor, const Shift& shift) {
  const std::string label = shift.stunned > 0 ? "stunned" : "carries " + std::to_string(shift.bag);
  actor.draw({{miner_look, shift.miner, label}});
}

class Mine final : public sim::EpisodeWorld {
 public:
  explicit Mine(const sim::Settings& settings)
      : capacity_(static_cast<int>(settings.integer("world.bag"))),
        warning_(static_cast<int>(settings.integer("world.warning"))) {}

  const sim::Palette& palette() const override { return palette_; }

  sim::Ending play_episode(sim::Actor& actor, sim::Split split, std::uint64_t seed) const override {
    sim::Random random = sim::luck(split, seed);
    Shift shift{.vein = {width - 1 - static_cast<int>(random.below(4)),
                         static_cast<int>(random.below(height))}};
    if (actor.watched()) draw_scenery(actor, shift);
    actor.start();
    if (actor.watched()) draw_frame(actor, shift);

    for (int tick = 0, told_bag = 0; tick < shift_ticks; ++tick) {
      const bool falls = shift.until_fall > 0 && --shift.until_fall == 0;
      const bool rumbles = !falls && shift.until_fall == 0 && random.chance(0.03);
      if (rumbles) shift.until_fall = warning_;
      if (falls && distance(shift.miner, shift.nearest_prop()) > 1) {
        ++shift.hits;
        shift.bag = 0;
        shift.stunned = stun_ticks;
      }

      actor.set_guard(loaded, shift.bag == capacity_);
      actor.set_sense(prop_steps, distance(shift.miner, shift.nearest_prop()));
      actor.advance();
      if (shift.bag != told_bag && shift.bag == capacity_) actor.send(bag_full);
      if (shift.bag != told_bag && shift.bag == 0) actor.send(bag_empty);
      if (rumbles) actor.send(rumble);
      if (falls) actor.send(rockfall);
      told_bag = shift.bag;

      shift.work(actor.activity(), capacity_);
      if (actor.watched()) draw_frame(actor, shift);
    }
    // A little for digging gives the search a slope to climb before any chart delivers.
    return {.score = 10 * shift.delivered + shift.dug - 20 * shift.hits,
            .metrics = {shift.delivered, shift.hits},
            .outcome = "Lumps delivered: " + std::to_string(shift.delivered)};
  }

 private:
  sim::Palette palette_ = mine_palette();
  int capacity_;
  int warning_;
};

}  // namespace

int main(int argc, char** argv) {
  const std::array worlds = {sim::WorldKind{
      .name = "mine",
      .keys = {{"world.bag", std::int64_t{4}, "lumps that the miner can carry", 1, 100},
               {"world.warning", std::int64_t{8}, "ticks from a rumble to the rockfall", 1, 100}},
      .make = [](const sim::Settings& settings, sim::Inputs& /*inputs*/) {
        return std::make_unique<Mine>(settings);
      }}};
  return evochart::app::run_cli(argc, argv, worlds);
}
