// Times ordinary kernels on the first device of each OpenCL platform, and checks their results. It
// uses nothing but OpenCL, so every driver gets the same calls.

#include <CLI/CLI.hpp>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <string>
#include <vector>

#include "platform/files.h"
#include "tools/kernel_benchmark/session.h"
#include "tools/kernel_benchmark/workloads.h"

namespace refract::kernel_benchmark {
namespace {

struct Settings {
  std::string kernels = REFRACT_BENCHMARK_KERNELS;
  size_t side = 8192;
  double seconds = 0.05;
};

// The median of several samples, in seconds a run. With `wait_for_each`, the device idles between
// runs.
double Time(Session& session, double seconds, bool wait_for_each) {
  const auto runs = static_cast<size_t>(seconds / session.Run()) + 1;
  std::array<double, 5> samples = {};
  for (double& sample : samples) {
    if (!wait_for_each) sample = session.Run(runs);
    for (size_t run = 0; wait_for_each && run < runs; ++run) sample += session.Run() / runs;
  }
  std::ranges::sort(samples);
  return samples[samples.size() / 2];
}

// Prints a row of the table, and gives the time of each session.
std::vector<double> Measure(const Workload& workload, std::span<Session> sessions,
                            const Settings& settings, bool wait_for_each = false) {
  std::vector<double> times;
  std::printf("%-20s", std::string(workload.name).c_str());
  for (Session& session : sessions) {
    if (!workload.prepare(session, settings.side)) {
      throw std::runtime_error("wrong results on platform " + std::to_string(times.size() + 1));
    }
    times.push_back(Time(session, settings.seconds, wait_for_each));
    session.Clear();
    std::printf(" %12.1f us %6.2f", times.back() * 1e6, times.front() / times.back());
  }
  std::printf("\n");
  return times;
}

void Compare(const Settings& settings) {
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  std::ranges::sort(platforms, {},
                    [](auto& each) { return each.template getInfo<CL_PLATFORM_NAME>(); });
  std::vector<Session> sessions;
  for (const cl::Platform& each : platforms) {
    std::vector<cl::Device> devices;
    each.getDevices(CL_DEVICE_TYPE_ALL, &devices);
    if (devices.empty()) continue;
    sessions.emplace_back(devices.front(), platform::ReadFile(settings.kernels));
    std::printf("Platform %zu: %s, on %s\n", sessions.size(),
                each.getInfo<CL_PLATFORM_NAME>().c_str(),
                devices.front().getInfo<CL_DEVICE_NAME>().c_str());
  }
  if (sessions.empty()) throw std::runtime_error("no platform has a device");

  std::printf("The time of a run on each, and its speed relative to the first:\n");
  std::vector<double> means(sessions.size(), 1);
  for (const Workload& workload : Workloads()) {
    const std::vector<double> times = Measure(workload, sessions, settings);
    for (size_t index = 0; index < times.size(); ++index) {
      means[index] *= std::pow(times.front() / times[index], 1.0 / Workloads().size());
    }
  }
  std::printf("%-20s", "geometric mean");
  for (const double mean : means) std::printf(" %22.2f", mean);
  std::printf("\n");
  Measure({"launch, of many", PrepareLaunch}, sessions, settings);
  Measure({"launch and wait", PrepareLaunch}, sessions, settings, /*wait_for_each=*/true);
}

}  // namespace
}  // namespace refract::kernel_benchmark

int main(int argc, char** argv) {
  refract::kernel_benchmark::Settings settings;
  CLI::App app("Times OpenCL kernels on every platform, and checks their results.");
  app.option_defaults()->always_capture_default();
  app.add_option("--kernels", settings.kernels, "The kernels' source");
  app.add_option("--side", settings.side, "The data is about this many words by this many")
      ->check(CLI::IsMember({256, 512, 1024, 2048, 4096, 8192}));
  app.add_option("--seconds", settings.seconds, "The length of a sample")
      ->check(CLI::NonNegativeNumber);
  CLI11_PARSE(app, argc, argv);
  try {
    refract::kernel_benchmark::Compare(settings);
    return 0;
  } catch (const cl::BuildError& error) {
    for (const auto& [device, log] : error.getBuildLog()) std::fprintf(stderr, "%s\n", log.c_str());
  } catch (const cl::Error& error) {
    std::fprintf(stderr, "\n%s gave the error %d\n", error.what(), error.err());
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\n%s\n", error.what());
  }
  return 1;
}
