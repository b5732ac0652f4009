#include "evolve/options/constraints.hpp"

#include <algorithm>
#include <map>

#include <fmt/format.h>

#include "evolve/options/options.hpp"
#include "evolve/variation/likeness.hpp"
#include "hsm/build/visit.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

constexpr std::string_view everything = "*";
constexpr std::string_view locked_key = "evolution.locked";

sim::Texts unlisted(const sim::Settings& settings, std::string_view key, std::string_view noun,
                    sim::Texts known) {
  const sim::Texts& listed = settings.texts(key);
  for (std::size_t i = 0; i < listed.size(); ++i) {
    const std::string& name = listed[i];
    if (name == everything || std::ranges::count(known, name) > 0) continue;
    std::string hint = suggestion(name, known);
    if (name.find_first_of(", ") != std::string::npos) hint = R"(; write a list: ["a", "b"])";
    if (name == "all") hint = R"(; write "*" for all)";
    if (name == "none" || name.empty()) hint = "; write [] for none";
    if (known.empty()) hint = "; this world has none, so remove it";
    throw InputError(settings.where(key, i),
                     fmt::format("unknown {} '{}' in {}{}", noun, name, key, hint));
  }
  if (std::ranges::count(listed, everything) > 0) return {};
  std::erase_if(known,
                [&](const std::string& name) { return std::ranges::count(listed, name) > 0; });
  return known;
}

// How often a chart uses each withheld part. A part is known by its address in the Withheld.
class WithheldUses {
 public:
  WithheldUses(const Withheld& withheld, const hsm::Chart& chart) : withheld_(withheld) {
    for (const hsm::State& state : chart.states()) {
      for (const hsm::Activity& activity : state.activities) {
        note(withheld.activities, activity.name);
      }
    }
    for (const hsm::Transition& transition : chart.transitions()) {
      for (const std::string& event : transition.events) note(withheld.events, event);
      if (withheld.timers && transition.after > 0) ++counts_[&withheld.timers];
      if (transition.guard) note(*transition.guard);
    }
    hsm::for_each_action(chart.states(), chart.transitions(), [&](const hsm::Action& action) {
      if (action.kind == hsm::Action::Kind::call) note(withheld.actions, action.name);
      if (action.value) note(*action.value);
    });
  }

  bool empty() const { return counts_.empty(); }

  void forgive_up_to(const WithheldUses& allowance) {
    std::erase_if(counts_, [&](const auto& use) {
      const auto allowed = allowance.counts_.find(use.first);
      return allowed != allowance.counts_.end() && use.second <= allowed->second;
    });
  }

 private:
  void note(const sim::Texts& names, const std::string& name) {
    if (const auto found = std::ranges::find(names, name); found != names.end()) ++counts_[&*found];
  }

  void note(const hsm::Expression& expression) {
    if (expression.kind == hsm::Expression::Kind::guard) note(withheld_.guards, expression.name);
    if (expression.kind == hsm::Expression::Kind::sense) note(withheld_.senses, expression.name);
    for (const hsm::Expression& operand : expression.operands) note(operand);
  }

  const Withheld& withheld_;
  std::map<const void*, std::size_t> counts_;
};

// A withheld sense can only spread from a starting chart that has it.
bool withholds_any(const Options& options) {
  const Withheld& withheld = options.withheld;
  const auto has_senses = [](const hsm::Chart& chart) { return !chart.senses().empty(); };
  return !withheld.events.empty() || !withheld.guards.empty() || !withheld.activities.empty() ||
         !withheld.actions.empty() || withheld.timers ||
         (!withheld.senses.empty() && std::ranges::any_of(options.start, has_senses));
}

bool spares_withheld(const Options& options, const hsm::Chart& chart) {
  const Withheld& withheld = options.withheld;
  if (!withholds_any(options) && (withheld.senses.empty() || chart.senses().empty())) return true;
  WithheldUses uses(withheld, chart);
  for (const hsm::Chart& start : options.start) {
    if (!uses.empty()) uses.forgive_up_to({withheld, start});
  }
  return uses.empty();
}

}  // namespace

