#include "evolve/results/stored.hpp"

#include <nlohmann/json.hpp>

#include "hsm/formats/json/exact_json.hpp"
#include "hsm/formats/notation.hpp"

namespace evochart::evolve {
namespace {

using hsm::ExactJson;
using StoredJson = nlohmann::ordered_json;

constexpr const char* palette_name = "palette";
// That of a world in this program has another name, since "palette" marks a run that needs trust.
constexpr const char* own_palette_name = "own_palette";
constexpr const char* results_name = "scores";
constexpr const char* explanation_name = "explanation";

StoredJson or_null(const std::optional<double>& number) {
  return number ? StoredJson(*number) : StoredJson();
}

std::optional<double> number_or_null(const ExactJson& object, const char* key) {
  if (!object.contains(key) || object.at(key).is_null()) return std::nullopt;
  return object.at(key).get<double>();
}

StoredJson test_json(const Assessment& test) {
  StoredJson stored = {{"score", test.score},
                       {"low", test.ci95 ? StoredJson(test.ci95->low) : StoredJson()},
                       {"high", test.ci95 ? StoredJson(test.ci95->high) : StoredJson()},
                       {"episodes", test.episodes},
                       {"metrics", test.metrics},
                       {"objective", or_null(test.objective)}};
  for (const auto& [metric, is_upper, bound, mean, miss] : test.limits) {
    stored["limits"].push_back({{"metric", metric},
                                {"upper", is_upper},
                                {"bound", bound},
                                {"mean", mean},
                                {"miss", miss}});
  }
  for (const Assessment& scenario : test.scenarios)
    stored["scenarios"].push_back(test_json(scenario));
  for (const auto& [key, value] : test.values)
    stored["values"].push_back(StoredJson::array({key, value}));
  return stored;
}

StoredJson tested_json(const hsm::Chart& chart, const Assessment& test) {
  StoredJson stored = test_json(test);
  stored["chart"] = hsm::write_notation(chart);
  return stored;
}

hsm::Chart chart_in(const ExactJson& tested) {
  return hsm::read_notation(tested.at("chart").get<std::string>());
}

Assessment test_in(const ExactJson& tested) {
  Assessment test{.score = tested.at("score"),
                  .episodes = tested.at("episodes"),
                  .metrics = tested.at("metrics"),
                  .objective = number_or_null(tested, "objective")};
  if (const auto low = number_or_null(tested, "low")) test.ci95 = Interval{*low, tested.at("high")};
  for (const ExactJson& one : tested.value("limits", ExactJson::array())) {
    test.limits.push_back(
        {one.at("metric"), one.at("upper"), one.at("bound"), one.at("mean"), one.at("miss")});
  }
  for (const ExactJson& one : tested.value("scenarios", ExactJson::array())) {
    test.scenarios.push_back(test_in(one));
  }
  for (const ExactJson& one : tested.value("values", ExactJson::array())) {
    test.values.emplace_back(one.at(0), one.at(1));
  }
  return test;
}

FullResults results_in(const ExactJson& stored) {
  FullResults results;
  for (const ExactJson& one : stored.at("entrants")) {
    results.contenders.push_back({one.at("role"), chart_in(one), test_in(one)});
  }
  if (!stored.contains("axes")) return results;
  Roster roster;
  for (std::size_t at = 0; at < roster.axes.size(); ++at) {
    const ExactJson& axis = stored.at("axes").at(at);
    roster.axes[at] = {.metric = axis.at("metric"),
                       .low = axis.at("low"),
                       .high = axis.at("high"),
                       .cells = axis.at("cells")};
  }
  for (const ExactJson& one : stored.at("holders")) {
    roster.holders.push_back({one.at("cell"), one.at("place"), chart_in(one), test_in(one)});
  }
  results.roster = std::move(roster);
  return results;
}

StoredJson words_json(const auto& words) {
  StoredJson list = StoredJson::array();
  for (const auto& word : words) list.push_back({{"name", word.name}, {"help", word.help}});
  return list;
}

StoredJson quantity_json(const auto& one) {
  return {{"name", one.name},
          {"low", one.low},
          {"high", one.high},
          {"whole", one.whole},
          {"help", one.help}};
}

template <typename Named>
std::vector<Named> words_in(const ExactJson& list) {
  std::vector<Named> words;
  for (const ExactJson& word : list) {
    words.push_back({.name = word.at("name"), .help = word.at("help")});
  }
  return words;
}

sim::Palette palette_in(const ExactJson& stored) {
  sim::Palette palette{.events = words_in<sim::Word>(stored.at("events")),
                       .guards = words_in<sim::Word>(stored.at("guards")),
                       .actions = words_in<sim::Word>(stored.at("actions")),
                       .metrics = words_in<sim::Metric>(stored.at("metrics"))};
  for (const ExactJson& channel : stored.at("channels")) {
    palette.channels.push_back({.name = channel.at("name")});
    for (const ExactJson& activity : channel.at("activities")) {
      palette.channels.back().activities.push_back(
          {activity.at("name"), activity.at("colour"), activity.at("help")});
      for (const ExactJson& one : activity.value("arguments", ExactJson::array())) {
        palette.channels.back().activities.back().arguments.push_back(
            {one.at("name"), one.at("low"), one.at("high"), one.at("default"), one.at("whole"),
             one.at("help")});
      }
    }
  }
  for (const ExactJson& one : stored.value("senses", ExactJson::array())) {
    palette.senses.push_back(
        {one.at("name"), one.at("low"), one.at("high"), one.at("whole"), one.at("help")});
  }
  palette.tick_seconds = stored.value("tick", 0.0);
  return palette;
}

std::string document_text(const StoredJson& document) {
  return document.dump(-1, ' ', false, StoredJson::error_handler_t::replace);
}

// The file may come from a stranger. Copying a value recurses, so its depth is bounded.
auto read_document(const RunFile& run, const std::string& text, const auto& read) {
  const auto damage = [&] {
    return InputError({run.folder().string()}, "this run's stored scores are damaged");
  };
  const auto is_shallow = [&](int depth, ExactJson::parse_event_t /*event*/, ExactJson& /*value*/) {
    constexpr int deepest = 16;
    if (depth > deepest) throw damage();
    return true;
  };
  try {
    return read(ExactJson::parse(text, is_shallow));
  } catch (const ExactJson::exception&) {
    throw damage();
  }
}

// The first release stored a palette without the metrics of conduct.
bool only_adds_conduct(const std::string& before, StoredJson palette) {
  StoredJson& metrics = palette.at("metrics");
  while (!metrics.empty()) {
    const std::string name = metrics.back().at("name");
    if (name != "switches" && !name.starts_with("share_")) break;
    metrics.erase(metrics.size() - 1);
    if (document_text(palette) == before) return true;
  }
  return false;
}

std::optional<sim::Palette> palette_named(const RunFile& run, const char* name) {
  const Documents documents = run.documents();
  if (!documents.texts.contains(name)) return std::nullopt;
  return read_document(run, documents.texts.at(name), palette_in);
}

}  // namespace

void store_results(RunFile& run, const FullResults& results) {
  StoredJson stored = {{"entrants", StoredJson::array()}};
  for (const Contender& one : results.contenders) {
    stored["entrants"].emplace_back(tested_json(one.chart, one.test))["role"] = one.role;
  }
  if (results.roster) {
    for (const auto& [metric, low, high, cells] : results.roster->axes) {
      stored["axes"].push_back(
          {{"metric", metric}, {"low", low}, {"high", high}, {"cells", cells}});
    }
    stored["holders"] = StoredJson::array();
    for (const Holder& holder : results.roster->holders) {
      stored["holders"]
          .emplace_back(tested_json(holder.chart, holder.test))
          .update({{"cell", holder.cell}, {"place", holder.place}});
    }
  }
  std::map<std::string, std::string> texts = run.documents().texts;
  std::erase_if(texts, [](const auto& named) {
    return named.first != palette_name && named.first != own_palette_name;
  });
  texts[results_name] = document_text(stored);
  if (results.explanation) texts[explanation_name] = explanation_json(*results.explanation);
  run.store_documents(texts);
}

std::optional<FullResults> stored_results(const RunFile& run) {
  const std::optional<FinalChampion> champion = run.final_champion();
  if (!champion) return std::nullopt;
  const auto [generations, texts] = run.documents();
  if (generations != run.generations() || !texts.contains(results_name)) return std::nullopt;
  FullResults results = read_document(run, texts.at(results_name), results_in);
  if (results.contenders.empty() || results.contenders.front().chart != champion->chart) {
    return std::nullopt;
  }
  return results;
}

std::optional<std::string> stored_explanation(const RunFile& run) {
  Documents documents = run.documents();
  const auto found = documents.texts.find(explanation_name);
  if (found == documents.texts.end()) return std::nullopt;
  return std::move(found->second);
}

void store_palette(RunFile& run, const sim::Palette& palette, bool is_program) {
  if (!is_program && palette.channels.empty()) return;
  StoredJson stored = {{"events", words_json(palette.events)},
                       {"guards", words_json(palette.guards)},
                       {"actions", words_json(palette.actions)},
                       {"channels", StoredJson::array()},
                       {"metrics", words_json(palette.metrics)}};
  for (const sim::Channel& channel : palette.channels) {
    StoredJson activities = StoredJson::array();
    for (const sim::Activity& one : channel.activities) {
      activities.push_back({{"name", one.name}, {"colour", one.colour}, {"help", one.help}});
      for (const sim::Argument& argument : one.arguments) {
        activities.back()["arguments"].emplace_back(quantity_json(argument))["default"] =
            argument.fallback;
      }
    }
    stored["channels"].push_back({{"name", channel.name}, {"activities", activities}});
  }
  for (const sim::Sense& sense : palette.senses) stored["senses"].push_back(quantity_json(sense));
  if (palette.tick_seconds > 0) stored["tick"] = palette.tick_seconds;
  const std::string text = document_text(stored);
  const char* name = is_program ? palette_name : own_palette_name;
  auto [generations, texts] = run.documents();
  if (texts[name] == text) return;
  // A program's new palette means a changed game, and so outdated results.
  if ((is_program && !only_adds_conduct(texts[name], std::move(stored))) ||
      generations != run.generations()) {
    texts.clear();
  }
  texts[name] = text;
  run.store_documents(texts);
}

std::optional<sim::Palette> stored_palette(const RunFile& run) {
  return palette_named(run, palette_name);
}

std::optional<sim::Palette> any_stored_palette(const RunFile& run) {
  std::optional<sim::Palette> own = palette_named(run, own_palette_name);
  return own ? own : stored_palette(run);
}

}  // namespace evochart::evolve
