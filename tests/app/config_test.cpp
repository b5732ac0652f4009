// Reading and writing configs, on a toy world's keys; and the table of real keys in the docs.
#include "evolve/options/config.hpp"

#include <array>
#include <cmath>
#include <cstdlib>
#include <fstream>

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "sim/chase/chase.hpp"

namespace evochart::app {
namespace {

std::vector<sim::WorldKind> toy_worlds() {
  return {{.name = "toy",
           .keys = {{"world.speed", 1.0},
                    {"world.wraps", false},
                    {"world.title", std::string()},
                    {.name = "world.levels",
                     .fallback = sim::Texts{},
                     .names_files = true,
                     .built_in_prefix = "generate:"}}},
          {.name = "other", .keys = {{"world.depth", std::int64_t{2}}}}};
}

sim::Value value_set_as(const std::string& key, const std::string& typed) {
  return evolve::read_config("", "", toy_worlds(), {{key, typed}}).value(key);
}

std::string in_current_folder(const std::string& name) {
  return std::filesystem::current_path() / name;
}

TEST(Config, SetTakesATomlValueOrABareWord) {
  EXPECT_EQ(value_set_as("seed", "1_000"), sim::Value(std::int64_t{1000}));
  EXPECT_EQ(value_set_as("seed", "010"), sim::Value(std::int64_t{10}));
  EXPECT_EQ(value_set_as("world.speed", ".5"), sim::Value(0.5));
  EXPECT_EQ(value_set_as("world.speed", "2"), sim::Value(2.0));
  EXPECT_EQ(value_set_as("world.wraps", "true"), sim::Value(true));
  for (const std::string word : {"plain", "1.50", "true", "2026-01-01", "it's", "a # b"}) {
    EXPECT_EQ(value_set_as("world.title", word), sim::Value(word));
    EXPECT_EQ(value_set_as("world.title", '"' + word + '"'), sim::Value(word));
  }
  for (const char* typed : {"", "1\nother = 2", "nan", "fast", "[1]"}) {
    EXPECT_THROW(value_set_as("world.speed", typed), InputError) << typed;
  }
}

TEST(Config, SetTakesAListWithOrWithoutItsQuotes) {
  const sim::Value both = sim::Texts{in_current_folder("a.txt"), "generate:maze"};
  for (const char* typed :
       {R"(["a.txt", "generate:maze"])", "[a.txt,generate:maze]", "[ ./a.txt , generate:maze, ]"}) {
    EXPECT_EQ(value_set_as("world.levels", typed), both) << typed;
  }
  EXPECT_EQ(value_set_as("world.levels", "7"), sim::Value(sim::Texts{in_current_folder("7")}));
  EXPECT_EQ(value_set_as("world.levels", "[]"), sim::Value(sim::Texts{}));
}

TEST(Config, FilesAreRelativeToTheConfig) {
  const sim::Settings settings = evolve::read_config(
      "world.levels = ['a.txt', '../b.txt', '/c.txt']", "configs/x.toml", toy_worlds());
  EXPECT_EQ(settings.texts("world.levels"),
            (sim::Texts{in_current_folder("configs/a.txt"), in_current_folder("b.txt"), "/c.txt"}));
}

TEST(Config, AByteOrderMarkAndWindowsLineEndsChangeNothing) {
  EXPECT_EQ(evolve::read_config("\xef\xbb\xbfseed = 5\r\n", "x.toml", toy_worlds()).integer("seed"),
            5);
}

TEST(Config, TheKindOfWorldDecidesTheKeysAndARunCannotChangeIt) {
  const evolve::Overrides other = {{"world.kind", "other"}};
  EXPECT_EQ(evolve::read_config("world.depth = 3", "", toy_worlds(), other).integer("world.depth"),
            3);
  EXPECT_THROW(evolve::read_config("world.depth = 3", "", toy_worlds()), InputError);
  sim::Settings settings = evolve::read_config("", "", toy_worlds());
  EXPECT_THROW(evolve::apply_overrides(settings, other), InputError);
}

TEST(Config, WritingThenReadingGivesExactlyTheSameValues) {
  sim::Settings settings = evolve::read_config("", "", toy_worlds());
  settings.set("seed", std::numeric_limits<std::int64_t>::max());
  settings.set("world.title", std::string("\"é\\\n\x01\x7f"));
  settings.set("world.levels", sim::Texts{"/a b/../c", "generate:x"});
  for (const double speed :
       {0.1 + 0.2, 1e15, 1e22, 5e-324, -1.7976931348623157e308, 3.0,
        std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()}) {
    settings.set("world.speed", speed);
    const sim::Settings again =
        evolve::read_resolved_config(evolve::write_config(settings), "", toy_worlds());
    for (const sim::Key& key : settings.keys()) {
      EXPECT_EQ(again.value(key.name), settings.value(key.name)) << key.name;
    }
  }
}

TEST(Config, ATextThatTomlCannotHoldIsRefusedRatherThanStored) {
  EXPECT_THROW(
      evolve::write_config(evolve::read_config("", "", toy_worlds(), {{"world.title", "caf\xe9"}})),
      InputError);
}

std::string plain_values(const sim::Key& key) {
  if (!key.choices.empty()) return fmt::format("{}", fmt::join(key.choices, ", "));
  if (key.names_files) return "files";
  if (std::isinf(key.lowest)) return "";
  if (std::isinf(key.highest)) return fmt::format("{} or more", key.lowest);
  return fmt::format("{} to {}", key.lowest, key.highest);
}

std::string allowed_values(const sim::Key& key) {
  return plain_values(key) + (key.automatic != sim::Automatic::never ? ", auto" : "");
}

std::string table_cell(const std::string& text) {
  std::string cell;
  for (const char c : text) cell.append(c == '|' ? "\\" : "").push_back(c);
  return cell;
}

TEST(Config, TheDocsListEveryKeyAsItIsDeclared) {
  const std::array worlds = {sim::chase_kind()};
  const sim::Settings defaults = evolve::read_config("", "", worlds);
  const std::string heading = "| key | default | values | meaning |\n|---|---|---|---|\n";
  std::string table = heading;
  for (const sim::Key& key : defaults.keys()) {
    table += fmt::format("| `{}` | `{}` | {} | {} |\n", key.name, evolve::toml_text(key.fallback),
                         allowed_values(key), table_cell(key.help));
  }
  const std::string file = "docs/reference/config.md";
  const std::string page = hsm::read_file(file);
  const std::string expected = page.substr(0, page.find(heading)) + table;
  if (std::getenv("EVOCHART_UPDATE_GOLDEN") != nullptr) std::ofstream(file) << expected;
  EXPECT_EQ(page, expected) << "Run this test with EVOCHART_UPDATE_GOLDEN=1 to rewrite the table.";
}

}  // namespace
}  // namespace evochart::app
