#include "app/view/report.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/program_name.hpp"
#include "app/text.hpp"
#include "app/view/documents.hpp"
#include "app/view/embed.hpp"
#include "evolve/workers.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

// The bytes that a run's report may take, the page included: 300 generations get the least.
constexpr std::size_t bytes_a_generation = 16'000;
constexpr std::size_t least_report_bytes = 4'800'000;
constexpr std::size_t most_report_bytes = 28'000'000;

// A run earns one of each for so many episodes, which take far longer to play than it does to make.
constexpr std::uint64_t episodes_a_chart = 2'000;
constexpr std::uint64_t episodes_a_playable_chart = 150'000;
// Below this a run is over so soon that even a handful of recordings would show in its time.
constexpr std::uint64_t episodes_of_a_brief_run = 200'000;

// A chart's replays and exports.
struct Playable {
  std::string key;
  std::string elements;
  /// Why it has none.
  std::string failure;
};

// Embeds the documents of one run, and notes in its view what was left out.
class RunPacker {
 public:
  RunPacker(std::span<RunView> runs, std::size_t place, evolve::Workers& workers,
            const evolve::Resources& resources)
      : runs_(runs), run_(runs[place]), place_(place), workers_(workers), resources_(resources) {}

  std::string pack() {
    if (std::exchange(run_.live, false)) {
      run_.notices.emplace_back("The run was still going when this file was written.");
    }
    std::size_t room =
        std::clamp(run_.history.size() * bytes_a_generation, least_report_bytes, most_report_bytes);
    const auto spend = [&room](std::size_t bytes) { room -= std::min(room, bytes); };
    spend(std::min(web::viewer_page().size() + index_bytes(), room * 3 / 4));
    const std::string charts = pack_charts(room * 3 / 4);
    spend(charts.size());
    return run_.setup ? charts + pack_playable(room) : charts + pack_kept();
  }

 private:
  // An upper estimate: three scores a generation, a sentence or two an ancestor, and a chart a
  // cell.
  std::size_t index_bytes() const {
    return 20'000 + run_.history.size() * 50 + run_.ancestry.size() * 100 +
           (run_.roster ? run_.roster->holders.size() * 1000 : 0);
  }

  std::string element(std::string_view kind, std::string_view name) const {
    if (resources_.interrupt != nullptr && *resources_.interrupt) throw evolve::Interrupted();
    const std::string path = fmt::format("{}/{}/{}", place_, kind, name);
    const std::optional<std::string> document = document_at(runs_, path);
    return document ? embedded(path, *document) : "";
  }

  std::string pack_charts(std::size_t room) {
    std::string elements;
    while (true) {
      std::vector<std::string> pages(chart_pages(run_));
      workers_.for_each(pages.size(), [&](std::size_t page) {
        pages[page] = element("charts", std::to_string(page));
      });
      elements = fmt::to_string(fmt::join(pages, ""));
      if (elements.size() <= room || run_.changes.size() <= 2) break;
      const std::size_t kept = run_.changes.size() * room / elements.size() * 3 / 4;
      run_.changes = evenly(run_.changes, std::max<std::size_t>(kept, 2));
      run_.charts_thinned = true;
    }
    if (run_.charts_thinned) {
      run_.notices.push_back(fmt::format(
          "Charts are thinned to {}, evenly spaced: the generations between them show the one "
          "before. `{} view` on the run's folder has them all.",
          run_.changes.size(), program_name()));
    }
    return elements;
  }

  // They were made for the run's own report, and so are few enough.
  std::string pack_kept() const {
    std::string elements;
    for (const std::string& key : run_.playable.value_or(std::vector<std::string>{})) {
      elements += element("plays", key) + element("exports", key);
    }
    return elements;
  }

  void fill(std::vector<Playable>& charts) {
    workers_.for_each(charts.size(), [&](std::size_t at) {
      Playable& chart = charts[at];
      try {
        chart.elements = element("plays", chart.key) + element("exports", chart.key);
      } catch (const InputError& error) {
        chart.failure = error.message();
      }
    });
  }

  static std::size_t bytes_of(const std::vector<Playable>& charts) {
    std::size_t bytes = 0;
    for (const Playable& chart : charts) bytes += chart.elements.size();
    return bytes;
  }

