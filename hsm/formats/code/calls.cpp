#include "hsm/formats/code/calls.hpp"

#include <map>

namespace evochart::hsm::code {
namespace {

void collect_calls(const Term& term, std::set<std::string>& calls) {
  if (term.kind == Term::Kind::call) calls.insert(term.name);
  for (const Term& operand : term.operands) collect_calls(operand, calls);
}

void collect_calls(const Block& block, std::set<std::string>& calls) {
  for (const Statement& statement : block) {
    collect_calls(statement.term, calls);
    collect_calls(statement.body, calls);
    collect_calls(statement.otherwise, calls);
  }
}

}  // namespace

void add_if_called(Plan& plan, std::vector<Section> sections) {
  std::set<std::string>& calls = plan.calls;
  collect_calls(plan.start, calls);
  collect_calls(plan.act, calls);
  for (const Section& section : plan.sections) {
    for (const Function& function : section.functions) collect_calls(function.body, calls);
  }
  std::vector<std::string> waiting(calls.begin(), calls.end());
  std::map<std::string, std::set<std::string>> unreached;
  for (const Section& section : sections) {
    for (const Function& function : section.functions) {
      collect_calls(function.body, unreached[function.name]);
      collect_calls(function.body, calls);
    }
  }
  if (plan.regions > 1) calls.insert("leave_below");
  if (calls.contains("leave_below")) waiting.emplace_back("run_exit");
  if (calls.contains("resume")) waiting.emplace_back("run_enter");
  while (!waiting.empty()) {
    const auto reached = unreached.extract(waiting.back());
    waiting.pop_back();
    if (reached) waiting.insert(waiting.end(), reached.mapped().begin(), reached.mapped().end());
  }
  for (Section& section : sections) {
    std::erase_if(section.functions,
                  [&](const Function& function) { return unreached.contains(function.name); });
    plan.sections.push_back(std::move(section));
  }
}

}  // namespace evochart::hsm::code
