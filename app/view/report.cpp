#include "app/view/report.hpp"

#include <algorithm>
#include <map>
#include <numeric>
#include <set>
#include <utility>

#include <fmt/format.h>

#include "app/text.hpp"
#include "app/view/best_charts.hpp"
#include "app/view/chart_json.hpp"
#include "app/view/documents.hpp"
#include "app/view/embed.hpp"
#include "app/view/stored_replays.hpp"
#include "evolve/scoring/workers.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

// The bytes that a run's report may take, the page included: 300 generations get the least.
constexpr std::size_t bytes_a_generation = 16'000;
constexpr std::size_t least_report_bytes = 4'800'000;
// Even the smallest charts take this much each, so no more are tried than could fit.
constexpr std::size_t least_bytes_a_chart = 100;

// A run earns one for so many episodes, which take far longer to play than it does to make.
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

// Embeds the documents of one run, most wanted first, and notes in its view what was left out.
class RunPacker {
 public:
  RunPacker(std::span<RunView> runs, std::size_t place, std::size_t most_bytes,
            evolve::Workers& workers, const evolve::Resources& resources)
      : runs_(runs),
        run_(runs[place]),
        place_(place),
        workers_(workers),
        resources_(resources),
        room_(std::min(std::max(run_.history.size() * bytes_a_generation, least_report_bytes),
                       most_bytes)) {}

  std::string pack() && {
    room_ -= std::min(web::viewer_page().size() + index_bytes(), room_ * 3 / 4);
    add(element("story"));
    add(element("explanations/champion"));
    if (run_.setup) {
      pack_contenders();
      pack_charts();
      pack_other_playable();
    } else {
      pack_kept();
      pack_charts();
    }
    return std::move(elements_);
  }

 private:
  // An upper estimate: three scores a generation, a sentence or two an ancestor, and a chart a
  // cell.
  std::size_t index_bytes() const {
    return 20'000 + run_.history.size() * 50 + run_.ancestry.size() * 100 +
           (run_.roster ? run_.roster->holders.size() * 1000 : 0);
  }

  void heed_interrupt() const {
    if (resources_.interrupt != nullptr && *resources_.interrupt) throw evolve::Interrupted();
  }

  std::string element(std::string_view name, const std::optional<std::string>& document) const {
    return document ? embedded(fmt::format("{}/{}", place_, name), *document) : "";
  }

  std::string element(std::string_view name) const {
    heed_interrupt();
    return element(name, document_at(runs_, fmt::format("{}/{}", place_, name)));
  }

  // Simplifying is costly, so the chart is made once for both.
  std::string playable_elements(const std::string& key) const {
    heed_interrupt();
    const std::optional<hsm::Chart> chart = chart_with_key(run_, key);
    if (!chart) return "";
    return element("plays/" + key, plays_of(run_, key, *chart)) +
           element("exports/" + key, exports_document(*chart));
  }

  void add(const std::string& elements) {
    elements_ += elements;
    room_ -= std::min(room_, elements.size());
  }

  void pack_charts() {
    for (std::size_t count = room_ / least_bytes_a_chart;;) {
      if (count < run_.changes.size()) {
        run_.held = evenly(run_.changes, std::max<std::size_t>(count, 2));
      }
      std::vector<std::string> pages(chart_pages(run_));
      workers_.for_each(pages.size(), [&](std::size_t page) {
        pages[page] = element(fmt::format("charts/{}", page));
      });
      std::string elements;
      for (const std::string& page : pages) elements += page;
      count = held_changes(run_).size();
      if (elements.size() <= room_ || count <= 2) {
        add(elements);
        break;
      }
      // Charts that lie further apart compress less well.
      count = count * room_ / elements.size() * 9 / 10;
    }
    if (run_.held) {
      run_.notices.push_back(fmt::format("This file has room for {} of {}.", run_.held->size(),
                                         counted(run_.changes.size(), "best chart")));
    }
  }

  // The replays were made for the run's own report, and so are few enough.
  void pack_kept() {
    std::set<std::string> keys;
    if (run_.playable) keys.insert(run_.playable->begin(), run_.playable->end());
    for (const ShownContender& contender : run_.contenders) keys.insert(contender.role);
    for (const std::string& key : keys) add(playable_elements(key));
  }

  void fill(std::vector<Playable>& charts) {
    workers_.for_each(charts.size(), [&](std::size_t at) {
      Playable& chart = charts[at];
      try {
        if (!packed_.contains(chart.key)) chart.elements = playable_elements(chart.key);
      } catch (const InputError& error) {
        chart.failure = error.message();
      }
    });
  }

