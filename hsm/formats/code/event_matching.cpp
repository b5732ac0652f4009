#include "hsm/formats/code/event_matching.hpp"

#include <algorithm>

namespace evochart::hsm::code {

EventMatching::EventMatching(const Chart& chart, SharedCode& shared)
    : index_(chart.index()),
      shared_(shared),
      narrower_(index_.events.size()),
      breadth_(index_.events.size()) {
  for (EventId id = 1; id < narrower_.size(); ++id) {
    narrower_[index_.broader_event[id]].push_back(id);
    for (EventId broader = id; broader != any_event;) {
      broader = index_.broader_event[broader];
      ++breadth_[broader];
    }
  }
}

std::vector<EventId> EventMatching::heard_by(std::vector<EventId> events) const {
  for (std::size_t i = 0; i < events.size(); ++i) {
    const std::vector<EventId>& more = narrower_[events[i]];
    events.insert(events.end(), more.begin(), more.end());
  }
  std::ranges::sort(events);
  events.erase(std::unique(events.begin(), events.end()), events.end());
  return events;
}

bool EventMatching::is_broad(const std::vector<EventId>& events) const {
  return std::ranges::any_of(events, [&](EventId id) { return breadth_[id] > longest_in_place; });
}

Term EventMatching::hears(const std::vector<EventId>& events) const {
  std::vector<Term> tests;
  tests.reserve(events.size());
  for (const EventId id : events) {
    tests.push_back(shared_.use("hears", {id}, [&] {
      const Statement heard = option(Sort::event, heard_by({id}), {give(truth(true))});
      return Function{.result = Function::Result::truth,
                      .parameters = {"event"},
                      .body = {select(parameter("event"), {heard}), give(truth(false))}};
    }));
  }
  return join(Term::Kind::any, std::move(tests));
}

Block EventMatching::recognise() const {
  Block body;
  for (std::uint32_t id = 0; id < index_.recognisers.size(); ++id) {
    const Recogniser& recogniser = index_.recognisers[id];
    std::map<EventId, std::vector<EventId>> by_letter;
    for (const EventId event :
         heard_by({recogniser.alphabet().begin(), recogniser.alphabet().end()})) {
      EventId letter = event;
      while (!recogniser.hears(letter)) letter = index_.broader_event[letter];
      by_letter[letter].push_back(event);
    }
    Block options;
    for (const auto& [letter, events] : by_letter) {
      Term next{Term::Kind::list};
      for (Recogniser::Progress seen = 0; seen <= recogniser.length(); ++seen) {
        next.operands.push_back(number(recogniser.next(seen, letter)));
      }
      const Term whole = symbol(Sort::event, recogniser.completion());
      options.push_back(option(Sort::event, events,
                               {run(call("follow", {symbol(Sort::sequence, id), next, whole}))}));
    }
    body.push_back(select(parameter("event"), std::move(options)));
  }
  return body;
}

}  // namespace evochart::hsm::code
