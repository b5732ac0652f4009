#include "evolve/variation/genome.hpp"

#include <algorithm>
#include <bit>
#include <concepts>
#include <utility>

#include "evolve/variation/flow.hpp"
#include "evolve/variation/variation.hpp"
#include "hsm/analysis/hash.hpp"
#include "sim/palette/names.hpp"

namespace evochart::evolve {
namespace {

template <typename Given, typename Part>
concept Is = std::same_as<std::remove_const_t<Given>, Part>;

// These list what a genome holds of each part, the commonest members first. A member that is added
// to hsm/model.hpp needs only its place here.
void members_of(Is<hsm::Origin> auto& part, auto& take) { take(part.line, part.column); }
void members_of(Is<hsm::Expression> auto& part, auto& take) {
  take(part.kind, part.name, part.operands, part.value, part.real);
}
void members_of(Is<hsm::Constant> auto& part, auto& take) {
  take(part.value, part.in_seconds, part.number);
}
void members_of(Is<hsm::Argument> auto& part, auto& take) { take(part.name, part.constant); }
void members_of(Is<hsm::Action> auto& part, auto& take) {
  take(part.name, part.kind, part.origin, part.text, part.delay, part.value, part.then_actions,
       part.else_actions, part.written_delay);
}
void members_of(Is<hsm::Activity> auto& part, auto& take) {
  take(part.name, part.channel, part.origin, part.arguments);
}
void members_of(Is<hsm::State> auto& part, auto& take) {
  take(part.name, part.parent, part.depth, part.end, part.activities, part.initial, part.entry,
       part.exit, part.kind, part.initial_actions, part.origin);
}
void members_of(Is<hsm::Transition> auto& part, auto& take) {
  take(part.source, part.events, part.after, part.guard, part.actions, part.targets, part.kind,
       part.origin, part.when, part.written_delay);
}
void members_of(Is<hsm::Variable> auto& part, auto& take) {
  take(part.name, part.initial, part.origin);
}
void members_of(Is<hsm::Sequence> auto& part, auto& take) {
  take(part.name, part.events, part.origin);
}
void members_of(Is<hsm::Sense> auto& part, auto& take) { take(part.name, part.origin); }
void members_of(Is<hsm::Interval> auto& part, auto& take) { take(part.low, part.high); }
void members_of(Is<hsm::NamedNumber> auto& part, auto& take) {
  take(part.name, part.value, part.range, part.in_seconds, part.origin);
}
void members_of(Is<hsm::TickLength> auto& part, auto& take) { take(part.seconds, part.origin); }
void members_of(Is<Genome::Summary> auto& part, auto& take) {
  take(part.behaviour, part.states, part.transitions, part.depth, part.plain);
}

// A part is a mask of which members are not zero or empty, followed by those. A list is its length
// and its items. A name is its id plus one, or a zero and its text. Numbers and texts are laid out
// as for a hash.
class GenomeWriter {
 public:
  explicit GenomeWriter(const PaletteIds* ids) : ids_(ids) {}

  template <typename... Members>
  void operator()(const Members&... members) {
    std::uint32_t mask = 0;
    std::uint32_t place = 0;
    ((mask |= (is_set(members) ? 1U : 0U) << place++), ...);
    put(mask);
    ((is_set(members) ? put(members) : void()), ...);
  }

  template <typename Value>
  void put(const Value& value) {
    if constexpr (hsm::Whole<Value> || std::same_as<Value, double>) {
      out_.add(value);
    } else if constexpr (std::same_as<Value, std::string>) {
      const std::uint32_t id = ids_ != nullptr ? ids_->names.find(value) : hsm::none;
      id == hsm::none ? out_.add(0, value) : out_.add(id + 1);
    } else if constexpr (std::ranges::range<Value>) {
      put(value.size());
      for (const auto& item : value) put(item);
    } else if constexpr (requires { *value; }) {
      put(*value);
    } else {
      members_of(value, *this);
    }
  }

  std::string bytes() const { return std::string(out_.bytes()); }

 private:
  template <typename Value>
  static bool is_set(const Value& value) {
    if constexpr (std::same_as<Value, hsm::Origin>) {
      return value.line != 0;
    } else if constexpr (std::same_as<Value, hsm::TickLength>) {
      return value.seconds != 0;
    } else if constexpr (std::same_as<Value, hsm::Constant>) {
      return true;
    } else if constexpr (std::ranges::range<Value>) {
      return !value.empty();
    } else {
      return static_cast<bool>(value);
    }
  }

