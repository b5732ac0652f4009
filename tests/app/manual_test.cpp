// Holds README.md and docs/ to the command and to the repository: commands, options, links and
// paths.
#include <algorithm>
#include <cctype>
#include <map>
#include <set>

#include "hsm/formats/text.hpp"
#include "tests/app/served.hpp"

namespace evochart::app {
namespace {

namespace manual {

Words pages() {
  Words found = {"README.md"};
  for (const auto& file : std::filesystem::recursive_directory_iterator("docs")) {
    if (file.path().extension() == ".md") found.push_back(file.path());
  }
  std::ranges::sort(found);
  return found;
}

Words split(const std::string& text, std::string_view dividers) {
  Words parts;
  for (std::size_t at = 0; (at = text.find_first_not_of(dividers, at)) != std::string::npos;) {
    parts.push_back(text.substr(at, text.find_first_of(dividers, at) - at));
    at += parts.back().size();
  }
  return parts;
}

// The lines of the blocks that open with `fence`, or for "" the lines outside all blocks.
Words lines_of(const std::string& page, const std::string& fence) {
  Words lines;
  std::string open;
  for (const std::string& line : split(hsm::read_file(page), "\n")) {
    if (line.starts_with("```")) {
      open = open.empty() ? line : "";
    } else if (open == fence && !lines.empty() && lines.back().ends_with('\\')) {
      lines.back().back() = ' ';
      lines.back() += line;
    } else if (open == fence) {
      lines.push_back(line);
    }
  }
  return lines;
}

// As GitHub makes them from the headings.
std::set<std::string> anchors_of(const std::string& page) {
  std::set<std::string> anchors;
  for (const std::string& line : lines_of(page, "")) {
    if (!line.starts_with('#')) continue;
    std::string anchor;
    for (const unsigned char c : line.substr(line.find(' ') + 1)) {
      if (c == ' ' || c == '-') anchor += '-';
      if (c == '_' || std::isalnum(c) != 0) anchor += static_cast<char>(std::tolower(c));
    }
    anchors.insert(anchor);
  }
  return anchors;
}

Words links_of(const std::string& page) {
  Words links;
  for (const std::string& line : lines_of(page, "")) {
    for (std::size_t at = 0; (at = line.find("](", at)) != std::string::npos;) {
      at += 2;
      links.push_back(line.substr(at, line.find(')', at) - at));
    }
  }
  return links;
}

// The first word of each entry under one heading of a help text.
Words entries_of(const std::string& help, const std::string& heading) {
  const std::string rest = help.substr(help.find(heading + ":\n"));
  Words entries;
  for (const std::string& line : split(rest.substr(0, rest.find("\n\n")), "\n")) {
    if (line.find_first_not_of(' ') == 2) entries.push_back(split(line, " ").front());
  }
  return entries;
}

struct Call {
  Words words;
  /// The file after '>', if there is one.
  std::string output;
};

// What a shell line asks of evochart. A launcher before it and a pipe after it are left out.
Call call_in(const std::string& line) {
  const Words all = split(line.substr(0, line.find('#')), " ");
  const auto program = std::ranges::find_if(
      all, [](const std::string& word) { return word == "evochart" || word == "build/evochart"; });
  if (program == all.end()) return {};
  const auto end = std::find_if(program, all.end(),
                                [](const std::string& word) { return word == ">" || word == "|"; });
  return {{program + 1, end}, end != all.end() && *end == ">" ? all.back() : ""};
}

// The same call with little work to do. It keeps every option, key and file.
Words shrunk(Words words) {
  const std::map<std::string, std::string> small_values = {
      {"--generations", "5"}, {"--generation", "1"}, {"--from", "1"},
      {"--seeds", "1"},       {"--episodes", "8"},   {"--rounds", "1"}};
  const std::map<std::string, std::string> dear_defaults = {{"duel", "--rounds"},
                                                            {"explain", "--episodes"}};
  if (const auto dear = dear_defaults.find(words[0]);
      dear != dear_defaults.end() && std::ranges::count(words, dear->second) == 0) {
    words.insert(words.end(), {dear->second, ""});
  }
  for (std::size_t i = 1; i < words.size(); ++i) {
    if (small_values.contains(words[i - 1])) words[i] = small_values.at(words[i - 1]);
  }
  const auto set = [&](const Words& assignments) {
    for (const std::string& each : assignments) words.insert(words.end(), {"--set", each});
  };
  if (words[0] == "score") set({"scoring.test_episodes=4"});
  if (words[0] != "run" && words[0] != "tune" && words[0] != "experiment" && words[0] != "duel")
    return words;
  set({"evolution.population=8", "evolution.generations=4", "scoring.episodes=2",
       "scoring.validation_episodes=4", "scoring.test_episodes=4"});
  if (words[0] == "tune" || words[1] == "configs/chase.toml" || words[1] == "configs/roster.toml" ||
      words[1] == "configs/squad.toml" || words[1] == "configs/duel.toml") {
    set({"world.generated_maps=1"});
  }
  return words;
}

}  // namespace manual

class Manual : public Served {
 protected:
  void expect_to_succeed(const manual::Call& call) {
    Words words = manual::shrunk(call.words);
    // So small a run fills few cells of its roster.
    if (const auto option = std::ranges::find(words, "--cell"); option != words.end()) {
      const nlohmann::json cell = json_of({"resume", words[1]})["roster"]["holders"].at(0)["cell"];
      option[1] = cell[0].dump() + "," + cell[1].dump();
    }
    const bool writes_report = std::ranges::count(words, "--html") > 0;
    if (words[0] == "edit" || (words[0] == "view" && !writes_report)) {
      words.emplace_back("--no-open");
      std::filesystem::remove(root() / "address");
      ASSERT_NO_FATAL_FAILURE(serve(words));
      return;
    }
    const Finished finished = evochart(words);
    EXPECT_EQ(finished.status, 0) << finished.err;
    if (!call.output.empty()) write(call.output, finished.out);
  }
};

TEST_F(Manual, EveryCommandInAShellBlockSucceeds) {
  for (const char* folder : {"configs", "examples"}) {
    std::filesystem::copy(folder, root() / folder, std::filesystem::copy_options::recursive);
  }
  // The pages take these for granted: the demo's run, and the chart in the guide to shipping.
  expect_to_succeed({{"run", "configs/chase.toml"}});
  const std::string charts = hsm::read_file("docs/shipping.md");
  write("guard.chart", manual::split(charts.substr(charts.find("```\n")), "`").front());

  std::size_t calls = 0;
  for (const std::string& page : manual::pages()) {
    for (const std::string& line : manual::lines_of(page, "```sh")) {
      const manual::Call call = manual::call_in(line);
      // tests/godot/ has what needs Godot.
      if (call.words.empty() || line.find("examples/godot") != std::string::npos) continue;
      SCOPED_TRACE(::testing::Message() << page << ": " << line);
      expect_to_succeed(call);
      ++calls;
    }
  }
  EXPECT_GT(calls, 40U);
}

TEST_F(Manual, ListsEachCommandWithExactlyItsOptions) {
  std::map<std::string, Words> documented;
  for (const std::string& line : manual::lines_of("docs/reference/commands.md", "")) {
    if (line.starts_with("## ")) break;
    if (!line.starts_with("| `")) continue;
    const Words cells = manual::split(line, "|");
    documented[manual::split(cells.front(), " `").front()] = manual::split(cells.back(), " `");
  }
  const Words commands = manual::entries_of(evochart({"--help"}).out, "Subcommands");
  EXPECT_EQ(documented.size(), commands.size());
  for (const std::string& command : commands) {
    ASSERT_TRUE(documented.contains(command)) << command;
    Words options = documented[command];
    options.insert(options.end(), {"-h,--help", "--json"});
    EXPECT_THAT(manual::entries_of(evochart({command, "--help"}).out, "Options"),
                testing::UnorderedElementsAreArray(options))
        << command;
  }
}

TEST_F(Manual, EveryRelativeLinkLeadsToItsFileAndHeading) {
  for (const std::string& page : manual::pages()) {
    for (const std::string& link : manual::links_of(page)) {
      if (link.starts_with("https://")) continue;
      SCOPED_TRACE(::testing::Message() << page << ": " << link);
      const std::size_t hash = link.find('#');
      std::filesystem::path file = page;
      if (hash != 0) file.replace_filename(link.substr(0, hash));
      ASSERT_TRUE(std::filesystem::exists(file));
      if (hash == std::string::npos) continue;
      EXPECT_THAT(manual::anchors_of(file), testing::Contains(link.substr(hash + 1)));
    }
  }
}

TEST_F(Manual, TheReadmeLinksToEveryPage) {
  Words links = manual::links_of("README.md");
  links.emplace_back("README.md");
  EXPECT_THAT(links, testing::IsSupersetOf(manual::pages()));
}

TEST_F(Manual, EveryPathIntoTheRepositoryExists) {
  const std::set<std::string> folders = {".ci/",     "app/",    "bench/",    "configs/",
                                         "docs/",    "evolve/", "examples/", "hsm/",
                                         "scripts/", "sim/",    "tests/",    "web/"};
  for (const std::string& page : manual::pages()) {
    for (const std::string& word : manual::split(hsm::read_file(page), " \n`\"=()#")) {
      if (!folders.contains(word.substr(0, word.find('/') + 1))) continue;
      EXPECT_TRUE(std::filesystem::exists(word)) << page << ": " << word;
    }
  }
}

}  // namespace
}  // namespace evochart::app
