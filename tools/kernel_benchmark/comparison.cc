#include "tools/kernel_benchmark/comparison.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdio>
#include <stdexcept>

#include "tools/kernel_benchmark/workloads.h"

namespace refract::kernel_benchmark {
namespace {

struct Settings {
  size_t side = 8192;
  double seconds = 0.05;
};

enum class Waiting : uint8_t { kAfterAllRuns, kAfterEachRun };

double SecondsPerRun(Session& session, size_t runs, Waiting waiting) {
  const auto start = std::chrono::steady_clock::now();
  const size_t at_once = waiting == Waiting::kAfterEachRun ? 1 : runs;
  for (size_t done = 0; done < runs; done += at_once) session.Run(at_once);
  return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count() / runs;
}

// Returns each session's best time. The sessions take turns, so that changes in the device's clock
// and load affect all of them equally.
std::vector<double> LeastSeconds(const Sessions& sessions, const Settings& settings,
                                 Waiting waiting) {
  constexpr size_t kTurns = 9;
  std::vector<double> least(sessions.size(), INFINITY);
  for (size_t turn = 0; turn < kTurns; ++turn) {
    for (size_t index = 0; index < sessions.size(); ++index) {
      Session& session = *sessions[index];
      const double once = SecondsPerRun(session, 1, waiting);
      const auto runs = static_cast<size_t>(settings.seconds / once);
      least[index] =
          std::min(least[index], runs > 1 ? SecondsPerRun(session, runs, waiting) : once);
    }
  }
  return least;
}

// Prints a row of the table, and gives the time of each session.
std::vector<double> Measure(const Workload& workload, const Sessions& sessions,
                            const Settings& settings, Waiting waiting = Waiting::kAfterAllRuns) {
  std::printf("%-20s", workload.name);
  for (const std::unique_ptr<Session>& session : sessions) {
    if (!workload.prepare(*session, settings.side)) {
      throw std::runtime_error("wrong results from " + session->Name());
    }
  }
  std::vector<double> times = LeastSeconds(sessions, settings, waiting);
  for (const std::unique_ptr<Session>& session : sessions) session->Clear();
  for (const double time : times) std::printf(" %12.1f us %6.2f", time * 1e6, times.front() / time);
  std::printf("\n");
  std::fflush(stdout);
  return times;
}

void PrintTable(const Sessions& sessions, const Settings& settings) {
  std::printf("The time of a run, and its speed relative to the first, for:\n");
  for (const auto& session : sessions) std::printf("  %s\n", session->Name().c_str());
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
  Measure({"launch and wait", PrepareLaunch}, sessions, settings, Waiting::kAfterEachRun);
}

}  // namespace

int Compare(int argc, char** argv, const std::string& description,
            Sessions (*open)(const std::vector<std::string>& files)) {
  Settings settings;
  std::vector<std::string> files;
  CLI::App app(description);
  app.add_option("files", files)->required();
  app.option_defaults()->always_capture_default();
  app.add_option("--side", settings.side, "The data is about this many words by this many")
      ->check(CLI::IsMember({256, 512, 1024, 2048, 4096, 8192}));
  app.add_option("--seconds", settings.seconds, "The length of a sample")
      ->check(CLI::NonNegativeNumber);
  CLI11_PARSE(app, argc, argv);
  try {
    PrintTable(open(files), settings);
    return 0;
  } catch (const std::exception& error) {
    std::fprintf(stderr, "\nerror: %s\n", error.what());
    return 1;
  }
}

}  // namespace refract::kernel_benchmark
