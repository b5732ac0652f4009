// Turns long pieces of generated code that many transitions would repeat into shared functions.
//
// Written in place, they would make a file grow with the square of its chart: one test for each of
// a state's children, say, in each transition to that state's history.
#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "hsm/formats/code/tree.hpp"

namespace evochart::hsm::code {

/// Up to this many steps or tests read better in place.
inline constexpr std::size_t longest_in_place = 16;

class SharedCode {
 public:
  /// The numbers that tell apart the functions of one verb.
  using Key = std::vector<std::size_t>;

  /// Calls the function for `verb` and `key`, which `define` makes the first time. Its name is set
  /// here, and its arguments are the caller's parameters of the same names.
  Term use(const std::string& verb, const Key& key, const std::function<Function()>& define);
  /// The same, for a function that takes the host and returns nothing.
  Statement steps(const std::string& verb, const Key& key, const std::function<Block()>& body);

  std::vector<Function> take_functions() { return std::move(functions_); }

 private:
  std::map<std::pair<std::string, Key>, Term> calls_;
  std::vector<Function> functions_;
};

}  // namespace evochart::hsm::code
