// A lazy greedy search. Each cut is screened once a sweep, on a few episodes; the most promising
// are then tried on all of them, and only that result decides. A large chart has too many cuts
// for that, so it first loses whole runs of transitions. Last, its numbers are rounded.
#include "evolve/results/prune.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/results/presentation.hpp"
#include "evolve/results/rounding.hpp"
#include "evolve/scoring/allowance.hpp"
#include "evolve/scoring/episode_log.hpp"
#include "hsm/analysis/relations.hpp"
#include "hsm/formats/syntax/expression.hpp"
#include "hsm/simplify/cuts.hpp"
#include "sim/palette/sequences.hpp"

namespace evochart::evolve {
namespace {

using hsm::Cut;

// The work allowed, in passes over the validation episodes, and at least in episodes.
constexpr std::uint64_t pruning_passes = 80;
constexpr std::uint64_t least_pruning_episodes = 4096;
// Screening takes this share of the episodes, but no fewer than this many.
constexpr std::uint32_t screening_divisor = 8;
constexpr std::uint32_t least_screening_episodes = 32;
// A cut is not tried if it takes the chart this much further past its limits there.
constexpr double screening_slack = 0.05;
constexpr double least_exact_tries = 200;
constexpr std::size_t cuts_a_batch = 64;
constexpr std::size_t cuts_a_small_batch = 6;
// A sweep ends after this many cuts in a row that cost too much.
constexpr std::size_t most_refused_cuts = 10;
// In states and transitions. Making and compiling a large chart costs more than playing it, so the
// sizes of those that are tried may add up to only so much.
constexpr std::size_t largest_ordinary_chart = 128;
constexpr std::size_t most_parts_tried = 600'000;

// What a reader has to take in. A guard term, an activity or an action counts for 1.
double reading_load(const hsm::Chart& chart) {
  return static_cast<double>(6 * chart.states().size() + 2 * chart.transitions().size());
}

// Only its condition tells one `when` rule from another.
std::string condition_key(const hsm::Transition& transition) {
  if (!transition.guard) return "";
  return transition.when ? hsm::write_expression(*transition.guard) : "guarded";
}

// Ids shift as parts go, so a cut is remembered by names.
std::string label_of_cut(const hsm::Chart& chart, const Cut& cut) {
  using enum Cut::Kind;
  const int kind = static_cast<int>(cut.kind);
  if (cut.kind == transition || cut.kind == guard || cut.kind == guard_term || cut.kind == action) {
    const hsm::Transition& edge = chart.transition(cut.id);
    return fmt::format("{} {} {} {} {} {} {}", kind, chart.state(edge.source).name,
                       fmt::join(edge.events, ","), edge.after, condition_key(edge),
                       edge.targets.empty() ? "" : chart.state(edge.targets[0]).name, cut.part);
  }
  const hsm::State& place = chart.state(cut.id);
  return fmt::format("{} {} {} {} {}", kind, place.name, cut.kind == state_action ? cut.part : 0,
                     cut.kind == replace_state ? chart.state(cut.part).name : "",
                     cut.kind == activity ? place.activities[cut.part].name : "");
}

// A state may give way to one that it leads to, or to one that does the same. In a large chart that
// would pair nearly every state with every other, so only the first kind counts there.
std::set<hsm::StateId> likely_survivors(const hsm::Chart& chart, hsm::StateId id) {
  std::set<hsm::StateId> survivors;
  for (const hsm::Transition& own : chart.transitions_of(id))
    survivors.insert(own.targets.begin(), own.targets.end());
  const std::vector<hsm::Activity>& doing = chart.state(id).activities;
  if (doing.empty() || size_of(chart) > largest_ordinary_chart) return survivors;
  for (hsm::StateId other = 0; other < chart.states().size(); ++other) {
    if (chart.state(other).activities == doing) survivors.insert(other);
  }
  return survivors;
}

std::vector<Cut> lossy_cuts(const hsm::Chart& chart, bool of_actions) {
  using enum Cut::Kind;
  std::vector<Cut> cuts;
  for (const Cut::Kind kind : {state, into_parent, into_children, transition, guard, guard_term,
                               activity, state_action, action}) {
    if (!of_actions && (kind == state_action || kind == action)) continue;
    const std::vector<Cut> more = hsm::list_cuts(chart, kind);
    cuts.insert(cuts.end(), more.begin(), more.end());
  }
  for (hsm::StateId id = 0; id < chart.states().size(); ++id) {
    for (const hsm::StateId survivor : likely_survivors(chart, id)) {
      if (hsm::may_replace(chart, id, survivor)) cuts.push_back({replace_state, id, survivor});
    }
  }
  return cuts;
}

// Nothing if no transition of the run may go, or if the rest is no valid chart.
std::optional<hsm::Chart> without_run(const hsm::Chart& chart, std::size_t first, std::size_t end,
                                      std::span<const std::string> locked) {
  hsm::Draft draft = chart.draft();
  const auto at = [&](std::size_t id) {
    return draft.transitions.begin() + static_cast<std::ptrdiff_t>(id);
  };
  const auto kept_end = std::remove_if(at(first), at(end), [&](const hsm::Transition& one) {
    return !hsm::is_kept_intact(chart, one.source, locked);
  });
  if (kept_end == at(end)) return std::nullopt;
  draft.transitions.erase(kept_end, at(end));
  try {
    return hsm::Chart(std::move(draft));
  } catch (const InputError&) {
    return std::nullopt;
  }
}

class Pruner {
 public:
  Pruner(const hsm::Chart& chart, const sim::World& world, const Options& options,
         const Resources& resources)
      : options_(options),
        world_(world),
        palette_(world.palette()),
        exact_(simplify_options(world, options)),
        scorer_(world, options, resources),
        episodes_(episode_seeds(world, options.seed, sim::Split::validation,
                                options.validation_episodes)),
        screening_(std::span(episodes_).first(std::min(
            episodes_.size(),
            std::size_t{options.objective.evenly(std::max(
                options.validation_episodes / screening_divisor, least_screening_episodes))}))),
        budget_(std::max(pruning_passes * episodes_.size(), least_pruning_episodes)),
        allowed_ticks_(allowance(Use::pruning, options)),
        chart_(chart) {
    if (world.deterministic() && allowed_ticks_ != unlimited_ticks)
      least_tries_ = least_exact_tries;
    exact_.rename = false;
  }

