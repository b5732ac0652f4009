#include "hsm/analysis/signature.hpp"

#include <algorithm>
#include <numeric>

#include "hsm/analysis/hash.hpp"
#include "hsm/analysis/relations.hpp"

namespace evochart::hsm {
namespace {

// Says what comes next in a signature.
enum class Signed : std::uint8_t {
  activity,
  event,
  timer,
  end_of_row,
  ignored,
  question,
  step,
  when,
};

// Numbers things in the order that they are first met.
class Renumbering {
 public:
  explicit Renumbering(std::size_t size) : numbers_(size, none) { met_.reserve(size); }

  std::uint32_t operator()(std::uint32_t id) {
    if (numbers_[id] == none) {
      numbers_[id] = static_cast<std::uint32_t>(met_.size());
      met_.push_back(id);
    }
    return numbers_[id];
  }
  const std::vector<std::uint32_t>& met() const { return met_; }

 private:
  std::vector<std::uint32_t> numbers_;
  std::vector<std::uint32_t> met_;
};

std::vector<std::uint32_t> ids_by_name(const Names& names) {
  std::vector<std::uint32_t> ids(names.size());
  std::iota(ids.begin(), ids.end(), 0U);
  std::ranges::sort(ids, [&](std::uint32_t a, std::uint32_t b) { return names[a] < names[b]; });
  return ids;
}

// Walks the table from its start, in an order that depends on names and not on ids.
class Signer {
 public:
  Signer(const Chart& chart, const Table& table)
      : index_(chart.index()),
        table_(table),
        rows_(table.configurations.size()),
        timers_(index_.timers.size()) {}

  std::optional<std::uint64_t> run(std::span<const std::string> unsent) && {
    std::vector<EventId> events = ids_by_name(index_.events);
    std::erase_if(events,
                  [&](EventId id) { return std::ranges::count(unsent, index_.events[id]) > 0; });
    const std::vector<ChannelId> channels = ids_by_name(index_.channels);
    add_node(table_.start);
    for (std::size_t next = 0; next < rows_.met().size() && plain_; ++next) {
      const Table::Row row = rows_.met()[next];
      for (const ChannelId channel : channels) {
        const ActivityId activity = table_.activities_of(row)[channel];
        if (activity == none) continue;
        hasher_.add(Signed::activity, index_.activities[activity], index_.channels[channel]);
      }
      for (const EventId event : events) {
        const Table::NodeId node = cell(row, {Trigger::Kind::event, event});
        if (node == Table::ignored || is_idle(table_.nodes[node], row)) continue;
        hasher_.add(Signed::event, index_.events[event]);
        add_node(node);
      }
      for (const TimerId timer : index_.timer_order) {
        const Table::NodeId node = cell(row, {Trigger::Kind::timer, timer});
        if (node == Table::ignored) continue;
        hasher_.add(Signed::timer, timers_(timer));
        add_node(node);
      }
      if (index_.has_when && cell(row, {Trigger::Kind::when}) != Table::ignored) {
        hasher_.add(Signed::when);
        add_node(cell(row, {Trigger::Kind::when}));
      }
      hasher_.add(Signed::end_of_row);
    }
    return plain_ ? std::optional(hasher_.digest()) : std::nullopt;
  }

 private:
  Table::NodeId cell(Table::Row row, Trigger trigger) const {
    return table_.cells_of(row)[table_.column(trigger)];
  }

  static bool is_idle(const Table::Node& node, Table::Row row) {
    return node.guard == nullptr && node.next == row && node.plain.size == 0;
  }

  void add_node(Table::NodeId id) {
    const Table::Node& node = table_.nodes[id];
    if (id == Table::ignored) {
      hasher_.add(Signed::ignored);
    } else if (node.guard != nullptr) {
      hasher_.add(Signed::question);
      add_guard(*node.guard);
      add_node(node.if_true);
      add_node(node.if_false);
    } else {
      hasher_.add(Signed::step, rows_(node.next), node.plain.size);
      for (const Effect& effect : table_.effects_in(node.plain)) add_effect(effect);
    }
  }

  void add_guard(const Expression& guard) {
    plain_ = plain_ && guard.kind != Expression::Kind::in_state;
    hasher_.add(guard.kind, guard.value, guard.name);
    if (guard.real != 0) hasher_.add(guard.real);
    for (const Expression& operand : guard.operands) add_guard(operand);
  }

  void add_effect(const Effect& effect) {
    if (effect.kind == Effect::Kind::call) {
      hasher_.add(effect.kind, index_.actions[effect.id]);
    } else if (effect.kind == Effect::Kind::start_timer ||
               effect.kind == Effect::Kind::stop_timer) {
      hasher_.add(effect.kind, timers_(effect.id), index_.timers[effect.id].delay);
    } else {
      plain_ = false;
    }
  }

  const Index& index_;
  const Table& table_;
  Renumbering rows_;
  Renumbering timers_;
  Hasher hasher_;
  bool plain_ = true;
};

}  // namespace

std::uint64_t signature(const Program& program, std::span<const std::string> unsent) {
  const Chart& chart = program.chart();
  const auto is_dotted = [](const std::string& event) {
    return event.find('.') != std::string::npos;
  };
  const auto is_final = [](const State& state) { return state.kind == StateKind::final; };
  const bool plain = program.table() != nullptr && chart.variables().empty() &&
                     chart.sequences().empty() && !chart.index().has_eventless &&
                     !chart.index().has_arguments &&
                     std::ranges::none_of(chart.index().events.all(), is_dotted) &&
                     std::ranges::none_of(chart.transitions(), hears_every_event) &&
                     std::ranges::none_of(chart.states(), is_final);
  const auto found = plain ? Signer(chart, *program.table()).run(unsent) : std::nullopt;
  return found ? *found : behaviour_hash(chart);
}

}  // namespace evochart::hsm
