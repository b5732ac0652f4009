#include "hsm/formats/scxml/guards.hpp"

namespace evochart::hsm::scxml {
namespace {

constexpr std::string_view one_or_zero = " ? 1 : 0)";

}  // namespace

std::string guard_as_number(std::string_view guard) {
  return std::string("(").append(guard).append(one_or_zero);
}

std::string with_bare_guards(std::string_view script,
                             const std::function<bool(std::string_view)>& is_guard) {
  std::string bare;
  for (std::size_t end = 0; (end = script.find(one_or_zero)) != std::string_view::npos;) {
    const std::size_t open = script.substr(0, end).find_last_of("() \t\n!<>=+-*&|");
    const std::string_view word = script.substr(open + 1, end - open - 1);
    const std::size_t next = end + one_or_zero.size();
    if (open != std::string_view::npos && script[open] == '(' && !word.empty() &&
        (word.front() < '0' || word.front() > '9') && is_guard(word)) {
      bare.append(script.substr(0, open)).append(" ").append(word).append(" ");
    } else {
      bare.append(script.substr(0, next));
    }
    script.remove_prefix(next);
  }
  return bare.append(script);
}

}  // namespace evochart::hsm::scxml
