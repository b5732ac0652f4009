// The file systems that several machines share, by the f_type that statfs() gives on Linux.
#pragma once

#include <array>
#include <cstdint>

namespace evochart::platform {

inline constexpr auto shared_file_systems = std::to_array<std::uint32_t>({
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

}  // namespace evochart::platform
