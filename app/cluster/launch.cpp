#include "app/cluster/launch.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string_view>

#include <dlfcn.h>
#include <fmt/format.h>
#include <sched.h>
#include <unistd.h>

#include "evolve/scoring/packet.hpp"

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

// The cores that Open MPI's mpirun, or its daemon on this machine, had to give out. Limits on the
// launcher itself are meant, as are those of a scheduler that starts ranks without it.
cpu_set_t launcher_cores() {
  cpu_set_t cores{};
  if (launcher_variable("OMPI_COMM_WORLD_RANK").empty()) return cores;
  // Each rank gets a process group, whose leader may be a script that wraps this program.
  std::ifstream status(fmt::format("/proc/{}/status", getpgrp()));
  pid_t launcher = 0;
  for (std::string line; launcher == 0 && std::getline(status, line);) {
    if (line.starts_with("PPid:")) launcher = std::stoi(line.substr(line.find(':') + 1));
  }
  if (launcher > 0) sched_getaffinity(launcher, sizeof cores, &cores);
  return cores;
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
  std::error_code failure;
  std::filesystem::path file =
      std::filesystem::read_symlink("/proc/self/exe", failure).parent_path() / link_module;
  // The loader looks for a bare name along the program's run path, which leads to an installed one.
  if (!exists(file, failure)) file = link_module;
  // Global, and never closed: MPI's own plug-ins look for its symbols.
  void* library = dlopen(file.c_str(), RTLD_NOW | RTLD_GLOBAL);
  void* entry = library != nullptr ? dlsym(library, link_entry) : nullptr;
  if (entry == nullptr) {
    const std::string_view reason = dlerror();
    // Had the module been found, this would start with its whole path or with a library it lacks.
    if (reason.starts_with(link_module)) return nullptr;
    throw std::runtime_error(fmt::format("cannot load MPI: {}", reason));
  }
  return std::unique_ptr<Link>(reinterpret_cast<decltype(&evochart_open_link)>(entry)());
}

CoreShare share_cores(Link& link) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  cpu_set_t own{};
  sched_getaffinity(0, sizeof own, &own);
  std::string message;
  evolve::pack_text(message, host.data());
  evolve::pack(message, &own);

  const std::vector<std::string> messages = link.gather(message, nullptr).value();
  std::vector<cpu_set_t> neighbours;
  for (const std::string& theirs : messages) {
    evolve::Unpacker packet(theirs);
    if (packet.text() == host.data()) packet.unpack(&neighbours.emplace_back());
  }
  double cores = 0;
  const cpu_set_t offered = launcher_cores();
  std::uint32_t unused = 0;
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    const auto claims = std::ranges::count_if(
        neighbours, [&](const cpu_set_t& allowed) { return CPU_ISSET(core, &allowed) != 0; });
    if (claims == 0 && CPU_ISSET(core, &offered) != 0) ++unused;
    if (CPU_ISSET(core, &own) != 0) cores += 1.0 / static_cast<double>(claims);
  }
  return {.threads = static_cast<std::uint32_t>(std::max(1.0, std::floor(cores + 1e-6))),
          .unused = unused};
}

}  // namespace evochart::app
