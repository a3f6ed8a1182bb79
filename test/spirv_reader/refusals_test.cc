// What is invalid, unsupported or too large gets an error that says why.
#include <gmock/gmock.h>

#include <cstring>
#include <random>

#include "base/error.h"
#include "base/limits.h"
#include "modules.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::EndsWith;
using testing::HasSubstr;

constexpr const char* kBusyShader = R"(
    layout(binding = 0) uniform sampler2D pictures[2];
    layout(binding = 1, std140, row_major) buffer Data { mat3x2 m; uint count; float at[]; } data;
    layout(constant_id = 0) const int kSteps = 3;
    layout(location = 0) in vec2 uv;
    layout(location = 0) out vec4 color;
    float weigh(inout float sum, int i) { sum += data.at[i]; if (sum < 0) discard; return sum; }
    void main() {
      float sum = 0;
      for (int i = 0; i < kSteps * 2 && sum < 9; ++i) {
        switch (i) { case 0: continue; case 1: sum = length(data.m[i]); default: weigh(sum, i); }
      }
      color = sum * texture(pictures[atomicAdd(data.count, 1)], uv.yx + gl_FragCoord.xy);
    })";

void ExpectRefusal(const std::string& bytes, DiagnosticCode code, const std::string& text) {
  const Result result = CompileSpirv(bytes);
  ASSERT_EQ(result.status, Status::kRejected) << text << '\n' << Messages(result);
  EXPECT_EQ(result.diagnostics[0].code, code) << Messages(result);
  EXPECT_THAT(result.diagnostics[0].message, HasSubstr(text));
}

TEST(SpirvRefusals, NameWhatIsUnsupported) {
  const auto expect = [](const char* stage, const char* text, const char* name) {
    ExpectRefusal(FromGlsl(stage, text), DiagnosticCode::kUnsupported, name);
  };
  expect("geom", "layout(points) in; layout(points, max_vertices = 1) out; void main() {}",
         "execution model Geometry");
  expect("vert", "void main() { gl_CullDistance[0] = 1; }", "CullDistance");
  expect("vert", "layout(location = 0, component = 1) out float x; void main() { x = 1; }",
         "Component");
  expect("frag", R"(layout(location = 0) in float x; layout(location = 0) out float y;
                    void main() { y = interpolateAtCentroid(x); })",
         "InterpolateAtCentroid");
  expect("comp", R"(layout(binding = 0, r32ui) uniform uimage2D counts;
                    void main() { imageAtomicAdd(counts, ivec2(0), 1); })",
         "OpImageTexelPointer");
  expect("frag", R"(#extension GL_ARB_sparse_texture2 : require
                    layout(binding = 0) uniform sampler2D map; layout(location = 0) out vec4 color;
                    void main() { color.a = sparseTextureARB(map, vec2(0), color); })",
         "SparseResidency");
}

TEST(SpirvRefusals, PointToTheSourceLineOrElseToTheInstruction) {
  const Result with_lines = CompileSpirv(
      FromGlsl("frag", "layout(location = 0) out int at;\nvoid main() {\n  at = gl_Layer;\n}"));
  ASSERT_EQ(with_lines.diagnostics.size(), 1);
  EXPECT_THAT(with_lines.diagnostics[0].file, EndsWith("shader.frag"));
  EXPECT_EQ(with_lines.diagnostics[0].line, 4);

  EXPECT_EQ(Messages(CompileSpirv(AssembleMain("%x = OpFAdd %float %half %one\nOpReturn"))),
            "shader.spv:15:1: error: invalid OpFAdd: 'add' does not take (f32, i32)\n");
}

TEST(SpirvRefusals, SayWhatIsInvalid) {
  const auto expect = [](const char* body, const char* text) {
    ExpectRefusal(AssembleMain(body), DiagnosticCode::kInvalidProgram, text);
  };
  expect("%x = OpIAdd %int %y %one  %y = OpIAdd %int %one %one  OpReturn", "defined before it");
  expect("%x = OpIAdd %float %one %one  OpReturn", "has i32 where it needs f32");
  expect("OpBranch %again  %again = OpLabel  OpBranch %again", "no OpLoopMerge");
  expect("%x = OpFunctionCall %void %main  OpReturn", "calls itself");
  expect("OpBranch %next  %next = OpLabel  %x = OpPhi %int %one %next  OpReturn", "one value from");
  expect("OpReturnValue %one", "type of result");
  expect("%x = OpIAdd %int %one %one", "cannot end in it");
  expect("OpSelectionMerge %end None  OpSwitch %one %end 1 %end 1 %end  %end = OpLabel  OpReturn",
         "the same label");
  ExpectRefusal("#version 450\n", DiagnosticCode::kSyntax, "magic number");
}

