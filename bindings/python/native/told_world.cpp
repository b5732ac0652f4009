// The world behind ask and tell, whose episodes the caller plays.
#include "bindings/python/native/parts.hpp"
#include "sim/external/program.hpp"
#include "sim/python/python.hpp"
#include "sim/wrappers/conduct.hpp"

namespace evochart::python {
namespace {

class ToldWorld final : public sim::World, public sim::ShowsConduct {
 public:
  ToldWorld(sim::external::Declaration declared, ScoreBatch score)
      : declared_(std::move(declared)), score_(std::move(score)) {}

  const sim::Palette& palette() const override { return declared_.roles.front().palette; }
  bool deterministic() const override { return declared_.deterministic; }
  std::vector<sim::Metric> conduct_metrics() const override { return {}; }

  void play(const sim::Batch& batch, const sim::Results& results) const override {
    std::vector<hsm::Chart> charts;
    std::vector<std::uint64_t> seeds;
    for (const hsm::Program& program : batch.programs) charts.push_back(program.chart());
    for (const std::uint64_t episode : batch.episodes)
      seeds.push_back(sim::external::seed_for_program(episode, batch.split));
    const sim::external::Json answer = sim::external::parse_answer(score_(charts, seeds));
    sim::python::read_episodes(answer, results.scores.size(), palette(), results, 0);
  }

  sim::Recording record(const hsm::Program& /*program*/, sim::Split /*split*/,
                        std::uint64_t /*seed*/) const override {
    throw InputError("a run that is scored by ask and tell has no replays");
  }

 private:
  sim::external::Declaration declared_;
  ScoreBatch score_;
};

}  // namespace

sim::WorldKind told_kind(const std::string& declaration, ScoreBatch score) {
  sim::WorldKind kind = sim::python_kind();
  kind.make = [declared = declared_in(declaration), score = std::move(score)](
                  const sim::Settings& /*settings*/, sim::Inputs& /*inputs*/) {
    return std::make_unique<ToldWorld>(declared, score);
  };
  return kind;
}

}  // namespace evochart::python
