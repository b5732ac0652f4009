#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <tuple>

#include <fmt/format.h>

#include "hsm/analysis/relations.hpp"
#include "hsm/ascii.hpp"
#include "hsm/formats/mermaid/mermaid.hpp"
#include "hsm/formats/mermaid/text.hpp"
#include "hsm/formats/syntax/captions.hpp"
#include "hsm/formats/syntax/numbers.hpp"
#include "hsm/formats/syntax/scanner.hpp"

namespace evochart::hsm::mermaid {
namespace {

constexpr std::size_t default_max_text_size = 50'000;

// Mermaid's keywords, and members of the JavaScript objects that its layout keys by id.
constexpr auto reserved_ids = std::to_array<std::string_view>({"accdescr",
                                                               "acctitle",
                                                               "as",
                                                               "class",
                                                               "classdef",
                                                               "click",
                                                               "constructor",
                                                               "default",
                                                               "hasownproperty",
                                                               "href",
                                                               "isprototypeof",
                                                               "note",
                                                               "propertyisenumerable",
                                                               "root",
                                                               "scale",
                                                               "state",
                                                               "statediagram",
                                                               "style",
                                                               "tolocalestring",
                                                               "tostring",
                                                               "valueof"});

bool serves_as_id(const std::string& name) {
  const std::string lower = lower_case(name);
  return is_small(lower[0]) &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string::npos &&
         std::ranges::find(reserved_ids, lower) == reserved_ids.end() &&
         !lower.ends_with("_start") && !lower.ends_with("_end") &&
         lower.find("direction") == std::string::npos;
}

// Mermaid cannot describe a block, nor draw an arrow between a block and what is in it or between
// regions. A dashed box "(Name)" then stands for the state, so every arrow stays an arrow.
class DiagramWriter {
 public:
  explicit DiagramWriter(const Chart& chart)
      : chart_(chart), after_state_(chart.states().size()), in_block_(chart.states().size()) {}

  std::string run() && {
    name_states();
    for (StateId id = 0; id < ids_.size(); ++id) plan_state(id);
    text_ = "stateDiagram-v2\n";
    write_state(root);
    for (const std::string& extra : after_state_[root]) line(0, extra);
    for (const std::string& arrow : arrows_) line(0, arrow);
    if (!stand_ins_.empty()) line(0, "classDef standIn fill:none,stroke-dasharray:4 3");
    for (const auto& [key, id] : stand_ins_) line(0, fmt::format("class {} standIn", id));
    for (const std::string& mark : marks_) line(0, "%% evochart: " + mark);
    return std::move(text_);
  }

 private:
  void name_states() {
    for (const State& state : chart_.states()) {
      std::string id = state.name;
      if (!serves_as_id(id)) {
        id = fresh_id("s");
        marks_.push_back(fmt::format("{} is named {}", id, escape(spell_state(state.name))));
      }
      ids_.push_back(std::move(id));
    }
    marks_.push_back(ids_[root] + " is the root");
    if (uses_numbers(chart_)) marks_.emplace_back("uses numbers");
  }

  std::string fresh_id(std::string_view stem) {
    while (true) {
      std::string id = fmt::format("{}{}", stem, ++serials_[stem]);
      if (chart_.find_state(id) == none) return id;
    }
  }

  // A place is the block in which to draw something, and where that is parallel or absent,
  // the state to follow.
  struct Place {
    StateId block = none;
    StateId beside = none;

    friend auto operator<=>(Place, Place) = default;
  };

  Place place_at(StateId id) const {
    const StateId parent = chart_.state(id).parent;
    if (!chart_.is_leaf(id)) {
      return {id, chart_.state(id).kind == StateKind::parallel ? id + 1 : none};
    }
    const bool alone = parent == none || chart_.state(parent).kind == StateKind::parallel;
    return {parent, alone ? id : none};
  }

  void declare(Place place, std::string declaration) {
    const StateId holder = place.beside != none ? place.beside : place.block;
    (place.beside != none ? after_state_ : in_block_)[holder].push_back(std::move(declaration));
  }

  std::string stand_in(StateId id, Place place, bool for_loops = false) {
    const auto [entry, fresh] = stand_ins_.try_emplace({id, place, for_loops});
    if (fresh) {
      entry->second = fresh_id("ref");
      declare(place,
              fmt::format("state \"{}\" as {}", escape("(" + state_caption(chart_.state(id)) + ")"),
                          entry->second));
      marks_.push_back(fmt::format("{} stands for {}", entry->second, ids_[id]));
    }
    return entry->second;
  }

  // The plain box that carries a state's text and its inward arrows.
  std::string box_of(StateId id) {
    return chart_.is_leaf(id) ? ids_[id] : stand_in(id, place_at(id));
  }

