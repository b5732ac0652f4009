#include "evolve/explain/sentences.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/explain/phrases.hpp"
#include "hsm/analysis/relations.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

// Of a state's ways in or out, only the commonest few are told.
constexpr std::size_t most_ways_told = 3;
constexpr double least_share_told = 0.05;

using Way = std::pair<hsm::TransitionId, std::uint64_t>;

std::uint64_t total_of(const Counts& counts) {
  std::uint64_t total = 0;
  for (const auto& way : counts) total += way.second;
  return total;
}

double ratio_of(std::uint64_t part, std::uint64_t whole) {
  return whole == 0 ? 0 : static_cast<double>(part) / static_cast<double>(whole);
}

std::vector<Way> commonest(const Counts& counts) {
  std::vector<Way> ways(counts.begin(), counts.end());
  std::ranges::stable_sort(ways, std::greater{}, &Way::second);
  ways.resize(std::min(ways.size(), most_ways_told));
  std::erase_if(ways, [total = total_of(counts)](const Way& way) {
    return ratio_of(way.second, total) < least_share_told;
  });
  return ways;
}

std::string as_sentence(std::string text) {
  if (text.empty()) return text;
  text.front() = static_cast<char>(std::toupper(static_cast<unsigned char>(text.front())));
  return text + ". ";
}

// What happens, and on what occasion.
using Clause = std::pair<std::string, std::string>;

// Clauses on one happening are told together.
std::string alternatives(std::vector<Clause> clauses, std::string_view joint) {
  std::string text;
  while (!clauses.empty()) {
    const std::string happening = clauses.front().first;
    std::vector<std::string> occasions;
    for (const Clause& clause : clauses) {
      if (clause.first == happening) occasions.push_back(clause.second);
    }
    std::erase_if(clauses, [&](const Clause& clause) { return clause.first == happening; });
    text +=
        fmt::format("{}{} {}", text.empty() ? "" : joint, happening, fmt::join(occasions, " or "));
  }
  return text;
}

class Narrator {
 public:
  Narrator(const hsm::Chart& chart, const sim::Palette& palette)
      : chart_(chart), palette_(palette), phrases_(chart, palette) {}

  std::string tell(hsm::StateId id, const Habit& habit, bool was_recorded) const {
    std::string text;
    if (habit.stays.empty()) {
      if (was_recorded) text = as_sentence(no_visits(habit));
      text += as_sentence(doings(id, habit));
    } else {
      text = as_sentence(arrival(habit)) + as_sentence(doings(id, habit));
      if (chart_.is_leaf(id)) text += reactions(habit);
      text += as_sentence(departure(habit)) + detours(id, habit);
    }
    return text.empty() ? "Does nothing." : text.substr(0, text.size() - 1);
  }

 private:
  std::string origins(const Counts& counts) const {
    std::vector<Clause> ways;
    for (const Way& way : commonest(counts)) {
      const hsm::Transition& transition = chart_.transition(way.first);
      ways.emplace_back(
          "from " +
              (transition.source == hsm::root ? "anywhere" : chart_.state(transition.source).name),
          phrases_.short_trigger(transition));
    }
    return alternatives(ways, ", or ");
  }

  std::string no_visits(const Habit& habit) const {
    if (habit.passes.empty()) return "never entered in these episodes";
    return "only passed through within a tick, " + origins(habit.passes);
  }

  std::string arrival(const Habit& habit) const {
    const std::string ways = origins(habit.ways_in);
    if (habit.starts == 0) return ways.empty() ? ways : "comes here " + ways;
    return ways.empty() ? "starts here" : "starts here, and comes back " + ways;
  }

  // What happens within single ticks, where that is common.
  std::string detours(hsm::StateId id, const Habit& habit) const {
    const auto is_common = [&](std::uint64_t count) {
      return ratio_of(count, habit.stays.size()) >= least_share_told;
    };
    std::string text;
    if (is_common(habit.returns)) {
      text += fmt::format("Of its exits, {:.0f}% lead back here within the same tick. ",
                          100 * ratio_of(habit.returns, total_of(habit.ways_out)));
    }
    if (is_common(total_of(habit.passes))) {
      text += as_sentence("is also passed through within a tick, " + origins(habit.passes));
    }
    const hsm::State& state = chart_.state(id);
    const bool restart_matters = state.first_timer != state.end_timer || !state.entry.empty();
    if (restart_matters && chart_.is_leaf(id) && is_common(total_of(habit.restarts))) {
      std::vector<Clause> ways;
      for (const Way& way : commonest(habit.restarts)) {
        ways.emplace_back("starts over", phrases_.short_trigger(chart_.transition(way.first)));
      }
      text += as_sentence(alternatives(ways, ""));
    }
    return text;
  }

