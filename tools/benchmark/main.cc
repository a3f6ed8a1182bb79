// Usage: refract-benchmark FILE... [--benchmark_filter=REGEX and Google Benchmark's other flags]
//
// Times each phase of compiling WGSL and OpenCL C files, to each target. docs/measurements.md has
// the method.
#include <benchmark/benchmark.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <string>
#include <utility>
#include <vector>

#include "api/back_end.h"
#include "api/pipeline.h"
#include "base/concat.h"
#include "clang_module/clang_module.h"
#include "frontend/parsed_program.h"
#include "frontend/wgsl/check/checker.h"
#include "frontend/wgsl/syntax/parser.h"
#include "frontend/wgsl/uniformity/uniformity.h"
#include "platform/files.h"
#include "refract/compiler.h"

namespace refract {
namespace {

// Each phase's name and seconds, in order.
using Laps = std::vector<std::pair<std::string_view, double>>;

class Stopwatch {
 public:
  void Lap(std::string_view phase) {
    const auto now = std::chrono::steady_clock::now();
    laps_.emplace_back(phase, std::chrono::duration<double>(now - start_).count());
    start_ = std::chrono::steady_clock::now();
  }
  const Laps& laps() const { return laps_; }

 private:
  Laps laps_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

struct Job {
  Language language;
  std::string path;
  std::string text;
  Options options;

  Source source() const { return {language, path, text}; }
};

void ReadSource(const Job& job, ir::Module& module, Diagnostics& diagnostics, Stopwatch& watch) {
  if (job.language == Language::kOpenCl) {
    std::string why_not;
    ParsedProgram program;
    const Source unit = job.source();
    LoadClangModule(why_not)->link_opencl({&unit, 1}, job.options, diagnostics, /*meter=*/nullptr,
                                          program);
    module = *std::move(program.module);
    return watch.Lap("parse and lower");
  }
  const SourceFile& file = diagnostics.sources().Add(job.path, job.text);
  const wgsl::Ast ast =
      wgsl::Parser(file, wgsl::Syntax::kWgsl, module.names, diagnostics).ParseModule();
  watch.Lap("parse");
  wgsl::CheckModule(ast, job.options.safety, module, diagnostics);
  watch.Lap("check and lower");
  wgsl::CheckUniformity(ast, module, diagnostics);
  watch.Lap("uniformity");
}

// The steps of refract::Compile, for a job that is known to succeed.
Laps TimePhases(const Job& job) {
  Stopwatch watch;
  SourceSet sources;
  Diagnostics diagnostics(sources);
  ir::Module module;
  ReadSource(job, module, diagnostics, watch);
  ir::Run(kCommonPipeline, module, job.options, diagnostics);
  watch.Lap("create pipeline");
  const BackEnd& back_end = BackEndOf(job.options.target);
  ir::Run(back_end.pipeline, module, job.options, diagnostics);
  watch.Lap("passes");
  benchmark::DoNotOptimize(back_end.write(module, job.options, sources));
  watch.Lap("write");
  return watch.laps();
}

void ReportRate(benchmark::State& state, const Job& job) {
  state.counters["MB"] = benchmark::Counter(static_cast<double>(job.text.size()) / 1e6,
                                            benchmark::Counter::kIsIterationInvariantRate);
}

void Register(const Job& job, std::string_view target) {
  const std::string name = Concat(platform::StemOf(job.path), '/', target, '/');
  Stopwatch first;
  const Result result = Compile(job.source(), job.options);
  first.Lap("");
  if (!result.ok()) {
    return platform::WriteStandardError(
        Concat("skipping ", name, ' ', Format(result.diagnostics[0])));
  }

  benchmark::RegisterBenchmark((name + "whole").c_str(),
                               [job](benchmark::State& state) {
                                 while (state.KeepRunning())
                                   benchmark::DoNotOptimize(Compile(job.source(), job.options));
                                 ReportRate(state, job);
                               })
      ->Unit(benchmark::kMicrosecond)
      ->UseRealTime();

  // Every iteration runs all the phases but times only one. Google Benchmark would choose a huge
  // count for a short phase, so we set the count ourselves.
  const auto iterations = static_cast<int64_t>(std::max(0.2 / first.laps()[0].second, 3.0));
  const Laps phases = TimePhases(job);
  for (size_t phase = 0; phase < phases.size(); ++phase) {
    benchmark::RegisterBenchmark(Concat(name, phases[phase].first).c_str(),
                                 [job, phase](benchmark::State& state) {
                                   while (state.KeepRunning())
                                     state.SetIterationTime(TimePhases(job)[phase].second);
                                   ReportRate(state, job);
                                 })
        ->Unit(benchmark::kMicrosecond)
        ->UseManualTime()
        ->Iterations(iterations);
  }
}

// We print our own table, because Google Benchmark's shows the CPU time of the whole iteration
// beside each phase.
class Table : public benchmark::BenchmarkReporter {
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.aggregate_name.empty() || run.aggregate_name == "median") {
        std::printf("%-64s %11.1f us %9.1f MB/s\n", run.run_name.function_name.c_str(),
                    run.GetAdjustedRealTime(), run.counters.at("MB").value);
      }
    }
  }
};

void RegisterFile(const std::string& path) {
  const Language language =
      platform::LowerCaseExtensionOf(path) == ".cl" ? Language::kOpenCl : Language::kWgsl;
  const std::string text = platform::ReadFile(path);
  for (const auto& [target, name] : {std::pair{Target::kSpirv, "spirv"},
                                     {Target::kMsl, "msl"},
                                     {Target::kOpenCl, "opencl"},
                                     {Target::kWgsl, "wgsl"},
                                     {Target::kHlsl, "hlsl"},
                                     {Target::kGlsl, "glsl"}}) {
    Register({language, path, text, EffectiveOptions({.target = target}, language)}, name);
  }
}

}  // namespace
}  // namespace refract

int main(int argc, char** argv) {
  benchmark::Initialize(&argc, argv);
  if (argc < 2) {
    refract::platform::WriteStandardError(
        "usage: refract-benchmark FILE... [--benchmark_filter=REGEX]\n");
    return 2;
  }
  try {
    for (int index = 1; index < argc; ++index) refract::RegisterFile(argv[index]);
  } catch (const refract::platform::Error& error) {
    refract::platform::WriteStandardError(refract::Concat("error: ", error.what(), '\n'));
    return 2;
  }
  refract::Table table;
  benchmark::RunSpecifiedBenchmarks(&table);
  return 0;
}
