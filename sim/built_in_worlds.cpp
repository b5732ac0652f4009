#include "sim/built_in_worlds.hpp"

#include "sim/chase/chase.hpp"
#include "sim/external/external.hpp"
#include "sim/godot/godot.hpp"
#include "sim/python/python.hpp"
#include "sim/trail/trail.hpp"

namespace evochart::sim {

std::vector<WorldKind> built_in_worlds() {
  return {chase_kind(), trail_kind(), external_kind(), godot_kind(), python_kind()};
}

}  // namespace evochart::sim
