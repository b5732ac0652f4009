#include "app/cluster/launch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <string_view>

#include <fmt/format.h>

#include "evolve/scoring/packet.hpp"
#include "platform/host.hpp"

namespace evochart::app {
namespace {

struct LauncherVariables {
  const char* rank;
  const char* size;
};

// PMIx has no variable for the size, but Slurm, which is its usual source, has.
constexpr std::array<LauncherVariables, 3> launcher_variables = {
    {{"OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE"},
     {"PMI_RANK", "PMI_SIZE"},
     {"PMIX_RANK", "SLURM_STEP_NUM_TASKS"}}};

std::string_view launcher_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

}  // namespace

std::optional<std::size_t> launched_rank() {
  if (launcher_variable("EVOCHART_MPI") == "off") return std::nullopt;
  for (const LauncherVariables& names : launcher_variables) {
    const std::string rank(launcher_variable(names.rank));
    if (rank.empty()) continue;
    if (launcher_variable(names.size) == "1") return std::nullopt;
    return std::strtoul(rank.c_str(), nullptr, 10);
  }
  return std::nullopt;
}

std::unique_ptr<Link> open_link() {
  void* entry = nullptr;
  try {
    entry = platform::load_function(link_module, link_entry);
  } catch (const std::runtime_error& error) {
    throw std::runtime_error(fmt::format("cannot load MPI: {}", error.what()));
  }
  if (entry == nullptr) return nullptr;
  return std::unique_ptr<Link>(reinterpret_cast<decltype(&evochart_open_link)>(entry)());
}

CoreShare share_cores(Link& link) {
  const std::string host = platform::host_name();
  const platform::Cores own = platform::allowed_cores();
  std::string message;
  evolve::pack_text(message, host);
  evolve::pack(message, &own);

  const std::vector<std::string> messages = link.gather(message, nullptr).value();
  std::vector<platform::Cores> neighbours;
  for (const std::string& theirs : messages) {
    evolve::Unpacker packet(theirs);
    if (packet.text() == host) packet.unpack(&neighbours.emplace_back());
  }
  double cores = 0;
  // The cores that Open MPI's mpirun, or its daemon on this machine, had to give out. Limits on the
  // launcher itself are meant, as are those of a scheduler that starts ranks without it.
  const bool has_mpirun = !launcher_variable("OMPI_COMM_WORLD_RANK").empty();
  const platform::Cores offered = has_mpirun ? platform::launcher_cores() : platform::Cores();
  std::uint32_t unused = 0;
  for (std::size_t core = 0; core < own.size(); ++core) {
    const auto claims = std::ranges::count_if(
        neighbours, [&](const platform::Cores& allowed) { return allowed[core]; });
    if (claims == 0 && offered[core]) ++unused;
    if (own[core]) cores += 1.0 / static_cast<double>(claims);
  }
  return {.threads = static_cast<std::uint32_t>(std::max(1.0, std::floor(cores + 1e-6))),
          .unused = unused};
}

}  // namespace evochart::app
