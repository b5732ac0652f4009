// Reads a run's folder, and plays charts in its world. Each call opens the file afresh, so none
// keeps a writer waiting.
#include <nlohmann/json.hpp>

#include "app/results/assessment.hpp"
#include "bindings/python/native/parts.hpp"
#include "evolve/results/champion.hpp"
#include "evolve/results/front.hpp"
#include "evolve/results/history.hpp"
#include "evolve/results/replays.hpp"
#include "evolve/results/stored.hpp"
#include "evolve/run.hpp"
#include "evolve/run/setup.hpp"
#include "evolve/run/trust.hpp"
#include "evolve/search/state.hpp"
#include "sim/built_in_worlds.hpp"
#include "sim/external/program.hpp"

namespace evochart::python {
namespace {

using evolve::RunFile;
using Folder = std::filesystem::path;
// A chart, and its assessment in JSON.
using Tested = std::pair<hsm::Chart, std::string>;

Tested tested(const hsm::Chart& chart, const evolve::Assessment& test) {
  return {chart, app::assessment_json(test).dump()};
}

std::string history_of(const Folder& folder) {
  const std::vector<evolve::Generation> history = RunFile::open_to_read(folder).history();
  nlohmann::ordered_json rows = evolve::history_json(history);
  for (const evolve::Generation& generation : history) {
    if (generation.episodes == 0) continue;
    rows[generation.number]["champion_validation"] = generation.champion_validation;
  }
  return rows.dump();
}

std::map<std::string, Tested> results_of(const Folder& folder) {
  std::map<std::string, Tested> by_role;
  if (const auto results = evolve::stored_results(RunFile::open_to_read(folder))) {
    for (const evolve::Contender& one : results->contenders)
      by_role.emplace(one.role, tested(one.chart, one.test));
  }
  return by_role;
}

// Each chart with its island, its fitness and the episodes behind that.
auto population_of(const Folder& folder) {
  std::vector<std::tuple<hsm::Chart, std::size_t, double, std::int64_t>> members;
  const std::optional<evolve::Checkpoint> last = RunFile::open_to_read(folder).last_checkpoint();
  if (!last) return members;
  const evolve::SearchState state = evolve::read_state(last->state, evolve::run_file_in(folder));
  for (std::size_t island = 0; island < state.islands.size(); ++island) {
    for (const evolve::Individual& one : state.islands[island].members)
      members.emplace_back(one.genome.chart(), island, one.fitness, one.tally.episodes);
  }
  return members;
}

// Each key of the run's config, with the texts in its value.
std::map<std::string, sim::Texts> stored_texts(const Folder& folder) {
  const sim::Settings settings =
      settings_of_run(RunFile::open_to_read(folder).recipe(), folder, sim::built_in_worlds());
  std::map<std::string, sim::Texts> all;
  for (const sim::Key& key : settings.keys()) {
    for (const std::string& name : evolve::names_under(settings, key)) {
      sim::Value value = settings.value(name);
      std::ranges::copy(evolve::texts_in(value), std::back_inserter(all[name]));
    }
  }
  return all;
}

// Its calls come from one thread, but for stop().
class Player {
 public:
  // Each episode's seed, if a program is given one, and its score.
  using Episodes = std::vector<std::pair<std::optional<std::uint64_t>, double>>;

  Player(Folder folder, std::uint32_t threads, bool trust, const evolve::KeyValues& values)
      : folder_(std::move(folder)),
        resources_{.threads = threads, .interrupt = &stopping_},
        worlds_(trust ? sim::built_in_worlds() : evolve::distrusting(sim::built_in_worlds())) {
    for (const auto& [key, value] : values) overrides_.push_back({key, value, ""});
  }

  std::vector<std::pair<Tested, Episodes>> score(const std::vector<hsm::Chart>& charts,
                                                 std::uint32_t episodes) const {
    const evolve::Setup setup = set_up();
    const evolve::Options& options = setup.options;
    const bool has_seeds = evolve::starts_program(setup.settings);
    std::vector<std::pair<Tested, Episodes>> all;
    for (const hsm::Chart& chart : charts) {
      std::map<std::pair<std::uint32_t, std::uint32_t>, Episodes::value_type> by_number;
      const auto keep = [&](std::uint32_t number, std::uint32_t scenario, const auto& results) {
        auto& [seed, score] = by_number[{number, scenario}];
        score = results.mean(0, setup.world->palette());
        if (!has_seeds) return;
        seed = sim::external::seed_for_program(
            evolve::TestEpisode(*setup.world, options.test_seed, number).seed, sim::Split::test);
      };
      const evolve::Assessment test =
          evolve::assess(sim::adopt(setup.palette(), chart), *setup.world, episodes,
                         options.test_seed, options.engine, resources_, options.objective, keep);
      Episodes& each = all.emplace_back(tested(chart, test), Episodes()).second;
      for (const auto& entry : by_number) each.push_back(entry.second);
    }
    return all;
  }

  std::vector<Tested> front(std::uint32_t episodes) const {
    const evolve::Setup setup = set_up();
    std::vector<Tested> all;
    for (const evolve::FrontChart& one : evolve::size_front(
             RunFile::open_to_read(folder_), *setup.world, setup.options, episodes, resources_))
      all.push_back(tested(one.chart, one.test));
    return all;
  }

  void stop() { stopping_ = true; }

 private:
  evolve::Setup set_up() const {
    const evolve::Recipe recipe = RunFile::open_to_read(folder_).recipe();
    return evolve::set_up_from_run(recipe, folder_, worlds_, overrides_, {});
  }

  Folder folder_;
  std::atomic<bool> stopping_ = false;
  evolve::Resources resources_;
  std::vector<sim::WorldKind> worlds_;
  evolve::Overrides overrides_;
};

}  // namespace

void bind_stored_run(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  module.def("history", history_of, unlocked);
  module.def("results", results_of, unlocked);
  module.def("population", population_of, unlocked);
  module.def(
      "generations", [](const Folder& at) { return RunFile::open_to_read(at).generations(); },
      unlocked);
  module.def(
      "champion", [](const Folder& at) { return champion_chart(RunFile::open_to_read(at)); },
      unlocked);
  module.def(
      "best",
      [](const Folder& at, std::uint32_t generation) {
        return RunFile::open_to_read(at).best_chart(generation);
      },
      unlocked);
  module.def("stored_texts", stored_texts, unlocked);
  nb::class_<Player>(module, "Player")
      .def(nb::init<Folder, std::uint32_t, bool, const evolve::KeyValues&>())
      .def("score", &Player::score, unlocked)
      .def("front", &Player::front, unlocked)
      .def("stop", &Player::stop);
}

}  // namespace evochart::python
