#include "tests/exports/corpus.hpp"

#include <filesystem>
#include <set>

#include <fmt/format.h>

#include "evolve/variation/variation.hpp"
#include "hsm/formats/formats.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/text.hpp"
#include "sim/chase/hand_designed.hpp"
#include "sim/chase/vocabulary.hpp"

namespace evochart::exports {
namespace {

constexpr std::size_t steps_per_case = 30;
// Sends that multiply would make a few cases take most of the time.
constexpr std::size_t most_records_per_step = 300;

Case traced(Case made) {
  for (hsm::GuardId id = 0; id < made.chart.index().guards.size(); ++id) {
    made.guards.emplace(made.chart.index().guards[id], false);
  }
  made.expected =
      hsm::trace(hsm::Program(made.chart, hsm::Engine::reference), made.steps, made.guards);
  return made;
}

hsm::RandomChartOptions without_data(hsm::RandomChartOptions options) {
  options.variables = options.branches = options.logs = options.raises = options.sends = false;
  return options;
}

}  // namespace

std::optional<Case> random_case(std::string name, const hsm::Chart& chart, std::uint64_t seed) {
  Case made{std::move(name), chart, hsm::random_steps(seed, chart, steps_per_case)};
  std::mt19937_64 random(~seed);
  for (hsm::GuardId id = 0; id < chart.index().guards.size(); ++id) {
    made.guards[chart.index().guards[id]] = random() % 2 == 0;
  }
  // The usual waits are too short for most timers that a search or a designer picks.
  const std::vector<hsm::Timer>& timers = chart.index().timers;
  for (hsm::TraceStep& step : made.steps) {
    if (step.ticks == 0 || timers.empty() || random() % 2 == 0) continue;
    step.ticks = timers[random() % timers.size()].delay;
  }
  try {
    made = traced(std::move(made));
  } catch (const InputError&) {
    return std::nullopt;
  }
  const auto is_long = [](const hsm::TraceEntry& entry) {
    return entry.entered.size() + entry.actions.size() > most_records_per_step;
  };
  if (std::ranges::any_of(made.expected, is_long)) return std::nullopt;
  return made;
}

Case written_case(std::string name, std::string_view notation,
                  const std::vector<std::string>& steps, hsm::GuardValues guards) {
  Case made{std::move(name), hsm::read_notation(notation), {}, std::move(guards)};
  for (const std::string& step : steps) made.steps.push_back(hsm::parse_step(step, made.chart));
  return traced(std::move(made));
}

Cases guard_number_cases() {
  const std::string guards = "abcdef";
  std::string notation =
      "Sums:\n  - var n = a + b\n  - var m = 0\n  - all / n = a + b * c - d - -e + f\n";
  std::vector<std::string> steps = {"all"};
  for (const char guard : guards) {
    notation += fmt::format(
        "  - near_{0} [{0} < 120] / near\n"
        "  - over_{0} [{0} > 1 || {0} == 0] / never_or_false\n"
        "  - one_{0} [{0} == 1 && {0} >= true] / one\n"
        "  - copy_{0} / n = {0}, m = ({0} && a) + (b || {0}) + 4 * !{0}\n"
        "  - bare_{0} [{0}] / bare\n",
        guard);
    for (const std::string use : {"near_", "over_", "one_", "copy_", "bare_"}) {
      steps.push_back(use + guard);
    }
  }
  Cases cases;
  for (const bool first : {true, false}) {
    hsm::GuardValues values;
    for (const char guard : guards) values[std::string(1, guard)] = first == (guard != 'a');
    cases.push_back(written_case("guards as numbers", notation, steps, values));
  }
  return cases;
}

Cases shipped_cases() {
  std::set<std::filesystem::path> files;
  for (const auto& entry : std::filesystem::directory_iterator("configs/charts")) {
    if (entry.path().extension() == ".chart") files.insert(entry.path());
  }
  Cases cases;
  for (const std::filesystem::path& file : files) {
    const hsm::Chart chart = hsm::read_chart(hsm::read_file(file), file.string());
    // Graphviz alone takes minutes to lay out the generated caster.
    if (file.stem() == "caster") continue;
    cases.push_back(random_case("shipped-" + file.stem().string(), chart, 1).value());
  }
  return cases;
}

Cases random_cases(const std::string& mix, const hsm::RandomChartOptions& options,
                   std::size_t count) {
  Cases cases;
  for (std::uint64_t seed = 0; cases.size() < count; ++seed) {
    const std::string name = mix + "-" + std::to_string(seed);
    if (auto made = random_case(name, hsm::random_chart(seed, options), seed)) {
      cases.push_back(std::move(*made));
    }
  }
  return cases;
}

Cases evolved_cases(std::size_t count) {
  constexpr std::uint64_t links_per_chain = 5;
  constexpr int mutations_per_link = 25;
  const sim::Palette palette =
      sim::chase::make_palette({.ticks = 256, .shots = 4, .hit_points = 3});
  const evolve::Space space{palette, {}};
  const std::span<const evolve::Operator> operators = evolve::operators();
  const hsm::Chart bob = sim::adopt(palette, sim::chase::make_bob());
  hsm::Chart chart = bob;
  Cases cases;
  for (std::uint64_t seed = 0; cases.size() < count; ++seed) {
    sim::Random random(seed, sim::Purpose::breeding);
    if (seed % links_per_chain == 0) {
      chart = seed / links_per_chain % 2 == 0 ? bob : evolve::random_chart(space, random);
    }
    for (int i = 0; i < mutations_per_link; ++i) {
      if (auto mutant = random.pick(operators).apply(chart, space, random)) chart = mutant->chart;
    }
    if (auto made = random_case("evolved-" + std::to_string(seed), chart, seed)) {
      cases.push_back(std::move(*made));
    }
  }
  return cases;
}

Cases corpus(std::size_t each) {
  const hsm::RandomChartOptions tree{
      .parallel = false, .history = false, .final = false, .in_state = false};
  Cases cases = shipped_cases();
  const auto add = [&](const Cases& more) { cases.insert(cases.end(), more.begin(), more.end()); };
  add(guard_number_cases());
  add(evolved_cases(each));
  add(random_cases("plain", without_data(tree), each));
  add(random_cases("regions", without_data({}), each));
  add(random_cases("data", tree, each));
  add(random_cases("all", {}, each));
  add(random_cases("sequences", without_data({.sequences = true}), each));
  add(random_cases("hostile", {.hostile_names = true}, each));
  return cases;
}

}  // namespace evochart::exports