  Pruned run() && {
    const Standing first = full_standing(chart_);
    const double before = value_ = first.value;
    shortfall_ = first.shortfall;
    floor_ = before - options_.tolerance;
    if (before >= options_.stop.target_score) floor_ = std::max(floor_, options_.stop.target_score);
    if (!options_.only_numbers) {
      cut_runs();
      simplify();
      // On a handful of episodes, a part that is seldom needed would seem to be worth nothing.
      const bool can_tell = allowed_ticks_ == unlimited_ticks || least_tries_ > 0 ||
                            episodes_.size() >= least_screening_episodes;
      while (can_tell && sweep()) estimates_.clear();
      if (size_of(chart_) != simplified_size_) simplify();
    }
    if (options_.round_numbers) {
      const hsm::Chart unrounded = chart_;
      round_numbers(unrounded, palette_, options_, [&](const hsm::Chart& rounder) {
        return share_spent() < 1.2 && take_if_affordable(rounder);
      });
      if (!options_.only_numbers && chart_ != unrounded) simplify();
    }
    return {presentation_of(palette_, options_).named(chart_), before, value_, 0, shortfall_ == 0};
  }

 private:
  struct Estimate {
    /// The lowest is tried first.
    double rank = 0;
    bool open = true;
  };
  struct Labelled {
    std::string label;
    Cut cut;
  };

  bool is_large() const { return size_of(chart_) > largest_ordinary_chart; }
  // Beside activities an action is often idle, and costs the search nothing. Without them it is all
  // that a transition does.
  bool cuts_actions() const { return options_.round_numbers && !palette_.channels.empty(); }
  bool has_budget() const {
    return spent_ < budget_ && share_spent() < 1 &&
           (!is_large() || parts_tried_ < most_parts_tried);
  }
  // Of the allowance. Exact tries are single episodes, so a short run still has some.
  double share_spent() const {
    const double of_ticks =
        static_cast<double>(scorer_.ticks_played()) / (static_cast<double>(allowed_ticks_) + 1);
    return least_tries_ > 0 ? std::min(of_ticks, static_cast<double>(spent_) / least_tries_)
                            : of_ticks;
  }
  void count_try() { parts_tried_ += is_large() ? size_of(chart_) : 0; }

  void simplify() {
    chart_ = hsm::simplify(chart_, exact_);
    simplified_size_ = size_of(chart_);
  }

  // Tries each half of the transitions, then each quarter, and so on, with half of the budget.
  void cut_runs() {
    const auto goes_on = [&] {
      return is_large() && spent_ < budget_ / 2 && share_spent() < 0.5 &&
             parts_tried_ < most_parts_tried / 2;
    };
    for (std::size_t length = chart_.transitions().size() / 2; length > 0 && goes_on();
         length /= 2) {
      double screened = standings({&chart_, 1}, screening_).front().value;
      // From the back, so that a cut moves none of the transitions that are still to be tried.
      for (std::size_t end = chart_.transitions().size(); end > 0 && goes_on();
           end -= std::min(end, length)) {
        count_try();
        const std::optional<hsm::Chart> smaller =
            without_run(chart_, end - std::min(end, length), end, exact_.locked);
        if (!smaller) continue;
        const double value = standings({&*smaller, 1}, screening_).front().value;
        if (screened - value <= value_ - floor_ && take_if_affordable(*smaller)) screened = value;
      }
    }
  }

  std::vector<Standing> standings(std::span<const hsm::Chart> charts,
                                  std::span<const std::uint64_t> episodes) {
    spent_ += charts.size() * episodes.size();
    return scorer_.validate(charts, episodes);
  }

  // On all the episodes, with a margin at each limit. Throws LoopError.
  Standing full_standing(const hsm::Chart& chart) {
    EpisodeLog log(chart, world_, options_);
    log.play_up_to(options_.validation_episodes, scorer_);
    return log.standing(log.played());
  }

