#include "sim/chase/minds.hpp"

#include <utility>

namespace evochart::sim::chase {

Minds::Minds(const Roles& roles, const Rules& rules, const Actor& first, const hsm::Chart* scored)
    : rules_(rules) {
  const auto mind_for = [&](Side side) -> std::optional<Mind> {
    std::optional<Actor> actor = roles.actor_for(side, first);
    if (!actor) return std::nullopt;
    const hsm::Chart* chart = side == rules.side ? scored : roles.rival(side);
    const std::vector<sim::Sense>& offered = roles.all()[side].palette.senses;
    std::uint32_t reads = 0;
    for (std::size_t at = 0; at < offered.size(); ++at) {
      const bool is_read = chart == nullptr || first.watched() ||
                           chart->index().senses.find(offered[at].name) != hsm::none;
      reads |= bit_if(is_read, at);
    }
    return Mind{*std::move(actor), reads};
  };
  for (std::int32_t count = 0; count < rules.bobs; ++count) {
    if (std::optional<Mind> mind = mind_for(bobs_side)) bobs_.push_back(*std::move(mind));
  }
  ann_ = mind_for(anns_side);
}

}  // namespace evochart::sim::chase
