// A race on purpose, in the loop that all parallel work goes through. ThreadSanitizer must report
// it.
#include <iostream>

#include "evolve/scoring/workers.hpp"

int main() {
  std::size_t unguarded_total = 0;
  evochart::evolve::Workers(4).for_each(64, [&](std::size_t i) { unguarded_total += i; });
  std::cout << unguarded_total << '\n';
}
