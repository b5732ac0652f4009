// What a run asks of the program that it is in. The command fills in all of it, and so can show
// progress and advise commands to type; a program that uses evolve/run.hpp leaves most of it empty.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "evolve/run/setup.hpp"

namespace evochart::evolve {

/// A way to go on with a run: resuming it with these overrides, in place or as a fork.
struct Advice {
  std::optional<std::uint32_t> fork_after;
  Overrides overrides;
};

struct Host {
  Resources resources;
  std::function<void(const Progress&)> on_generation;
  /// Told of work that may take seconds, such as "pruning the champion", which lasts until the
  /// result is dropped. It may have the episodes played with `resources` counted. That is null if
  /// the work cannot be asked to stop, and may simply be cut off.
  std::function<std::shared_ptr<void>(const std::string& doing, Resources* resources)> begin_task;
  /// The command to type for the advice.
  std::function<std::string(const RunFile&, const Advice&)> command_for;
  /// Told of an error in opening a run, after which resuming it again may work.
  std::function<void(const RunFile&, const sim::Settings&, const std::exception&)> on_failure;

  const Log& log() const { return resources.log; }

  /// `work` takes the resources to use.
  auto task(const std::string& doing, const auto& work) const {
    Resources own = resources;
    const std::shared_ptr<void> begun = begin_task ? begin_task(doing, &own) : nullptr;
    return work(own);
  }
  auto uninterruptible_task(const std::string& doing, const auto& work) const {
    const std::shared_ptr<void> begun = begin_task ? begin_task(doing, nullptr) : nullptr;
    return work();
  }

  /// `lead` and the command on a line of its own, or nothing if the host has no commands.
  std::string advise(const std::string& lead, const RunFile& file, const Advice& advice) const {
    return command_for ? lead + ":\n  " + command_for(file, advice) : "";
  }
};

inline constexpr const char* setting_up = "setting up the world";

}  // namespace evochart::evolve
