#include "runtime/opencl/program.h"

#include <array>

#include "base/numbers.h"
#include "runtime/opencl/buffer.h"
#include "runtime/opencl/texture.h"
#include "runtime/slots.h"

namespace refract::runtime::opencl {
namespace {

Owned<cl_program> Build(const Context& context, const std::string& code) {
  const Api& api = context.api;
  const char* text = code.c_str();
  Owned<cl_program> program = api.clCreateProgramWithSource.Create(
      api.clReleaseProgram, context.handle.get(), 1, &text, nullptr);

  // Without -cl-std a driver takes the code as OpenCL C 1.2. Warnings are about our code, not the
  // user's, and some drivers print them.
  const std::string version = api.clGetDeviceInfo.Text(context.device, CL_DEVICE_VERSION);
  const char* options = version >= "OpenCL 3"   ? "-w -cl-std=CL3.0"
                        : version >= "OpenCL 2" ? "-w -cl-std=CL2.0"
                                                : "-w";
  const cl_int result =
      api.clBuildProgram.unchecked(program.get(), 1, &context.device, options, nullptr, nullptr);
  if (result != CL_SUCCESS) {
    Check(api.clBuildProgram.name, result,
          api.clGetProgramBuildInfo.Text(program.get(), context.device, CL_PROGRAM_BUILD_LOG));
  }
  return program;
}

// Sets a kernel's arguments, and owns what they need until the launch is over.
class KernelArguments {
 public:
  KernelArguments(const Context& context, cl_kernel kernel) : context_(context), kernel_(kernel) {}

  void Set(uint32_t index, const Bytes& bytes) const {
    context_.api.clSetKernelArg(kernel_, index, bytes.size(), bytes.data());
  }

  void Set(uint32_t index, WorkgroupMemory memory) const {
    context_.api.clSetKernelArg(kernel_, index, memory.size, nullptr);
  }

  void Set(uint32_t index, const BufferRange& range) {
    cl_mem memory = nullptr;
    if (const auto* buffer = static_cast<const DeviceBuffer*>(range.buffer)) {
      memory = buffers_.emplace_back(buffer->From(range.offset, range.size)).get();
    }
    SetMemory(index, memory);
  }

  void Set(uint32_t index, const Texture* texture) const {
    SetMemory(index, static_cast<const DeviceTexture*>(texture)->handle());
  }

  static void Set(uint32_t /*index*/, const Sampler& /*sampler*/) {
    throw DriverError("code for OpenCL takes a sampler as a value: its CLK_ flags");
  }

 private:
  void SetMemory(uint32_t index, cl_mem memory) const {
    context_.api.clSetKernelArg(kernel_, index, sizeof(cl_mem), static_cast<const void*>(&memory));
  }

  const Context& context_;
  cl_kernel kernel_;
  std::vector<Owned<cl_mem>> buffers_;
};

}  // namespace

SourceProgram::SourceProgram(const Context& context, const std::string& code,
                             const Reflection& reflection)
    : context_(context),
      entry_points_(reflection.entry_points),
      types_(reflection.types),
      program_(Build(context, code)) {}

void SourceProgram::Dispatch(size_t entry_point, const Launch& launch) {
  const Api& api = context_.api;
  const EntryPoint& entry = entry_points_.at(entry_point);
  const Owned<cl_kernel> kernel =
      api.clCreateKernel.Create(api.clReleaseKernel, program_.get(), entry.target_name.c_str());

  KernelArguments arguments(context_, kernel.get());
  for (FilledSlot& filled : FillSlots(entry, launch)) {
    if (filled.slot.kind != Slot::Kind::kKernelArgument) {
      throw DriverError("the code was not compiled for OpenCL");
    }
    auto* bytes = std::get_if<Bytes>(&filled.value);
    if (bytes != nullptr && filled.resource != nullptr) {
      // OpenCL counts the padding lane of a three-lane vector.
      bytes->resize(RoundUp<size_t>(bytes->size(), types_[filled.resource->type].alignment));
    }
    std::visit([&](const auto& value) { arguments.Set(filled.slot.index, value); }, filled.value);
  }

  std::array<size_t, 3> offset;
  std::array<size_t, 3> global;
  std::array<size_t, 3> local;
  for (size_t axis = 0; axis < global.size(); ++axis) {
    offset[axis] = launch.global_offset[axis];
    local[axis] = launch.workgroup_size[axis];
    global[axis] = local[axis] * launch.workgroup_count[axis];
  }
  api.clEnqueueNDRangeKernel(context_.queue.get(), kernel.get(), launch.dimensions, offset.data(),
                             global.data(), local.data(), 0, nullptr, nullptr);
  api.clFinish(context_.queue.get());
}

}  // namespace refract::runtime::opencl
