#include "evolve/store/journal_mode.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>

#include <fmt/format.h>
#include <sys/vfs.h>

#include "hsm/error.hpp"

namespace evochart::evolve {

JournalMode journal_mode_on(std::uint32_t type) {
  constexpr auto shared_types = std::to_array<std::uint32_t>({
      0x00006969,  // NFS
      0x0000517b,  // SMB
      0xff534d42,  // CIFS
      0xfe534d42,  // SMB2
      0x0bd00bd0,  // Lustre
      0x47504653,  // GPFS
      0x19830326,  // BeeGFS
      0xaad7aaea,  // PanFS
      0x00c36400,  // Ceph
      0x5346414f,  // OpenAFS
      0x6b414653,  // the kernel's AFS
      0x01161970,  // GFS2
      0x7461636f,  // OCFS2
      0x786f4256,  // vboxsf, VirtualBox's shared folders
      0xbacbacbc,  // vmhgfs, VMware's
      0x7c7c6673,  // prl_fs, Parallels'
      0x61636673,  // ACFS
      0x013111a8,  // IBRIX
      0xbeefdead,  // StorNext
      0xa501fcf5,  // VxFS
      0x01021997,  // 9P, as for Windows drives under WSL
      0x65735546,  // FUSE, which may be sshfs, GlusterFS or a virtual machine's shared folder
  });
  return std::ranges::count(shared_types, type) > 0 ? JournalMode::rollback : JournalMode::wal;
}

JournalMode journal_mode_for(const std::filesystem::path& folder) {
  const char* variable = std::getenv("EVOCHART_JOURNAL");
  const std::string_view asked = variable != nullptr ? variable : "";
  if (asked == "wal") return JournalMode::wal;
  if (asked == "rollback") return JournalMode::rollback;
  if (!asked.empty() && asked != "auto") {
    throw InputError(
        fmt::format("EVOCHART_JOURNAL must be auto, wal or rollback, not '{}'", asked));
  }
  struct statfs system {};
  for (auto path = absolute(folder); ::statfs(path.c_str(), &system) != 0;) {
    if (!path.has_relative_path()) return JournalMode::rollback;
    path = path.parent_path();
  }
  return journal_mode_on(static_cast<std::uint32_t>(system.f_type));
}

}  // namespace evochart::evolve
