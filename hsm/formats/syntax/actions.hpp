// Reads and writes actions as the notation spells them: "shout, n = n + 1, send ring after 5".
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "hsm/formats/syntax/numbers.hpp"
#include "hsm/formats/syntax/scanner.hpp"
#include "hsm/model.hpp"

namespace evochart::hsm {

/// Appends the one or more actions that all of `text` holds.
void read_actions(std::string_view text, const Location& where, std::vector<Action>& actions);

using DelayReader = Delay (*)(Scanner& scanner);

/// Appends actions for as long as commas join them. "n += 2", "n--" and their kin are read as
/// plain assignments.
void read_actions(Scanner& scanner, std::vector<Action>& actions, DelayReader delay = read_delay);

std::string write_action(const Action& action);
std::string write_actions(std::span<const Action> actions);

}  // namespace evochart::hsm
