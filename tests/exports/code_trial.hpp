// What the tests of generated C++, C# and GDScript share.
#pragma once

#include <string>
#include <string_view>

#include "tests/exports/harness.hpp"

namespace evochart::exports {

/// The corpus, large, wide and deep charts, and awkward names. EVOCHART_CODE_CASES overrides
/// `each`.
Cases code_cases(std::size_t each);

/// What a host hears over `driver::coin_rounds` of the steps when a coin answers the guards, or
/// "loop". Each word is a mark and an id: `g` a guard, `a` an action, `+` an entry, `-` an exit.
std::string our_story(const Case& played);

/// `output` has two lines for each case: its trace, then its story. A trace has a story's words,
/// and after each step `d` for an activity, `s` an active state, `v` a variable's value, then `|`.
void expect_our_words(const Cases& cases, const std::string& output);

std::string exported(std::string_view format, const hsm::Chart& chart);

/// The page's first fenced block in that language.
std::string documented(const std::string& page, const std::string& language);

/// Has an action to send from, both kinds of loop, a timer, a variable and a name with accents.
hsm::Chart bell_chart();

}  // namespace evochart::exports
