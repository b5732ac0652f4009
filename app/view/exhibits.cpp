#include "app/view/exhibits.hpp"

#include <nlohmann/json.hpp>

#include "app/console.hpp"
#include "app/trust.hpp"
#include "app/view/chart_json.hpp"
#include "hsm/formats/json/exact_json.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::app {
namespace {

using hsm::ExactJson;

constexpr std::string_view plays_prefix = "plays/";

std::string palette_exhibit(const Setup& setup) {
  JsonWriter json;
  write_palette(json, setup.world->palette());
  return std::move(json).finish();
}

template <typename Named>
std::vector<Named> exhibited_words(const ExactJson& list) {
  std::vector<Named> words;
  for (const ExactJson& word : list) {
    words.push_back({.name = word.at("name"), .help = word.at("help")});
  }
  return words;
}

// As much of it as write_palette() shows.
sim::Palette exhibited_palette(const ExactJson& stored) {
  sim::Palette palette{.events = exhibited_words<sim::Word>(stored.at("events")),
                       .guards = exhibited_words<sim::Word>(stored.at("guards")),
                       .actions = exhibited_words<sim::Word>(stored.at("actions")),
                       .metrics = exhibited_words<sim::Metric>(stored.at("metrics"))};
  for (const ExactJson& channel : stored.at("channels")) {
    palette.channels.push_back({.name = channel.at("name")});
    for (const ExactJson& activity : channel.at("activities")) {
      palette.channels.back().activities.push_back(
          {activity.at("name"), activity.at("colour"), activity.at("help")});
    }
  }
  return palette;
}

Json scored_exhibit(const hsm::Chart& chart, const evolve::Assessment& test) {
  return {{"chart", hsm::write_notation(chart)},
          {"score", test.score},
          {"low", test.ci95 ? Json(test.ci95->low) : Json()},
          {"high", test.ci95 ? Json(test.ci95->high) : Json()},
          {"episodes", test.episodes},
          {"metrics", test.metrics},
          {"objective", test.objective ? Json(*test.objective) : Json()}};
}

evolve::Assessment exhibited_test(const ExactJson& stored) {
  evolve::Assessment test{.score = stored.at("score"),
                          .episodes = stored.at("episodes"),
                          .metrics = stored.at("metrics")};
  if (!stored.at("low").is_null())
    test.ci95 = evolve::Interval{stored.at("low"), stored.at("high")};
  if (const auto objective = stored.find("objective");
      objective != stored.end() && !objective->is_null()) {
    test.objective = objective->get<double>();
  }
  return test;
}

hsm::Chart exhibited_chart(const ExactJson& stored) {
  return hsm::read_notation(stored.at("chart").get<std::string>());
}

std::string scores_exhibit(const RunView& view) {
  Json scores = {{"entrants", Json::array()}};
  for (const ShownContender& contender : view.contenders) {
    scores["entrants"].emplace_back(
        scored_exhibit(contender.chart, contender.test.value()))["role"] = contender.role;
  }
  if (!view.roster) return scores.dump();
  for (const evolve::Axis& axis : view.roster->axes) scores["axes"].push_back(axis_json(axis));
  scores["holders"] = Json::array();
  for (const Holder& holder : view.roster->holders) {
    scores["holders"]
        .emplace_back(scored_exhibit(holder.chart, holder.test))
        .update({{"cell", holder.cell}, {"place", holder.place}});
  }
  return scores.dump();
}

void take_exhibited_scores(RunView& view, const ExactJson& scores) {
  view.contenders.clear();
  for (const ExactJson& one : scores.at("entrants")) {
    view.contenders.push_back({one.at("role"), exhibited_chart(one), exhibited_test(one)});
  }
  if (!scores.contains("axes")) return;
  Roster roster;
  for (std::size_t at = 0; at < roster.axes.size(); ++at) {
    const ExactJson& axis = scores.at("axes").at(at);
    roster.axes[at] = {.metric = axis.at("metric"),
                       .low = axis.at("low"),
                       .high = axis.at("high"),
                       .cells = axis.at("cells")};
  }
  for (const ExactJson& one : scores.at("holders")) {
    roster.holders.push_back(
        {one.at("cell"), one.at("place"), exhibited_chart(one), exhibited_test(one)});
  }
  view.roster = std::move(roster);
}

// Copying a value recurses, so its depth is bounded.
ExactJson parse_exhibit(const std::string& text) {
  const auto is_shallow = [](int depth, ExactJson::parse_event_t /*event*/, ExactJson& /*value*/) {
    constexpr int deepest = 16;
    if (depth > deepest) throw InputError("this run's stored scores are damaged");
    return true;
  };
  return ExactJson::parse(text, is_shallow);
}

}  // namespace

void KeptPlays::keep(const std::string& key, const std::string& document) {
  const std::scoped_lock lock(mutex_);
  documents_[key] = document;
}

std::optional<std::string> KeptPlays::find(const std::string& key) const {
  const std::scoped_lock lock(mutex_);
  const auto found = documents_.find(key);
  return found != documents_.end() ? std::optional(found->second) : std::nullopt;
}

std::map<std::string, std::string> KeptPlays::all() const {
  const std::scoped_lock lock(mutex_);
  return documents_;
}

void store_palette(evolve::RunFile& run, const Setup& setup) {
  if (!starts_program(setup.settings)) return;
  const std::string palette = palette_exhibit(setup);
  if (run.exhibits().documents["palette"] != palette) run.store_exhibits({{"palette", palette}});
}

void store_exhibits(evolve::RunFile& run, const RunView& view) {
  if (!view.kept_plays) return;
  std::map<std::string, std::string> documents = {{"palette", palette_exhibit(*view.setup)},
                                                  {"scores", scores_exhibit(view)}};
  for (auto& [key, document] : view.kept_plays->all()) {
    documents.emplace(std::string(plays_prefix) + key, std::move(document));
  }
  run.store_exhibits(documents);
}

bool take_exhibits(RunView& view) {
  const auto [generations, documents] = evolve::RunFile::open_to_read(view.folder).exhibits();
  try {
    if (documents.contains("palette")) {
      view.palette = exhibited_palette(parse_exhibit(documents.at("palette")));
    }
    if (generations != view.history.size() || !documents.contains("scores")) return false;
    take_exhibited_scores(view, parse_exhibit(documents.at("scores")));
  } catch (const ExactJson::exception&) {
    throw InputError({view.folder.string()}, "this run's stored scores are damaged");
  }
  for (const auto& [name, document] : documents) {
    if (!name.starts_with(plays_prefix)) continue;
    view.playable->push_back(name.substr(plays_prefix.size()));
    view.kept_plays->keep(view.playable->back(), document);
  }
  return true;
}

}  // namespace evochart::app
