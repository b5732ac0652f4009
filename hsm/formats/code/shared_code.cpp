#include "hsm/formats/code/shared_code.hpp"

namespace evochart::hsm::code {

Term SharedCode::use(const std::string& verb, const Key& key,
                     const std::function<Function()>& define) {
  const auto [place, is_new] = calls_.try_emplace({verb, key});
  Term& use = place->second;
  if (!is_new) return use;
  Function function = define();
  // A state's own functions have an underscore after their verb, so the two never meet.
  function.name = verb + std::to_string(functions_.size() + 1);
  use = call(function.name);
  for (const std::string& name : function.parameters) use.operands.push_back(parameter(name));
  functions_.push_back(std::move(function));
  return use;
}

Statement SharedCode::steps(const std::string& verb, const Key& key,
                            const std::function<Block()>& body) {
  return run(use(verb, key, [&] { return Function{.parameters = {"host"}, .body = body()}; }));
}

}  // namespace evochart::hsm::code
