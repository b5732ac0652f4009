// A run while it is being made: evolve::Run, with the interpreter's lock released.
#include "evolve/run.hpp"

#include "app/view/report.hpp"
#include "bindings/python/native/parts.hpp"
#include "evolve/run/parts.hpp"
#include "sim/built_in_worlds.hpp"

namespace evochart::python {
namespace {

// Its calls come from one thread, while another may stop it and read its members.
class Writer {
 public:
  Writer(std::uint32_t threads, bool trust, std::map<std::string, evolve::OwnOperator> operators)
      : options_{.threads = threads, .trust = trust, .own_operators = std::move(operators)} {
    options_.on_message = [this](evolve::Severity severity, const std::string& text) {
      const nb::gil_scoped_acquire lock;
      if (severity == evolve::Severity::warning) warnings.push_back(text);
    };
    options_.on_generation = [this](const evolve::Progress& progress) {
      const nb::gil_scoped_acquire lock;
      latest = {progress.latest.number + 1, progress.latest.champion_validation};
    };
  }

  void score_by(const std::string& declaration, ScoreBatch score) {
    worlds_ = {told_kind(declaration, std::move(score))};
  }
  void start(const std::filesystem::path& config, const std::string& text,
             const evolve::KeyValues& values, const std::filesystem::path& folder) {
    take(evolve::Run::start({config, text, values}, worlds_, folder, options_));
  }
  void open(const std::filesystem::path& folder, const evolve::KeyValues& values) {
    take(evolve::Run::open(folder, worlds_, values, options_));
  }

  void search() {
    if (run().search() == evolve::Stop::interrupt) throw evolve::Interrupted();
  }
  void finish() { run().finish(); }
  void write_report() { app::write_report(evolve::RunParts::of(run())); }
  void stop() { stopping_ = true; }
  void close() { run_.reset(); }

  /// The most generations and ticks, or 0.
  std::pair<std::uint32_t, std::uint64_t> limits() {
    const evolve::StoppingRules& rules = evolve::RunParts::of(run()).setup->options.stop;
    return {rules.generations == evolve::StoppingRules::endless ? 0 : rules.generations,
            rules.steps};
  }

  std::atomic<std::uint64_t> ticks = 0;
  /// The generations so far and the champion's validation score, under the interpreter's lock.
  std::pair<std::uint32_t, double> latest;
  std::vector<std::string> warnings;

 private:
  evolve::Run& run() {
    if (!run_) throw std::logic_error("the run is not open");
    return *run_;
  }

  // A stop may come while the world is being set up, and must hold from one call to the next.
  void take(evolve::Run made) {
    if (const std::vector<evolve::Generation> history = made.history(); !history.empty()) {
      ticks = history.back().ticks;
      latest = {history.back().number + 1, history.back().champion_validation};
    }
    evolve::Resources& resources = evolve::RunParts::of(made).host.resources;
    resources = evolve::counting_ticks(resources, ticks);
    resources.interrupt = &stopping_;
    run_ = std::move(made);
  }

  evolve::RunOptions options_;
  std::vector<sim::WorldKind> worlds_ = sim::built_in_worlds();
  std::atomic<bool> stopping_ = false;
  std::optional<evolve::Run> run_;
};

}  // namespace

void bind_run(nb::module_& module) {
  const nb::call_guard<nb::gil_scoped_release> unlocked;
  nb::class_<Writer>(module, "Writer")
      .def(nb::init<std::uint32_t, bool, std::map<std::string, evolve::OwnOperator>>())
      .def("score_by", &Writer::score_by)
      .def("start", &Writer::start, unlocked)
      .def("open", &Writer::open, unlocked)
      .def("search", &Writer::search, unlocked)
      .def("finish", &Writer::finish, unlocked)
      .def("write_report", &Writer::write_report, unlocked)
      .def("close", &Writer::close, unlocked)
      .def("stop", &Writer::stop)
      .def("limits", &Writer::limits)
      .def_prop_ro("ticks", [](const Writer& self) { return self.ticks.load(); })
      .def_ro("latest", &Writer::latest)
      .def_ro("warnings", &Writer::warnings);
}

}  // namespace evochart::python
