// Holds the table in docs/reference/limits.md to the code: each row's figure is passed, and must be
// named.
#include <functional>
#include <map>
#include <sstream>

#include <fmt/format.h>

#include "hsm/formats/text.hpp"
#include "tests/app/served.hpp"

namespace evochart::app {
namespace {

struct StatedLimit {
  std::size_t most = 0;
  /// As messages spell it.
  std::string figure;
};

// The rows under one bold heading, or for "" the headings themselves.
std::map<std::string, StatedLimit> stated_limits(const std::string& section) {
  std::map<std::string, StatedLimit> rows;
  const std::string text = hsm::read_file("docs/reference/limits.md");
  std::istringstream page(text.substr(text.find("| what | at most |")));
  std::string heading;
  for (std::string line; std::getline(page, line) && !line.starts_with("## ");) {
    if (!line.starts_with("| ")) continue;
    const std::size_t bar = line.find(" |");
    const std::string what = line.substr(2, bar - 2);
    if (what.starts_with("**")) {
      heading = what.substr(2, what.size() - 4);
      if (section.empty()) rows[heading] = {};
    } else if (!heading.empty() && heading == section) {
      std::string figure = line.substr(bar + 3, line.find(" |", bar + 2) - bar - 3);
      std::erase(figure, ',');
      rows[what] = {std::stoull(figure) << (figure.ends_with("MiB") ? 20 : 0), figure};
    }
  }
  return rows;
}

std::string times(std::size_t count, const std::string& part) {
  std::string text = part;
  while (text.size() < count * part.size()) text += text;
  text.resize(count * part.size());
  return text;
}

// `part` once for each number from 1 to `count`, which takes the place of its '%'.
std::string numbered(std::size_t count, const std::string& part) {
  const std::size_t at = part.find('%');
  std::string text;
  for (std::size_t n = 1; n <= count; ++n) {
    text.append(part, 0, at).append(std::to_string(n)).append(part, at + 1);
  }
  return text;
}

class StatedLimits : public Served {
 protected:
  using Size = std::size_t;
  /// Each takes a size of one over the limit, and returns the refusal.
  using Probes = std::map<std::string, std::function<std::string(Size)>>;

  static void expect_named(const std::string& section, const Probes& probes) {
    const auto rows = stated_limits(section);
    EXPECT_EQ(rows.size(), probes.size());
    for (const auto& [what, limit] : rows) {
      SCOPED_TRACE(what);
      ASSERT_TRUE(probes.contains(what));
      EXPECT_THAT(probes.at(what)(limit.most + 1),
                  testing::ContainsRegex(" " + limit.figure + "[^0-9]"));
    }
  }

  std::string refusal(const Words& words, int status = 2) const {
    const Finished finished = evochart(words);
    EXPECT_EQ(finished.status, status) << finished.err;
    return finished.err;
  }
  std::string refusal(const std::string& command, const std::string& file, const std::string& text,
                      Words more = {}) const {
    write(file, text);
    more.insert(more.begin(), {command, file});
    return refusal(more);
  }
  std::string checked(const std::string& extension, const std::string& text) const {
    return refusal("check", "big." + extension, text);
  }
  std::string in_scxml(const std::string& inside) const {
    return checked("scxml", "<scxml xmlns='http://www.w3.org/2005/07/scxml'><state id='a'>" +
                                inside + "</state></scxml>");
  }
  std::string in_tmx(const std::string& inside) const {
    return checked(
        "tmx", "<map width='1024' height='1024' tilewidth='1' tileheight='1'>" + inside + "</map>");
  }
  std::string with_objects(const std::string& objects) const {
    return in_tmx("<objectgroup name='Collision'>" + objects + "</objectgroup>");
  }

  /// Both are Python: what to add to the declaration, and the answer while recording.
  std::string of_program(const std::string& declared, const std::string& recorded = "''") const {
    write("game.py", fmt::format(R"(import json, sys
input()
print(json.dumps(dict(protocol=1, activities=["a"], events=["e"]) | dict({})), flush=True)
for message in map(json.loads, sys.stdin):
    if message["type"] == "start":
        record, count = message["record"], len(message["seeds"])
    print({} if record else json.dumps(dict(episodes=[dict(score=0)] * count)), flush=True)
)",
                                 declared, recorded));
    write("game.toml", "[world]\nkind = 'external'\ncommand = ['python3', '-S', 'game.py']\n");
    return refusal({"check", "game.toml"}, 1);
  }

