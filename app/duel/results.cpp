#include "app/duel/results.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/results/assessment.hpp"
#include "app/results/spreadsheet.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "app/view/chart_json.hpp"
#include "app/view/embed.hpp"
#include "app/view/plays.hpp"
#include "evolve/duel/cross_play.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/run/plain_files.hpp"
#include "platform/files.hpp"
#include "sim/wrappers/scenarios.hpp"
#include "web/pages.hpp"

namespace evochart::app {
namespace {

constexpr std::uint32_t replays_a_match = 4;

std::string match_element(const Setup& setup, const hsm::Chart& chart, const std::string& path) {
  const std::uint32_t count = setup.world->deterministic()
                                  ? std::min(sim::scenario_count(*setup.world), replays_a_match)
                                  : replays_a_match;
  Sample sample{setup.options.test_seed, 0, std::vector<std::uint32_t>(count)};
  std::iota(sample.replayed.begin(), sample.replayed.end(), 0U);
  return embedded(path, plays_document(*setup.world, chart, sample));
}

std::string charts_element(const evolve::CrossPlay& table, std::size_t side) {
  hsm::JsonWriter json;
  json.open('{');
  json.members("palette", [&] { write_palette(json, table.palette); });
  json.list("charts", table.rows, [&](const auto& row) { write_chart(json, row.chart); });
  json.close('}');
  return embedded(fmt::format("{}/charts", side), std::move(json).finish());
}

// Whether the text is that of any round's champion, even of a round past this duel's last.
bool is_a_champion(const std::string& text, const evolve::DuelPlan& plan, std::size_t side,
                   const std::filesystem::path& folder) {
  for (std::uint32_t round = 1; round <= evolve::max_duel_rounds; ++round) {
    const std::filesystem::path run = folder / plan.turn(side, round).name;
    if (!evolve::holds_run(run)) break;
    const evolve::RunFile file = read_run(run);
    if (file.generations() > 0 && evolve::champion_text(file) == text) return true;
  }
  return false;
}

// Returns the file that has the final chart.
std::filesystem::path leave_chart(const evolve::DuelPlan& plan, std::size_t side,
                                  const std::filesystem::path& folder) {
  const evolve::Turn last = plan.turn(side, plan.rounds());
  std::filesystem::path file = folder / (plan.role(side) + ".chart");
  if (exists(file) && !is_a_champion(hsm::read_file(file.string()), plan, side, folder)) {
    log_warning(file.string() + " was edited, so it is left as it is");
    return folder / last.name / evolve::champion_file;
  }
  platform::replace_file(file, plan.champion(last));
  return file;
}

Json side_json(const evolve::CrossPlay& table, const std::string& role,
               const std::filesystem::path& file) {
  Json rows = Json::array();
  for (const evolve::CrossPlay::Row& row : table.rows) {
    Json tests = Json::array();
    for (const evolve::Assessment& test : row.tests) tests.push_back(assessment_json(test));
    rows.push_back({{"name", row.name}, {"tests", std::move(tests)}});
  }
  const std::vector<evolve::Assessment>& last = table.rows.back().tests;
  Json reply = {{"name", table.rivals.back()},
                {"score", last.back().score},
                {"script_score", last.front().score},
                {"loss", table.loss},
                {"ci95", interval_json(table.loss_ci95)}};
  return {{"role", role},
          {"file", file.string()},
          {"rivals", table.rivals},
          {"cross_play", std::move(rows)},
          {"best_reply", std::move(reply)}};
}

std::string cross_play_csv(const Json& sides) {
  std::string text = "role,chart,rival,score,low,high\n";
  for (const Json& side : sides) {
    for (const Json& row : side.at("cross_play")) {
      auto rival = side.at("rivals").begin();
      for (const Json& test : row.at("tests")) {
        const Json& ci95 = test.at("ci95");
        text += spreadsheet_line(
            {}, {side.at("role"), row.at("name"), *rival++, test.at("score"),
                 ci95.is_null() ? ci95 : ci95[0], ci95.is_null() ? ci95 : ci95[1]});
      }
    }
  }
  return text;
}

// As many tables as it takes to keep within a terminal's width.
std::string cross_play_text(const Json& side) {
  constexpr std::size_t most_columns = 7;
  const Json& rivals = side.at("rivals");
  std::string text;
  for (std::size_t first = 0; first < rivals.size(); first += most_columns) {
    const std::size_t end = std::min(first + most_columns, rivals.size());
    std::vector<Row> rows = {{"against"}};
    for (std::size_t at = first; at < end; ++at) rows.back().push_back(rivals[at]);
    for (const Json& row : side.at("cross_play")) {
      rows.push_back({row.at("name").get<std::string>()});
      for (std::size_t at = first; at < end; ++at) {
        rows.back().push_back(fmt::format("{:.3f}", row.at("tests")[at].at("score").get<double>()));
      }
    }
    text += tabulate(rows, 1) + "\n";
  }
  return text;
}

std::string reply_text(const Json& side) {
  const Json& reply = side.at("best_reply");
  const Json& ci95 = reply.at("ci95");
  const double loss = reply.at("loss");
  std::string words = fmt::format(
      "{} scores {:.3f} against a fresh best reply, and {:.3f} against {}. So the reply costs it "
      "{:.3f}",
      side.at("cross_play").back().at("name").get<std::string>(), reply.at("score").get<double>(),
      reply.at("script_score").get<double>(),
      side.at("rivals")[0] == "script" ? "the script" : side.at("rivals")[0].get<std::string>(),
      loss);
  if (!ci95.is_null()) {
    words += fmt::format(" (95% interval {:.3f} to {:.3f})", ci95[0].get<double>(),
                         ci95[1].get<double>());
  }
  return wrapped("", words + ".", 0);
}

}  // namespace

Json write_duel_results(const evolve::DuelPlan& plan, const std::vector<PlayedTurn>& played,
                        const std::filesystem::path& folder, Worlds worlds,
                        const evolve::Resources& resources) {
  constexpr std::uint64_t odd_multiplier = 0x9e3779b97f4a7c15;
  std::uint64_t fingerprint = 0;
  // A slow world's runs have found how many test episodes it can afford.
  std::uint32_t episodes = 1;
  Json runs = Json::array();
  for (const auto& [turn, last, test] : played) {
    fingerprint = fingerprint * odd_multiplier + last.fingerprint;
    episodes = std::max(episodes, test.episodes);
    runs.push_back({{"name", turn.name},
                    {"role", plan.role(turn.side)},
                    {"round", turn.round},
                    {"is_reply", turn.is_reply},
                    {"ticks", last.ticks},
                    {"fingerprint", fingerprint_text(last.fingerprint)}});
  }
  const std::array files = {leave_chart(plan, 0, folder), leave_chart(plan, 1, folder)};
  Json sides = Json::array();
  std::string elements;
  for (std::size_t side = 0; side < files.size(); ++side) {
    const evolve::CrossPlay table = evolve::cross_play(
        plan, side, episodes, worlds, resources,
        [&](const Setup& setup, const hsm::Chart& chart, std::size_t row, std::size_t rival) {
          elements += match_element(setup, chart, fmt::format("{}/{}/{}", side, row, rival));
        });
    elements += charts_element(table, side);
    sides.push_back(side_json(table, plan.role(side), files[side]));
  }
  Json summary = {{"duel", folder.string()},
                  {"rounds", plan.rounds()},
                  {"fingerprint", fingerprint_text(fingerprint)},
                  {"episodes", episodes},
                  {"runs", std::move(runs)},
                  {"roles", std::move(sides)}};
  write_table(folder / "cross-play.csv", cross_play_csv(summary.at("roles")));
  elements += embedded("duel", summary.dump(-1, ' ', false, Json::error_handler_t::replace));
  platform::replace_file(folder / "duel.html", page_with(web::duel_page(), elements));
  return summary;
}

std::string duel_summary_text(const Json& summary) {
  std::string text;
  std::vector<Row> files;
  for (const Json& side : summary.at("roles")) {
    const std::string role = side.at("role");
    text += fmt::format("\nThe scores of {}, on {}:\n\n{}{}", role,
                        counted(summary.at("episodes").get<std::size_t>(), "test episode"),
                        cross_play_text(side), reply_text(side));
    files.push_back({role + "'s chart", side.at("file").get<std::string>()});
  }
  const std::filesystem::path folder = summary.at("duel").get<std::string>();
  files.push_back({"every match", (folder / "duel.html").string()});
  files.push_back({"fingerprint", summary.at("fingerprint").get<std::string>()});
  return text + "\n" + tabulate(files, 2);
}

}  // namespace evochart::app