  // The activities that the state has or inherits. A leaf outside regions also runs the main
  // channel's default if it has no other.
  std::vector<hsm::Activity> activities_in(hsm::StateId id) const {
    if (!chart_.is_leaf(id)) return chart_.state(id).activities;
    std::vector<hsm::Activity> found;
    for (hsm::StateId up = id; up != hsm::none; up = chart_.state(up).parent) {
      for (const hsm::Activity& one : chart_.state(up).activities) {
        if (std::ranges::count(found, one.channel, &hsm::Activity::channel) == 0)
          found.push_back(one);
      }
    }
    if (!palette_.channels.empty() && !palette_.channels.front().activities.empty() &&
        !hsm::forks_between(chart_, hsm::root, id) &&
        std::ranges::count(found, "", &hsm::Activity::channel) == 0) {
      found.push_back(sim::activity_of(palette_, 0, 0));
    }
    std::ranges::stable_sort(found, {}, &hsm::Activity::channel);
    return found;
  }

  std::string doings(hsm::StateId id, const Habit& habit) const {
    if (chart_.state(id).is_history()) return "leads back to where its group was left";
    std::vector<std::string> deeds;
    if (!chart_.is_leaf(id)) {
      deeds.push_back(fmt::format("{} {}", hsm::is_parallel(chart_, id) ? "runs at once" : "groups",
                                  listed(hsm::names_of(chart_, hsm::substates(chart_, id)))));
    }
    for (const std::string& deed : phrases_.calls(chart_.state(id).entry)) {
      deeds.push_back("on entry " + deed);
    }
    for (const hsm::Activity& activity : activities_in(id)) {
      if (habit.stays.empty() && !habit.passes.empty()) break;  // it never has the time
      const auto ran = habit.running.find(activity.name);
      const std::uint64_t ticks = ran == habit.running.end() ? 0 : ran->second;
      deeds.push_back(phrases_.activity(activity));
      if (habit.running.empty() || ticks == habit.ticks) continue;
      deeds.back() += fmt::format(" (on {:.0f}% of these ticks, as other states override it)",
                                  100 * ratio_of(ticks, habit.ticks));
    }
    return fmt::format("{}", fmt::join(deeds, "; "));
  }

  std::string reactions(const Habit& habit) const {
    std::string text;
    for (const Way& way : commonest(habit.reactions)) {
      const hsm::Transition& transition = chart_.transition(way.first);
      const std::vector<std::string> deeds = phrases_.calls(transition.actions);
      if (!deeds.empty()) text += as_sentence(phrases_.trigger(transition) + ", " + listed(deeds));
    }
    return text;
  }

  std::string departure(const Habit& habit) const {
    std::vector<std::uint32_t> stays = habit.stays;
    std::ranges::sort(stays);
    const std::uint32_t median = stays[stays.size() / 2];
    const std::string stay =
        stays.back() == 0
            ? "leaves in the first tick"
            : fmt::format("lasts {}{}",
                          stays.front() == stays.back() || stays.back() == 1 ? "" : "about ",
                          counted(std::max(median, 1U), "tick"));
    if (habit.ways_out.empty()) return stay + ", until the episode ends";
    const auto share = [&](std::uint64_t count) {
      if (ratio_of(count, stays.size()) >= 0.995) return std::string();
      return fmt::format(" ({:.0f}%)", std::max(1.0, 100 * ratio_of(count, stays.size())));
    };
    std::vector<Clause> ways;
    for (const auto& [id, count] : commonest(habit.ways_out)) {
      const hsm::Transition& transition = chart_.transition(id);
      std::vector<std::string> deeds = phrases_.calls(transition.actions);
      deeds.push_back("goes to " + listed(hsm::names_of(chart_, transition.targets)));
      ways.emplace_back(listed(deeds), phrases_.trigger(transition) + share(count));
    }
    if (ratio_of(habit.ends, stays.size()) >= least_share_told) {
      ways.emplace_back("the episode", "ends" + share(habit.ends));
    }
    return ways.empty() ? stay : fmt::format("{}, then {}", stay, alternatives(ways, "; or "));
  }

  const hsm::Chart& chart_;
  const sim::Palette& palette_;
  Phrases phrases_;
};

}  // namespace

std::vector<StateAccount> accounts_of(const hsm::Chart& chart, const sim::Palette& palette,
                                      const Habits& habits) {
  const Narrator narrator(chart, palette);
  std::vector<StateAccount> accounts;
  for (hsm::StateId id = chart.is_leaf(hsm::root) ? 0 : 1; id < chart.states().size(); ++id) {
    const Habit& habit = habits.of(id);
    accounts.push_back({id, chart.state(id).name,
                        habit.shares / std::max(habits.of(hsm::root).shares, 1.0),
                        narrator.tell(id, habit, habits.ticks() > 0)});
  }
  std::ranges::stable_partition(
      accounts, [&](const StateAccount& one) { return habits.of(one.state).starts > 0; });
  return accounts;
}

}  // namespace evochart::evolve
