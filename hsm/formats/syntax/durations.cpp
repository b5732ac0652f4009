#include "hsm/formats/syntax/durations.hpp"

#include <algorithm>
#include <array>

namespace evochart::hsm {
namespace {

struct TimeUnit {
  std::string_view name;
  /// 0 where only the host knows.
  Tick ticks;
};

constexpr Tick ticks_a_minute = 60 * ticks_a_second;
constexpr Tick ticks_an_hour = 60 * ticks_a_minute;

// Each but a single letter may take an "s".
constexpr auto time_units = std::to_array<TimeUnit>({{"tick", 1},
                                                     {"ms", 1},
                                                     {"msec", 1},
                                                     {"milli", 1},
                                                     {"millisecond", 1},
                                                     {"s", ticks_a_second},
                                                     {"sec", ticks_a_second},
                                                     {"second", ticks_a_second},
                                                     {"m", ticks_a_minute},
                                                     {"min", ticks_a_minute},
                                                     {"minute", ticks_a_minute},
                                                     {"h", ticks_an_hour},
                                                     {"hr", ticks_an_hour},
                                                     {"hour", ticks_an_hour},
                                                     {"day", 24 * ticks_an_hour},
                                                     {"week", 0},
                                                     {"frame", 0},
                                                     {"turn", 0},
                                                     {"us", 0},
                                                     {"\u00B5s", 0},
                                                     {"microsecond", 0},
                                                     {"ns", 0}});

const TimeUnit* time_unit_named(std::string_view word) {
  const std::string lower = lower_case(word);
  const auto unit = std::ranges::find_if(time_units, [&](const TimeUnit& each) {
    return lower == each.name || (each.name.size() > 1 && lower == std::string(each.name) + "s");
  });
  return unit == time_units.end() ? nullptr : &*unit;
}

std::string_view take_decimal(Scanner& scanner) {
  const std::string_view number =
      scanner.rest().substr(0, scanner.rest().find_first_not_of("0123456789."));
  scanner.take(number);
  return number;
}

// Digits end it, as in "1m30s".
std::string_view unit_word(const Scanner& scanner) {
  return scanner.word().substr(0, scanner.word().find_first_of("0123456789"));
}

// The unit of the number that comes next. "5m" may well be metres.
const TimeUnit* sure_unit_ahead(Scanner scanner) {
  if (take_decimal(scanner).find_first_not_of('.') == std::string_view::npos) return nullptr;
  const TimeUnit* unit = time_unit_named(unit_word(scanner));
  return unit != nullptr && unit->name != "m" ? unit : nullptr;
}

bool at_number_name(const Scanner& scanner) { return scanner.at_name() && !scanner.at_digit(); }

// Reads one part of "1m 30s". Nothing, unless its unit is one of time.
std::optional<double> take_seconds(Scanner& scanner) {
  const double count = read_decimal(scanner);
  const TimeUnit* unit = time_unit_named(unit_word(scanner));
  if (unit == nullptr || unit->ticks == 0 || unit->name == "tick") return std::nullopt;
  scanner.take(unit_word(scanner));
  constexpr double second = ticks_a_second;
  return unit->ticks == 1 ? count / second : count * (static_cast<double>(unit->ticks) / second);
}

}  // namespace

std::optional<Tick> whole_ticks(std::string_view decimal, Tick unit) {
  constexpr std::size_t most_places = 9;
  const std::string_view whole = decimal.substr(0, decimal.find('.'));
  std::string_view fraction = decimal.substr(std::min(whole.size() + 1, decimal.size()));
  if (whole.empty() && fraction.empty()) return std::nullopt;
  fraction = fraction.substr(0, fraction.find_last_not_of('0') + 1);
  const auto units = parse_number<Tick>("0" + std::string(whole));
  const auto parts = parse_number<Tick>("0" + std::string(fraction));
  if (!units || !parts || *units > max_delay || fraction.size() > most_places) return std::nullopt;
  // In whole numbers, so that 1.1s is 1100 exactly.
  Tick scale = 1;
  for (std::size_t place = 0; place < fraction.size(); ++place) scale *= 10;
  const Tick ticks = *units * unit + *parts * unit / scale;
  return *parts * unit % scale == 0 && ticks <= max_delay ? std::optional(ticks) : std::nullopt;
}

Delay read_duration(Scanner& scanner) {
  const bool bracketed = scanner.take("(");
  Tick total = 0;
  for (bool first = true; first || scanner.at_digit(); first = false) {
    const std::string_view number = take_decimal(scanner);
    const TimeUnit* unit = time_unit_named(unit_word(scanner));
    if (unit != nullptr) scanner.take(unit_word(scanner));
    const std::optional<Tick> ticks = whole_ticks(number, unit != nullptr ? unit->ticks : 1);
    const bool is_clear = unit != nullptr ? unit->ticks > 0
                                          : first && !scanner.at_digit() &&
                                                number.find('.') == std::string_view::npos;
    if (!ticks || !is_clear || total + *ticks > max_delay) scanner.expected("a delay");
    total += *ticks;
  }
  if (bracketed) scanner.expect(")", "')'");
  return {total};
}

Delay read_duration_or_number(Scanner& scanner) {
  return at_number_name(scanner) ? read_delay(scanner) : read_duration(scanner);
}

Delay read_seconds_or_number(Scanner& scanner) {
  if (at_number_name(scanner)) return read_delay(scanner);
  Scanner ahead = scanner;
  const bool bracketed = ahead.take("(");
  double total = 0;
  for (bool first = true; first || ahead.at_digit(); first = false) {
    const std::optional<double> seconds = take_seconds(ahead);
    if (!seconds) {
      if (first) return read_duration(scanner);
      ahead.expected("a unit of time");
    }
    total += *seconds;
  }
  if (bracketed) ahead.expect(")", "')'");
  scanner = ahead;
  return {1, Constant{total, true}};
}

bool at_duration(const Scanner& scanner) { return sure_unit_ahead(scanner) != nullptr; }

bool mentions_duration(std::string_view text) {
  Scanner scanner(text, {});
  for (bool follows_after = false; !scanner.rest().empty();) {
    // As in "after2s".
    Scanner ahead = scanner;
    if (!ahead.take("after_")) ahead.take("after");
    if (at_duration(ahead)) return true;
    const std::string word = lower_case(scanner.word());
    if (follows_after && (scanner.at_digit() || time_unit_named(word) != nullptr)) return true;
    follows_after = follows_after || word == "after";
    const std::size_t dots = scanner.rest().find_first_not_of('.');
    scanner.take(scanner.rest().substr(0, std::max({word.size(), dots, std::size_t{1}})));
  }
  return false;
}

}  // namespace evochart::hsm
