// Exit and fork.

#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <memory>
#include <thread>

#include "child_process.h"

namespace refract::icd {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kCount = "kernel void k(global int* a) { atomic_inc(a); }";

// Destroyed after everything that is made while main runs, as CLBlast's cache of programs is.
std::unique_ptr<Application> oldest_static;

TEST(DISABLED_Child, LeavesWorkBehind) {
  // Its destructor calls the driver while the process exits.
  static Application application;
  cl_kernel kernel =
      application.KernelOf(application.Build("kernel void k() { printf(\"bye\"); }"));
  EXPECT_OK(application.Launch(kernel, 1));
  cl_event never = application.Keep(Make(clCreateUserEvent, application.context));
  EXPECT_OK(clEnqueueTask(application.queue, kernel, 1, &never, nullptr));
}

TEST_F(Processes, ExitWithCommandsPending) {
  EXPECT_THAT(RunChild("LeavesWorkBehind").output, HasSubstr("bye"));
}

TEST(DISABLED_Child, ReleasesLast) {
  oldest_static = std::make_unique<Application>();
  EXPECT_THAT(oldest_static->ResultsOf(oldest_static->Build(kCount), 1), ElementsAre(0));
  oldest_static->NewBuffer(Ints(2 << 20));
}

TEST_F(Processes, ReleaseObjectsAfterTheVulkanDriverHasShutDown) {
  RunChild("ReleasesLast", Devices().back());
}

TEST(DISABLED_Child, ComputesInADestructor) {
  static struct Counter {
    ~Counter() {
      application.Launch(kernel, 1);
      std::printf("counted %d\n", application.Read(count)[0]);
    }
    Application application;
    cl_kernel kernel = nullptr;
    cl_mem count = application.NewBuffer({0});
  } counter;
  counter.kernel = counter.application.KernelOf(counter.application.Build(kCount));
  Application::SetArguments(counter.kernel, counter.count);
  EXPECT_OK(counter.application.Launch(counter.kernel, 1));
}

TEST_F(Processes, LaunchAndReadFromAStaticDestructor) {
  for (const std::vector<std::string>& variables : Devices()) {
    EXPECT_THAT(RunChild("ComputesInADestructor", variables).output, HasSubstr("counted 2"));
  }
}

TEST(DISABLED_Child, ReturnsWhileAThreadWorks) {
  static auto* const application = new Application;
  static std::atomic<size_t> launches = 0;
  std::thread([] {
    cl_mem count = application->NewBuffer({0});
    while (true) {
      cl_kernel kernel = application->KernelOf(application->Build(kCount));
      Application::SetArguments(kernel, count);
      // Each size needs a pipeline of its own, so the compilers are always busy.
      for (size_t items = 1; items <= 4; ++items, ++launches) {
        application->Launch(kernel, items);
        clFinish(application->queue);
      }
    }
  }).detach();
  const size_t enough = std::stoul(platform::GetEnvironmentVariable("LAUNCHES").value());
  while (launches < enough) usleep(1000);
}

TEST_F(Processes, ExitWhileAnotherThreadBuildsAndLaunches) {
  const std::vector<std::vector<std::string>> devices = Devices();
  for (size_t launches = 1; launches <= 5; ++launches) {
    std::vector<std::string> variables = devices[(launches - 1) % devices.size()];
    variables.push_back("LAUNCHES=" + std::to_string(launches));
    RunChild("ReturnsWhileAThreadWorks", variables);
  }
}

TEST(DISABLED_Child, Forks) {
  // This stands for an exit handler of the Vulkan driver's, which must not run in the child.
  static const pid_t parent = getpid();
  std::atexit([] {
    if (getpid() != parent) _exit(2);
  });
  static Application application;
  cl_kernel kernel = application.KernelOf(application.Build(kCount));
  cl_mem count = application.NewBuffer({0});
  Application::SetArguments(kernel, count);
  constexpr int kLaunches = 200;
  for (int launch = 0; launch < kLaunches; ++launch) EXPECT_OK(application.Launch(kernel, 4096));

  constexpr int kStatusOfChild = 7;
  const pid_t child = fork();
  if (child == 0) {
    alarm(20);
    EXPECT_EQ(application.Launch(kernel, 1), CL_OUT_OF_RESOURCES);
    EXPECT_OK(clFinish(application.queue));
    EXPECT_EQ(Ask<size_t>(clGetMemObjectInfo, count, CL_MEM_SIZE), sizeof(cl_int));
    std::exit(testing::Test::HasFailure() ? 1 : kStatusOfChild);
  }
  int status = -1;
  waitpid(child, &status, 0);
  EXPECT_EQ(status, W_EXITCODE(kStatusOfChild, 0));
  EXPECT_THAT(application.Read(count), ElementsAre(kLaunches * 4096));
}

TEST_F(Processes, ForkWhileKernelsRun) {
  // To a leak checker in the child, all that the parent's other threads hold is lost.
  RunChild("Forks", {"LSAN_OPTIONS=detect_leaks=0"});
  if (CanForward()) RunChild("Forks", WithQuirks("discrete"));
}

}  // namespace
}  // namespace refract::icd
