#include "sim/replay/agents.hpp"

#include <map>
#include <utility>

#include <fmt/format.h>

#include "hsm/ascii.hpp"

namespace evochart::sim {

std::vector<std::string> agent_names(const Recording& recording) {
  std::map<std::string, std::size_t> counts;
  for (const RecordedAgent& agent : recording.agents) ++counts[agent.role];
  std::map<std::string, std::size_t> named;
  std::map<std::string, std::size_t> lives;
  std::vector<std::string> names;
  for (const RecordedAgent& agent : recording.agents) {
    std::string name = agent.role.empty() ? "agent" : agent.role;
    name.front() = hsm::to_capital(name.front());
    if (counts[agent.role] > 1) name += fmt::format(" {}", ++named[agent.role]);
    if (!agent.name.empty()) name = agent.name;
    const std::size_t life = ++lives[name];
    names.push_back(life == 1 ? name : fmt::format("{} ({})", name, life));
  }
  return names;
}

std::vector<Life> lives_in(const Recording& recording) {
  std::vector<Life> lives;
  const auto add = [&](std::span<const Frame> frames, std::size_t first) {
    const auto is_absent = [](const Frame& one) { return one.active.empty() && one.fired.empty(); };
    for (; !frames.empty() && is_absent(frames.front()); ++first) frames = frames.subspan(1);
    while (!frames.empty() && is_absent(frames.back())) frames = frames.first(frames.size() - 1);
    if (!frames.empty()) lives.push_back({frames, frames.subspan(first == 0 ? 1 : 0)});
  };
  add(recording.frames, 0);
  for (const RecordedAgent& agent : recording.agents) {
    if (!agent.rival) add(agent.frames, agent.first_frame);
  }
  return lives;
}

Recording seen_by(Recording recording, std::size_t agent) {
  if (agent == 0) return recording;
  const RecordedAgent& his = recording.agents.at(agent);
  for (std::size_t tick = 0; tick < recording.frames.size(); ++tick) {
    const bool is_there = tick >= his.first_frame && tick - his.first_frame < his.frames.size();
    Frame seen = is_there ? his.frames[tick - his.first_frame] : Frame();
    seen.entities = std::move(recording.frames[tick].entities);
    seen.lines = std::move(recording.frames[tick].lines);
    recording.frames[tick] = std::move(seen);
  }
  return recording;
}

}  // namespace evochart::sim
