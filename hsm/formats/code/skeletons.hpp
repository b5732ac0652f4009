// Skeletons: the text of generated files that is the same for every chart, with gaps that
// `Source::fill` fills in.
//
// An interface is what a game calls. The rest is the machinery that plan.hpp lists.
#pragma once

#include <string_view>

namespace evochart::hsm::code {

std::string_view cpp_interface();
/// Running to completion, history and regions.
std::string_view cpp_steps();
/// The clock, sequences, arithmetic and the data members.
std::string_view cpp_data();

std::string_view csharp_interface();
std::string_view csharp_snapshot();
/// Running to completion, and history.
std::string_view csharp_machinery();
/// Regions, the clock, sequences and numbers.
std::string_view csharp_features();

std::string_view gdscript_interface();
/// Running to completion, and history.
std::string_view gdscript_machinery();
/// Regions, the clock, sequences and numbers.
std::string_view gdscript_features();

std::string_view python_interface();
/// Running to completion, history, regions, the clock, sequences and numbers.
std::string_view python_machinery();

}  // namespace evochart::hsm::code
