// Each transition on a sequence's event notes that event in a variable. Before anything else can
// happen, an eventless transition of the root then moves the sequences on.
#include <algorithm>

#include "hsm/build/compose.hpp"
#include "hsm/formats/lowering/lower.hpp"

namespace evochart::hsm {
namespace {

class SequenceLowering {
 public:
  explicit SequenceLowering(const Chart& chart)
      : chart_(chart), index_(chart.index()), draft_(chart.draft()) {
    heard_ = add_variable(chart_, draft_, "heard");
    for (const Sequence& sequence : chart.sequences()) {
      progress_.push_back(add_variable(chart_, draft_, sequence.name + "_progress"));
    }
    for (EventId event = 0; event < index_.events.size(); ++event) {
      const auto hears = [&](const Recogniser& each) { return each.hears(event); };
      if (std::ranges::any_of(index_.recognisers, hears)) letters_.push_back(event);
    }
    const auto dots = [&](EventId id) { return std::ranges::count(index_.events[id], '.'); };
    std::ranges::stable_sort(letters_, std::greater{}, dots);
  }

  Chart run() && {
    draft_.sequences.clear();
    draft_.transitions.clear();
    for (const Transition& transition : chart_.transitions()) split(transition);
    for (const EventId letter : letters_) {
      draft_.transitions.push_back({.events = {index_.events[letter]}, .actions = {note(letter)}});
      draft_.transitions.push_back(
          {.guard = compose::equals(heard_, code(letter)), .actions = follow(letter)});
    }
    return Chart(std::move(draft_));
  }

 private:
  std::int64_t code(EventId letter) const {
    return std::ranges::find(letters_, letter) - letters_.begin() + 1;
  }

  Action note(EventId letter) const {
    return compose::assignment(heard_, compose::integer(code(letter)));
  }

  // The narrowest event of any sequence that `event` counts as, or `none`.
  EventId letter_of(EventId event) const {
    const auto found = std::ranges::find_if(
        letters_, [&](EventId letter) { return chart_.matches(letter, event); });
    return found == letters_.end() ? none : *found;
  }

  // The descriptors under which a transition hears just the events that count as `letter`.
  std::vector<std::string> descriptors(const Transition& transition, EventId letter) const {
    std::vector<std::string> found;
    for (std::size_t i = 0; i < transition.events.size(); ++i) {
      const EventId id = transition.event_ids[i];
      if (letter != none && chart_.matches(id, letter)) return {index_.events[letter]};
      if (letter_of(id) == letter) found.push_back(transition.events[i]);
    }
    return found;
  }

  void split(Transition transition) {
    if (transition.is_eventless()) compose::require(transition.guard, compose::equals(heard_, 0));
    if (!transition.events.empty()) {
      for (const EventId letter : letters_) {
        std::vector<std::string> events = descriptors(transition, letter);
        if (events.empty()) continue;
        Transition& part = draft_.transitions.emplace_back(transition);
        part.events = std::move(events);
        part.actions.push_back(note(letter));
      }
      transition.events = descriptors(transition, none);
      if (transition.events.empty()) return;
    }
    draft_.transitions.push_back(std::move(transition));
  }

  // Once read, `heard_` is free to hold the progress that a sequence had.
  std::vector<Action> follow(EventId letter) const {
    std::vector<Action> actions;
    for (std::size_t i = 0; i < progress_.size(); ++i) {
      const Recogniser& recogniser = index_.recognisers[i];
      EventId event = letter;
      while (event != any_event && !recogniser.hears(event)) event = index_.broader_event[event];
      if (event == any_event) continue;
      actions.push_back(compose::assignment(heard_, compose::variable(progress_[i])));
      actions.push_back(compose::assignment(progress_[i], compose::integer(0)));
      for (Recogniser::Progress from = 0; from <= recogniser.length(); ++from) {
        const Recogniser::Progress to = recogniser.next(from, event);
        if (to == 0) continue;
        Action& branch = actions.emplace_back(
            Action{.kind = Action::Kind::branch, .value = compose::equals(heard_, from)});
        branch.then_actions.push_back(compose::assignment(progress_[i], compose::integer(to)));
        if (to < recogniser.length()) continue;
        branch.then_actions.push_back({Action::Kind::raise, chart_.sequences()[i].name});
      }
    }
    actions.push_back(compose::assignment(heard_, compose::integer(0)));
    return actions;
  }

  const Chart& chart_;
  const Index& index_;
  Draft draft_;
  std::string heard_;
  std::vector<std::string> progress_;  // by sequence
  std::vector<EventId> letters_;       // the events of all sequences, narrower ones first
};

}  // namespace

Chart lower_sequences(const Chart& chart) {
  return chart.sequences().empty() ? chart : SequenceLowering(chart).run();
}

}  // namespace evochart::hsm
