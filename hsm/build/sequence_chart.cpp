#include "hsm/build/sequence_chart.hpp"

#include <algorithm>
#include <map>
#include <set>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::hsm {
namespace {

// A state is the set of the sequences' starts that the input ends with, as in Aho and Corasick's
// automaton. Keeping the set, not only its longest member, lets a symbol count as several events.
class RecogniserStates {
 public:
  RecogniserStates(Outline& outline, StateId parent, std::span<const Symbol> symbols,
                   std::string prefix)
      : outline_(outline), parent_(parent), symbols_(symbols), prefix_(std::move(prefix)) {
    for (std::size_t symbol = 0; symbol < symbols.size(); ++symbol) {
      for (const std::string& event : symbols[symbol].counts_as) {
        symbols_for_[event].push_back(symbol);
      }
    }
    taken_names_.insert(outline.state(parent).name);
  }

  void add(const Sequence& sequence) {
    std::size_t at = 0;
    for (const std::string& event : sequence.events) {
      const auto [place, is_new] = starts_[at].longer.try_emplace(event, starts_.size());
      const std::size_t length = starts_[at].length + 1;
      at = place->second;
      if (is_new) starts_.push_back({.length = length, .origin = sequence.origin});
    }
    starts_[at].completes.push_back(&sequence);
  }

  // The parent takes each symbol as a fresh beginning, so a child lists only those that go further.
  void build() && {
    state_of({}, "Start");
    const Moves fresh = moves_from({0});
    Moves all = fresh;
    for (std::size_t symbol = 0; symbol < symbols_.size(); ++symbol) all.try_emplace(symbol);
    connect(parent_, "", all);
    for (std::size_t next = 0; next != found_.size();) {
      const Found from = found_[next++];
      Moves moves = moves_from(from.progress);
      for (auto& [symbol, progress] : moves) {
        progress.insert(all[symbol].begin(), all[symbol].end());
      }
      connect(from.id, from.path + "_", moves);
    }
  }

 private:
  // A node of the trie of the sequences.
  struct Start {
    std::size_t length = 0;
    Origin origin;
    std::map<std::string, std::size_t> longer;
    std::vector<const Sequence*> completes;
  };
  using Progress = std::set<std::size_t>;
  using Moves = std::map<std::size_t, Progress>;  // by symbol
  struct Found {
    StateId id = none;
    Progress progress;
    std::string path;  // the shortest input that leads here
  };

  Moves moves_from(const Progress& progress) {
    Moves moves;
    for (const std::size_t start : progress) {
      for (const auto& [event, longer] : starts_[start].longer) {
        for (const std::size_t symbol : symbols_for_[event]) moves[symbol].insert(longer);
      }
    }
    return moves;
  }

  void connect(StateId source, const std::string& path, const Moves& moves) {
    std::map<StateId, TransitionId> leading_to;
    for (const auto& [symbol, progress] : moves) {
      const StateId target = state_of(progress, path + symbols_[symbol].label);
      const auto [place, is_new] = leading_to.try_emplace(target);
      if (is_new) {
        place->second = outline_.add_transition(
            {.source = source, .targets = {target}, .origin = outline_.state(target).origin});
      }
      std::vector<std::string>& events = outline_.transition(place->second).events;
      events.insert(events.end(), symbols_[symbol].events.begin(), symbols_[symbol].events.end());
    }
  }

  StateId state_of(const Progress& progress, const std::string& path) {
    if (const auto known = ids_.find(progress); known != ids_.end()) return known->second;
    State state{.name = prefix_ + path, .parent = parent_};
    for (int copy = 2; !taken_names_.insert(state.name).second; ++copy) {
      state.name = fmt::format("{}{}_{}", prefix_, path, copy);
    }
    if (!progress.empty()) state.origin = starts_[*progress.rbegin()].origin;
    state.entry = reports(progress);
    const StateId id = outline_.add_state(std::move(state));
    found_.push_back({id, progress, path});
    return ids_[progress] = id;
  }

  std::vector<Action> reports(const Progress& progress) const {
    std::vector<std::size_t> ordered(progress.begin(), progress.end());
    std::ranges::stable_sort(ordered, std::greater{},
                             [&](std::size_t start) { return starts_[start].length; });
    std::vector<Action> actions;
    std::set<std::string_view> reported;
    for (const std::size_t start : ordered) {
      for (const Sequence* sequence : starts_[start].completes) {
        if (!reported.insert(sequence->name).second) continue;
        actions.push_back({.name = prefix_ + sequence->name, .origin = sequence->origin});
      }
    }
    return actions;
  }

  Outline& outline_;
  StateId parent_;
  std::span<const Symbol> symbols_;
  std::string prefix_;
  std::map<std::string, std::vector<std::size_t>> symbols_for_;  // by event of a sequence
  std::vector<Start> starts_{1};                                 // the first is the empty one
  std::map<Progress, StateId> ids_;
  std::vector<Found> found_;
  std::set<std::string> taken_names_;
};

}  // namespace

std::vector<Symbol> symbols_of(std::span<const Sequence> sequences, bool ignore_case) {
  std::map<std::string, std::set<std::string>> spellings;
  for (const Sequence& sequence : sequences) {
    for (const std::string& event : sequence.events) {
      spellings[ignore_case ? upper_case(event) : event].insert(event);
    }
  }
  std::vector<Symbol> symbols;
  for (auto& [key, all] : spellings) {
    if (ignore_case && key.size() == 1) all.insert({key, lower_case(key)});
    const std::vector<std::string> events(all.begin(), all.end());
    symbols.push_back({events.front(), events, events});
  }
  return symbols;
}

void add_recogniser(Outline& outline, StateId parent, std::span<const Sequence> sequences,
                    std::span<const Symbol> symbols, const std::string& prefix) {
  RecogniserStates states(outline, parent, symbols, prefix);
  for (const Sequence& sequence : sequences) states.add(sequence);
  std::move(states).build();
}

Chart sequence_chart(std::span<const Sequence> sequences, std::span<const Symbol> symbols,
                     const std::string& file) {
  Outline outline(file);
  add_recogniser(outline, outline.add_state({.name = "Sequences"}), sequences, symbols);
  return std::move(outline).finish();
}

}  // namespace evochart::hsm
