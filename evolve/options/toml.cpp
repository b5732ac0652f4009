#include "evolve/options/toml.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <toml++/toml.h>

#include "evolve/options/config.hpp"
#include "hsm/ascii.hpp"

namespace evochart::evolve {
namespace {

constexpr int deepest_table = 16;
// The parser recurses for each part of a dotted key, and sets no bound of its own.
constexpr std::ptrdiff_t most_dots = 10'000;
constexpr std::size_t longest_line_quoted = 100;

Location place_of(const toml::source_region& source, const std::string& file) {
  return {file, static_cast<int>(source.begin.line), static_cast<int>(source.begin.column)};
}

void take_value(const toml::node& node, TomlEntry& entry);

void take_list(const toml::array& list, TomlEntry& entry) {
  std::vector<sim::Value> items;
  for (const toml::node& node : list) {
    entry.items.push_back(place_of(node.source(), entry.where.file));
    TomlEntry item;
    take_value(node, item);
    if (!item.value || (!node.is_string() && entry.description.empty())) {
      entry.where = entry.items.back();
      entry.description =
          item.value ? "a list of anything but texts" : "a list that holds " + item.description;
    }
    if (node.is_table()) entry.description = "a list of tables";
    if (!item.value) return;
    items.push_back(std::move(*item.value));
  }
  entry.value = list_of(items);
}

void take_value(const toml::node& node, TomlEntry& entry) {
  if (const auto* flag = node.as_boolean()) {
    entry.value = flag->get();
  } else if (const auto* integer = node.as_integer()) {
    entry.value = integer->get();
  } else if (const auto* number = node.as_floating_point()) {
    entry.value = number->get();
  } else if (const auto* text = node.as_string()) {
    entry.value = text->get();
  } else if (const auto* list = node.as_array()) {
    take_list(*list, entry);
  } else {
    entry.is_table = node.is_table();
    entry.description = entry.is_table ? "a table" : "a date or a time";
  }
}

void flatten(const toml::table& table, const std::string& prefix, int depth,
             const std::string& file, std::vector<TomlEntry>& entries) {
  for (const auto& [key, node] : table) {
    const std::string name = prefix + std::string(key.str());
    entries.push_back({.name = name, .where = place_of(key.source(), file)});
    take_value(node, entries.back());
    if (node.is_table() && depth < deepest_table) {
      flatten(*node.as_table(), name + ".", depth + 1, file, entries);
    }
  }
}

std::string_view line_at(std::string_view text, int line) {
  for (; line > 1; --line) text.remove_prefix(std::min(text.find('\n'), text.size() - 1) + 1);
  return hsm::trimmed(text.substr(0, text.find('\n')));
}

// The mend for the commonest slips, of which the parser only says what it saw.
std::string_view syntax_hint(std::string_view line) {
  const auto has = [&](std::string_view part) { return line.find(part) != std::string_view::npos; };
  if (has("“") || has("”") || has("‘") || has("’")) return "; use straight quotes";
  if (has("\u00a0")) return "; replace the no-break space with a plain one";
  if (has("\\")) return "; write / between folders";
  if (line.starts_with("```")) return "; remove the Markdown fence";
  if (line.starts_with("//") || line.starts_with(';')) return "; a comment starts with #";
  if (!has("=")) return line.starts_with('[') || has("\"") ? "" : "; write key = value";
  if (has("\"") || has("'")) return "";
  if (has(",") && !has("[") && !has("{")) return "; write numbers without a comma, as 0.5 or 1000";
  return "; write values like \"text\", 1000, 0.5 or true, and each key once";
}

}  // namespace

std::vector<TomlEntry> read_toml(std::string_view text, const std::string& file) {
  if (std::ranges::count(text, '.') > most_dots) {
    throw InputError(
        {file}, fmt::format("a config holds at most {} dots; is this the right file?", most_dots));
  }
  std::vector<TomlEntry> entries;
  try {
    flatten(toml::parse(text), "", 0, file, entries);
  } catch (const toml::parse_error& error) {
    const Location where = place_of(error.source(), file);
    const std::string_view line = line_at(text, where.line);
    std::string_view cause = error.description();
    if (const auto colon = cause.find(": "); colon != std::string_view::npos) {
      cause.remove_prefix(colon + 2);  // "Error while parsing ...: "
    }
    const bool quotable = !line.empty() && line.size() <= longest_line_quoted;
    throw InputError(where, fmt::format("not valid TOML: {}{}{}", cause, syntax_hint(line),
                                        quotable ? fmt::format("\n  {}", line) : ""));
  }
  std::ranges::stable_sort(entries, {}, [](const TomlEntry& entry) {
    return std::pair(entry.where.line, entry.where.column);
  });
  return entries;
}

std::optional<sim::Value> read_toml_value(std::string_view text) {
  try {
    std::vector<TomlEntry> entries = read_toml(fmt::format("value = {}", text), {});
    if (entries.size() != 1) return std::nullopt;
    return std::move(entries.front().value);
  } catch (const InputError&) {
    return std::nullopt;
  }
}

}  // namespace evochart::evolve
