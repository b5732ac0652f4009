#include "sim/chase/hand_designed.hpp"

#include "hsm/formats/notation.hpp"

namespace evochart::sim::chase {

hsm::Chart make_bob() {
  return hsm::read_notation(R"(
Bob:
  - shot >> Flee
  Idle:
    - ann_near >> Alert
    Stand:
      - do stand
      - after 20 >> Roam
    Roam:
      - do wander
      - after 10 >> Stand
  Alert:
    - do wander
    - ann_left >> Roam
    - ann_seen >> Hunt
  Hunt:
    - do hunt
    - ann_lost >> Search
  Search:
    - do search
    - ann_seen >> Hunt
    - arrived >> Alert
  Flee:
    - do flee
    - after 10 >> Alert
)");
}

hsm::Chart make_ambush() {
  return hsm::read_notation(R"(
Ambush:
  - sense ann_steps
  - number reach = 4 in 1..10
  Creep:
    - do investigate
    - do crouch on posture
    - when ann_visible && ann_steps <= reach >> Pounce
  Pounce:
    - do search
    - arrived [!ann_visible] >> Creep
)");
}

hsm::Chart make_pack() {
  return hsm::read_notation(R"(
Pack:
  Roam:
    - do wander
)");
}

hsm::Chart make_ann() {
  return hsm::read_notation(R"(
Ann:
  Collect:
    - do collect
)");
}

}  // namespace evochart::sim::chase
