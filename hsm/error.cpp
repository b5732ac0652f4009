#include "hsm/error.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "hsm/ascii.hpp"
#include "hsm/formats/utf8.hpp"

namespace evochart {
namespace {

constexpr std::size_t most_names_listed = 16;
constexpr std::size_t longest_name_compared = 100;

bool same_letter(char a, char b) { return hsm::to_small(a) == hsm::to_small(b); }

// Insertions, deletions, substitutions and swaps of neighbours each cost one; case is free.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> older(b.size() + 1);
  std::vector<std::size_t> previous(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    older.swap(previous);
    previous.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({previous[j] + 1, row[j - 1] + 1, previous[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], older[j - 2] + 1);
      }
    }
  }
  return row.back();
}

// A message may quote a name that is as long as its file.
std::string& abridge(std::string& message) {
  constexpr std::size_t longest_message = 65'536;
  constexpr std::size_t kept_at_each_end = 200;
  if (message.size() <= longest_message) return message;
  const auto character_at = [&](std::size_t at) {
    while (at > 0 && hsm::is_continuation(message[at])) --at;
    return at;
  };
  return message = message.substr(0, character_at(kept_at_each_end)) + "..." +
                   message.substr(character_at(message.size() - kept_at_each_end));
}

// An accented letter is one character, or a letter and a combining mark (U+0300 to U+036F).
// Either becomes a '?'.
std::string without_accents(std::string_view name) {
  std::string plain;
  for (std::size_t at = 0; at < name.size(); ++at) {
    const auto byte = static_cast<unsigned char>(name[at]);
    const bool is_mark = byte == 0xCC || (byte == 0xCD && name.substr(at + 1, 1) < "\xB0");
    if (is_mark && !plain.empty()) plain.pop_back();
    if (byte < 0x80 || byte >= 0xC0) plain += byte < 0x80 ? name[at] : '?';
  }
  return plain;
}

bool may_differ_only_in_encoding(std::string_view a, std::string_view b) {
  const auto has_marks = [](std::string_view name) {
    return name.find('\xCC') != std::string_view::npos;
  };
  return a.size() <= longest_name_compared && b.size() <= longest_name_compared &&
         has_marks(a) != has_marks(b) && without_accents(a) == without_accents(b);
}

}  // namespace

std::string located(const Location& where, std::string_view message) {
  std::string place = where.file;
  if (where.line > 0) {
    place += fmt::format("{}{}", place.empty() ? "line " : ":", where.line);
    if (where.column > 0) place += fmt::format(":{}", where.column);
  }
  return place.empty() ? std::string(message) : fmt::format("{}: {}", place, message);
}

InputError::InputError(Location where, std::string message)
    : std::runtime_error(located(where, abridge(message))),
      where_(std::move(where)),
      message_(std::move(message)) {}

const std::string* closest(std::string_view unknown, std::span<const std::string> known) {
  const std::string* best = nullptr;
  std::size_t bound = std::clamp<std::size_t>(unknown.size() / 3, 1, 3) + 1;
  for (const std::string& name : known) {
    if (std::max(name.size(), unknown.size()) > longest_name_compared) continue;
    if (const std::size_t distance = edit_distance(unknown, name); distance < bound) {
      bound = distance;
      best = &name;
    }
  }
  return best;
}

std::string suggestion(std::string_view unknown, std::span<const std::string> known) {
  for (const std::string& name : known) {
    if (!may_differ_only_in_encoding(unknown, name)) continue;
    return fmt::format("; did you mean '{}'? Its accents are encoded another way, so copy it",
                       name);
  }
  if (const std::string* name = closest(unknown, known)) {
    return fmt::format("; did you mean '{}'?", *name);
  }
  if (known.empty() || known.size() > most_names_listed) return {};
  return fmt::format("; expected one of: {}", fmt::join(known, ", "));
}

}  // namespace evochart
