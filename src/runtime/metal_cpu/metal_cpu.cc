#include "runtime/metal_cpu/metal_cpu.h"

#include <algorithm>
#include <utility>

#include "base/concat.h"
#include "runtime/linear_texture.h"
#include "runtime/metal_cpu/arguments.h"
#include "runtime/metal_cpu/buffer.h"
#include "runtime/metal_cpu/child_process.h"
#include "runtime/metal_cpu/compiler.h"
#include "runtime/metal_cpu/scheduler.h"

namespace refract::runtime {
namespace metal_cpu {
namespace {

// Those of Apple's recent GPUs.
constexpr Limits kLimits = {.workgroup_size = {1024, 1024, 1024},
                            .workgroup_invocations = 1024,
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

// Runs `work`, and turns a failure of the system into one of the driver.
template <typename Work>
auto AsDriver(Work work) {
  try {
    return work();
  } catch (const platform::Error& error) {
    throw DriverError(Concat("metal-cpu: ", error.what()));
  }
}

void CheckThreadgroupSize(const Kernel& kernel, const Extent& size) {
  const uint64_t threads = uint64_t{size[0]} * size[1] * size[2];
  const uint32_t limit =
      std::min(kernel.max_threads.value_or(UINT32_MAX), kLimits.workgroup_invocations);
  if (threads == 0 || threads > limit) {
    throw DriverError(Concat("'", kernel.name, "' takes from 1 to ", limit,
                             " threads in a threadgroup, not ", threads));
  }
}

class CpuProgram : public Program {
 public:
  CpuProgram(const std::string& compiler, std::string msl, Reflection reflection)
      : msl_(std::move(msl)), reflection_(std::move(reflection)) {
    Translation translation = Translate(msl_);
    library_ = Compile(compiler, translation);
    kernels_ = std::move(translation.kernels);
  }

  void Dispatch(size_t entry_point, const Launch& launch) override {
    AsDriver([&] { Run(reflection_.entry_points.at(entry_point), launch); });
  }

 private:
  void Run(const EntryPoint& entry_point, const Launch& launch) const {
    const auto kernel = std::ranges::find(kernels_, entry_point.target_name, &Kernel::name);
    if (kernel == kernels_.end()) {
      throw DriverError(Concat("the MSL has no kernel named '", entry_point.target_name, "'"));
    }
    CheckThreadgroupSize(*kernel, launch.workgroup_size);
    const Arguments arguments(*kernel, reflection_, entry_point, launch);
    const abi::Exports& exports = *library_->Find<const abi::Exports>("refract_program");

    const std::optional<Trap> trap = RunInChildProcess([&] {
      abi::Context& context = *exports.context = arguments.context();
      std::ranges::copy(launch.workgroup_count, context.group_count);
      std::ranges::copy(launch.workgroup_size, context.group_size);

      std::vector<std::span<std::byte>> memory = arguments.ThreadgroupMemory();
      memory.push_back(
          std::as_writable_bytes(std::span(exports.variables_begin, exports.variables_end)));
      RunGrid(exports.kernels[kernel - kernels_.begin()], context, memory);
    });
    const std::optional<std::string> fault =
        trap ? Explain(*trap, arguments) : arguments.FindStrayWrite();
    if (fault) throw DriverError(Concat("metal-cpu trapped '", entry_point.name, "': ", *fault));
    arguments.WriteBack();
  }

  std::string Explain(const Trap& trap, const Arguments& arguments) const {
    if (trap.faulting_address)
      return arguments.ExplainFault(*trap.faulting_address).value_or(trap.what);
    if (trap.file != kProgramName) return trap.what;
    // Whoever ran WGSL or OpenCL C has not seen the MSL, so the line is quoted.
    std::string_view line = msl_;
    for (uint32_t number = 1; number < trap.line; ++number) line.remove_prefix(line.find('\n') + 1);
    return Concat(trap.what, ", in line ", trap.line, " of the MSL:\n",
                  line.substr(0, line.find('\n')));
  }

  std::string msl_;
  Reflection reflection_;
  std::vector<Kernel> kernels_;
  std::unique_ptr<platform::DynamicLibrary> library_;
};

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

 private:
  std::string compiler_ = FindCompiler();
  DeviceInfo info_ = {
      .name = "Metal stand-in on the CPU",
      .target = Target::kMsl,
      .features = {Feature::kFp16, Feature::kInt8, Feature::kInt16, Feature::kInt64,
                   Feature::kStorage8, Feature::kStorage16, Feature::kSubgroups, Feature::kDemote,
                   Feature::kImages, Feature::kFloatControls, Feature::kAddresses},
      // It gets the workarounds that output for an unnamed device has, so tests run them.
      .driver = {.kind = TargetDriver::Kind::kAny},
      .limits = kLimits,
      .is_cpu = true,
      .subgroup_size = 32,
      .memory_size = 4 * kLimits.allocation_size};
};

}  // namespace
}  // namespace metal_cpu

std::unique_ptr<Device> OpenMetalCpu() { return std::make_unique<metal_cpu::CpuDevice>(); }

}  // namespace refract::runtime