  const PaletteIds* ids_;
  hsm::Hasher out_;
};

// Fills in parts that are new.
class GenomeReader {
 public:
  GenomeReader(std::string_view bytes, const PaletteIds* ids) : next_(bytes.data()), ids_(ids) {}

  template <typename... Members>
  void operator()(Members&... members) {
    std::uint64_t mask = number();
    const auto take = [&]<typename Value>(Value& member) {
      if ((std::exchange(mask, mask >> 1) & 1) != 0) {
        get(member);
      } else if constexpr (hsm::Whole<Value>) {
        member = {};
      }
    };
    (take(members), ...);
  }

  template <typename Value>
  void get(Value& value) {
    if constexpr (hsm::Whole<Value>) {
      value = static_cast<Value>(number());
    } else if constexpr (std::same_as<Value, double>) {
      value = std::bit_cast<double>(number());
    } else if constexpr (std::same_as<Value, std::string>) {
      if (const auto id = static_cast<std::uint32_t>(number()); id > 0) {
        value = ids_->names[id - 1];
        return;
      }
      const std::size_t length = number();
      value.assign(next_, length);
      next_ += length;
    } else if constexpr (std::ranges::range<Value>) {
      const std::size_t count = number();
      value.reserve(count);
      while (value.size() < count) get(value.emplace_back());
    } else if constexpr (requires { *value; }) {
      get(value.emplace());
    } else {
      members_of(value, *this);
    }
  }

 private:
  std::uint64_t number() {
    const auto byte = static_cast<std::uint8_t>(*next_++);
    return byte < 0x80 ? byte : (byte & 0x7fU) | number() << 7;
  }

  const char* next_;
  const PaletteIds* ids_;
};

bool is_plain(const hsm::Chart& chart, const PaletteIds& ids) {
  const auto is_offered = [&](const std::string& event) {
    return ids.names.find(event) < ids.events;
  };
  return chart.variables().empty() && chart.sequences().empty() &&
         std::ranges::all_of(chart.index().events.all().subspan(1), is_offered) &&
         variation::only_reacts(chart);
}

}  // namespace

PaletteIds::PaletteIds(const sim::Palette& palette) {
  for (const sim::Word& event : palette.events) names.add(event.name);
  events = names.size();
  for (const sim::Word& guard : palette.guards) names.add(guard.name);
  for (const sim::Sense& sense : palette.senses) names.add(sense.name);
  for (const sim::Word& action : palette.actions) names.add(action.name);
  for (const sim::Channel& channel : palette.channels) names.add(channel.name);
  for (const std::string& activity : sim::activity_names(palette)) names.add(activity);
}

Genome::Genome(const hsm::Chart& chart, std::shared_ptr<const PaletteIds> ids) {
  const Summary summary{.behaviour = hsm::behaviour_hash(chart),
                        .states = static_cast<std::uint32_t>(chart.states().size()),
                        .transitions = static_cast<std::uint32_t>(chart.transitions().size()),
                        .depth = static_cast<std::uint32_t>(depth_of(chart)),
                        .plain = ids != nullptr && is_plain(chart, *ids)};
  GenomeWriter writer(ids.get());
  writer.put(summary);
  writer(chart.states(), chart.transitions(), chart.variables(), chart.sequences(),
         chart.locate({}).file, chart.senses(), chart.numbers(), chart.tick());
  data_ = std::make_shared<const Data>(Data{summary, writer.bytes(), std::move(ids)});
}

Genome::Genome(std::string_view bytes, std::shared_ptr<const PaletteIds> ids) {
  Summary summary;
  GenomeReader(bytes, ids.get()).get(summary);
  data_ = std::make_shared<const Data>(Data{summary, std::string(bytes), std::move(ids)});
}

hsm::Draft Genome::draft() const {
  GenomeReader reader(data_->bytes, data_->ids.get());
  Summary skipped;
  reader.get(skipped);
  hsm::Draft draft;
  reader(draft.states, draft.transitions, draft.variables, draft.sequences, draft.file,
         draft.senses, draft.numbers, draft.tick);
  return draft;
}

}  // namespace evochart::evolve
