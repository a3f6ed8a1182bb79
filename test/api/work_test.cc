// Options::work_budget and Options::cancel.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <thread>

#include "base/concat.h"
#include "limit_testing.h"
#include "refract/compiler.h"
#include "refract/refract.h"
#include "samples.h"

namespace refract {
namespace {

using Call = std::function<Result(const Options&)>;

std::string Shader(int statements) {
  return Concat("@group(0) @binding(0) var<storage, read_write> out: array<u32>;",
                "fn half(x: u32) -> u32 { return x / 2; } @compute @workgroup_size(1) fn main() {",
                Repeat("if out[0] > $ { out[$] = half(out[#]); }", statements), '}');
}

std::string Kernel(int statements) {
  return Concat(
      "#include \"step.h\"\n#if defined(STEP) && 1\n#pragma OPENCL FP_CONTRACT OFF\n#endif\n",
      "kernel void k(global float* out) {", Repeat("STEP($, #);", statements), '}');
}

std::optional<std::string> ReadStep(const std::string& /*path*/) {
  return "#define STEP(a, b) if (out[0] > a) out[a] = max(out[b], a##.0f)";
}

bool HasClang() { return Check({Language::kOpenCl, "empty.cl", ""}).ok(); }

Call Compiling(Language language, const std::string& text, Target target) {
  return [=](Options options) {
    options.target = target;
    options.read_file = ReadStep;
    return Compile({language, "work", text}, options);
  };
}

void ExpectInterrupted(const Result& result, Status status, DiagnosticCode code) {
  EXPECT_EQ(result.status, status);
  EXPECT_EQ(result.code, "");
  ASSERT_EQ(result.diagnostics.size(), 1) << Messages(result);
  EXPECT_EQ(result.diagnostics[0].code, code) << Messages(result);
}

void ExpectOverBudget(const Result& result) {
  ExpectInterrupted(result, Status::kRejected, DiagnosticCode::kWorkBudget);
}

void ExpectCancelled(const Result& result) {
  ExpectInterrupted(result, Status::kCancelled, DiagnosticCode::kCancelled);
}

// The least budget with which the call succeeds.
uint64_t WorkOf(const Call& call) {
  uint64_t too_little = 0;
  uint64_t enough = 1 << 20;
  EXPECT_EQ(Messages(call({.work_budget = enough})), "");
  while (too_little + 1 < enough) {
    const uint64_t middle = (too_little + enough) / 2;
    (call({.work_budget = middle}).ok() ? enough : too_little) = middle;
  }
  return enough;
}

// The budgets stop the call at points all along its way.
void ExpectAnExactCost(const Call& call) {
  const uint64_t work = WorkOf(call);
  EXPECT_EQ(call({.work_budget = work}).code, call({}).code);
  for (uint64_t shortfall = 1; shortfall < work; shortfall += 1 + (shortfall / 2)) {
    SCOPED_TRACE(shortfall);
    ExpectOverBudget(call({.work_budget = work - shortfall}));
    ExpectOverBudget(call({.work_budget = shortfall}));
  }
}

TEST(WorkBudget, WgslHasAnExactCost) {
  for (const Target target : kTargets)
    ExpectAnExactCost(Compiling(Language::kWgsl, Shader(8), target));
}

TEST(WorkBudget, OpenClHasAnExactCost) {
  if (!HasClang()) GTEST_SKIP();
  ExpectAnExactCost(Compiling(Language::kOpenCl, Kernel(8), Target::kSpirv));
}

TEST(WorkBudget, EveryStageCounts) {
  const auto checking = [](int statements) {
    return WorkOf([text = Shader(statements)](const Options& options) {
      return Check({Language::kWgsl, "work", text}, options);
    });
  };
  EXPECT_GT(checking(40), 2 * checking(10));

  // A Program has parsed already, so this is the work of the passes and the writer.
  for (const Target target : kTargets) {
    const auto generating = [&](int statements) {
      const Program program({Language::kWgsl, "work", Shader(statements)});
      return WorkOf([&](Options options) {
        options.target = target;
        return program.Compile(options);
      });
    };
    EXPECT_GT(generating(40), 2 * generating(10));
  }
}

// The header is included after the budget has run out, so Clang never asks for it.
TEST(WorkBudget, StopsClangInMidParse) {
  if (!HasClang()) GTEST_SKIP();
  const std::string text = Repeat("constant int a$ = $;", 20'000) + "\n#include \"late.h\"";
  bool was_read = false;
  const auto read = [&](const std::string&) {
    was_read = true;
    return "";
  };
  ExpectOverBudget(
      Check({Language::kOpenCl, "work", text}, {.read_file = read, .work_budget = 1'000'000}));
  EXPECT_FALSE(was_read);
  ExpectOverBudget(
      Check({Language::kMsl, "work", "#include <metal_stdlib>"}, {.work_budget = 100}));
}

TEST(WorkBudget, ACallWithinACallHasItsOwn) {
  if (!HasClang()) GTEST_SKIP();
  const auto read = [](const std::string& path) {
    ExpectOverBudget(Check({Language::kOpenCl, "inner", "int f();"}, {.work_budget = 2}));
    return ReadStep(path);
  };
  EXPECT_EQ(Messages(Compile({Language::kOpenCl, "work", Kernel(1)}, {.read_file = read})), "");
}

TEST(Cancel, LeavesAProgramUsable) {
  std::atomic<bool> cancel = false;
  const Program program({Language::kWgsl, "work", Shader(20)}, {.cancel = &cancel});
  const Result before = program.Compile({.cancel = &cancel});
  ASSERT_TRUE(before.ok());
  cancel = true;
  ExpectCancelled(program.Compile({.cancel = &cancel}));
  ExpectOverBudget(program.Compile({.work_budget = 500}));
  EXPECT_EQ(program.Compile().code, before.code);
}

// The reader tells the other thread that the parse has begun, and waits until it has cancelled.
TEST(Threads, OneCancelsAnothersCompileAndNoOther) {
  if (!HasClang()) GTEST_SKIP();
  std::atomic<bool> has_begun = false;
  std::atomic<bool> cancel = false;
  const auto read = [&](const std::string& path) {
    has_begun = true;
    has_begun.notify_one();
    cancel.wait(false);
    return ReadStep(path);
  };
  std::thread other([&] {
    has_begun.wait(false);
    EXPECT_TRUE(Compiling(Language::kOpenCl, Kernel(1), Target::kSpirv)({}).ok());
    cancel = true;
    cancel.notify_one();
  });
  ExpectCancelled(
      Compile({Language::kOpenCl, "work", Kernel(1)}, {.read_file = read, .cancel = &cancel}));
  other.join();
}

TEST(Cancel, AndTheBudgetWorkFromC) {
  const std::string text = Shader(8);
  const refract_source source = {REFRACT_LANGUAGE_WGSL, "work", text.data(), text.size()};
  refract_options* options = refract_options_create();
  const auto outcome = [&] {
    refract_result* result = refract_compile(&source, 1, options);
    std::string code = result->diagnostic_count == 0 ? "ok" : result->diagnostics[0]->code;
    refract_result_destroy(result);
    return code;
  };
  refract_cancel_flag* flag = refract_cancel_flag_create();
  refract_options_set_cancel_flag(options, flag);
  EXPECT_EQ(outcome(), "ok");
  refract_cancel_flag_set(flag, true);
  EXPECT_EQ(outcome(), "cancelled");
  refract_options_set_cancel_flag(options, nullptr);
  refract_cancel_flag_destroy(flag);
  EXPECT_EQ(outcome(), "ok");
  refract_options_set_work_budget(options, 10);
  EXPECT_EQ(outcome(), "work_budget");
  refract_options_destroy(options);
}

}  // namespace
}  // namespace refract
