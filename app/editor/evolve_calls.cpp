// `evolve`, `stop_run`, `resume_run`, `run`, `run_commands` and `take_chart`: the latest run.
#include <algorithm>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "app/editor/background_run.hpp"
#include "app/editor/request.hpp"
#include "app/runs/advice.hpp"
#include "app/runs/folder.hpp"
#include "app/text.hpp"
#include "app/view/documents.hpp"
#include "evolve/results/champion.hpp"
#include "hsm/formats/notation.hpp"
#include "hsm/formats/notation/rewriter.hpp"

namespace evochart::app {
namespace {

std::string run_name_for(std::string file) {
  std::erase_if(file, [](unsigned char c) { return c < ' '; });
  const std::string stem = std::filesystem::path(file).stem().string();
  return stem.empty() || stem.starts_with('.') ? "chart" : stem;
}

// Keeps the comments and layout of what `text` has in common with the chart.
std::string in_the_manner_of(const std::string& text, const hsm::Chart& chart) {
  hsm::Draft draft = chart.draft();
  // These are lines of the run's own copy, and would be taken for lines of `text`.
  for (hsm::Transition& transition : draft.transitions) transition.origin = {};
  try {
    return hsm::rewrite_notation(text, hsm::Chart(std::move(draft)));
  } catch (const InputError&) {
    return hsm::write_notation(chart);
  }
}

// From the folder in which the command was started if it lies below that, and else from the root.
std::filesystem::path as_typed(const std::filesystem::path& folder) {
  std::error_code ignored;
  const std::filesystem::path below =
      folder.lexically_relative(std::filesystem::current_path(ignored));
  return below.empty() || *below.begin() == ".." ? folder : below;
}

std::uint32_t count_in(const Json& request, const char* key) {
  return static_cast<std::uint32_t>(whole_number_in(request, key, UINT32_MAX));
}

class EvolveCalls {
 public:
  explicit EvolveCalls(const EditorContext& context) : context_(context) {}

  void begin(const Json& request, hsm::JsonWriter& answer) {
    require_rest();
    run_ = std::make_unique<BackgroundRun>(
        context_, BackgroundRun::Start{.name = run_name_for(request.at("file")),
                                       .text = request.at("text"),
                                       .locked = request.at("locked").get<sim::Texts>(),
                                       .generations = count_in(request, "generations")});
    answer.object("folder", folder());
  }

  void stop(const Json& request, hsm::JsonWriter& answer) {
    named_in(request).stop();
    answer.object();
  }

  void go_on(const Json& request, hsm::JsonWriter& answer) {
    require_rest();
    named_in(request).go_on(count_in(request, "generations"));
    answer.object();
  }

  void tell(const Json& request, hsm::JsonWriter& answer) {
    constexpr std::uint32_t usual_generations = 100;
    const std::uint32_t goal = context_.setup->options.stop.generations;
    answer.object("generations", goal == evolve::StoppingRules::endless ? usual_generations : goal,
                  "run", [&] {
                    if (!run_) return answer.value(std::nullopt);
                    write_new_generations(
                        answer, request.at("folder") == folder() ? count_in(request, "known") : 0);
                  });
  }

  // Only those that would work now.
  void advise(const Json& request, hsm::JsonWriter& answer) {
    const BackgroundRun& run = named_in(request);
    const evolve::RunFile file = read_run(as_typed(run.folder()));
    const auto line = [&](std::string_view subcommand, bool works) {
      return works ? std::optional(command_line(subcommand, file)) : std::nullopt;
    };
    const bool begun = file.generations() > 0;
    answer.object("view", line("view", begun), "show", line("show", begun), "score",
                  line("score", begun), "resume", line("resume", !run.status().is_busy()));
  }

  void take(const Json& request, hsm::JsonWriter& answer) {
    const evolve::RunFile file = read_run(named_in(request).folder());
    const hsm::Chart chart = request.at("generation").is_null()
                                 ? evolve::champion_chart(file)
                                 : file.best_chart(count_in(request, "generation"));
    const std::string before = request.at("text");
    const std::string after = in_the_manner_of(before, chart);
    answer.object("text", after, "lost", comments_gone(before, after));
  }

 private:
  std::string folder() const {
    return run_->folder().lexically_relative(context_.folder).generic_string();
  }

  std::string path() const { return shell_path(as_typed(run_->folder()).string()); }

  void require_rest() const {
    if (!run_ || !run_->status().is_busy()) return;
    throw InputError(fmt::format("{} is still going; stop it first", path()));
  }

  BackgroundRun& named_in(const Json& request) const {
    if (run_ && request.at("folder") == folder()) return *run_;
    throw InputError("that is no longer the editor's latest run; reload the page");
  }

  void write_new_generations(hsm::JsonWriter& json, std::uint32_t known) const {
    // Asked first, so that a run seen to be over has no generation left unread.
    const BackgroundRun::Status status = run_->status();
    const evolve::RunFile file = read_run(run_->folder());
    const std::uint32_t stored = file.generations();
    known = std::min(known, stored);
    std::vector<evolve::Generation> generations;
    for (std::uint32_t at = known; at < stored; ++at) generations.push_back(file.generation(at));
    const auto write_champion = [&] {
      if (stored == 0) return json.value(std::nullopt);
      json.object("generation", file.champion().number, "validation",
                  evolve::champion_validation(file));
    };
    const auto write_origin = [&] {
      json.object("text", run_->start().text, "locked", run_->start().locked);
    };
    json.object("folder", folder(), "path", path(), "origin", write_origin, "phase", status.phase,
                "failure", status.failure, "goal", run_->goal(), "start", status.start, "champion",
                write_champion, "known", known, "history",
                [&] { write_curves(json, generations); });
  }

  const EditorContext& context_;
  std::unique_ptr<BackgroundRun> run_;
};

}  // namespace

void add_evolve_calls(Calls& calls, const EditorContext& context) {
  const auto handover = std::make_shared<EvolveCalls>(context);
  const auto mutex = std::make_shared<std::mutex>();
  const auto in_turn = [&](auto method) {
    return [handover, mutex, method](const Json& request, hsm::JsonWriter& answer) {
      const std::scoped_lock lock(*mutex);
      std::invoke(method, *handover, request, answer);
    };
  };
  calls["evolve"] = in_turn(&EvolveCalls::begin);
  calls["stop_run"] = in_turn(&EvolveCalls::stop);
  calls["resume_run"] = in_turn(&EvolveCalls::go_on);
  calls["run"] = in_turn(&EvolveCalls::tell);
  calls["run_commands"] = in_turn(&EvolveCalls::advise);
  calls["take_chart"] = in_turn(&EvolveCalls::take);
}

}  // namespace evochart::app
