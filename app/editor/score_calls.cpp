// `score`: a chart beside an earlier version and the baselines, on the same validation episodes.
// A call plays for a moment and answers with what it has, so a slow world holds nothing up.
#include <algorithm>
#include <array>
#include <chrono>
#include <deque>
#include <future>
#include <mutex>

#include <nlohmann/json.hpp>

#include "app/editor/calls.hpp"
#include "app/editor/request.hpp"
#include "app/results/assessment.hpp"
#include "app/view/documents.hpp"
#include "evolve/results/baselines.hpp"
#include "evolve/scoring/episode_log.hpp"

namespace evochart::app {
namespace {

class Scoreboard {
 public:
  explicit Scoreboard(const EditorContext& context)
      : context_(context),
        setup_(*context.setup),
        episodes_(std::min(setup_.options.validation_episodes, most_episodes)) {}
  Scoreboard(const Scoreboard&) = delete;
  Scoreboard& operator=(const Scoreboard&) = delete;
  ~Scoreboard() { closing_ = true; }

  void score(const std::string& text, const std::vector<std::string>& earlier,
             hsm::JsonWriter& json) {
    const std::scoped_lock lock(mutex_);
    const Clock::time_point until = Clock::now() + moment;
    const Row chart{"chart", "this chart", kept(fresh_episode_log(chart_to_play(text, setup_)))};
    std::optional<std::size_t> last;
    std::optional<std::string> last_trouble;
    std::vector<Row> rows = {chart};
    try {
      for (std::size_t at = 0; at < std::min(earlier.size(), most_kept) && !last; ++at) {
        const auto log = fresh_episode_log(chart_to_play(earlier[at], setup_));
        if (log->signature() == chart.log->signature()) continue;
        rows.push_back({"last", "earlier version", kept(log)});
        last = at;
      }
    } catch (const InputError& error) {
      last_trouble = error.what();
    }
    const std::uint32_t played = play(rows, until, last_trouble);
    // Not before, so that in a slow world the first figures need not share the processors.
    if (!baselines_.valid()) {
      baselines_ = std::async(std::launch::async, [this] { return play_baselines(); });
    }
    const bool settled = baselines_.wait_until(until) == std::future_status::ready;
    const std::optional<std::string> trouble = settled ? add_baselines(rows) : std::nullopt;

    json.open('{');
    json.members("done", settled && played == episodes_, "episodes", episodes_, "last", last,
                 "exact", setup_.world->deterministic(), "objective",
                 !setup_.options.objective.values_mean_score(), "worst",
                 setup_.options.objective.judges_worst, "trouble", trouble);
    json.members("last_trouble", last_trouble, "size_penalty",
                 setup_.options.adapting.size_penalty ? std::nullopt
                                                      : std::optional(setup_.options.size_penalty));
    write_terms(json);
    json.list("rows", rows, [&](const Row& row) { write_row(json, row, *chart.log, played); });
    json.close('}');
  }

 private:
  using Clock = std::chrono::steady_clock;

  struct Row {
    std::string role;
    std::string label;
    std::shared_ptr<evolve::EpisodeLog> log;
  };

  static constexpr std::uint32_t most_episodes = 16'384;
  // The baselines get what a run of this length would allow them.
  static constexpr std::uint64_t usual_run_ticks = 30'000'000;
  static constexpr std::size_t most_kept = 16;
  static constexpr std::chrono::milliseconds moment{200};

  std::shared_ptr<evolve::EpisodeLog> fresh_episode_log(const hsm::Chart& chart) const {
    return std::make_shared<evolve::EpisodeLog>(chart, *setup_.world, setup_.options);
  }

  // The same, or one of a chart that behaves alike and has played already.
  std::shared_ptr<evolve::EpisodeLog> kept(std::shared_ptr<evolve::EpisodeLog> log) {
    const auto known = std::ranges::find(kept_, log->signature(), &evolve::EpisodeLog::signature);
    if (known != kept_.end()) {
      // One that has played nothing may loop, and its error would give the old names of states.
      if ((*known)->played() > 0) log = *known;
      kept_.erase(known);
    }
    kept_.push_front(log);
    if (kept_.size() > most_kept) kept_.pop_back();
    return log;
  }

