#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "evolve/options/config.hpp"
#include "hsm/formats/utf8.hpp"
#include "sim/quoting.hpp"

namespace evochart::evolve {
namespace {

std::string toml_spelling(bool flag) { return flag ? "true" : "false"; }

std::string toml_spelling(std::int64_t integer) { return std::to_string(integer); }

// fmt gives the shortest digits that read back exactly, and spells infinity as TOML does.
std::string toml_spelling(double number) {
  const std::string digits = fmt::format("{}", number);
  return digits.find_first_not_of("-0123456789") == std::string::npos ? digits + ".0" : digits;
}

std::string toml_spelling(const std::string& text) { return sim::toml_quoted(text); }
std::string toml_spelling(const sim::Texts& texts) { return sim::toml_list(texts); }

std::string toml_spelling(const sim::Literals& list) {
  return fmt::format("[{}]", fmt::join(list, ", "));
}

std::string_view table_of(const sim::Key& key) {
  const std::size_t dot = key.name.rfind('.', key.name.rfind('*'));
  return std::string_view(key.name).substr(0, dot == std::string::npos ? 0 : dot);
}

std::string assignment_line(const sim::Settings& settings, const std::string& name) {
  const std::string value = toml_text(settings.value(name));
  if (!hsm::is_utf8(value)) {
    throw InputError(settings.where(name),
                     fmt::format("{} is {}, which is not UTF-8, so a run cannot store it; rename "
                                 "the file or its folder",
                                 name, value));
  }
  const std::size_t table = table_of(settings.key(name)).size();
  return fmt::format("{} = {}\n", name.substr(table == 0 ? 0 : table + 1), value);
}

std::string help_line(const sim::Key& key) {
  std::string text = "# " + key.help;
  std::ranges::replace(text, '\n', ' ');
  return text + '\n';
}

// Leaves out a table for whose keys there are no lines.
template <typename Lines>
std::string by_table(const sim::Settings& settings, const Lines& lines_of) {
  std::vector<std::string_view> tables = {""};
  for (const sim::Key& key : settings.keys()) {
    if (std::ranges::count(tables, table_of(key)) == 0) tables.push_back(table_of(key));
  }
  std::string text;
  for (const std::string_view table : tables) {
    std::string lines;
    for (const sim::Key& key : settings.keys()) {
      if (table_of(key) == table) lines += lines_of(key);
    }
    if (!table.empty() && !lines.empty()) text += fmt::format("\n[{}]\n", table);
    text += lines;
  }
  return text;
}

}  // namespace

sim::Texts names_under(const sim::Settings& settings, const sim::Key& key) {
  return key.is_open_table() ? settings.members(key.name) : sim::Texts{key.name};
}

const sim::Value* value_if_set(const sim::Settings& settings, const std::string& name) {
  const bool is_set = std::ranges::count(names_under(settings, settings.key(name)), name) > 0;
  return is_set ? &settings.value(name) : nullptr;
}

std::string toml_text(const sim::Value& value) {
  return std::visit([](const auto& held) { return toml_spelling(held); }, value);
}

sim::Value list_of(const std::vector<sim::Value>& items) {
  sim::Texts texts;
  sim::Literals literals;
  for (const sim::Value& item : items) {
    if (const auto* text = std::get_if<std::string>(&item)) texts.push_back(*text);
    literals.push_back(toml_text(item));
  }
  if (texts.size() == items.size()) return texts;
  return literals;
}

std::string write_config(const sim::Settings& settings,
                         const std::map<std::string, sim::Value>& resolved) {
  return by_table(settings, [&](const sim::Key& key) {
    std::string text = help_line(key);
    for (const std::string& name : names_under(settings, key)) {
      const auto outcome = resolved.find(name);
      if (outcome != resolved.end() && outcome->second != settings.value(name)) {
        text += fmt::format("# in this run: {}\n", toml_text(outcome->second));
      }
      text += assignment_line(settings, name);
    }
    return text;
  });
}

std::string write_short_config(const sim::Settings& settings, const sim::Texts& in_force,
                               const sim::Texts& mentioned) {
  return by_table(settings, [&](const sim::Key& key) {
    std::string text;
    for (const std::string& name : names_under(settings, key)) {
      if (std::ranges::count(in_force, name) > 0) {
        text += assignment_line(settings, name);
      } else if (name.starts_with("world.") || std::ranges::count(mentioned, name) > 0) {
        text += "# " + assignment_line(settings, name);
      }
    }
    return text.empty() ? text : '\n' + help_line(key) + text;
  });
}

}  // namespace evochart::evolve
