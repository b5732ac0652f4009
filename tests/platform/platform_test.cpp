// What the tests of the command do not reach.
#include <csignal>
#include <cstdlib>
#include <fstream>
#include <optional>
#include <thread>

#include <gmock/gmock.h>
#include <sys/wait.h>
#include <unistd.h>

#include "platform/files.hpp"
#include "platform/linux/file_systems.hpp"
#include "platform/process.hpp"
#include "platform/windows/command_line.hpp"

namespace evochart::platform {
namespace {

namespace fs = std::filesystem;
using testing::Contains;

class InFolder : public testing::Test {
 protected:
  ~InFolder() override { fs::remove_all(folder); }

  const fs::path folder = make_temporary_folder("evochart-test-");
};

using Locks = InFolder;
using Browser = InFolder;

TEST(FileSystems, OnNetworksAndOfVirtualMachinesAreShared) {
  EXPECT_THAT(shared_file_systems, Contains(0x6969U)) << "NFS";
  EXPECT_THAT(shared_file_systems, Contains(0xff534d42U)) << "CIFS";
  EXPECT_THAT(shared_file_systems, testing::IsSupersetOf({0x786f4256U, 0xbacbacbcU, 0x7c7c6673U}));
  EXPECT_THAT(shared_file_systems, testing::Not(Contains(0xef53U))) << "ext4";
  EXPECT_TRUE(is_on_local_disk("/proc/not/there/yet"));
}

// The rules are those of Microsoft's "Parsing C command-line arguments".
TEST(WindowsCommandLines, QuoteWhatTheRuntimeWouldSplitOrUnescape) {
  EXPECT_EQ(command_line({"game", "", "a b", R"(C:\plain\)"}, false), R"(game "" "a b" C:\plain\)");
  EXPECT_EQ(command_line({R"(C:\my game\)", R"(say \"hi")"}, false),
            R"("C:\my game\\" "say \\\"hi\"")");
}

TEST(WindowsCommandLines, GiveABatchFileNothingThatCmdWouldRun) {
  EXPECT_EQ(command_line({"game.bat", "a&b", "c|d"}, true), R"(game.bat "a&b" "c|d")");
  for (const char* word : {"\"&b", "%PATH%", "a\nb"}) {
    EXPECT_EQ(command_line({"game.bat", word}, true), std::nullopt) << word;
  }
}

TEST_F(Locks, HaveOneHolderEvenWithinAProcess) {
  const fs::path file = folder / "lock";
  EXPECT_FALSE(LockFile::is_locked(file));
  LockFile second(file);
  {
    LockFile first(file);
    EXPECT_FALSE(first.try_lock());
    first.write("note");
    EXPECT_EQ(LockFile::read(file, 10), "note");
    EXPECT_TRUE(LockFile::is_locked(file));
    EXPECT_EQ(second.try_lock(), std::errc::resource_unavailable_try_again);
  }
  EXPECT_FALSE(second.try_lock());
}

TEST_F(Locks, AreLetGoThoughAForkedChildLivesOn) {
  std::optional<LockFile> lock(folder / "lock");
  ASSERT_FALSE(lock->try_lock());
  const pid_t child = fork();
  ASSERT_GE(child, 0);
  if (child == 0) {
    while (true) pause();
  }
  lock.reset();
  EXPECT_FALSE(LockFile::is_locked(folder / "lock"));
  kill(child, SIGKILL);
  waitpid(child, nullptr, 0);
}

// For a process of its own, as it changes the environment.
void browse_and_die(const std::string& path, const char* display) {
  setenv("PATH", path.c_str(), 1);
  setenv("DISPLAY", display, 1);
  unsetenv("WAYLAND_DISPLAY");
  try {
    open_in_browser("an address; with $words");
  } catch (const std::runtime_error& error) {
    std::fputs(error.what(), stderr);
    std::_Exit(1);
  }
  std::raise(SIGKILL);
}

TEST_F(Browser, GetsTheAddressAndOutlivesUs) {
  std::ofstream(folder / "xdg-open") << "#!/bin/sh\n"
                                        "while [ -e \"$0.wait\" ]; do sleep 0.01; done\n"
                                        "printf %s \"$1\" >\"$0.got\"\n";
  fs::permissions(folder / "xdg-open", fs::perms::owner_all);
  replace_file(folder / "xdg-open.wait", "");
  EXPECT_EXIT(browse_and_die(folder.string() + ":" + std::getenv("PATH"), ":none"),
              testing::KilledBySignal(SIGKILL), "");
  fs::remove(folder / "xdg-open.wait");
  std::string got;
  for (int tries = 0; got.empty() && tries < 6000; ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
    std::getline(std::ifstream(folder / "xdg-open.got"), got);
  }
  EXPECT_EQ(got, "an address; with $words");
}

TEST_F(Browser, ThatIsMissingIsAnErrorOnlyWhereThereIsADisplay) {
  EXPECT_EXIT(browse_and_die(folder.string(), ":none"), testing::ExitedWithCode(1),
              "xdg-open could not be started");
  EXPECT_EXIT(browse_and_die(folder.string(), ""), testing::KilledBySignal(SIGKILL), "");
}

}  // namespace
}  // namespace evochart::platform
