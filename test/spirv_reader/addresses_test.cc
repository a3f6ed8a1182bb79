// Buffer addresses. An expectation file cannot give one, so these tests use the devices directly.
#include <gmock/gmock.h>

#include <array>
#include <bit>
#include <cstring>
#include <numeric>
#include <span>

#include "host/build.h"
#include "modules.h"
#include "runtime/drivers/drivers.h"
#include "support/messages.h"

namespace refract {
namespace {

using testing::Contains;
using testing::HasSubstr;
using testing::Not;

constexpr const char* kFollowsAddresses = R"(
    #extension GL_EXT_buffer_reference2 : require
    #extension GL_EXT_buffer_reference_uvec2 : require
    #extension GL_EXT_scalar_block_layout : require
    #extension GL_EXT_shader_explicit_arithmetic_types_int64 : require
    layout(buffer_reference) buffer Node;
    layout(buffer_reference, buffer_reference_align = 16) buffer Node { vec2 value; Node next; };
    layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Shapes {
      vec3 corner;
      layout(row_major) mat2x3 turn;
      float list[5];
      uint count;
    };
    layout(buffer_reference, buffer_reference_align = 4) buffer Floats { float at[]; };
    layout(push_constant) uniform Pushed { Node first; };

    vec2 Sum(Node node) {
      vec2 sum = vec2(0);
      for (; uint64_t(node) != 0; node = node.next) sum += node.value;
      return sum;
    }

