// What programs/ cannot show by running: the text and reflection that a Mac and its host rely on.
#include <gmock/gmock.h>

#include <string>
#include <string_view>
#include <vector>

#include "base/concat.h"
#include "platform/files.h"
#include "refract/compiler.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

Result ToMsl(Language language, std::string_view text, Options options = {}) {
  options.target = Target::kMsl;
  options.validate = true;
  options.opencl_options = {"-cl-std=CL3.0"};
  return Compile({language, "test", text}, options);
}

std::string CodeOf(Language language, std::string_view text, const Options& options = {}) {
  const Result result = ToMsl(language, text, options);
  EXPECT_TRUE(result.ok()) << Messages(result);
  return result.code;
}

TEST(MslNames, SurviveWhateverApplesHeadersDeclare) {
  const std::string code = CodeOf(Language::kWgsl, R"(
      struct Gadget { widget: mat2x2f }
      @group(0) @binding(0) var<storage, read_write> gizmo: Gadget;
      fn twice(doodad: mat2x2f) -> mat2x2f { return doodad * 2; }
      @compute @workgroup_size(1) fn launch() { gizmo.widget = twice(gizmo.widget); })");
  EXPECT_THAT(code, HasSubstr("twice(gizmo->widget)"));
  EXPECT_THAT(code, HasSubstr("[[host_name(\"launch\")]]"));

  for (const std::string_view name : {"Gadget", "widget", "gizmo", "twice", "doodad", "launch"}) {
    for (const std::string& declaration :
         {Concat("#define ", name, " 1"), Concat("typedef int ", name, ';'),
          Concat("namespace metal { float2x2 ", name, "(float2x2); }")}) {
      const std::string text = Concat("#include <metal_stdlib>\n", declaration, '\n', code);
      EXPECT_EQ(Messages(Check({Language::kMsl, "test.metal", text})), "") << declaration;
    }
  }
}

TEST(MslCompileOptions, AreInTheTextAndInReflection) {
  const Result kernel =
      ToMsl(Language::kOpenCl, "kernel void k(global float* x) { *x = sqrt(*x); }");
  EXPECT_THAT(kernel.code, HasSubstr("#pragma METAL fp math_mode(safe)\n#include"));
  EXPECT_THAT(kernel.code, HasSubstr("precise::sqrt("));
  EXPECT_EQ(kernel.reflection.msl.version, 230);
  EXPECT_TRUE(kernel.reflection.msl.safe_math);
  EXPECT_FALSE(kernel.reflection.msl.preserve_invariance);

  const Result shader = ToMsl(
      Language::kWgsl, "@vertex fn v() -> @invariant @builtin(position) vec4f { return vec4f(); }",
      {.msl_version = 300});
  EXPECT_THAT(shader.code, HasSubstr("#pragma METAL fp math_mode(relaxed)\n#include"));
  EXPECT_EQ(shader.reflection.msl.version, 300);
  EXPECT_FALSE(shader.reflection.msl.safe_math);
  EXPECT_TRUE(shader.reflection.msl.preserve_invariance);
}

Result WithRelease(std::string_view scope) {
  return ToMsl(Language::kOpenCl,
               Concat("kernel void k(global int* data, global atomic_int* flag) { *data = 1; ",
                      "atomic_store_explicit(flag, 1, memory_order_release, ", scope, "); }"));
}

TEST(MslMemoryOrder, AcrossTheDeviceNeedsCoherentBuffers) {
  const Result result = WithRelease("memory_scope_device");
  EXPECT_THAT(Messages(result), HasSubstr("needs MSL 3.2, for memory order between work-groups"));
  EXPECT_EQ(result.reflection.msl.version, 320);
  EXPECT_THAT(result.code, HasSubstr("coherent(device) device"));
  EXPECT_THAT(result.code, HasSubstr("thread_scope_device"));
}