std::vector<sim::Key> palette_keys() {
  const auto list = [](std::string_view parts) {
    return sim::Key{
        fmt::format("palette.{}", parts), sim::Texts{std::string(everything)},
        fmt::format("the {} that evolution may use; \"*\" for all, [] for none", parts)};
  };
  sim::Key senses = list("senses");
  senses.fallback = sim::Texts{};
  return {list("events"),    list("guards"),
          std::move(senses), list("activities"),
          list("actions"),   {"palette.timers", true, "whether evolution may add and tune timers"}};
}

sim::Key lock_key() {
  return {std::string(locked_key), sim::Texts{},
          "states of the starting chart that stay as they are, with all inside them"};
}

Withheld read_withheld(const sim::Settings& settings, const sim::Palette& palette) {
  return {
      .events = unlisted(settings, "palette.events", "event", sim::names_of(palette.events)),
      .guards = unlisted(settings, "palette.guards", "guard", sim::names_of(palette.guards)),
      .activities =
          unlisted(settings, "palette.activities", "activity", sim::activity_names(palette)),
      .actions = unlisted(settings, "palette.actions", "action", sim::names_of(palette.actions)),
      .timers = !settings.flag("palette.timers"),
      .senses = unlisted(settings, "palette.senses", "sense", sim::names_of(palette.senses))};
}

Withheld hiding_senses(Withheld withheld, std::span<const hsm::Chart> charts) {
  for (const hsm::Chart& chart : charts) {
    for (const hsm::Variable& variable : chart.variables())
      withheld.senses.push_back(variable.name);
    for (const hsm::NamedNumber& number : chart.numbers()) withheld.senses.push_back(number.name);
  }
  return withheld;
}

sim::Texts read_locked(const sim::Settings& settings, std::span<const hsm::Chart> start) {
  const sim::Texts& locked = settings.texts(locked_key);
  for (std::size_t i = 0; i < locked.size(); ++i) {
    const std::string& name = locked[i];
    const Location& where = settings.where(locked_key, i);
    if (start.empty()) {
      throw InputError(where, fmt::format("cannot lock '{}' with no starting chart; set "
                                          "evolution.start, or remove the lock",
                                          name));
    }
    for (const hsm::Chart& chart : start) {
      const hsm::StateId id = chart.find_state(name);
      const std::string file = chart.locate({}).file;
      if (id == hsm::none) {
        throw InputError(where, fmt::format("cannot lock '{}': {} has no such state{}", name, file,
                                            suggestion(name, chart.index().states.all())));
      }
      if (id == hsm::root) {
        throw InputError(where,
                         fmt::format("locking the root, '{}', leaves nothing to evolve; lock "
                                     "states inside it",
                                     name));
      }
      if (variation::share_subtree(start.front(), chart, name)) continue;
      throw InputError(where, fmt::format("cannot lock '{}', which differs between {} and {}; make "
                                          "it the same in both",
                                          name, start.front().locate({}).file, file));
    }
  }
  return locked;
}

sim::Palette without(sim::Palette palette, const Withheld& withheld) {
  const auto drop = [](auto& parts, const sim::Texts& names) {
    std::erase_if(parts,
                  [&](const auto& part) { return std::ranges::count(names, part.name) > 0; });
  };
  drop(palette.events, withheld.events);
  drop(palette.sequences, withheld.events);
  drop(palette.guards, withheld.guards);
  drop(palette.senses, withheld.senses);
  drop(palette.actions, withheld.actions);
  bool any_activity = false;
  for (sim::Channel& channel : palette.channels) {
    drop(channel.activities, withheld.activities);
    any_activity = any_activity || !channel.activities.empty();
  }
  if (!any_activity) palette.channels.clear();
  if (withheld.timers) palette.longest_timer = 0;
  return palette;
}

bool has_constraints(const Options& options) {
  return !options.locked.empty() || withholds_any(options) || options.limits.flat;
}

bool keeps_locked(const Options& options, const hsm::Chart& chart) {
  return std::ranges::all_of(options.locked, [&](const std::string& name) {
    return variation::share_subtree(options.start.front(), chart, name);
  });
}

bool admits(const Options& options, const hsm::Chart& chart) {
  if (!keeps_locked(options, chart)) return false;
  if (options.only_numbers) return is_tuning_of(chart, options.start.front(), options.tuned);
  return fits(chart, options.limits) && spares_withheld(options, chart);
}

}  // namespace evochart::evolve
