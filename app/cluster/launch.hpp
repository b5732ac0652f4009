// What a launcher such as mpirun or srun has given this process: a rank, a link and some cores.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "app/cluster/link.hpp"

namespace evochart::app {

/// This process's rank, if a launcher started it as one of several. It reads only the environment.
std::optional<std::size_t> launched_rank();

/// Loads the MPI module and joins the other ranks. Null if there is no such module.
std::unique_ptr<Link> open_link();

struct CoreShare {
  /// This rank's part of the cores that it may run on.
  std::uint32_t threads = 1;
  /// Cores of this machine that mpirun may use, but that binding keeps every rank from.
  std::uint32_t unused = 0;
};

/// Every rank calls this.
CoreShare share_cores(Link& link);

}  // namespace evochart::app
