// An external world that is built for both Linux and Windows. A walker should go ahead until it
// reaches the goal, and then rest. It reads its rules from files, and its arguments ask for
// trouble.
#include <chrono>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <set>
#include <thread>

#include <nlohmann/json.hpp>

namespace {

using nlohmann::json;

struct Walk {
  int place = 0;
  int ticks = 0;
};

int number_in(const char* file) {
  int number = 0;
  if (std::ifstream(file) >> number) return number;
  std::cerr << "cannot read " << file << '\n';
  std::exit(3);
}

json step(std::vector<Walk>& walks, const json& orders, int goal, int ticks) {
  json reports = json::array();
  for (std::size_t at = 0; at < walks.size(); ++at) {
    Walk& walk = walks[at];
    walk.place += orders[at]["activities"][0] == "walk" ? 1 : 0;
    const double score = 1.0 / (1 + std::abs(walk.place - goal));
    reports.push_back(++walk.ticks == ticks ? json{{"score", score}}
                                            : json{{"senses", {{"place", walk.place}}}});
  }
  if (walks.front().ticks == ticks) walks.clear();
  return reports;
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  const std::set<std::string> asked(arguments.begin(), arguments.end());
  const auto hang = [] { std::this_thread::sleep_for(std::chrono::minutes(10)); };
  if (asked.contains("idle")) {
    std::ofstream("idling") << "yes";
    hang();
  }
  if (asked.contains("spawn")) {
    std::thread([command = '"' + std::string(argv[0]) + "\" idle"] {
      return std::system(command.c_str());
    }).detach();
    while (!std::ifstream("idling")) std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  const int goal = number_in("goal.txt");
  const int ticks = number_in("assets/ticks.txt");
  std::vector<Walk> walks;
  for (std::string line; std::getline(std::cin, line);) {
    const json message = json::parse(line);
    json answer;
    if (message["type"] == "hello") {
      answer = {{"protocol", 1},
                {"activities", {"rest", "walk"}},
                {"senses", {{{"name", "place"}, {"low", 0}, {"high", 20}, {"whole", true}}}},
                {"description", json(arguments).dump() + " " +
                                    std::to_string(message["parameters"].dump().size())}};
    } else if (message["type"] == "start") {
      if (asked.contains("hang")) hang();
      if (asked.contains("crash")) std::_Exit(static_cast<int>(0xC0000005));
      walks.clear();
      for (const int seed : message["seeds"]) {
        walks.push_back({.place = seed % 4});
        answer["episodes"].push_back({{"senses", {{"place", walks.back().place}}}});
      }
    } else {
      answer["episodes"] = step(walks, message["episodes"], goal, ticks);
    }
    std::cout << answer << '\n' << std::flush;
  }
}