  std::string head_for(StateId source, StateId target) {
    // Of several loops on one box, Mermaid draws only the last.
    if (source == target && !looped_.insert(source).second) {
      return stand_in(target, place_at(target), true);
    }
    if (encloses(chart_, target, source)) return box_of(target);
    return in_other_regions(chart_, source, target) ? stand_in(target, place_at(source))
                                                    : ids_[target];
  }

  static std::string arrow(std::string_view tail, std::string_view head, std::string_view label) {
    return fmt::format("{} --> {}{}", tail, head, label.empty() ? "" : " : " + escape(label));
  }

  std::string fork_to(StateId source, const std::vector<StateId>& targets) {
    std::string fork = fresh_id("fork");
    declare(place_at(source), fmt::format("state {} <<fork>>", fork));
    for (const StateId target : targets) {
      arrows_.push_back(arrow(fork, head_for(source, target), ""));
    }
    return fork;
  }

  void add_arrow(StateId source, const std::vector<StateId>& targets, const std::string& label) {
    const StateId target = targets.front();
    const std::string head =
        targets.size() > 1 ? fork_to(source, targets) : head_for(source, target);
    // The head lies inside the source if it is a fork, a stand-in beside it, or a descendant.
    const bool outward = head == ids_[target] && !encloses(chart_, source, target);
    const bool to_ancestor = targets.size() == 1 && chart_.contains(target, source);
    arrows_.push_back(arrow(outward || to_ancestor ? ids_[source] : box_of(source), head, label));
  }

  void plan_default(StateId id) {
    const State& state = chart_.state(id);
    if (state.is_history()) {
      add_arrow(id, state.initial, default_caption(state));
      return;
    }
    // A start lies in its block, where naming a deeper state would lift that out of its own.
    const StateId target = state.initial.front();
    std::string head = ids_[target];
    if (state.initial.size() > 1) {
      head = fork_to(id, state.initial);
    } else if (chart_.state(target).parent != id) {
      head = stand_in(target, place_at(id));
    }
    declare(place_at(id), arrow("[*]", head, default_caption(state)));
  }

  void plan_state(StateId id) {
    const auto describe = [&](const std::string& text) {
      described_.insert(id);
      arrows_.push_back(fmt::format("{} : {}", box_of(id), escape(text)));
    };
    for (const std::string& detail : state_details(chart_, id)) describe(detail);
    if (!chart_.state(id).initial.empty()) plan_default(id);
    for (const Transition& transition : chart_.transitions_of(id)) {
      const std::string caption = transition_caption(chart_, transition);
      if (transition.targets.empty()) {
        describe(caption);
      } else {
        add_arrow(id, transition.targets, caption);
      }
    }
  }

  void line(std::uint32_t depth, std::string_view content) {
    text_.append(std::size_t{2} * (depth + 1), ' ').append(content) += '\n';
  }

  void write_state(StateId id) {
    const State& state = chart_.state(id);
    const std::string caption = escape(state_caption(state));
    const bool leaf = chart_.is_leaf(id);
    // A description takes the place of the id, unless the state has a caption.
    const std::string head = caption != ids_[id] || (leaf && described_.contains(id))
                                 ? fmt::format("state \"{}\" as {}", caption, ids_[id])
                                 : (leaf ? "" : "state ") + ids_[id];
    line(state.depth, leaf ? head : head + " {");
    if (leaf) return;
    bool section_is_taken = false;
    for (const StateId child : chart_.children(id)) {
      if (state.kind == StateKind::parallel && !chart_.state(child).is_history()) {
        if (section_is_taken) line(state.depth + 1, "--");
        section_is_taken = true;
      }
      write_state(child);
      for (const std::string& extra : after_state_[child]) line(state.depth + 1, extra);
    }
    for (const std::string& extra : in_block_[id]) line(state.depth + 1, extra);
    line(state.depth, "}");
  }

  const Chart& chart_;
  std::vector<std::string> ids_;  // by state
  std::map<std::string_view, std::size_t> serials_;
  std::map<std::tuple<StateId, Place, bool>, std::string> stand_ins_;
  std::vector<std::vector<std::string>> after_state_;  // by state: lines that follow it
  std::vector<std::vector<std::string>> in_block_;     // by state: lines that close its block
  std::set<StateId> described_;
  std::set<StateId> looped_;
  // Arrows and descriptions come after all blocks, where a mention moves no state.
  std::vector<std::string> arrows_;
  std::vector<std::string> marks_;
  std::string text_;
};

}  // namespace
}  // namespace evochart::hsm::mermaid

namespace evochart::hsm {

std::string write_mermaid(const Chart& chart, Notes& notes) {
  std::string text = mermaid::DiagramWriter(chart).run();
  if (text.size() > mermaid::default_max_text_size) {
    notes.push_back(fmt::format(
        "Mermaid draws at most {} characters unless its maxTextSize is raised, and this has {}",
        mermaid::default_max_text_size, text.size()));
  }
  return text;
}

}  // namespace evochart::hsm