  static std::vector<Playable> spaced_out(std::vector<Playable> charts, std::size_t count) {
    std::vector<std::uint32_t> places(charts.size());
    std::iota(places.begin(), places.end(), 0U);
    std::vector<Playable> fewer;
    for (const std::uint32_t at : evenly(places, count)) fewer.push_back(std::move(charts[at]));
    return fewer;
  }

  // Fills as many of `wanted` as fit. `most` is a guess, so that few are made only to be dropped.
  std::vector<Playable> fitting(std::vector<Playable> wanted, std::size_t most, std::size_t room) {
    std::vector<Playable> charts = spaced_out(std::move(wanted), most);
    fill(charts);
    for (std::size_t bytes = bytes_of(charts); bytes > room; bytes = bytes_of(charts)) {
      const std::size_t count = charts.size() * room / bytes;
      charts = spaced_out(std::move(charts), count);
    }
    return charts;
  }

  // Returns whether any were left out.
  bool add_cells(std::vector<Playable>& charts, std::size_t room, std::size_t typical) {
    if (!run_.roster) return false;
    std::vector<Playable> cells;
    for (const Holder& holder : run_.roster->holders) cells.push_back({cell_key(holder.cell)});
    const std::size_t filled = cells.size();
    room -= std::min(room, bytes_of(charts));
    cells = fitting(std::move(cells), 2 * room / typical, room);
    const bool thinned = cells.size() < filled;
    if (thinned) {
      run_.notices.push_back(
          fmt::format("The roster's replays and exports are thinned to {} of {}.", cells.size(),
                      counted(filled, "cell")));
    }
    std::ranges::move(cells, std::back_inserter(charts));
    return thinned;
  }

  std::string pack_playable(std::size_t room) {
    std::vector<Playable> charts;
    charts.reserve(run_.contenders.size());
    for (const ShownContender& contender : run_.contenders) charts.push_back({contender.role});
    if (charts.empty()) return {};
    fill(charts);
    const std::size_t typical = std::max<std::size_t>(charts.front().elements.size(), 10'000);
    const bool cells_thinned = add_cells(charts, room, typical);
    room -= std::min(room, bytes_of(charts));
    std::vector<Playable> bests;
    bests.reserve(run_.changes.size());
    for (const std::uint32_t change : run_.changes) bests.push_back({generation_key(change)});
    bests = fitting(std::move(bests), std::min(run_.effort.playable, room / typical), room);
    const bool thinned = bests.size() < run_.changes.size();
    if (thinned) {
      run_.notices.push_back(fmt::format(
          "Replays and exports are thinned to the champion, the baselines and {} of {}, evenly "
          "spaced. `{} {}` on the run's folder has them all.",
          bests.size(), counted(run_.changes.size(), "best chart"), program_name(),
          run_.kept_plays ? "replay --trust" : "view"));
    }
    std::ranges::move(bests, std::back_inserter(charts));

    std::string elements;
    std::vector<std::string> keys;
    for (const Playable& chart : charts) {
      elements += chart.elements;
      if (!chart.elements.empty()) keys.push_back(chart.key);
    }
    const auto failed = std::ranges::find(charts, "", &Playable::elements);
    if (failed != charts.end()) {
      run_.notices.push_back(fmt::format("{} cannot be replayed. The first is {}: {}",
                                         counted(charts.size() - keys.size(), "chart"), failed->key,
                                         failed->failure));
    }
    if (thinned || cells_thinned || failed != charts.end()) run_.playable = std::move(keys);
    return elements;
  }

  std::span<const RunView> runs_;
  RunView& run_;
  std::size_t place_;
  evolve::Workers& workers_;
  const evolve::Resources& resources_;
};

}  // namespace

Effort effort_after(std::uint64_t episodes_played) {
  const bool brief = episodes_played < episodes_of_a_brief_run;
  return {.charts = 32 + episodes_played / episodes_a_chart,
          .playable = 2 + episodes_played / episodes_a_playable_chart,
          .counted = brief ? 4U : 16U,
          .replayed = brief ? 2U : 4U};
}

std::string report_page(std::vector<RunView> runs, const evolve::Resources& resources) {
  evolve::Workers workers(resources.threads);
  std::string elements;
  for (std::size_t place = 0; place < runs.size(); ++place) {
    elements += RunPacker(runs, place, workers, resources).pack();
  }
  // The index is made last, as packing notes in it what was left out.
  elements.insert(0, embedded("index", document_at(runs, "index").value_or("")));
  return page_with(web::viewer_page(), elements);
}

}  // namespace evochart::app
