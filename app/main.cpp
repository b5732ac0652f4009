#include "app/cli.hpp"
#include "sim/built_in_worlds.hpp"

int main(int argc, char** argv) {
  return evochart::app::run_cli(argc, argv, evochart::sim::built_in_worlds());
}
