// A list may be spread over lines in any way. Each part that is wanted is paired with an old one,
// and stands on the line of that, so that a comment stays with what it is about.
#include "hsm/formats/notation/lists.hpp"

#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/formats/notation/parts.hpp"
#include "hsm/formats/syntax/actions.hpp"

namespace evochart::hsm {
namespace {

struct ListPart {
  std::string spelling;
  /// Two parts are the same if this is. An activity's channel may be spelt in several ways.
  std::string identity;
  int line = 0;
  StateId owner = none;
  ListPart* partner = nullptr;
};

using PartList = std::vector<ListPart>;

std::vector<PartList> lists_of(const Chart& chart, LineKind kind) {
  std::vector<PartList> lists(chart.states().size());
  for (StateId id = 0; id < lists.size(); ++id) {
    const State& state = chart.state(id);
    if (kind == LineKind::activity) {
      for (const Activity& each : state.activities) {
        lists[id].push_back({write_activity(each), each.name, each.origin.line, id});
      }
      continue;
    }
    for (const Action& each : kind == LineKind::entry ? state.entry : state.exit) {
      lists[id].push_back({write_action(each), write_action(each), each.origin.line, id});
    }
  }
  return lists;
}

void pair_parts(ListPart& old, ListPart& wanted) {
  old.partner = &wanted;
  wanted.partner = &old;
}

// Tells which of several equal parts was taken out or put in.
void pair_equal_ends(PartList& old, PartList& wanted) {
  const auto pair_from = [](auto a, auto a_end, auto b, auto b_end) {
    for (; a != a_end && b != b_end && a->identity == b->identity; ++a, ++b) {
      if (a->partner != nullptr || b->partner != nullptr) return;
      pair_parts(*a, *b);
    }
  };
  pair_from(old.begin(), old.end(), wanted.begin(), wanted.end());
  pair_from(old.rbegin(), old.rend(), wanted.rbegin(), wanted.rend());
}

void pair_equal_parts(std::span<PartList> old, std::span<PartList> wanted) {
  std::multimap<std::string_view, ListPart*> free;
  for (PartList& list : old) {
    for (ListPart& part : list) {
      if (part.partner == nullptr) free.emplace(part.identity, &part);
    }
  }
  for (PartList& list : wanted) {
    for (ListPart& part : list) {
      const auto found = free.lower_bound(part.identity);
      if (part.partner != nullptr || found == free.end() || found->first != part.identity) continue;
      pair_parts(*found->second, part);
      free.erase(found);
    }
  }
}

// A new part that stands where an old one has gone is a rewriting of it.
void pair_by_place(PartList& old, PartList& wanted) {
  if (old.empty()) return;
  ListPart* next = old.data();
  for (ListPart& part : wanted) {
    if (part.partner != nullptr) {
      if (part.partner->owner == old.front().owner) next = part.partner + 1;
    } else if (next <= &old.back() && next->partner == nullptr) {
      pair_parts(*next++, part);
    }
  }
}

class ListPlanner {
 public:
  ListPlanner(LineKind kind, std::string_view keyword, const Chart& before, const Chart& after,
              std::vector<PlannedState>& plan)
      : kind_(kind),
        keyword_(keyword),
        old_(lists_of(before, kind)),
        wanted_(lists_of(after, kind)),
        plan_(plan) {}

  void run(const SplitText& source) && {
    for_each_kept_state([](PartList& old, PartList& wanted) {
      pair_equal_ends(old, wanted);
      pair_equal_parts({&old, 1}, {&wanted, 1});
    });
    pair_equal_parts(old_, wanted_);
    for_each_kept_state(pair_by_place);
    for (StateId old = 0; old < old_.size(); ++old) {
      for (const SourceLine& item : source.states[old].items) lines_[item.number].source = &item;
      for (const ListPart& part : old_[old]) {
        OldLine& line = lines_[part.line];
        line.spellings.push_back(part.spelling);
        line.stays |= part.partner != nullptr && plan_[part.partner->owner].old == old;
      }
    }
    for (StateId id = 0; id < plan_.size(); ++id) plan_state(id);
  }

 private:
  struct OldLine {
    /// Null once a planned line has taken it.
    const SourceLine* source = nullptr;
    std::vector<std::string_view> spellings;
    /// Whether its own state still has one of its parts.
    bool stays = false;
  };

  void for_each_kept_state(void (*visit)(PartList& old, PartList& wanted)) {
    for (StateId id = 0; id < plan_.size(); ++id) {
      if (plan_[id].old != none) visit(old_[plan_[id].old], wanted_[id]);
    }
  }

  // A new action joins the line before it, and a new activity has a line of its own.
  bool shares_line(const ListPart& first, const ListPart& later) const {
    if (later.partner == nullptr) return kind_ != LineKind::activity;
    return first.partner != nullptr && first.partner->line == later.partner->line;
  }

  // Of the pieces of a line that is split, the first has its comments.
  void plan_state(StateId id) {
    for (auto next = wanted_[id].begin(); next != wanted_[id].end();) {
      const ListPart& first = *next++;
      std::vector<std::string_view> spellings = {first.spelling};
      for (; next != wanted_[id].end() && shares_line(first, *next); ++next) {
        spellings.push_back(next->spelling);
      }
      PlannedLine& line = plan_[id].items.emplace_back(
          PlannedLine{kind_, fmt::format("{}{}", keyword_, fmt::join(spellings, ", "))});
      if (first.partner == nullptr) continue;
      OldLine& old = lines_[first.partner->line];
      if (old.stays && first.partner->owner != plan_[id].old) continue;
      line.old = std::exchange(old.source, nullptr);
      line.unchanged = spellings == old.spellings;
    }
  }

  LineKind kind_;
  std::string_view keyword_;
  std::vector<PartList> old_;     // by the ids of the earlier chart
  std::vector<PartList> wanted_;  // by those of the new one
  std::vector<PlannedState>& plan_;
  std::map<int, OldLine> lines_;  // by number
};

}  // namespace

void plan_lists(const SplitText& source, const Chart& before, const Chart& after,
                std::vector<PlannedState>& plan) {
  ListPlanner(LineKind::entry, "entry / ", before, after, plan).run(source);
  ListPlanner(LineKind::exit, "exit / ", before, after, plan).run(source);
  ListPlanner(LineKind::activity, "do ", before, after, plan).run(source);
}

}  // namespace evochart::hsm
