#include "evolve/scoring/program_cache.hpp"

#include <utility>

#include "hsm/analysis/signature.hpp"

namespace evochart::evolve {

Compiled::Compiled(const hsm::Chart& chart, hsm::Engine engine)
    : tabled(chart),
      program(engine == hsm::Engine::reference ? hsm::Program(chart, engine) : tabled),
      signature(hsm::signature(tabled)) {}

// Each new entry frees an old one. That spreads the freeing over the threads, and hands the new
// program memory that was just in use.
ProgramCache::Entry& ProgramCache::entry_for(std::uint64_t behaviour) {
  Entries::node_type evicted;  // freed after the lock is released
  const std::lock_guard lock(mutex_);
  if (auto kept = previous_.extract(behaviour)) {
    return current_.insert(std::move(kept)).position->second;
  }
  const auto [place, is_new] = current_.try_emplace(behaviour);
  if (is_new && !previous_.empty()) evicted = previous_.extract(previous_.begin());
  return place->second;
}

const Compiled& ProgramCache::get(std::uint64_t behaviour,
                                  const std::function<hsm::Chart()>& chart) {
  Entry& entry = entry_for(behaviour);
  const std::lock_guard lock(entry.compiling);
  if (!entry.compiled) entry.compiled.emplace(chart(), engine_);
  return *entry.compiled;
}

const Compiled* ProgramCache::find(std::uint64_t behaviour) const {
  const auto found = current_.find(behaviour);
  return found != current_.end() && found->second.compiled ? &*found->second.compiled : nullptr;
}

void ProgramCache::begin_round() {
  previous_.clear();
  previous_.swap(current_);
}

}  // namespace evochart::evolve