TEST(MslMemoryOrder, WithinAWorkGroupNeedsNothingNew) {
  const Result result = WithRelease("memory_scope_work_group");
  EXPECT_EQ(Messages(result), "");
  EXPECT_EQ(result.reflection.msl.version, 230);
  EXPECT_THAT(result.code, Not(HasSubstr("coherent")));
  EXPECT_THAT(result.code, Not(HasSubstr("thread_scope_device")));
}

TEST(MslAtomics, AskForHelperThreadsOnlyInTheFragmentStagesCopy) {
  // The check refuses simd_is_helper_thread in a function that a kernel reaches.
  EXPECT_THAT(CodeOf(Language::kWgsl, R"(
      @group(0) @binding(0) var<storage, read_write> lock: atomic<i32>;
      fn take() { atomicCompareExchangeWeak(&lock, 0, 1); }
      fn enter() { take(); }
      @compute @workgroup_size(1) fn c() { enter(); }
      @fragment fn f() { enter(); })"),
              HasSubstr("if (simd_is_helper_thread())"));
}

TEST(MslTextures, AreLimitedToEightThatAreReadAndWritten) {
  const auto messages_for = [](int count) {
    std::string declarations, uses;
    for (int index = 0; index < count; ++index) {
      Append(declarations, "@group(0) @binding(", index, ") var t", index,
             ": texture_storage_2d<r32uint, read_write>;");
      Append(uses, "_ = t", index, ';');
    }
    return Messages(
        ToMsl(Language::kWgsl,
              Concat(declarations, "\n@compute @workgroup_size(1) fn f() {", uses, '}')));
  };
  EXPECT_EQ(messages_for(8), "");
  EXPECT_THAT(messages_for(9), HasSubstr("has 9 read-write textures, and Metal allows 8"));
}

TEST(MslAddresses, AreReflectedWhereOneCouldOutliveALaunch) {
  const auto needs_addresses = [](std::string_view text) {
    return ToMsl(Language::kOpenCl, text).reflection.features.Has(Feature::kAddresses);
  };
  EXPECT_TRUE(needs_addresses("kernel void k(global ulong* a) { *a = (ulong)a; }"));
  EXPECT_TRUE(needs_addresses("kernel void k(global int* global* a) { **a = 1; }"));
  EXPECT_FALSE(needs_addresses("kernel void k(global int* a) { *(global char*)(a + 1) = 1; }"));
}

TEST(MslBuffers, AreHiddenFromAliasAnalysisOnlyWhereAKernelCouldTell) {
  const auto hides = [](std::string_view body) {
    const std::string text = Concat("kernel void k(global int* a, global int* b) {", body, '}');
    return CodeOf(Language::kOpenCl, text).find("(ulong)rf_given_a ^") != std::string::npos;
  };
  EXPECT_FALSE(hides("if (b) *a = b[1] + a[1];"));
  EXPECT_TRUE(hides("*a = 1; *b = 2;"));
  EXPECT_TRUE(hides("*a = a == b;"));
}

// Only the vertex stage has the immediate and `view`, and both need the length of `points`.
constexpr std::string_view kStages = R"(
    var<immediate> shift: vec4f;
    @group(0) @binding(0) var<uniform> view: vec4f;
    @group(0) @binding(1) var<storage> points: array<vec4f>;
    @vertex fn v(@builtin(vertex_index) i: u32) -> @builtin(position) vec4f {
      return points[i] + view + shift;
    }
    @fragment fn f(@builtin(sample_mask) i: u32) -> @location(0) vec4f { return points[i]; })";

// Such as "v: shift=2 view=0 points=1 arguments=3".
std::vector<std::string> SlotsOf(const Options& options) {
  const Result result = ToMsl(Language::kWgsl, kStages, options);
  if (!result.ok()) return {Messages(result)};
  std::vector<std::string> lines;
  for (const EntryPoint& entry_point : result.reflection.entry_points) {
    std::string& line = lines.emplace_back(entry_point.name + ':');
    for (const Resource& resource : entry_point.resources) {
      Append(line, ' ', resource.name, '=', resource.slot.index);
    }
    Append(line, " arguments=", entry_point.hidden_arguments.at(0).slot.index);
  }
  return lines;
}

