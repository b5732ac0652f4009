// Lays out the lines of a plan in the manner of the text that they came from.
#include "hsm/formats/notation/rewriter.hpp"

#include <algorithm>
#include <deque>
#include <limits>
#include <optional>
#include <set>
#include <utility>

#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/plan.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart::hsm {
namespace {

// What `inner` adds to `outer`, if it starts with that.
std::optional<std::string_view> margin_step(std::string_view outer, std::string_view inner) {
  if (!inner.starts_with(outer)) return std::nullopt;
  return inner.substr(outer.size());
}

bool has_comment(const Remarks& remarks) { return !std::ranges::all_of(remarks, is_blank_line); }

std::size_t letters_in(std::string_view text) {
  return text.size() - static_cast<std::size_t>(std::ranges::count_if(text, is_continuation));
}

std::size_t comment_column(const SourceLine& line) {
  return letters_in(line.margin) + letters_in(line.bullet) + letters_in(line.body) +
         line.gap.size();
}

class NotationRewriter {
 public:
  NotationRewriter(std::string_view text, const Chart& after, const NewNames& new_names)
      : before_(read_notation(text)),
        after_(after),
        source_(split_notation(text)),
        plan_(plan_lines(source_, before_, after, new_names)),
        margins_(plan_.size()),
        spacing_(plan_.size()) {}

  std::string run() && {
    learn_style();
    share_out_spacing();
    write_remarks(source_.header);
    for (StateId id = 0; id < plan_.size(); ++id) write_state(id);
    write_remarks(left_over_);
    write_remarks(source_.footer);
    return std::move(text_);
  }

 private:
  std::string_view old_margin(StateId old) const { return source_.states[old].heading.margin; }

  void learn_style() {
    std::optional<std::string_view> child_step;
    std::optional<std::string_view> item_step;
    for (StateId old = 0; old < source_.states.size(); ++old) {
      const SourceState& state = source_.states[old];
      if (!child_step && old != root) {
        child_step = margin_step(old_margin(before_.state(old).parent), old_margin(old));
      }
      if (!state.heading.comment.empty()) ++comments_at_[comment_column(state.heading)];
      for (const SourceLine& item : state.items) {
        if (!item_step) item_step = margin_step(old_margin(old), item.margin);
        if (!item.comment.empty()) ++comments_at_[comment_column(item)];
      }
    }
    const bool items_show_it = item_step && item_step->find_first_of(" \t") != std::string::npos;
    child_step_ = child_step.value_or(items_show_it ? *item_step : "  ");
    item_step_ = item_step.value_or(child_step_);
  }

  // By old id: whether a state has gone, but a child or a line of it has not.
  std::vector<bool> find_dissolved(const std::vector<StateId>& successor) const {
    std::vector<bool> dissolved(successor.size());
    const auto mark = [&](StateId old) { dissolved[old] = successor[old] == none; };
    for (const PlannedState& state : plan_) {
      if (state.old != none && state.old != root) mark(before_.state(state.old).parent);
      for (const PlannedLine& item : state.items) {
        if (item.old != nullptr && item.kind >= LineKind::init) mark(item.old->owner);
      }
    }
    return dissolved;
  }

  // The comments on a state as a whole, as lines of their own where its heading stood.
  Remarks remarks_on(const SourceState& state) {
    Remarks all = state.heading.caption;
    all.push_back(state.heading.comment);
    for (const SourceLine& item : state.items) {
      all.insert(all.end(), item.spacing.begin(), item.spacing.end());
    }
    all.insert(all.end(), state.tail.begin(), state.tail.end());
    std::erase_if(all, is_blank_line);
    for (std::string_view& remark : all) {
      remark.remove_prefix(margin_of(remark).size());
      remark = moved_remarks_.emplace_back(state.heading.margin).append(remark);
    }
    return all;
  }