TEST(SpirvRefusals, EveryTruncationIsRefused) {
  const std::string whole = FromGlsl("frag", kBusyShader);
  ASSERT_TRUE(CompileSpirv(whole).ok());
  for (size_t size = 0; size < whole.size(); ++size) {
    ASSERT_EQ(CompileSpirv(whole.substr(0, size)).status, Status::kRejected) << size;
  }
}

// Ids are small numbers, so a small number in the wrong place often gets far into the reader.
TEST(SpirvRefusals, ADamagedModuleGivesAnErrorOrValidCode) {
  const std::string whole = FromGlsl("frag", kBusyShader);
  std::seed_seq seed = {1};
  std::mt19937 random(seed);
  for (int attempt = 0; attempt < (kDebugBuild ? 500 : 3000); ++attempt) {
    std::string damaged = whole;
    const uint32_t word = random() % 128;
    std::memcpy(&damaged[random() % (whole.size() / sizeof word) * sizeof word], &word,
                sizeof word);
    const bool is_msl = attempt % 2 == 0;
    const Result result = CompileSpirv(
        damaged, {.target = is_msl ? Target::kMsl : Target::kSpirv, .validate = !is_msl});
    if (result.ok()) continue;
    ASSERT_EQ(result.status, Status::kRejected) << attempt << ": " << Messages(result);
    ASSERT_NE(result.diagnostics.back().code, DiagnosticCode::kInvalidOutput) << Messages(result);
  }
}

std::string NestedIfs(uint32_t depth) {
  std::string body;
  for (uint32_t level = 0; level < depth; ++level) {
    Append(body, "OpSelectionMerge %end", level, " None  OpBranchConditional %true %in", level,
           " %end", level, "  %in", level, " = OpLabel\n");
  }
  for (uint32_t level = depth; level-- > 0;) {
    Append(body, "OpBranch %end", level, "  %end", level, " = OpLabel\n");
  }
  return AssembleMain(body + "OpReturn");
}

std::string NestedArrays(uint32_t depth) {
  std::string types = "%t0 = OpTypeInt 32 0\n";
  for (uint32_t level = 0; level < depth; ++level) {
    Append(types, "%t", level + 1, " = OpTypeArray %t", level, " %one\n");
  }
  return AssembleMain("OpReturn", types);
}

std::string ArrayOfSamplers(uint32_t count) {
  return FromGlsl("comp",
                  Concat("layout(binding = 0) uniform sampler s[", count, "]; void main() {}"));
}

TEST(SpirvLimits, HoldAtTheirValues) {
  using namespace spirv_limits;
  const auto check = [](std::string (*make)(uint32_t), uint32_t most, const char* text) {
    EXPECT_TRUE(CompileSpirv(make(most), {.target = Target::kMsl}).ok()) << text;
    ExpectRefusal(make(most + 1), DiagnosticCode::kLimit, text);
  };
  check(NestedIfs, kMaxNesting - 1, "nest deeper");  // The function's body is one level.
  check(NestedArrays, kMaxTypeDepth, "nests deeper");
  check(ArrayOfSamplers, kMaxDescriptors, "more descriptors");
  ExpectRefusal(std::string(kMaxModuleBytes + 4, '\0'), DiagnosticCode::kLimit, "more bytes");
}

// Each diamond lacks a merge instruction, so it doubles the paths that the reader follows.
TEST(SpirvLimits, EndAnExponentialWalk) {
  std::string body;
  for (int level = 0; level < 60; ++level) {
    Append(body, "OpBranchConditional %true %side", level, " %next", level, "  %side", level,
           " = OpLabel  OpBranch %next", level, "  %next", level, " = OpLabel\n");
  }
  ExpectRefusal(AssembleMain(body + "OpReturn"), DiagnosticCode::kLimit, "more steps");
}

}  // namespace
}  // namespace refract
