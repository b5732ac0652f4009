// An ordinary run that starts from the editor's chart, and goes on a thread of its own.
#pragma once

#include <atomic>
#include <mutex>
#include <thread>

#include "app/editor/calls.hpp"
#include "evolve/run.hpp"

namespace evochart::app {

/// One thread at a time may call it.
class BackgroundRun {
 public:
  struct Start {
    /// The folder is the first of runs/NAME-1, runs/NAME-2, ... that is free.
    std::string name;
    std::string text;
    /// In place of the config's, which the page starts with.
    std::vector<std::string> locked;
    std::int64_t generations = 0;
  };

  struct Status {
    /// As web/src/editor/evolve/run.ts lists them.
    std::string_view phase = "running";
    std::string failure;
    /// The starting chart's validation score, once it is known.
    std::optional<double> start;

    bool is_busy() const { return phase == "running" || phase == "finishing"; }
  };

  /// Throws InputError, and leaves no folder, for a start that `evochart run` would refuse.
  BackgroundRun(const EditorContext& context, const Start& start);
  BackgroundRun(const BackgroundRun&) = delete;
  BackgroundRun& operator=(const BackgroundRun&) = delete;
  ~BackgroundRun() { stop(); }

  /// Returns once every finished generation is saved.
  void stop();
  /// For a run that is not busy: goes on until it has this many generations in all.
  void go_on(std::int64_t generations);

  const std::filesystem::path& folder() const { return folder_; }
  const Start& start() const { return start_; }
  std::uint32_t goal() const { return setup_->options.stop.generations; }
  Status status() const;

 private:
  void launch(evolve::RunFile file);
  std::string_view work(evolve::Run run);
  void measure_start();
  void enter(std::string_view phase, std::string failure = {});

  Start start_;
  std::filesystem::path folder_;
  std::shared_ptr<Setup> setup_;
  std::atomic<bool> stopping_ = false;
  evolve::Resources resources_;
  mutable std::mutex mutex_;
  Status status_;
  std::thread thread_;
};

}  // namespace evochart::app