  // Comments that a blank line sets off from a state are not about it alone, so they outlast it.
  // Those of a dissolved state are about what it held, and are set off in the same way.
  void share_out_spacing() {
    std::vector<StateId> successor(source_.states.size(), none);
    for (StateId id = 0; id < plan_.size(); ++id) {
      if (plan_[id].old != none) successor[plan_[id].old] = id;
    }
    const std::vector<bool> dissolved = find_dissolved(successor);
    for (StateId old = 0; old < successor.size(); ++old) {
      Remarks own = source_.states[old].heading.spacing;
      if (const Remarks kept = dissolved[old] ? remarks_on(source_.states[old]) : Remarks();
          !kept.empty()) {
        own.insert(own.end(), kept.begin(), kept.end());
        own.emplace_back();
      }
      if (has_comment(own) || (successor[old] != none && left_over_.empty())) {
        left_over_.insert(left_over_.end(), own.begin(), own.end());
      }
      if (successor[old] != none) spacing_[successor[old]] = std::exchange(left_over_, {});
    }
    std::vector<StateId> last_child(plan_.size(), none);
    for (StateId id = 1; id < plan_.size(); ++id) {
      const StateId elder = std::exchange(last_child[after_.state(id).parent], id);
      if (plan_[id].old != none) continue;
      if (!after_.is_leaf(id) && plan_[id + 1].old != none) {
        std::swap(spacing_[id], spacing_[id + 1]);
      } else if (elder != none && !spacing_[elder].empty()) {
        spacing_[id] = {""};
      }
    }
  }

  // Siblings must line up, so all go by the children that their parent had.
  std::string margin_for(StateId id) const {
    if (id == root) return std::string(old_margin(root));
    const StateId parent = after_.state(id).parent;
    const StateId old_parent = plan_[parent].old;
    if (old_parent == none || before_.is_leaf(old_parent)) return margins_[parent] + child_step_;
    if (margins_[parent] == old_margin(old_parent)) {
      const StateId old = plan_[id].old;
      const bool stayed = old != none && before_.state(old).parent == old_parent;
      return std::string(old_margin(stayed ? old : old_parent + 1));
    }
    const auto step = margin_step(old_margin(old_parent), old_margin(old_parent + 1));
    return margins_[parent] + std::string(step.value_or(child_step_));
  }

  // The margin of a line that stood under the state `old`, and now stands under `id`.
  std::string carried_margin(std::string_view margin, StateId old, StateId id) const {
    const auto step = margin_step(old_margin(old), margin);
    return step ? margins_[id] + std::string(*step) : std::string(margin);
  }

  void write_remarks(const Remarks& remarks, std::string_view from = {}, std::string_view to = {}) {
    for (const std::string_view remark : remarks) {
      const bool shifts = !is_blank_line(remark) && remark.starts_with(from);
      text_.append(shifts ? to : "").append(remark.substr(shifts ? from.size() : 0)) += '\n';
    }
  }

  void write_line(const PlannedLine& line, const std::string& margin) {
    for (const SourceLine* other : line.merged) {
      write_remarks(other->caption, other->margin, margin);
      if (!other->comment.empty()) text_.append(margin).append(other->comment) += '\n';
    }
    if (line.old == nullptr) {
      text_ += margin + (line.kind == LineKind::heading ? "" : "- ") + line.body + '\n';
      return;
    }
    const SourceLine& old = *line.old;
    write_remarks(old.caption, old.margin, margin);
    std::string start = margin;
    start.append(old.bullet).append(line.unchanged ? old.body : line.body);
    text_ += start + gap_after(start, old);
    text_.append(old.comment) += '\n';
  }

  // A comment that lines up with others keeps its column, if there is room.
  std::string gap_after(std::string_view start, const SourceLine& old) const {
    const std::size_t column = comment_column(old);
    if (old.comment.empty() || old.gap.find_first_not_of(' ') != std::string::npos ||
        comments_at_.at(column) == 1) {
      return std::string(old.gap);
    }
    const std::size_t least = std::min<std::size_t>(old.gap.size(), 2);
    std::string gap(std::max(column, letters_in(start) + least) - letters_in(start), ' ');
    return gap;
  }