  std::string played(const std::string& body, Size length = 0) const {
    return exchange(
        fmt::format("POST {}api/play HTTP/1.1\r\n{}Content-Type: "
                    "application/json\r\nContent-Length: {}\r\n\r\n{}",
                    base(), own_host(), std::max(length, body.size()), body));
  }
  std::string intervened(Size count, const std::string& entry) const {
    return played(R"({"episode": 0, "text": "A:", "interventions": [)" +
                  times(count - 1, entry + ",") + entry + "]}");
  }
};

TEST_F(StatedLimits, EverySectionHasATest) {
  using testing::Key;
  EXPECT_THAT(stated_limits(""),
              testing::UnorderedElementsAre(Key("Files"), Key("Charts"), Key("Running a chart"),
                                            Key("Maps"), Key("Tiled"), Key("The search"),
                                            Key("A program as the world"), Key("The editor")));
}

TEST_F(StatedLimits, OfFiles) {
  Probes past;
  past["a file"] = [&](Size n) {
    write("big.chart", "");
    std::filesystem::resize_file(root() / "big.chart", n);
    return refusal({"check", "big.chart"});
  };
  past["lines in a file"] = [&](Size n) { return checked("chart", times(n, "\n")); };
  past["a config"] = [&](Size n) { return checked("toml", times(n, "#")); };
  past["dots in a config"] = [&](Size n) { return checked("toml", "#" + times(n, ".")); };
  past["a sequence table"] = [&](Size n) { return refusal("sequences", "t.csv", times(n, "a")); };
  past["rows of a sequence table"] = [&](Size n) {
    return refusal("sequences", "t.csv", times(n, "a,b\n"));
  };
  expect_named("Files", past);
}

TEST_F(StatedLimits, OfCharts) {
  const auto chart = [&](const std::string& lines) { return checked("chart", "A:\n" + lines); };
  Probes past;
  past["states"] = [&](Size n) { return chart(numbered(n - 1, " S%:\n")); };
  past["transitions"] = [&](Size n) { return chart(times(n, "- e >> A\n")); };
  past["names of one kind"] = [&](Size n) { return chart(numbered(n, "- entry / a%\n")); };
  past["senses"] = [&](Size n) { return chart(numbered(n, "- sense s%\n")); };
  past["named numbers"] = [&](Size n) { return chart(numbered(n, "- number n% = 0.5\n")); };
  past["size of a named number"] = [&](Size n) { return chart(fmt::format("- number n = {}", n)); };
  past["size of an argument"] = [&](Size n) { return chart(fmt::format("- do a(b = -{})", n)); };
  past["arguments of an activity"] = [&](Size n) {
    return chart("- do a(b = 0" + numbered(n - 1, ", b% = 0") + ")");
  };
  past["seconds in a tick"] = [&](Size n) { return chart(fmt::format("- tick {}s", n)); };
  past["ticks in a second"] = [&](Size n) { return chart(fmt::format("- tick 1/{}s", n)); };
  past["nesting of states"] = [&](Size n) {
    std::string lines;
    for (Size depth = 1; depth <= n; ++depth) lines += fmt::format("{0:{1}}S{1}:\n", "", depth);
    return chart(lines);
  };
  past["nesting of an expression"] = [&](Size n) { return chart("- e [" + times(n, "!") + "g]"); };
  past["nesting of branches"] = [&](Size n) {
    return in_scxml("<onentry>" + times(n, "<if cond='true'>") + times(n, "</if>") + "</onentry>");
  };
  past["sequences"] = [&](Size n) { return chart(numbered(n, "- sequence s% = a, b\n")); };
  past["events in a sequence"] = [&](Size n) {
    return chart("- sequence s = a" + times(n - 1, ", a"));
  };
  past["ticks of a delay"] = [&](Size n) { return chart(fmt::format("- after {} >> A", n)); };
  past["words and signs"] = [&](Size n) { return chart(times(n - 1, "a ")); };
  past["nesting of a chart's JSON"] = [&](Size n) { return checked("json", times(n, "[")); };
  past["SCXML tags and attributes"] = [&](Size n) { return checked("scxml", times(n, "<a/>")); };
  past["nesting of SCXML elements"] = [&](Size n) {
    return in_scxml(times(n - 1, "<a>") + times(n - 1, "</a>"));
  };
  past["SCXML expressions"] = [&](Size n) {
    return in_scxml("<transition cond='" + times(n, "g") + "'/>");
  };
  past["arrows into a Mermaid join"] = [&](Size n) {
    return checked("mmd", "stateDiagram-v2\nstate j <<join>>\nstate P {\n" +
                              numbered(n - 1, "S%\n--\n") + fmt::format("S{}\n}}\n", n) +
                              numbered(n, "S% --> j\n") + "j --> Z\n");
  };
  expect_named("Charts", past);
}

TEST_F(StatedLimits, OfRunningAChart) {
  Probes past;
  past["steps set off by one event"] = [&](Size n) {
    return refusal("trace", "a.chart", fmt::format("A:\n- var n = 0\n- [n < {}] / n = n + 1\n", n));
  };
  past["delayed sends waiting"] = [&](Size n) {
    return refusal("trace", "a.chart", "A:\n" + times(n, "- entry / send e after 5\n"));
  };
  past["length of a trace"] = [&](Size n) {
    const std::string chart = "A:\n B:\n - after 1 / a" + times(999, ", a") + " >> B\n";
    return refusal("trace", "a.chart", chart, {fmt::format("+{}", n / 1000)});
  };
  past["ticks of a trace with `when`"] = [&](Size n) {
    return refusal("trace", "a.chart", "A:\n- when false / a\n", {fmt::format("+{}", n)});
  };
  expect_named("Running a chart", past);
}

TEST_F(StatedLimits, OfMaps) {
  const auto trail = [&](const std::string& rows, Size steps) {
    write("trail.txt", rows);
    return checked("toml",
                   fmt::format("[world]\nkind = 'trail'\ntrail = 'trail.txt'\nsteps = {}", steps));
  };
  Probes past;
  past["cells of a map"] = [&](Size n) { return checked("txt", times(n, ".")); };
  past["cells of a run's maps"] = [&](Size n) {
    return checked("toml", fmt::format("[world]\nmaps = 'generate:rooms:512x512'\n"
                                       "generated_maps = {}",
                                       n / 512 / 512 + 1));
  };
  past["side of a trail"] = [&](Size n) { return trail("S" + times(n - 1, "#"), 1); };
  past["pellets times steps"] = [&](Size n) { return trail("S" + times(101, "#"), n / 101); };
  expect_named("Maps", past);
}

TEST_F(StatedLimits, OfTiled) {
  constexpr Size cells = Size{1024} * 1024;
  Probes past;
  past["layers"] = [&](Size n) { return in_tmx(times(n, "<objectgroup/>")); };
  past["nesting of properties"] = [&](Size n) {
    return with_objects("<object>" + times(n, "<properties><property name='a' type='class'>") +
                        times(n, "</property></properties>") + "</object>");
  };
  past["nesting of groups"] = [&](Size n) {
    return in_tmx(times(n, "<group>") + times(n, "</group>"));
  };
  past["cells of all layers"] = [&](Size n) {
    return in_tmx(
        times(n / cells, "<layer><data encoding='csv'>" + times(cells, "0,") + "</data></layer>") +
        "<layer width='1' height='1'/>");
  };
  past["objects, tilesets and described tiles"] = [&](Size n) {
    return with_objects(times(n, "<object/>"));
  };
  past["objects' corners and properties"] = [&](Size n) {
    return with_objects(times(n / 128 + 1, "<object width='1' height='1'><ellipse/></object>"));
  };
  past["wall shapes' corners and covered cells"] = [&](Size n) {
    return with_objects(fmt::format("<object><polyline points='0,0 {},0'/></object>", n - 1));
  };
  past["bytes of a name, type or path"] = [&](Size n) {
    return with_objects("<object name='" + times(n, "a") + "'/>");
  };
  past["XML tags and attributes"] = [&](Size n) { return checked("tmx", times(n, "<a/>")); };
  past["JSON values"] = [&](Size n) {
    return checked("tmj", R"({"layers": [0)" + times(n - 2, ",0") + "]}");
  };
  past["nesting of a map's JSON"] = [&](Size n) {
    return checked("tmj", R"({"layers": )" + times(n - 1, "["));
  };
  expect_named("Tiled", past);
}

TEST_F(StatedLimits, OfTheSearch) {
  const auto with = [&](const std::string& command, const std::string& flag,
                        const std::string& to) {
    return refusal({command, "small.toml", flag, to});
  };
  Probes past;
  past["population"] = [&](Size n) {
    return with("run", "--set", fmt::format("evolution.population={}", n));
  };
  past["population times episodes"] = [&](Size n) {
    return checked("toml",
                   fmt::format("evolution.population = 100\nscoring.episodes = {}", n / 100 + 1));
  };
  past["threads"] = [&](Size n) { return with("run", "--threads", std::to_string(n)); };
  past["seeds of an experiment"] = [&](Size n) {
    return with("experiment", "--seeds", fmt::format("1..{}", n));
  };
  past["rounds of a duel"] = [&](Size n) { return with("duel", "--rounds", std::to_string(n)); };
  past["groups of an experiment"] = [&](Size n) {
    return refusal({"experiment", "small.toml", "--seeds", "1", "--vary",
                    "scoring.episodes=0" + numbered(n - 1, ",%")});
  };
  past["combinations of `[vary]`"] = [&](Size n) {
    return with("run", "--set", "vary.world.ticks=999" + numbered(n - 1, ",%"));
  };
  past["size of a chart to explain"] = [&](Size n) {
    write("large.chart", "R:\n" + numbered(n - 1, " S%:\n"));
    return refusal({"explain", "large.chart"});
  };
  expect_named("The search", past);
}

TEST_F(StatedLimits, OfAProgram) {
  Probes past;
  past["an answer"] = [&](Size n) { return of_program("", fmt::format("' ' * {}", n)); };
  past["the answers of a recorded episode"] = [&](Size n) {
    return of_program("", fmt::format("json.dumps(dict(episodes=[dict()])).ljust({})", n / 16 + 1));
  };
  past["entries in a declared list"] = [&](Size n) {
    return of_program(fmt::format("guards=['g%d' % n for n in range({})]", n));
  };
  past["bytes of a declared name"] = [&](Size n) {
    return of_program(fmt::format("guards=['g' * {}]", n));
  };
  past["bytes of any other text"] = [&](Size n) {
    return of_program(fmt::format("description='a' * {}", n));
  };
  past["rows of a grid"] = [&](Size n) {
    return of_program("", fmt::format("json.dumps(dict(episodes=[dict(grid=['.'] * {})]))", n));
  };
  past["agents in a report"] = [&](Size n) { return of_program(fmt::format("agents={}", n)); };
  past["roles"] = [&](Size n) { return of_program(fmt::format("roles=[dict()] * {}", n)); };
  past["a scale"] = [&](Size n) { return of_program(fmt::format("score_scale={}", n)); };
  expect_named("A program as the world", past);
}

TEST_F(StatedLimits, OfTheEditor) {
  serve({"edit", "a.chart", "--config", "small.toml", "--no-open"});
  Probes past;
  past["a request"] = [&](Size n) { return played("", n); };
  past["nesting of a request"] = [&](Size n) { return played(times(n, "[") + "0"); };
  past["interventions in an episode"] = [&](Size n) {
    return intervened(n, R"({"tick": 0, "order": "wait"})");
  };
  past["live edits in an episode"] = [&](Size n) {
    return intervened(n, R"({"tick": 0, "text": "A:"})");
  };
  expect_named("The editor", past);
}

// The sanitizers reserve terabytes.
#ifndef EVOCHART_SANITIZED
TEST_F(StatedLimits, UnderAMemoryCapARunFitsOrSaysThatItDoesNot) {
  const auto capped = [&](const std::string& kilobytes, const Words& words) {
    return Child(root(), words, {}, {"sh", "-c", "ulimit -v " + kilobytes + R"(; exec "$0" "$@")"})
        .wait();
  };
  const Finished run = capped("1000000", {"run", "small.toml", "--threads", "256"});
  EXPECT_EQ(run.status, 0) << run.err;
  const Finished starved = capped("110000", {"check", "/dev/zero"});
  EXPECT_EQ(starved.status, 1);
  EXPECT_THAT(starved.err, testing::HasSubstr("out of memory"));
}
#endif

}  // namespace
}  // namespace evochart::app
