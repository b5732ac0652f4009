#include "app/runs/summary.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/chart_size.hpp"
#include "app/results/explanation.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/plan_text.hpp"
#include "app/text.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/run/plain_files.hpp"
#include "evolve/scoring/stopwatch.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/syntax/numbers.hpp"

namespace evochart::app {
namespace {

struct StopWords {
  /// As JSON gives it.
  const char* name;
  /// For people.
  const char* remark;
};

StopWords words_for(evolve::Stop stop) {
  switch (stop) {
    case evolve::Stop::generations:
      return {"generations", ""};
    case evolve::Stop::time:
      return {"time", ", stopped by the time limit"};
    case evolve::Stop::target:
      return {"target", ", stopped at the target score"};
    case evolve::Stop::steps:
      return {"steps", ", stopped by the limit on ticks"};
    case evolve::Stop::interrupt:
      break;
  }
  return {"interrupt", ", interrupted"};
}

// What `resume` needs to go further. More than one rule may stand in its way.
std::string flags_to_go_on(evolve::Stop stop, const evolve::Generation& last,
                           const evolve::StoppingRules& rules) {
  const std::uint64_t generations = last.number + std::uint64_t{1};
  std::string flags;
  if (generations >= rules.generations) flags = fmt::format(" --generations {}", 2 * generations);
  if (stop == evolve::Stop::steps || (rules.steps > 0 && last.ticks >= rules.steps)) {
    flags +=
        larger_budget(evolve::Stop::steps, {.steps = std::max(rules.steps, last.ticks / 2 + 1)},
                      last.ticks > 2 * rules.steps ? 4 : 2);
  }
  return stop == evolve::Stop::target ? flags + " --set evolution.target_score=inf" : flags;
}

Json ticks_by_use(const evolve::Generation& last, const evolve::FinishingTicks& finishing) {
  return {{"training", last.ticks - last.validation_ticks},
          {"validation", last.validation_ticks},
          {"pruning", finishing.pruning},
          {"baselines", finishing.baselines},
          {"tests", finishing.tests},
          {"explaining", finishing.explaining}};
}

std::string ticks_text(const evolve::Generation& last, const evolve::FinishingTicks& finishing) {
  if (last.ticks == 0) return {};
  const auto all = static_cast<double>(last.ticks + finishing.pruning + finishing.baselines +
                                       finishing.tests + finishing.explaining);
  const auto share = [&](std::uint64_t ticks) { return 100 * static_cast<double>(ticks) / all; };
  return fmt::format(
      "\nOf {} ticks, {:.0f}% went on training, {:.0f}% on validation and pruning, and {:.0f}% on "
      "baselines, tests and explaining.\n",
      rough_count(all), share(last.ticks - last.validation_ticks),
      share(last.validation_ticks + finishing.pruning),
      share(finishing.baselines + finishing.tests + finishing.explaining));
}

Json phases_json(const evolve::PhaseTimes& times) {
  Json phases;
  for (std::size_t i = 0; i < evolve::phase_names.size(); ++i) {
    phases[evolve::phase_names[i]] = times[i];
  }
  return phases;
}

Json chart_summary(const hsm::Chart& chart) {
  Json summary = size_json(chart);
  summary["chart"] = hsm::write_notation(chart);
  return summary;
}

Json roster_json(const evolve::Roster& roster) {
  Json holders = Json::array();
  for (const evolve::Holder& holder : roster.holders) {
    Json& entry = holders.emplace_back(Json{{"cell", holder.cell}, {"place", holder.place}});
    entry.update(chart_summary(holder.chart));
    entry.update(assessment_json(holder.test));
  }
  return {{"x", axis_json(roster.axes[0])},
          {"y", axis_json(roster.axes[1])},
          {"holders", std::move(holders)}};
}

struct Turn {
  std::string label;
  double before = 0;
  double after = 0;
  hsm::Interval range;
  bool in_seconds = false;
};

// The numbers that a tuning was free to change. None in any other run.
std::vector<Turn> turns_in(const hsm::Chart& champion, const evolve::Options& options) {
  std::vector<Turn> turns;
  const std::vector<evolve::Dial> tuned = evolve::dials_of(champion, {});
  for (std::size_t at = 0; at < std::min(tuned.size(), options.tuned.size()); ++at) {
    const evolve::Dial& dial = options.tuned[at];
    if (dial.span == 0) continue;
    const hsm::Chart& start = options.start.front();
    const bool in_seconds = dial.kind == evolve::Dial::Kind::named
                                ? start.numbers()[at].in_seconds
                                : dial.kind == evolve::Dial::Kind::seconds;
    turns.push_back(
        {evolve::dial_label(start, dial), dial.value, tuned[at].value, dial.range, in_seconds});
  }
  return turns;
}

std::string turns_table(const std::vector<Turn>& turns) {
  if (turns.empty()) return {};
  std::vector<Row> rows = {{"Numbers:", "before", "after", "range"}};
  for (const Turn& turn : turns) {
    const auto text = [&](double value) { return hsm::write_constant({value, turn.in_seconds}); };
    rows.push_back({"  " + printable(turn.label), text(turn.before), text(turn.after),
                    text(turn.range.low) + ".." + text(turn.range.high)});
  }
  return tabulate(rows, 1) + "\n";
}

}  // namespace

Json summary_json(const evolve::RunParts& parts, const Outcome& outcome) {
  const evolve::RunFile& run = parts.file;
  const std::uint32_t generations = run.generations();
  Json summary = {
      {"run", run.folder().string()},
      {"generations", generations},
      {"evaluations", 0},
      {"ticks", 0},
      {"stopped", words_for(outcome.stop).name},
      {"fingerprint", nullptr},
      {"seconds", outcome.seconds},
      {"phases", phases_json(parts.times)},
      {"champion", nullptr},
      {"baselines", Json::object()},
      {"roster", outcome.results.roster ? roster_json(*outcome.results.roster) : Json()}};
  if (generations == 0) return summary;

  const evolve::Generation last = run.generation(generations - 1);
  const evolve::Generation champion = run.champion();
  summary["evaluations"] = last.evaluations;
  summary["ticks"] = last.ticks > 0 ? Json(last.ticks) : Json();
  summary["ticks_by_use"] = last.ticks > 0 ? ticks_by_use(last, outcome.results.ticks) : Json();
  summary["never_scored"] = outcome.results.never_scored;
  summary["fingerprint"] = fingerprint_text(last.fingerprint);
  summary["champion"] = {{"generation", champion.number},
                         {"validation", evolve::champion_validation(run)}};
  summary["champion"].update(chart_summary(evolve::champion_chart(run)));
  Json unsimplified = {
      {"states", champion.states},
      {"transitions", champion.transitions},
      {"validation", outcome.results.unpruned_validation.value_or(run.champion_validation())}};
  if (outcome.results.unpruned) unsimplified.update(assessment_json(*outcome.results.unpruned));
  summary["champion"]["unsimplified"] = std::move(unsimplified);
  for (const evolve::Contender& contender : outcome.results.contenders) {
    Json& entry =
        contender.role == "champion" ? summary["champion"] : summary["baselines"][contender.role];
    entry.update(chart_summary(contender.chart));
    entry.update(assessment_json(contender.test));
  }
  if (const auto& explanation = outcome.results.explanation) {
    summary["explanation"] = Json::parse(evolve::explanation_json(*explanation));
  }
  if (parts.setup->options.only_numbers) summary["champion"]["chart"] = evolve::champion_text(run);
  for (const Turn& turn : turns_in(evolve::champion_chart(run), parts.setup->options)) {
    summary["numbers"].push_back({{"name", turn.label},
                                  {"before", turn.before},
                                  {"after", turn.after},
                                  {"low", turn.range.low},
                                  {"high", turn.range.high}});
  }
  return summary;
}

std::string summary_text(const evolve::RunFile& run, const Outcome& outcome,
                         const evolve::Options& options) {
  const evolve::Generation champion = run.champion();
  const hsm::Chart& chart = outcome.results.contenders.front().chart;
  const bool shrank = chart.states().size() != champion.states ||
                      chart.transitions().size() != champion.transitions;
  std::string text = fmt::format(
      "\nThe champion, from generation {}, has {}{}:\n\n{}\n", champion.number,
      size_in_words(chart),
      shrank ? fmt::format(" (simplified from {} and {})", champion.states, champion.transitions)
             : "",
      evolve::champion_text(run));
  text += turns_table(turns_in(chart, options));
  text += comparison_text(outcome.results.contenders);
  if (outcome.results.roster) text += "\n" + roster_text(*outcome.results.roster);
  const evolve::Generation last = run.generation(run.generations() - 1);
  text += ticks_text(last, outcome.results.ticks);
  const bool edited = evolve::is_edited(run, evolve::champion_file);
  text += fmt::format("\n{} holds {}{}. {} Next:\n", run.folder().string(),
                      counted(run.generations(), "generation"), words_for(outcome.stop).remark,
                      edited ? "Its best.chart is as you edited it, and is not this champion."
                             : "The champion is in best.chart there.");
  const auto line = [&](std::string_view subcommand, std::string_view rest = {}) {
    return fmt::format("  {}{}\n", command_line(subcommand, run), rest);
  };
  text += line("view");
  if (edited) text += line("show");
  if (outcome.results.roster && !outcome.results.roster->holders.empty()) {
    text += line("show", " --cell " + cell_text(outcome.results.roster->holders.back().cell));
  }
  text += line("explain") + line("history") + line("show", " --generation 0") + line("score") +
          line("resume", flags_to_go_on(outcome.stop, last, options.stop));
  if (outcome.results.explanation) text += brief_explanation_text(*outcome.results.explanation);
  return text;
}

}  // namespace evochart::app