  bool stays_under(StateId id, const PlannedLine& item) const {
    return item.old != nullptr && item.old->owner == plan_[id].old;
  }

  // The items, each with the number of the old line whose place it takes or shares. Each kind fills
  // the places that it had, and a new line joins the one before it.
  std::multimap<int, const PlannedLine*> place_items(StateId id) const {
    std::multimap<int, const PlannedLine*> placed;
    const std::vector<PlannedLine>& items = plan_[id].items;
    for (auto next = items.begin(); next != items.end();) {
      const auto end = std::ranges::upper_bound(items, next->kind, {}, &PlannedLine::kind);
      std::vector<int> places;
      for (auto item = next; item != end; ++item) {
        if (stays_under(id, *item)) places.push_back(item->old->number);
      }
      std::ranges::sort(places);
      int place = placed.empty() ? 0 : placed.rbegin()->first;
      if (!places.empty()) place = places.front();
      for (auto free = places.begin(); next != end; ++next) {
        if (stays_under(id, *next)) place = *free++;
        placed.emplace(place, &*next);
      }
    }
    return placed;
  }

  void write_items(StateId id) {
    const StateId old = plan_[id].old;
    std::span<const SourceLine> ahead;
    if (old != none) ahead = source_.states[old].items;
    const std::string usual =
        ahead.empty() ? margins_[id] + item_step_ : carried_margin(ahead.front().margin, old, id);
    const auto write_spacing_down_to = [&](int place) {
      for (; !ahead.empty() && ahead.front().number <= place; ahead = ahead.subspan(1)) {
        if (ahead.front().number != place && !has_comment(ahead.front().spacing)) continue;
        write_remarks(ahead.front().spacing, old_margin(old), margins_[id]);
      }
    };
    for (const auto& [place, item] : place_items(id)) {
      write_spacing_down_to(place);
      write_line(*item,
                 stays_under(id, *item) ? carried_margin(item->old->margin, old, id) : usual);
    }
    write_spacing_down_to(std::numeric_limits<int>::max());
  }

  void write_state(StateId id) {
    margins_[id] = margin_for(id);
    const StateId old = plan_[id].old;
    write_remarks(spacing_[id], old == none ? margins_[id] : old_margin(old), margins_[id]);
    write_line(plan_[id].heading, margins_[id]);
    write_items(id);
    if (old != none) write_remarks(source_.states[old].tail, old_margin(old), margins_[id]);
  }

  const Chart before_;
  const Chart& after_;
  const SplitText source_;
  const std::vector<PlannedState> plan_;
  std::vector<std::string> margins_;       // by state
  std::vector<Remarks> spacing_;           // by state
  Remarks left_over_;                      // spacing with no state left below it
  std::deque<std::string> moved_remarks_;  // which `spacing_` refers to
  std::string child_step_;
  std::string item_step_;
  std::map<std::size_t, int> comments_at_;  // by column
  std::string text_;
};

}  // namespace

std::string rewrite_notation(std::string_view text, const Chart& chart, const NewNames& new_names) {
  std::string result = NotationRewriter(text, chart, new_names).run();
  if (!text.ends_with('\n')) result.pop_back();
  return result;
}

std::vector<std::string> dropped_comments(std::string_view before, std::string_view after) {
  std::multiset<std::string_view> kept;
  for (const Comment& comment : comments_in(after)) kept.insert(comment.text);
  std::vector<std::string> dropped;
  for (const Comment& comment : comments_in(before)) {
    if (kept.extract(comment.text).empty()) dropped.emplace_back(comment.text);
  }
  return dropped;
}

}  // namespace evochart::hsm
