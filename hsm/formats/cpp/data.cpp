#include "hsm/formats/code/skeletons.hpp"

namespace evochart::hsm::code {

std::string_view cpp_data() {
  return R"skeleton(@if timers schedule

  void wake_at(Tick due) {
    if (due < data_.next_due) data_.next_due = due;
  }

  bool pass_to(H& host, Tick until) {
    while (data_.next_due <= until) {
      data_.now = data_.next_due;
      if (!fire_due(host)) return false;
    }
    data_.now = until;
    return true;
  }

  // Fires the first thing that is due now. If nothing is, finds when the next will be.
  bool fire_due(H& host) {
    const Turn turn(*this);
@if timers
    for (std::size_t i = 0; i < data_.timers.size(); ++i) {
      if (data_.timers[i] != data_.now) continue;
      data_.timers[i] = 0;
@if final
      if (finished()) return true;
@end
@if regions
      expire(host, static_cast<Timer>(i));
      return settle(host, take_chosen(host));
@else
      return settle(host, expire(host, static_cast<Timer>(i)));
@end
    }
@end
@if schedule
    for (auto waiting = data_.delayed.begin(); waiting != data_.delayed.end(); ++waiting) {
      if (waiting->due != data_.now) continue;
      const Event event = waiting->event;
      data_.delayed.erase(waiting);
      return settle(host, handle(host, event));
    }
@end
    data_.next_due = UINT64_MAX;
@if timers
    for (const Tick due : data_.timers) {
      if (due != 0) wake_at(due);
    }
@end
@if schedule
    for (const Snapshot::Delayed& waiting : data_.delayed) wake_at(waiting.due);
@end
    return true;
  }
@end
@if timers

  void start_timer(Timer timer, Tick delay) {
    data_.timers[detail::index(timer)] = data_.now + delay;
    wake_at(data_.now + delay);
  }
  void stop_timer(Timer timer) { data_.timers[detail::index(timer)] = 0; }
@end
@if schedule

  // Sends that pile up without end are a loop too.
  void schedule(Event event, Tick delay, Label label) {
    if (data_.delayed.size() == max_waiting_sends) {
      overflowed_ = true;
      return;
    }
    data_.delayed.push_back({data_.now + delay, event, label});
    wake_at(data_.now + delay);
  }
@end
@if cancel

@if schedule
  void cancel(Label label) {
    auto kept = data_.delayed.begin();
    for (const Snapshot::Delayed& waiting : data_.delayed) {
      if (waiting.label != label) *kept++ = waiting;
    }
    data_.delayed.erase(kept, data_.delayed.end());
  }
@else
  void cancel(Label) {}  // this chart delays no send
@end
@end
@if follow

  void follow(Sequence sequence, std::initializer_list<std::uint8_t> next, Event whole) {
    std::uint8_t& matched = data_.matched[detail::index(sequence)];
    matched = next.begin()[matched];
    if (matched == next.size() - 1) raise_event(whole);
  }
@end
@if add subtract multiply

  // Arithmetic wraps round.
  static std::uint64_t bits(std::int64_t value) { return static_cast<std::uint64_t>(value); }
@end
@if add
  static std::int64_t add(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(bits(a) + bits(b));
  }
@end
@if subtract
  static std::int64_t subtract(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(bits(a) - bits(b));
  }
@end
@if multiply
  static std::int64_t multiply(std::int64_t a, std::int64_t b) {
    return static_cast<std::int64_t>(bits(a) * bits(b));
  }
@end
@if number

  // A guard may return whatever an `if` can test.
  template <typename Truth>
  static std::int64_t number(Truth&& truth) { return truth ? 1 : 0; }
@end
@if rounded tick

  // No compiler may fuse or reorder across this, whatever its flags.
  static double rounded(double value) {
    const volatile double stored = value;
    return stored;
  }
@end
@if senses tick

  // By its bits, since -ffast-math makes std::isfinite always true.
  static bool is_finite(double value) {
    std::uint64_t pattern = 0;
    std::memcpy(&pattern, &value, sizeof pattern);
    const volatile std::uint64_t stored = pattern;
    return (stored >> 52 & 0x7FF) != 0x7FF;
  }
@end
@if senses

  template <typename Reading>
  double sense(std::string_view name, Reading reading) {
    const auto value = static_cast<double>(reading);
    if (is_finite(value)) return value;
    if (bad_sense_.empty()) bad_sense_ = name;
    return 0;
  }
  // A condition that read a bad sense does not hold.
  bool trusted(bool condition) const { return condition && bad_sense_.empty(); }
@end
@if in_ticks in_seconds

  // A delay lasts a whole number of ticks, and at least one.
@end
@if in_ticks
  static Tick in_ticks(std::int64_t count) { return count < 1 ? 1 : static_cast<Tick>(count); }
@end
@if in_seconds
  static Tick in_seconds(double seconds) {
    const double ticks = rounded(rounded(seconds / rounded(tick_seconds)) + 0.5) + $tick_slack$;
    return ticks < 1 ? 1 : static_cast<Tick>(std::fmin(ticks, $max_delay$));
  }
@end

  Snapshot data_;
@if senses
  std::string_view bad_sense_;
@end

  // What follows matters only while an event is being handled.
  bool busy_ = false;
@if schedule
  bool overflowed_ = false;
@end
@if remember
  Snapshot::Active leaving_{};
@end
@if first_offer
  std::bitset<std::size(detail::states)> offered_;
@end
@if regions
  std::array<Choice, $regions$> chosen_{};
  std::size_t chosen_count_ = 0;
@end
@if raise_event follow
  std::vector<Event> raised_;
@end
  std::vector<Event> posted_;
};

}  // namespace $namespace$

#undef EVOCHART_CHART_INLINE
)skeleton";
}

}  // namespace evochart::hsm::code
