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
  - sense ann_steps
  - number reach = 4 in 1..10
  Close:
    - do search
    - ann_seen / shout
    - ann_near / shout >> Lurk
  Lurk:
    - do hide
    - ann_left >> Close
    - when ann_steps <= reach / shout >> Rush
  Rush:
    - do search
    - after 2 / shout >> Rush
    - arrived [!ann_visible] >> Close
)");
}

hsm::Chart make_ann() {
  return hsm::read_notation(R"(
Ann:
  - sense shots, since_seen
  - number calm = 30 in 5..60
  - when bob_in_range >> Fight
  - when shots > 0 && shots < 3 && since_seen > calm >> Reload
  - when !bob_in_range >> Collect
  Collect:
    - do collect
  Fight:
    - do back_away
  Reload:
    - do collect
    - do reload on gun
)");
}

}  // namespace evochart::sim::chase
