// evochart's commands, with the suite's worlds beside the built-in ones.
#include "app/cli.hpp"
#include "bench/suite/worlds.hpp"
#include "sim/built_in_worlds.hpp"

int main(int argc, char** argv) {
  using namespace evochart;
  std::vector<sim::WorldKind> worlds = sim::built_in_worlds();
  worlds.insert(worlds.end(), {suite::door_kind(), suite::junction_kind(), suite::kitchen_kind(),
                               suite::lake_kind(), suite::meadow_kind(), suite::pole_kind()});
  return app::run_cli(argc, argv, worlds);
}
