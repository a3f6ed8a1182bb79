// What OpenCL C output says for the sake of devices that the tests do not run on.

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>
#include <string_view>

#include "base/concat.h"
#include "refract/compiler.h"

namespace refract {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using Kind = TargetDriver::Kind;

// The code, or else the first error.
std::string Translate(std::string_view text, Options options = {},
                      Language language = Language::kOpenCl) {
  options.target = Target::kOpenCl;
  options.validate = true;
  if (language == Language::kOpenCl) options.opencl_options = {"-cl-std=CL3.0"};
  const Result result = Compile({language, "source", text}, options);
  return result.ok() ? result.code : Format(result.diagnostics.front());
}

TEST(OpenClOutput, FencesAtTheScopeThatTheSourceNames) {
  const auto release = [](std::string_view scope, Kind driver) {
    return Translate(Concat("kernel void k(global atomic_int* p) {"
                            "  atomic_store_explicit(p, 1, memory_order_release, ",
                            scope, "); }"),
                     {.driver = {driver}});
  };
  EXPECT_THAT(release("memory_scope_work_group", Kind::kOther),
              AllOf(HasSubstr("mem_fence("), Not(HasSubstr("device_fence"))));
  EXPECT_THAT(release("memory_scope_device", Kind::kOther),
              AllOf(HasSubstr("memory_order_acq_rel, memory_scope_device);"),
                    HasSubstr("  rf_device_fence("), Not(HasSubstr("membar"))));
  EXPECT_THAT(release("memory_scope_device", Kind::kNvidia), HasSubstr("membar.gl"));
}

TEST(OpenClOutput, RequiresWidePointersOnlyWhereTheirBytesShow) {
  constexpr std::string_view kNode = "typedef struct { global int* p; int x; } Node;";
  EXPECT_THAT(Translate(Concat(kNode, "kernel void k(global Node* n) { n->x = sizeof *n; }")),
              HasSubstr("rf_needs_64_bit_global_pointers[sizeof(global char*) == 8 ? 1 : -1]"));
  EXPECT_THAT(Translate(Concat(kNode, "kernel void k(global int* p) { Node n = {p}; *n.p = 1; }")),
              AllOf(HasSubstr("void k("), Not(HasSubstr("rf_needs_64_bit"))));
}

TEST(OpenClOutput, FailsToBuildWhereARequiredSubgroupSizeWouldBeIgnored) {
  EXPECT_THAT(Translate("__attribute__((intel_reqd_sub_group_size(16))) kernel void k() {}", {}),
              AllOf(HasSubstr("#ifndef cl_intel_required_subgroup_size\n#error"),
                    HasSubstr("__attribute__((intel_reqd_sub_group_size(16)))")));
}

TEST(OpenClOutput, NeedsMoreExtensionsForTheSubgroupsOfWgsl) {
  constexpr std::string_view kShader =
      "enable subgroups; @group(0) @binding(0) var<storage, read_write> x: u32;"
      "@compute @workgroup_size(4) fn main() { x = subgroupShuffleXor(x, 1); }";
  EXPECT_THAT(Translate(kShader, {}, Language::kWgsl), HasSubstr("sub_group_shuffle_xor("));
  Options options;
  options.features.Remove(Feature::kSubgroupExtensions);
  EXPECT_THAT(Translate(kShader, options, Language::kWgsl),
              AllOf(HasSubstr("error"), HasSubstr("subgroup_extensions")));
  EXPECT_THAT(Translate("kernel void k(global int* x) { *x = sub_group_reduce_add(*x); }", options),
              HasSubstr("sub_group_reduce_add("));
}

TEST(OpenClOutput, KeepsOutOfLineOnlyAFunctionThatMixesItsArrays) {
  const auto with = [](std::string_view pointer, Kind driver) {
    return Translate(Concat("int f(int i) { int a[2] = {i, 1}, b[2] = {2, i}; int* p = ", pointer,
                            "; return p[i] + b[i]; } kernel void k(global int* x) { *x = f(*x); }"),
                     {.driver = {driver}});
  };
  EXPECT_THAT(with("i ? a : b", Kind::kNvidia), HasSubstr("noinline"));
  EXPECT_THAT(with("i ? a : a + 1", Kind::kNvidia), Not(HasSubstr("noinline")));
  EXPECT_THAT(with("i ? a : b", Kind::kPocl), Not(HasSubstr("noinline")));
}

TEST(OpenClOutput, HidesOnlyCountersThatMustWrap) {
  const auto loop = [](std::string_view header) {
    return Translate(
        Concat("kernel void k(global int* x, uint n) { for (", header, ") x[i] = 1; }"));
  };
  const auto is_plain = AllOf(HasSubstr("void k("), Not(HasSubstr("hidden")));
  EXPECT_THAT(loop("uint i = n - 1; i < n; --i"),
              AllOf(HasSubstr("rf_hidden"), HasSubstr("#pragma")));
  EXPECT_THAT(loop("ulong i = n; x[0] && !(n > i); i += 2"), HasSubstr("rf_hidden"));
  EXPECT_THAT(loop("uint i = 0; i < n; ++i"), is_plain);
  EXPECT_THAT(Translate("kernel void k(global int* x, uint n) { uint i = 0;"
                        "for (; i < n; ++i) x[i] = 1; for (; i > 0; --i) x[i] += 2; }"),
              is_plain);
  EXPECT_THAT(loop("uint i = n; i > 0; i += -1"), is_plain);
}

TEST(OpenClOutput, HidesOnlyNarrowFactorsOfWideProducts) {
  const auto product = [](std::string_view text) {
    return Translate(Concat("kernel void k(global long* x, char c, int i) { *x = ", text, "; }"));
  };
  EXPECT_THAT(product("c * 3L"), HasSubstr("rf_hidden"));
  EXPECT_THAT(product("3L * (i & 255)"), HasSubstr("rf_hidden"));
  EXPECT_THAT(product("i * 3L + c * 3"), HasSubstr("rf_hidden"));
  EXPECT_THAT(product("i * 3L + (c * 3 >> 1)"),
              AllOf(HasSubstr("void k("), Not(HasSubstr("hidden"))));
}

TEST(OpenClOutput, RefusesATableThatNvidiaWouldMisreadAndThatIsTooLargeToMend) {
  constexpr std::string_view kKernel =
      "constant float3 table[1 << 20] = {1, 2};"
      "kernel void k(global float3* x, int i) { *x = table[i]; }";
  EXPECT_THAT(Translate(kKernel, {.driver = {Kind::kNvidia}}), HasSubstr("three-lane vectors"));
}

}  // namespace
}  // namespace refract