TEST(MslSlots, OfBlocksAreTheSameInBothRenderStages) {
  EXPECT_THAT(SlotsOf({}),
              ElementsAre("v: shift=2 view=0 points=1 arguments=3", "f: points=0 arguments=3"));
}

TEST(MslSlots, ThatTheHostListsAreReservedInEveryStage) {
  EXPECT_THAT(SlotsOf({.bindings = {{{0, 0}, {0, 0}}}}),
              ElementsAre("v: shift=29 view=0 points=1 arguments=30", "f: points=1 arguments=30"));
  Options options = {.bindings = {{{0, 0}, {0, 30}}}};
  EXPECT_THAT(SlotsOf(options),
              ElementsAre("v: shift=28 view=30 points=0 arguments=29", "f: points=0 arguments=29"));
  options.entry_point = "f";
  EXPECT_THAT(SlotsOf(options), ElementsAre("f: points=0 arguments=29"));
}

TEST(MslSlots, OfBlocksCanBeChosen) {
  EXPECT_THAT(SlotsOf({.msl_arguments_slot = 0, .msl_immediate_slot = 1}),
              ElementsAre("v: shift=1 view=2 points=3 arguments=0", "f: points=2 arguments=0"));
  EXPECT_THAT(SlotsOf({.msl_arguments_slot = 31}), ElementsAre(HasSubstr("has 31 buffer slots")));
  EXPECT_THAT(SlotsOf({.msl_arguments_slot = 4, .msl_immediate_slot = 4}),
              ElementsAre(HasSubstr("cannot both go to index 4")));
  EXPECT_THAT(SlotsOf({.bindings = {{{0, 0}, {0, 4}}}, .msl_immediate_slot = 4}),
              ElementsAre(HasSubstr("'view' goes there")));
}

TEST(MslWorkarounds, AreOnByDefaultAndCanBeTurnedOff) {
  const std::string arithmetic = platform::ReadFile("programs/workarounds.wgsl");
  const std::string cube = platform::ReadFile("programs/cube_gradients.wgsl");
  const std::string discarding = R"(
      @group(0) @binding(0) var<storage, read_write> seen: f32;
      @fragment fn f(@location(0) x: f32) { if x < 0 { discard; } seen = x; })";
  const struct {
    const char* name;
    const std::string& source;
    const char* remedy;
  } rows[] = {
      {"fatal_warnings", cube, "diagnostic ignored \"-Wall\""},
      {"switch_return", arithmetic, "if (zero == 0u) {\n        return 10u;"},
      {"u32_division", arithmetic, "+ zero) % 3u"},
      {"workgroup_bools", arithmetic, "threadgroup rf_Votes_stored votes"},
      {"bool_lane_stores", arithmetic, "own.lanes = select("},
      {"half_tables", arithmetic, "constant ushort3"},
      {"half_tanh", arithmetic, "half2(precise::tanh("},
      {"subnormal_clamp", arithmetic, "min(max(f->at[3]"},
      {"nested_simd_extremes", arithmetic, "= simd_min("},
      {"cube_gradient_lanes", cube, "level(rf_cube_level("},
      {"stores_after_discard", discarding, "if (!rf_discarded) {"},
  };
  for (const auto& [name, source, remedy] : rows) {
    EXPECT_THAT(CodeOf(Language::kWgsl, source), HasSubstr(remedy)) << name;
    EXPECT_THAT(CodeOf(Language::kWgsl, source, {.workarounds = {{name, false}}}),
                Not(HasSubstr(remedy)))
        << name;
  }
}

}  // namespace
}  // namespace refract
