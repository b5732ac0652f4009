// What the tests of generated C++, C#, GDScript and Python share.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "tests/exports/cpp_driver.hpp"
#include "tests/exports/harness.hpp"

namespace evochart::exports {

/// The corpus, large, wide and deep charts, charts with numbers, and awkward names.
/// EVOCHART_CODE_CASES overrides `each`.
Cases code_cases(std::size_t each);

/// Sums that differ if they are fused or reordered, and decimals that are easily misread.
Case rounding_case();

/// The case's steps, which they point into. A wait's seconds are near its ticks, and often between.
std::vector<driver::Step> driver_steps(const Case& played);

/// What a host hears over `driver::coin_rounds` of the steps when a coin answers the guards, or
/// "loop". Each word is a mark and an id: `g` a guard, `a` an action, `+` an entry, `-` an exit.
///
/// A chart with a tick length waits by update(). After each step come `d` for each activity, and
/// `t` with the tick. Before a `d` stand its arguments: `p` and a double's bits, or `n0` for none.
std::string our_story(const Case& played);

/// `output` has two lines for each case: its trace, then its story. A trace has a story's words,
/// and after each step `d` for an activity, `s` an active state, `v` a variable's value, then `|`.
void expect_our_words(const Cases& cases, const std::string& output);

std::string exported(std::string_view format, const hsm::Chart& chart);

/// The page's first fenced block in that language.
std::string documented(const std::string& page, const std::string& language);

/// Has an action to send from, both kinds of loop, a timer, a variable and a name with accents.
hsm::Chart bell_chart();

/// The first chart in docs/reference/charts/numbers.md.
hsm::Chart grunt_chart();

/// Its export, with `reach` edited from 2.5 to 5.5 and `pause` from 1.5 to 0.2.
std::string edited_grunt(std::string_view format);

}  // namespace evochart::exports