  // Returns whether it cut anything.
  bool sweep() {
    bool changed = false;
    for (std::size_t refused = 0; refused < most_refused_cuts && has_budget();) {
      std::vector<Labelled> cuts;
      for (const Cut& cut : lossy_cuts(chart_, cuts_actions()))
        cuts.push_back({label_of_cut(chart_, cut), cut});
      screen(cuts);
      std::erase_if(cuts, [&](const Labelled& one) { return !estimates_[one.label].open; });
      if (cuts.empty()) break;
      const Labelled& best = *std::ranges::min_element(
          cuts, {}, [&](const Labelled& one) { return estimates_[one.label].rank; });
      estimates_[best.label].open = false;
      count_try();
      const std::optional<hsm::Chart> smaller = hsm::make_cut(chart_, best.cut, exact_.locked);
      const bool taken = smaller && take_if_affordable(*smaller);
      if (taken && (!is_large() || size_of(chart_) <= simplified_size_ / 2)) simplify();
      refused = taken ? 0 : refused + 1;
      changed = changed || taken;
    }
    return changed;
  }

  // Gives every cut an estimate. Half of the budget that is left stays for trying them.
  void screen(const std::vector<Labelled>& cuts) {
    const std::uint64_t limit = spent_ + (budget_ - spent_) / 2;
    // Ticks are counted only between batches, and a cut may make episodes far longer.
    const bool is_short_of_ticks = allowed_ticks_ != unlimited_ticks &&
                                   screening_.size() <= std::size_t{4} * least_screening_episodes;
    const double share_limit = (share_spent() + 1) / 2;
    const std::size_t parts_limit = (parts_tried_ + most_parts_tried) / 2;
    std::vector<hsm::Chart> batch = {chart_};
    std::vector<Estimate*> waiting;
    for (const auto& [label, cut] : cuts) {
      const auto [place, is_new] = estimates_.try_emplace(label, Estimate{.open = false});
      if (!is_new || spent_ >= limit || share_spent() >= share_limit ||
          (is_large() && parts_tried_ >= parts_limit))
        continue;
      count_try();
      std::optional<hsm::Chart> smaller = hsm::make_cut(chart_, cut, exact_.locked);
      if (!smaller) continue;
      batch.push_back(std::move(*smaller));
      waiting.push_back(&place->second);
      if (waiting.size() == (is_short_of_ticks ? cuts_a_small_batch : cuts_a_batch))
        estimate(batch, waiting);
    }
    if (!waiting.empty()) estimate(batch, waiting);
  }

  // The batch starts with the present chart, and is left with only that.
  void estimate(std::vector<hsm::Chart>& batch, std::vector<Estimate*>& waiting) {
    const std::vector<Standing> found = standings(batch, screening_);
    const bool exact = screening_.size() == episodes_.size();
    for (std::size_t i = 1; i < batch.size(); ++i) {
      const double loss = found[0].value - found[i].value;
      const double saved = std::max(1.0, reading_load(chart_) - reading_load(batch[i]));
      // Free cuts come first, the biggest leading; then the others by their loss for what they
      // save.
      *waiting[i - 1] = {
          .rank = loss <= 0 ? -saved : loss / saved,
          .open = (!exact || found[i].value >= floor_) &&
                  found[i].shortfall <= found[0].shortfall + (exact ? 0 : screening_slack)};
    }
    batch.erase(batch.begin() + 1, batch.end());
    waiting.clear();
  }

  bool take_if_affordable(const hsm::Chart& smaller) {
    if (options_.limits.flat && !is_flat(smaller)) return false;
    spent_ += episodes_.size();
    Standing found;
    try {
      found = full_standing(smaller);
    } catch (const LoopError&) {
      return false;
    }
    if (found.value < floor_ || found.shortfall > shortfall_) return false;
    chart_ = smaller;
    value_ = found.value;
    shortfall_ = found.shortfall;
    return true;
  }

  const Options& options_;
  const sim::World& world_;
  const sim::Palette& palette_;
  hsm::SimplifyOptions exact_;
  Scorer scorer_;
  std::vector<std::uint64_t> episodes_;
  std::span<const std::uint64_t> screening_;
  // Counted as submitted, since what the scorer can skip depends on the engine.
  std::uint64_t budget_;
  std::uint64_t allowed_ticks_;
  double least_tries_ = 0;
  std::uint64_t spent_ = 0;
  std::size_t parts_tried_ = 0;
  hsm::Chart chart_;
  std::size_t simplified_size_ = 0;
  double value_ = 0;
  double floor_ = 0;
  double shortfall_ = 0;
  std::map<std::string, Estimate> estimates_;
};

}  // namespace

hsm::SimplifyOptions simplify_options(const sim::World& world, const Options& options) {
  return {.events = sim::world_events(world.palette()),
          .locked = options.locked,
          .lift = !options.limits.flat};
}

Pruned prune(const hsm::Chart& chart, const sim::World& world, const Options& options,
             const Resources& resources) {
  return Pruner(chart, world, options, resources).run();
}

}  // namespace evochart::evolve
