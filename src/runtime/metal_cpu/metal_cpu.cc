#include "runtime/metal_cpu/metal_cpu.h"

#include <memory>
#include <string>

#include "runtime/linear_texture.h"
#include "runtime/metal_cpu/buffer.h"
#include "runtime/metal_cpu/compiler.h"
#include "runtime/metal_cpu/drawing.h"
#include "runtime/metal_cpu/program.h"
#include "runtime/metal_cpu/system_errors.h"

namespace refract::runtime {
namespace metal_cpu {
namespace {

// These are the limits of Apple's recent GPUs.
constexpr Limits kLimits = {.workgroup_size = {1024, 1024, 1024},
                            .workgroup_invocations = kMaxThreadsInThreadgroup,
                            .workgroup_memory = size_t{32} << 10,
                            .buffer_size = size_t{1} << 30,
                            .buffer_offset_alignment = 256,
                            .allocation_size = size_t{1} << 30,
                            .texture_size_2d = 16384,
                            .texture_size_3d = 2048,
                            .texture_size_buffer = 1 << 26,
                            .texture_layers = 2048,
                            .buffers = 31,
                            .sampled_textures = 128,
                            .storage_textures = 128,
                            .samplers = 16};

class CpuDevice : public Device {
 public:
  const DeviceInfo& info() const override { return info_; }

  std::unique_ptr<Buffer> CreateBuffer(size_t size) override {
    return std::make_unique<CpuBuffer>(size);
  }

  bool Supports(const TextureDescription& /*description*/) const override { return true; }

  std::unique_ptr<Texture> CreateTexture(const TextureDescription& description) override {
    return std::make_unique<LinearTexture>(*this, description);
  }

  std::unique_ptr<Program> CreateProgram(const std::string& code,
                                         const Reflection& reflection) override {
    return AsDriver([&] { return std::make_unique<CpuProgram>(compiler_, code, reflection); });
  }

  void Draw(const Drawing& drawing) override {
    AsDriver([&] { metal_cpu::Draw(drawing); });
  }

 private:
  std::string compiler_ = FindCompiler();
  DeviceInfo info_ = {
      .name = "Metal stand-in on the CPU",
      .target = Target::kMsl,
      .features = {Feature::kFp16, Feature::kInt8, Feature::kInt16, Feature::kInt64,
                   Feature::kStorage8, Feature::kStorage16, Feature::kSubgroups, Feature::kDemote,
                   Feature::kImages, Feature::kFloatControls, Feature::kAddresses,
                   Feature::kSubgroupExtensions, Feature::kInt64MinMax, Feature::kSubgroupMatrix,
                   Feature::kDescriptorIndexing},
      // This device gets the same workarounds as an unnamed device, so that the tests execute them.
      .driver = {.kind = TargetDriver::Kind::kAny},
      .limits = kLimits,
      .can_draw = true,
      .is_cpu = true,
      .subgroup_size = 32,
      .required_subgroup_sizes = {32},
      .memory_size = 4 * kLimits.allocation_size};
};

}  // namespace
}  // namespace metal_cpu

std::unique_ptr<Device> OpenMetalCpu() { return std::make_unique<metal_cpu::CpuDevice>(); }

}  // namespace refract::runtime
