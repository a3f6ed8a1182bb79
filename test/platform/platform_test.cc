#include <gmock/gmock.h>
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <thread>

#include "platform/dynamic_library.h"
#include "platform/files.h"
#include "platform/large_stack.h"
#include "platform/parallel.h"
#include "platform/process.h"

namespace refract::platform {
namespace {

using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;
using ::testing::ThrowsMessage;

TEST(Files, AStagedFileChangesNothingUntilItIsCommitted) {
  const TemporaryFolder folder;
  const std::string path = folder.PathOf("out");
  ReplaceFile(path, "old");
  {
    const StagedFile abandoned(path, "new");
  }
  EXPECT_EQ(ReadFile(path), "old");
  EXPECT_THAT(ListFiles(folder.path()), ElementsAre(path));
  ReplaceFile(path, "new");
  EXPECT_EQ(ReadFile(path), "new");
}

TEST(Files, ReplacingWritesThroughASymbolicLink) {
  const TemporaryFolder folder;
  ReplaceFile(folder.PathOf("file"), "old");
  ASSERT_TRUE(RunProcess({"ln", "-s", "file", folder.PathOf("link")}, 30).succeeded());
  ReplaceFile(folder.PathOf("link"), "new");
  EXPECT_EQ(ReadFile(folder.PathOf("file")), "new");
}

TEST(Files, FailuresNameTheFileAndTheCause) {
  const TemporaryFolder folder;
  EXPECT_THAT([&] { ReadFile(folder.PathOf("absent")); },
              ThrowsMessage<Error>(EndsWith("absent': No such file or directory")));
  EXPECT_THAT([&] { ReadFile(folder.path()); }, ThrowsMessage<Error>(EndsWith("Is a directory")));
  EXPECT_THAT([&] { ReplaceFile(folder.PathOf("absent/out"), ""); },
              ThrowsMessage<Error>(HasSubstr("cannot write")));
}

TEST(Process, PassesWordsWithNoShell) {
  const ProcessResult result = RunProcess({"printf", "%s|", "a b", "$HOME;*"}, 30);
  EXPECT_TRUE(result.succeeded());
  EXPECT_EQ(result.output, "a b|$HOME;*|");
}

TEST(Process, TellsEndingsApart) {
  const ProcessResult failed = RunProcess({"sh", "-c", "echo why >&2; exit 7"}, 30);
  EXPECT_EQ(failed.DescribeEnding(), "exited with status 7");
  EXPECT_EQ(failed.errors, "why\n");
  EXPECT_THAT(RunProcess({"sh", "-c", "kill -KILL $$"}, 30).DescribeEnding(),
              StartsWith("crashed (Killed"));
  EXPECT_EQ(RunProcess({"sleep", "30"}, 0.05).DescribeEnding(), "timed out");
  EXPECT_THROW(RunProcess({"no-such-program"}, 30), Error);
}

#ifdef __linux__
// The child holds a pipe open, so the pipe's end shows that it is gone.
TEST(Process, DiesWithItsParent) {
  std::array<int, 2> ends = {};
  ASSERT_EQ(pipe(ends.data()), 0);
  const pid_t parent = fork();
  if (parent == 0) {
    RunProcess({"sh", "-c", "kill -KILL $PPID; exec sleep 60"}, 60);
    _exit(0);
  }
  close(ends[1]);
  pollfd reader = {.fd = ends[0], .events = POLLIN};
  EXPECT_EQ(poll(&reader, 1, /*timeout=*/30'000), 1);
  close(ends[0]);
  int status = 0;
  waitpid(parent, &status, 0);
  EXPECT_TRUE(WIFSIGNALED(status));
}
#endif

TEST(DynamicLibrary, FindsSymbolsAndNamesWhatIsMissing) {
#ifdef __APPLE__
  const DynamicLibrary library("/usr/lib/libSystem.B.dylib");
#else
  const DynamicLibrary library(LibraryFileName("m", 6));
#endif
  EXPECT_EQ(library.Find<double(double)>("floor")(2.5), 2);
  EXPECT_THAT([&] { library.Find<int>("absent"); }, ThrowsMessage<Error>(HasSubstr("'absent'")));
  EXPECT_THAT(PathOfThisBinary(), EndsWith("/platform_test"));
}

// Uses a kilobyte of the stack for each level.
size_t Descend(size_t levels) {
  std::array<volatile char, 1024> room = {1};
  return levels == 0 ? 0 : Descend(levels - 1) + room[0];
}

TEST(LargeStack, HoldsDeepRecursionOnTheSameThreadAndPassesOnAnException) {
  constexpr size_t kLevels = 32 << 10;
  size_t reached = 0;
  std::thread::id thread;
  RunOnLargeStack([&] {
    reached = Descend(kLevels);
    thread = std::this_thread::get_id();
  });
  EXPECT_EQ(reached, kLevels);
  EXPECT_EQ(thread, std::this_thread::get_id());
  EXPECT_THROW(RunOnLargeStack([] { throw Error("stop"); }), Error);
}

TEST(Parallel, VisitsEachIndexOnceAndPassesOnAnException) {
  std::atomic<size_t> sum = 0;
  ParallelFor(100, 4, [&](size_t index) { sum += index; });
  EXPECT_EQ(sum, 4950U);
  EXPECT_THROW(ParallelFor(100, 4, [](size_t) { throw Error("stop"); }), Error);
}

}  // namespace
}  // namespace refract::platform
