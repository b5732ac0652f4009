// An explanation as JSON. web/src/documents.ts declares it.
#include <array>

#include "evolve/explain/explanation.hpp"
#include "hsm/formats/json/json_writer.hpp"

namespace evochart::evolve {
namespace {

constexpr std::array<std::string_view, 3> part_kinds = {"state", "transition", "number"};

void write_effect(hsm::JsonWriter& json, std::string_view loss_name, const Effect& effect) {
  json.members(loss_name, effect.loss);
  json.key("ci95");
  effect.ci95 ? json.tuple(effect.ci95->low, effect.ci95->high) : json.value(std::nullopt);
  json.members("score", effect.score, "breaks", effect.breaks);
}

void write_sweep(hsm::JsonWriter& json, const Sweep& sweep) {
  json.members("value", sweep.value, "worst_step", sweep.worst_step.value, "knife_edge",
               sweep.is_knife_edge);
  json.list("trials", sweep.trials, [&](const Trial& trial) {
    json.open('{');
    json.members("value", trial.value);
    write_effect(json, "loss", trial.effect);
    json.close('}');
  });
}

}  // namespace

std::string explanation_json(const Explanation& explanation) {
  const auto score = [](std::uint32_t episodes, double value) {
    return episodes > 0 ? std::optional(value) : std::nullopt;
  };
  hsm::JsonWriter json;
  json.open('{');
  json.members("score", score(explanation.episodes, explanation.score), "episodes",
               explanation.episodes, "recorded_episodes", explanation.recorded_episodes);
  json.list("states", explanation.states, [&](const StateAccount& one) {
    json.object("name", one.name, "state", one.state, "share", one.share, "sentence", one.sentence);
  });
  json.list("parts", explanation.parts, [&](const Part& part) {
    json.open('{');
    json.members("kind", part_kinds.at(static_cast<std::size_t>(part.kind)), "name", part.name);
    write_effect(json, "worth", part.effect);
    json.members("states", part.states, "transitions", part.transitions);
    if (part.sweep) write_sweep(json, *part.sweep);
    json.close('}');
  });
  json.members("rule_score", score(explanation.rule_episodes, explanation.rule_score),
               "rule_episodes", explanation.rule_episodes, "rule_scenario",
               explanation.rule_scenario);
  json.list("rules", explanation.rules, [&](const RuleSweep& rule) {
    json.open('{');
    json.members("key", rule.key, "help", rule.help);
    write_effect(json, "loss", rule.sweep.worst_step.effect);
    write_sweep(json, rule.sweep);
    json.close('}');
  });
  json.members("warnings", explanation.warnings, "advice", explanation.advice, "notes",
               explanation.notes, "ticks", explanation.ticks);
  json.close('}');
  return std::move(json).finish();
}

}  // namespace evochart::evolve
