#include "evolve/explain/rules.hpp"

#include <algorithm>
#include <cmath>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/options/config.hpp"
#include "evolve/options/vary.hpp"
#include "hsm/build/terms.hpp"
#include "sim/wrappers/conduct.hpp"
#include "sim/wrappers/costly.hpp"
#include "sim/wrappers/scenarios.hpp"

namespace evochart::evolve {
namespace {

// A harder rule costs any chart something, so it takes more to be fragile than with a number.
constexpr double rule_edge_share = 0.4;

std::optional<double> number_in(const sim::Value& value) {
  if (const auto* whole = std::get_if<std::int64_t>(&value)) return static_cast<double>(*whole);
  const auto* number = std::get_if<double>(&value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

// A world may take long to make a level ready, which a few episodes on each would not repay.
std::vector<std::uint64_t> episodes_on_few_levels(const sim::World& world, std::uint64_t test_seed,
                                                  std::uint32_t count, std::size_t levels) {
  std::vector<std::uint64_t> seeds;
  std::set<std::uint32_t> taken;
  for (std::uint32_t first = 0; seeds.size() < count; first += count) {
    for (const std::uint64_t seed : episode_seeds(test_seed, sim::Split::test, count, 0, first)) {
      const std::optional<std::uint32_t> level = world.sampled_level(sim::Split::test, seed);
      if (level && taken.size() < levels) taken.insert(*level);
      if (!level || levels == 0 || taken.contains(*level)) seeds.push_back(seed);
    }
  }
  seeds.resize(count);
  return seeds;
}

std::string fragility_in_words(const RuleSweep& rule) {
  const auto& [value, effect] = rule.sweep.worst_step;
  return fmt::format("`{}` at {} in place of {} costs it {} in score", rule.key, value,
                     rule.sweep.value, rounded(effect.loss, 2));
}

std::string advice_on(const RuleSweep& rule, const Stage& stage) {
  std::vector<double> values = {rule.sweep.value};
  if (const sim::Value* list = value_if_set(stage.settings, std::string(vary_prefix) + rule.key)) {
    values.clear();
    for (const sim::Value& one : items_of(*list).value_or(std::vector<sim::Value>())) {
      if (const auto number = number_in(one)) values.push_back(*number);
    }
  }
  if (std::ranges::count(values, rule.sweep.worst_step.value) > 0) {
    if (stage.options.objective.judges_worst) return {};
    return "With `scoring.judge = \"worst\"`, a run makes the hardest combination count";
  }
  values.push_back(rule.sweep.worst_step.value);
  return fmt::format("If such a rule may change, train on it: under [vary], write `{} = [{}]`",
                     rule.key, fmt::join(values, ", "));
}

}  // namespace

std::vector<Nudge> nudges_of(const sim::Settings& settings) {
  std::vector<Nudge> nudges;
  for (const sim::Key& key : settings.keys()) {
    if (!key.name.starts_with("world.") || !key.is_rule || key.changes_no_result) continue;
    for (const std::string& name : names_under(settings, key)) {
      const double value = number_in(settings.value(name)).value_or(0);
      if (value == 0 || !(std::abs(value) <= hsm::max_number)) continue;
      const bool whole = std::holds_alternative<std::int64_t>(settings.value(name));
      Nudge nudge{name, value};
      for (const int way : {-1, 1}) {
        const double other =
            std::clamp(stepped(value, step_for(value, whole, 1), way), key.lowest, key.highest);
        if (other == value) continue;
        nudge.others.push_back(whole ? sim::Value(static_cast<std::int64_t>(other)) : other);
      }
      nudges.push_back(std::move(nudge));
    }
  }
  return nudges;
}

void measure_rules(const hsm::Chart& chart, const Stage& stage, std::uint32_t episodes,
                   std::size_t levels, const Resources& resources, Explanation& into) {
  const sim::Settings usual = nominal_settings(stage.settings);
  const std::vector<Nudge> nudges = nudges_of(usual);
  if (nudges.empty()) return;
  std::vector<std::pair<std::string, std::string>> fixed;
  for (const std::string& member : stage.settings.members(vary_table)) {
    const std::string key = member.substr(vary_prefix.size());
    fixed.emplace_back(key, toml_text(usual.value(key)));
  }
  into.rule_scenario = sim::scenario_label(fixed);
  const std::unique_ptr<sim::World> nominal =
      sim::scenarios_of(stage.world).empty() ? nullptr : stage.make(usual);
  const sim::World& world = nominal ? *nominal : sim::without_conduct(stage.world);
  if (world.deterministic()) episodes = 1;
  Scorer scorer(world, stage.options.engine, resources);
  const Trials trials(chart, scorer,
                      episodes_on_few_levels(world, stage.options.test_seed, episodes, levels),
                      /*by_level=*/levels == 0);
  into.rule_episodes = episodes;
  into.rule_score = trials.score();
  for (const auto& [key, value, others] : nudges) {
    std::vector<Trial> tried;
    for (const sim::Value& other : others) {
      heed_interrupt(resources.interrupt);
      try {
        sim::Settings settings = usual;
        settings.set(key, other, usual.where(key));
        const std::unique_ptr<sim::World> nudged = stage.make(settings);
        auto* costly = dynamic_cast<sim::CostlyToMake*>(nudged.get());
        if (costly != nullptr && levels > 0) costly->expect_few_episodes();
        Scorer its_scorer(*nudged, stage.options.engine, resources);
        tried.push_back({number_in(other).value_or(0), trials.effect_in(its_scorer)});
      } catch (const Interrupted&) {
        throw;
      } catch (const std::exception& error) {
        heed_interrupt(resources.interrupt);
        const std::string_view cause = error.what();
        into.notes.push_back(fmt::format("`{} = {}` could not be played: {}", key, toml_text(other),
                                         cause.substr(0, cause.find('\n'))));
      }
    }
    const sim::Key& declared = stage.settings.key(key);
    if (auto sweep = trials.sweep_of(value, std::move(tried), rule_edge_share)) {
      into.rules.push_back({key, declared.is_open_table() ? "" : declared.help, *std::move(sweep)});
    }
  }
  std::ranges::stable_sort(into.rules, std::greater{},
                           [](const RuleSweep& rule) { return rule.sweep.worst_step.effect.loss; });
  for (const RuleSweep& rule : into.rules) {
    if (!rule.sweep.is_knife_edge) continue;
    into.warnings.push_back(fragility_in_words(rule));
    if (into.advice.empty()) into.advice = advice_on(rule, stage);
  }
}

}  // namespace evochart::evolve