  // Returns how many episodes all have played. The steps double, to suit a world of any speed.
  // An earlier version that cannot be played loses its row, and `trouble` says why.
  std::uint32_t play(std::vector<Row>& rows, Clock::time_point until,
                     std::optional<std::string>& trouble) const {
    evolve::Scorer scorer(*setup_.world, setup_.options.engine,
                          {context_.resources.threads, context_.resources.interrupt});
    std::uint32_t played = episodes_;
    for (const Row& row : rows) played = std::min(played, row.log->played());
    auto step = static_cast<std::uint32_t>(scorer.workers().threads());
    do {
      played = std::min(played + step, episodes_);
      step *= 2;
      rows.front().log->play_up_to(played, scorer);
      try {
        rows.back().log->play_up_to(played, scorer);
      } catch (const std::runtime_error& error) {
        trouble = error.what();
        rows.pop_back();
      }
    } while (played < episodes_ && Clock::now() < until);
    return played;
  }

  std::vector<Row> play_baselines() const {
    const evolve::Resources resources{context_.resources.threads, &closing_};
    evolve::Options options = setup_.options;
    options.validation_episodes = episodes_;
    options.training_ticks = options.stop.steps > 0 ? options.stop.steps : usual_run_ticks;
    std::vector<Row> rows;
    for (const auto& [role, chart] : evolve::baselines(*setup_.world, options, resources)) {
      evolve::Scorer scorer(*setup_.world, options.engine, resources);
      rows.push_back({role, role_label(role), fresh_episode_log(chart)});
      rows.back().log->play_up_to(episodes_, scorer);
    }
    return rows;
  }

  // Returns why there are none, if so. The next call then tries again.
  std::optional<std::string> add_baselines(std::vector<Row>& rows) {
    try {
      std::ranges::copy(baselines_.get(), std::back_inserter(rows));
      return std::nullopt;
    } catch (const std::exception& error) {
      std::string why = error.what();
      baselines_ = {};
      return why;
    }
  }

  void write_terms(hsm::JsonWriter& json) const {
    const sim::Texts names = evolve::measure_names(setup_.world->palette());
    json.list("terms", setup_.options.objective.terms, [&](const evolve::Objective::Term& term) {
      json.object("measure", names[term.measure], "weight", term.weight, "target", term.target);
    });
  }

  static void write_row(hsm::JsonWriter& json, const Row& row, const evolve::EpisodeLog& chart,
                        std::uint32_t episodes) {
    constexpr std::array<std::string_view, 4> verdicts = {"better", "worse", "same", "unclear"};
    const evolve::Comparison comparison = chart.against(*row.log, episodes);
    json.object(
        "role", row.role, "label", row.label, "result",
        [&] { write_assessment(json, row.log->assessment(episodes)); }, "gain",
        comparison.gain.value, "margin", comparison.gain.margin, "verdict",
        verdicts.at(static_cast<std::size_t>(comparison.verdict)), "by_limits",
        comparison.by_limits);
  }

  const EditorContext& context_;
  const Setup& setup_;
  std::uint32_t episodes_;
  std::mutex mutex_;
  std::deque<std::shared_ptr<evolve::EpisodeLog>> kept_;  // the last used first
  std::atomic<bool> closing_ = false;
  // Last, since its end waits for a thread that uses the others.
  std::shared_future<std::vector<Row>> baselines_;
};

}  // namespace

void add_score_calls(Calls& calls, const EditorContext& context) {
  calls["score"] = [board = std::make_shared<Scoreboard>(context)](const Json& request,
                                                                   hsm::JsonWriter& answer) {
    board->score(request.at("text"), request.at("earlier").get<std::vector<std::string>>(), answer);
  };
}

}  // namespace evochart::app
