// The cache on disk, and the options that the environment adds.

#include <sys/stat.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <string>
#include <thread>
#include <vector>

#include "application.h"
#include "child_process.h"
#include "platform/files.h"

namespace refract::icd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

constexpr const char* kStore = "kernel void k(global int* a) { *a = VALUE; }";

// The driver reads these variables at each build.
class Settings : public DriverTest {
 protected:
  Settings() { setenv("REFRACT_OPENCL_CACHE", cache_.c_str(), 1); }
  ~Settings() override {
    setenv("REFRACT_OPENCL_CACHE", "off", 1);
    unsetenv("REFRACT_BUILD_OPTIONS");
  }

  cl_int ValueOf(const std::string& source, const std::string& options = "") {
    return ResultsOf(Build(source, options.c_str()), 1).at(0);
  }

  std::vector<std::string> Entries() const {
    return platform::Exists(cache_) ? platform::ListFiles(cache_) : std::vector<std::string>();
  }

  // An entry that is written again is a new file.
  std::vector<ino_t> Inodes() const {
    std::vector<ino_t> inodes;
    for (const std::string& path : Entries()) {
      struct stat status = {};
      EXPECT_EQ(stat(path.c_str(), &status), 0);
      inodes.push_back(status.st_ino);
    }
    return inodes;
  }

  const platform::TemporaryFolder folder_;
  const std::string cache_ = folder_.PathOf("a cach\u00e9");
};

TEST_F(Settings, AddOptionsAfterTheProgramsOwn) {
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=1"), 1);
  setenv("REFRACT_BUILD_OPTIONS", "-UVALUE '-DVALUE=2 + 3'", 1);
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=1"), 5);
  setenv("REFRACT_BUILD_OPTIONS", "-no-such-option", 1);
  cl_program program = FromSource(kStore);
  EXPECT_EQ(TryBuild(program, "-DVALUE=1"), CL_INVALID_BUILD_OPTIONS);
  EXPECT_THAT(LogOf(program), HasSubstr("-no-such-option"));
}

TEST_F(Settings, AcceptALevelOfOptimization) {
  for (const char* level : {"-O0", "-O1", "-O2"}) {
    setenv("REFRACT_BUILD_OPTIONS", level, 1);
    EXPECT_EQ(ValueOf(kStore, "-DVALUE=4"), 4);
  }
}

TEST_F(Settings, CacheAProgramWithItsLogAndItsLaunches) {
  const std::string source = std::string("#warning careful\n") + kStore;
  EXPECT_EQ(ValueOf(source, "-DVALUE=7"), 7);
  const std::vector<ino_t> first = Inodes();
  EXPECT_THAT(first, SizeIs(2));
  cl_program again = Build(source, "-DVALUE=7");
  EXPECT_THAT(LogOf(again), HasSubstr("careful"));
  EXPECT_THAT(ResultsOf(again, 1), ElementsAre(7));
  EXPECT_EQ(Inodes(), first);
  EXPECT_EQ(ValueOf(source, "-DVALUE=8"), 8);
}

TEST_F(Settings, MakeEarlyPipelinesThatSuitTheLaunch) {
  const char* source = R"(
      kernel void k(global int* out, local int* shared, long16 large, read_only image2d_t image) {
        shared[get_local_id(0)] = get_local_size(0) + large.sf + get_image_width(image);
        barrier(CLK_LOCAL_MEM_FENCE);
        out[get_global_id(0)] = shared[get_local_size(0) - 1];
      })";
  const cl_image_format format = {CL_RGBA, CL_FLOAT};
  const cl_image_desc shape = {
      .image_type = CL_MEM_OBJECT_IMAGE2D, .image_width = 10, .image_height = 1};
  cl_mem image = Keep(Make(clCreateImage, context, 0, &format, &shape, nullptr));
  cl_long16 large = {};
  large.s[15] = 1000;
  for (const size_t items : {2, 64, 2, 64}) {
    cl_kernel kernel = KernelOf(Build(source));
    cl_mem out = NewBuffer(Ints(items));
    SetArguments(kernel, out);
    EXPECT_OK(clSetKernelArg(kernel, 1, items * sizeof(cl_int), nullptr));
    EXPECT_OK(clSetKernelArg(kernel, 2, sizeof large, &large));
    EXPECT_OK(clSetKernelArg(kernel, 3, sizeof(cl_mem), static_cast<const void*>(&image)));
    EXPECT_OK(
        clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &items, &items, 0, nullptr, nullptr));
    EXPECT_EQ(Read(out), Ints(items, items + 1010));
  }
}

