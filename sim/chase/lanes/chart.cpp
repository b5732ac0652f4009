#include "sim/chase/lanes/chart.hpp"

#include <algorithm>
#include <limits>

#include "sim/chase/vocabulary.hpp"

namespace evochart::sim::chase {
namespace {

constexpr std::size_t most_flat_rows = 4096;
// Keeps a word of timers positive.
constexpr hsm::Tick longest_flat_delay = 0x7fff;

static_assert(first_event_trigger + static_cast<int>(Event::shot) + 1 == trigger_count);
static_assert(2 << static_cast<int>(Guard::ann_unarmed) == guard_cases);

}  // namespace

std::optional<FlatChart> FlatChart::flatten(const Palette& palette, const hsm::Program& program,
                                            std::int32_t ticks) {
  const hsm::Chart& chart = program.chart();
  const hsm::Table* table = program.table();
  if (table == nullptr || chart.index().has_eventless || !chart.variables().empty() ||
      !chart.sequences().empty()) {
    return std::nullopt;
  }
  const std::size_t rows = table->configurations.size();
  if (rows > most_flat_rows || rows + table->nodes.size() > std::numeric_limits<Choice>::max()) {
    return std::nullopt;
  }
  FlatChart flat(palette, program);
  if (!flat.assign_slots() || !flat.add_steps(ticks)) return std::nullopt;
  if (chart.senses().empty() && !chart.index().has_when) {
    flat.choices_ = std::vector<Choices>(rows);
  } else if (!flat.add_conditions()) {
    return std::nullopt;
  }
  return flat;
}

std::size_t FlatChart::bytes() const {
  constexpr std::size_t bytes_a_chart_part = 512;
  const hsm::Chart& chart = program_.chart();
  return (chart.states().size() + chart.transitions().size()) * bytes_a_chart_part +
         choices_.size() * sizeof(Choices) + first_choices_.size() * sizeof(Choice) +
         conditions_.questions.size() * sizeof(Conditions::Question) +
         steps_.size() * (sizeof(FlatStep) + sizeof(hsm::Table::Node)) +
         table_->cells.size() * sizeof(hsm::Table::NodeId) +
         table_->effects.size() * sizeof(hsm::Effect);
}

bool FlatChart::runs_in(hsm::Table::Row row, hsm::TimerId timer) const {
  return table_->configurations[row][index_->timers[timer].state] != 0;
}

// Of two timers that can run together, the one that would fire first gets the lower slot.
bool FlatChart::assign_slots() {
  slots_.resize(index_->timers.size());
  std::vector<int> first_free(table_->configurations.size());
  for (const hsm::TimerId timer : index_->timer_order) {
    int& slot = slots_[timer];
    for (hsm::Table::Row row = 0; row < first_free.size(); ++row) {
      if (runs_in(row, timer)) slot = std::max(slot, first_free[row]);
    }
    if (slot == timer_slots) return false;
    for (hsm::Table::Row row = 0; row < first_free.size(); ++row) {
      if (runs_in(row, timer)) first_free[row] = slot + 1;
    }
  }
  return true;
}

bool FlatChart::add_steps(std::int32_t ticks) {
  const std::size_t nodes = table_->nodes.size();
  steps_.resize(nodes + table_->configurations.size());
  for (hsm::Table::Row row = 0; row < table_->configurations.size(); ++row) {
    steps_[nodes + row].stance = stance_of(row);
  }
  for (std::size_t node = 0; node < nodes; ++node) {
    FlatStep& step = steps_[node];
    step.stance = steps_[nodes + table_->nodes[node].next].stance;
    for (const hsm::Effect& effect : table_->effects_in(table_->nodes[node].plain)) {
      const bool starts = effect.kind == hsm::Effect::Kind::start_timer;
      if (!starts && effect.kind != hsm::Effect::Kind::stop_timer) return false;
      const int slot = slots_[effect.id];
      const auto word = static_cast<std::size_t>(slot / 2);
      const int shift = slot % 2 * 16;
      const std::int32_t others = ~(0xffff << shift);
      step.spared &= ~(1 << slot);
      step.kept[word] &= others;
      step.started[word] &= others;
      const hsm::Tick delay = index_->timers[effect.id].delay;
      if (!starts || delay > static_cast<hsm::Tick>(ticks)) continue;
      if (delay == 0 || delay > longest_flat_delay) return false;
      step.started[word] |= static_cast<std::int32_t>(delay) << shift;
    }
  }
  return true;
}

bool FlatChart::add_conditions() {
  conditions_.first_question = steps_.size();
  ConditionWriter writer(binding_, conditions_);
  first_choices_.reserve(table_->configurations.size() * trigger_count);
  for (hsm::Table::Row row = 0; row < table_->configurations.size(); ++row) {
    for (int trigger = 0; trigger < trigger_count; ++trigger) {
      first_choices_.push_back(add_choice(cell_of(row, trigger), row, writer));
    }
  }
  return writer.succeeded();
}

Choice FlatChart::add_choice(hsm::Table::NodeId id, hsm::Table::Row row,
                             ConditionWriter& writer) const {
  const hsm::Table::Node& node = table_->nodes[id];
  if (node.guard == nullptr) return step_at(id, row);
  const Choice yes = add_choice(node.if_true, row, writer);
  const Choice no = add_choice(node.if_false, row, writer);
  return writer.add(*node.guard, table_->configurations[row], yes, no);
}

Choice FlatChart::step_at(hsm::Table::NodeId id, hsm::Table::Row row) const {
  return static_cast<Choice>(id == hsm::Table::ignored ? table_->nodes.size() + row : id);
}

std::int32_t FlatChart::stance_of(hsm::Table::Row row) const {
  const hsm::ActivityId* running = table_->activities_of(row);
  std::uint32_t stance = row << row_shift | ((1U << timer_slots) - 1);
  for (hsm::ChannelId channel = 0; channel < index_->channels.size(); ++channel) {
    const bool is_main = index_->channels[channel].empty();
    stance |= binding_.activity(running[channel]) << (is_main ? move_shift : posture_shift);
  }
  for (int trigger = timer_slots; trigger < trigger_count; ++trigger) {
    stance |= (cell_of(row, trigger) != hsm::Table::ignored ? 1U : 0U) << trigger;
  }
  return static_cast<std::int32_t>(stance);
}

hsm::Table::NodeId FlatChart::cell_of(hsm::Table::Row row, int trigger) const {
  const hsm::Table::NodeId* cells = table_->cells_of(row);
  if (trigger == when_trigger) {
    return index_->has_when ? cells[table_->column({hsm::Trigger::Kind::when})]
                            : hsm::Table::ignored;
  }
  if (trigger >= first_event_trigger) {
    const hsm::EventId event =
        binding_.event(static_cast<std::size_t>(trigger - first_event_trigger));
    return cells[table_->column({hsm::Trigger::Kind::event, event})];
  }
  for (hsm::TimerId timer = 0; timer < slots_.size(); ++timer) {
    if (slots_[timer] != trigger || !runs_in(row, timer)) continue;
    return cells[table_->column({hsm::Trigger::Kind::timer, timer})];
  }
  return hsm::Table::ignored;
}

Choice FlatChart::decide(hsm::Table::Row row, int trigger, std::int32_t guards) const {
  const auto look_up = [&](const hsm::Expression& leaf) -> std::int64_t {
    if (leaf.kind == hsm::Expression::Kind::guard) return guards >> binding_.guard(leaf.id) & 1;
    return table_->configurations[row][leaf.id] != 0 ? 1 : 0;
  };
  hsm::Table::NodeId id = cell_of(row, trigger);
  while (const hsm::Expression* guard = table_->nodes[id].guard) {
    const hsm::Table::Node& node = table_->nodes[id];
    id = hsm::evaluate(*guard, look_up) != 0 ? node.if_true : node.if_false;
  }
  return step_at(id, row);
}

}  // namespace evochart::sim::chase