  void add(const std::vector<Playable>& charts) {
    for (const Playable& chart : charts) {
      if (chart.failure.empty()) {
        add(chart.elements);
        packed_.insert(chart.key);
      } else {
        failures_.emplace(chart.key, chart.failure);
      }
    }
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

  // Adds as many of `wanted` as fit, and returns how many. `most` is a guess, so that few are made
  // only to be dropped.
  std::size_t add_fitting(std::vector<Playable> wanted, std::size_t most) {
    std::vector<Playable> charts = spaced_out(std::move(wanted), most);
    fill(charts);
    for (std::size_t bytes = bytes_of(charts); bytes > room_; bytes = bytes_of(charts)) {
      const std::size_t count = charts.size() * room_ / bytes;
      charts = spaced_out(std::move(charts), count);
    }
    add(charts);
    return charts.size();
  }

  void pack_contenders() {
    std::vector<Playable> charts;
    charts.reserve(run_.contenders.size());
    for (const ShownContender& contender : run_.contenders) charts.push_back({contender.role});
    fill(charts);
    add(charts);
    if (!charts.empty()) typical_bytes_ = std::max(typical_bytes_, charts.front().elements.size());
  }

  // Returns whether any were left out.
  bool pack_cells() {
    if (!run_.roster) return false;
    std::vector<Playable> cells;
    for (const evolve::Holder& holder : run_.roster->holders)
      cells.push_back({cell_key(holder.cell)});
    const std::size_t added = add_fitting(cells, 2 * room_ / typical_bytes_);
    if (added == cells.size()) return false;
    run_.notices.push_back(fmt::format("The roster's replays and exports are thinned to {} of {}.",
                                       added, counted(cells.size(), "cell")));
    return true;
  }

  std::size_t add_bests(std::span<const std::uint32_t> generations,
                        std::string (*key_of)(std::uint32_t), std::size_t most) {
    std::vector<Playable> bests;
    for (const std::uint32_t generation : generations) bests.push_back({key_of(generation)});
    return add_fitting(std::move(bests), std::min(most, room_ / typical_bytes_));
  }

  // Returns whether any were left out. Both forms of a chart play alike, so one of each comes
  // first.
  bool pack_bests() {
    const std::vector<std::uint32_t>& held = held_changes(run_);
    add_bests(run_.story, simplified_key, run_.story.size());
    const std::size_t added = add_bests(held, simplified_key, run_.effort.playable);
    if (added == run_.changes.size()) {
      return add_bests(held, evolved_key, run_.effort.playable - added) < added;
    }
    const auto is_packed = [&](std::uint32_t one) { return packed_.contains(simplified_key(one)); };
    const auto packed = static_cast<std::size_t>(std::ranges::count_if(held, is_packed));
    if (packed < run_.changes.size()) {
      run_.notices.push_back(fmt::format("Replays and exports are thinned to {} of {}.", packed,
                                         counted(run_.changes.size(), "best chart")));
    }
    return true;
  }

  void pack_other_playable() {
    const bool cells_thinned = pack_cells();
    const bool bests_thinned = pack_bests();
    if (!failures_.empty()) {
      run_.notices.push_back(fmt::format("{} cannot be replayed. One is {}: {}",
                                         counted(failures_.size(), "chart"),
                                         failures_.begin()->first, failures_.begin()->second));
    }
    if (cells_thinned || bests_thinned || !failures_.empty()) {
      run_.playable.emplace(packed_.begin(), packed_.end());
    }
  }

  std::span<const RunView> runs_;
  RunView& run_;
  std::size_t place_;
  evolve::Workers& workers_;
  const evolve::Resources& resources_;
  std::size_t room_;
  /// Of one key's replays and exports.
  std::size_t typical_bytes_ = 10'000;
  std::string elements_;
  /// The keys whose replays and exports are in `elements_`.
  std::set<std::string> packed_;
  std::map<std::string, std::string> failures_;
};

// For the report that a run leaves, which must cost little beside the search itself.
Effort effort_after(std::uint64_t episodes_played) {
  return {.playable = 2 + episodes_played / episodes_a_playable_chart,
          .counted = episodes_played < episodes_of_a_brief_run ? 4U : 16U,
          .replayed = 4};
}

}  // namespace

std::string report_page(std::vector<RunView> runs, const evolve::Resources& resources,
                        std::size_t most_bytes) {
  evolve::Workers workers(resources.threads);
  std::string elements;
  for (std::size_t place = 0; place < runs.size(); ++place) {
    elements += RunPacker(runs, place, most_bytes, workers, resources).pack();
  }
  // The index is made last, as packing notes in it what was left out.
  elements.insert(0, embedded("index", document_at(runs, "index").value_or("")));
  return page_with(web::viewer_page(), elements);
}

void write_report(evolve::RunParts& run) {
  const evolve::Generation last = run.file.generation(run.file.generations() - 1);
  const std::uint64_t each = last.episodes > 0 ? last.episodes : run.setup->options.episodes;
  const RunView view =
      view_of_finished_run(run.file, run.setup, effort_after(last.evaluations * each));
  std::string page = report_page({view}, run.host.resources);
  if (view.stored_replays) view.stored_replays->store(run.file);
  run.plain_files.write_report(std::move(page));
}

}  // namespace evochart::app