// A launch adds an entry to the cache only if the build did not make its pipeline.
TEST(DISABLED_Child, LaunchesWithAGuessedSize) {
  const platform::TemporaryFolder cache;
  setenv("REFRACT_OPENCL_CACHE", cache.path().c_str(), 1);
  Application application;
  cl_kernel kernel = application.KernelOf(application.Build(
      "kernel void k(global int* a) { a[get_global_id(0)] = get_local_size(0); }"));
  const auto entries_after_launching = [&](size_t items) {
    cl_mem sizes = application.NewBuffer(Ints(items));
    Application::SetArguments(kernel, sizes);
    EXPECT_OK(application.Launch(kernel, items));
    EXPECT_EQ(application.Read(sizes), Ints(items, items));
    return platform::ListFiles(cache.path());
  };
  EXPECT_THAT(entries_after_launching(256), SizeIs(1));
  EXPECT_THAT(entries_after_launching(7), SizeIs(2));
}

TEST_F(Processes, GuessCommonLocalSizesForAGpu) {
  RunChild("LaunchesWithAGuessedSize", Devices().back());
}

TEST_F(Settings, SeeHeadersChangeAndAppear) {
  const std::string source = std::string(R"(
      #if __has_include("value.h")
      #include "value.h"
      #else
      #define VALUE 0
      #endif
      )") + kStore;
  for (int value = 0; value < 3; ++value) {
    EXPECT_EQ(ValueOf(source, "-I" + folder_.path()), value);
    platform::ReplaceFile(folder_.PathOf("value.h"), "#define VALUE " + std::to_string(value + 1));
  }
}

TEST_F(Settings, ReplaceDamagedEntries) {
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=3"), 3);
  const std::vector<std::string> paths = Entries();
  ASSERT_THAT(paths, SizeIs(2));
  for (size_t index = 0; index < paths.size(); ++index) {
    const std::string whole = platform::ReadFile(paths[index]);
    std::string flipped = whole;
    flipped[whole.size() - 9] ^= 1;
    for (const std::string& damaged :
         {flipped, whole.substr(0, whole.size() / 2), platform::ReadFile(paths[1 - index])}) {
      platform::ReplaceFile(paths[index], damaged);
      EXPECT_EQ(ValueOf(kStore, "-DVALUE=3"), 3);
      EXPECT_TRUE(platform::ReadFile(paths[index]) == whole);
    }
  }
}

TEST_F(Settings, ShareTheCacheAmongThreads) {
  std::vector<std::thread> threads;
  threads.reserve(4);
  for (int index = 0; index < 4; ++index) {
    threads.emplace_back([] {
      Application own;
      EXPECT_THAT(own.ResultsOf(own.Build(kStore, "-DVALUE=4"), 1), ElementsAre(4));
    });
  }
  for (std::thread& thread : threads) thread.join();
  EXPECT_THAT(Entries(), SizeIs(2));
}

TEST_F(Settings, RemoveOnlyOldEntriesFromAFullCache) {
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=5"), 5);
  const std::string entry = Entries().at(0);
  const std::string old = platform::JoinPath(platform::FolderOf(entry), "old.refract-cache");
  const std::string other = platform::JoinPath(platform::FolderOf(entry), "notes.txt");
  for (const std::string& path : {old, other}) {
    platform::ReplaceFile(path, "");
    std::filesystem::resize_file(path, 16 << 20);
    std::filesystem::last_write_time(
        path, std::filesystem::last_write_time(path) - std::chrono::hours(1));
  }
  std::filesystem::remove(entry);
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=5"), 5);
  EXPECT_TRUE(platform::Exists(entry));
  EXPECT_FALSE(platform::Exists(old));
  EXPECT_TRUE(platform::Exists(other));
}

TEST_F(Settings, WorkWithNoCache) {
  setenv("REFRACT_OPENCL_CACHE", "off", 1);
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=6"), 6);
  EXPECT_THAT(Entries(), IsEmpty());
  EXPECT_FALSE(platform::Exists("off"));
  platform::ReplaceFile(folder_.PathOf("file"), "");
  setenv("REFRACT_OPENCL_CACHE", folder_.PathOf("file/cache").c_str(), 1);
  EXPECT_EQ(ValueOf(kStore, "-DVALUE=6"), 6);
}

}  // namespace
}  // namespace refract::icd