    void main() {
      Shapes shapes = Shapes(uint64_t(first + 2));
      Floats results = Floats(uvec2(first + 7));
      first.next.value = Sum(first);
      int one = int(first.value.x);
      mat2x3 turn = shapes.turn;
      float list[5] = shapes.list;
      results.at[0] = turn[1][2];
      results.at[one] = shapes.turn[one][0];
      results.at[2] = list[one + 3];
      shapes.corner = shapes.turn[0];
      shapes.turn[one] = vec3(-1, -2, -3);
      atomicAdd(shapes.count, 5u);
      // A store must be seen through another type and another address.
      float before = results.at[3];
      Shapes(uint64_t(results) - 44).count = floatBitsToUint(0.5);
      Floats(uint64_t(results) + 12).at[0] = results.at[3] + before;
    })";

// Two nodes of 4 words each, then the shapes from word 8, and the results from word 28.
using Memory = std::array<float, 32>;

Memory MemoryAt(uint64_t address) {
  Memory memory;
  std::iota(memory.begin(), memory.end(), 1.0F);
  const uint64_t second = address + 16;
  std::memcpy(&memory[2], &second, sizeof second);
  memory[6] = memory[7] = 0;
  memory[22] = std::bit_cast<float>(100);
  return memory;
}

Memory ExpectedAt(uint64_t address) {
  Memory memory = MemoryAt(address);
  const auto set = [&](size_t word, std::initializer_list<float> values) {
    std::ranges::copy(values, &memory.at(word));
  };
  set(4, {1 + 5, 2 + 6});
  // The matrix's rows were (12, 13), (14, 15) and (16, 17).
  set(8, {12, 14, 16, 12, -1, 14, -2, 16, -3});
  set(22, {std::bit_cast<float>(105)});
  set(28, {17, 13, 22, 32.5});
  return memory;
}

void ExpectRightMemory(const char* driver, bool is_untouched, Optimization optimization) {
  SCOPED_TRACE(Concat(driver, is_untouched ? ", untouched" : ""));
  static const host::SourceFile file = {.language = Language::kSpirv,
                                        .name = "shader.spv",
                                        .text = FromGlsl("comp", kFollowsAddresses)};
  const auto device = runtime::FindDriver(driver)->open({.validate = true});
  const Result result = host::CompileFor(
      device->info(), file, {.pointers = PointerMode::kAddresses, .optimization = optimization});
  ASSERT_TRUE(result.ok()) << Messages(result);
  EXPECT_TRUE(result.reflection.features.Has(Feature::kAddresses));

  const auto buffer = device->CreateBuffer(sizeof(Memory));
  uint64_t address = buffer->device_address();
  if (address == 0) address = reinterpret_cast<uintptr_t>(buffer->host_memory());
  Memory memory = MemoryAt(address);
  buffer->Write(0, std::as_bytes(std::span(memory)));
  const auto pushed = std::as_bytes(std::span(&address, 1));
  const auto program =
      device->CreateProgram(is_untouched ? file.text : result.code, result.reflection);
  program->Dispatch(0, {.arguments = {runtime::Bytes(pushed.begin(), pushed.end())}});
  buffer->Read(0, std::as_writable_bytes(std::span(memory)));
  // An address may look like a NaN, so we compare bits.
  using Bits = std::array<uint32_t, std::tuple_size_v<Memory>>;
  EXPECT_EQ(std::bit_cast<Bits>(memory), std::bit_cast<Bits>(ExpectedAt(address)));
}

TEST(SpirvAddresses, ReachTheSameMemoryAsInTheUntouchedModule) {
  ExpectRightMemory("vulkan", /*is_untouched=*/true, Optimization::kDefault);
  ExpectRightMemory("vulkan", /*is_untouched=*/false, Optimization::kDefault);
  ExpectRightMemory("vulkan", /*is_untouched=*/false, Optimization::kFull);
#if CAN_RUN_MSL
  ExpectRightMemory("metal-cpu", /*is_untouched=*/false, Optimization::kDefault);
#endif
}

std::string WithCell(const char* stage, const char* statements) {
  return FromGlsl(stage, Concat(R"(#extension GL_EXT_buffer_reference : require
                                   layout(buffer_reference) buffer Cell { float value; };
                                   layout(push_constant) uniform Pushed { Cell cell; };
                                   void main() {)",
                                statements, '}'));
}

TEST(SpirvAddresses, AreRefusedUnlessTheHostAllowsThem) {
  const std::string module = WithCell("comp", "cell.value = 1;");
  const auto expect = [&](const Options& options, DiagnosticCode code) {
    const Result result = CompileSpirv(module, options);
    ASSERT_EQ(result.status, Status::kRejected);
    EXPECT_EQ(result.diagnostics[0].code, code) << Messages(result);
    EXPECT_EQ(result.diagnostics[0].line, 5);
  };
  expect({}, DiagnosticCode::kNeedsAddresses);
  expect({.target = Target::kMsl}, DiagnosticCode::kNeedsAddresses);
  expect({.features = {Feature::kInt64}, .pointers = PointerMode::kAddresses},
         DiagnosticCode::kMissingFeature);
  for (const Target target : {Target::kWgsl, Target::kHlsl, Target::kGlsl, Target::kOpenCl}) {
    expect({.target = target, .pointers = PointerMode::kAddresses}, DiagnosticCode::kUnsupported);
  }
}

TEST(SpirvAddresses, WorkInDraws) {
  const Options vulkan = {.validate = true,
                          .pointers = PointerMode::kAddresses,
                          .workarounds = {{"uniform_addresses"}}};
  const Result reads = CompileSpirv(WithCell("vert", "gl_Position = vec4(cell.value);"), vulkan);
  ASSERT_TRUE(reads.ok()) << Messages(reads);
  EXPECT_THAT(reads.reflection.vulkan.features, Not(Contains("vertexPipelineStoresAndAtomics")));

  const std::string discards = WithCell("frag", "if (gl_FragCoord.x > 1) discard; cell.value = 1;");
  const Result writes = CompileSpirv(discards, vulkan);
  ASSERT_TRUE(writes.ok()) << Messages(writes);
  EXPECT_THAT(writes.reflection.vulkan.features, Contains("fragmentStoresAndAtomics"));
  const Result msl = CompileSpirv(discards, {.target = Target::kMsl,
                                             .pointers = PointerMode::kAddresses,
                                             .workarounds = {{"stores_after_discard"}}});
  EXPECT_THAT(msl.code, HasSubstr("if (!rf_discarded)")) << Messages(msl);
}

}  // namespace
}  // namespace refract
