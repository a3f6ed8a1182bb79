// What metal-cpu does with buffers between launches, and with textures within one.
#include <gmock/gmock.h>

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

#include "refract/compiler.h"
#include "runtime/metal_cpu/metal_cpu.h"
#include "support/messages.h"

namespace refract::runtime {
namespace {

class MetalCpuMemory : public testing::Test {
 protected:
  static Result ToMsl(Language language, const std::string& text) {
    Result result = Compile({language, "test", text}, {.target = Target::kMsl});
    EXPECT_TRUE(result.ok()) << Messages(result);
    return result;
  }

  void Run(const Result& compiled, std::vector<Argument> arguments) {
    Launch launch = {.workgroup_count = {1, 1, 1}, .workgroup_size = {1, 1, 1}};
    launch.arguments = std::move(arguments);
    device->CreateProgram(compiled.code, compiled.reflection)->Dispatch(0, launch);
  }

  std::unique_ptr<Device> device = OpenMetalCpu();
};

TEST_F(MetalCpuMemory, KeepsAnAddressGoodForAnotherProgram) {
  const std::unique_ptr<Buffer> data = device->CreateBuffer(256);
  const std::unique_ptr<Buffer> table = device->CreateBuffer(8);
  const BufferRange table_range = {table.get(), 0, 8};
  Run(ToMsl(Language::kOpenCl, R"(kernel void keep(global ulong* table, global int* half_of_data) {
                                    half_of_data[1] = 40;
                                    *table = (ulong)(half_of_data + 1);
                                  })"),
      {table_range, BufferRange{data.get(), 128, 128}});
  Run(ToMsl(Language::kOpenCl, R"(typedef struct { global int* kept; } Table;
                                  kernel void follow(global Table* table) { *table->kept += 2; })"),
      {table_range});

  int32_t value = 0;
  data->Read(132, std::as_writable_bytes(std::span(&value, 1)));
  EXPECT_EQ(value, 42);
}

TEST_F(MetalCpuMemory, KeepsTwoRangesOfOneBufferSideBySide) {
  const std::unique_ptr<Buffer> data = device->CreateBuffer(512);
  Run(ToMsl(Language::kOpenCl, "kernel void k(global int* a, global int* b) { *a = a + 64 == b; }"),
      {BufferRange{data.get(), 0, 256}, BufferRange{data.get(), 256, 256}});

  int32_t are_adjacent = 0;
  data->Read(0, std::as_writable_bytes(std::span(&are_adjacent, 1)));
  EXPECT_EQ(are_adjacent, 1);
}

TEST_F(MetalCpuMemory, TrapsAWriteToATextureThatNoFenceOrdersAfterARead) {
  Result compiled = ToMsl(Language::kWgsl, R"(
      @group(0) @binding(0) var t: texture_storage_2d<r32uint, read_write>;
      @compute @workgroup_size(1) fn f() { textureStore(t, vec2(0), textureLoad(t, vec2(0))); })");
  const std::string fence = "t.fence();";
  compiled.code.erase(compiled.code.find(fence), fence.size());
  const std::unique_ptr<Texture> texture = device->CreateTexture(
      {.format = FindTexelFormat("r32uint"), .usage = TextureDescription::Usage::kStorage});
  EXPECT_THAT([&] { Run(compiled, {texture.get()}); },
              testing::ThrowsMessage<DriverError>(testing::HasSubstr("no fence between them")));
}

}  // namespace
}  // namespace refract::runtime
