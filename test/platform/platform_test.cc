#include <gmock/gmock.h>

#ifdef __linux__
#include <poll.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

#include <array>
#include <atomic>
#include <thread>

#include "platform/dynamic_library.h"
#include "platform/files.h"
#include "platform/large_stack.h"
#include "platform/parallel.h"
#include "platform/path_syntax.h"
#include "platform/process.h"
#include "support/programs.h"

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

#ifndef _WIN32
TEST(Files, ReplacingWritesThroughASymbolicLink) {
  const TemporaryFolder folder;
  ReplaceFile(folder.PathOf("file"), "old");
  ASSERT_TRUE(RunProcess({"ln", "-s", "file", folder.PathOf("link")}, 30).succeeded());
  ReplaceFile(folder.PathOf("link"), "new");
  EXPECT_EQ(ReadFile(folder.PathOf("file")), "new");
}
#endif

TEST(Files, FailuresNameTheFileAndTheCause) {
  const TemporaryFolder folder;
  EXPECT_THAT([&] { ReadFile(folder.PathOf("absent")); },
              ThrowsMessage<Error>(EndsWith("absent': No such file or directory")));
  EXPECT_THAT([&] { ReadFile(folder.path()); }, ThrowsMessage<Error>(EndsWith("Is a directory")));
  EXPECT_THAT([&] { ReplaceFile(folder.PathOf("absent/out"), ""); },
              ThrowsMessage<Error>(HasSubstr("cannot write")));
}

TEST(Files, TakeAnyNameAndKeepEveryByte) {
  const TemporaryFolder folder;
  const std::string path = folder.PathOf("café 日本/żółw.WGSL");
  const std::string bytes("a\r\nb\n\x1A\0c", 8);
  CreateFolders(FolderOf(path));
  ReplaceFile(path, bytes);
  EXPECT_EQ(ReadFile(path), bytes);
  EXPECT_EQ(SizeOfFile(path), bytes.size());
  EXPECT_THAT(ListFiles(folder.path()), ElementsAre(path));
  EXPECT_EQ(StemOf(path), "żółw");
  EXPECT_THAT(RealPathOf(FolderOf(path) + "/.").value(), EndsWith("/café 日本"));
  EXPECT_EQ(IdentityOf(path), IdentityOf(folder.PathOf("café 日本/../café 日本/żółw.WGSL")));
  EXPECT_NE(IdentityOf(path), IdentityOf(path + "2"));
  RemoveFile(path);
  EXPECT_FALSE(Exists(path));
}

#ifdef _WIN32
TEST(Files, KnowWindowsSpellings) {
  const TemporaryFolder folder;
  EXPECT_EQ(IdentityOf(folder.PathOf("é.spv")), IdentityOf(folder.path() + "\\É.SPV"));
  EXPECT_EQ(RootOf("C:\\a"), "C:\\");
  EXPECT_EQ(RootOf("\\\\server\\share"), "//");
  EXPECT_EQ(RootOf("a\\b"), "");
  EXPECT_EQ(JoinPath("a\\b", "c"), "a/b/c");
  EXPECT_NO_THROW(ReplaceFile("NUL", "lost"));
}
#endif

ProcessResult RunChild(std::vector<std::string> words, double limit_in_seconds = 30) {
  words.insert(words.begin(), JoinPath(FolderOf(PathOfThisBinary()), "platform_child"));
  return RunBuiltProgram(words, limit_in_seconds);
}

TEST(Process, PassesWordsWithNoShell) {
  const ProcessResult result =
      RunChild({"echo", "a b", "$HOME;*", "%PATH%&", "", "\"", "\\\"\\\\", "c:\\d\\", "é日"});
  EXPECT_TRUE(result.succeeded());
  EXPECT_EQ(result.output, "echo|a b|$HOME;*|%PATH%&||\"|\\\"\\\\|c:\\d\\|é日|");
}

TEST(Process, CapturesMoreThanAPipeHolds) {
  EXPECT_EQ(RunChild({"flood"}).output.size(), 5U << 20);
}

TEST(Process, TellsEndingsApart) {
  const ProcessResult failed = RunChild({"fail"});
  EXPECT_EQ(failed.DescribeEnding(), "exited with status 7");
  EXPECT_EQ(failed.errors, "why\n");
#ifndef _WIN32
  EXPECT_THAT(RunProcess({"sh", "-c", "kill -KILL $$"}, 30).DescribeEnding(),
              StartsWith("crashed (Killed"));
#else
  EXPECT_THAT(RunChild({"crash"}).DescribeEnding(), StartsWith("crashed (exception 0xc0000005)"));
#endif
  const ProcessResult guarded = RunChild({"guarded crash"});
  EXPECT_EQ(guarded.DescribeEnding(), "exited with status 9");
  EXPECT_EQ(guarded.errors, "last words");
  EXPECT_EQ(RunChild({"sleep"}, 0.05).DescribeEnding(), "timed out");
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
#elif defined(_WIN32)
  const DynamicLibrary library(LibraryFileName("msvcrt", 0));
#else
  const DynamicLibrary library(LibraryFileName("m", 6));
#endif
  EXPECT_EQ(library.Find<double(double)>("floor")(2.5), 2);
  EXPECT_THAT([&] { library.Find<int>("absent"); }, ThrowsMessage<Error>(HasSubstr("'absent'")));
  EXPECT_EQ(StemOf(PathOfThisBinary()), "platform_test");
  EXPECT_THAT([] { DynamicLibrary("absent"); }, ThrowsMessage<Error>(HasSubstr("absent")));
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

TEST(Parallel, GivesEachThreadMoreStackThanMacOsOrWindowsWould) {
  constexpr size_t kLevels = 3 << 10;
  std::atomic<size_t> reached = 0;
  ParallelFor(2, 2, [&](size_t) {
    reached += Descend(kLevels);
    while (reached < 2 * kLevels) std::this_thread::yield();  // So each thread takes one index.
  });
  EXPECT_EQ(reached, 2 * kLevels);
}

TEST(Parallel, VisitsEachIndexOnceAndPassesOnAnException) {
  std::atomic<size_t> sum = 0;
  ParallelFor(100, 4, [&](size_t index) { sum += index; });
  EXPECT_EQ(sum, 4950U);
  EXPECT_THROW(ParallelFor(100, 4, [](size_t) { throw Error("stop"); }), Error);
}

}  // namespace
}  // namespace refract::platform
