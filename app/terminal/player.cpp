#include "app/terminal/player.hpp"

#include <algorithm>
#include <cstdio>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "evolve/results/assessment.hpp"
#include "platform/signals.hpp"
#include "platform/terminal.hpp"

namespace evochart::app {
namespace {

constexpr int last_frame_milliseconds = 1200;
constexpr int paused_milliseconds = 250;

// The alternate screen, without cursor or line wrapping.
class Screen {
 public:
  Screen() { std::fputs("\x1b[?1049h\x1b[?25l\x1b[?7l", stdout); }
  Screen(const Screen&) = delete;
  Screen& operator=(const Screen&) = delete;
  ~Screen() {
    std::fputs("\x1b[?7h\x1b[?25h\x1b[?1049l", stdout);
    std::fflush(stdout);
  }

  static Extent extent() {
    const auto size = platform::terminal_size(platform::Stream::output);
    return size && size->rows > 1 ? Extent{size->columns, size->rows} : Extent{80, 24};
  }
};

struct Playhead {
  std::size_t tick = 0;
  std::size_t last = 0;
  double speed = 0;
  bool paused = false;
  bool over = false;

  // The arrow keys' escapes end in C and D.
  void press(char key) {
    if (key == 'q') over = true;
    if (key == ' ') paused = !paused;
    if (key == '+' || key == '=') speed = std::min(speed * 2, 1000.0);
    if (key == '-') speed = std::max(speed / 2, 1.0);
    if (key == 'C') tick = std::min(tick + 1, last);
    if (key == 'D' && tick > 0) --tick;
    if (key == 'C' || key == 'D') paused = true;
  }

  int wait() const {
    if (paused) return paused_milliseconds;
    return tick == last ? last_frame_milliseconds : static_cast<int>(1000 / speed);
  }
};

}  // namespace

void play_in_terminal(const Replay& replay, double ticks_a_second) {
  const sim::Recording& recording = replay.recording;
  const std::atomic<bool>& interrupt = platform::watch_for_interrupt();
  const Paint paint = Paint::for_output();
  const platform::Keyboard keyboard;
  const Screen screen;
  Playhead head{.last = recording.frames.size() - 1, .speed = ticks_a_second};
  while (!head.over) {
    if (interrupt) throw evolve::Interrupted();
    const Extent room = Screen::extent();
    const auto lines = draw_scene(replay, head.tick, {room.columns, room.rows - 1}, paint);
    const std::string status =
        fmt::format("tick {}/{}{}  {}", head.tick, head.last, head.paused ? " (paused)" : "",
                    head.tick == head.last ? recording.outcome
                                           : "space pauses, arrows step, + - speed, q quits");
    print_painted(
        fmt::format("\x1b[H{}\x1b[K\n{}\x1b[J", fmt::join(lines, "\x1b[K\n"), paint(status, "1")));
    const std::string keys = keyboard.read(std::chrono::milliseconds(head.wait())).value_or("q");
    for (const char key : keys) head.press(key);
    if (!keys.empty() || head.paused) continue;
    head.over = head.tick++ == head.last;
  }
}

}  // namespace evochart::app
