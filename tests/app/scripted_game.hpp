// A workspace that also holds game.toml, a small external world whose rules the tests can alter.
#pragma once

#include "tests/app/workspace.hpp"

namespace evochart::app {

// Each of four ticks names a side, and doing that side earns a quarter of `gain`.
inline constexpr const char* scripted_game = R"(import json, os, sys, time
given = json.loads(input())["parameters"]
sides = given.get("sides", ["a", "b", "c"])
gain = given.get("gain", 1)
def say(message): print(json.dumps(message), flush=True)
say({"protocol": 1, "events": ["go_a", "go_b"], "activities": sides, "longest_timer": 0,
     "metrics": given.get("metrics", ["right"]), "description": json.dumps(given),
     "score_scale": given.get("scale", 1000)})
for line in sys.stdin:
    message = json.loads(line)
    if message["type"] == "start":
        games, tick = [{"seed": seed // 3, "right": 0} for seed in message["seeds"]], 0
        if os.path.exists("slow"):
            os.remove("slow")
            time.sleep(600)
    else:
        for game, orders in zip(games, message["episodes"]):
            game["right"] += orders["activities"][0] == "ab"[game["seed"] >> tick & 1]
        tick += 1
    say({"episodes": [{"events": ["go_" + "ab"[game["seed"] >> tick & 1]]} if tick < 4 else
                      {"score": game["right"] / 4 * gain + float(given.get("offset", 0)),
                       "metrics": {name: game["right"] / 4 if name == "right" else 7
                                   for name in given.get("metrics", ["right"])}}
                      for game in games]})
)";

class GameWorkspace : public Workspace {
 protected:
  GameWorkspace() {
    write("game.py", scripted_game);
    write("game.toml", R"(
world = { kind = "external", command = ["python3", "-S", "game.py"] }
evolution = { population = 12, generations = 6 }
scoring = { episodes = 8, validation_episodes = 8, test_episodes = 16 }
)");
  }

  static Words run_game_words(const std::string& folder, const Words& more = {}) {
    Words words = {"run", "game.toml", "--threads", "1", "--out", folder};
    words.insert(words.end(), more.begin(), more.end());
    return words;
  }

  void edit(const std::string& file, const std::string& old_text,
            const std::string& new_text) const {
    std::string text = read(file);
    write(file, text.replace(text.find(old_text), old_text.size(), new_text));
  }
};

}  // namespace evochart::app
