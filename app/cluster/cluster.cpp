#include "app/cluster/cluster.hpp"

#include <utility>

#include <fmt/format.h>

#include "app/cluster/launch.hpp"
#include "app/cluster/rank_group.hpp"
#include "app/console.hpp"
#include "evolve/run/parts.hpp"
#include "evolve/scoring/packet.hpp"
#include "evolve/version.hpp"
#include "platform/signals.hpp"

namespace evochart::app {
namespace {

// Rank 0's hold on the others. Like MPI itself, a process has at most one.
class ClusterLead {
 public:
  ClusterLead(Link& link, CoreShare cores) : link_(link), cores_(cores) { current = this; }
  ClusterLead(const ClusterLead&) = delete;
  ClusterLead& operator=(const ClusterLead&) = delete;
  // An empty order sends the others home.
  ~ClusterLead() {
    current = nullptr;
    link_.gather({}, interrupt_);
  }

  evolve::Stop search(evolve::Run& run);

  static inline ClusterLead* current = nullptr;

 private:
  void announce_ranks(const evolve::Resources& resources) const;

  Link& link_;
  CoreShare cores_;
  const std::atomic<bool>* interrupt_ = nullptr;
  bool announced_ = false;
};

// All that another rank needs to make the same search: the state is that which a Stepper starts at.
std::string search_order(const evolve::RunFile& run, const Setup& setup, std::uint32_t threads) {
  const std::optional<evolve::Checkpoint> checkpoint = run.checkpoint(run.generations());
  const evolve::Recipe recipe = evolve::recipe_for(setup);
  std::string order;
  evolve::pack_text(order, evolve::build_name());
  evolve::pack_number(order, threads);
  evolve::pack_text(order, checkpoint ? checkpoint->state : "");
  evolve::pack_text(order, recipe.config);
  for (const auto& [path, bytes] : recipe.files) {
    evolve::pack_text(order, path);
    evolve::pack_text(order, bytes);
  }
  return order;
}

// Only rank 0 knows when to stop, so this goes on until an exchange throws.
[[noreturn]] void follow_search_order(const std::string& order, Worlds worlds,
                                      evolve::Resources resources) {
  evolve::Unpacker packet(order);
  // Another build may lay genomes out differently.
  if (const std::string_view build = packet.text(); build != evolve::build_name()) {
    throw InputError(fmt::format("it runs {}, and rank 0 runs {}; give every machine one build",
                                 evolve::build_name(), build));
  }
  if (const std::uint64_t threads = packet.number(); threads > 0) {
    resources.threads = static_cast<std::uint32_t>(threads);
  }
  const std::string_view state = packet.text();
  const std::string config(packet.text());
  sim::Inputs inputs;
  while (!packet.done()) {
    std::string path(packet.text());
    inputs.files.emplace(std::move(path), packet.text());
  }
  // Rank 0 has built this world already, so it has passed the check for --trust.
  const Setup setup = set_up(evolve::read_resolved_config(config, "rank 0's config", worlds),
                             worlds, std::move(inputs));
  evolve::Search search(
      *setup.world, setup.options, resources,
      state.empty() ? evolve::fresh_state() : evolve::read_state(state, "rank 0's run"),
      /*goes_on=*/true);
  while (true) {
    search.step();
    search.checkpoint_if(false);
  }
}

// It never gives up on rank 0: were it to exit first, the launcher would cut short the saving.
void serve_rank_zero(Link& link, CoreShare cores, Worlds worlds) {
  const std::atomic<bool>& interrupt = platform::watch_for_interrupt();
  while (true) {
    const std::string order = link.gather({}, nullptr).value().front();
    if (order.empty()) return;
    RankGroup ranks(link, nullptr);
    try {
      follow_search_order(order, worlds, {cores.threads, &interrupt, &ranks});
    } catch (const std::exception&) {
      ranks.leave(std::current_exception());
    }
  }
}

void ClusterLead::announce_ranks(const evolve::Resources& resources) const {
  log_info(fmt::format("{} ranks share the work; threads on rank 0: {}", link_.size(),
                       resources.threads > 0 ? resources.threads : cores_.threads));
  if (cores_.unused == 0 || resources.threads == 1) return;
  log_warning(
      fmt::format("binding leaves {} of this machine's cores idle; give mpirun "
                  "--bind-to none to use them",
                  cores_.unused));
}

evolve::Stop ClusterLead::search(evolve::Run& run) {
  evolve::RunParts& parts = evolve::RunParts::of(run);
  evolve::Resources& resources = parts.host.resources;
  // Once is enough for an experiment.
  const bool first = !std::exchange(announced_, true);
  if (first) announce_ranks(resources);
  interrupt_ = resources.interrupt;
  if (!link_.gather(search_order(parts.file, *parts.setup, resources.threads), interrupt_)) {
    return evolve::Stop::interrupt;
  }
  RankGroup ranks(link_, interrupt_);
  const evolve::Resources alone = resources;
  resources.group = &ranks;
  if (resources.threads == 0) resources.threads = cores_.threads;
  const auto leave = [&] {
    resources = alone;
    ranks.leave();
  };
  try {
    const evolve::Stop stop = run.search();
    if (first) log_info(ranks.traffic());
    leave();
    return stop;
  } catch (const std::exception&) {
    leave();
    throw;
  }
}

}  // namespace

void perform_once(bool searches, Worlds worlds, const std::function<void()>& perform) {
  const std::optional<std::size_t> rank = launched_rank();
  if (!rank) return perform();
  if (!searches) {
    if (*rank == 0) perform();
    return;
  }
  const std::unique_ptr<Link> link = open_link();
  if (!link) {
    if (*rank > 0) return;
    throw InputError(
        fmt::format("several ranks need {} beside this program or on its run path; install MPI "
                    "and build again, or start without a launcher",
                    link_module));
  }
  if (link->size() == 1) {
    if (*rank == 0) return perform();
    throw InputError(
        "MPI sees no other rank; use the launcher of the MPI that this was built with");
  }
  const CoreShare cores = share_cores(*link);
  if (link->rank() > 0) return serve_rank_zero(*link, cores, worlds);
  ClusterLead lead(*link, cores);
  perform();
}

bool leads_cluster() { return ClusterLead::current != nullptr; }

evolve::Stop search_on_all_ranks(evolve::Run& run, const OnGeneration& on_generation) {
  evolve::RunParts::of(run).host.on_generation = on_generation;
  return leads_cluster() ? ClusterLead::current->search(run) : run.search();
}

}  // namespace evochart::app
