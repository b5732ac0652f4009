// Evolves a config with three seeds, in memory, and prints the best champion: seeds CONFIG
#include <iostream>

#include "evolve/run.hpp"
#include "hsm/formats/notation.hpp"
#include "sim/built_in_worlds.hpp"

using namespace evochart;

int main(int argc, char** argv) try {
  if (argc != 2) throw InputError("name one config");
  std::optional<evolve::Run> best;
  double best_validation = 0;
  for (const char* seed : {"1", "2", "3"}) {
    evolve::Run run =
        evolve::Run::start({.file = argv[1], .values = {{"seed", seed}}}, sim::built_in_worlds());
    run.search();
    const std::vector<evolve::Generation> history = run.history();
    const double validation = history.back().champion_validation;
    std::cout << "seed " << seed << ": " << validation << " after " << history.size()
              << " generations\n";
    if (best && validation <= best_validation) continue;
    best = std::move(run);
    best_validation = validation;
  }
  const evolve::Contender champion = best->finish().champion;
  std::cout << hsm::write_notation(champion.chart) << "test score " << champion.test.score << "\n";
} catch (const std::exception& error) {
  std::cerr << "error: " << error.what() << "\n";
  return 1;
}
