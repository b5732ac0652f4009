#include "app/runs/progress.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/console.hpp"
#include "app/text.hpp"

namespace evochart::app {
namespace {

constexpr double seconds_between_bars = 0.1;
constexpr double seconds_between_lines = 2;
constexpr std::size_t narrowest_bar = 8;
constexpr std::size_t widest_bar = 40;

double seconds_left(const evolve::Progress& progress, const evolve::StoppingRules& stop,
                    double ticks_a_second) {
  const double to_go = std::max(0.0, stop.generations - (progress.latest.number + 1.0));
  double left = to_go * progress.seconds / std::max(progress.generations_made, 1U);
  if (stop.steps > 0 && ticks_a_second > 0) {
    left = std::min(left,
                    static_cast<double>(stop.steps - std::min(stop.steps, progress.latest.ticks)) /
                        ticks_a_second);
  }
  return stop.seconds > 0 ? std::clamp(stop.seconds - progress.seconds, 0.0, left) : left;
}

std::string rate_text(const evolve::Progress& progress) {
  const double rate =
      progress.seconds > 0 ? static_cast<double>(progress.episodes_played) / progress.seconds : 0;
  if (rate >= 1e6) return fmt::format("{:.1f}M", rate / 1e6);
  return rate >= 1e4 ? fmt::format("{:.0f}k", rate / 1e3) : fmt::format("{:.0f}", rate);
}

// The most useful first.
Row progress_figures(const evolve::Progress& progress, const evolve::StoppingRules& stop,
                     double ticks_a_second) {
  const std::string total = std::to_string(stop.generations);
  const bool endless = stop.generations == evolve::StoppingRules::endless;
  const std::uint32_t made = progress.latest.number + 1;
  Row figures = {
      endless ? std::to_string(made) : fmt::format("{:>{}}/{}", made, total.size(), total),
      fmt::format("best {:.3f}", progress.latest.best)};
  if (!endless || stop.seconds > 0 || ticks_a_second > 0)
    figures.push_back(
        fmt::format("{} left", clock_text(seconds_left(progress, stop, ticks_a_second))));
  if (stop.steps > 0)
    figures.push_back(rough_count(static_cast<double>(progress.latest.ticks)) + " ticks");
  figures.push_back(fmt::format("{} episodes/s", rate_text(progress)));
  return figures;
}

double share_done(const evolve::Progress& progress, const evolve::StoppingRules& stop) {
  const double of_generations = (progress.latest.number + 1.0) / std::max(stop.generations, 1U);
  const double of_time = stop.seconds > 0 ? progress.seconds / stop.seconds : 0;
  const double of_ticks =
      stop.steps > 0 ? static_cast<double>(progress.latest.ticks) / static_cast<double>(stop.steps)
                     : 0;
  return std::min(1.0, std::max({of_generations, of_time, of_ticks}));
}

}  // namespace

std::string progress_bar(const evolve::Progress& progress, const evolve::StoppingRules& stop,
                         std::size_t width, double ticks_a_second) {
  std::string figures;
  for (const std::string& figure : progress_figures(progress, stop, ticks_a_second)) {
    const std::string_view gap = figures.empty() ? "" : "  ";
    if (figures.size() + gap.size() + figure.size() > width) return figures;
    figures.append(gap).append(figure);
  }
  const std::size_t taken = figures.size() + std::string_view("[] ").size();
  if (taken + narrowest_bar > width) return figures;
  // In steps, so that the bar keeps its length while the figures' lengths vary.
  const std::size_t cells = std::min((width - taken) / narrowest_bar * narrowest_bar, widest_bar);
  const auto full =
      static_cast<std::size_t>(share_done(progress, stop) * static_cast<double>(cells));
  return fmt::format("[{}{}] {}", std::string(full, '#'), std::string(cells - full, '-'), figures);
}

ProgressDisplay::~ProgressDisplay() { show_status({}); }

void ProgressDisplay::update(const evolve::Progress& progress) {
  waiting_.start_over(fmt::format("best {:.3f} so far; scoring generation {}", progress.latest.best,
                                  progress.latest.number + 1));
  if (!first_) first_ = {progress.latest.ticks, progress.seconds};
  const double since = progress.seconds - first_->second;
  const double rate =
      since > 0 ? static_cast<double>(progress.latest.ticks - first_->first) / since : 0;
  const bool last = progress.latest.number + 1 >= stop_.generations ||
                    (stop_.steps > 0 && progress.latest.ticks >= stop_.steps);
  const auto is_due = [&](double pause) {
    return !shown_at_ || last || progress.seconds - *shown_at_ >= pause;
  };
  if (!is_due(seconds_between_bars)) return;
  const std::optional<std::size_t> width = status_width();
  if (!width && !is_due(seconds_between_lines)) return;
  shown_at_ = progress.seconds;
  // Some terminals wrap as soon as their last column is written.
  if (width) return show_status(progress_bar(progress, stop_, *width - 1, rate));
  log_info(fmt::format("generation {}", fmt::join(progress_figures(progress, stop_, rate), "  ")));
}

}  // namespace evochart::app
