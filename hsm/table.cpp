#include "hsm/table.hpp"

#include <algorithm>
#include <iterator>
#include <unordered_map>

#include "hsm/analysis/relations.hpp"
#include "hsm/walker.hpp"

namespace evochart::hsm {
namespace {

// Bounds the recursion of decide(), and fits a step's answers in one word.
constexpr std::uint32_t most_guards_a_step = 64;

// What the guards asked so far have answered: bit i is the answer to the i-th.
struct Answers {
  std::uint64_t bits = 0;
  std::uint32_t count = 0;

  Answers then(bool answer) const {
    return {bits | (answer ? std::uint64_t{1} << count : 0), count + 1};
  }
};

class Compiler {
 public:
  Compiler(const Chart& chart, std::size_t max_bytes)
      : chart_(chart), walker_(chart), max_bytes_(max_bytes) {}

  std::optional<Table> run() && {
    const Index& index = chart_.index();
    table_.first_timer_column = 1 + index.events.size();
    table_.columns = table_.first_timer_column + static_cast<std::uint32_t>(index.timers.size());
    if (index.has_when) ++table_.columns;
    table_.channels = index.channels.size();
    reserve_for_flat_chart();
    table_.nodes.emplace_back();
    row_of(walker_.configuration());
    table_.start = add_step(walker_.start());
    const EventId first_event =
        std::ranges::any_of(chart_.transitions(), hears_every_event) ? any_event : any_event + 1;
    for (Table::Row row = Table::unstarted + 1; row < table_.configurations.size(); ++row) {
      walker_.set_configuration(table_.configurations[row]);
      if (index.has_eventless) fill(row, {});
      if (index.has_when) fill(row, {Trigger::Kind::when});
      for (EventId id = first_event; id < index.events.size(); ++id) {
        fill(row, {Trigger::Kind::event, id});
      }
      for (TimerId id = 0; id < index.timers.size(); ++id) {
        if (table_.configurations[row][index.timers[id].state] == 0) continue;
        fill(row, {Trigger::Kind::timer, id});
      }
      if (too_big()) return std::nullopt;
    }
    return std::move(table_);
  }

 private:
  // Such a chart has a row a state and a step a transition, each of about five effects.
  void reserve_for_flat_chart() {
    constexpr std::size_t most_reserved = 256;
    const std::size_t rows = std::min(chart_.states().size() + 1, most_reserved);
    const std::size_t steps = std::min(chart_.transitions().size() + 2, most_reserved);
    table_.configurations.reserve(rows);
    table_.cells.reserve(rows * std::min<std::size_t>(table_.columns, most_reserved));
    table_.activities.reserve(rows);
    table_.nodes.reserve(steps);
    table_.effects.reserve(steps * 5);
    rows_.reserve(rows);
  }

  bool too_big() const {
    const std::size_t bytes = table_.cells.size() * sizeof(Table::NodeId) +
                              table_.nodes.size() * sizeof(Table::Node) +
                              table_.effects.size() * sizeof(Effect) +
                              table_.configurations.size() * chart_.index().configuration_size;
    return too_many_guards_ || bytes > max_bytes_;
  }

  void fill(Table::Row row, Trigger trigger) {
    const Table::NodeId node = decide(row, trigger, {});
    table_.cells[std::size_t{row} * table_.columns + table_.column(trigger)] = node;
  }

  // Has the walker select with the answers so far. If it asks a further guard, both answers to
  // that one are explored. The walker is in the row's configuration before and after.
  Table::NodeId decide(Table::Row row, Trigger trigger, Answers answers) {
    if (too_big()) return Table::ignored;
    struct {
      Answers given;
      std::uint32_t asked = 0;
      const Expression* open = nullptr;
    } guards{answers};
    const bool fires = walker_.select(trigger, [&guards](const Expression& guard) {
      if (guards.asked < guards.given.count)
        return ((guards.given.bits >> guards.asked++) & 1) != 0;
      if (guards.open == nullptr) guards.open = &guard;
      return true;
    });
    if (guards.open != nullptr) {
      too_many_guards_ |= answers.count == most_guards_a_step;
      if (too_many_guards_) return Table::ignored;
      const Table::NodeId if_true = decide(row, trigger, answers.then(true));
      const Table::NodeId if_false = decide(row, trigger, answers.then(false));
      return add_node({.guard = guards.open, .if_true = if_true, .if_false = if_false});
    }
    if (!fires) return Table::ignored;
    const Table::NodeId step = add_step(walker_.take());
    walker_.set_configuration(table_.configurations[row]);
    return step;
  }

  Table::NodeId add_step(std::span<const Effect> effects) {
    Table::Node step{.next = row_of(walker_.configuration())};
    step.marked = add_effects(effects, true);
    // In(state) inside an action is answered from the marks, so such a chart always keeps them.
    step.plain = chart_.index().actions_ask_states ? step.marked : add_effects(effects, false);
    return add_node(step);
  }

  Table::Range add_effects(std::span<const Effect> effects, bool with_marks) {
    const auto first = static_cast<std::uint32_t>(table_.effects.size());
    std::ranges::copy_if(effects, std::back_inserter(table_.effects),
                         [&](const Effect& effect) { return with_marks || !effect.is_mark(); });
    return {first, static_cast<std::uint32_t>(table_.effects.size()) - first};
  }

  Table::NodeId add_node(const Table::Node& node) {
    table_.nodes.push_back(node);
    return static_cast<Table::NodeId>(table_.nodes.size() - 1);
  }

  Table::Row row_of(const Configuration& configuration) {
    const std::string_view bytes = bytes_of(configuration);
    if (const auto known = rows_.find(bytes); known != rows_.end()) return known->second;
    const auto row = static_cast<Table::Row>(rows_.size());
    rows_.emplace(bytes_of(table_.configurations.emplace_back(configuration)), row);
    table_.cells.resize(table_.cells.size() + table_.columns, Table::ignored);
    table_.activities.resize(table_.activities.size() + table_.channels, none);
    if (chart_.index().activities.size() > 0) {
      find_activities(chart_, configuration, std::span(table_.activities).last(table_.channels));
    }
    return row;
  }

  static std::string_view bytes_of(const Configuration& configuration) {
    return {reinterpret_cast<const char*>(configuration.data()), configuration.size()};
  }

  const Chart& chart_;
  Walker walker_;
  std::size_t max_bytes_;
  bool too_many_guards_ = false;
  // The keys view the table's configurations, whose bytes stay in place as their list grows.
  std::unordered_map<std::string_view, Table::Row> rows_;
  Table table_;
};

}  // namespace

std::optional<Table> compile(const Chart& chart, std::size_t max_bytes) {
  return Compiler(chart, max_bytes).run();
}

}  // namespace evochart::hsm
