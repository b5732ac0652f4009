// Plays steps on generated headers and prints what happened as JSON. The tests compile it as
// C++17 beside the headers, so it includes nothing of ours.
#pragma once

#include <array>
#include <bitset>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace driver {

/// Gives a sense a value, sends an event, or else waits for `ticks` or for `value` seconds.
struct Step {
  std::string_view event;
  std::uint64_t ticks;
  int sense;
  double value;
};

/// Guards that answer differently each time, so that asking in another order changes the story.
struct Coin {
  std::uint64_t seed = 1;

  bool toss() {
    seed = seed * 6364136223846793005U + 1442695040888963407U;
    return (seed >> 63) != 0;
  }
};

/// Each guard answers with another of the types that an `if` can test.
template <int Id>
auto loose(bool answer) {
  struct Handle {
    bool valid;
    explicit operator bool() const { return valid; }
  };
  if constexpr (Id % 5 == 1) {
    return answer ? 500 : 0;
  } else if constexpr (Id % 5 == 2) {
    return answer ? 0.5 : 0.0;
  } else if constexpr (Id % 5 == 3) {
    return answer ? "yes" : nullptr;
  } else if constexpr (Id % 5 == 4) {
    return Handle{answer};
  } else {
    return answer;
  }
}

inline constexpr int coin_rounds = 6;

class Log {
 public:
  enum Field : std::uint8_t { active, exited, entered, actions, activities, variables };

  bool tossing = false;
  std::string story;
  std::array<double, 16> senses{};

  bool guard(int id, bool fixed) {
    story += "g" + std::to_string(id) + " ";
    return tossing ? coin_.toss() : fixed;
  }
  void add(Field field, std::string_view name) {
    std::string& list = fields_[field];
    list += list.empty() ? "\"" : ",\"";
    for (const char c : name) {
      std::array<char, 8> text = {c};
      if (static_cast<unsigned char>(c) < ' ' || c == '"' || c == '\\') {
        std::snprintf(text.data(), text.size(), "\\u%04x", static_cast<unsigned char>(c));
      }
      list += text.data();
    }
    list += '"';
  }
  void action(int id, std::string_view name) {
    story += "a" + std::to_string(id) + " ";
    add(actions, name);
  }
  void argument(std::optional<double> value) {
    std::int64_t bits = 0;
    if (value) std::memcpy(&bits, &*value, sizeof bits);
    story += (value ? "p" : "n") + std::to_string(bits) + " ";
  }
  void activity(int id, std::string_view name) {
    story += "d" + std::to_string(id) + " ";
    add(activities, name);
  }
  void tell(Field field, int id, std::string_view name) {
    story += (field == entered ? "+" : "-") + std::to_string(id) + " ";
    add(field, name);
  }
  void variable(std::int64_t value) { add(variables, std::to_string(value)); }

  void print_entry(const char* before) {
    std::printf(R"(%s{"active":[%s],"exited":[%s],"entered":[%s],"actions":[%s],"activities":[%s],)"
                R"("variables":[%s]})",
                before, fields_[active].c_str(), fields_[exited].c_str(), fields_[entered].c_str(),
                fields_[actions].c_str(), fields_[activities].c_str(), fields_[variables].c_str());
    fields_ = {};
  }

 private:
  Coin coin_;
  std::array<std::string, 6> fields_;
};

/// What playing needs of one chart's machine.
struct Player : Log {
  virtual ~Player() = default;
  virtual bool start() = 0;
  /// Goes on in a new machine, restored from a copy of the last.
  virtual bool take(const Step& step) = 0;
  /// Returns the tick.
  virtual std::uint64_t act() = 0;
  virtual void describe() = 0;

  bool follow(const Step& step) {
    if (step.sense >= 0) {
      senses.at(static_cast<std::size_t>(step.sense)) = step.value;
      return true;
    }
    const bool ended = take(step);
    if (!tossing) return ended;
    const std::uint64_t now = act();
    story += "t" + std::to_string(now) + " ";
    return ended;
  }
};

/// Prints one line: the trace with fixed guards, and the story with tossed ones.
inline void play(Player&& player, std::initializer_list<Step> steps) {
  player.start();
  player.describe();
  player.print_entry(R"({"trace":[)");
  for (const Step& step : steps) {
    player.follow(step);
    player.describe();
    player.print_entry(",");
  }
  player.tossing = true;
  player.story.clear();
  player.senses = {};
  bool ended = player.start();
  for (int round = 0; round < coin_rounds; ++round) {
    for (const Step& step : steps) ended = ended && player.follow(step);
  }
  std::printf("],\"story\":\"%s\"}\n", ended ? player.story.c_str() : "loop");
}

}  // namespace driver
