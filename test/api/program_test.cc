// Parsing once, and use over long times and from many threads.
#include <gmock/gmock.h>
#include <malloc.h>

#include <array>
#include <thread>

#include "api/samples.h"
#include "base/error.h"

namespace refract {
namespace {

using testing::HasSubstr;

std::string Everything(const Result& result) {
  return Messages(result) + result.code + ToJson(result.reflection, Target::kSpirv);
}

TEST(Program, OutlinesTheSource) {
  const Program program(kShader);
  const Reflection& outline = program.parsed().reflection;
  ASSERT_EQ(outline.entry_points.size(), 2U);
  EXPECT_EQ(outline.entry_points[1].name, "shrink");
  EXPECT_EQ(outline.overrides.at(1).name, "height");
}

TEST(Program, GivesWhatCompileGives) {
  std::string text(kShader.text);
  const Program program({Language::kWgsl, kShader.name, text});
  text.assign(text.size(), '?');
  for (const Target target : kTargets) {
    for (Options options :
         {Options{.entry_point = "grow", .source_lines = true},
          Options{.overrides = {{"height", 2}}},
          Options{.overrides = {{"height", 3}}, .safety = {.check_bounds = false}},
          Options{/*An error, as 'height' has no value.*/}}) {
      options.target = target;
      EXPECT_EQ(Everything(program.Compile(options)), Everything(Compile(kShader, options)));
    }
  }
}

TEST(Program, FeatureMacrosFollowEachTarget) {
  const Source source = {Language::kOpenCl, "a.cl", R"(
      #include "real.h"
      kernel void k(global real* x) { *x *= FACTOR; })"};
  const Program program(
      source,
      {.opencl_options = {"-DFACTOR=3"},
       .read_file = ReaderOf(
           {{"real.h",
             "#ifdef cl_khr_fp64\n#define real double\n#else\n#define real float\n#endif"}})});
  EXPECT_THAT(program.Compile({.target = Target::kOpenCl}).code, HasSubstr("double* x"));
  const Result metal = program.Compile({.target = Target::kMsl});
  EXPECT_THAT(metal.code, HasSubstr("float* x")) << Messages(metal);
  EXPECT_EQ(metal.included_files, program.parsed().included_files);
  const std::string object = program.Compile({.target = Target::kObject}).code;
  EXPECT_EQ(Compile({Language::kObject, "a.ro", object}).code, program.Compile().code);
}

TEST(Program, RepeatsTheErrorsOfItsParse) {
  const Program program({Language::kWgsl, "bad.wgsl", "fn f() { nope(); }"});
  EXPECT_EQ(program.parsed().status, Status::kRejected);
  EXPECT_THAT(Messages(program.Compile()), HasSubstr("bad.wgsl:1:10: error"));
}

TEST(Threads, SixteenGetTheSameBytes) {
  const Program shared(kShader);
  const auto compile = [&] {
    std::string all;
    for (const Target target : kTargets) {
      const Options options = {.target = target, .entry_point = "grow", .source_lines = true};
      all += Everything(Compile(kShader, options)) + Everything(shared.Compile(options)) +
             Everything(Compile(kKernel, {.target = target}));
    }
    return all;
  };
  std::array<std::string, 16> outputs;
  {
    std::vector<std::jthread> threads;
    threads.reserve(outputs.size());
    for (std::string& output : outputs) threads.emplace_back([&] { output = compile(); });
  }
  EXPECT_THAT(outputs[0], testing::Not(HasSubstr("error")));
  EXPECT_THAT(outputs, testing::Each(compile()));
}

// How many more bytes are allocated after that many compiles, once the first few have warmed up.
int64_t Growth(const Source& source, const char* entry_point, size_t compiles) {
  const auto allocated_after = [&](size_t count) {
    for (size_t index = 0; index < count; ++index) {
      const Target target = kTargets[index % kTargets.size()];
      EXPECT_TRUE(Compile(source, {.target = target, .entry_point = entry_point}).ok());
    }
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<int64_t>(heap.uordblks + heap.hblkhd);
  };
  const int64_t before = allocated_after(30);
  return allocated_after(compiles) - before;
}

TEST(Memory, StaysFlat) {
  if (kDebugBuild) GTEST_SKIP() << "too slow here, and LeakSanitizer has its own allocator";
  constexpr int64_t kCachedByMalloc = 64 * 1024;
  EXPECT_LT(Growth(kShader, "grow", 10'000), kCachedByMalloc);
  EXPECT_LT(Growth(kKernel, "scale", 500), kCachedByMalloc);
}

}  // namespace
}  // namespace refract
